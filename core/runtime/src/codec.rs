//! The one binary encoding, and the envelope of files that use it.

use std::io::{Read, Write};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Serialize, de::DeserializeOwned};

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("plain data encodes")
}

/// Returns how many bytes it took, if they fit.
pub fn encode_into(value: &impl Serialize, bytes: &mut [u8]) -> Option<usize> {
    bincode::serde::encode_into_slice(value, bytes, bincode::config::standard()).ok()
}

/// `LIMIT` bounds what a damaged length can make it allocate.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Option<T> {
    let decoded = bincode::serde::borrow_decode_from_slice(bytes, bincode::config::standard().with_limit::<LIMIT>());
    decoded.ok().map(|(value, _)| value)
}

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes every write")
}

pub fn unpack(bytes: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut unpacked = Vec::new();
    ZlibDecoder::new(bytes).take(limit as u64 + 1).read_to_end(&mut unpacked).ok()?;
    Some(unpacked).filter(|unpacked| unpacked.len() <= limit)
}

/// A kind of file: eight bytes that name it, its version, a CRC-32 of the rest, and the rest.
pub struct Envelope {
    pub magic: &'static [u8; 8],
    pub version: u32,
    pub noun: &'static str,
}

impl Envelope {
    pub fn seal(&self, contents: &[u8]) -> Vec<u8> {
        [self.magic, &self.version.to_le_bytes()[..], &crc32fast::hash(contents).to_le_bytes(), contents].concat()
    }

    pub fn open<'a>(&self, file: &'a [u8]) -> Result<&'a [u8], String> {
        let foreign = || format!("it is not a Nine Isles {}", self.noun);
        let (version, rest) = file.strip_prefix(self.magic).and_then(<[u8]>::split_first_chunk).ok_or_else(foreign)?;
        match (u32::from_le_bytes(*version), rest.split_first_chunk()) {
            (version, _) if version != self.version => {
                Err(format!("it has format version {version}, from a later release"))
            }
            (_, Some((sum, contents))) if crc32fast::hash(contents).to_le_bytes() == *sum => Ok(contents),
            _ => Err(self.damaged()),
        }
    }

    pub fn damaged(&self) -> String {
        format!("the {} is damaged or has been altered", self.noun)
    }
}
