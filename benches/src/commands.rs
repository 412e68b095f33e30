//! Whole `crossroll` processes, each beside the plain way to do the same job.

use super::turns::{best_of, once};
use super::{HERE, cases};
use anyhow::{Result, ensure};
use crossroll::engines::Engine;
use crossroll::hunt::{Extent, Lane, Plan, corpus};
use crossroll::json;
use crossroll::language::ocf::Ocf;
use crossroll::protocol::{Line, Reply};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

const HELLO: &str = "{\"crossroll\":1,\"language\":\"ocf\"}\n";

/// How many inputs there were, and the nanoseconds for one: ours, and the peer's.
pub type Timing = (usize, [f64; 2]);

pub struct Commands {
    /// Where the workspace's binaries are.
    binaries: PathBuf,
    scratch: TempDir,
}

impl Commands {
    pub fn build() -> Result<Self> {
        finish(Command::new(env!("CARGO")).args(["build", "--release", "--workspace", "--bins"]).current_dir(HERE))?;
        Ok(Self { binaries: std::env::current_exe()?.with_file_name(""), scratch: TempDir::new()? })
    }

    fn crossroll(&self, command: &str) -> Command {
        let mut crossroll = Command::new(self.binaries.join("crossroll"));
        crossroll.arg(command);
        crossroll
    }

    /// Cases through an engine that does no work, beside starting it once for each case.
    pub fn pipelining(&self) -> Result<Timing> {
        const CASES: usize = 500_000;
        const STARTS: usize = 1000;
        let (trivial, recording) = (self.binaries.join("trivial"), self.scratch.path().join("ones.jsonl"));
        let entry = "{\"case\":{\"evaluate\":\"1\"},\"answer\":{\"value\":1,\"valueType\":\"int\"}}\n";
        fs::write(&recording, HELLO.replace('}', ",\"name\":\"ones\"}") + &entry.repeat(CASES))?;
        let mut ours = self.crossroll("run");
        ours.arg(recording).args(["--engine", &shell_words::quote(&trivial.to_string_lossy())]);
        let start = |_| {
            let mut process = Command::new(&trivial).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            let request = format!("{HELLO}{{\"id\":1,\"case\":{{\"evaluate\":\"1\"}}}}\n");
            process.stdin.iter_mut().try_for_each(|stdin| stdin.write_all(request.as_bytes()))?;
            ensure!(process.wait_with_output()?.status.success(), "the trivial engine failed");
            Ok(())
        };
        let sides = [once(CASES, || finish(&mut ours)), once(STARTS, || (0..STARTS).try_for_each(start))];
        Ok((CASES, best_of(3, sides)?))
    }

    /// `run` on a folder of published cases, beside a Node test runner.
    pub fn published(&self, module: &Path, folder: &Path) -> Result<Timing> {
        let count = cases::<Ocf>(&[folder.into()])?.len();
        let (mut ours, mut node) = (self.crossroll("run"), Command::new("node"));
        ours.arg(folder);
        node.arg(format!("{HERE}/runner.mjs")).arg(module).arg(folder);
        Ok((count, best_of(10, [once(count, || finish(&mut ours)), once(count, || finish(&mut node))])?))
    }

    /// A hunt through the Node adapter, beside one such process that reads the hunt's cases from a file.
    ///
    /// Only the hunt has to make the cases, judge the answers, and ask the laws' and the shrinker's further cases.
    pub fn hunt(&self, module: &Path, count: usize) -> Result<Timing> {
        const SEED: u64 = 1;
        let [adapter, requests] = ["adapter.mjs", "requests.jsonl"].map(|name| self.scratch.path().join(name));
        finish(self.crossroll("adapter").args(["opencharacter", "--module"]).arg(module).arg("--out").arg(&adapter))?;
        let engine = shell_words::join(["node", &adapter.to_string_lossy()]);

        let profile = Engine::<Ocf>::start(&engine, Duration::from_secs(2))?.profile;
        let plan = Plan::<Ocf> { seed: SEED, corpus: corpus::load::<Ocf>(&[])?, profiles: vec![profile] };
        let mut lines = Vec::from(HELLO);
        for (number, share) in Extent::shares_of(count as u64).into_iter().enumerate() {
            let mut lane = Lane::new(SEED, number);
            for id in 0..share {
                json::write_line(&mut lines, &Line::<_, ()>::new(Some(id), Some(lane.next(&plan).0), Reply::Skipped));
            }
        }
        fs::write(&requests, lines)?;

        let mut ours = self.crossroll("hunt");
        ours.args(["--engine", &engine, "--seed", &SEED.to_string(), "--cases", &count.to_string()]);
        let hunt = || {
            // A finding is no failure here.
            ensure!(matches!(ours.stdout(Stdio::null()).status()?.code(), Some(0 | 1)), "the hunt failed");
            Ok(())
        };
        let read = || finish(Command::new("node").arg(&adapter).stdin(File::open(&requests)?));
        Ok((count, best_of(2, [once(count, hunt), once(count, read)])?))
    }
}

fn finish(command: &mut Command) -> Result<()> {
    ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(())
}
