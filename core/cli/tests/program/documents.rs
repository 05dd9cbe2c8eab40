//! Each command that the documents show.

use std::{fs, path::Path};

use crate::{command, home};

/// These build or test the project, so no test can run them.
const BUILDS: [&str; 6] =
    ["tests/run", "cargo install", "cargo bench", "dist/", "cargo run --example", "cargo run -p nineisles-autoplay"];

fn blocks<'a>(page: &'a str, kind: &str) -> Vec<&'a str> {
    page.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn every_command_and_lua_example_runs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut count = 0;
    for path in pages.chain([root.join("README.md")]) {
        let (page, home) = (fs::read_to_string(&path).unwrap(), home());
        fs::create_dir_all(home.path().join("bosun"))
            .and_then(|()| fs::create_dir_all(home.path().join(".config/retroarch")))
            .unwrap();
        let lua = blocks(&page, "lua").concat();
        for (name, text) in [
            ("logbook.lua", &*lua),
            ("bosun/main.lua", &lua),
            ("bosun/bosun.bdscript", &blocks(&page, "bdscript").concat()),
            (".config/retroarch/retroarch.cfg", ""),
        ] {
            fs::write(home.path().join(name), text).unwrap();
        }
        let whole_mod =
            Some("nineisles run --frames 300 --seed 00000001 --mod bosun/main.lua").filter(|_| !lua.is_empty());
        for line in blocks(&page, "sh").concat().lines().chain(whole_mod) {
            let line = line.split(" #").next().unwrap().split(" >").next().unwrap().trim();
            let Some(arguments) = line.strip_prefix("nineisles ").or(line.strip_prefix("cargo run --release -- "))
            else {
                assert!(BUILDS.iter().any(|build| line.starts_with(build)), "{line}");
                continue;
            };
            if arguments != "play" || nineisles_tests::outside::program("retroarch").is_some() {
                let output = command(home.path(), arguments).output().unwrap();
                assert!(
                    output.status.success(),
                    "{}: {line}: {}",
                    path.display(),
                    String::from_utf8_lossy(&output.stderr)
                );
                count += 1;
            }
        }
    }
    assert!(count > 15);
}
