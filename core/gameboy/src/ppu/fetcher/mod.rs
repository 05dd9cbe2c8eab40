//! Mode 3 dot by dot, as the hardware does it: for lines whose registers change while they are drawn.

mod mixer;
mod objects;
mod shifter;
mod tiles;
mod window;

pub use objects::OBJECT_FETCH;
use objects::ObjectFetcher;
use shifter::Shifter;
use tiles::{Beam, TileFetcher};
pub use tiles::{TILE_FETCH, fetcher_wait};
pub use window::Window;
use window::WindowTrigger;

use super::{
    objects::OamCopy,
    registers::{Lcdc, Registers},
    screen::Screen,
};
use crate::{clock::Dot, config::Shortcuts, picture::WIDTH};

/// From the start of mode 3 to the first dot modelled here. It ends the first tile fetch, which is thrown away.
const LEAD_IN: Dot = 5;
/// The value of `x` before the first dot, at which the fine scroll is read.
const NOT_STARTED: i16 = i16::MIN;

pub struct Fetcher {
    /// The next dot to run.
    pub dot: Dot,
    /// The next pixel. The tile left of the screen and the fine scroll come first.
    x: i16,
    first_x: i16,
    window_trigger: WindowTrigger,
    tiles: TileFetcher,
    shifter: Shifter,
    objects: ObjectFetcher,
    pixels: [u32; WIDTH],
}

impl Fetcher {
    pub fn new(mode_3_start: Dot) -> Self {
        Fetcher {
            dot: mode_3_start + LEAD_IN,
            x: NOT_STARTED,
            first_x: 0,
            window_trigger: WindowTrigger::default(),
            tiles: TileFetcher::default(),
            shifter: Shifter { pixels_left: 8, ..Shifter::default() },
            objects: ObjectFetcher::default(),
            pixels: [0; WIDTH],
        }
    }

    /// The pixels that have come out, from the left.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels[..self.x.max(0) as usize]
    }

    /// The earliest dot at which the line can end.
    pub fn earliest_end(&self) -> Dot {
        self.dot + (WIDTH as i16 - 1 - self.x.max(-8)) as Dot
    }

    pub fn set_oam_copy(&mut self, copy: OamCopy) {
        self.objects.oam_copy = copy;
    }

    /// Makes a bit plane that is read at `dot` come out as its tile's number.
    pub fn garble_fetch_at(&mut self, dot: Dot) {
        self.tiles.garbled_dot = dot;
    }

    /// The bits of LCDC that arrive a dot after the others, where a write is staggered. The first pixel is a dot late
    /// itself.
    pub fn late_control_bits(&self) -> Lcdc {
        match self.x {
            0 => Lcdc::empty(),
            _ if self.objects.holds_pixels => Lcdc::BACKGROUND,
            _ => Lcdc::BACKGROUND | Lcdc::OBJECTS,
        }
    }

    /// Runs through dot `until`. If the last pixel comes out by then, returns its dot.
    #[inline(never)]
    pub fn run(
        &mut self,
        until: Dot,
        registers: &Registers,
        line: u8,
        window: &mut Window,
        screen: &Screen,
    ) -> Option<Dot> {
        if self.x == NOT_STARTED && self.dot <= until {
            self.first_x = -8 - i16::from(registers.scroll_x % 8);
            self.x = self.first_x;
        }
        while self.dot <= until {
            if self.objects.progress == 0 && window.is_armed {
                self.look_for_window(registers, window, screen);
            }
            if screen.shortcuts == Shortcuts::On && self.dot + 8 <= until && self.is_at_plain_tile(registers, screen) {
                // Unrolled, each dot knows its own step of the fetch.
                for _ in 0..8 {
                    self.shift_out(registers, screen);
                    self.finish_dot(registers, line, window, screen);
                }
                self.objects.holds_pixels = false;
                continue;
            }
            let object = self.objects.due_object(self.x, registers, screen);
            self.objects.holds_pixels = object.is_some();
            match object {
                _ if self.shifter.pixels_left == 0 => {}
                Some(object) if fetcher_wait(self.tiles.progress) == 0 => {
                    self.objects.step(object, self.dot, registers, screen);
                }
                Some(_) => {}
                None => self.shift_out(registers, screen),
            }
            if self.x == WIDTH as i16 {
                return Some(self.dot);
            }
            self.finish_dot(registers, line, window, screen);
        }
        None
    }

    /// Whether a tile starts here, and no object, window or end of the line interrupts it.
    #[inline(always)]
    fn is_at_plain_tile(&self, registers: &Registers, screen: &Screen) -> bool {
        (self.shifter.pixels_left, self.tiles.progress) == (8, 0)
            && (0..WIDTH as i16 - 8).contains(&self.x)
            && !(self.x..self.x + 8).contains(&(i16::from(registers.window_x) - 7))
            && self.objects.is_clear_for_tile(self.x, screen)
    }

    #[inline]
    fn look_for_window(&mut self, registers: &Registers, window: &mut Window, screen: &Screen) {
        // At WX 0 the window starts before the fine scroll is dropped, and so is shifted by it.
        let starts_early = registers.window_x == 0 && self.first_x != -8;
        let start = if starts_early { self.first_x } else { i16::from(registers.window_x) - 7 };
        if self.window_trigger.fires(self.x, start, &self.tiles, &mut self.shifter, registers, screen.quirks) {
            window.lines_drawn = window.lines_drawn.wrapping_add(1);
            self.tiles.start_window();
            self.shifter.pixels_left = 0;
            self.dot += Dot::from(starts_early);
        }
    }

    #[inline(always)]
    fn shift_out(&mut self, registers: &Registers, screen: &Screen) {
        self.shifter.pixels_left -= 1;
        if let Ok(x) = usize::try_from(self.x) {
            self.pixels[x] = mixer::mix(&self.shifter, self.objects.take_pixel(x), registers, screen);
        }
        self.x += 1;
    }

    #[inline(always)]
    fn finish_dot(&mut self, registers: &Registers, line: u8, window: &Window, screen: &Screen) {
        let beam = Beam { dot: self.dot, x: self.x, line, window_lines_drawn: window.lines_drawn };
        self.tiles.step(beam, &mut self.shifter, registers, screen);
        self.dot += 1;
    }
}
