//! The file and its text form.

use nineisles_bdx::{FileError, Program, Trigger, assemble, disassemble};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{build, play, try_build};

fn words(program: &Program) -> Vec<u16> {
    program.text.as_chunks().0[14..].iter().map(|&word| u16::from_le_bytes(word)).collect()
}

fn reassembled(program: &Program) -> Program {
    let text = disassemble(program);
    assemble("listing", text.as_bytes(), &mut |_| unreachable!()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn instructions_data_and_old_names_are_encoded() {
    let program = build("push 10|PUSHIMM 3|gosub 2, f|ret|f: sub");
    assert_eq!(words(&program), [0, 10, 0, 0, 3, 0, 0x88, 1, 0x89, 0x46, 0x89]);
    assert_eq!((program.name(), &program.triggers[..]), ("test".into(), &[Trigger { key: 0, entry: 14 }][..]));
    let data = build("%include \"seven.inc\"|db 'a;b', SEVEN, -1 ; note|here: dw here + 1, -2|resw 1|push.s 1e-2|eqz");
    assert_eq!(words(&data), [0x3B61, 0x0762, 0x00FF, 18, 0xFFFE, 0, 0x10, 0xD70A, 0x3C23, 0x105, 0x89]);
    let work = build("push.wp b|section .bss|a: resb size|b: resw 4|size equ 100|section .text");
    assert_eq!((work.work_size, words(&work)[1]), (108, 100));
}

#[test]
fn errors_have_their_line_and_column() {
    for (body, expected) in [
        ("  pusj 1", "test:11:3: there is no instruction pusj"),
        ("|push nowhere", "test:12:6: nowhere is not defined"),
        ("push", "test:11:1: push takes one operand"),
        ("push 1 2", "test:11:8: a comma or a sign is missing before this"),
        ("push 1.5", "test:11:6: a whole number should be here; push.s pushes a float"),
        ("push 99999999999", "test:11:6: 99999999999 is not a 32-bit number"),
        ("syscall 1024, 0", "test:11:9: 1024 is not from 0 to 1023"),
        ("syscall 1,", "test:11:10: an operand is missing"),
        ("b 40000", "test:11:3: 40000 is not from -32752 to 32783"),
        ("é: db 'open", "test:11:7: this quote is never closed"),
        ("start:", "test:11:1: start is defined twice"),
        ("section .bss", "test:12:1: only resb and resw can be in .bss"),
        ("resb 1000000|resb 1000000", "test:12:1: a section can have 1048576 bytes"),
        ("%include \"lost\"", "test:11:10: there is no lost"),
        ("%include \"self.inc\"", "self.inc:1:10: more than 100 includes; does a file include itself?"),
    ] {
        assert_eq!(try_build(body).unwrap_err().to_string(), expected);
    }
    for (source, expected) in [
        ("push 1", "a:1:1: a script begins with a header"),
        ("---\nName: a\nStakSize: 1\n---", "a:3:1: unknown field `StakSize`"),
        ("; note\n---\nTriggers:\n- Key: 0\n  Addr: lost\n---", "a:5:9: lost is not defined"),
        ("---\nName: seventeen letters\n---", "a:2:1: a name has at most 16"),
    ] {
        let error = assemble("a", source.as_bytes(), &mut |_| unreachable!()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_file_is_checked_as_it_is_read() {
    let file = build("").to_file();
    assert!((0..44).all(|size| Program::parse(&file[..size]) == Err(FileError::Truncated)));
    assert_eq!(
        Program::parse(&[&file[..20], &[255; 4], &file[24..]].concat()),
        Err(FileError::TooGreedy("frame stack", u32::MAX))
    );
    let triggers = "---\nTriggers: [{ Key: 5, Addr: 30 }, { Key: 0, Addr: 31 }, { Key: 5, Addr: 32 }]\n---";
    let program = assemble("a", triggers.as_bytes(), &mut |_| unreachable!()).unwrap();
    assert_eq!([5, 0, 1].map(|key| program.entry(key)), [Some(30), Some(31), None]);
}

#[test]
fn a_listing_has_labels_strings_and_the_code_of_threads() {
    let listing =
        disassemble(&build("push t|push.bd s|push 0|push 0|syscall 0, 9|b start|s: db 'Ahoy', 0|t: pop.wp 8"));
    let expected =
        " push.bd L29\n push 0\n push 0\n syscall 0, 9\n b L14\nL29:\n db 'Ahoy', 0, 0\nL32:\n pop.wp W8\n ret\n";
    assert!(listing.contains(expected) && listing.ends_with("W0:\n resb 8\nW8:\n resb 56\n"), "{listing}");
}

/// Mostly instructions and small operands, so that a program runs for a while.
fn word() -> impl Strategy<Value = u16> {
    prop_oneof![4 => (0..12u16, 0..4u16, 0..4u16).prop_map(|(op, sub, inline)| op | sub << 4 | inline << 6), 4 => 0..24u16, 2 => 0..0x300u16, 1 => any::<u16>()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_program_comes_back_from_its_listing_word_for_word(code in prop::collection::vec(word(), 0..80), entry in 0..40u8) {
        let mut file = build("push.wp 0|dup|pop.sp 0|dup|dup").to_file();
        file.truncate(file.len() - 2);
        file.extend(code.iter().flat_map(|word| word.to_le_bytes()));
        file[32] = if entry < 20 { 14 } else { entry };
        let program = Program::parse(&file).unwrap();
        let again = reassembled(&program);
        prop_assert_eq!(&again, &program);
        prop_assert_eq!(play(&again, 3), play(&program, 3));
    }

    #[test]
    fn a_damaged_file_is_refused_or_runs_safely(damage in prop::collection::vec((0..120usize, any::<u8>()), 1..6)) {
        let mut file = build("l: push t|push.bd t|push 0|push 16|syscall 0, 9|jal 4, t|halt|b l|t: push.wp 0|memcpy.sp 16, 0|resb 40").to_file();
        damage.into_iter().for_each(|(at, byte)| file[at] = byte);
        if let Ok(program) = Program::parse(&file) {
            play(&program, 20);
            prop_assert_eq!(reassembled(&program).text, program.text);
        }
    }

    #[test]
    fn any_source_assembles_or_has_an_error_inside_it(body in r"((push|push\.s|jal|b|db|dw|resb|x|x:|equ|section|\.bss|-|\+|,|'|1|0x|1e9|4294967295|é|;)[ |]?){0,12}") {
        if let Err(error) = try_build(&body) {
            prop_assert!(error.line <= 12 + body.matches('|').count() && error.column <= body.len() + 3);
        }
    }
}
