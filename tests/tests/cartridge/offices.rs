//! The five kinds of port, and what reputation opens and shuts.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_voyage::{
    CARTRIDGE, CellKind, Fog, Surveyor, constants as game,
    helm::Helm,
    kinds::{PortKind, SeaKind},
    record::{Mood, ShipKind},
};

use crate::{at_the_pier, poke, poke_at, staging::*};

const OUTLAW: i8 = -(game::STANDING_REPUTATION as i8);
const HONEST: i8 = game::STANDING_REPUTATION as i8;

fn in_port(kind: PortKind, reputation: i8) -> GameBoy {
    let (mut machine, mut surveyor) = (at_the_pier(&CARTRIDGE, Model::Dmg, SEED), Surveyor::new(SEED));
    let mut ports = around_home(40).into_iter().skip(1);
    let port =
        ports.find(|&cell| surveyor.port_kind(cell) == kind && surveyor.describe(cell).kind == CellKind::Port).unwrap();
    poke(&mut machine, "wReputation", &[reputation as u8]);
    poke(&mut machine, "wCargo", &[5, 5, 5, 0]);
    dock_at(&mut Helm::new(&mut machine, &CARTRIDGE), &mut surveyor, port);
    machine
}

fn agree(helm: &mut Helm<GameBoy>, office: &'static str) {
    helm.choose(office).unwrap();
    helm.choose("Agreed").unwrap();
    assert_eq!(helm.word("wLagFrames"), 0);
}

fn clues(helm: &mut Helm<GameBoy>) -> usize {
    helm.journal().isles.iter().map(|isle| isle.clues.len()).sum()
}

#[test]
fn each_kind_has_its_own_picture_and_office() {
    let looks = PortKind::ALL.iter().map(|&kind| {
        let mut machine = in_port(kind, 0);
        (Helm::new(&mut machine, &CARTRIDGE).page()[14].clone(), machine.memory(Memory::Video)[0x1000..0x1400].to_vec())
    });
    let (offices, pictures): (HashSet<_>, HashSet<_>) = looks.unzip();
    assert_eq!([offices.len(), pictures.len()], [5, 5]);
}

#[test]
fn a_guild_pays_once_in_gold_reputation_and_a_clue() {
    let mut machine = in_port(PortKind::Town, 0);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    agree(helm, "Guildhall");
    let voyage = helm.voyage();
    assert!(voyage.gold >= 290 && voyage.cargo.iter().sum::<u8>() == 10);
    assert_eq!((helm.journal().reputation, clues(helm)), (8, 4));
    helm.tap(Buttons::A);
    helm.choose("Guildhall").unwrap();
    assert!(helm.page()[10].contains("Our order is"));
}

#[test]
fn a_fort_is_shut_to_an_outlaw_until_a_pardon_and_a_haven_to_the_honest() {
    let is_let_in = |helm: &mut Helm<GameBoy>| {
        helm.choose("Market").unwrap();
        !helm.page()[16].contains("Not for your kind")
    };
    let mut machine = in_port(PortKind::Fort, OUTLAW);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    assert!(!is_let_in(helm));
    agree(helm, "Governor");
    assert!(is_let_in(helm) && helm.journal().reputation == 0 && helm.voyage().gold == 50);
    let havens = [HONEST, HONEST - 1]
        .map(|reputation| is_let_in(&mut Helm::new(&mut in_port(PortKind::Haven, reputation), &CARTRIDGE)));
    assert_eq!(havens, [false, true]);
}

#[test]
fn a_letter_of_marque_doubles_what_a_pirate_pays() {
    let mut machine = in_port(PortKind::Fort, HONEST);
    agree(&mut Helm::new(&mut machine, &CARTRIDGE), "Governor");
    let marque = Helm::new(&mut machine, &CARTRIDGE).byte("wMarque");
    let [plain, doubled] = [0, marque].map(|marque| {
        let mut machine = in_open_water();
        let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
        poke(helm.console, "wMarque", &[marque]);
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 50, 0);
        poke_at(helm.console, "wFleet", game::SHIP_AT_HULL.into(), &[1]);
        shoot(helm);
        helm.voyage().gold - u16::from(game::START_GOLD)
    });
    assert!(plain > 0 && doubled == 2 * plain);
}

#[test]
fn a_fence_buys_only_an_outlaws_hold() {
    let mut machine = in_port(PortKind::Haven, OUTLAW);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    agree(helm, "The fence");
    assert_eq!((helm.voyage().cargo, helm.voyage().gold), ([0; 4], 200 + 5 * (12 + 44 + 26) * 3 / 2));
    let mut machine = in_port(PortKind::Haven, OUTLAW + 1);
    assert!(Helm::new(&mut machine, &CARTRIDGE).choose("The fence").is_ok());
    assert!(!Helm::new(&mut machine, &CARTRIDGE).page().concat().contains("Agreed"));
}

#[test]
fn a_pilot_inks_the_waters_and_a_library_has_a_distance() {
    let mut machine = in_port(PortKind::Village, 0);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    agree(helm, "Pilot's hut");
    let (here, fog) =
        (helm.voyage().cell.unwrap(), Fog::bits(helm.console.memory(Memory::Save).try_into().unwrap(), 0));
    assert!(block_around(here, 5).all(|cell| Fog::has(fog, cell)) && helm.byte("wPilotLeagues") == 120);

    let mut machine = in_port(PortKind::Mission, 0);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    agree(helm, "Library");
    assert!(helm.page()[11].contains("leagues from") && clues(helm) == 4);
}

#[test]
fn the_navy_patrols_its_waters_in_place_of_pirates_and_turns_only_on_outlaws() {
    let met = [0, OUTLAW].map(|reputation| {
        let mut machine = in_sea(SeaKind::Navy);
        let (helm, mut surveyor) = (&mut Helm::new(&mut machine, &CARTRIDGE), Surveyor::new(SEED));
        let (middle, sea) = (helm.voyage().cell.unwrap(), helm.journal().sea);
        poke(helm.console, "wReputation", &[reputation as u8]);
        let is_open = |&cell: &_| surveyor.sea(cell) == sea && surveyor.describe(cell).kind == CellKind::Sea;
        let cells: Vec<_> = block_around(middle, 3).filter(is_open).collect();
        let meet = |cell| {
            poke(helm.console, "wFleet", &[0; 4 * game::SHIP_SIZE as usize]);
            crate::teleport(helm, beside(crate::middle_of(cell), -82, -68));
            poke(helm.console, "wCalmCells", &[0]);
            poke(helm.console, "wShipHeading", &[2]);
            helm.hold(Buttons::RIGHT, 30);
            helm.voyage().fleet[0].filter(|ship| ship.kind != ShipKind::Merchant).map(|ship| (ship.kind, ship.mood))
        };
        cells.into_iter().filter_map(meet).collect::<HashSet<_>>()
    });
    assert_eq!(met, [[(ShipKind::Navy, Mood::Calm)].into(), [(ShipKind::Navy, Mood::Hostile)].into()]);
}

#[test]
fn a_bountys_page_starts_on_hunting_on_and_the_log_shows_one_that_is_earned() {
    let mut machine = in_port(PortKind::Town, 0);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    ["Bounty", "Take it", "Bounty"].into_iter().for_each(|item| helm.choose(item).unwrap());
    helm.tap(Buttons::A);
    assert!(helm.voyage().bounty.is_some());
    helm.choose("Set sail").unwrap();
    poke(helm.console, "wBountyCell", &[0]);
    helm.open_log().unwrap();
    assert!(helm.page()[12].contains("claim ~150"), "{:?}", helm.page());
}
