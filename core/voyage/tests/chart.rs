//! What an exported chart shows of seas, ports and landmarks, and what it keeps back.

use std::sync::atomic::AtomicUsize;

use nineisles_voyage::{
    Fog, Point, Seed, Surveyor,
    chart::{Commission, Scale, in_game_art},
    constants as game, fresh_record,
    kinds::LandmarkKind,
    mailbox::Terms,
};
use serde_json::{Value, json};

const SEED: Seed = Seed(3);
const CHARTED: std::ops::Range<usize> = 120..144;

fn charted(seed: Seed) -> Commission {
    let mut fog = Fog::blank();
    for y in CHARTED {
        fog.0[y * 32..][CHARTED.start / 8..CHARTED.end / 8].fill(0xFF);
    }
    Commission { fog: Some(fog), ..Commission::of_whole_world(seed) }
}

fn json_of(commission: &Commission) -> Value {
    serde_json::from_str(&commission.to_json(&AtomicUsize::new(0))).unwrap()
}

fn cell_of(place: &Value) -> Point {
    let [x, y] = ["x", "y"].map(|axis| place[axis].as_u64().unwrap() as usize);
    Point { x, y }
}

fn is_charted(cell: Point) -> bool {
    CHARTED.contains(&cell.x) && CHARTED.contains(&cell.y)
}

#[test]
fn the_whole_world_lists_every_landmark_that_the_cartridge_has() {
    let (world, mut surveyor) = (json_of(&Commission::of_whole_world(SEED)), Surveyor::new(SEED));
    let cells = (0..256).flat_map(|y| (0..256).map(move |x| Point { x, y }));
    let all = cells.filter_map(|cell| Some(json!({ "x": cell.x, "y": cell.y, "name": surveyor.landmark(cell)? })));
    assert_eq!(world["landmarks"], all.collect::<Value>());
    assert!(
        world["seas"].as_array().unwrap().contains(&json!({ "number": 0x88, "name": "Home Waters", "kind": "home" }))
    );
    assert_eq!(&world["sea_cells"][128].as_str().unwrap()[256..258], "88");
    for kind in ["town", "fort", "haven", "village", "mission"] {
        assert!(world["ports"].as_array().unwrap().iter().any(|port| port["kind"] == kind), "{kind}");
    }
}

#[test]
fn charted_json_has_all_that_is_charted_and_nothing_else() {
    let (part, whole) = (json_of(&charted(SEED)), json_of(&Commission::of_whole_world(SEED)));
    for key in ["ports", "landmarks", "isles"] {
        let known = whole[key].as_array().unwrap().iter().filter(|place| is_charted(cell_of(place)));
        assert_eq!(part[key], known.cloned().collect::<Value>(), "{key}");
    }
    assert!(["ports", "landmarks"].iter().all(|&key| part[key] != json!([])));
    let mut seas = vec![];
    for cell in (0..256).flat_map(|y| (0..256).map(move |x| Point { x, y })) {
        let digits = |world: &Value| world["sea_cells"][cell.y].as_str().unwrap()[2 * cell.x..][..2].to_string();
        assert_eq!(digits(&part), if is_charted(cell) { digits(&whole) } else { "??".into() });
        seas.extend(u64::from_str_radix(&digits(&part), 16));
    }
    let known = whole["seas"].as_array().unwrap().iter().filter(|sea| seas.contains(&sea["number"].as_u64().unwrap()));
    assert_eq!(part["seas"], known.cloned().collect::<Value>());
}

/// Two worlds differ everywhere, so a picture that is the same of both shows nothing of either.
#[test]
fn charted_pictures_of_two_worlds_differ_only_by_what_is_charted_and_its_names() {
    for (scale, [cell_width, cell_height]) in [(Scale::Cell, [24, 24]), (Scale::Tile, [20, 18])] {
        let [one, other] = [SEED, Seed(4)].map(|seed| charted(seed).draw(scale, &AtomicUsize::new(0)));
        assert_eq!((one.width, one.pixels.len()), (64 * cell_width, other.pixels.len()));
        // The sheet is 64 cells by 34, with the charted ones in the middle. A name may stand out from those.
        let is_near = |x: usize, y: usize| {
            (20 * cell_width - 170..44 * cell_width + 170).contains(&x)
                && (5 * cell_height - 30..29 * cell_height + 30).contains(&y)
        };
        let differing = (0..one.width * 34 * cell_height).filter(|&at| one.pixels[at] != other.pixels[at]);
        let (near, far): (Vec<usize>, Vec<usize>) = differing.partition(|at| is_near(at % one.width, at / one.width));
        assert!(near.len() > 10_000 && far.is_empty(), "{scale:?}: {}", far.len());
    }
}

#[test]
fn a_lead_changes_the_landmark_that_a_voyages_chart_names() {
    let Point { x, y } = cell_of(&json_of(&charted(SEED))["landmarks"][0]);
    let mut record = fresh_record(SEED, Terms::default());
    record[game::VOYAGE_JOURNAL as usize + usize::from(game::JOURNAL_LEADS)..][..2]
        .copy_from_slice(&[x as u8, y as u8]);
    let world = json_of(&Commission { voyage: Some(record), ..charted(SEED) });
    assert_eq!(world["landmarks"][0]["name"], LandmarkKind::from_code(game::FIRST_SEQUEL).unwrap().name());
}

#[test]
fn a_region_shows_each_kind_of_landmark_with_its_own_picture() {
    let world = json_of(&charted(SEED));
    let shades = |place: &Value| {
        let art = in_game_art(SEED, cell_of(place), Point { x: 1, y: 1 });
        // Black is the same in every sea and with every accent.
        let darkest = art.palette[3];
        let rows = art.pixels.chunks(art.width).skip(7 * 8).take(3 * 8);
        rows.flat_map(|row| &row[8 * 8..12 * 8])
            .map(|&ink| art.palette[usize::from(ink)] == darkest)
            .collect::<Vec<_>>()
    };
    let landmarks = world["landmarks"].as_array().unwrap();
    assert!(landmarks.len() > 2);
    for pair in landmarks.windows(2) {
        assert_eq!(shades(&pair[0]) == shades(&pair[1]), pair[0]["name"] == pair[1]["name"]);
    }
}
