//! The battery save, under power cuts and damage.

use nineisles_gameboy::{Buttons, Config, GameBoy, Memory, Model};
use nineisles_voyage::{
    CARTRIDGE, Seed,
    battery::{self, SaveRam, Saved},
    constants as game,
    helm::Helm,
    mailbox,
};
use rayon::prelude::*;

use crate::{poke, power_on};

fn save_of(machine: &GameBoy) -> &SaveRam {
    machine.memory(Memory::Save).try_into().unwrap()
}

fn booted_with(save: &[u8]) -> GameBoy {
    let mut machine = GameBoy::new(CARTRIDGE.rom, Config { model: Some(Model::Dmg), ..Config::default() }).unwrap();
    machine.memory_mut(Memory::Save).copy_from_slice(save);
    machine
}

fn dock(helm: &mut Helm<GameBoy>) {
    helm.hold(Buttons::NONE, 2);
    helm.tap(Buttons::A);
    helm.await_mode(game::MODE_PORT, "port").unwrap();
}

/// Three voyages, each with rum in its hold, in RAM that began as noise.
fn three_voyages() -> GameBoy {
    let mut machine = power_on(&CARTRIDGE, Model::Dmg, 1);
    for slot in 0..3 {
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.set_sail_in(slot, Seed(100 + slot as u32)).unwrap();
        dock(&mut helm);
        helm.choose("Market").unwrap();
        helm.choose("Rum").unwrap();
        helm.tap(Buttons::B);
        helm.choose("Set sail").unwrap();
        helm.hold(Buttons::DOWN, 300);
        machine.reset();
    }
    machine
}

/// Cuts the power after each write that `action` makes to the save, and boots again. Returns what slot 1 held then,
/// each time that it was something else than before.
fn outcomes(machine: &mut GameBoy, action: impl FnOnce(&mut Helm<GameBoy>)) -> Vec<(Option<Saved>, u8)> {
    let before = *save_of(machine);
    let writes = machine.journal_saves(|machine| action(&mut Helm::new(machine, &CARTRIDGE)));
    let after_cut = |count: usize| {
        let mut save = before;
        writes[..count].iter().for_each(|&(offset, value)| save[offset] = value);
        let mut machine = booted_with(&save);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.await_mode(game::MODE_TITLE, "title").unwrap();
        let recovered = *save_of(helm.console);
        for other in [0, 2] {
            let spans = battery::record_spans(other).into_iter().chain(Some(other * 0x2000..(other + 1) * 0x2000));
            spans.for_each(|span| {
                assert!(recovered[span.clone()] == before[span], "voyage {other} after write {count}")
            });
        }
        let found = battery::read(&recovered, 1);
        assert!(found.as_ref().is_none_or(|found| found.fog.0[..] == recovered[0x2000..0x4000]), "after write {count}");

        // What the game itself then offers. The long run of writes that wipes a chart is sampled.
        let logbook = recovered[0x6000 + 6 * game::RECORD_STRIDE as usize..].chunks(game::LOGBOOK_STRIDE as usize);
        let logged = logbook
            .filter(|record| record[0] == game::MARK_WRITTEN)
            .map(|record| record[usize::from(game::RECORD_CONTENTS)])
            .max();
        if count.is_multiple_of(64) || writes.get(count).is_none_or(|write| write.0 >= 0x6000) {
            helm.open_slot(1).unwrap();
            assert!(!helm.page().concat().contains("amaged"), "after write {count}");
            if found.is_some() {
                helm.choose("Continue").unwrap();
            }
            let played = mailbox::checkpoint(helm.console.memory(Memory::Work));
            assert_eq!(played.as_ref(), found.as_ref().map(|found| &found.voyage), "after write {count}");
        }
        (found, logged.unwrap_or(0))
    };
    println!("{} writes", writes.len());
    let mut outcomes: Vec<_> = (0..=writes.len()).into_par_iter().map(after_cut).collect();
    outcomes.dedup();
    outcomes
}

#[test]
fn a_cut_during_a_save_leaves_the_old_voyage_or_the_new() {
    let mut machine = three_voyages();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.continue_voyage(1).unwrap();
    dock(&mut helm);
    helm.choose("Market").unwrap();
    helm.choose("Rum").unwrap();
    helm.tap(Buttons::B);
    let outcomes = outcomes(&mut machine, |helm| helm.choose("Set sail").unwrap());
    assert_eq!(outcomes.iter().map(|(saved, _)| saved.as_ref().unwrap().voyage.cargo[0]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_cut_during_a_new_voyage_leaves_the_old_one_with_its_chart_or_the_new_one_with_none() {
    let mut machine = three_voyages();
    let old = battery::read(save_of(&machine), 1);
    let outcomes = outcomes(&mut machine, |helm| helm.set_sail_in(1, Seed(9)).unwrap());
    assert_eq!(outcomes[0].0, old);
    // From a blank chart, the landmark of a clue is inked in, and the nine cells round the pier.
    let charted = |saved: &Saved| (saved.voyage.seed, saved.fog.0.iter().map(|byte| byte.count_ones()).sum::<u32>());
    let new: Vec<_> = outcomes[1..].iter().map(|(saved, _)| charted(saved.as_ref().unwrap())).collect();
    assert_eq!(new, (0..=10).map(|cells| (Seed(9), cells)).collect::<Vec<_>>());
}

#[test]
fn a_cut_during_a_chart_update_only_loses_the_newest_cells() {
    let mut machine = three_voyages();
    Helm::new(&mut machine, &CARTRIDGE).continue_voyage(1).unwrap();
    let outcomes = outcomes(&mut machine, |helm| helm.hold(Buttons::DOWN | Buttons::LEFT, 600));
    assert!(outcomes.len() > 5);
    for pair in outcomes.windows(2) {
        let [old, new] = [0, 1].map(|index| pair[index].0.as_ref().unwrap());
        assert!(old.voyage == new.voyage && old.fog.0.iter().zip(new.fog.0.iter()).all(|(old, new)| old & !new == 0));
    }
}

#[test]
fn a_cut_during_the_end_of_a_voyage_leaves_it_afloat_or_in_the_logbook_once() {
    let mut machine = three_voyages();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.continue_voyage(1).unwrap();
    poke(helm.console, "wSinkings", &[2]);
    poke(helm.console, "wShipHull", &[0]);
    let outcomes = outcomes(&mut machine, |helm| helm.await_mode(game::MODE_WRECK, "wreck").unwrap());
    assert_eq!(
        outcomes.iter().map(|(saved, logged)| (saved.is_some(), *logged)).collect::<Vec<_>>(),
        [(true, 0), (false, 1)]
    );
}

#[test]
fn blank_or_random_ram_shows_three_free_slots_and_an_empty_logbook() {
    let blanks = [0x00, 0xFF].map(|byte| booted_with(&[byte; 0x8000]));
    for mut machine in (0..100).map(|noise| power_on(&CARTRIDGE, Model::Dmg, noise)).chain(blanks) {
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.open_slot(3).unwrap();
        assert!(helm.page().concat().contains("No voyage has"));
        helm.tap(Buttons::B);
        helm.await_input();
        assert_eq!(helm.page().concat().matches("New voyage").count(), 3);
    }
}

#[test]
fn damage_to_any_byte_of_a_record_falls_back_to_its_twin_and_is_reported_once() {
    let sound = *save_of(&three_voyages());
    battery::record_spans(1).into_par_iter().flatten().for_each(|offset| {
        let mut save = sound;
        save[offset] ^= 1 << (offset % 8);
        let is_in_newer = battery::read(&save, 1) != battery::read(&sound, 1);
        let mut machine = booted_with(&save);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.open_slot(1).unwrap();
        assert!(helm.page().concat().contains("is damaged"), "byte {offset}");
        helm.choose("Continue").unwrap();
        assert_eq!((helm.seed(), helm.voyage().cargo[0]), (Seed(101), u8::from(!is_in_newer)), "byte {offset}");
        helm.console.reset();
        helm.open_slot(1).unwrap();
        assert!(!helm.page().concat().contains("amaged"), "byte {offset}");
    });

    let mut save = sound;
    battery::record_spans(1).into_iter().for_each(|span| save[span.end - 1] ^= 1);
    let mut machine = booted_with(&save);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.await_mode(game::MODE_TITLE, "title").unwrap();
    helm.tap(Buttons::START);
    helm.await_input();
    assert!(helm.page()[7].contains("Damaged, lost") && helm.page()[4].contains("00000064"));
}

#[test]
fn the_newest_save_wins_after_the_sequence_number_has_wrapped() {
    let mut machine = three_voyages();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.continue_voyage(2).unwrap();
    for gold in 0..150u16 {
        dock(&mut helm);
        poke(helm.console, "wGold", &gold.to_le_bytes());
        helm.choose("Set sail").unwrap();
        helm.console.reset();
        helm.continue_voyage(2).unwrap();
        assert_eq!(helm.voyage().gold, gold);
    }
}
