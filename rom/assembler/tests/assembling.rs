use nineisles_assembler::{Layout, Object, build};
use proptest::{prelude::*, test_runner::RngSeed};

fn code(body: &str, length: usize) -> Vec<u8> {
    let image = build(&format!("SECTION \"Test\", ROM0[$200]\n{body}")).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(image.rom[0x200 + length], 0xFF, "more than {length} bytes came out");
    image.rom[0x200..][..length].to_vec()
}

fn error(source: &str) -> String {
    build(source).err().expect("it should be refused").to_string()
}

#[test]
fn instructions_have_their_opcodes() {
    let forms: &[(&str, &[u8])] = &[
        ("LD A, [HL+]", &[0x2A]),
        ("ld [hld], a", &[0x32]),
        ("ld [hl], 7", &[0x36, 7]),
        ("ld de, $1234", &[0x11, 0x34, 0x12]),
        ("ld hl, sp - 2", &[0xF8, 0xFE]),
        ("ld [$C000], sp", &[0x08, 0x00, 0xC0]),
        ("ldh a, [$FF44]", &[0xF0, 0x44]),
        ("ldh [c], a", &[0xE2]),
        ("add sp, -1", &[0xE8, 0xFF]),
        ("add hl, sp", &[0x39]),
        ("xor a", &[0xAF]),
        ("cp a, c", &[0xB9]),
        ("sbc 3", &[0xDE, 3]),
        ("inc [hl]", &[0x34]),
        ("dec bc", &[0x0B]),
        ("jr c, @", &[0x38, 0xFE]),
        ("call nz, @", &[0xC4, 0x00, 0x02]),
        ("ret nc", &[0xD0]),
        ("rst $28", &[0xEF]),
        ("push af", &[0xF5]),
        ("swap a", &[0xCB, 0x37]),
        ("res 7, [hl]", &[0xCB, 0xBE]),
        ("stop", &[0x10, 0x00]),
        ("cpl", &[0x2F]),
    ];
    for (source, bytes) in forms {
        assert_eq!(code(source, bytes.len()), *bytes, "{source}");
    }
}

#[test]
fn expressions_follow_rgbds_not_c() {
    assert_eq!(code("db 1 + 2 & 2, -7 / 2, -7 % 4, 1 << 2 * 2, HIGH($1234), !0", 6), [3, 0xFC, 1, 16, 0x12, 1]);
}

#[test]
fn a_constant_can_be_used_before_it_is_defined() {
    assert_eq!(code("db LATE + 1\nDEF LATE EQU 4", 1), [5]);
}

#[test]
fn macros_loops_and_conditions_expand() {
    let source = "MACRO pairs\nREPT _NARG\ndb \\1, \\1\nSHIFT\nENDR\nENDM\n\
                  pairs 1, LOW($302)\nFOR N, 3, 6\nIF N == 4\ndb 0\nELSE\ndb N\nENDC\nENDR\ndb N";
    assert_eq!(code(source, 8), [1, 1, 2, 2, 3, 0, 5, 6]);
}

#[test]
fn text_goes_through_the_character_map() {
    let source = "CHARMAP \"a\", 1\nCHARMAP \"<a>\", 2\ndb \"a;<a>\", 'a', STRLEN(\"<a>é\") ; comment\r\n";
    assert_eq!(code(source, 5), [1, b';', 2, 1, 4]);
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let start = "SECTION \"A\", ROM0\n";
    assert_eq!(error(&format!("{start}\njp Nowhere")), "<source>:3: `Nowhere` is not defined");
    assert_eq!(error(&format!("{start}ld [bc], d")), "<source>:2: `ld` does not take `[bc], d`");
    assert_eq!(error(&format!("{start}jr @ + 200")), "<source>:2: `jr` cannot reach 198 bytes; use `jp`");
    assert_eq!(error(&format!("{start}REPT 2\nnop")), "<source>:2: this block has no ENDR");
    assert_eq!(
        error(&format!("{start}MACRO big\ndb \\1\nENDM\nbig 256")),
        "<source>:3 (from <source>:5): 256 does not fit in a byte"
    );
    assert!(error("MACRO again\nagain\nENDM\nagain").contains("nest at most 64 deep"));
    assert!(error("REPT $7FFFFFFF\nENDR").contains("expands to more than"));
    assert!(error("SECTION \"A\", HRAM\nds 100\nSECTION \"B\", HRAM\nds 99").contains("no room for section \"B\""));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("part.asm"), "\nASSERT 1 == 2, \"sums\"").unwrap();
    let object = Object::from_file("part.asm", &[folder.path().into()]).unwrap();
    assert_eq!(object.link(Layout::Packed).err().unwrap().to_string(), "part.asm:2: assertion failed: sums");
}

#[test]
fn scrambling_parts_sections_that_packing_keeps_together() {
    let source = "SECTION \"A\", ROMX\nFirst: ds 9\nSECTION \"B\", ROMX, ALIGN[4]\nSecond: db BANK(First)";
    let object = Object::from_text(source, &[]).unwrap();
    let packed = object.link(Layout::Packed).unwrap();
    assert_eq!(packed.symbol_file(), "01:4000 Second\n01:4001 First\n");
    assert!(packed.usage_report().starts_with("ROMX bank 1: 10 bytes used, 16374 free\n"));
    let scrambled = object.link(Layout::Scrambled(3.try_into().unwrap())).unwrap();
    assert_eq!(scrambled.symbol_file(), "02:4000 First\n03:4000 Second\n");
    assert_eq!(scrambled.rom[3 * 0x4000], 2);
}

#[test]
fn a_macro_has_one_unique_suffix_and_can_pass_on_its_arguments() {
    let source = "MACRO m\nIF 1\njr .on\\@\nENDC\ndb \\#\n.on\\@\nENDM\nStart:\nm 1, \\\n2\nm 3";
    assert_eq!(code(source, 7), [0x18, 2, 1, 2, 0x18, 1, 3]);
}

#[test]
fn character_maps_are_chosen_by_name_and_unions_overlap() {
    let maps = "CHARMAP \"ab\", 1, 2\nNEWCHARMAP other\nCHARMAP \"a\", 9\ndb \"a\"\nSETCHARMAP main\ndb \"ab\", DEF(x)";
    assert_eq!(code(maps, 4), [9, 1, 2, 0]);
    let union = build("SECTION UNION \"U\", WRAM0\nwA: ds 3\nSECTION UNION \"U\", WRAM0\nwB: ds 5").unwrap();
    assert_eq!(union.symbol_file(), "00:c000 wA\n00:c000 wB\n");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_a_cartridge_or_a_located_error(
        lines in prop::collection::vec(
            "(ld|db|ds|jr|bit|rst|IF|ELSE|ENDC|REPT 3|ENDR|MACRO|ENDM|DEF|x|x:|\\.y|SHIFT|CHARMAP|SECTION) \
             ( |a|hl|x|\\.y|@|,|=|EQU|ROMX|BANK|[-+*/%<()\\[\\]\"'\\\\é]|<<|[0-9]{1,2}|\\$F{1,9}){0,6}",
            1..6,
        )
    ) {
        match build(&format!("SECTION \"A\", ROM0\n{}", lines.join("\n"))) {
            Ok(image) => prop_assert!(image.rom.len().is_power_of_two()),
            Err(error) => prop_assert!((1..=lines.len() + 1).contains(&error.at.line), "{error}"),
        }
    }
}
