//! Finding the isles: where clues come from, the signs, the marker, and Crake's race.

use nineisles_autoplay::Bot;
use nineisles_gameboy::{Buttons, GameBoy, Model};
use nineisles_tests::HEADINGS;
use nineisles_voyage::{
    CARTRIDGE, CellKind, Point, Seed, Surveyor,
    compass::{angle, bearing, distance},
    constants as game,
    helm::Helm,
    journal::{Clue, ClueShape, ClueSource},
    kinds::SeaKind,
    mailbox::Terms,
    record::Mood,
};

use crate::{at_the_pier, middle_of, poke, poke_at, power_on, staging::*, teleport};

/// By geometry of the test's own.
fn assert_is_true(surveyor: &mut Surveyor, isle: usize, clue: Clue) {
    let place = surveyor.plots()[isle + 1];
    let error = match clue.shape {
        ClueShape::Wedge => {
            ((2.0 * angle(clue.cell, place) - f64::from(clue.value) + 8.0).rem_euclid(16.0) - 8.0).abs()
        }
        ClueShape::Ring => (distance(clue.cell, place) - f64::from(clue.value)).abs(),
        ClueShape::Sea => surveyor.sea(place).abs_diff(clue.value).into(),
    };
    assert!(error < 0.6 && surveyor.admits(clue, place), "{clue:?} of {place:?}");
}

fn clues_from(helm: &mut Helm<GameBoy>, source: ClueSource) -> usize {
    let (journal, mut surveyor) = (helm.journal(), Surveyor::new(helm.seed()));
    let clues =
        journal.isles.iter().enumerate().flat_map(|(isle, news)| news.clues.iter().map(move |&clue| (isle, clue)));
    clues
        .inspect(|&(isle, clue)| assert_is_true(&mut surveyor, isle, clue))
        .filter(|(_, clue)| clue.source == source)
        .count()
}

fn shows_marker(helm: &mut Helm<GameBoy>) -> bool {
    (0..130).any(|_| {
        (helm.hold(Buttons::NONE, 1), helm.bytes::<160>("wObjects")[4 * usize::from(game::GUIDE_OBJECTS)] != 0).1
    })
}

#[test]
fn a_voyage_starts_with_a_true_clue_of_each_shape_and_no_marker_unless_it_has_a_navigator() {
    for seed in (0..24).map(Seed) {
        let (mut machine, has_navigator) = (power_on(&CARTRIDGE, Model::Dmg, 1), seed.0 % 4 == 0);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.set_sail_on(0, seed, Terms { has_navigator, ..Terms::default() }).unwrap();
        let shapes: Vec<Vec<ClueShape>> =
            helm.journal().isles.iter().map(|isle| isle.clues.iter().map(|clue| clue.shape).collect()).collect();
        assert_eq!(shapes[..4], [vec![ClueShape::Wedge], vec![ClueShape::Sea], vec![ClueShape::Ring], vec![]]);
        assert!(clues_from(&mut helm, ClueSource::Port) >= 2);
        assert_eq!((shows_marker(&mut helm), helm.word("wLagFrames")), (has_navigator, 0), "{seed}");
    }
}

#[test]
fn a_tavern_tells_of_the_sought_isle_once_and_then_of_others_until_it_has_no_more() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wSoughtIsle", &[8]);
    dock_at(&mut helm, &mut Surveyor::new(SEED), HOME);
    helm.choose("Tavern").unwrap();
    let mut pages = vec![];
    for _ in 0..4 {
        helm.choose("Ask of an isle").unwrap();
        pages.push(helm.page()[10..15].concat());
        helm.tap(Buttons::A);
    }
    assert!(pages[0].contains("Beacon Key lies") && pages[3].contains("Keep your gold"), "{pages:#?}");
    assert_eq!((clues_from(&mut helm, ClueSource::Port), helm.voyage().gold), (5, 200 - 3 * 30));
}

#[test]
fn a_prize_has_a_clue_and_costs_reputation() {
    let mut machine = in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    conjure_beside(&mut helm, game::SHIP_MERCHANT, game::MOOD_CALM, 40, 0);
    poke_at(helm.console, "wFleet", game::SHIP_AT_CREW.into(), &[1]);
    poke(helm.console, "wChosenShot", &[game::SHOT_GRAPE]);
    assert_eq!(shoot(&mut helm).mood, Mood::Struck);
    helm.hold(Buttons::NONE, 400);
    assert_eq!((clues_from(&mut helm, ClueSource::Prize), helm.journal().reputation), (1, -14));
}

#[test]
fn a_captain_with_no_gold_is_sent_bottles() {
    let mut machine = in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let middle = helm.ship();
    poke(helm.console, "wGold", &[0, 0]);
    for frame in 0..30_000 {
        poke(helm.console, "wCalmCells", &[255]);
        poke(helm.console, "wPilotLeagues", &[255]);
        let ship = helm.ship();
        let [x, y] = helm.bytes("wFlotsamX");
        let flotsam =
            beside(ship, (x.wrapping_sub(ship.x as u8) as i8).into(), (y.wrapping_sub(ship.y as u8) as i8).into());
        let goal =
            if helm.byte("wIsFlotsamAfloat") != 0 { flotsam } else { beside(middle, [-200, 200][frame / 300 % 2], 0) };
        helm.hold(HEADINGS[bearing(ship, goal)], 1);
    }
    assert!(clues_from(&mut helm, ClueSource::Bottle) >= 2);
}

#[test]
fn each_isles_sign_leads_to_it_and_only_then_is_it_marked() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    let (mut helm, mut surveyor) = (Helm::new(&mut machine, &CARTRIDGE), Surveyor::new(SEED));
    let mut cries = std::collections::HashSet::new();
    for (isle, pier) in (1..).zip(surveyor.plots().split_off(1)) {
        // The moat's western side is open water.
        let corner = |down: usize| Point { x: (pier.x - 2) * 160 + 4, y: (pier.y + 1 - down) * 144 };
        teleport(&mut helm, beside(corner(0), -12, 0));
        assert_eq!(helm.byte("wSignIsle"), 0);
        teleport(&mut helm, corner(1));
        assert_eq!((helm.byte("wSignIsle"), helm.byte("wSignHeading")), (isle, 2));
        cries.insert(bar(&mut helm));
        assert!(!helm.journal().isles[usize::from(isle) - 1].is_seen);
        set_flag(helm.console, game::FLAG_DUELS_WON + isle);
        poke(helm.console, "wFleet", &[0]);
        off_the_pier(&mut helm, isle);
        let sea = surveyor.sea(Point { x: pier.x - 2, ..pier });
        assert!(helm.journal().isles[usize::from(isle) - 1].is_seen);
        teleport(&mut helm, beside(corner(1), 100, 0));
        assert_eq!(shows_marker(&mut helm), surveyor.sea_kind(sea) != SeaKind::Fog);
    }
    assert_eq!(cries.len(), 9, "{cries:?}");
}

#[test]
fn crake_robs_the_isle_that_the_news_named_and_her_squadron_gives_the_fragment_up() {
    let mut machine = in_open_water();
    let (mut helm, mut surveyor) = (Helm::new(&mut machine, &CARTRIDGE), Surveyor::new(SEED));
    let water = helm.ship();
    let mut sail_and_dock = |helm: &mut Helm<GameBoy>, frames: usize| {
        teleport(helm, water);
        for frame in 0..frames {
            poke(helm.console, "wPilotLeagues", &[255]);
            poke(helm.console, "wCalmCells", &[255]);
            let ship = helm.ship();
            helm.hold(HEADINGS[bearing(ship, beside(water, [130, 30][frame / 100 % 2], 0))], 1);
        }
        assert_eq!(surveyor.describe(HOME).kind, CellKind::Port);
        dock_at(helm, &mut surveyor, HOME);
        let remark = helm.page()[16].clone();
        helm.choose("Set sail").unwrap();
        remark
    };
    assert!(!sail_and_dock(&mut helm, 600).contains("Crake"), "she waits for the first fragment");
    poke(helm.console, "wFragments", &[1]);
    [game::FLAG_DUELS_WON + 1, game::FLAG_FRAGMENTS].into_iter().for_each(|flag| set_flag(helm.console, flag));
    assert!(sail_and_dock(&mut helm, 600).starts_with("Crake for"));
    let isle = helm.journal().crake.unwrap().isle;
    assert!(sail_and_dock(&mut helm, 8000).starts_with("Crake has"));
    let robbed: Vec<bool> = helm.journal().isles.iter().map(|isle| isle.is_robbed).collect();
    assert_eq!((robbed, helm.journal().crake), ((1..=9).map(|other| other == isle).collect(), None));

    poke(helm.console, "wUpgrades", &[3; 4]);
    poke(helm.console, "wShipHull", &[100, 0, 50]);
    let pier = Surveyor::new(SEED).plots()[usize::from(isle)];
    teleport(&mut helm, beside(middle_of(pier), 0, 100));
    let mut bot = Bot::new(&mut machine, &CARTRIDGE, SEED);
    let berth = bot.waters.approach(pier);
    bot.sail(berth, |bot| bot.has_arrived(pier)).unwrap();
    let voyage = bot.helm.voyage();
    assert!(voyage.fragments == 2 && voyage.plundered[usize::from(isle) - 1] && voyage.ships_beaten >= 3, "{voyage:?}");
}
