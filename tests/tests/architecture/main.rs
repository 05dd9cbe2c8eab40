//! The shape of the source: imports point one way, and the crates that make a frame cannot reach the world.

mod imports;
mod workspace;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use imports::{Crate, Graph};
use workspace::{Package, packages};

/// The shortest way from `start` back to it.
fn circle_through<'a>(graph: &'a Graph, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for next in graph.get(way[way.len() - 1]).into_iter().flatten() {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            } else if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

/// Enough circles to show each file that is in one.
fn circles(graph: &Graph) -> Vec<String> {
    let mut found: Vec<Vec<&str>> = vec![];
    for file in graph.keys() {
        if !found.iter().flatten().any(|shown| shown == file) {
            found.extend(circle_through(graph, file));
        }
    }
    found.iter().map(|circle| circle.join(" -> ")).collect()
}

fn package(name: &str) -> &'static Package {
    packages().iter().find(|package| package.name == name).unwrap_or_else(|| panic!("there is no package {name}"))
}

#[test]
fn no_crate_has_a_circle_among_its_modules() {
    let mut faults = vec![];
    for package in packages() {
        for root in package.roots(&["lib", "cdylib", "bin", "custom-build"]) {
            let found = circles(&Crate::read(root).graph());
            faults.extend(found.iter().map(|circle| format!("{}: {circle}", package.name)));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn the_runtime_depends_on_nothing_that_knows_the_game() {
    let mut needed_by = BTreeMap::new();
    let mut waiting = vec![package("nineisles-runtime")];
    while let Some(user) = waiting.pop() {
        for name in user.own_dependencies() {
            if needed_by.insert(name, &user.name).is_none() {
                waiting.push(package(name));
            }
        }
    }
    assert!(needed_by.contains_key("nineisles-gameboy"));
    let forbidden =
        ["pirate", "voyage", "rom", "bdx", "mapscript", "assembler"].map(|name| format!("nineisles-{name}"));
    needed_by.retain(|name, _| forbidden.iter().any(|forbidden| forbidden == name));
    assert!(needed_by.is_empty(), "these are needed, each by the one after it: {needed_by:#?}");
}

fn reaches_the_world(path: &[String]) -> bool {
    let is_system = matches!(path, [first, second, ..]
        if first == "std" && ["fs", "net", "thread", "process", "env"].contains(&second.as_str()));
    is_system || path.iter().any(|name| name == "SystemTime" || name == "Instant")
}

#[test]
fn the_crates_that_make_a_frame_name_no_file_socket_thread_or_clock() {
    let mut faults = BTreeSet::new();
    for name in ["nineisles-gameboy", "nineisles-runtime", "nineisles-overlay"] {
        for root in package(name).roots(&["lib"]) {
            let source = Crate::read(root);
            let paths = source.paths().filter(|(_, path)| reaches_the_world(path));
            faults.extend(paths.map(|(file, path)| format!("{name}: {file} names {}", path.join("::"))));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn crate_of(files: &[(&str, &str)]) -> Crate {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).and_then(|()| std::fs::write(path, text)).unwrap();
    }
    Crate::read(&folder.path().join("lib.rs"))
}

#[test]
fn a_circle_is_found_however_it_is_spelled() {
    let circles_with = |inner: &str| {
        let root = "mod a; mod b; pub use a::{A, A as Alias}; pub use b::*;";
        let (a, b) = ("pub struct A(crate::Inner);", "mod inner; pub use self::inner::Inner;");
        let inner = format!("pub struct Inner; {inner}");
        circles(&crate_of(&[("lib.rs", root), ("a.rs", a), ("b/mod.rs", b), ("b/inner.rs", &inner)]).graph())
    };
    for closing in [
        "use crate::A;",
        "use crate::a::*;",
        "fn f(_: super::super::Alias) {}",
        "use crate::{a as other}; fn f(_: other::A) {}",
        "fn f() { use crate::a::{self}; }",
        "fn f() { assert!(matches!(x, crate::a::A(_))); }",
        "mod nested { impl crate::A {} }",
        "pub use crate::A; fn f(_: A) {}",
    ] {
        assert_eq!(circles_with(closing), ["a.rs -> b/inner.rs -> a.rs"], "{closing}");
    }
    for harmless in ["", "pub use crate::A;", "#[cfg(test)] mod tests { use crate::A; }", "fn f(a: u8) -> u8 { a }"] {
        assert_eq!(circles_with(harmless), [""; 0], "{harmless}");
    }
}

#[test]
fn a_way_to_the_world_is_found_however_it_is_spelled() {
    let is_found = |text| crate_of(&[("lib.rs", text)]).paths().any(|(_, path)| reaches_the_world(path));
    assert!(is_found("use std::{fmt, fs::File};"));
    assert!(is_found("fn f() { println!(\"{:?}\", std::env::args()); }"));
    assert!(is_found("use std::time::*; fn f() { Instant::now(); }"));
    assert!(!is_found("use std::fmt; const A: &str = env!(\"A\"); #[cfg(test)] mod tests { use std::fs; }"));
}
