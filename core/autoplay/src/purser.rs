//! Business in port.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    constants as game,
    helm::{Console, Helm, Unanswered},
    record::Voyage,
    rules,
};

use crate::Bot;

pub const GOODS: [&str; 4] = ["Rum", "Silk", "Spice", "Cannon"];
const UPGRADES: [&str; 4] = ["Hull", "Sails", "Cannons", "Berths"];
pub const MAP_PRICE: u16 = game::SCRAPS_PER_MAP as u16 * game::SCRAP_PRICE as u16;
const MAX_PAGES: usize = 4;
const READING_FRAMES: usize = 30;
/// Kept back for repairs.
pub const RESERVE: u16 = 40;

/// The order in which it buys them: hull is 0, sails 1, cannons 2 and berths 3.
const SHOPPING_LIST: [usize; 12] = [2, 0, 1, 0, 2, 3, 0, 2, 3, 1, 3, 1];

/// How many levels the ship has, and the first of the list that it lacks, with its price.
pub fn next_upgrade(voyage: &Voyage) -> (usize, Option<(usize, u16)>) {
    let is_lacking = |&at: &usize| {
        let kind = SHOPPING_LIST[at];
        SHOPPING_LIST[..=at].iter().filter(|&&other| other == kind).count() > voyage.upgrades[kind].into()
    };
    let next = (0..SHOPPING_LIST.len()).find(is_lacking).map(|at| SHOPPING_LIST[at]);
    let levels = voyage.upgrades.iter().map(|&level| usize::from(level)).sum();
    (levels, next.and_then(|kind| Some((kind, rules::upgrade_price(voyage.upgrades[kind])?))))
}

pub fn can_upgrade(voyage: &Voyage) -> bool {
    next_upgrade(voyage).1.is_some_and(|(_, price)| voyage.gold >= price + RESERVE)
}

/// Each good's prices to buy and to sell, as the market's page shows them.
pub fn prices(helm: &mut Helm<impl Console>) -> [[u16; 2]; 4] {
    let page = helm.page();
    GOODS.map(|good| {
        let row = page.iter().find(|row| row[2..].starts_with(good));
        [9..12, 13..16].map(|columns| row.and_then(|row| row[columns].trim().parse().ok()).unwrap_or(0))
    })
}

impl<C: Console> Bot<'_, C> {
    /// Buys `item` in the shop that is open for as long as `wants`, and that changes anything.
    fn buy_while(&mut self, item: &'static str, wants: impl Fn(&Voyage) -> bool) -> Result<(), Unanswered> {
        let mut voyage = self.helm.voyage();
        while wants(&voyage) {
            self.helm.choose(item)?;
            if std::mem::replace(&mut voyage, self.helm.voyage()).gold == voyage.gold {
                break;
            }
        }
        Ok(())
    }

    fn leave_shop(&mut self) {
        self.helm.tap(Buttons::B);
        self.helm.await_input();
    }

    /// Presses `button` on a good for as long as `wants` its prices, and that changes the purse.
    fn deal(
        &mut self,
        good: usize,
        button: Buttons,
        wants: impl Fn(&Voyage, [u16; 2]) -> bool,
    ) -> Result<(), Unanswered> {
        let mut voyage = self.helm.voyage();
        while wants(&voyage, prices(&mut self.helm)[good]) {
            self.helm.point_at(GOODS[good])?;
            self.helm.tap(button);
            let before = std::mem::replace(&mut voyage, self.helm.voyage());
            if before.gold == voyage.gold {
                break;
            }
            self.costs[good] = self.costs[good].max(before.gold.saturating_sub(voyage.gold));
        }
        Ok(())
    }

    /// Sells what fetches more than it cost.
    pub fn sell(&mut self) -> Result<(), Unanswered> {
        if self.helm.voyage().cargo == [0; 4] {
            return Ok(());
        }
        self.helm.choose("Market")?;
        for (good, cost) in self.costs.into_iter().enumerate() {
            let least = (cost + 1).max(u16::from(rules::worths()[good]) * 7 / 8);
            self.deal(good, Buttons::LEFT, |voyage, [_, sell]| voyage.cargo[good] > 0 && sell >= least)?;
            self.costs[good] *= u16::from(self.helm.voyage().cargo[good] > 0);
        }
        self.leave_shop();
        Ok(())
    }

    /// Lays out spare gold on what is cheap here.
    pub fn speculate(&mut self) -> Result<(), Unanswered> {
        self.helm.choose("Market")?;
        for good in [3, 1, 2] {
            let most = u16::from(rules::worths()[good]) * 7 / 8;
            self.deal(good, Buttons::RIGHT, |voyage, [buy, _]| buy <= most && voyage.gold >= buy + 2 * RESERVE)?;
        }
        self.leave_shop();
        Ok(())
    }

    /// Turns any pages of text, until the menu that has `item` is back.
    fn read_on(&mut self, item: &str) {
        for _ in 0..MAX_PAGES {
            if self.helm.page().iter().any(|row| row[2..].starts_with(item)) {
                return;
            }
            self.helm.hold(Buttons::NONE, READING_FRAMES);
            self.leave_shop();
        }
    }

    fn has_offer(&mut self) -> bool {
        self.helm.page().iter().any(|row| row.contains("Agreed"))
    }

    /// Takes whatever a port's office offers.
    pub fn call_at_office(&mut self, office: &'static str) -> Result<(), Unanswered> {
        self.helm.choose(office)?;
        if self.has_offer() {
            self.helm.choose("Agreed")?;
        }
        self.read_on(office);
        Ok(())
    }

    /// Reads a guild's order, buys what it lacks of that in the market, and delivers it.
    pub fn fill_order(&mut self) -> Result<(), Unanswered> {
        self.helm.choose("Guildhall")?;
        let page = self.helm.page().concat().to_lowercase();
        let wanted = GOODS.iter().position(|good| page.contains(&format!("{}. we pay", good.to_lowercase())));
        self.read_on("Guildhall");
        let Some(good) = wanted else { return Ok(()) };
        let most = u16::from(rules::worths()[good]) * 3 / 2;
        self.helm.choose("Market")?;
        self.deal(good, Buttons::RIGHT, |voyage, [buy, _]| voyage.cargo[good] < game::ORDER_SIZE && buy <= most)?;
        self.leave_shop();
        if self.helm.voyage().cargo[good] >= game::ORDER_SIZE {
            self.call_at_office("Guildhall")?;
        }
        Ok(())
    }

    pub fn refit(&mut self, may_upgrade: bool) -> Result<(), Unanswered> {
        let is_holed = |voyage: &Voyage| voyage.ship.is_some_and(|ship| ship.hull < voyage.full_hull());
        let is_torn = |voyage: &Voyage| voyage.ship.is_some_and(|ship| ship.tatters > 0);
        let voyage = self.helm.voyage();
        if !(is_holed(&voyage) || is_torn(&voyage) || may_upgrade && can_upgrade(&voyage)) {
            return Ok(());
        }
        self.helm.choose("Shipyard")?;
        self.buy_while("Repair", is_holed)?;
        self.buy_while("Mend", is_torn)?;
        while let (true, (bought, Some((kind, _)))) = (may_upgrade, next_upgrade(&self.helm.voyage())) {
            self.buy_while(UPGRADES[kind], |voyage| next_upgrade(voyage).0 == bought && can_upgrade(voyage))?;
            if next_upgrade(&self.helm.voyage()).0 == bought {
                break;
            }
        }
        self.leave_shop();
        Ok(())
    }

    /// Fills the berths, stands the crew rum, and perhaps buys a clue or a treasure map.
    pub fn carouse(&mut self, wants_clue: bool, wants_map: bool) -> Result<(), Unanswered> {
        self.helm.choose("Tavern")?;
        if wants_clue {
            self.helm.choose("Ask of an isle")?;
            self.read_on("Ask of an isle");
        }
        self.buy_while("Recruit", |voyage| {
            voyage.ship.is_some_and(|ship| ship.crew < rules::full_crew(voyage.outfit()))
        })?;
        if self.helm.byte("wMorale") < 30 {
            self.helm.choose("Rum for all")?;
        }
        if wants_map && self.helm.voyage().gold >= MAP_PRICE && self.helm.voyage().treasure.is_none() {
            for _ in self.helm.byte("wMapScraps")..game::SCRAPS_PER_MAP {
                self.helm.choose("Treasure scrap")?;
            }
            // The innkeeper has a word to say, whether or not the last one fits.
            self.leave_shop();
        }
        self.leave_shop();
        Ok(())
    }
}
