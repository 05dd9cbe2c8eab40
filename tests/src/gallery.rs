//! A picture of every screen, taken in play: on a tour of the pages, and on a voyage of the bot's.

use nineisles_autoplay::{Orders, play};
use nineisles_gameboy::{Buttons, Config, GameBoy, HEIGHT, Memory, Model, Picture, WIDTH};
use nineisles_runtime::settings;
use nineisles_voyage::{
    CARTRIDGE, Fog, Point, Seed,
    chart::Commission,
    constants as game,
    gunnery::range,
    helm::{Console, Helm},
    mailbox::{self, Command, Screen},
    record::{Mood, ShipKind},
};

use crate::twins::state_of;

pub const SEED: Seed = Seed(0x0000_0003);
/// A scene is taken once it has lasted this long, by when any fade is over.
const SETTLING_FRAMES: usize = 14;
const FILM_FRAMES: usize = 480;
const FILMED: &str = "guardian 6";

pub struct Gallery {
    pub scenes: Vec<(String, Box<Picture>)>,
    /// A guardian's fight.
    pub film: Vec<Picture>,
    /// What the bot had charted by the end.
    pub chart: Commission,
}

struct Camera {
    machine: GameBoy,
    gallery: Gallery,
    in_view: (String, usize),
    /// At sea, with four fragments.
    state: Vec<u8>,
}

fn power_on(model: Model) -> GameBoy {
    GameBoy::new(CARTRIDGE.rom, Config { model: Some(model), ..settings::config(|_| None) }).expect("our own cartridge")
}

impl Camera {
    fn take(&mut self, name: &str) {
        if self.gallery.scenes.iter().all(|scene| scene.0 != name) {
            self.gallery.scenes.push((name.into(), Box::new(self.machine.picture().clone())));
        }
    }

    fn scene(&mut self) -> Option<String> {
        let screen = mailbox::screen(self.machine.memory(Memory::Work))?;
        let mut helm = Helm::new(&mut self.machine, &CARTRIDGE);
        let (voyage, daylight) = (helm.voyage(), helm.byte("wDaylight"));
        let near = voyage.fleet.iter().flatten().filter(|other| voyage.ship.is_some_and(|own| range(&own, other) < 56));
        let is_by_a_port = helm.byte("wSiteKind") == game::CELL_PORT;
        let name = match (screen, near.clone().next()) {
            (Screen::Ashore, _) => match (helm.byte("wBoxRise"), voyage.landing?.1) {
                (0, [group, number]) => return Some(format!("room {group}.{number}")),
                _ if helm.byte("wBoxTarget") != 0 && voyage.fragments > 0 => "dialogue",
                _ => return None,
            },
            (Screen::Victory, _) if helm.page()[8].contains("The End") => "the end",
            (Screen::Victory, _) => "treasure",
            (Screen::Logbook, _) => "logbook",
            (Screen::Landmark, _) if helm.byte("wIsAwaitingChoice") != 0 => return Some("scene".into()),
            (Screen::Relics, _) if helm.byte("wOfferedCount") > 1 => "relics",
            (Screen::Port, _) => return Some(format!("port {}", helm.byte("wPortKind"))),
            (Screen::Sea, _) if helm.byte("wGuardian") != 0 => {
                let is_winding_up = helm.byte("wGuardianTell") != 0 && near.count() > 0;
                return is_winding_up.then(|| format!("guardian {}", helm.byte("wGuardian")));
            }
            (Screen::Sea, _) if voyage.storm_waves > 0 => "storm",
            (Screen::Sea, Some(other)) if other.mood == Mood::Sinking => "sinking",
            (Screen::Sea, Some(other)) if other.kind == ShipKind::Monster && other.mood == Mood::Hostile => "monster",
            (Screen::Sea, Some(_)) if near.count() > 1 && daylight == 0 => "fight",
            (Screen::Sea, None) if helm.byte("wSignIsle") != 0 && helm.byte("wMessageWait") != 0 => "sign",
            (Screen::Sea, None) if helm.byte("wIsLandmarkFresh") != 0 && helm.byte("wMessageWait") != 0 => "landmark",
            (Screen::Sea, None) if helm.byte("wPrompt") == game::PROMPT_LAND => "isle",
            (Screen::Sea, None) if is_by_a_port && daylight == game::DAYLIGHT_DUSK => "dusk",
            (Screen::Sea, None) if is_by_a_port && daylight == game::DAYLIGHT_NIGHT => "night",
            (Screen::Sea, None) if helm.byte("wIsFlotsamAfloat") != 0 => "flotsam",
            (Screen::Sea, None) if daylight == 0 && helm.byte("wMessageWait") == 0 => {
                return Some(format!("sea {}", helm.byte("wSeaKind")));
            }
            _ => return None,
        };
        Some(name.into())
    }

    fn tour(&mut self) {
        fn look(helm: &mut Helm<Camera>, frames: usize, name: &str) {
            helm.hold(Buttons::NONE, frames);
            helm.console.take(name);
        }
        let helm = &mut Helm::new(self, &CARTRIDGE);
        look(helm, 100, "title");
        helm.open_slot(0).unwrap();
        helm.tap(Buttons::B);
        look(helm, 60, "voyages");
        helm.tap(Buttons::B);
        helm.await_mode(game::MODE_TITLE, "title").unwrap();
        look(helm, 1750, "attract");
        helm.console.machine = power_on(helm.console.machine.model());
        helm.type_seed(0, SEED).unwrap();
        look(helm, 10, "seed");
        helm.tap(Buttons::A);
        look(helm, 100, "prologue");
        helm.tap(Buttons::A);
        look(helm, 100, "orders");
        helm.tap(Buttons::A);
        look(helm, 130, "pier");
        helm.tap(Buttons::A);
        look(helm, 90, "port");
        for place in ["Market", "Shipyard", "Bounty", "Tavern"] {
            helm.choose(place).unwrap();
            look(helm, 30, &place.to_lowercase());
            helm.tap(if place == "Tavern" { Buttons::A } else { Buttons::B });
        }
        look(helm, 120, "clue");
        helm.tap(Buttons::A);
        helm.choose("Hear a rumour").unwrap();
        look(helm, 20, "rumour");
        [Buttons::A, Buttons::B].into_iter().for_each(|button| helm.tap(button));
        helm.choose("Set sail").unwrap();
        helm.hold(Buttons::DOWN, 150);
        let summons = Command::Summon { place: 0, kind: ShipKind::Merchant, ring: 0, bearing: 4 };
        mailbox::send(helm.console.machine.memory_mut(Memory::Work), summons).unwrap();
        while helm.byte("wPrompt") != game::PROMPT_HAIL {
            let other = helm.voyage().fleet[0].map_or(helm.ship(), |other| other.position);
            let heading = crate::HEADINGS[nineisles_voyage::compass::bearing(helm.ship(), other)];
            helm.hold(heading, 1);
        }
        look(helm, 3, "merchant");
        helm.tap(Buttons::A);
        look(helm, 90, "alongside");
        helm.tap(Buttons::B);
        helm.await_mode(game::MODE_SEA, "sea").unwrap();
        helm.console.machine.poke(helm.symbols["wShipHull"], 0);
        look(helm, 240, "wreck");
    }

    fn look_at_the_chart(&mut self) {
        self.machine.load_state(&self.state).unwrap();
        for (button, name) in [(Buttons::START, "chart"), (Buttons::START, "close chart"), (Buttons::START, "log")] {
            let mut helm = Helm::new(&mut self.machine, &CARTRIDGE);
            helm.tap(button);
            helm.hold(Buttons::NONE, 120);
            self.take(name);
        }
    }
}

impl Console for Camera {
    fn run_frame(&mut self, buttons: Buttons) {
        self.machine.run_frame(buttons);
        let scene = self.scene().unwrap_or_default();
        self.in_view = if scene == self.in_view.0 { (scene, self.in_view.1 + 1) } else { (scene, 0) };
        let (name, frames) = self.in_view.clone();
        let settling = match name.as_str() {
            "dialogue" => 2 * SETTLING_FRAMES,
            "scene" => 5,
            _ => SETTLING_FRAMES,
        };
        if !name.is_empty() && frames == settling {
            self.take(&name);
        }
        if (name == FILMED || !self.gallery.film.is_empty()) && self.gallery.film.len() < FILM_FRAMES {
            self.gallery.film.push(self.machine.picture().clone());
        }
        let Some(voyage) = mailbox::checkpoint(self.machine.memory(Memory::Work)) else { return };
        if voyage.cell.is_some_and(|cell: Point| self.gallery.chart.route.last() != Some(&cell)) {
            self.gallery.chart.route.extend(voyage.cell);
            let fog = Fog::bits(self.machine.memory(Memory::Save).try_into().unwrap(), 0);
            self.gallery.chart.fog = Some(Fog(Box::new(*fog)));
            if voyage.fragments == 4 && self.in_view.0.starts_with("sea") {
                self.state = state_of(&self.machine);
            }
        }
    }

    fn read(&mut self, address: u16) -> u8 {
        self.machine.read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.machine.read_all(address, bytes);
    }
}

impl Gallery {
    pub const COLUMNS: usize = 8;

    pub fn of(model: Model) -> Self {
        let gallery = Gallery { scenes: vec![], film: vec![], chart: Commission::of_whole_world(SEED) };
        let mut camera = Camera { machine: power_on(model), gallery, in_view: Default::default(), state: vec![] };
        camera.tour();
        (camera.machine, camera.gallery.chart.route) = (power_on(model), vec![]);
        assert!(play(&mut camera, &CARTRIDGE, Orders::on(SEED), |_, _| ()).won);
        Helm::new(&mut camera, &CARTRIDGE).hold(Buttons::NONE, 60);
        camera.look_at_the_chart();
        camera.gallery.scenes.sort_by_key(|scene| scene.0.starts_with("room"));
        camera.gallery
    }

    pub fn scene(&self, name: &str) -> &Picture {
        &self.scenes.iter().find(|scene| scene.0 == name).unwrap_or_else(|| panic!("there was no {name}")).1
    }
}

/// Pictures side by side, with `gap` white pixels between them. Returns the width, and the pixels.
pub fn contact_sheet(pictures: &[&Picture], columns: usize, gap: usize) -> (usize, Vec<u32>) {
    let (width, height) = (columns * (WIDTH + gap) - gap, pictures.len().div_ceil(columns) * (HEIGHT + gap) - gap);
    let pixel = |x: usize, y: usize| {
        let picture = pictures.get(y / (HEIGHT + gap) * columns + x / (WIDTH + gap))?;
        picture.pixels().chunks(WIDTH).nth(y % (HEIGHT + gap))?.get(x % (WIDTH + gap)).copied()
    };
    (width, (0..width * height).map(|at| pixel(at % width, at / width).unwrap_or(0xFFFFFF)).collect())
}
