//! Whole voyages, played with buttons alone.

use nineisles_gameboy::{Buttons, Memory, Model};
use nineisles_rom::SCRAMBLED;
use nineisles_voyage::compass::distance;
use nineisles_voyage::{
    CARTRIDGE, CellKind, Fog, Point, Seed, battery, constants as game,
    helm::Helm,
    mailbox::{self, Event, EventKind},
    record::{self, ShipKind},
};

use crate::{
    bot::{Bot, GOODS, Logged, Player, Temper, World, count, prices},
    power_on,
};

fn trade_at_a_profit(bot: &mut Bot, ports: &[Point]) {
    let mut known = Vec::new();
    for &port in ports {
        bot.dock_at(port);
        bot.helm.choose("Market").unwrap();
        known.push((port, prices(&mut bot.helm)));
        bot.helm.tap(Buttons::B);
        bot.refit_and_leave();
    }
    let runs = known.iter().flat_map(|from| known.iter().flat_map(move |to| (0..4).map(move |good| (from, to, good))));
    let (from, to, good) =
        runs.max_by_key(|(from, to, good)| 100 * u32::from(to.1[*good][1]) / u32::from(from.1[*good][0])).unwrap();

    let mut profit = 0;
    for (port, button) in [(from.0, Buttons::RIGHT), (to.0, Buttons::LEFT)] {
        bot.dock_at(port);
        let before = bot.helm.voyage().gold;
        bot.helm.choose("Market").unwrap();
        bot.helm.point_at(GOODS[good]).unwrap();
        (0..10).for_each(|_| bot.helm.tap(button));
        profit += i32::from(bot.helm.voyage().gold) - i32::from(before);
        bot.helm.tap(Buttons::B);
        bot.refit_and_leave();
    }
    println!("a run of {} made {profit}", GOODS[good]);
    assert!(profit > 20 && count(bot, EventKind::Buy) == count(bot, EventKind::Sell));
}

fn has_heard(kind: EventKind, detail: u8) -> impl Fn(&mut Player) -> bool {
    move |bot| bot.helm.console.events.contains(&Event { kind, detail })
}

/// Ports far enough apart for there to be open sea between them.
fn far_ports(world: &World) -> Vec<Point> {
    let mut ports: Vec<Point> = Vec::new();
    for port in world.places(CellKind::Port) {
        if ports.len() < 5 && ports.iter().all(|&chosen| distance(chosen, port) > 14.0) {
            ports.push(port);
        }
    }
    ports
}

fn sink(bot: &mut Bot, ports: &[Point]) {
    bot.temper = Temper::Suffer;
    bot.cruise(ports, |bot| bot.helm.voyage().ship.unwrap().hull == 0);
    bot.helm.await_mode(game::MODE_WRECK, "wreck").unwrap();
    bot.helm.hold(Buttons::NONE, 70);
    bot.helm.tap(Buttons::A);
    bot.helm.await_input();
}

/// Trades, fights, flees, rides out a storm, upgrades, sinks once, and suspends at sea.
fn career(bot: &mut Bot) {
    let ports = far_ports(bot.world);
    trade_at_a_profit(bot, &bot.world.places(CellKind::Port)[..5]);
    bot.cruise(&ports, has_heard(EventKind::ShipSunk, game::SHIP_PIRATE));
    bot.cruise(&ports, has_heard(EventKind::StormEnd, 0));
    bot.cruise(&ports, |bot| bot.helm.voyage().gold >= 310);

    bot.dock_at(ports[0]);
    bot.buy("Shipyard", "Sails", 1);
    assert_eq!(bot.helm.voyage().upgrades, [0, 1, 0, 0]);
    bot.refit_and_leave();
    bot.temper = Temper::Flee;
    let escapes = count(bot, EventKind::Escape);
    bot.cruise(&ports, |bot| count(bot, EventKind::Escape) > escapes);

    bot.dock_at(ports[1]);
    bot.buy("Market", "Rum", 1);
    bot.helm.choose("Set sail").unwrap();
    bot.temper = Temper::Suffer;
    bot.cruise(&ports, |bot| bot.helm.voyage().ship.unwrap().hull == 0);
    let before = bot.helm.voyage();
    sink(bot, &ports);
    let after = bot.helm.voyage();
    assert_eq!((before.cargo[0], after.cargo, after.gold, after.sinkings), (1, [0; 4], before.gold / 2, 1));
    let berth = bot.world.atlas.berth(before.last_port.unwrap()).unwrap();
    assert_eq!(
        (after.ship.unwrap().position, after.ship.unwrap().hull),
        (Point { x: berth.x * 8, y: berth.y * 8 }, 40)
    );

    bot.cruise(&ports, |bot| bot.helm.voyage().fleet[0].is_some());
    bot.helm.open_log().unwrap();
    bot.helm.choose("Save and quit").unwrap();
}

#[test]
fn a_bot_has_a_whole_career_and_its_buttons_give_the_same_one_on_a_cgb() {
    let world = World::of(Seed(0xB07));
    let mut console = world.console(Model::Dmg);
    let mut bot = Bot::new(&mut console, &world);
    career(&mut bot);
    let suspended = bot.helm.voyage();
    assert_eq!((bot.helm.word("wLagFrames"), bot.helm.console.machine.lost_writes()), (0, 0));
    assert_eq!(mailbox::checkpoint(bot.helm.console.machine.memory(Memory::Work)), None);

    // Other power-on RAM, other banks, and a long wait on the title.
    let presses = bot.helm.console.presses.clone();
    let (mut dmg, mut cgb) = (world.console(Model::Dmg), power_on(&SCRAMBLED, Model::Cgb, 77));
    let (mut dmg, mut cgb) = (Helm::new(&mut dmg, &CARTRIDGE), Helm::new(&mut cgb, &SCRAMBLED));
    cgb.hold(Buttons::NONE, 777);
    cgb.set_sail(world.atlas.seed).unwrap();
    for (frame, &buttons) in presses.iter().enumerate() {
        dmg.hold(buttons, 1);
        cgb.hold(buttons, 1);
        assert_eq!((dmg.byte("wMode"), dmg.byte("wIsBusy")), (cgb.byte("wMode"), cgb.byte("wIsBusy")), "frame {frame}");
        let is_same = dmg.bytes::<{ record::SIZE }>("wVoyage") == cgb.bytes("wVoyage");
        assert!(is_same || dmg.byte("wIsBusy") != 0, "frame {frame}: {:?}\n{:?}", dmg.voyage(), cgb.voyage());
    }
    println!("{} frames; the clock says {} and {:?}", presses.len(), suspended.frames, dmg.bytes::<3>("wClockHours"));
    assert!(presses.len().abs_diff(suspended.frames as usize) < 60, "the clock counts every frame");
    let [hours, minutes, seconds] = dmg.bytes("wClockHours").map(u64::from);
    assert_eq!(3600 * hours + 60 * minutes + seconds, (u64::from(suspended.frames) * 70224) >> 22);

    // The power goes off and on, with the cartridge in another console.
    let mut machine = power_on(&CARTRIDGE, Model::Dmg, 3);
    machine.memory_mut(Memory::Save).copy_from_slice(cgb.console.memory(Memory::Save));
    let saved = battery::read(machine.memory(Memory::Save).try_into().unwrap(), 0).unwrap();
    assert!(saved.voyage == suspended && Fog::has(&saved.fog.0, world.atlas.start) && saved.voyage.fleet[0].is_some());
    let mut console = Logged::new(machine);
    let mut bot = Bot::new(&mut console, &world);
    bot.helm.continue_voyage(0).unwrap();
    assert_eq!(mailbox::checkpoint(bot.helm.console.machine.memory(Memory::Work)), Some(suspended));

    // The third sinking ends the voyage in the logbook.
    (0..2).for_each(|_| sink(&mut bot, &far_ports(&world)));
    assert_eq!((bot.helm.byte("wMode"), count(&bot, EventKind::VoyageEnd)), (game::MODE_LOGBOOK, 1));
    assert!(bot.helm.page()[3].contains("00000B07"));
    assert_eq!(battery::read(bot.helm.console.machine.memory(Memory::Save).try_into().unwrap(), 0), None);
    assert_eq!(bot.helm.word("wLagFrames"), 0);
}

#[test]
fn a_bot_hails_and_plunders_merchants_digs_up_a_treasure_and_claims_a_bounty() {
    let world = World::of(Seed(0xD16));
    let (mut console, ports) = (world.console(Model::Dmg), far_ports(&world));
    let mut bot = Bot::new(&mut console, &world);
    bot.dock_at(ports[0]);
    bot.buy("Tavern", "Treasure scrap", 3);
    bot.helm.tap(Buttons::B);
    let voyage = bot.helm.voyage();
    bot.helm.choose("Set sail").unwrap();

    assert!(
        bot.sail_into(voyage.treasure.unwrap(), |bot| bot.helm.byte("wPrompt") == game::PROMPT_LAND),
        "{:?}",
        bot.helm.console.events
    );
    let gold = bot.helm.voyage().gold;
    bot.helm.tap(Buttons::A);
    bot.walk().unwrap();
    assert_eq!((bot.helm.voyage().gold, bot.helm.voyage().treasure), (gold + 400, None));
    assert_eq!(count(&bot, EventKind::Room), 4);
    bot.dock_at(ports[0]);
    bot.buy("Shipyard", "Cannons", 1);
    bot.buy("Bounty", "Take it", 1);
    let voyage = bot.helm.voyage();
    bot.refit_and_leave();

    while bot.helm.voyage().bounty.is_some() {
        let quarry = voyage.bounty.unwrap();
        let has_looked = |bot: &mut Player| {
            bot.helm.voyage().fleet[0].is_none() && bot.helm.bytes("wShipCellX") == [quarry.x as u8, quarry.y as u8]
        };
        assert!(
            bot.sail_into(quarry, |bot| bot.helm.voyage().bounty.is_none() || has_looked(bot)),
            "{:?}",
            bot.helm.console.events
        );
        bot.dock_at(ports[0]);
        bot.refit_and_leave();
    }
    assert_eq!(count(&bot, EventKind::BountyPaid), 1);

    bot.cruise(&ports, |bot| bot.helm.byte("wPrompt") == game::PROMPT_HAIL);
    bot.helm.tap(Buttons::A);
    bot.helm.await_mode(game::MODE_MERCHANT, "merchant").unwrap();
    bot.helm.choose("Rum").unwrap();
    bot.helm.tap(Buttons::B);
    bot.helm.await_input();
    assert_eq!((bot.helm.voyage().cargo, bot.helm.voyage().fleet[0].unwrap().kind), ([1, 0, 0, 0], ShipKind::Merchant));

    bot.temper = Temper::Plunder;
    bot.cruise(&ports, has_heard(EventKind::ShipTaken, game::SHIP_MERCHANT));
    assert_eq!(bot.helm.voyage().cargo.iter().sum::<u8>(), 4);

    bot.temper = Temper::Fight;
    bot.dock_at(ports[0]);
    bot.refit_and_leave();
    let lair = world.places(CellKind::Lair)[0];
    let slain = has_heard(EventKind::ShipSunk, game::SHIP_MONSTER);
    let middle = Point { x: lair.x * 20 + 5, y: lair.y * 18 + 5 };
    assert!(bot.sail(middle, slain), "{:?}", bot.helm.console.events);
    assert_eq!((bot.helm.word("wLagFrames"), bot.helm.console.machine.lost_writes()), (0, 0));
}
