//! Character maps, which turn text into bytes.

use crate::error::Outcome;

struct Charmap {
    name: String,
    entries: Vec<(String, Vec<u8>)>,
}

pub struct Charmaps {
    all: Vec<Charmap>,
    current: usize,
}

impl Default for Charmaps {
    fn default() -> Self {
        Charmaps { all: vec![Charmap { name: "main".into(), entries: vec![] }], current: 0 }
    }
}

impl Charmaps {
    /// It is empty, and becomes the current one.
    pub fn create(&mut self, name: String) -> Outcome {
        if self.select(&name).is_ok() {
            return Err(format!("there is already a character map `{name}`"));
        }
        self.current = self.all.len();
        self.all.push(Charmap { name, entries: vec![] });
        Ok(())
    }

    pub fn select(&mut self, name: &str) -> Outcome {
        let found = self.all.iter().position(|charmap| charmap.name == name);
        self.current = found.ok_or_else(|| format!("there is no character map `{name}`"))?;
        Ok(())
    }

    pub fn add(&mut self, text: String, codes: Vec<u8>) {
        self.all[self.current].entries.push((text, codes));
    }

    /// As source text. It leaves `main` current.
    pub fn source(&self) -> String {
        let mut source = String::new();
        for Charmap { name, entries } in &self.all[1..] {
            source += &format!("NEWCHARMAP {name}\n");
            for (text, codes) in entries {
                source +=
                    &format!("CHARMAP {text:?}{}\n", codes.iter().map(|code| format!(", {code}")).collect::<String>());
            }
        }
        source + "SETCHARMAP main\n"
    }

    /// Takes the longest entry that fits at each place. The rest stays UTF-8.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
        while !rest.is_empty() {
            let matches = self.all[self.current].entries.iter().filter(|entry| rest.starts_with(entry.0.as_bytes()));
            let longest = matches.map(|(entry, codes)| (entry.len(), &codes[..])).max_by_key(|entry| entry.0);
            let (length, codes) = longest.unwrap_or((1, &rest[..1]));
            bytes.extend(codes);
            rest = &rest[length..];
        }
        bytes
    }
}
