//! The picture processor, as the CPU sees it: its registers, and when its memories can be reached.

mod fetcher;
mod line;
mod oam_bug;
mod objects;
mod palette;
pub mod registers;
mod screen;
mod timing;

pub use oam_bug::Clash;
pub use objects::OamCopy;
pub use palette::Colors;
use palette::{FIRST_OBJECT_PALETTE, PaletteRam};
use registers::{BGP, LCDC, LY, LYC, OBP1, Registers, SCX, SCY, STAT, WX, WY, lcdc, stat};
pub use screen::{Oam, Screen, Vram};
use timing::{DRAWING_STARTS, LAST_LINE, Step};

use crate::{
    Model,
    clock::{DOTS_PER_LINE, Dot, NEVER, POWER_ON},
    interrupts::Interrupts,
    picture::{HEIGHT, WIDTH},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Window {
    /// WY has been reached in this frame.
    is_armed: bool,
    lines_drawn: u8,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Ppu {
    registers: Registers,
    pub palette_ram: PaletteRam,
    window: Window,

    line: u8,
    line_start: Dot,
    step: Step,
    step_at: Dot,
    drawing_since: Dot,
    /// The first frame after the LCD comes on is not shown.
    is_warming_up: bool,
    oam_copy: OamCopy,
    /// The last two bytes read from OAM. During a DMA the scan takes them for every object's position.
    oam_latch: [u8; 2],
    /// Set as each HBlank begins, for the VRAM DMA to take.
    pub hblank_began: bool,
    /// Set as each VBlank begins, for the frame loop to take: whether the picture is shown.
    pub finished_picture: Option<bool>,

    ly: u8,
    lyc: u8,
    mode: u8,
    /// For a moment after LY changes, LYC is compared with nothing.
    compared_line: Option<u8>,
    lyc_flag: bool,
    /// The interrupt sources that STAT selects.
    sources: u8,
    /// Those of the modes that are active.
    mode_source: u8,
    lyc_source: bool,
    is_stat_raised: bool,
}

impl Ppu {
    /// As the boot ROM leaves it: in VBlank.
    pub fn new(screen: &mut Screen) -> Self {
        let (line, ly, dot) = match screen.model {
            Model::Dmg => (LAST_LINE, 0, 396),
            Model::Cgb if screen.color_mode => (144, 144, 164),
            Model::Cgb => (148, 148, 352),
        };
        let ppu = Ppu {
            registers: Registers {
                control: 0x91,
                scroll_y: 0,
                scroll_x: 0,
                window_y: 0,
                window_x: 0,
                shades: [0xFC, 0xFF, 0xFF],
            },
            palette_ram: PaletteRam::new(screen.color_mode),
            window: Window::default(),
            line,
            line_start: POWER_ON - dot,
            step: Step::StartLine,
            step_at: POWER_ON - dot + DOTS_PER_LINE,
            drawing_since: 0,
            is_warming_up: false,
            oam_copy: OamCopy::default(),
            oam_latch: [0; 2],
            hblank_began: false,
            finished_picture: None,
            ly,
            lyc: 0,
            mode: 1,
            compared_line: Some(ly),
            lyc_flag: ly == 0,
            sources: 0,
            mode_source: stat::ON_VBLANK,
            lyc_source: ly == 0,
            is_stat_raised: false,
        };
        ppu.resolve_palettes(screen);
        ppu
    }

    pub fn is_on(&self) -> bool {
        self.registers.has(lcdc::ON)
    }

    pub fn is_drawing(&self) -> bool {
        self.mode == 3
    }

    /// Whether no picture that will be shown is under way, nor any line.
    pub fn can_be_left(&self) -> bool {
        !self.is_on() || self.is_warming_up && !self.is_drawing()
    }

    pub fn is_in_hblank(&self) -> bool {
        self.mode == 0 && self.step != Step::CompareLine
    }

    /// On a DMG, the last dots of the OAM scan already hold VRAM against reads, and let writes through to OAM.
    fn is_scan_ending(&self, now: Dot, model: Model) -> bool {
        model == Model::Dmg && self.mode == 2 && now + 4 >= self.line_start + DRAWING_STARTS
    }

    pub fn holds_vram(&self, access: Access, now: Dot, model: Model) -> bool {
        self.is_drawing() || access == Access::Read && self.is_scan_ending(now, model)
    }

    pub fn holds_oam(&self, access: Access, now: Dot, model: Model) -> bool {
        let is_scan_starting = self.step == Step::CompareLine && usize::from(self.line) < HEIGHT;
        match access {
            Access::Read => self.mode >= 2 || is_scan_starting,
            Access::Write => {
                self.mode >= 2 && !self.is_scan_ending(now, model) || is_scan_starting && model == Model::Cgb
            }
        }
    }

    /// An OAM DMA has been started at `now`, which the PPU has caught up to.
    pub fn lose_oam(&mut self, copy: OamCopy, now: Dot, screen: &mut Screen, interrupts: &mut Interrupts) {
        self.disturb_line(now, screen, interrupts);
        self.oam_copy = copy;
    }

    /// The row of OAM, two objects, that the scan is reading.
    pub fn scanned_row(&self, now: Dot) -> Option<usize> {
        (self.mode == 2).then(|| (now - self.line_start) as usize / 4)
    }

    pub fn read(&self, register: u8) -> u8 {
        match register {
            LCDC => self.registers.control,
            STAT => 0x80 | self.sources | if self.lyc_flag { stat::LYC_MATCHES } else { 0 } | self.mode,
            SCY => self.registers.scroll_y,
            SCX => self.registers.scroll_x,
            LY => self.ly,
            LYC => self.lyc,
            WY => self.registers.window_y,
            WX => self.registers.window_x,
            _ => self.registers.shades[usize::from(register - BGP)],
        }
    }

    /// A write by the CPU at `now`. Each register takes its value a little before or after that.
    pub fn write(&mut self, register: u8, value: u8, now: Dot, screen: &mut Screen, interrupts: &mut Interrupts) {
        let (old, model) = (self.read(register), screen.model);
        if register == LCDC && self.is_on() && value != old {
            return self.write_control(value, now, screen, interrupts);
        }
        let mut set = |value, at| {
            self.catch_up(at, screen, interrupts);
            self.set(register, value, at, screen, interrupts);
        };
        match (model, register) {
            (_, LY) => {}
            (Model::Dmg, STAT) => {
                // For one dot every source is selected.
                set(0xFF, now);
                set(value, now + 1);
            }
            (Model::Dmg, BGP..=OBP1) => {
                set(old | value, now - 2);
                set(value, now - 1);
            }
            (Model::Dmg, SCX | SCY) | (Model::Cgb, BGP..=OBP1) => set(value, now - 2),
            _ => set(value, now),
        }
    }

    fn write_control(&mut self, value: u8, now: Dot, screen: &mut Screen, interrupts: &mut Interrupts) {
        let (old, is_dmg) = (self.registers.control, screen.model == Model::Dmg);
        let at = if is_dmg { now - 2 } else { now };
        self.catch_up(at, screen, interrupts);
        self.disturb_line(at, screen, interrupts);
        if is_dmg {
            let late = screen.fetcher.as_ref().map_or(0, |fetcher| fetcher.late_control_bits());
            let late = late | lcdc::ON | value & lcdc::WINDOW;
            self.set(LCDC, old & late | value & !late, at, screen, interrupts);
            self.catch_up(at + 1, screen, interrupts);
            return self.set(LCDC, value, at + 1, screen, interrupts);
        }
        if let Some(fetcher) = screen.fetcher.as_mut().filter(|_| old & !value & lcdc::LOW_TILES != 0) {
            fetcher.tile_block_changed_at = at + 1;
        }
        self.set(LCDC, value, at, screen, interrupts);
    }

    /// Draws the line up to `at`, if one is under way, so that a register can change there.
    fn disturb_line(&mut self, at: Dot, screen: &mut Screen, interrupts: &mut Interrupts) {
        if self.is_drawing() {
            self.draw_by_dots(screen);
            self.catch_up(at, screen, interrupts);
        }
    }

    /// Changes a register at `at`, which the PPU has caught up to.
    pub fn set(&mut self, register: u8, value: u8, at: Dot, screen: &mut Screen, interrupts: &mut Interrupts) {
        if value == self.read(register) {
            return;
        }
        if !matches!(register, STAT | LYC) {
            self.disturb_line(at, screen, interrupts);
        }
        match register {
            LCDC => self.set_control(value, at, screen),
            STAT => self.sources = value & stat::SOURCES,
            SCY => self.registers.scroll_y = value,
            SCX => self.registers.scroll_x = value,
            LYC => self.lyc = value,
            WY => self.registers.window_y = value,
            WX => self.registers.window_x = value,
            _ => {
                let index = usize::from(register - BGP);
                self.registers.shades[index] = value;
                self.resolve_palette([0, FIRST_OBJECT_PALETTE, FIRST_OBJECT_PALETTE + 1][index], screen);
            }
        }
        if self.is_on() {
            self.check_window_line();
            self.update_stat(screen.model == Model::Dmg, interrupts);
        }
    }

    fn set_control(&mut self, value: u8, at: Dot, screen: &mut Screen) {
        let was_on = self.is_on();
        self.registers.control = value;
        if self.is_on() == was_on {
            return;
        }
        (self.line, self.ly, self.mode, self.mode_source, self.compared_line) = (0, 0, 0, 0, Some(0));
        (self.window, self.is_warming_up, self.hblank_began, screen.fetcher) = (Window::default(), true, false, None);
        // The first line starts late, and goes to drawing without a scan.
        (self.line_start, self.step) = (at - 4, Step::StartDrawing);
        self.step_at = if was_on { NEVER } else { self.line_start + DRAWING_STARTS + 2 };
    }

    /// Writes BCPD (0) or OCPD (1), and says whether the write got through.
    pub fn write_palette(&mut self, half: usize, value: u8, screen: &mut Screen) -> bool {
        let palette = self.palette_ram.write(half, value, !self.is_drawing());
        self.resolve_palette(palette, screen);
        !self.is_drawing()
    }

    fn resolve_palette(&self, palette: usize, screen: &mut Screen) {
        let colors = self.palette_ram.colors(palette, screen.model, &screen.colors);
        let shades = self.registers.shades[if palette < FIRST_OBJECT_PALETTE { 0 } else { 1 + palette % 2 }];
        let chosen = [0, 2, 4, 6].map(|shift| colors[usize::from(shades >> shift & 3)]);
        screen.set_palette(palette, if screen.color_mode { colors } else { chosen });
    }

    pub fn resolve_palettes(&self, screen: &mut Screen) {
        (0..16).for_each(|palette| self.resolve_palette(palette, screen));
    }

    /// Whether this could be the PPU between two frames, at `now`.
    pub fn is_plausible(&self, now: Dot) -> bool {
        let step_fits_line = match self.step {
            Step::StartLine | Step::CompareLine => self.line <= LAST_LINE,
            Step::StartDrawing | Step::StartHBlank => usize::from(self.line) < HEIGHT,
            Step::FinishDrawing => false,
            Step::StartVBlank => usize::from(self.line) == HEIGHT,
            Step::WrapLy | Step::DropComparison | Step::CompareZero => self.line == LAST_LINE,
        };
        let is_on_time = (now - DOTS_PER_LINE..=now).contains(&self.line_start)
            && (now + 1..=self.line_start + DOTS_PER_LINE).contains(&self.step_at)
            && self.step_is_on_its_dot();
        step_fits_line && self.mode < 3 && if self.is_on() { is_on_time } else { self.step_at == NEVER }
    }
}
