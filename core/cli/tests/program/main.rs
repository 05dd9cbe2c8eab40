//! The `nineisles` program, as a user runs it.

mod commands;
mod documents;
mod install;
mod interrupted;
mod stored;
mod workbench;

use std::{path::Path, process::Command};

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nineisles"));
    command.args(arguments.split(' ')).current_dir(folder).env("HOME", folder);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        command.env_remove(name);
    }
    command
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = command(folder, arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn home() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("Zoë's home ").tempdir().unwrap()
}
