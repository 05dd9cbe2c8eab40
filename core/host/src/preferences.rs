//! The file of what the menu's own pages set.

use nineisles_runtime::host::Preferences;

use crate::{files::text_of, folder::Folder, notices::Notices};

const FILE: &str = "menu.json";
const VERSION: u32 = 1;
const MAX_SIZE: usize = 1 << 20;

pub struct PreferencesFile {
    pub current: Preferences,
    folder: Folder,
    /// A file that could be neither read nor set aside is not written over.
    is_writable: bool,
}

impl PreferencesFile {
    /// A damaged file is set aside, so that it costs only the choices in it.
    pub fn open(folder: Folder, notices: &Notices) -> Self {
        let mut file = PreferencesFile { current: Preferences::default(), folder, is_writable: false };
        let Some(bytes) = notices.check(file.folder.read(FILE, MAX_SIZE)) else { return file };
        match bytes.map_or(Ok(Preferences::default()), |bytes| serde_json::from_str(&text_of(&bytes))) {
            Ok(preferences) => (file.current, file.is_writable) = (preferences, true),
            Err(cause) => {
                let aside = file.folder.take_from(&file.folder, FILE, "menu damaged", "json");
                file.is_writable = aside.is_ok();
                let whereabouts = aside.map(|name| format!(". It is now {name}")).unwrap_or_default();
                notices.check::<()>(Err(file.folder.failure("read", FILE, cause) + &whereabouts));
            }
        }
        file
    }

    /// Returns the job that writes the file.
    pub fn set(&mut self, preferences: Preferences) -> impl FnOnce() -> Result<(), String> + use<> {
        self.current = Preferences { version: VERSION, ..preferences };
        let (folder, is_writable, text) =
            (self.folder.clone(), self.is_writable, serde_json::to_string_pretty(&self.current));
        move || match is_writable {
            true => folder.write(FILE, text.map_err(|cause| cause.to_string())?.as_bytes()),
            false => Err(folder.failure("write", FILE, "it could not be read; mend or remove it")),
        }
    }
}
