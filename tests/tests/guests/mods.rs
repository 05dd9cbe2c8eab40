//! What mods can do that the dialects are built on. For a mod, all of it must roll back.

use nineisles_gameboy::Config;
use nineisles_host::Places;
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Pad, Purpose, Report};
use nineisles_tests::games::connect;

use crate::Stand;

#[test]
fn hooks_that_are_set_and_removed_late_roll_back() {
    let source = "local function count() state.hits = (state.hits or 0) + 1 end
        local early = memory.on_execute(0x40, function() state.early = true end) memory.declare_hook(count)
        emu.on('frame', function()
          if emu.frames() == 3 then state.id = memory.on_write(0xC000, count) memory.remove_hook(early) state.early = nil end
          if emu.frames() == 6 then memory.remove_hook(state.id) end
          if emu.frames() == 9 then print(state.hits, state.early, pcall(memory.on_read, 0, print)) end end)";
    let mut stand = Stand::with_mod(source);
    stand.printed(4);
    let state = stand.save(Purpose::User);
    for _ in 0..2 {
        assert_eq!((0..5).find_map(|_| stand.game.run_frame_twice(Pad(0))), None);
        let text = stand.printed(0);
        assert!(text.starts_with("3 nil false") && text.contains("memory.declare_hook"), "{text}");
        stand.game.load_state(&state, Purpose::User).unwrap();
    }
}

#[test]
fn a_mod_reads_pixels_shows_layers_and_keeps_states() {
    let source = "local image = gui.new_image(20, 20) image:text(0, 0, 'éア', 0xFF00FF00, '5x8')
        emu.on('draw', function()
          local own = gui.get_pixel(0, 0) gui.pixel(0, 0, 'red') assert(gui.get_pixel(0, 0) == own and not gui.get_pixel(160, 0))
          assert(gui.capture():get(0, 0) == own | 0xFF000000) gui.margins(10, 0, 0, 0) gui.show(image, -20, 0, true) end)
        emu.on('frame', function()
          if emu.frames() == 2 then storage.set('saved', emu.save_state()) end
          if emu.frames() == 5 and not state.is_back then state.is_back = emu.load_state(storage.get('saved')) print(emu.frames()) end end)";
    let mut stand = Stand::with_mod(source);
    assert_eq!((0..7).find_map(|_| stand.game.run_frame_twice(Pad(0))), None);
    assert_eq!(stand.printed(0), "2");
    let picture = stand.picture();
    assert!(picture.width() == 340 && (0..8).filter(|&y| picture[y][..20].contains(&0x00FF00)).count() >= 7);
}

#[test]
fn a_room_with_no_way_out_or_on_is_reported_as_it_loads() {
    let hermit = include_str!("../../../scripts/examples/hermit.lua");
    let reports_of = |source: String| {
        let (folder, mut game) = (tempfile::tempdir().unwrap(), LoadedGame::new(None, Config::default()).unwrap());
        std::fs::write(folder.path().join("room.lua"), source).unwrap();
        connect(&mut game, Places { mod_files: vec![folder.path().join("room.lua")], ..Places::default() });
        game.take_reports()
    };
    let fault = |text: &str| [Report::Problem(format!("room: the room GullLanding has no way {text}"))];
    assert_eq!(reports_of(hermit.into()), []);
    assert_eq!(reports_of(hermit.replace("#.o....,.#", "##########")), fault("on, and no prize"));
    assert_eq!(
        reports_of(hermit.replace("4, 7, THE_SHIP, 0", "4, 3, MAP_GullTerraces, 1").replace('X', "~")),
        fault("out")
    );
}
