//! Converts the art and the music, writes out the script format, then assembles and links the cartridge.

mod art;
mod music;
mod score;
mod script;

use std::{
    env,
    error::Error,
    fs,
    io::Write,
    num::NonZeroU16,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::ZlibEncoder};
use nineisles_assembler::{Layout, Object};

/// The banks after it are kept for the rooms of mods.
const LAST_OWN_BANK: NonZeroU16 = NonZeroU16::new(23).unwrap();

fn build(out: &Path) -> Result<(), Box<dyn Error>> {
    for (folder, convert) in [("art", art::convert as fn(&_, &_) -> _), ("music", music::convert)] {
        fs::create_dir_all(out.join(folder))?;
        fs::read_dir(folder)?.try_for_each(|file| convert(&file?.path(), &out.join(folder)))?;
    }
    fs::write(out.join("script_format.inc"), script::include_file())?;
    let object = Object::from_file("main.asm", &["game".into(), out.into()])?;
    for (name, layout) in [("packed", Layout::Packed), ("scrambled", Layout::Scrambled(LAST_OWN_BANK))] {
        let image = object.link(layout)?;
        fs::write(out.join(format!("{name}.gb")), &image.rom)?;
        fs::write(out.join(format!("{name}.sym")), image.symbol_file())?;
        let mut prelude =
            ZlibEncoder::new(fs::File::create(out.join(format!("{name}.inc.zlib")))?, Compression::best());
        prelude.write_all(script::prelude(&object, &image).as_bytes())?;
        prelude.finish()?;
        fs::write(out.join(format!("{name}.txt")), image.usage_report())?;
    }
    let constants = object.exported_constants().iter().map(|(name, value)| {
        let kind = if u8::try_from(*value).is_ok() { "u8" } else { "i32" };
        format!("pub const {name}: {kind} = {value};\n")
    });
    Ok(fs::write(out.join("constants.rs"), constants.collect::<String>())?)
}

fn main() {
    println!("cargo::rerun-if-changed=game\ncargo::rerun-if-changed=art\ncargo::rerun-if-changed=music");
    if let Err(error) = build(&PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"))) {
        println!("cargo::error={error}");
    }
}
