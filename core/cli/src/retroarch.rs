//! Finds RetroArch, and gives it a folder of our own to live in.

use std::{
    env, fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use nineisles_bundle::{INFO, LIBRARY};
use which::which;

use crate::output::{write_file, writing};

/// The cache could describe an older core, and GameMode floods the terminal where it has no D-Bus.
const ALWAYS: &str = "core_info_cache_enable = false\ngamemode_enable = false\n";
const INSTALL: &str = "apt-get update && apt-get install -y retroarch";

/// Installs Debian's package if RetroArch is missing: at once for root, and after asking for anyone else.
pub fn ensure_installed() -> Result<()> {
    // Even `retroarch --version` would write to the user's configuration.
    if which("retroarch").is_ok() {
        return Ok(());
    }
    ensure!(
        which("apt-get").is_ok(),
        "RetroArch is not installed; get it from https://www.retroarch.com and put it on the PATH"
    );
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0");
    let missing = format!("RetroArch is not installed; install it with: sudo sh -c '{INSTALL}'");
    if !is_root {
        ensure!(io::stdin().is_terminal(), missing);
        eprint!("RetroArch is not installed. Install it now, with sudo apt-get? [y/N] ");
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        ensure!(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"), missing);
    }
    eprintln!("Installing RetroArch: {INSTALL}");
    let words = &["sudo", "env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", INSTALL][usize::from(is_root)..];
    let status = Command::new(words[0]).args(&words[1..]).stdout(io::stderr()).status();
    ensure!(status.is_ok_and(|status| status.success()), missing);
    Ok(())
}

/// A folder that holds the core, the saves and all of RetroArch's configuration, so that the user's own is left alone.
pub struct Den {
    folder: PathBuf,
}

impl Den {
    /// `settings` are lines of `retroarch.cfg` that win over whatever has been saved there.
    pub fn furnish(folder: &Path, settings: &str) -> Result<Self> {
        let den = Den { folder: std::path::absolute(folder)? };
        let mut settings = settings.to_string();
        for (key, name) in [
            ("libretro_directory", "cores"),
            ("libretro_info_path", "cores"),
            ("savefile_directory", "saves"),
            ("savestate_directory", "states"),
            ("screenshot_directory", "screenshots"),
            ("system_directory", "system"),
        ] {
            let path = den.folder.join(name);
            writing(&path, |path| fs::create_dir_all(path))?;
            settings += &path_setting(key, &path)?;
        }
        writing(&den.mods(), |path| fs::create_dir_all(path))?;
        for file in [&LIBRARY, &INFO] {
            write_file(&den.folder.join("cores").join(file.name), file.bytes)?;
        }
        write_file(&den.folder.join("nineisles.cfg"), (settings + ALWAYS).as_bytes())?;
        Ok(den)
    }

    pub fn mods(&self) -> PathBuf {
        self.folder.join("system/nineisles/mods")
    }

    pub fn command(&self, rom: Option<&Path>) -> Result<Command> {
        let mut command = Command::new("retroarch");
        // The settings' name is relative, because RetroArch would split a path at any `|` in it.
        command.current_dir(&self.folder).arg("--appendconfig=nineisles.cfg");
        // RetroArch writes under the home folder whatever XDG_CONFIG_HOME says. X11 still needs its key from there.
        command.env("HOME", &self.folder).env_remove("XDG_CONFIG_HOME");
        if env::var_os("XAUTHORITY").is_none() {
            command.envs(env::home_dir().map(|home| ("XAUTHORITY", home.join(".Xauthority"))));
        }
        command
            .arg("-L")
            .arg(self.folder.join("cores").join(LIBRARY.name))
            .args(rom.map(std::path::absolute).transpose()?);
        // Version 1.14 aborts where there is no D-Bus otherwise.
        command.env("DBUS_FATAL_WARNINGS", "0");
        if env::var_os("DBUS_SESSION_BUS_ADDRESS").is_none() {
            command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        }
        Ok(command)
    }
}

pub fn path_setting(key: &str, path: &Path) -> Result<String> {
    let text =
        path.to_str().with_context(|| format!("RetroArch needs paths in UTF-8, and {} is not", path.display()))?;
    if text.contains(['"', '\n', '\r']) {
        bail!("RetroArch's settings cannot hold the path {text:?}, which has a quote or a line break in it");
    }
    Ok(format!("{key} = \"{text}\"\n"))
}
