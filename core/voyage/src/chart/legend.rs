//! The foot of a chart: its title, its seed, and what its symbols and waters mean.

use nineisles_overlay::Font;

use super::{
    commission::Commission,
    pen::{Pen, Symbol},
    sheet::{FOOTER_HEIGHT, Ink},
};
use crate::{
    kinds::{PortKind, SeaKind},
    seed_icons::trace_seed_icons,
};

const ROWS: i32 = 4;

#[derive(Clone, Copy)]
enum Key {
    Symbol(Symbol),
    Sea(SeaKind),
    Bar,
    Route,
}

const KEYS: [(Key, &str); 20] = [
    (Key::Symbol(Symbol::Home), "Home"),
    (Key::Symbol(Symbol::Isle), "One of the Nine"),
    (Key::Symbol(Symbol::Landmark), "Landmark"),
    (Key::Symbol(Symbol::Port(PortKind::Town)), "Town"),
    (Key::Symbol(Symbol::Port(PortKind::Fort)), "Fort"),
    (Key::Symbol(Symbol::Port(PortKind::Haven)), "Haven"),
    (Key::Symbol(Symbol::Port(PortKind::Village)), "Village"),
    (Key::Symbol(Symbol::Port(PortKind::Mission)), "Mission"),
    (Key::Symbol(Symbol::Reef), "Reef"),
    (Key::Symbol(Symbol::Lair), "Lair"),
    (Key::Symbol(Symbol::Maelstrom), "Maelstrom"),
    (Key::Bar, "Bar: 4 leagues"),
    (Key::Sea(SeaKind::Home), "Home waters"),
    (Key::Sea(SeaKind::Trades), "Trade winds"),
    (Key::Sea(SeaKind::Doldrums), "Doldrums"),
    (Key::Sea(SeaKind::Fog), "Fog"),
    (Key::Sea(SeaKind::Current), "Current"),
    (Key::Sea(SeaKind::Ice), "Ice"),
    (Key::Sea(SeaKind::Weed), "Weed"),
    (Key::Sea(SeaKind::Navy), "Navy waters"),
];

pub fn draw(pen: &mut Pen, top: i32, commission: &Commission, route_name: Option<&str>) {
    pen.fill([0, top], [pen.size()[0], FOOTER_HEIGHT as i32], Ink::Paper);
    pen.write([20, top + 14], "The Nine Isles", Font::Large, 4, Ink::Black);
    pen.write([20, top + 54], &format!("Ocean {}", commission.seed), Font::Large, 2, Ink::Red);
    trace_seed_icons(commission.seed, |x, y, shade| {
        pen.fill(
            [260 + 2 * x, top + 53 + 2 * y],
            [2, 2],
            [Ink::Paper, Ink::Blank, Ink::Mountain, Ink::Black][usize::from(shade)],
        );
    });
    for (index, (key, name)) in (0..).zip(KEYS.into_iter().chain(route_name.map(|name| (Key::Route, name)))) {
        let [x, y] = [450 + index / ROWS * 138, top + 13 + index % ROWS * 19];
        match key {
            Key::Symbol(symbol) => pen.symbol([x, y], symbol, 7),
            Key::Sea(kind) => {
                pen.fill([x - 10, y - 7], [20, 14], Ink::SeaName);
                pen.fill([x - 9, y - 6], [18, 12], Ink::of_sea(kind));
            }
            Key::Bar => pen.fill([x - 10, y - 2], [20, 4], Ink::Rock),
            Key::Route => pen.dashes(&[[x - 11, y], [x + 6, y]]),
        }
        pen.write([x + 15, y - 4], name, Font::Large, 1, Ink::Black);
    }
}
