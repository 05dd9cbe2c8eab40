//! The files of what the menu's own pages set.

use serde::{Serialize, de::DeserializeOwned};

use crate::{files::text_of, folder::Folder, notices::Notices};

pub const VERSION: u32 = 1;
const MAX_SIZE: usize = 1 << 20;

pub struct PreferencesFile<T> {
    pub current: T,
    /// The file's name, without `.json`.
    stem: &'static str,
    folder: Folder,
    /// A file that could be neither read nor set aside is not written over.
    is_writable: bool,
}

impl<T: Default + Serialize + DeserializeOwned> PreferencesFile<T> {
    /// A damaged file is set aside, so that it costs only the choices in it.
    pub fn open(folder: Folder, stem: &'static str, notices: &Notices) -> Self {
        let mut file = PreferencesFile { current: T::default(), stem, folder, is_writable: false };
        let name = &format!("{stem}.json");
        let Some(bytes) = notices.check(file.folder.read(name, MAX_SIZE)) else { return file };
        match bytes.map_or(Ok(T::default()), |bytes| serde_json::from_str(&text_of(&bytes))) {
            Ok(preferences) => (file.current, file.is_writable) = (preferences, true),
            Err(cause) => {
                let aside = file.folder.take_from(&file.folder, name, &format!("{stem} damaged"), "json");
                file.is_writable = aside.is_ok();
                let whereabouts = aside.map(|name| format!(". It is now {name}")).unwrap_or_default();
                notices.check::<()>(Err(file.folder.failure("read", name, cause) + &whereabouts));
            }
        }
        file
    }

    /// Returns the job that writes the file.
    pub fn set(&mut self, preferences: T) -> impl FnOnce() -> Result<(), String> + use<T> {
        self.current = preferences;
        let name = format!("{}.json", self.stem);
        let (folder, is_writable, text) =
            (self.folder.clone(), self.is_writable, serde_json::to_string_pretty(&self.current));
        move || match is_writable {
            true => folder.write(&name, text.map_err(|cause| cause.to_string())?.as_bytes()),
            false => Err(folder.failure("write", &name, "it could not be read; mend or remove it")),
        }
    }
}
