//! The landmarks, rumours and rooms that a mod adds.

use std::{collections::HashSet, fs, sync::atomic::AtomicUsize};

use nineisles_autoplay::Bot;
use nineisles_gameboy::{Buttons, Config, Memory, Model};
use nineisles_host::Places;
use nineisles_pirate::{ChangedRoom, LoadedGame};
use nineisles_tests::games::connect;
use nineisles_voyage::{
    Build, CARTRIDGE, ModdedRom, Point, Surveyor, ashore::Explorer, chart::Commission, constants as game, helm::Helm,
    lint::Prover, record::MapId,
};

use crate::{
    ashore::in_room,
    at_the_pier,
    landmarks::{alongside, play},
    poke,
    staging::{SEED, around_home},
};

const BARBER: &str = include_str!("../../../scripts/examples/barber.lua");
const CELLAR: MapId = [3, 10];

/// The cartridge with a mod's content in it.
pub fn modded(source: &str) -> Build {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("content.lua"), source.replace("-- default: off", "")).unwrap();
    let mut game = LoadedGame::new(None, Config::default()).unwrap();
    connect(&mut game, Places { mods_folders: vec![folder.path().into()], ..Places::default() });
    game.run_frame(Buttons::NONE);
    Build { rom: game.machine().memory(Memory::Rom).to_vec().leak(), ..CARTRIDGE }
}

#[test]
fn a_landmark_takes_one_rare_kinds_sites_and_is_played_and_mapped() {
    let build = modded(BARBER);
    let (mut own, mut changed) = (Surveyor::new(SEED), Surveyor::on(build.rom, SEED));
    let sites: Vec<Point> =
        around_home(30).into_iter().filter(|&cell| own.landmark(cell) != changed.landmark(cell)).collect();
    let displaced: HashSet<_> = sites.iter().map(|&cell| own.landmark(cell).unwrap()).collect();
    assert!(sites.len() > 3 && displaced.len() == 1, "{sites:?} were {displaced:?}");

    let mut machine = at_the_pier(&build, Model::Dmg, SEED);
    let mut helm = Helm::new(&mut machine, &build);
    alongside(&mut helm, sites[0]);
    let clues = |helm: &mut Helm<_>| helm.journal().isles.iter().map(|isle| isle.clues.len()).sum::<usize>();
    let (gold, known) = (helm.voyage().gold, clues(&mut helm));
    assert_eq!(play(&mut helm, 1), 3);
    assert_eq!((helm.voyage().gold, clues(&mut helm), helm.word("wLagFrames")), (gold - 20, known + 1, 0));
    assert_eq!(helm.journal().visited, sites[..1]);

    let commission = Commission { rom: ModdedRom::from(build.rom.to_vec()), ..Commission::of_whole_world(SEED) };
    let world: serde_json::Value = serde_json::from_str(&commission.to_json(&AtomicUsize::new(0))).unwrap();
    let barber = serde_json::json!({ "x": sites[0].x, "y": sites[0].y, "name": "Barber" });
    assert!(world["landmarks"].as_array().unwrap().contains(&barber));
}

#[test]
fn a_rumour_is_heard_among_the_taverns_own_with_its_facts_filled_in() {
    let build = modded(
        r#"for _, subject in ipairs({ "lair", "maelstrom", "port", "reef", "landmark" }) do
          for _ = 1, 4 do game.add_rumour(subject, " Psst!\r\n{leagues}  to the {bearing}.") end
        end"#,
    );
    let mut machine = at_the_pier(&build, Model::Dmg, SEED);
    let mut helm = Helm::new(&mut machine, &build);
    poke(helm.console, "wGold", &1000u16.to_le_bytes());
    helm.hold(Buttons::NONE, 2);
    helm.tap(Buttons::A);
    helm.choose("Tavern").unwrap();
    let heard = (0..30).map(|_| {
        poke(helm.console, "wDoodles", &[0; 12]);
        helm.choose("Hear a rumour").unwrap();
        helm.await_input();
        let rumour = helm.bytes::<20>("wFlow").map(|tile| char::from(tile & 0x7F));
        helm.tap(Buttons::A);
        String::from_iter(rumour)
    });
    let (added, own): (Vec<String>, Vec<String>) = heard.partition(|rumour| rumour.starts_with("Psst! "));
    assert!(added.len() >= 2 && own.len() >= 10, "{added:?} {own:?}");
    assert!(added.iter().all(|rumour| rumour.as_bytes()[6].is_ascii_digit() && rumour.contains(" to the ")));
}

#[test]
fn an_islet_and_a_vault_can_be_written_as_the_documents_say() {
    let build = modded(
        r#"game.add_room("IsletSpit", [[
            room
            cells "~1234....~"
            REPT 6
                cells "~........~"
            ENDR
            cells "~~~~X~~~~~"
            callback TILES, .tiles
            door 4, 7, THE_SHIP, 0
            door 7, 1, ROOM_BELOW, 1
            FOR COLUMN, 1, 5
                sign COLUMN, 0, .dig
            ENDR
            end_room
            dig_site 7, 1
        ]])
        game.add_room("VaultRiddle", [[
            room
            REPT 7
                cells "TTTT.$TTTT"
            ENDR
            cells "TTTTUTTTTT"
            door 4, 7, ROOM_ABOVE, 2
            sign 5, 1, .hoard
            end_room
        .hoard
            setval 200
            special TAKE_HOARD
            special END_HUNT
            warp THE_SHIP, 0, 0
            end
        ]])"#,
    );
    let verdict = |room: &ChangedRoom| Prover::new(&build).prove(game::LANDING_ISLET, room.plan());
    assert_eq!(ChangedRoom::all_in(build.rom).iter().map(verdict).collect::<Vec<_>>(), [Ok(()), Ok(())]);
}

#[test]
fn a_room_is_drawn_for_dungeons_and_a_save_in_it_outlives_its_mod() {
    let build = modded(BARBER);
    let mut explorer = Explorer::new(&build, SEED);
    let plans: Vec<_> = around_home(6).into_iter().map(|cell| explorer.plan(game::LANDING_ISLET, cell)).collect();
    assert_eq!(plans.iter().map(|plan| plan.rooms[1]).collect::<HashSet<_>>().len(), 10);
    let plan = plans.into_iter().find(|plan| plan.rooms[1] == CELLAR).unwrap();
    assert_eq!(Prover::new(&build).prove(game::LANDING_ISLET, plan), Ok(()));

    let mut inside = in_room(&build, Model::Dmg, SEED, game::LANDING_ISLET, 1, CELLAR);
    let mut plain = crate::power_on(&CARTRIDGE, Model::Dmg, 1);
    plain.memory_mut(Memory::Save).copy_from_slice(inside.memory(Memory::Save));
    Helm::new(&mut plain, &CARTRIDGE).continue_voyage(0).unwrap();
    for (machine, build) in [(&mut inside, &build), (&mut plain, &CARTRIDGE)] {
        let mut bot = Bot::new(machine, build, SEED);
        bot.walk().unwrap();
        assert_eq!(bot.helm.voyage().treasure, None);
    }
}
