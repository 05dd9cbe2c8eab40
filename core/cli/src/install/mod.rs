//! `nineisles install`

mod layouts;
mod ledger;
mod playlist;

use std::{
    fs,
    io::{self, Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use layouts::Layout;
use ledger::{Ledger, OUR_FOLDER};
use nineisles_bundle::{EXAMPLE_MODS, INFO, LIBRARY};
use nineisles_gameboy::Buttons;
use nineisles_pirate::LoadedGame;
use nineisles_runtime::settings;
use nineisles_voyage::{CARTRIDGE, helm::Helm};
use playlist::NAME;

/// By when the title has faded in.
const TITLE_FRAMES: usize = 100;

/// Put the core, the example mods and a playlist entry where this machine's RetroArch looks
#[derive(clap::Args)]
pub struct Install {
    /// Only for the RetroArch with this retroarch.cfg. The default is each native, Flatpak and Steam one that is found
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Remove what was installed. Saves, settings and mods that you have changed stay
    #[arg(long)]
    undo: bool,
}

fn say(verb: &str, path: &Path) -> io::Result<()> {
    writeln!(stdout(), "  {verb} {}", path.display())
}

fn title_picture() -> Result<Vec<u8>> {
    let mut game = LoadedGame::new(None, settings::config(|_| None))?;
    Helm::new(&mut game, &CARTRIDGE).hold(Buttons::NONE, TITLE_FRAMES);
    Ok(crate::games::screenshot(&game))
}

/// For a shell.
fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

struct Installer<'a> {
    layout: &'a Layout,
    ledger: Ledger,
    is_whole: bool,
}

impl Installer<'_> {
    /// `setting` names the folder in RetroArch's menu.
    fn put(&mut self, path: &Path, bytes: &[u8], setting: &str) -> Result<()> {
        let is_sealed = self.layout.is_sealed(path);
        let written =
            if is_sealed { Err(io::ErrorKind::ReadOnlyFilesystem.into()) } else { self.ledger.write(path, bytes) };
        let Err(cause) = written else { return Ok(say("wrote", path)?) };
        if fs::read(path).is_ok_and(|there| there == bytes) {
            return Ok(say("found", path)?);
        }
        self.is_whole = false;
        eprintln!("  cannot write {}: {cause}", path.display());
        eprintln!(
            "    In RetroArch, set Settings > Directory > {setting} to a folder of your own, quit it, and run this again."
        );
        eprintln!("    What is in the old folder will have to be copied, or fetched again with the Online Updater.");
        let spare = self.layout.home().join("nineisles-to-copy").join(path.file_name().unwrap_or_default());
        if !is_sealed && cause.kind() == io::ErrorKind::PermissionDenied && self.ledger.write(&spare, bytes).is_ok() {
            eprintln!("    Or: sudo install -D -m 644 {} {}", quoted(&spare), quoted(path));
        }
        Ok(())
    }

    fn offer(&mut self, path: &Path, bytes: &[u8], setting: &str) -> Result<()> {
        if self.ledger.is_the_users(path) { Ok(say("kept your", path)?) } else { self.put(path, bytes, setting) }
    }

    fn install(&mut self) -> Result<()> {
        let (layout, core) = (self.layout, self.layout.cores().join(LIBRARY.name));
        self.put(&core, LIBRARY.bytes, "Cores")?;
        self.put(&layout.infos().join(INFO.name), INFO.bytes, "Core Info")?;
        let ours = layout.system().join(OUR_FOLDER);
        let cartridge = ours.join(format!("{NAME}.gb"));
        self.offer(&cartridge, CARTRIDGE.rom, "System/BIOS")?;
        EXAMPLE_MODS
            .iter()
            .try_for_each(|file| self.offer(&ours.join("mods").join(file.name), file.bytes, "System/BIOS"))?;
        let (thumbnails, title) = (layout.thumbnails().join(NAME), title_picture()?);
        for kind in ["Named_Boxarts", "Named_Snaps", "Named_Titles"] {
            self.offer(&thumbnails.join(kind).join(format!("{NAME}.png")), &title, "Thumbnails")?;
        }
        let playlists = layout.playlists();
        let playlist = playlists.join(format!("{NAME}.lpl"));
        crate::output::writing(&playlist, |path| {
            self.ledger.make_folder(&playlists).and_then(|()| playlist::set_entry(path, Some([&cartridge, &core])))
        })?;
        say("wrote", self.ledger.playlist.insert(playlist))?;
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        if let Some(playlist) = &self.ledger.playlist {
            crate::output::writing(playlist, |path| playlist::set_entry(path, None))?;
            say("took the game out of", playlist)?;
        }
        let core_files = [self.layout.cores().join(LIBRARY.name), self.layout.infos().join(INFO.name)];
        let mut paths: Vec<PathBuf> =
            self.ledger.files.keys().chain(&core_files).filter(|path| path.exists()).cloned().collect();
        paths.sort();
        paths.dedup();
        for path in paths {
            if self.ledger.is_the_users(&path) && !core_files.contains(&path) {
                say("kept your", &path)?;
            } else if let Err(cause) = fs::remove_file(&path) {
                self.is_whole = false;
                eprintln!("  cannot remove {}: {cause}\n    Try: sudo rm {}", path.display(), quoted(&path));
            } else {
                say("removed", &path)?;
            }
        }
        Ok(())
    }
}

impl Install {
    pub fn run(self) -> Result<()> {
        let layouts =
            self.config.map_or_else(Layout::find_all, |config| Ok(vec![Layout::read("RetroArch", &config)?]))?;
        ensure!(
            !layouts.is_empty(),
            "no RetroArch was found; start yours once, or name its retroarch.cfg with --config"
        );
        let mut is_whole = true;
        for layout in &layouts {
            writeln!(stdout(), "{}, in {}:", layout.kind, layout.home().display())?;
            let mut installer = Installer { layout, ledger: Ledger::read(layout)?, is_whole: true };
            if self.undo {
                installer.undo()?;
                installer.ledger.close(layout.home());
            } else {
                installer.ledger.save(layout.home())?;
                let outcome = installer.install();
                installer.ledger.save(layout.home()).and(outcome)?;
            }
            is_whole &= installer.is_whole;
        }
        ensure!(is_whole, "some files could not be changed; the lines above say what to do");
        let last = if self.undo {
            "Your saves and settings are as they were."
        } else {
            "Start RetroArch, and open the playlist Nine Isles."
        };
        Ok(writeln!(stdout(), "{last}")?)
    }
}
