//! Sets a `cfg` for each thing outside the repository that some tests need, so that cargo reports those tests as
//! ignored where it is missing.

#[path = "src/needs.rs"]
mod needs;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={}", needs::SUITES_VARIABLE);
    for (name, need) in needs::ALL {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if need.is_expected() {
            println!("cargo::rustc-cfg={name}");
        }
    }
    // Cargo would run this script on every build if it watched a path that does not exist.
    let suites = needs::suites_folder().filter(|folder| folder.exists());
    for path in suites.into_iter().chain(needs::ALL.iter().filter_map(|(_, need)| need.find())) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let expected: Vec<&str> = needs::ALL.iter().filter(|(_, need)| need.is_expected()).map(|&(name, _)| name).collect();
    println!("cargo::rustc-env=NINEISLES_NEEDS_MET={}", expected.join(" "));
}
