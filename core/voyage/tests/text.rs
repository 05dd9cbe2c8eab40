//! What people type, and the files that tools write.

use nineisles_gameboy::Address;
use nineisles_voyage::{Seed, SeedError, Symbols};
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn a_seed_is_read_as_people_write_it() {
    for text in ["00C0FFEE", "00c0ffee", "0x00C0ffee", "0X00C0FFEE", "$00C0FFEE", " 00C0 FFEE\r\n", "00c0-ffee"] {
        assert_eq!(text.parse(), Ok(Seed(0xC0FFEE)), "{text:?}");
    }
    assert_eq!("C0FFEE".parse::<Seed>(), Err(SeedError::Length(6)));
    assert_eq!("123456789".parse::<Seed>(), Err(SeedError::Length(9)));
    assert_eq!("+0C0FFEE".parse::<Seed>(), Err(SeedError::NotHex('+')));
    assert_eq!("OOC0FFEE".parse::<Seed>(), Err(SeedError::NotHex('O')));
}

#[test]
fn a_symbol_file_gives_banks_and_addresses() {
    let symbols = Symbols::parse("; made by a linker\r\n01:4a00 Far.loop ; a note\r\nnonsense\r\n");
    assert_eq!(
        (symbols.get("Far.loop"), symbols.get("nonsense")),
        (Some(Address { bank: Some(1), offset: 0x4A00 }), None)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_seed_reads_back(value: u32) {
        prop_assert_eq!(Seed(value).to_string().parse(), Ok(Seed(value)));
    }

    #[test]
    fn only_eight_digits_make_a_seed(text in "(0x|\\$)?[0-9a-gA-Gé -]{0,12}") {
        let digits = text.trim_start_matches("0x").chars().filter(char::is_ascii_hexdigit).count();
        prop_assert_eq!(text.parse::<Seed>().is_ok(), digits == 8 && !text.contains(['g', 'G', 'é']));
    }

    #[test]
    fn a_label_is_found_among_any_other_lines(noise in "[0-9a-f: ;é\n]{0,80}", offset: u16) {
        let symbols = Symbols::parse(&format!("{noise}\n02:{offset:04X} Label\n{noise}"));
        prop_assert_eq!(symbols.get("Label"), Some(Address { bank: Some(2), offset }));
    }
}
