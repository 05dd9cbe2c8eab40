//! Builds the core's library for the same target. Stable cargo cannot depend on a built `cdylib`.

use std::{env, path::Path, process::Command};

const SOURCES: [&str; 10] = [
    "Cargo.toml",
    "Cargo.lock",
    "rom",
    "scripts",
    "core/bdx",
    "core/gameboy",
    "core/mapscript",
    "core/voyage",
    "core/runtime",
    "core/libretro",
];

fn main() {
    let variable = |name| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let (workspace, target) = (Path::new(&variable("CARGO_MANIFEST_DIR")).join("../.."), variable("TARGET"));
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", workspace.join(source).display());
    }

    // The outer build holds the lock on its own folder. This one is beside the profiles', so that they share it.
    let out = variable("OUT_DIR");
    let folder = Path::new(&out).ancestors().nth(4).expect("OUT_DIR is inside the target folder").join("core");
    let status = Command::new(variable("CARGO"))
        .args(["build", "--release", "--locked", "--package", "nineisles-libretro", "--target", &target])
        .current_dir(&workspace)
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status();
    assert!(status.is_ok_and(|status| status.success()), "the core did not build");

    let (prefix, suffix) = match variable("CARGO_CFG_TARGET_OS").as_str() {
        "windows" => ("", "dll"),
        "macos" => ("lib", "dylib"),
        _ => ("lib", "so"),
    };
    let library = folder.join(target).join(format!("release/{prefix}nineisles_libretro.{suffix}"));
    println!("cargo::rustc-env=CORE_PATH={}", library.display());
    println!("cargo::rustc-env=CORE_FILE_NAME=nineisles_libretro.{suffix}");
}
