//! VBA-rr's dialect, and its Lua 5.1.

use nineisles_runtime::{Pad, host::Dialect::Vba};

use crate::Stand;

fn printed(source: &str, frames: usize) -> String {
    Stand::with(Vba, source).printed(frames)
}

#[test]
fn numbers_and_the_library_are_those_of_lua_5_1() {
    let source = r#"local goto = 10 / 2 print(_VERSION, goto .. "/" .. 2 ^ 3 .. "\q", ("%d %02X %s"):format(2.7, 255 / 5, 4 / 2))
        local function count(...) return arg.n end print(count(1, nil), unpack({ 1, 2 }), table.getn({ 1 }), math.mod(7, 4))
        local f = loadstring("return x .. ''") setfenv(f, { x = 1.0 }) print(f(), getfenv(f).x, table.concat({ 1.0, 2.5 }, ","))
        print({ 1, a = "b" }, AND(6, 3), bit.lshift(1, 31), bit.tohex(-1, 4), BIT(0, 2), ("abc"):sub(1.5))
        module("own", package.seeall) value = 3 print(own.value, rawget(_G, "value"))"#;
    assert_eq!(printed(source, 1), "Lua 5.1 5/8q 2 33 2|2 1 1 3|1 1 1,2.5|{1, a='b'} 2 -2147483648 ffff 5 abc|3 nil");
}

#[test]
fn a_bot_replaces_the_players_buttons_and_goes_back() {
    let source = "vba.frameadvance() local state = savestate.create() savestate.save(state)
        for _, name in ipairs({ 'A', 'select' }) do
          savestate.load(state) for _ = 1, 4 do joypad.set(1, { [name] = true }) emu.frameadvance() end
          print(memory.readbyte(0xC001), emu.framecount(), joypad.getdown(1)) end";
    let mut stand = Stand::with(Vba, source);
    (0..10).for_each(|_| stand.game.run_frame(Pad::named("start").unwrap()));
    assert_eq!(stand.printed(0), "1 5 {A=true}|4 5 {select=true}");
}

#[test]
fn a_later_hook_replaces_an_earlier_one_and_nil_removes_it() {
    let source = "emu.frameadvance() emu.frameadvance() memory.registerwrite(0xBFFF, 2, function() print('old') end) emu.frameadvance()
        memory.registerwrite(0xC000, function(at) print(at, memory.getregister('hl')) end) emu.frameadvance()
        memory.registerwrite(0xC000, nil) memory.writeword(0xFF13, 0x0345) memory.writebyte(0xC100, -1)
        print(memory.readbyte(0xFF13), sound.get().square1.regs.frequency, memory.readbytesigned(0xC100), memory.gbromreadbyte(0x147))";
    assert_eq!(printed(source, 8), "old|49152 49152|69 837 -1 3");
}

#[test]
fn colours_have_their_alpha_last_and_a_drawing_lasts_one_frame() {
    let source = "gui.register(function() if emu.framecount() == 3 then
          gui.box(5, 5, 1, 1, '#0000FF', { 255, 0, 0 }) gui.pixel(9, 9, 0x00FF00FF) gui.text(20, 20, 'I', 'yellow')
          gui.gdoverlay(30, 30, '\\255\\254\\0\\1\\0\\1\\1\\255\\255\\255\\255\\0\\1\\2\\3')
          print(#gui.gdscreenshot(), gui.parsecolor('orange')) end end)";
    let mut stand = Stand::with(Vba, source);
    assert_eq!(stand.printed(3), "92171 255 127 0 255");
    let picture = stand.picture();
    let seen = [picture[1][1], picture[2][2], picture[9][9], picture[22][21], picture[22][22], picture[30][30]];
    assert_eq!(seen, [0xFF0000, 0x0000FF, 0x00FF00, 0xFFFF00, 0, 0x010203]);
    stand.printed(1);
    assert_eq!(stand.picture()[1][1], stand.picture()[100][100]);
}
