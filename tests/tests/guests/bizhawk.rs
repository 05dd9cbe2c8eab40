//! BizHawk's dialect.

use nineisles_runtime::{
    Pad, Report,
    host::{Devices, Dialect::BizHawk},
};

use crate::Stand;

fn printed(source: &str, frames: usize) -> String {
    Stand::with(BizHawk, source).printed(frames)
}

#[test]
fn a_frame_loop_runs_in_a_required_file_between_its_callbacks() {
    let main = "event.onframestart(function() print('start') end) event.onframeend(function() print('end') end)
        event.onexit(function() print('exit') end) require('lib.loop')";
    let the_loop = b"while true do print(emu.framecount()) emu.frameadvance() end";
    let mut stand = Stand::with_files(BizHawk, &[("main.lua", main.as_bytes()), ("Lib/Loop.lua", the_loop)]);
    assert_eq!(stand.printed(2), "0|start|end|1|start|end|2");
    stand.game.close();
    assert_eq!(stand.printed(0), "exit");
}

#[test]
fn memory_has_domains_widths_signs_and_byte_orders() {
    let source = "mainmemory.write_u32_be(0x100, 0x81828384) memory.usememorydomain('CartRAM') memory.write_s16_le(0x6000, -2)
        print(memory.read_u16_le(0xC100, 'System Bus'), mainmemory.read_s24_be(0x101), memory.readbyte(0x6001))
        print(mainmemory.readbyterange(0x100, 2)[0], mainmemory.read_bytes_as_array(0x100, 2)[2], memory.getmemorydomainsize())
        memory.writefloat(0, 1.5, true) print(memory.readfloat(0, true), memory.read_u8(0x8000), memory.usememorydomain('IWRAM'))
        print(memory.hash_region(0, 0):sub(1, 8), bit.check(5, 2), bit.arshift(0x80000000, 31), bizstring.binary(5))";
    assert_eq!(printed(source, 1), "33409 -8223868 255|129 130 32768|1.5 0 false|E3B0C442 true 4294967295 101");
}

#[test]
fn hooks_are_set_and_removed_while_the_game_runs() {
    let source = "emu.frameadvance() emu.frameadvance() mainmemory.write_u8(0, 40)
        local id = event.on_bus_write(function(address, value) print(address, value, emu.getregister('H')) end, 0xC000)
        emu.frameadvance() emu.frameadvance() print(event.unregisterbyid(id), event.unregisterbyid(id))
        event.onmemoryexecute(function() print('vblank') event.unregisterbyname('once') end, 0x40, 'once')";
    assert_eq!(printed(source, 9), "49152 41 192|49152 42 192|true false|vblank");
}

#[test]
fn buttons_last_one_frame_and_lag_is_counted() {
    let source = "for _ = 1, 4 do emu.frameadvance() end local lag = emu.lagcount()
        for _ = 1, 2 do joypad.set({ B = true, Start = false }) emu.frameadvance() end
        print(mainmemory.read_u8(1), joypad.get().B, joypad.getimmediate().Start, emu.lagcount() - lag)
        emu.frameadvance() emu.frameadvance() print(mainmemory.read_u8(1))";
    let mut stand = Stand::with(BizHawk, source);
    (0..8).for_each(|_| stand.game.run_frame(Pad::named("start").unwrap()));
    assert_eq!(stand.printed(0), "2 true true 1|8");
}

#[test]
fn states_in_memory_and_in_files_bring_back_the_machine_and_the_count() {
    let source = "event.onloadstate(function(name) print('loaded', name) end)
        for _ = 1, 3 do emu.frameadvance() end local count, id = mainmemory.read_u8(0), memorysavestate.savecorestate()
        savestate.save('a.State') emu.frameadvance() emu.frameadvance() memorysavestate.loadcorestate(id)
        print(emu.framecount(), mainmemory.read_u8(0) - count) emu.frameadvance()
        print(savestate.load('a.State'), emu.framecount(), savestate.loadslot(3))";
    let text = printed(source, 9);
    assert!(
        text.starts_with("3 0|loaded a.State|could not load the state: slots/") && text.ends_with("|true 3 false"),
        "{text}"
    );
}

#[test]
fn drawing_has_alpha_padding_and_a_finer_surface_for_text() {
    let source = "client.SetGameExtraPadding(10, 0, 0, 6)
        while true do gui.drawBox(0, 0, 3, 3, 'Lime', 0x80FF0000) gui.text(40, 280, '_', '#00FFFF')
          print(client.screenwidth(), client.transformPoint(1, 1).x) emu.frameadvance() end";
    let mut stand = Stand::with(BizHawk, source);
    assert!(stand.printed(2).starts_with("340 22|"));
    let picture = stand.picture();
    assert_eq!([picture.width(), picture.height()], [340, 300]);
    assert_eq!([picture[0][0], picture[7][7], picture[2][2], picture[8][8]], [0x00FF00, 0x00FF00, 0x800000, 0]);
    assert_eq!((280..300).filter(|&y| picture[y][44] == 0x00FFFF).count(), 1);
}

#[test]
fn a_form_is_worked_with_the_gamepad() {
    let source = "local form = forms.newform(200, 200, 'Options') local box = forms.checkbox(form, 'Grid', 0, 0)
        local list = forms.dropdown(form, { 'two', 'one' }, 0, 20) local name = forms.textbox(form, 'x', 50, 20, nil, 0, 40)
        forms.button(form, 'Go', function() print(forms.ischecked(box), forms.gettext(list), forms.gettext(name)) end, 0, 60)";
    let mut stand = Stand::with(BizHawk, source);
    stand.tap("menu down a a up a down a   a down right down a down a start down a");
    assert_eq!(stand.printed(0), "true two xM");
}

#[test]
fn a_pause_holds_the_machine_until_the_script_or_the_player_ends_it() {
    let source =
        "client.pause() for _ = 1, 3 do emu.yield() end print(emu.framecount(), client.ispaused()) client.unpause()
        emu.frameadvance() client.pause() emu.frameadvance() print(emu.framecount())";
    let mut stand = Stand::with(BizHawk, source);
    assert_eq!(stand.printed(20), "0 true");
    stand.tap("a");
    assert_eq!(stand.printed(0), "2");
}

#[test]
fn the_keyboard_the_mouse_the_speed_and_the_status_get_through() {
    let source =
        "local keys, mouse = input.get(), input.getmouse() print(keys.Q, keys.Shift, keys.Number1, mouse.X, mouse.Left)
        client.speedmode(400) client.speedmode(400) client.exitCode(3)";
    let mut stand = Stand::with(BizHawk, source);
    let keys = ["q", "lshift", "mouse1"].map(String::from).into();
    stand.game.set_devices(Devices { keys, mouse: [12.5, 3.0], ..Devices::default() });
    let printed = Report::Printed("true\ttrue\tnil\t12\ttrue".into());
    assert_eq!(stand.reports(2), [printed, Report::Speed(400), Report::Exit(3)]);
}

#[test]
fn an_error_names_the_scripts_line_and_one_in_a_callback_is_told_once() {
    let failure = Stand::with(BizHawk, "\nclient.openrom('x')").failure();
    assert!(failure.starts_with("test.lua:2: client.openrom is not available in Nine Isles"), "{failure}");
    assert!(
        Stand::with(BizHawk, "\n\nmemory.read_u8(0, 'EWRAM')")
            .failure()
            .starts_with("test.lua:3: there is no memory domain")
    );
    let source = "event.onframeend(function() error('oh') end) emu.frameadvance() emu.frameadvance() print('on')";
    assert_eq!(
        Stand::with(BizHawk, source).reports(3),
        [Report::Problem("test.lua:1: oh".into()), Report::Printed("on".into())]
    );
}
