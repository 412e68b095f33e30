//! The `crossroll` command, run as a user runs it.

mod adapters;
mod bad_engines;
mod bad_input;
mod certificates;
#[cfg(unix)]
mod docs;
mod eval;
mod help;
mod hunt;
mod known;
mod limits;
#[cfg(unix)]
mod mishaps;
#[cfg(unix)]
mod nightly;
mod packs;
mod recordings;
mod reports;
mod run;
mod schemas;
mod shards;
mod stored;

use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const CROSSROLL: &str = env!("CARGO_BIN_EXE_crossroll");

/// A folder to run commands in.
struct Sandbox(TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
    /// What `--json` wrote.
    json: Value,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `cases.yaml`, whose case N evaluates the integer N and stands on line N + 1.
    fn counting_to(last: u32) -> Self {
        let cases = (1..=last).map(|n| format!("  - {{ name: case {n}, evaluate: '{n}', value: {n} }}\n"));
        Self::new().with("cases.yaml", &format!("cases:\n{}", cases.collect::<String>()))
    }

    fn with(self, file: &str, text: &str) -> Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
        self
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(CROSSROLL);
        command.args(arguments).current_dir(self.0.path());
        command
    }

    fn plain(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr, json: Value::Null }
    }

    /// Adds `--json`.
    fn run(&self, arguments: &[&str]) -> Ran {
        _ = fs::remove_file(self.path(".result"));
        let ran = self.plain(&[arguments, &["--json", ".result"]].concat());
        let json =
            fs::read(self.path(".result")).map_or(Value::Null, |json| crossroll::json::from_slice(&json).unwrap());
        Ran { json, ..ran }
    }
}

impl Ran {
    fn findings(&self) -> &[Value] {
        self.json["findings"].as_array().unwrap()
    }

    fn ids(&self) -> Vec<String> {
        let ids = self.findings().iter().map(|finding| finding["id"].as_str().unwrap().to_owned());
        Vec::from_iter(std::collections::BTreeSet::from_iter(ids))
    }

    /// The totals that are not zero.
    fn totals(&self) -> Value {
        let totals = self.json["totals"].as_object().unwrap_or_else(|| panic!("no result: {}", self.stderr));
        totals.clone().into_iter().filter(|(_, count)| *count != json!(0)).collect()
    }

    #[track_caller]
    fn refused(&self, message: &str) {
        assert_eq!(self.code, 2, "{}", self.stdout);
        assert!(self.stderr.contains(message), "{message:?} is not in {:?}", self.stderr);
    }
}

/// The command line of `examples/scripted_engine.rs`, which `cargo test` builds.
fn scripted(arguments: &str) -> String {
    let path = PathBuf::from(CROSSROLL).with_file_name("examples").join("scripted_engine");
    format!("{} {arguments}", shell_words::quote(path.to_str().unwrap()))
}

fn serve(arguments: &str) -> String {
    format!("{} serve {arguments}", shell_words::quote(CROSSROLL))
}
