//! The generator's statistics.

use std::{collections::HashMap, sync::LazyLock};

use nineisles_voyage::{Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Point, Seed, TileMap, constants as game, lint};
use rayon::prelude::*;

/// A bit for each cell with land.
struct LandMask([[u128; 2]; 256]);

impl LandMask {
    fn of(atlas: &Atlas) -> Self {
        let half =
            |y: usize, left: usize| (0..128).map(|x| u128::from(atlas.cells[y][left + x].kind.has_land()) << x).sum();
        LandMask(std::array::from_fn(|y| [half(y, 0), half(y, 128)]))
    }

    fn rolled_across(&self, shift: usize) -> Self {
        LandMask(self.0.map(|mut row| {
            row.rotate_left(shift / 128);
            let join = |own: u128, other: u128| own << (shift % 128) | other.unbounded_shr(128 - shift as u32 % 128);
            [join(row[0], row[1]), join(row[1], row[0])]
        }))
    }

    fn share_in_both(&self, other: &Self, shift_down: usize) -> f64 {
        let both = |y: usize| {
            (0..2).map(|half| (self.0[y][half] & other.0[(y + shift_down) % 256][half]).count_ones()).sum::<u32>()
        };
        f64::from((0..256).map(both).sum::<u32>()) / 65536.0
    }

    /// Pearson's, with `other` at each of `shifts_down`.
    fn worst_correlation(&self, other: &Self, shifts_down: impl Iterator<Item = usize>) -> f64 {
        let (p, q) = (self.share_in_both(self, 0), other.share_in_both(other, 0));
        let correlation = |shift| (self.share_in_both(other, shift) - p * q) / (p * (1.0 - p) * q * (1.0 - q)).sqrt();
        shifts_down.map(correlation).fold(0.0, |worst, next| next.abs().max(worst))
    }
}

/// Seeds spread over all 32 bits.
fn seed(index: u32) -> Seed {
    Seed(index.wrapping_mul(0x9E37_79B9))
}

static WORLDS: LazyLock<Vec<(LandMask, [f64; 5])>> = LazyLock::new(|| {
    (0..200).map(|index| Atlas::survey(seed(index))).map(|atlas| (LandMask::of(&atlas), lint::shares(&atlas))).collect()
});

#[test]
fn cell_shares_are_within_a_tenth_of_the_plan() {
    for (index, planned) in [72.0, 20.0, 5.0, 2.5, 0.5].into_iter().enumerate() {
        let mean = WORLDS.iter().map(|(_, shares)| shares[index]).sum::<f64>() / WORLDS.len() as f64;
        println!("{}: {mean:.3}%", CellKind::LEGEND[index].1);
        assert!((mean / planned - 1.0).abs() < 0.1);
    }
}

#[test]
fn no_world_repeats_at_any_shift_of_16_cells_or_more() {
    let worst = |(mask, _): &(LandMask, _)| {
        let is_far = |shift: usize| (16..=240).contains(&shift);
        let at = |across| {
            mask.worst_correlation(&mask.rolled_across(across), (0..256).filter(|&down| is_far(across) || is_far(down)))
        };
        (0..=128).map(at).fold(0.0, f64::max)
    };
    // The lock is taken outside rayon's threads, whose work could otherwise wait on itself.
    let worlds: &[_] = &WORLDS;
    let worst = worlds.par_iter().map(worst).reduce(|| 0.0, f64::max);
    println!("the worst correlation is {worst:.3}");
    assert!(worst < 0.15);
}

#[test]
fn each_seed_bit_gives_an_unrelated_world() {
    for base in [0, 0xC0DE_5EA5] {
        let original = LandMask::of(&Atlas::survey(Seed(base)));
        let correlation =
            |bit| original.worst_correlation(&LandMask::of(&Atlas::survey(Seed(base ^ 1u32 << bit))), 0..1);
        let worst = (0..32).map(correlation).fold(0.0, f64::max);
        println!("the worst correlation is {worst:.3}");
        assert!(worst < 0.1);
    }
}

#[test]
fn lanes_leave_no_row_or_column_wetter_than_the_rest() {
    let (mut columns, mut rows) = ([0.0; 16], [0.0; 16]);
    for (mask, _) in WORLDS.iter() {
        for (x, y) in (16..240).flat_map(|y| (16..240).map(move |x| (x, y))) {
            let land = (mask.0[y][x / 128] >> (x % 128) & 1) as f64;
            columns[x % 16] += land;
            rows[y % 16] += land;
        }
    }
    let mean = rows.iter().sum::<f64>() / 16.0;
    let worst = columns.iter().chain(&rows).map(|land| (land / mean - 1.0).abs()).fold(0.0, f64::max);
    println!("land by row and column modulo 16 is within {:.1}% of its mean", 100.0 * worst);
    assert!(worst < 0.05);
}

fn cell_tiles(map: &TileMap, at: Point) -> impl Iterator<Item = u8> {
    map.rows[at.y * CELL_ROWS..][..CELL_ROWS]
        .iter()
        .flat_map(move |row| &row[at.x * CELL_COLUMNS..][..CELL_COLUMNS])
        .copied()
}

/// Which of a tile's corners are land, as in marching squares. Piers and lairs stand on either.
fn land_corners(tile: u8) -> Option<u8> {
    match tile {
        game::TILE_PIER..game::TILE_SHRINE => None,
        game::TILE_COAST..game::TILE_SHOAL => Some(tile - game::TILE_COAST + 1),
        game::TILE_SAND..game::TILE_LAIR => Some(15),
        _ => Some(0),
    }
}

#[test]
fn coasts_join_up_never_repeat_and_agree_with_the_cells() {
    let (atlas, map) = Atlas::survey_with_tiles(seed(1));
    assert_eq!(atlas.cells, Atlas::survey(seed(1)).cells);
    for (y, rows) in map.rows.windows(2).enumerate() {
        for x in 0..TileMap::WIDTH - 1 {
            let [Some(here), right, below] = [rows[0][x], rows[0][x + 1], rows[1][x]].map(land_corners) else {
                continue;
            };
            assert!(right.is_none_or(|right| here & 0b0101 == right >> 1 & 0b0101), "a seam right of {x},{y}");
            assert!(below.is_none_or(|below| here & 0b0011 == below >> 2), "a seam below {x},{y}");
        }
    }

    let (mut coasts, solid) = (HashMap::<Vec<_>, usize>::new(), TileMap::solid_tiles());
    for at in (0..256 * 256).map(|cell| Point { x: cell % 256, y: cell / 256 }) {
        let (kind, shape) = (atlas.cell(at).kind, cell_tiles(&map, at).map(land_corners).collect::<Vec<_>>());
        assert_eq!(shape.iter().any(|&corners| corners != Some(0)), kind.has_land(), "{kind:?} at {at:?}");
        assert!(kind != CellKind::Sea || cell_tiles(&map, at).all(|tile| !solid[usize::from(tile)]), "{at:?}");
        if shape.iter().flatten().filter(|&&corners| corners % 15 != 0).count() >= 20 {
            *coasts.entry(shape).or_default() += 1;
        }
    }
    let repeated = coasts.values().filter(|&&count| count > 1).count();
    println!("{repeated} of {} stretches of coast occur twice", coasts.len());
    assert!(coasts.len() > 5000 && repeated * 1000 < coasts.len());
}

#[test]
fn lint_passes_real_worlds_and_finds_a_blockade() {
    let prover = lint::Prover::new(&nineisles_voyage::CARTRIDGE);
    for index in 2..8 {
        let (atlas, map) = Atlas::survey_with_tiles(seed(index));
        assert_eq!(lint::faults(&atlas, &map), [""; 0], "{}", seed(index));
        assert_eq!(lint::faults_ashore(&atlas, &prover), [""; 0], "{}", seed(index));
    }
    assert_eq!(prover.tally().0, nineisles_mapscript::Book::read(nineisles_voyage::CARTRIDGE.rom).unwrap().maps.len());

    // A ring of rocks round a berth, with a gap of one tile and then of two.
    let (atlas, mut map) = Atlas::survey_with_tiles(seed(8));
    let (isle, berth) = (atlas.isles[4], atlas.berth(atlas.isles[4]).unwrap());
    for (x, y) in (0..6).flat_map(|y| (0..6).map(move |x| (x, y))).filter(|&(x, y)| x % 5 == 0 || y % 5 == 0) {
        map.rows[berth.y + y - 3][berth.x + x - 3] = game::TILE_ROCK;
    }
    map.rows[berth.y + 2][berth.x] = game::TILE_DEEP;
    assert_eq!(lint::faults(&atlas, &map), [format!("the isle at {},{} cannot be reached", isle.x, isle.y)]);
    map.rows[berth.y + 2][berth.x - 1] = game::TILE_DEEP;
    assert_eq!(lint::faults(&atlas, &map), [""; 0]);
}
