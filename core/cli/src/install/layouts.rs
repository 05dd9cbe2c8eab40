//! Where each kind of RetroArch keeps its things.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use nineisles_host::RetroArchConfig;

const CONFIG: &str = RetroArchConfig::FILE_NAME;
/// What a distribution's RetroArch starts from, until it has a configuration of the user's.
const SYSTEM_CONFIG: &str = "/etc/retroarch.cfg";
const FLATPAK: &str = ".var/app/org.libretro.RetroArch/config/retroarch";
const STEAM: &str = ".local/share/Steam/steamapps/common/RetroArch";
/// The Flatpak's own files, which nobody can change.
const SANDBOX: &str = "/app";

pub struct Layout {
    pub kind: &'static str,
    config: RetroArchConfig,
}

impl Layout {
    pub fn read(kind: &'static str, config: &Path) -> Result<Self> {
        Ok(Layout {
            kind,
            config: RetroArchConfig::read(config).with_context(|| format!("cannot read {}", config.display()))?,
        })
    }

    pub fn find_all() -> Result<Vec<Self>> {
        let user = env::home_dir().context("there is no home folder")?;
        let native = RetroArchConfig::native_home().unwrap_or_default();
        let mut layouts = Vec::new();
        for (kind, home) in
            [("RetroArch", native), ("Flatpak RetroArch", user.join(FLATPAK)), ("Steam RetroArch", user.join(STEAM))]
        {
            if home.join(CONFIG).exists() {
                layouts.push(Layout::read(kind, &home.join(CONFIG))?);
            } else if kind == "RetroArch" && which::which("retroarch").is_ok() {
                let text = fs::read_to_string(SYSTEM_CONFIG).unwrap_or_default();
                layouts.push(Layout { kind, config: RetroArchConfig { home, text } });
            } else if kind != "RetroArch" && home.is_dir() {
                layouts.push(Layout { kind, config: RetroArchConfig { home, text: String::new() } });
            }
        }
        Ok(layouts)
    }

    /// The folder of its configuration.
    pub fn home(&self) -> &Path {
        &self.config.home
    }

    pub fn cores(&self) -> PathBuf {
        self.config.folder("libretro_directory", "cores")
    }

    pub fn infos(&self) -> PathBuf {
        self.config.path("libretro_info_path").unwrap_or_else(|| self.cores())
    }

    pub fn system(&self) -> PathBuf {
        self.config.system_folder()
    }

    pub fn thumbnails(&self) -> PathBuf {
        self.config.folder("thumbnails_directory", "thumbnails")
    }

    pub fn playlists(&self) -> PathBuf {
        self.config.folder("playlist_directory", "playlists")
    }

    pub fn is_sealed(&self, path: &Path) -> bool {
        self.home().ends_with(FLATPAK) && path.starts_with(SANDBOX)
    }
}
