//! What guest scripts cost.

use nineisles_frontend::Core;
use nineisles_gameboy::Buttons;
use nineisles_voyage::{CARTRIDGE, constants::MODE_SEA, helm::Console, symbols_of};

use crate::{
    Goal,
    features::{NO_MODS, at_sea, sail},
    race, report,
};

const FRAMES: usize = 20_000;

/// Each reads twelve bytes, and draws four lines of text and four boxes.
const OVERLAYS: [(&str, &str, &str); 4] = [
    ("VBA-rr", "vba", "while true do for i = 0, 3 do
        local x, y = memory.readbyte(0xFE01 + 4 * i), memory.readbyte(0xFE00 + 4 * i)
        gui.box(x, y, x + 15, y + 15, '#FF000040', 'red')
        gui.text(2, 8 * i, string.format('X %3d HP %d', x, memory.readbyte(0xC100 + i))) end emu.frameadvance() end"),
    ("BizHawk, pixelText", "bizhawk", BIZHAWK),
    ("BizHawk, gui.text at twice the size", "bizhawk", BIZHAWK),
    ("mGBA", "mgba", "local layer, text = canvas:newLayer(160, 144), console:createBuffer('HUD')
        local painter = image.newPainter(layer.image) painter:setFill(true) local old = {}
        callbacks:add('frame', function() text:clear() painter:setFillColor(0)
          for _, box in pairs(old) do painter:drawRectangle(box[1], box[2], 16, 16) end painter:setFillColor(0x40FF0000)
          for i = 0, 3 do local x, y = emu:read8(0xFE01 + 4 * i), emu:read8(0xFE00 + 4 * i) old[i] = { x, y }
            painter:drawRectangle(x, y, 16, 16) text:print(string.format('X %3d HP %d\\n', x, emu:read8(0xC100 + i))) end
          layer:update() end)"),
];
const BIZHAWK: &str = "while true do for i = 0, 3 do
    local x, y = memory.read_u8(1 + 4 * i, 'OAM'), memory.read_u8(4 * i, 'OAM')
    gui.drawBox(x, y, x + 15, y + 15, 'red', 0x40FF0000)
    gui.pixelText(2, 16 * i, string.format('X %3d HP %d', x, mainmemory.read_u8(0x100 + i))) end emu.frameadvance() end";

/// It holds Down and loads what it has just saved, so that it sails the same sea as the bare machine.
const BOT: &str = "local state = savestate.create()
    while memory.readbyte(MODE) ~= SEA do emu.frameadvance() end
    while true do
      savestate.save(state) savestate.load(state)
      for _ = 1, 20 do joypad.set(1, { down = memory.readbyte(0xC100) >= 0 }) emu.frameadvance() end
    end";

fn with_guest(dialect: &str, source: &str) -> Core {
    let choices = format!(r#"{{ "games": {{ "Nine Isles": ["{dialect}/bench"] }} }}"#);
    at_sea(&[NO_MODS, ("scripts.json", &choices), (&format!("scripts/{dialect}/bench.lua"), source)])
}

pub fn measure() {
    let [one, two, three, four] = OVERLAYS.map(|(name, dialect, source)| {
        with_guest(dialect, &source.replace("pixelText", if name.contains("gui.text") { "text" } else { "pixelText" }))
    });
    let [bare, overlays @ ..] = sail([at_sea(&[NO_MODS]), one, two, three, four], FRAMES);
    for ((name, ..), time) in OVERLAYS.into_iter().zip(overlays) {
        report(&format!("An overlay, on top of a frame: {name}"), 100.0 * (time - bare) / bare, "%", Goal::Under(50.0));
    }
    let mode = symbols_of(&CARTRIDGE)["wMode"].offset.to_string();
    let bot = BOT.replace("MODE", &mode).replace("SEA", &MODE_SEA.to_string());
    let mut rivals = [(at_sea(&[NO_MODS]), Buttons::DOWN), (with_guest("vba", &bot), Buttons::NONE)];
    let [bare, bot] = race(&mut rivals, FRAMES, |(core, buttons), _| core.run_frame(*buttons));
    assert_eq!(rivals[1].0.exchange.messages, [""; 0]);
    report("A bot that saves and loads every 20 frames, to the bare speed", bare / bot, "x", Goal::AtLeast(0.67));
}
