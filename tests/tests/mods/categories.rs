//! Navigator's categories, and the bests that were set under the old rules.

use std::{fs, path::PathBuf};

use nineisles_runtime::run::Practice;
use nineisles_tests::{
    games::{replay_at, verify},
    stored,
};
use nineisles_voyage::{CARTRIDGE, helm::Helm, kinds::ShipClass, mailbox::Terms};

use crate::{
    files_in,
    player::{Order, Player},
    speedrun::best_splits,
    write,
};

const CHOSEN: Terms = Terms { class: ShipClass::Sloop, has_navigator: true };
const SPLITS: &str = "splits/Nine Isles";
/// Shows the best time of the first seed, and that under the old rules.
const TELL: &str = "emu.on('draw', function()
    gui.pixel(0, 0, timer.best('00000001') or 0) gui.pixel(1, 0, timer.best('00000001 (old rules)') or 0) end)";

fn terms_of(player: &mut Player) -> Terms {
    Terms::of(&Helm::new(player, &CARTRIDGE).record())
}

fn set_sail_on_chosen_terms(player: &mut Player) {
    player.press("x down a a left up a down down down right down right up up up up a");
    player.wait(200);
    assert_eq!(terms_of(player), CHOSEN);
}

#[test]
fn the_menu_offers_a_ship_and_a_navigator_which_a_retry_keeps_and_a_replay_names() {
    let mut player = Player::new(Order::Plain, &[]);
    set_sail_on_chosen_terms(&mut player);
    player.sail(400);
    let before = player.voyage().frames;
    player.press("x down a up right x y");
    player.wait(200);
    assert!(player.voyage().frames < before && terms_of(&mut player) == CHOSEN);
    let (splits, replays) = (player.path(SPLITS), player.path("replays/Nine Isles/unfinished"));
    let _folder = player.quit();
    assert_eq!(files_in(&splits), [splits.join("00000001 Navigator.lss")]);
    assert_eq!(files_in(&replays).len(), 2);
    for path in files_in(&replays) {
        let verdict = verify(replay_at(&path).unwrap(), None).unwrap();
        assert_eq!((&*verdict.category, verdict.practice), ("00000001 Navigator", None));
        assert_eq!(verdict.is_fair_start, Some(true));
        assert_eq!(verdict.rules.unwrap(), "It is sailed in the sloop, with a navigator.");
    }
}

#[test]
fn a_run_in_the_category_of_other_rules_is_practice_and_no_fair_start() {
    for (category, has_navigator) in
        [("00000001", true), ("00000001 navigator", false), ("00000001 (old rules)", false)]
    {
        let timer = format!(
            "game.on('voyage_start', function()
              timer.start({{ category = '{category}', segments = {{ 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 }} }}) end)"
        );
        let mut player = Player::new(Order::Plain, &[("speedrun.lua", &timer)]);
        if has_navigator {
            set_sail_on_chosen_terms(&mut player)
        } else {
            player.set_sail(0)
        }
        let (splits, replays) = (player.path(SPLITS), player.path("replays/Nine Isles/unfinished"));
        let _folder = player.quit();
        let verdict = verify(replay_at(&files_in(&replays)[0]).unwrap(), None).unwrap();
        assert_eq!((verdict.practice, verdict.is_fair_start), (Some(Practice::AgainstTheRules), Some(false)));
        assert!(files_in(&splits).is_empty(), "{category}");
    }
}

/// With a file that release 0.1.0 wrote as the first seed's. Returns its path, and that which it should move to.
fn with_old_bests() -> (Player, PathBuf, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let [own, old] = ["00000001.lss", "00000001 (old rules).lss"]
        .map(|name| folder.path().join("nineisles").join(SPLITS).join(name));
    write(own.clone(), stored::read("splits.lss"));
    write(folder.path().join("nineisles/mods/tell.lua"), TELL);
    (Player::open(Order::Plain, folder.into(), None, &[]), own, old)
}

#[test]
fn old_bests_move_to_a_category_that_says_so_and_new_ones_stay() {
    let (mut player, own, old) = with_old_bests();
    player.wait_until("the old best was read", |player| player.step(0)[1] == 124);
    assert_eq!(player.step(0)[0], 0);
    player.set_sail(0);
    let mut player = player.restarted();
    player.wait_until("it was read again", |player| player.step(0)[1] == 124);
    let _folder = player.quit();
    assert_eq!((best_splits(&old), best_splits(&own)), (vec![60, 124], vec![]));
    assert!(fs::read_to_string(&old).unwrap().contains("<CategoryName>00000001 (old rules)<"));
    assert!(fs::read_to_string(&own).unwrap().contains("<AttemptCount>1<"));
    assert_eq!(files_in(own.parent().unwrap()).len(), 2);
}

#[test]
fn old_bests_that_cannot_be_moved_are_neither_changed_nor_compared_with() {
    let (mut player, own, old) = with_old_bests();
    fs::create_dir(&old).unwrap();
    player.set_sail(0);
    player.wait_until("the cause was shown", |player| !player.core.exchange.messages.is_empty());
    assert_eq!(player.step(0)[0], 0);
    player.core.restart();
    assert_eq!(fs::read(own).unwrap(), stored::read("splits.lss"));
}

#[test]
fn old_bests_do_not_replace_others_that_have_moved_before() {
    let (mut player, own, old) = with_old_bests();
    let earlier = stored::text("splits.lss").replace("Split 1", "Earlier");
    write(old.clone(), &earlier);
    player.wait_until("they had moved", |_| !own.exists());
    let _folder = player.quit();
    assert_eq!(fs::read_to_string(&old).unwrap(), earlier);
    let files = files_in(old.parent().unwrap());
    assert!(files.len() == 2 && files.iter().all(|file| best_splits(file) == [60, 124]));
}
