//! The part of `gui` that has alpha: images, fonts, layers and margins.

use std::{cell::Cell, rc::Rc};

use mlua::{FromLua, FromLuaMulti, Lua, LuaString, Result, Table, UserData, UserDataMethods, UserDataRef, Value};
use nineisles_overlay::{
    CellFont, OutlineFont, Paste, Pen, Surface, TextColors,
    image::{self, Image},
};
use nineisles_sandbox::{CALL_WORK, Meter, refusal};

use super::gui::Pixels;
use crate::{
    mods::ModHandle,
    screen::Screen,
    shared::{Shared, shared},
    stage::{Layer, MAX_LAYERS, MAX_SCRIPT_MARGIN},
};

const MAX_SIDE: usize = 2048;
const MAX_FONT_SIZE: f32 = 128.0;
const MAX_LINE_WIDTH: i32 = 64;
const OPAQUE: u32 = 0xFF00_0000;
const PIXELS_PER_STEP: u64 = 4;
const WORK_PER_LETTER: u64 = 40;
/// Lua does not know how large an image is, so it is told to collect whenever this much more has been taken.
const BYTES_PER_COLLECTION: usize = 16 << 20;

/// `0xAARRGGBB`. Nil is clear.
struct Color(u32);

impl FromLua for Color {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match value {
            Value::Nil => Ok(Color(0)),
            Value::Integer(color) => Ok(Color(color as u32)),
            Value::Number(color) => Ok(Color(color as i64 as u32)),
            other => Err(refusal(format!("a colour here is 0xAARRGGBB, not a {}", other.type_name()))),
        }
    }
}

fn pen(Color(line): Color, Color(fill): Color, width: Option<Pixels>) -> Pen {
    Pen { line, fill, width: width.map_or(1, |width| width.0.clamp(0, MAX_LINE_WIDTH)) }
}

fn cell_font(name: Option<&LuaString>) -> Result<&'static CellFont> {
    let name = name.map(LuaString::as_bytes);
    let is_named = |font: &&CellFont| name.as_ref().is_none_or(|name| **name == *font.name.as_bytes());
    let names = || CellFont::all().iter().map(|font| font.name).collect::<Vec<_>>().join(", ");
    CellFont::all().iter().find(is_named).ok_or_else(|| refusal(format!("a font here is one of {}", names())))
}

/// Text that is not UTF-8 is taken as Latin-1, which is what old scripts have.
fn with_text<T>(text: &LuaString, action: impl FnOnce(&str) -> T) -> T {
    let bytes = text.as_bytes();
    match str::from_utf8(&bytes) {
        Ok(text) => action(text),
        Err(_) => action(&bytes.iter().map(|&byte| char::from(byte)).collect::<String>()),
    }
}

/// Memory outside Lua that a script is charged for until this is dropped.
struct Held {
    meter: Rc<Meter>,
    bytes: usize,
}

impl Drop for Held {
    fn drop(&mut self) {
        self.meter.release_memory(self.bytes);
    }
}

struct LuaImage {
    surface: Shared<Surface>,
    held: Held,
}

/// A box, the colours of its line and its inside, and the line's width.
type Boxed = (Pixels, Pixels, Pixels, Pixels, Color, Color, Option<Pixels>);

impl LuaImage {
    /// How many pixels a box of this size can have on the image.
    fn area(&self, size: [i32; 2]) -> u64 {
        let own = self.surface.borrow().size();
        (size[0].clamp(1, own[0]) * size[1].clamp(1, own[1])) as u64
    }

    fn paint(&self, work: u64, action: impl FnOnce(&mut Surface)) -> Result<()> {
        self.held.meter.spend(work)?;
        action(&mut self.surface.borrow_mut());
        Ok(())
    }

    fn boxed(&self, arguments: Boxed, draw: fn(&mut Surface, [i32; 2], [i32; 2], Pen)) -> Result<()> {
        let (x, y, Pixels(width), Pixels(height), line, fill, line_width) = arguments;
        let work = self.area([width, height]) / PIXELS_PER_STEP + 4 * self.area([1, height]);
        self.paint(work, |surface| draw(surface, [x.0, y.0], [width, height], pen(line, fill, line_width)))
    }

    fn clear(&self, _: &Lua, Color(color): Color) -> Result<()> {
        let area = if color == 0 { self.surface.borrow().drawn_area() as u64 } else { self.area([i32::MAX; 2]) };
        self.paint(area / PIXELS_PER_STEP, |surface| {
            surface.clear();
            if color != 0 {
                surface.fill([0, 0], surface.size(), color);
            }
        })
    }

    fn line(&self, _: &Lua, arguments: (Pixels, Pixels, Pixels, Pixels, Color, Option<Pixels>)) -> Result<()> {
        let (Pixels(x0), Pixels(y0), Pixels(x1), Pixels(y1), color, width) = arguments;
        let pen = pen(color, Color(0), width);
        let work = u64::from(x0.abs_diff(x1).max(y0.abs_diff(y1)) + 1) * (1 + pen.width.pow(2) as u64);
        self.paint(work, |surface| surface.line([x0, y0], [x1, y1], pen.line, pen.width))
    }

    fn polygon(&self, _: &Lua, (numbers, line, fill): (Table, Color, Color)) -> Result<()> {
        self.held.meter.spend(numbers.raw_len() as u64 * (self.area([1, i32::MAX]) + 10))?;
        let numbers: Vec<i32> =
            numbers.sequence_values().map(|number| number.map(|Pixels(at)| at)).collect::<Result<_>>()?;
        let corners = numbers.as_chunks::<2>().0;
        let length: u32 = numbers.iter().zip(numbers.iter().cycle().skip(2)).map(|(from, to)| from.abs_diff(*to)).sum();
        let extent =
            |axis: usize| corners.iter().map(|at| at[axis].abs_diff(corners[0][axis])).max().unwrap_or(0) as i32;
        let work = 2 * u64::from(length) + self.area([extent(0), extent(1)]);
        self.paint(work, |surface| surface.polygon(corners, pen(line, fill, None)))
    }

    fn text(
        &self,
        _: &Lua,
        arguments: (Pixels, Pixels, LuaString, Color, Option<LuaString>, Color, Color),
    ) -> Result<()> {
        let (x, y, text, Color(ink), font, Color(outline), Color(background)) = arguments;
        let (font, colors) = (cell_font(font.as_ref())?, TextColors { ink, outline, background });
        let work = WORK_PER_LETTER * text.as_bytes().len() as u64;
        self.paint(work, |surface| with_text(&text, |text| font.draw(surface, [x.0, y.0], text, colors)))
    }

    fn draw(
        &self,
        _: &Lua,
        (image, x, y, options): (UserDataRef<LuaImage>, Pixels, Pixels, Option<Table>),
    ) -> Result<()> {
        let pair = |keys: [&str; 2], defaults: [i32; 2]| -> Result<[i32; 2]> {
            let Some(options) = &options else { return Ok(defaults) };
            let given: [Option<Pixels>; 2] = [options.raw_get(keys[0])?, options.raw_get(keys[1])?];
            Ok([0, 1].map(|axis| given[axis].map_or(defaults[axis], |Pixels(given)| given)))
        };
        let from_size = pair(["from_width", "from_height"], image.surface.borrow().size())?;
        let (from, to_size) = (pair(["from_x", "from_y"], [0, 0])?, pair(["width", "height"], from_size)?);
        let tint =
            options.as_ref().map_or(Ok(None), |options| options.raw_get("tint"))?.map_or(u32::MAX, |Color(tint)| tint);
        let paste = Paste { from, from_size, to: [x.0, y.0], to_size, tint };
        if Rc::ptr_eq(&self.surface, &image.surface) {
            let copy = self.surface.borrow().clone();
            return self.paint(self.area([i32::MAX; 2]), |surface| surface.paste(&copy, paste));
        }
        self.paint(self.area(to_size), |surface| surface.paste(&image.surface.borrow(), paste))
    }

    fn encode(&self, lua: &Lua, format: Option<String>) -> Result<LuaString> {
        let surface = self.surface.borrow();
        self.held.meter.spend(4 * surface.pixels().len() as u64)?;
        lua.create_string(match format.as_deref() {
            None | Some("png") => image::encode_with_alpha(surface.pixels(), surface.size()[0] as usize),
            Some("gd") => image::encode_gd(surface.pixels(), surface.size()[0] as usize),
            Some(other) => return Err(refusal(format!("an image is written as \"png\" or \"gd\", not {other:?}"))),
        })
    }
}

fn add<A: FromLuaMulti, R: mlua::IntoLuaMulti>(
    methods: &mut impl UserDataMethods<LuaImage>,
    name: &str,
    method: impl Fn(&LuaImage, &Lua, A) -> Result<R> + 'static,
) {
    methods.add_method(name, move |lua, image, arguments| {
        image.held.meter.spend(CALL_WORK)?;
        method(image, lua, arguments)
    });
}

impl UserData for LuaImage {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        // Lua would show its address.
        methods.add_meta_method("__tostring", |_, _, ()| Ok("image"));
        add(methods, "size", |image, _, ()| Ok(<(i32, i32)>::from(image.surface.borrow().size())));
        add(methods, "get", |image, _, (x, y): (Pixels, Pixels)| Ok(image.surface.borrow().pixel([x.0, y.0])));
        add(methods, "blend", |image, _, blends: bool| image.paint(0, |surface| surface.blends = blends));
        add(methods, "pixel", |image, _, (x, y, color): (Pixels, Pixels, Color)| {
            image.paint(0, |surface| surface.fill([x.0, y.0], [1, 1], color.0))
        });
        add(methods, "clear", Self::clear);
        add(methods, "line", Self::line);
        add(methods, "rect", |image, _, arguments| image.boxed(arguments, Surface::rect));
        add(methods, "ellipse", |image, _, arguments| image.boxed(arguments, Surface::ellipse));
        add(methods, "polygon", Self::polygon);
        add(methods, "text", Self::text);
        add(methods, "draw", Self::draw);
        add(methods, "encode", Self::encode);
    }
}

struct LuaFont {
    font: OutlineFont,
    held: Held,
}

impl UserData for LuaFont {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Line = (UserDataRef<LuaImage>, Pixels, Pixels, LuaString, f32, Color, Color, Option<Pixels>);
        methods.add_meta_method("__tostring", |_, _, ()| Ok("font"));
        methods.add_method("measure", |_, own, (text, size): (LuaString, f32)| {
            own.held.meter.spend(CALL_WORK + WORK_PER_LETTER * text.as_bytes().len() as u64)?;
            Ok(<(f32, f32, f32)>::from(with_text(&text, |text| own.font.measure(text, size))))
        });
        methods.add_method("draw", |_, own, (image, x, y, text, size, ink, outline, width): Line| {
            if !(1.0..=MAX_FONT_SIZE).contains(&size) {
                return Err(refusal(format!("a font's size is from 1 to {MAX_FONT_SIZE} pixels")));
            }
            let (pen, at) = (pen(outline, ink, width.or(Some(Pixels(0)))), [x.0 as f32, y.0 as f32]);
            let work = (500 + (size * size) as u64 * (1 + pen.width as u64).pow(2)) * text.as_bytes().len() as u64;
            image.paint(work, |surface| with_text(&text, |text| own.font.draw(surface, at, text, size, pen)))
        });
    }
}

pub struct ImagesApi {
    handle: ModHandle,
    screen: Rc<Screen>,
    taken_since_collection: Cell<usize>,
}

impl ImagesApi {
    pub fn new(handle: ModHandle, screen: Rc<Screen>) -> Self {
        ImagesApi { handle, screen, taken_since_collection: Cell::new(0) }
    }

    fn hold(&self, lua: &Lua, bytes: usize) -> Result<Held> {
        self.handle.meter.spend_on_bytes(bytes)?;
        self.taken_since_collection.update(|taken| taken + bytes);
        if self.taken_since_collection.get() > BYTES_PER_COLLECTION {
            self.taken_since_collection.set(bytes);
            self.handle.meter.spend_on_bytes(lua.used_memory())?;
            lua.gc_collect()?;
        }
        self.handle.meter.hold_memory(bytes)?;
        Ok(Held { meter: self.handle.meter.clone(), bytes })
    }

    fn adopt(&self, lua: &Lua, surface: Surface) -> Result<LuaImage> {
        Ok(LuaImage { held: self.hold(lua, size_of_val(surface.pixels()))?, surface: shared(surface) })
    }

    fn new_image(&self, lua: &Lua, (width, height): (Pixels, Pixels)) -> Result<LuaImage> {
        let size = [width.0 as usize, height.0 as usize];
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(refusal(format!("an image has from 1 to {MAX_SIDE} pixels on a side")));
        }
        self.adopt(lua, Surface::new(size))
    }

    fn decode(&self, lua: &Lua, file: &[u8], name: &str) -> Result<LuaImage> {
        let image = image::decode(file, MAX_SIDE as u32);
        // A damaged file can fail at its very end.
        self.handle.meter.spend(image.as_ref().map_or(MAX_SIDE.pow(2) / 4, |image| image.pixels.len()) as u64)?;
        self.adopt(lua, image.map_err(|cause| refusal(format!("{name}: {cause}")))?.into())
    }

    fn load_font(&self, lua: &Lua, path: String) -> Result<LuaFont> {
        let file = self.handle.source(&path)?;
        let font = OutlineFont::new(file.to_vec())
            .ok_or_else(|| refusal(format!("{path} is no TrueType or OpenType font")))?;
        Ok(LuaFont { font, held: self.hold(lua, file.len())? })
    }

    /// The picture is in no state, so until the frame has drawn it a mod could see that of a frame that was undone.
    fn check_may_read(&self) -> Result<()> {
        if self.handle.dialect.is_some() { Ok(()) } else { self.screen.check_is_ready() }
    }

    fn capture(&self, lua: &Lua, (): ()) -> Result<LuaImage> {
        self.check_may_read()?;
        let picture = self.screen.clean_picture();
        let pixels = picture.pixels().iter().map(|pixel| pixel | OPAQUE).collect();
        self.adopt(lua, Image { width: picture.width(), pixels }.into())
    }

    fn get_pixel(&self, _: &Lua, (x, y): (Pixels, Pixels)) -> Result<Option<u32>> {
        self.check_may_read()?;
        Ok(self.screen.clean_pixel([x.0 as usize, y.0 as usize]))
    }

    fn show(
        &self,
        _: &Lua,
        (image, x, y, is_fine): (UserDataRef<LuaImage>, Pixels, Pixels, Option<bool>),
    ) -> Result<()> {
        self.screen.check_is_ready()?;
        self.handle.meter.spend_on_bytes(image.surface.borrow().pixels().len())?;
        let layers = &mut self.screen.stage.borrow_mut().layers;
        if layers.len() == MAX_LAYERS {
            return Err(refusal(format!("a frame can show {MAX_LAYERS} images")));
        }
        layers.push(Layer { surface: image.surface.clone(), at: [x.0, y.0], is_fine: is_fine == Some(true) });
        Ok(())
    }

    fn margins(&self, _: &Lua, sizes: (Pixels, Pixels, Pixels, Pixels)) -> Result<()> {
        self.screen.check_is_ready()?;
        let sizes = <[Pixels; 4]>::from(sizes).map(|Pixels(size)| size as usize);
        if sizes.iter().any(|&size| size > MAX_SCRIPT_MARGIN) {
            return Err(refusal(format!("a margin has from 0 to {MAX_SCRIPT_MARGIN} pixels")));
        }
        let margins = &mut self.screen.stage.borrow_mut().margins;
        *margins = std::array::from_fn(|side| margins[side].max(sizes[side]));
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let gui = self.handle.clone().library(lua, "gui", self)?;
        gui.define("new_image", 100, Self::new_image)?;
        gui.define("load_image", 100, |api, lua, path: String| api.decode(lua, &api.handle.source(&path)?, &path))?;
        gui.define("decode_image", 100, |api, lua, file: LuaString| api.decode(lua, &file.as_bytes(), "the image"))?;
        gui.define("load_font", 100, Self::load_font)?;
        gui.define("measure", 0, |api, _, (text, font): (LuaString, Option<LuaString>)| {
            api.handle.meter.spend(text.as_bytes().len() as u64)?;
            cell_font(font.as_ref()).map(|font| <(i32, i32)>::from(with_text(&text, |text| font.measure(text))))
        })?;
        gui.define("capture", 100, Self::capture)?;
        gui.define("get_pixel", 0, Self::get_pixel)?;
        gui.define("show", 0, Self::show)?;
        gui.define("margins", 0, Self::margins)
    }
}
