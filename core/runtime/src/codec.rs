//! The one binary encoding, and the envelope of the files that use it.

use std::io::{Read, Write};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Serialize, de::DeserializeOwned};

/// No single value has more bytes, so a damaged length cannot ask for more memory at once.
const MAX_VALUE_SIZE: usize = 64 << 20;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("plain data encodes")
}

/// Returns how many bytes `value` took, if they fit.
pub fn encode_into(value: &impl Serialize, bytes: &mut [u8]) -> Option<usize> {
    bincode::serde::encode_into_slice(value, bytes, bincode::config::standard()).ok()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    Decoder(bytes).take()
}

/// Decodes values one after another. It holds the bytes that are left.
pub struct Decoder<'a>(pub &'a [u8]);

impl Decoder<'_> {
    pub fn take<T: DeserializeOwned>(&mut self) -> Option<T> {
        self.take_within(MAX_VALUE_SIZE)
    }

    /// Takes a value of at most `max_size` bytes. A list of empty strings takes 24 times its size once it is decoded.
    pub fn take_within<T: DeserializeOwned>(&mut self, max_size: usize) -> Option<T> {
        let config = bincode::config::standard().with_limit::<{ 8 * MAX_VALUE_SIZE }>();
        let window = &self.0[..self.0.len().min(max_size)];
        let (value, size) = bincode::serde::borrow_decode_from_slice(window, config).ok()?;
        self.0 = &self.0[size..];
        Some(value)
    }

    /// Takes a list of at most `max_count` items.
    pub fn take_list<T>(&mut self, max_count: usize, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let count = self.take::<usize>().filter(|&count| count <= max_count)?;
        (0..count).map(|_| item(self)).collect()
    }
}

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    // A backup is packed while the game waits. The higher levels take several times as long, for a tenth less.
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes every write")
}

/// Gives nothing for damaged bytes, and for those that unpack to more than `limit`.
pub fn unpack(bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut unpacked = Vec::new();
    ZlibDecoder::new(bytes).take(limit as u64 + 1).read_to_end(&mut unpacked).ok()?;
    (unpacked.len() <= limit).then_some(unpacked)
}

/// A kind of file: eight bytes that name it, its version, a CRC-32 of the contents, and the contents.
pub struct Envelope {
    pub magic: &'static [u8; 8],
    /// The version that is written, which is also the last that can be read.
    pub version: u32,
    pub noun: &'static str,
}

impl Envelope {
    pub fn wrap(&self, contents: &[u8]) -> Vec<u8> {
        [self.magic, &self.version.to_le_bytes()[..], &crc32fast::hash(contents).to_le_bytes(), contents].concat()
    }

    /// Returns the file's version and its contents.
    pub fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), String> {
        let foreign = || format!("it is not a Nine Isles {}", self.noun);
        let (version, rest) = file.strip_prefix(self.magic).and_then(<[u8]>::split_first_chunk).ok_or_else(foreign)?;
        match (u32::from_le_bytes(*version), rest.split_first_chunk()) {
            (version, _) if version > self.version => {
                Err(format!("it has format version {version}, from a later release"))
            }
            (version @ 1.., Some((sum, contents))) if crc32fast::hash(contents).to_le_bytes() == *sum => {
                Ok((version, contents))
            }
            _ => Err(self.damaged()),
        }
    }

    pub fn damaged(&self) -> String {
        format!("the {} is damaged or has been altered", self.noun)
    }
}
