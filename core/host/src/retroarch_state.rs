//! Takes a core's own state out of the file that RetroArch has put it in.

use nineisles_runtime::codec::unpack;

/// No Game Boy state comes near this.
pub const MAX_STATE_SIZE: usize = 16 << 20;
/// A compressed file has this mark, the size of a chunk in 4 bytes and the whole size in 8. Then each chunk has its size.
const COMPRESSED_MARK: &[u8] = b"#RZIPv\x01#";
/// A container has this mark, and then blocks that each have a name and a size, and are padded to 8 bytes.
const CONTAINER_MARK: &[u8] = b"RASTATE\x01";
const STATE_BLOCK: &[u8] = b"MEM ";

fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    bytes.split_off(..size as usize)
}

fn decompress(mut bytes: &[u8]) -> Option<Vec<u8>> {
    bytes.split_off(..12)?;
    let mut whole = Vec::new();
    while !bytes.is_empty() {
        whole.extend(unpack(take_sized(&mut bytes)?, MAX_STATE_SIZE - whole.len())?);
    }
    Some(whole)
}

fn find_state(mut blocks: &[u8]) -> Option<Vec<u8>> {
    loop {
        let (name, block) = (blocks.split_off(..4)?, take_sized(&mut blocks)?);
        if name == STATE_BLOCK {
            return Some(block.into());
        }
        blocks.split_off(..block.len().next_multiple_of(8) - block.len())?;
    }
}

/// Any other file is returned as it is.
pub fn unwrap_retroarch_state(file: Vec<u8>) -> Result<Vec<u8>, String> {
    let damaged = "RetroArch's state file is damaged";
    let file = file.strip_prefix(COMPRESSED_MARK).map(decompress).unwrap_or(Some(file)).ok_or(damaged)?;
    Ok(file.strip_prefix(CONTAINER_MARK).map(find_state).unwrap_or(Some(file)).ok_or(damaged)?)
}

#[cfg(test)]
mod tests {
    use nineisles_runtime::codec::pack;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn sized(bytes: &[u8]) -> Vec<u8> {
        [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_state_comes_out_of_both_wrappings_and_a_cut_one_never_comes_out_short(state: Vec<u8>, cut: prop::sample::Index) {
            let container = [CONTAINER_MARK, b"ACHV", &sized(b"abc"), &[0; 5], STATE_BLOCK, &sized(&state)].concat();
            let chunks: Vec<u8> = container.chunks(16).flat_map(|chunk| sized(&pack(chunk))).collect();
            for file in [[COMPRESSED_MARK, &[0; 12], &chunks].concat(), container] {
                prop_assert_eq!(unwrap_retroarch_state(file.clone()), Ok(state.clone()));
                let cut = unwrap_retroarch_state(file[..cut.index(file.len()).max(21)].into());
                prop_assert!(cut.is_err());
            }
        }
    }
}
