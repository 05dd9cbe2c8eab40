//! A seed is stored data too: it must keep its world.

use std::sync::atomic::AtomicUsize;

use nineisles_tests::stored;
use nineisles_voyage::{Atlas, Point, Seed, Surveyor};

#[test]
fn each_seed_keeps_its_world() {
    let fingerprint = |seed: u32| {
        let is_sampled = |cell: Point| (cell.x + 3 * cell.y).is_multiple_of(7);
        let tiles = Atlas::survey_some(Seed(seed), true, is_sampled, &AtomicUsize::new(0)).1.unwrap();
        let (atlas, mut surveyor) = (Atlas::survey(Seed(seed)), Surveyor::new(Seed(seed)));
        let kinds: String = atlas.cells.iter().flatten().map(|cell| cell.kind.letter()).collect();
        let isles: Vec<_> = atlas.isles.iter().map(|isle| (isle.x, isle.y)).collect();
        let sums = [kinds.as_bytes(), tiles.rows.as_flattened()].map(crc32fast::hash);
        format!("{seed:08X} {} {sums:08X?} {isles:?}\n", surveyor.name(atlas.start))
    };
    let worlds = [0, 1, 0xC0DE_5EA5, 0x8000_0000, 0xFFFF_FFFF].map(fingerprint).concat();
    assert_eq!(worlds, stored::text("worlds.txt"));
}
