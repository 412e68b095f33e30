//! BetonQuest functions in the harness.

mod adapter;
mod check;
mod commands;
mod generators;
mod judging;

use serde_json::Value;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const CROSSROLL: &str = env!("CARGO_BIN_EXE_crossroll");

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Runs a command line in a folder, and gives its exit code and all that it printed.
fn crossroll(folder: &TempDir, line: &str) -> (i32, String) {
    let line = line.replace("CROSSROLL", CROSSROLL);
    let output = Command::new(CROSSROLL).args(shell_words::split(&line).unwrap()).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// The exit code, and what `--json` wrote.
fn result(folder: &TempDir, line: &str) -> (i32, Value) {
    let (code, printed) = crossroll(folder, &format!("{line} --json .result"));
    let json = fs::read(folder.path().join(".result")).unwrap_or_else(|_| panic!("no result: {printed}"));
    (code, serde_json::from_slice(&json).unwrap())
}

fn ids(result: &Value) -> Vec<&str> {
    result["findings"].as_array().unwrap().iter().map(|finding| finding["id"].as_str().unwrap()).collect()
}
