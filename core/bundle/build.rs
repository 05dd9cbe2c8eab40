//! Finds or builds the core's library, in its release build for the same target.
//!
//! Cargo builds the library before this crate, as a dependency, but does not say where it is. A release build takes it
//! from the folder of dependencies. Any other has built it with the wrong profile, and runs cargo again.

use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

/// Has this script run again when anything changes that `library` was built from.
fn watch_sources(library: &Path, workspace: &Path) {
    // It is a makefile's rule, in which a space within a path has a backslash before it.
    let rule = fs::read_to_string(library.with_extension("d")).expect("cargo lists a library's sources beside it");
    let rule = rule.replace("\\ ", "\0");
    let mut watched = BTreeSet::from([workspace.join("Cargo.toml"), workspace.join("Cargo.lock")]);
    for source in rule.split_whitespace().skip(1).map(|source| workspace.join(source.replace('\0', " "))) {
        watched.extend(source.ancestors().map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.exists()));
        watched.insert(source);
    }
    // Generated files are left out: they are newer than the start of this script, which would then always run again.
    let build_folder = library.ancestors().nth(3).expect("the library is inside its target folder");
    for path in watched.iter().filter(|path| !path.starts_with(build_folder)) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

/// The outer build holds the lock on its own folder, so `folder` must be another.
fn build_in(folder: &Path, file_name: &str) -> PathBuf {
    let (workspace, target) = (Path::new(&variable("CARGO_MANIFEST_DIR")).join("../.."), variable("TARGET"));
    let status = Command::new(variable("CARGO"))
        .args(["build", "--release", "--locked", "--package", "nineisles-libretro", "--target", &target])
        .current_dir(&workspace)
        .env("CARGO_TARGET_DIR", folder)
        .env("CARGO_BUILD_BUILD_DIR", folder)
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status();
    assert!(status.is_ok_and(|status| status.success()), "the core did not build");
    let library = folder.join(target).join("release").join(file_name);
    watch_sources(&library, &workspace);
    library
}

fn main() {
    let (prefix, suffix) = match variable("CARGO_CFG_TARGET_OS").as_str() {
        "windows" => ("", "dll"),
        "macos" => ("lib", "dylib"),
        _ => ("lib", "so"),
    };
    let (file_name, out) = (format!("{prefix}nineisles_libretro.{suffix}"), variable("OUT_DIR"));
    let profile = Path::new(&out).ancestors().nth(3).expect("OUT_DIR is PROFILE/build/PACKAGE/out");
    let library = if variable("PROFILE") == "release" && profile.join("deps").is_dir() {
        println!("cargo::rerun-if-changed=build.rs");
        let library = profile.join("deps").join(file_name);
        // `cargo check` links nothing, and needs only some file to include. A build replaces it.
        fs::File::create_new(&library).ok();
        library
    } else {
        build_in(&profile.with_file_name("core"), &file_name)
    };
    println!("cargo::rustc-env=CORE_PATH={}", library.display());
    println!("cargo::rustc-env=CORE_FILE_NAME=nineisles_libretro.{suffix}");
}
