//! Where each kind of RetroArch keeps its things.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

const CONFIG: &str = "retroarch.cfg";
/// What a distribution's RetroArch starts from, until it has a configuration of the user's.
const SYSTEM_CONFIG: &str = "/etc/retroarch.cfg";
const FLATPAK: &str = ".var/app/org.libretro.RetroArch/config/retroarch";
const STEAM: &str = ".local/share/Steam/steamapps/common/RetroArch";
/// The Flatpak's own files, which nobody can change.
const SANDBOX: &str = "/app";

pub struct Layout {
    pub kind: &'static str,
    /// The folder of its configuration.
    pub home: PathBuf,
    settings: String,
}

impl Layout {
    pub fn read(kind: &'static str, config: &Path) -> Result<Self> {
        let bytes = fs::read(config).with_context(|| format!("cannot read {}", config.display()))?;
        let home = std::path::absolute(config)?.parent().unwrap_or(config).into();
        Ok(Layout { kind, home, settings: String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').into() })
    }

    pub fn find_all() -> Result<Vec<Self>> {
        let user = env::home_dir().context("there is no home folder")?;
        let native = dirs::config_dir().unwrap_or_default().join(if cfg!(target_os = "linux") {
            "retroarch"
        } else {
            "RetroArch"
        });
        let mut layouts = Vec::new();
        for (kind, home) in
            [("RetroArch", native), ("Flatpak RetroArch", user.join(FLATPAK)), ("Steam RetroArch", user.join(STEAM))]
        {
            if home.join(CONFIG).exists() {
                layouts.push(Layout::read(kind, &home.join(CONFIG))?);
            } else if kind == "RetroArch" && which::which("retroarch").is_ok() {
                layouts.push(Layout { kind, home, settings: fs::read_to_string(SYSTEM_CONFIG).unwrap_or_default() });
            } else if kind != "RetroArch" && home.is_dir() {
                layouts.push(Layout { kind, home, settings: String::new() });
            }
        }
        Ok(layouts)
    }

    /// `~` is the user's home, and `:` the folder of a portable RetroArch.
    fn setting(&self, key: &str) -> Option<PathBuf> {
        let (_, value) =
            self.settings.lines().filter_map(|line| line.split_once('=')).find(|entry| entry.0.trim() == key)?;
        let value = value
            .trim()
            .strip_prefix('"')
            .map_or(value.split_whitespace().next(), |quoted| quoted.split('"').next())?;
        let within = |base: &Path| base.join(value[1..].trim_start_matches(['/', '\\']));
        match value.chars().next().filter(|_| value != "default")? {
            '~' => Some(within(&env::home_dir()?)),
            ':' => Some(within(&self.home)),
            _ => Some(self.home.join(value)),
        }
    }

    fn folder(&self, key: &str, default: &str) -> PathBuf {
        self.setting(key).unwrap_or_else(|| self.home.join(default))
    }

    pub fn cores(&self) -> PathBuf {
        self.folder("libretro_directory", "cores")
    }

    pub fn infos(&self) -> PathBuf {
        self.setting("libretro_info_path").unwrap_or_else(|| self.cores())
    }

    pub fn system(&self) -> PathBuf {
        self.folder("system_directory", "system")
    }

    pub fn thumbnails(&self) -> PathBuf {
        self.folder("thumbnails_directory", "thumbnails")
    }

    pub fn playlists(&self) -> PathBuf {
        self.folder("playlist_directory", "playlists")
    }

    pub fn is_sealed(&self, path: &Path) -> bool {
        self.home.ends_with(FLATPAK) && path.starts_with(SANDBOX)
    }
}
