//! Prints checksums of what the core shows, plays and saves, to compare two architectures. `dist/check` runs it.
//!
//! `play REPLAY FOLDER` plays a replay's first minutes against the rival captains, and leaves a state and a slot there.
//! `load FOLDER` goes on from each of those.

use std::{env, fs, path::Path};

use nineisles_frontend::Core;
use nineisles_runtime::{Pad, replay::read_replay};

const FRAMES: usize = 20_000;
const STATE_PERIOD: usize = 100;
const SLOT: &str = "nineisles/slots/Nine Isles/saved/1.slot";

fn write(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

fn start() -> Core {
    let mut core = Core::ours(&[("nineisles_model", "dmg")]);
    write(&core.folder.path().join("nineisles/menu.json"), br#"{ "mods": { "rivals": true } }"#);
    assert!(core.load(None));
    core
}

fn run(what: &str, core: &mut Core, pads: impl Iterator<Item = u16>) {
    let mut sums = [(); 3].map(|()| crc32fast::Hasher::new());
    for (frame, pad) in pads.enumerate() {
        core.run(pad);
        sums[0].update(bytemuck::cast_slice(&core.exchange.picture));
        sums[1].update(bytemuck::cast_slice(&core.exchange.sound));
        if frame % STATE_PERIOD == 0 {
            sums[2].update(&core.save());
        }
    }
    let [pictures, sound, states] = sums.map(crc32fast::Hasher::finalize);
    println!("{what}: pictures {pictures:08X}, sound {sound:08X}, states {states:08X}");
    assert_eq!(core.exchange.messages, [""; 0]);
}

fn press(core: &mut Core, names: &str) {
    names.split(' ').flat_map(|name| [Pad::named(name).unwrap().0 as u16, 0]).for_each(|pad| core.run(pad));
}

fn main() {
    let (arguments, mut core) = (env::args().skip(1).collect::<Vec<_>>(), start());
    let (home, folder) = (core.folder.clone(), Path::new(arguments.last().expect("a folder")));
    if arguments[0] == "play" {
        let replay = read_replay(&fs::read(&arguments[1]).unwrap()).unwrap();
        assert!(core.restore(&replay.state));
        run("the replay", &mut core, replay.inputs.iter().take(FRAMES).map(|input| input.pad.0 as u16));
        write(&folder.join("state"), &core.save());
        press(&mut core, "x a a start x");
        drop(core);
        write(&folder.join("slot"), &fs::read(home.path().join(SLOT)).unwrap());
    } else {
        write(&home.path().join(SLOT), &fs::read(folder.join("slot")).unwrap());
        press(&mut core, "x a down a a a");
        assert_eq!(nineisles_voyage::helm::Helm::new(&mut core, &nineisles_voyage::CARTRIDGE).seed().0, 1);
        run("from the other's slot", &mut core, std::iter::repeat_n(0, 600));
        assert!(core.restore(&fs::read(folder.join("state")).unwrap()));
        run("from the other's state", &mut core, std::iter::repeat_n(0, 600));
    }
}
