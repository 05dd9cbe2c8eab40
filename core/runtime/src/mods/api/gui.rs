//! `gui`

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use mlua::{Error, FromLua, Function, Lua, LuaString, Result, Value};
use nineisles_voyage::{
    Seed,
    lettering::{self, Font},
};

use super::{Api, Library, refusal};
use crate::{
    gui::{COLORS, Canvas, THEME_COLORS, Theme},
    mods::{instance::MenuEntry, plain::Encoder},
};

/// Coordinates are brought within this, far off screen.
const REACH: f64 = 4096.0;
const MAX_IMAGE_SIDE: u32 = 512;
const MAX_IMAGES: usize = 64;
const PIXELS_PER_STEP: u64 = 8;
const WORK_PER_LETTER: u64 = 8;

/// Any number, rounded down.
#[derive(Clone, Copy)]
pub struct Pixels(pub i32);

impl FromLua for Pixels {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Ok(Pixels(f64::from_lua(value, lua)?.floor().clamp(-REACH, REACH) as i32))
    }
}

fn color(value: &Value, theme: Theme) -> Result<u32> {
    let found = match value {
        Value::Nil => Some(0xFFFFFF),
        Value::String(name) => theme.color_named(&name.as_bytes()),
        number => {
            number.as_integer().and_then(|number| u32::try_from(number).ok()).filter(|&number| number <= 0xFFFFFF)
        }
    };
    found.ok_or_else(|| {
        refusal(format!(
            "a colour is 0xRRGGBB or one of {}, {}",
            THEME_COLORS.join(", "),
            COLORS.map(|color| color.0).join(", ")
        ))
    })
}

fn font(name: Option<LuaString>) -> Result<Font> {
    match name.as_ref().map(LuaString::as_bytes).as_deref() {
        None | Some(b"small") => Ok(Font::Small),
        Some(b"large") => Ok(Font::Large),
        _ => Err(refusal("a font is \"small\" or \"large\"")),
    }
}

impl Api {
    pub(super) fn draw(&self, work: u64, action: impl FnOnce(&mut Canvas) -> Result<()>) -> Result<()> {
        self.meter.spend(work)?;
        let shared = &mut *self.shared();
        shared
            .can_draw
            .then_some(())
            .ok_or_else(|| refusal("there is no picture to draw on yet; draw in emu.on(\"draw\")"))?;
        action(&mut shared.canvas())
    }
}

fn area_work(width: i32, height: i32) -> u64 {
    (width.clamp(0, 160) * height.clamp(0, 144)) as u64 / PIXELS_PER_STEP + height.clamp(0, 144) as u64
}

/// Its width, and its pixels as `0xAARRGGBB`.
type Image = (usize, Vec<u32>);

fn decode_image(file: &[u8]) -> std::result::Result<Image, Box<dyn std::error::Error>> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    if reader.info().width.max(reader.info().height) > MAX_IMAGE_SIDE {
        return Err(format!("an image can be at most {MAX_IMAGE_SIDE} pixels on a side").into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes)?;
    let pixel = |samples: &[u8]| match *samples {
        [red, green, blue, alpha] => u32::from_be_bytes([alpha, red, green, blue]),
        _ => u32::from_be_bytes([samples[samples.len() - 1], samples[0], samples[0], samples[0]]),
    };
    Ok((frame.width as usize, bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect()))
}

fn install_images(gui: &Library) -> Result<()> {
    let images: RefCell<HashMap<String, Rc<Image>>> = RefCell::default();
    gui.define("image", 0, move |api, _, (Pixels(x), Pixels(y), path): (_, _, String)| {
        let known = images.borrow().get(&path).cloned();
        let image = known.map(Ok).unwrap_or_else(|| {
            (images.borrow().len() < MAX_IMAGES)
                .then_some(())
                .ok_or_else(|| refusal(format!("a mod can have {MAX_IMAGES} images")))?;
            let file =
                api.source(&path)?.ok_or_else(|| refusal(format!("there is no {path} in the folder {}", api.name)))?;
            let image = Rc::new(decode_image(&file).map_err(|cause| refusal(format!("{path}: {cause}")))?);
            images.borrow_mut().insert(path, image.clone());
            Ok::<_, Error>(image)
        })?;
        api.draw(image.1.len() as u64, |canvas| Ok(canvas.image([x, y], image.0, image.1.iter().copied())))
    })?;
    gui.define("seed_icons", 0, |api, _, (Pixels(left), Pixels(top), seed): (_, _, String)| {
        let seed: Seed = seed.parse().map_err(refusal)?;
        api.draw(1000, |canvas| {
            Ok(lettering::trace_icons(seed, |x, y, shade| {
                canvas.pixel([left + x, top + y], canvas.theme.0[usize::from(shade)])
            }))
        })
    })
}

fn install_pages(gui: &Library) -> Result<()> {
    gui.define("page", 0, |api, _, (name, describe): (String, Function)| {
        api.register("gui.page").map(|mut registry| drop(registry.pages.insert(name, describe)))
    })?;
    gui.define("menu", 0, |api, _, (label, page, help): (String, String, Option<String>)| {
        let [label, page, help] =
            [label, page, help.unwrap_or_default()].map(|text| crate::session::clipped(&text, 200).into());
        api.register("gui.menu").map(|mut registry| registry.menu_entries.push(MenuEntry { label, help, page }))
    })?;
    gui.define("open", 10_000, |api, _, (page, argument): (String, Value)| {
        let argument = Encoder { noun: "a page's argument", limit: 256, metatable: None }.encode(&argument)?;
        api.registry
            .try_borrow()
            .is_ok_and(|registry| registry.pages.contains_key(&page))
            .then_some(())
            .ok_or_else(|| refusal(format!("there is no page {page:?}")))?;
        api.shared().open_page(&api.name, &page, argument).map_err(refusal)
    })?;
    gui.define("back", 0, |api, _, count: Option<usize>| Ok(api.shared().close_pages(count.unwrap_or(1))))?;
    gui.define("close", 0, |api, _, ()| Ok(api.shared().close_pages(usize::MAX)))
}

pub fn install(gui: &Library) -> Result<()> {
    gui.define("text", 0, |api, _, (Pixels(x), Pixels(y), text, ink, name): (_, _, LuaString, Value, _)| {
        let (bytes, font) = (text.as_bytes(), font(name)?);
        api.draw(WORK_PER_LETTER * bytes.len() as u64, |canvas| {
            let (color, text) = (color(&ink, canvas.theme)?, String::from_utf8_lossy(&bytes));
            for (y, line) in (y..).step_by(font.height() as usize).zip(text.lines()) {
                // With no colour given it has a black ground, and so shows on any game.
                if ink.is_nil() {
                    canvas.fill([x - 1, y - 1], [font.width(line) + 1, font.height()], 0);
                }
                canvas.text([x, y], line, font, color);
            }
            Ok(())
        })
    })?;
    gui.define("panel", 0, |api, _, (Pixels(x), Pixels(y), Pixels(width), text): (_, _, _, LuaString)| {
        let bytes = text.as_bytes();
        api.draw(WORK_PER_LETTER * bytes.len() as u64 + area_work(width, 144), |canvas| {
            Ok(canvas.panel([x, y], width, &String::from_utf8_lossy(&bytes)))
        })
    })?;
    gui.define("text_width", 0, |api, _, (text, name): (LuaString, _)| {
        let (bytes, font) = (text.as_bytes(), font(name)?);
        api.meter.spend(bytes.len() as u64)?;
        Ok(String::from_utf8_lossy(&bytes).lines().map(|line| font.width(line) - 1).max().unwrap_or(0).max(0))
    })?;
    gui.define("pixel", 0, |api, _, (Pixels(x), Pixels(y), ink): (_, _, Value)| {
        api.draw(0, |canvas| color(&ink, canvas.theme).map(|color| canvas.pixel([x, y], color)))
    })?;
    gui.define("line", 0, |api, _, (Pixels(x0), Pixels(y0), Pixels(x1), Pixels(y1), ink): (_, _, _, _, Value)| {
        let length = x0.abs_diff(x1).max(y0.abs_diff(y1));
        api.draw(length.into(), |canvas| color(&ink, canvas.theme).map(|color| canvas.line([x0, y0], [x1, y1], color)))
    })?;
    gui.define(
        "rect",
        0,
        |api, _, (Pixels(x), Pixels(y), Pixels(width), Pixels(height), ink): (_, _, _, _, Value)| {
            api.draw(area_work(32, height), |canvas| {
                color(&ink, canvas.theme).map(|color| canvas.outline([x, y], [width, height], color))
            })
        },
    )?;
    gui.define("fill", 0, |api, _, (Pixels(x), Pixels(y), Pixels(width), Pixels(height), ink, opacity): (_, _, _, _, Value, Option<f64>)| {
        let opacity = (opacity.unwrap_or(1.0).clamp(0.0, 1.0) * 256.0) as u32;
        api.draw(area_work(width, height), |canvas| color(&ink, canvas.theme).map(|color| canvas.tint([x, y], [width, height], color, opacity)))
    })?;
    gui.define("circle", 0, |api, _, (Pixels(x), Pixels(y), Pixels(radius), ink): (_, _, _, Value)| {
        api.draw(area_work(2 * radius, 2 * radius), |canvas| {
            color(&ink, canvas.theme).map(|color| canvas.disc([x, y], radius, color))
        })
    })?;
    install_images(gui)?;
    install_pages(gui)
}
