//! The mods that come with the core.

use nineisles_runtime::{
    MENU_SOURCE,
    host::{BundledFile, ModPath},
};
use sha2::{Digest, Sha256};

macro_rules! bundled {
    ($owner:literal, $path:literal, $file:literal) => {
        BundledFile { owner: $owner, path: $path, text: include_str!(concat!("../../../scripts/", $file)) }
    };
}

const MEMORY_TOOLS: BundledFile = bundled!("memory_tools", "", "memory_tools.lua");
/// Prints serial output and `ld d,d` messages.
pub const DEBUG_OUTPUT: BundledFile = bundled!("debug_output", "", "debug_output.lua");

/// In the order that they run in.
pub static BUNDLED_MODS: &[BundledFile] = &[
    bundled!("slots", "", "slots.lua"),
    bundled!("seeds", "", "seeds.lua"),
    bundled!("export", "", "export.lua"),
    bundled!("speedrun", "", "speedrun.lua"),
    bundled!("rivals", "", "rivals/main.lua"),
    bundled!("rivals", "seamanship.inc", "rivals/seamanship.inc"),
    bundled!("rivals", "meg.bdscript", "rivals/meg.bdscript"),
    bundled!("rivals", "tom.bdscript", "rivals/tom.bdscript"),
    bundled!("rivals", "fox.bdscript", "rivals/fox.bdscript"),
    MEMORY_TOOLS,
    DEBUG_OUTPUT,
];

/// A line for each file that an earlier release bundled, which starts with its SHA-256.
const RELEASED: &str = include_str!("released-mods.txt");

/// Whether a mod's file is one that this release bundles, or that an earlier one did. The memory tools do not
/// count: they show what the game hides, so a replay has to name them.
pub fn is_bundled(file: &ModPath, source: &[u8]) -> bool {
    if &*file.owner == MEMORY_TOOLS.owner {
        return false;
    }
    let own_files = BUNDLED_MODS.iter().filter(|own| own.owner == &*file.owner).map(|own| own.text);
    let digest = || format!("{:x} {}", Sha256::digest(source), file.owner);
    own_files.chain([MENU_SOURCE]).any(|text| text.as_bytes() == source)
        || RELEASED.lines().any(|line| line == digest())
}
