//! What each instruction does, at its edges too.

use std::f32::consts::{FRAC_PI_2, PI};

use nineisles_bdx::{Cause, Fault, Instruction, Outcome};

use crate::{build, play};

const MIN: i32 = i32::MIN;
const MAX: i32 = i32::MAX;
const NAN: f32 = f32::from_bits(0x7FC0_0000);
const INFINITY: f32 = f32::INFINITY;

fn stack(body: &str) -> Vec<i32> {
    match play(&build(body), 1).0.remove(0) {
        Ok(Outcome::Returned(cells)) => cells.into_iter().map(|cell| cell as i32).collect(),
        other => panic!("{body}: {other:?}"),
    }
}

fn fault(body: &str) -> Fault {
    play(&build(body), 1).0.remove(0).unwrap_err()
}

fn bits(number: f32) -> i32 {
    number.to_bits() as i32
}

fn apply(name: &str, cells: &[i32]) -> i32 {
    let [result] = stack(&(cells.iter().map(|cell| format!("push {cell}|")).collect::<String>() + name))[..] else {
        panic!("{name}")
    };
    result
}

#[test]
fn unary_on_integers() {
    for (name, expected) in [
        ("neg", [MIN, 5, 0, -5, -MAX]),
        ("not", [MAX, 4, -1, -6, MIN]),
        ("abs", [MIN, 5, 0, 5, MAX]),
        ("seqz", [0, 0, 1, 0, 0]),
        ("dw 0x0205", [0, 0, 1, 0, 0]),
        ("snez", [1, 1, 0, 1, 1]),
        ("sltz", [1, 1, 0, 0, 0]),
        ("slez", [1, 1, 1, 0, 0]),
        ("sgez", [0, 0, 1, 1, 1]),
        ("sgtz", [0, 0, 0, 1, 1]),
        ("cvt.w.s", [-2147483648.0, -5.0, 0.0, 5.0, 2147483648.0].map(bits)),
    ] {
        assert_eq!([MIN, -5, 0, 5, MAX].map(|cell| apply(name, &[cell])), expected, "{name}");
    }
}

#[test]
fn unary_on_floats() {
    for (name, expected) in [
        ("cvt.s.w", [MIN, -1, 0, 1, MAX, 0]),
        ("neg.s", [INFINITY, 1.9, 0.0, -1.9, -3e9, -NAN].map(bits)),
        ("abs.s", [INFINITY, 1.9, 0.0, 1.9, 3e9, NAN].map(bits)),
        ("seqz.s", [0, 0, 1, 0, 0, 0]),
        ("snez.s", [1, 1, 0, 1, 1, 1]),
        ("sltz.s", [1, 1, 0, 0, 0, 0]),
        ("slez.s", [1, 1, 1, 0, 0, 0]),
        ("sgez.s", [0, 0, 1, 1, 1, 0]),
        ("sgtz.s", [0, 0, 0, 1, 1, 0]),
    ] {
        assert_eq!(
            [-INFINITY, -1.9, -0.0, 1.9, 3e9, NAN].map(|number| apply(name, &[bits(number)])),
            expected,
            "{name}"
        );
    }
}

#[test]
fn binary_on_integers() {
    for (name, expected) in [
        ("add", [-5, 5, 7, MAX, 36, 0]),
        ("sub", [-9, 9, 7, MIN + 1, -30, 0]),
        ("mul", [-14, -14, 0, MIN, 99, 0]),
        ("div", [-3, -3, 0, MIN, 0, 0]),
        ("mod", [-1, 1, 0, 0, 3, 0]),
        ("and", [0, 6, 0, MIN, 1, 0]),
        ("or", [-5, -1, 7, -1, 35, 0]),
        ("xor", [-5, -7, 7, MAX, 34, 0]),
        ("sll", [-28, -1 << 30, 7, 0, 6, 0]),
        ("sra", [-2, 0, 7, -1, 1, 0]),
        ("land", [1, 1, 0, 1, 1, 0]),
        ("lor", [1, 1, 1, 1, 1, 0]),
    ] {
        assert_eq!(
            [[-7, 2], [7, -2], [7, 0], [MIN, -1], [3, 33], [0, 0]].map(|pair| apply(name, &pair)),
            expected,
            "{name}"
        );
    }
}

#[test]
fn binary_on_floats() {
    for (name, expected) in [
        ("add.s", [-5.5, 1.0, INFINITY, NAN]),
        ("sub.s", [-9.5, 1.0, NAN, NAN]),
        ("mul.s", [-15.0, -0.0, INFINITY, NAN]),
        ("div.s", [-3.75, 0.0, NAN, NAN]),
        ("mod.s", [-1.5, 0.0, NAN, NAN]),
    ] {
        let pairs = [[-7.5, 2.0], [1.0, -0.0], [INFINITY, INFINITY], [f32::from_bits(0xFF80_1234), 1.0]];
        assert_eq!(pairs.map(|pair| apply(name, &pair.map(bits))), expected.map(bits), "{name}");
    }
}

#[test]
fn angles() {
    let of = |name, number| f32::from_bits(apply(name, &[bits(number)]) as u32);
    assert_eq!(
        [90.0, 180.0, 270.0, 360.0, -180.0, -270.0].map(|degrees| of("degr", degrees)),
        [FRAC_PI_2, -PI, -FRAC_PI_2, 0.0, -PI, FRAC_PI_2]
    );
    assert_eq!(
        [of("radd", 4.0 * PI), of("sin", FRAC_PI_2), of("sin", 0.0), of("cos", 0.0), of("cos", PI)],
        [720.0, 1.0, 0.0, 1.0, -1.0]
    );
    assert_eq!([1.0, 1e9].map(|radians| of("sin", radians).to_bits()), [0x3F57_6AA4, 0x3F0B_BC65]);
    assert!(["sin", "cos", "degr"].iter().all(|name| of(name, INFINITY).to_bits() == NAN.to_bits()));
}

#[test]
fn every_mode_names_the_same_place_for_each_kind_of_access() {
    // Local 0 points into work memory, for the mode that goes through it.
    for (mode, offset, before) in [("sp", "9", "5"), ("wp", "9", "5"), ("sp.d", "-3", "-7"), ("bd", "data + 2", "data")]
    {
        let body = format!(
            "push.wp 32|pop.sp 0|push 11|pop.{mode} {offset}|push.d.{mode} {offset}|push.{mode} {before}|push.d.pop 4|\
             push.{mode} {offset}|memcpy.{mode} 4, {before}|push.d.{mode} {before}|\
             push.{mode} {offset}|push 22|memcpy 0|push.{mode} {offset}|push 4|add|push.d.pop -4|ret|data:resb 8"
        );
        assert_eq!(stack(&body), [11, 11, 11, 22], "{mode}");
    }
    assert_eq!(stack("push.wp 32|pop.sp 0|push 5|pop.sp.d -4|push.d.wp 28|push.d.wp 60|push.d.bd 0"), [5, 0, 64]);
    assert_eq!(stack("push -1|push 0xFFFFFFFE|push.s -1|dup|push 3|drop"), [-1, -2, bits(-1.0), bits(-1.0)]);
}

#[test]
fn copies_may_overlap_or_be_empty_and_a_script_may_rewrite_itself() {
    assert_eq!(
        stack("push 0x04030201|pop.wp 0|push.wp 1|push.wp 0|memcpy 4|push.d.wp 1|push.d.wp 0"),
        [0x04030201, 0x03020101]
    );
    assert_eq!(stack("push 0|memcpy.wp 0, 9999"), []);
    assert_eq!(stack("push 8|pop.bd later + 1|later: push 1"), [8]);
}

#[test]
fn branches_and_calls() {
    assert_eq!(stack("push 3|loop: dup|push 1|sub|dup|bnez loop|beqz out|push 9|out: b end|push 9|end:"), [3, 2, 1]);
    assert_eq!(stack("push.s -0.0|beqz end|push 1|end:"), [1], "all 32 bits count");
    let factorial = "push 3|jal 2, f|ret|f: dup|pop.sp 0|beqz one|push.d.sp 0|push 1|sub|jal32 3, f|push.d.sp 0|mul|ret|one: push 1";
    assert_eq!(stack(factorial), [6]);
    assert_eq!(stack("jal 3, f|ret|f: push.d.sp -8|push.d.sp -4"), [12, 16]);
}

#[test]
fn halt_keeps_both_stacks_and_exit_ends_at_any_depth() {
    let (outcomes, _) = play(&build("push 1|jal 2, f|push 9|ret|f: push 2|pop.sp 0|halt|push.d.sp 0|exit"), 5);
    assert_eq!(outcomes, [Ok(Outcome::Suspended), Ok(Outcome::Exited(vec![1, 2]))]);
}

#[test]
fn faults_have_their_address_and_cause() {
    for (body, address, cause) in [
        ("dw 0x000C", 14, Cause::InvalidWord(0x000C)),
        ("dw 0x0109", 14, Cause::InvalidWord(0x0109)),
        ("b 9999", 9999, Cause::OutsideFile),
        ("b -1", u32::MAX, Cause::OutsideFile),
        ("push 1|add", 17, Cause::OperandUnderflow),
        ("dup", 14, Cause::OperandUnderflow),
        ("push 1|b start", 14, Cause::OperandOverflow),
        ("jal 2, start", 14, Cause::FrameOverflow),
        ("jal 1, start", 14, Cause::ShortFrame),
        ("jal 2, f|f: push 99|pop.sp -8", 21, Cause::FrameUnderflow),
        ("push 0|push.d.pop 0", 17, Cause::WildAddress(0)),
        ("push.d.wp 61", 14, Cause::WildAddress(0x0200_003D)),
        ("push.d.sp -9", 14, Cause::WildAddress(0x0FFF_FFFF)),
        ("push.wp 0|memcpy.wp 64, 1", 16, Cause::WildAddress(0x0200_0001)),
        ("syscall 3, 4", 14, Cause::UnknownSyscall(3, 4)),
        ("syscall 0, 8", 14, Cause::UnknownSyscall(0, 8)),
        ("syscall 0, 22", 14, Cause::OperandUnderflow),
        ("b start", 14, Cause::Endless),
        ("push 0|syscall 0, 60", 17, Cause::Host("an assertion has failed".into())),
    ] {
        assert_eq!(fault(body), Fault { address, cause }, "{body}");
    }
}

#[test]
fn the_interpreter_and_the_text_form_agree_on_which_words_are_instructions() {
    let mut program = build("push 1|push 1|dw 0, 0, 0");
    for word in 0..=u16::MAX {
        program.text[40..42].copy_from_slice(&word.to_le_bytes());
        let is_invalid = play(&program, 1).0[0] == Err(Fault { address: 20, cause: Cause::InvalidWord(word) });
        assert_eq!(Instruction::decode(&program.text, 20).is_none(), is_invalid, "{word:#06X}");
    }
}

#[test]
fn table_0() {
    let printing =
        "push.bd s|push -3|syscall 0, 0|push 0|push.s 1.5|syscall 0, 1|push.bd s|syscall 0, 2|ret|s: db 'n=', 0";
    assert_eq!(play(&build(printing), 1).1, ["n=-3", "1.5", "n="]);
    assert_eq!(
        stack("syscall 0, 3|push -4|syscall 0, 22|push.s -2|syscall 0, 23|push 1|syscall 0, 60"),
        [bits(1.0), 4, bits(2.0)]
    );

    let vectors = "push.s 5|pop.wp 0|push.s 4|pop.wp 8|push.s 2|pop.wp 16|push.s 9|pop.wp 12|\
        push.wp 0|push.wp 16|syscall 0, 4|push.d.pop 0|\
        push.wp 0|push.wp 16|syscall 0, 5|dup|pop.sp 0|syscall 0, 6|push.d.sp 0|syscall 0, 7|push.d.sp.d 8|push.wp 32|syscall 0, 7";
    assert_eq!(stack(vectors), [7.0, 5.0, 5.0, 0.8, 0.0].map(bits));

    let rolls = |dice: &str| play(&build(&format!("push 0|{dice}|halt|b start")), 600).1;
    let mut faces = rolls("push 6|syscall 0, 16|syscall 0, 0");
    faces.sort();
    faces.dedup();
    assert_eq!(faces, ["0", "1", "2", "3", "4", "5"]);
    for (dice, range) in [("push.s 2|syscall 0, 17", 0.0..2.0), ("push.s -3|push.s -1|syscall 0, 18", -3.0..-1.0)] {
        let numbers: Vec<f32> =
            rolls(&format!("{dice}|syscall 0, 1")).iter().map(|line| line.parse().unwrap()).collect();
        assert!(
            numbers.iter().all(|number| range.contains(number))
                && (numbers.iter().sum::<f32>() / 600.0 - range.start - 1.0).abs() < 0.1
        );
    }
    assert_eq!(stack("push -5|syscall 0, 16|push 0|syscall 0, 16"), [0, 0]);
}

#[test]
fn threads_share_work_memory_and_have_stacks_of_their_own() {
    let body = "push 7|pop.sp 0|push other|push 5|push 0|push 0|syscall 0, 9|halt|push.d.wp 0|push.d.sp 0|ret|other: dup|pop.sp 0|pop.wp 0";
    assert_eq!(
        play(&build(body), 2).0,
        [Outcome::Suspended, Outcome::Returned(vec![]), Outcome::Returned(vec![2, 5, 7])].map(Ok)
    );
    assert_eq!(stack("push start|push 0|push -1|push 0|syscall 0, 9"), [0], "there is no room for it");
}
