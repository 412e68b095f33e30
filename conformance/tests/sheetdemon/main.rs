//! SheetDemon packs in the harness.

mod check;
mod commands;
mod generators;
mod judging;
mod suite;

use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

const CROSSROLL: &str = env!("CARGO_BIN_EXE_crossroll");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/sheetdemon");

/// A folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
        self
    }

    fn read(&self, name: &str) -> Option<Value> {
        fs::read(self.0.path().join(name)).ok().map(|bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// The exit code of a command line, and all that it printed.
    fn run(&self, line: &str) -> (i32, String) {
        let words = shell_words::split(line).unwrap();
        let words = words.iter().map(|word| word.replace("CROSSROLL", CROSSROLL).replace("EXAMPLES", EXAMPLES));
        let done = Command::new(CROSSROLL).args(words).current_dir(&self.0).output().unwrap();
        (done.status.code().unwrap(), String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into())
    }

    #[track_caller]
    fn expect(&self, line: &str, code: i32, phrases: &[&str]) {
        let (found, printed) = self.run(line);
        assert!(found == code && phrases.iter().all(|phrase| printed.contains(phrase)), "exit {found}: {printed}");
    }
}

fn example(name: &str) -> String {
    fs::read_to_string(Path::new(EXAMPLES).join(name).join("pack.json")).unwrap()
}
