//! A `.bdx` file.

pub const NAME_SIZE: usize = 16;
/// For a file, and for each of the three sizes in its header.
pub const MAX_SIZE: usize = 1 << 20;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("it ends inside its header or its list of triggers")]
    Truncated,
    #[error("it has more than {MAX_SIZE} bytes")]
    TooLong,
    #[error("it asks for {1} bytes of {0}, and can have {MAX_SIZE}")]
    TooGreedy(&'static str, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trigger {
    pub key: u32,
    pub entry: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub name: [u8; NAME_SIZE],
    /// In bytes.
    pub work_size: u32,
    pub stack_size: u32,
    pub temp_size: u32,
    pub triggers: Vec<Trigger>,
    /// All of the file after its name. A code address counts its words.
    pub text: Vec<u8>,
}

/// The first address after a header with that many triggers.
pub fn first_address(triggers: usize) -> u32 {
    10 + 4 * triggers as u32
}

impl Program {
    pub fn parse(file: &[u8]) -> Result<Self, FileError> {
        if file.len() > MAX_SIZE {
            return Err(FileError::TooLong);
        }
        let (&name, text) = file.split_first_chunk().ok_or(FileError::Truncated)?;
        let (sizes, rest) = text.as_chunks().0.split_first_chunk().ok_or(FileError::Truncated)?;
        let sizes @ [work_size, stack_size, temp_size] = sizes.map(u32::from_le_bytes);
        let mut named = ["work memory", "frame stack", "operand stack"].into_iter().zip(sizes);
        if let Some((what, size)) = named.find(|&(_, size)| size as usize > MAX_SIZE) {
            return Err(FileError::TooGreedy(what, size));
        }
        let pairs = rest.as_chunks().0.iter().map(|pair| pair.map(u32::from_le_bytes));
        let count = pairs.clone().position(|pair| pair == [0, 0]).ok_or(FileError::Truncated)?;
        let triggers = pairs.take(count).map(|[key, entry]| Trigger { key, entry }).collect();
        let text = [text, &[0][..text.len() % 2]].concat();
        Ok(Program { name, work_size, stack_size, temp_size, triggers, text })
    }

    pub fn to_file(&self) -> Vec<u8> {
        [&self.name[..], &self.text].concat()
    }

    pub fn name(&self) -> String {
        let letters = self.name.iter().take_while(|&&letter| letter != 0);
        letters.map(|&letter| if (b' '..=b'~').contains(&letter) { letter.into() } else { '?' }).collect()
    }

    /// The first trigger with that key wins.
    pub fn entry(&self, key: u32) -> Option<u32> {
        self.triggers.iter().find(|trigger| trigger.key == key).map(|trigger| trigger.entry)
    }
}
