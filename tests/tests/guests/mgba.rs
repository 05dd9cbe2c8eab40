//! mGBA's dialect.

use nineisles_runtime::{
    Report,
    host::{Devices, Dialect::Mgba},
};

use crate::Stand;

fn printed(source: &str, frames: usize) -> String {
    Stand::with(Mgba, source).printed(frames)
}

#[test]
fn callbacks_come_in_order_and_can_be_removed() {
    let source = "for _, name in ipairs({ 'start', 'keysRead', 'reset' }) do callbacks:oneshot(name, function() console:log(name) end) end
        local id id = callbacks:add('frame', function()
          console:warn(emu:currentFrame()) if emu:currentFrame() == 2 then callbacks:remove(id) emu:reset() end end)";
    assert_eq!(printed(source, 5), "start|keysRead|[WARNING] 1|[WARNING] 2|reset");
}

#[test]
fn memory_keys_and_states() {
    let source = "emu:write16(0xC100, 0x1234) emu.memory.sram:write8(0x6000, 7) emu:addKey(C.GB_KEY.SELECT)
        print(emu.memory.wram:read8(0x101), emu:readRange(0xC100, 1), emu.memory.sram:read8(0x6000), emu.memory.cart0:read8(0x147))
        local saved = emu:saveStateBuffer() for _ = 1, 4 do emu:runFrame() end print(emu:read8(0xC001), emu:getKeys())
        print(emu:loadStateBuffer('junk'), emu:loadStateBuffer(saved), emu:currentFrame(), #emu:checksum(C.CHECKSUM.MD5))";
    assert_eq!(printed(source, 6), "18 4 7 3|4 4|false true 0 16");
}

#[test]
fn a_watchpoint_tells_the_old_value_and_the_new() {
    let source = "emu:runFrame() emu:runFrame() emu:write8(0xC000, 9) local id
        id = emu:setWatchpoint(function(hit) print(hit.oldValue, hit.newValue, emu:clearBreakpoint(id)) end, 0xC000, C.WATCHPOINT_TYPE.WRITE)
        emu:setBreakpoint(function() print(pcall(emu.saveStateBuffer)) os.exit(0) end, 0x40)";
    let reports = Stand::with(Mgba, source).reports(3);
    assert!(matches!(&reports[0], Report::Printed(line) if line.contains("in a memory hook")), "{reports:?}");
    assert_eq!(reports[1..], [Report::Exit(0), Report::Printed("9\t10\ttrue".into())]);
}

#[test]
fn a_layer_shows_what_is_painted_on_its_image() {
    let source = "local layer = canvas:newLayer(8, 8) local painter = image.newPainter(layer.image)
        painter:setFill(true) painter:setFillColor(0xFF0000FF) painter:setStrokeWidth(1) painter:setStrokeColor(0xFFFF0000)
        painter:drawRectangle(0, 0, 8, 8) layer.image:setPixel(4, 4, 0x11223344) layer.image:save('a.png')
        print(image.load(script.dir .. '/a.png'):getPixel(4, 4) == 0x11223344, image.load('none.png'))
        layer:setPosition(20, 10) layer:update()";
    let mut stand = Stand::with(Mgba, source);
    assert_eq!(stand.printed(2), "true nil");
    assert_eq!([stand.picture()[10][20], stand.picture()[11][21]], [0xFF0000, 0x0000FF]);
}

#[test]
fn a_text_buffer_can_show_beside_the_game_and_is_printed_at_the_end() {
    let source = "local buffer = console:createBuffer('Party') buffer:setSize(6, 3)
        buffer:print('héllo world\\nx') buffer:moveCursor(1, 0) buffer:print('É')";
    let mut stand = Stand::with(Mgba, source);
    stand.tap("menu down a a up a down a a menu");
    let picture = stand.picture();
    assert!(picture.width() > 320 && (0..40).any(|y| picture[y][320..].contains(&0xFFFFFF)));
    stand.game.close();
    assert_eq!(stand.printed(0), "[Party]\nhÉllo \nworld\nx");
}

#[test]
fn a_bucket_outlasts_the_script_and_keys_are_told() {
    let source = "local bucket = storage:getBucket('own') bucket.runs = (bucket.runs or 0) + 1 print(bucket.runs)
        callbacks:add('key', function(event) print(event.key == C.KEY.F1, event.state) end)";
    let mut stand = Stand::with(Mgba, source);
    stand.game.set_devices(Devices { keys: vec!["f1".into()], ..Devices::default() });
    assert_eq!(stand.printed(2), "1|true 1");
    stand.game.set_devices(Devices::default());
    stand.tap("menu down a a down down a menu");
    assert_eq!(stand.printed(1), "true 0|2");
}
