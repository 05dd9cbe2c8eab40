//! The decoder of maps and scripts, on our cartridge and on Pokemon Gold and Silver.

use std::collections::HashSet;

use nineisles_mapscript::{
    Book, COMMANDS, Fault, Listing, Pointer, RomError, Target, check_sum,
    maps::{MapId, RELATIVE_GROUP},
    script::Instruction,
};
use nineisles_rom::SCRAMBLED;
use nineisles_tests::outside;
use nineisles_voyage::{CARTRIDGE, constants as game};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use crate::SYMBOLS;

fn pointer(label: &str) -> Pointer {
    Pointer::new(SYMBOLS[label].bank.unwrap() as u8, SYMBOLS[label].offset)
}

#[test]
fn our_scripts_decode_in_both_builds() {
    let [packed, scrambled] = [CARTRIDGE, SCRAMBLED].map(|build| Book::read(build.rom).unwrap());
    assert_eq!((&packed.failures[..], check_sum(CARTRIDGE.rom)), (&[][..], Ok(())));
    assert_eq!(packed.summary(), scrambled.summary());
    let dungeon_rooms =
        packed.maps.keys().filter(|id| (game::FIRST_DUNGEON_GROUP + 1..game::LAYOUT_GROUP).contains(&id.group)).count();
    assert!(dungeon_rooms >= 24 && packed.summary().objects_by_kind.iter().all(|&count| count > 0));
    // A letter that the font lacks comes out as a code.
    assert_eq!(packed.texts.values().find(|text| text.contains("<$")), None);
}

#[test]
fn our_rooms_are_well_made() {
    let book = Book::read(CARTRIDGE.rom).unwrap();
    for map in book.maps.values() {
        for warp in map.warps.iter().filter(|warp| warp.map.group != RELATIVE_GROUP) {
            assert!((1..=book.maps[&warp.map].warps.len()).contains(&warp.warp.into()), "{}", map.id);
        }
        // A line shows ten objects: the captain and four more.
        for row in 0..game::ROOM_ROWS {
            assert!(map.objects.iter().filter(|object| object.y.abs_diff(row) <= object.radius[1]).count() <= 4);
        }
        let blocks = &CARTRIDGE.rom[map.blocks.offset()..][..usize::from(map.width * map.height)];
        assert!(blocks.iter().collect::<HashSet<_>>().len() <= 24, "{} has more art than fits", map.id);
    }
}

#[test]
fn no_two_layouts_are_alike_even_in_a_mirror() {
    let book = Book::read(CARTRIDGE.rom).unwrap();
    let mut seen = HashSet::new();
    for map in book.maps.values() {
        let blocks = &CARTRIDGE.rom[map.blocks.offset()..][..usize::from(map.width * map.height)];
        let mirrored = blocks.chunks(map.width.into()).flat_map(|row| row.iter().rev().copied()).collect();
        assert!(seen.insert(blocks.to_vec().min(mirrored)), "{}", map.id);
    }
}

#[test]
fn every_command_decodes_to_the_size_of_its_operands() {
    for (opcode, command) in COMMANDS.iter().enumerate() {
        let mut rom = vec![0; 0x4000];
        rom[0] = opcode as u8;
        let instruction = Instruction::decode(&rom, Pointer::new(0, 0)).unwrap();
        assert_eq!(instruction.size, 1 + command.operands.iter().map(|operand| operand.size()).sum::<usize>());
    }
    let decode = |bytes: &[u8]| Instruction::decode(&[bytes, &[0; 0x8000]].concat()[..0x8000], Pointer::new(0, 0));
    let text = |bytes| decode(bytes).unwrap().describe(|_, at| at.to_string());
    assert_eq!(text(&[0x22, 0, 1, 2, 3]), "givemoney 0, 66051");
    assert_eq!(text(&[0x2D, 1, 5, 0, 1, 0x34, 0x12, 0x78, 0x16]), "givepoke 1, 5, 0, 1, 00:1234, 00:1678");
    assert!(matches!(decode(&[0xA2]), Err(Fault::Invalid("command", 0xA2, _))));
}

#[test]
fn a_desync_names_the_command_before_it_and_the_trail() {
    let (mut rom, script) = (CARTRIDGE.rom.to_vec(), pointer("Shrine.firstMeeting"));
    rom[script.offset() + 3] = 0xEE;
    let book = Book::read(&rom).unwrap();
    let lines: Vec<String> = book.failures[0].to_string().lines().map(|line| line.trim().into()).collect();
    assert_eq!(lines[0], format!("script {script}: $EE at {} is not a valid command", script.plus(3)));
    assert_eq!(lines[1], format!("after {script} scall {}", pointer("Shrine.enter")));
    assert!(lines[2].ends_with(&format!("ifequal 3, {script}")) && lines[3] == "from map 1.1, object 2", "{lines:?}");
    assert!(matches!(check_sum(&rom), Err(RomError::Sum(..))));
}

#[test]
fn unknown_and_cut_roms_are_refused() {
    let error = |rom: &[u8]| Book::read(rom).err().unwrap();
    assert_eq!(error(&[]), RomError::NoHeader);
    assert_eq!(error(&CARTRIDGE.rom[..0x10000]), RomError::Size(0x10000, CARTRIDGE.rom.len()));
    assert!(matches!(error(&nineisles_tests::cartridge(0, false, "")), RomError::Unknown(_)));
}

#[test]
fn the_listing_has_labels_and_words() {
    let book = Book::read(CARTRIDGE.rom).unwrap();
    let listing = Listing { book: &book, names: &|_| None };
    let fragment = book.maps[&MapId { group: 1, number: 1 }].scripts().nth(1).unwrap().2;
    assert_eq!(listing.label(Target::Script, fragment), "Map_1_1_object_2");
    assert!(
        listing.to_string().contains("\"A fragment of the<NEXT>great chart! That<NEXT>makes <BUFFER 0> of 9.<DONE>\"")
    );
}

#[test]
#[cfg_attr(not(has_pokegold), ignore = "needs a build of pret/pokegold")]
fn gold_and_silver_give_the_reference_counts() {
    for (file, name) in [("pokegold/pokegold.gbc", "Pokemon Gold"), ("pokegold/pokesilver.gbc", "Pokemon Silver")] {
        let path = outside::required::suite(file);
        let summary = Book::read(&std::fs::read(path).unwrap()).unwrap().summary();
        let expected = json!({
            "game": name, "maps": 368, "connections": 142, "warps": 1241, "coord_events": 102, "scenes": 130,
            "callbacks": 84, "callbacks_by_type": [19, 24, 2, 0, 39],
            "bg_events": 761, "bg_events_by_type": [621, 31, 0, 9, 8, 1, 4, 87, 0],
            "objects": 1343, "objects_by_kind": [885, 138, 320], "objects_without_flag": 884,
            "map_scripts": 1857, "root_scripts": 1903, "entry_points": 3343,
            "commands": 16504, "opcodes": 117, "texts": 2871, "movements": 308,
            "new_game_flags": 108, "objects_hidden_at_first": 174, "failures": 0,
        });
        assert_eq!(serde_json::to_value(summary).unwrap(), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_never_panics(damage in prop::collection::vec((0..0x18000usize, any::<u8>()), 1..4000)) {
        let mut rom = CARTRIDGE.rom.to_vec();
        damage.into_iter().for_each(|(offset, byte)| rom[offset] = byte);
        if let Ok(book) = Book::read(&rom) {
            let listing = Listing { book: &book, names: &|_| None }.to_string();
            prop_assert!(listing.starts_with("; Nine Isles") && book.summary().failures >= book.failures.len());
        }
    }
}
