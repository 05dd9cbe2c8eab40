//! The workspace's packages, as cargo describes them.

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde::Deserialize;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `dev` or `build`, unless it is an ordinary one.
    kind: Option<String>,
    path: Option<PathBuf>,
}

impl Package {
    /// The first source file of each target of these kinds.
    pub fn roots(&self, kinds: &[&str]) -> impl Iterator<Item = &Path> {
        let targets =
            self.targets.iter().filter(|target| target.kind.iter().any(|kind| kinds.contains(&kind.as_str())));
        targets.map(|target| target.src_path.as_path())
    }

    /// The packages of this workspace that it needs to build. Those of its tests do not count.
    pub fn own_dependencies(&self) -> impl Iterator<Item = &str> {
        let own = self.dependencies.iter().filter(|other| other.path.is_some() && other.kind.as_deref() != Some("dev"));
        own.map(|other| other.name.as_str())
    }
}

pub fn packages() -> &'static [Package] {
    static METADATA: LazyLock<Metadata> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    });
    &METADATA.packages
}
