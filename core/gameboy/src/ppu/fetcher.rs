//! Mode 3 dot by dot, as the hardware does it: for lines whose registers change while they are drawn.

use super::{
    Screen, WIDTH, Window,
    objects::{OamCopy, Object},
    registers::{Registers, VRAM_BANK_SIZE, attribute, lcdc, oriented},
};
use crate::{Model, Shortcuts, clock::Dot};

/// Dots to fetch a tile: two each for its number and its two bit planes.
pub const TILE_FETCH: u8 = 6;
pub const OBJECT_FETCH: u8 = 6;
/// From the start of mode 3 to the first dot modelled here. It ends the first tile fetch, which is thrown away.
const LEAD_IN: Dot = 5;

/// How long an object waits for the tile fetch, `progress` dots into it.
pub fn fetcher_wait(progress: u8) -> u8 {
    (TILE_FETCH - 1).saturating_sub(progress)
}

#[derive(Clone, Copy, Default)]
struct ObjectPixel {
    color: u8,
    object: Object,
}

#[derive(Default)]
pub struct Fetcher {
    /// The next dot to run.
    pub dot: Dot,
    /// The next pixel. The tile left of the screen and the fine scroll come first.
    x: i16,
    first_x: i16,
    in_window: bool,
    window_column: u8,
    /// Where WX last matched.
    matched_at: Option<i16>,
    has_missed_window: bool,
    was_window_on: bool,
    /// On a CGB, a plane that is read as LCDC leaves the low block of tiles comes out as the tile's number.
    pub tile_block_changed_at: Dot,

    /// Dots spent on the tile being fetched.
    progress: u8,
    y: u8,
    address: usize,
    tile: u8,
    fetched_attributes: u8,
    fetched_planes: [u8; 2],

    /// The tile being shifted out.
    planes: [u8; 2],
    attributes: u8,
    pixels_left: u8,

    pub oam_copy: OamCopy,
    next_object: usize,
    is_held_by_object: bool,
    object_progress: u8,
    object_planes: [u8; 2],
    /// By `x` modulo 8.
    object_pixels: [ObjectPixel; 8],
}

impl Fetcher {
    pub fn new(mode_3_start: Dot) -> Self {
        Fetcher { dot: mode_3_start + LEAD_IN, x: i16::MIN, pixels_left: 8, ..Default::default() }
    }

    /// The line cannot end before this.
    pub fn earliest_end(&self) -> Dot {
        self.dot + (WIDTH as i16 - 1 - self.x.max(-8)) as Dot
    }

    /// Runs through dot `until`. If the last pixel comes out by then, returns its dot.
    #[inline(never)]
    pub fn run(
        &mut self,
        until: Dot,
        registers: &Registers,
        line: u8,
        window: &mut Window,
        screen: &mut Screen,
    ) -> Option<Dot> {
        if self.x == i16::MIN && self.dot <= until {
            self.first_x = -8 - i16::from(registers.scroll_x % 8);
            self.x = self.first_x;
        }
        while self.dot <= until {
            if self.object_progress == 0 && window.is_armed {
                self.look_for_window(registers, window, screen.model);
            }
            if screen.shortcuts == Shortcuts::On && self.dot + 8 <= until && self.is_at_plain_tile(registers, screen) {
                // Unrolled, each dot knows its own step of the fetch.
                for _ in 0..8 {
                    self.shift_out(registers, line, screen);
                    self.fetch_tile(registers, line, window, screen);
                    self.dot += 1;
                }
                self.is_held_by_object = false;
                continue;
            }
            let object = self.due_object(registers, screen);
            self.is_held_by_object = object.is_some();
            match object {
                Some(object) if self.pixels_left > 0 && fetcher_wait(self.progress) == 0 => {
                    self.fetch_object(object, registers, screen);
                }
                None if self.pixels_left > 0 => self.shift_out(registers, line, screen),
                _ => {}
            }
            if self.x == WIDTH as i16 {
                return Some(self.dot);
            }
            self.fetch_tile(registers, line, window, screen);
            self.dot += 1;
        }
        None
    }

    /// Whether a tile starts here, and no object, window or end of the line interrupts it.
    #[inline(always)]
    fn is_at_plain_tile(&self, registers: &Registers, screen: &Screen) -> bool {
        (self.pixels_left, self.progress) == (8, 0)
            && (0..WIDTH as i16 - 8).contains(&self.x)
            && !(self.x..self.x + 8).contains(&(i16::from(registers.window_x) - 7))
            && screen.objects.as_slice().get(self.next_object).is_none_or(|object| i16::from(object.x) >= self.x + 16)
    }

    /// The bits of LCDC that a DMG sees a dot after the others. The first pixel is a dot late itself.
    pub fn late_control_bits(&self) -> u8 {
        match self.x {
            0 => 0,
            _ if self.is_held_by_object => lcdc::BACKGROUND,
            _ => lcdc::BACKGROUND | lcdc::OBJECTS,
        }
    }

    #[inline]
    fn look_for_window(&mut self, registers: &Registers, window: &mut Window, model: Model) {
        // At WX 0 the window starts before the fine scroll is dropped, and so is shifted by it.
        let starts_early = registers.window_x == 0 && self.first_x != -8;
        let start = if starts_early { self.first_x } else { i16::from(registers.window_x) - 7 };
        let is_new_match = self.x == start && self.matched_at != Some(start);
        // On a DMG a match lasts into the next pixel.
        let is_late_match = std::mem::take(&mut self.has_missed_window) && self.x == start + 1;
        self.was_window_on |= registers.has(lcdc::WINDOW);
        if !is_new_match && !is_late_match {
            return;
        }
        self.matched_at = Some(start);
        if !self.in_window && registers.has(lcdc::WINDOW) {
            window.lines_drawn = window.lines_drawn.wrapping_add(1);
            (self.in_window, self.window_column, self.progress, self.pixels_left) = (true, 0, 0, 0);
            self.dot += Dot::from(starts_early);
        } else if is_new_match {
            self.has_missed_window = model == Model::Dmg && !self.in_window;
            // The match holds back the tile that was about to be shifted out, and a blank pixel slips in.
            if self.pixels_left == 8 && (self.in_window || self.has_missed_window && self.was_window_on) {
                self.pixels_left = 9;
            }
        }
    }

    #[inline]
    fn due_object(&mut self, registers: &Registers, screen: &Screen) -> Option<Object> {
        loop {
            let object = *screen.objects.as_slice().get(self.next_object)?;
            if i16::from(object.x) > (self.x + 8).max(0) {
                return None;
            } else if screen.fetches_objects(registers) {
                return Some(object);
            }
            (self.next_object, self.object_progress) = (self.next_object + 1, 0);
        }
    }

    fn fetch_object(&mut self, object: Object, registers: &Registers, screen: &Screen) {
        self.object_progress += 1;
        let plane = match self.object_progress {
            4 => 0,
            OBJECT_FETCH => 1,
            _ => return,
        };
        let object = self.oam_copy.garble(object, self.dot - Dot::from(self.object_progress) + 1, &screen.oam);
        self.object_planes[plane] = object.plane(plane, &screen.vram, registers.object_height(), screen.color_mode);
        if plane == 0 {
            return;
        }
        for column in 8u8.saturating_sub(object.x)..8 {
            let color = color_at(self.object_planes, 7 - column);
            let pixel = &mut self.object_pixels[usize::from((object.x + column) % 8)];
            if color != 0 && (pixel.color == 0 || screen.color_mode && object.index < pixel.object.index) {
                *pixel = ObjectPixel { color, object };
            }
        }
        (self.next_object, self.object_progress, self.is_held_by_object) = (self.next_object + 1, 0, false);
    }

    #[inline(always)]
    fn shift_out(&mut self, registers: &Registers, line: u8, screen: &mut Screen) {
        self.pixels_left -= 1;
        if let Ok(x) = usize::try_from(self.x) {
            let has_background = registers.has(lcdc::BACKGROUND);
            let color = if has_background || screen.color_mode { color_at(self.planes, self.pixels_left) } else { 0 };
            let front = std::mem::take(&mut self.object_pixels[x % 8]);
            let is_covered = || {
                has_background
                    && color != 0
                    && (self.attributes | front.object.attributes) & attribute::BACKGROUND_WINS != 0
            };
            let (palette, color) = if front.color != 0 && registers.has(lcdc::OBJECTS) && !is_covered() {
                (front.object.palette(screen.color_mode), front.color)
            } else {
                (usize::from(self.attributes & attribute::COLOR_PALETTE), color)
            };
            screen.picture[usize::from(line)][x] = screen.palettes[palette][usize::from(color & 3)];
        }
        self.x += 1;
    }

    #[inline(always)]
    fn fetch_tile(&mut self, registers: &Registers, line: u8, window: &Window, screen: &Screen) {
        if self.progress == 0 && !registers.has(lcdc::WINDOW) {
            self.in_window = false;
        }
        // A CGB keeps to one row for the whole of a fetch.
        if self.progress == 0 || screen.model == Model::Dmg {
            self.y =
                if self.in_window { window.lines_drawn.wrapping_sub(1) } else { line.wrapping_add(registers.scroll_y) };
        }
        let y = self.y;
        match self.progress {
            0 if self.in_window => {
                self.address = registers.map_row(lcdc::WINDOW_MAP, y) + usize::from(self.window_column % 32);
                self.window_column += 1;
            }
            0 => {
                // This is the tile after the one that is being shifted out.
                let column = (i16::from(registers.scroll_x) + self.x + 8).max(i16::from(registers.scroll_x & !7)) / 8;
                self.address = registers.map_row(lcdc::BACKGROUND_MAP, y) + column as usize % 32;
            }
            1 => {
                self.tile = screen.vram[self.address];
                self.fetched_attributes =
                    if screen.color_mode { screen.vram[VRAM_BANK_SIZE + self.address] } else { 0 };
            }
            2 | 4 => self.address = registers.tile_row(self.tile, self.fetched_attributes, y),
            3 | 5 => {
                let plane = usize::from(self.progress == 5);
                let is_garbled = self.dot == self.tile_block_changed_at && self.tile < 0x80;
                let bits = if is_garbled { self.tile } else { screen.vram[self.address + plane] };
                self.fetched_planes[plane] = oriented(bits, self.fetched_attributes);
            }
            _ => {}
        }
        self.progress = (self.progress + 1).min(TILE_FETCH);
        if self.progress == TILE_FETCH && self.pixels_left == 0 {
            (self.planes, self.attributes) = (self.fetched_planes, self.fetched_attributes);
            (self.pixels_left, self.progress) = (8, 0);
        }
    }
}

fn color_at([low, high]: [u8; 2], bit: u8) -> u8 {
    (low.unbounded_shr(bit.into()) & 1) | (high.unbounded_shr(bit.into()) & 1) << 1
}
