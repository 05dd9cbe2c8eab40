//! `gui`

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use mlua::{FromLua, Function, Lua, LuaString, Result, Value};
use nineisles_gameboy::{HEIGHT, WIDTH};
use nineisles_overlay::{
    Canvas, Font, Theme, draw_panel,
    image::{self, Image},
};
use nineisles_sandbox::{plain::Encoder, refusal};

use crate::{
    menu::{MAX_ARGUMENT_SIZE, Menu},
    mods::{MenuEntry, ModHandle},
    screen::Screen,
    shared::clipped,
};

/// Coordinates are brought within this distance, which is far off screen.
const REACH: f64 = 4096.0;
const MAX_IMAGE_SIDE: u32 = 512;
const MAX_IMAGES: usize = 64;
const MAX_LABEL_SIZE: usize = 200;
const PIXELS_PER_STEP: u64 = 8;
const WORK_PER_LETTER: u64 = 8;
const WHITE: u32 = 0xFFFFFF;

/// A coordinate or a length from Lua: any number, rounded down.
#[derive(Clone, Copy)]
pub struct Pixels(pub i32);

impl FromLua for Pixels {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Pixels(match value {
            Value::Integer(whole) => whole.clamp(-REACH as i64, REACH as i64) as i32,
            other => f64::from_lua(other, lua)?.floor().clamp(-REACH, REACH) as i32,
        }))
    }
}

/// The arguments of a shape that four numbers and a colour describe.
type Shape = (Pixels, Pixels, Pixels, Pixels, Value);

fn font(name: Option<LuaString>) -> Result<Font> {
    match name.as_ref().map(LuaString::as_bytes).as_deref() {
        None | Some(b"small") => Ok(Font::Small),
        Some(b"large") => Ok(Font::Large),
        _ => Err(refusal("a font is \"small\" or \"large\"")),
    }
}

fn area_work(width: i32, height: i32) -> u64 {
    let (width, height) = (width.clamp(0, WIDTH as i32) as u64, height.clamp(0, HEIGHT as i32) as u64);
    width * height / PIXELS_PER_STEP + height
}

pub struct GuiApi {
    handle: ModHandle,
    screen: Rc<Screen>,
    menu: Rc<Menu>,
    images: RefCell<HashMap<String, Image>>,
}

impl GuiApi {
    pub fn new(handle: ModHandle, screen: Rc<Screen>, menu: Rc<Menu>) -> Self {
        GuiApi { handle, screen, menu, images: RefCell::default() }
    }

    fn color(&self, value: &Value) -> Result<u32> {
        let color = match value {
            Value::Nil => Some(WHITE),
            Value::String(name) => self.screen.theme.get().color_named(&name.as_bytes()),
            number => number.as_integer().and_then(|number| u32::try_from(number).ok()).filter(|&color| color <= WHITE),
        };
        let names = || Theme::color_names().collect::<Vec<_>>().join(", ");
        color.ok_or_else(|| refusal(format!("a colour is 0xRRGGBB or one of {}", names())))
    }

    fn draw(&self, work: u64, action: impl FnOnce(&mut Canvas)) -> Result<()> {
        self.handle.meter.spend(work)?;
        self.screen.draw_for_mod(action)
    }

    fn paint(&self, work: u64, color: &Value, action: impl FnOnce(&mut Canvas, u32)) -> Result<()> {
        let color = self.color(color)?;
        self.draw(work, |canvas| action(canvas, color))
    }

    fn text(&self, _: &Lua, arguments: (Pixels, Pixels, LuaString, Value, Option<LuaString>)) -> Result<()> {
        let (Pixels(x), Pixels(y), text, ink, font_name) = arguments;
        let (bytes, font) = (text.as_bytes(), font(font_name)?);
        self.paint(WORK_PER_LETTER * bytes.len() as u64, &ink, |canvas, color| {
            for (y, line) in (y..).step_by(font.height() as usize).zip(String::from_utf8_lossy(&bytes).lines()) {
                // With no colour given it has a black ground, and so shows on any game.
                if ink.is_nil() {
                    canvas.fill([x - 1, y - 1], [font.width(line) + 1, font.height()], 0);
                }
                canvas.text([x, y], line, font, color);
            }
        })
    }

    fn panel(&self, _: &Lua, (x, y, Pixels(width), text): (Pixels, Pixels, Pixels, LuaString)) -> Result<()> {
        let bytes = text.as_bytes();
        let work = WORK_PER_LETTER * bytes.len() as u64 + area_work(width, HEIGHT as i32);
        self.draw(work, |canvas| draw_panel(canvas, [x.0, y.0], width, &String::from_utf8_lossy(&bytes)))
    }

    fn text_width(&self, _: &Lua, (text, font_name): (LuaString, Option<LuaString>)) -> Result<i32> {
        let (bytes, font) = (text.as_bytes(), font(font_name)?);
        self.handle.meter.spend(bytes.len() as u64)?;
        Ok(String::from_utf8_lossy(&bytes).lines().map(|line| font.width(line) - 1).max().unwrap_or(0).max(0))
    }

    fn pixel(&self, _: &Lua, (x, y, ink): (Pixels, Pixels, Value)) -> Result<()> {
        self.paint(0, &ink, |canvas, color| canvas.pixel([x.0, y.0], color))
    }

    fn line(&self, _: &Lua, (Pixels(x0), Pixels(y0), Pixels(x1), Pixels(y1), ink): Shape) -> Result<()> {
        let length = x0.abs_diff(x1).max(y0.abs_diff(y1));
        self.paint(length.into(), &ink, |canvas, color| canvas.line([x0, y0], [x1, y1], color))
    }

    fn rect(&self, _: &Lua, (x, y, Pixels(width), Pixels(height), ink): Shape) -> Result<()> {
        self.paint(area_work(32, height), &ink, |canvas, color| canvas.outline([x.0, y.0], [width, height], color))
    }

    fn fill(&self, _: &Lua, arguments: (Pixels, Pixels, Pixels, Pixels, Value, Option<f64>)) -> Result<()> {
        let (x, y, Pixels(width), Pixels(height), ink, opacity) = arguments;
        let opacity = (opacity.unwrap_or(1.0).clamp(0.0, 1.0) * 256.0) as u32;
        self.paint(area_work(width, height), &ink, |canvas, color| {
            canvas.tint([x.0, y.0], [width, height], color, opacity)
        })
    }

    fn circle(&self, _: &Lua, (x, y, Pixels(radius), ink): (Pixels, Pixels, Pixels, Value)) -> Result<()> {
        self.paint(area_work(2 * radius, 2 * radius), &ink, |canvas, color| canvas.disc([x.0, y.0], radius, color))
    }

    fn image(&self, _: &Lua, (x, y, path): (Pixels, Pixels, String)) -> Result<()> {
        let mut images = self.images.borrow_mut();
        if !images.contains_key(&path) {
            if images.len() == MAX_IMAGES {
                return Err(refusal(format!("a mod can have {MAX_IMAGES} images")));
            }
            let image = image::decode(&self.handle.source(&path)?, MAX_IMAGE_SIDE);
            let image = image.map_err(|cause| refusal(format!("{path}: {cause}")))?;
            self.handle.meter.hold_memory(size_of_val(&image.pixels[..]))?;
            images.insert(path.clone(), image);
        }
        let Image { width, pixels } = &images[&path];
        self.draw(pixels.len() as u64, |canvas| canvas.image([x.0, y.0], *width, pixels.iter().copied()))
    }

    fn page(&self, _: &Lua, (name, describe): (String, Function)) -> Result<()> {
        self.handle.meter.hold_memory(name.len())?;
        self.handle.register("gui.page")?.pages.insert(name, describe);
        Ok(())
    }

    fn menu(&self, _: &Lua, (label, page, help): (String, String, Option<String>)) -> Result<()> {
        let [label, page, help] =
            [label, page, help.unwrap_or_default()].map(|text| clipped(&text, MAX_LABEL_SIZE).into());
        let entry = MenuEntry { owner: self.handle.name.to_string(), label, help, page };
        self.handle.register("gui.menu")?.menu_entries.push(entry);
        Ok(())
    }

    fn open(&self, _: &Lua, (page, argument): (String, Value)) -> Result<()> {
        let encoder = Encoder { noun: "a page's argument", limit: MAX_ARGUMENT_SIZE, metatable: None };
        let argument = encoder.encode(&argument)?;
        if !self.handle.registry.try_borrow().is_ok_and(|registry| registry.pages.contains_key(&page)) {
            return Err(refusal(format!("there is no page {page:?}")));
        }
        self.menu.open_page(&self.handle.name, &page, argument).map_err(refusal)
    }

    fn back(&self, _: &Lua, count: Option<usize>) -> Result<()> {
        self.menu.close_pages(count.unwrap_or(1));
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let gui = self.handle.clone().library(lua, "gui", self)?;
        gui.define("text", 0, Self::text)?;
        gui.define("panel", 0, Self::panel)?;
        gui.define("text_width", 0, Self::text_width)?;
        gui.define("pixel", 0, Self::pixel)?;
        gui.define("line", 0, Self::line)?;
        gui.define("rect", 0, Self::rect)?;
        gui.define("fill", 0, Self::fill)?;
        gui.define("circle", 0, Self::circle)?;
        gui.define("image", 0, Self::image)?;
        gui.define("page", 0, Self::page)?;
        gui.define("menu", 0, Self::menu)?;
        gui.define("open", 10_000, Self::open)?;
        gui.define("back", 0, Self::back)?;
        gui.define("close", 0, |api, lua, ()| api.back(lua, Some(usize::MAX)))
    }
}
