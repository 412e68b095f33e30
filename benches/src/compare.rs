//! Times our OCF engine and the reference engine in turns, on the same inputs.

use anyhow::{Context, Result};
use clap::Parser;
use crossroll_benches::{Workload, case_workloads, text_workloads};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each side's best turn counts, which leaves out the peer's warming up and the machine's other work.
const TURNS: usize = 10;
const TURN: Duration = Duration::from_millis(150);

#[derive(Parser)]
struct Arguments {
    /// The path of a module that exports @opencharacter/engine's `formula`
    peer: PathBuf,
    /// Fixtures or recordings [default: the embedded suite]
    cases: Vec<PathBuf>,
    /// JSON Lines of {"text": formula}, to parse and print as well
    #[arg(long)]
    formulas: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut workloads = case_workloads(&arguments.cases)?;
    if let Some(path) = &arguments.formulas {
        let text = |line| {
            Ok(serde_json::from_str::<serde_json::Value>(line)?["text"].as_str().context("no `text`")?.to_owned())
        };
        workloads.extend(text_workloads(
            "formulas",
            std::fs::read_to_string(path)?.lines().map(text).collect::<Result<_>>()?,
        )?);
    }
    println!("| Work | Inputs | Ours, ns | Peer, ns | Ratio |\n|---|--:|--:|--:|--:|");
    for workload in &workloads {
        let (ours, theirs) = compare(workload, &arguments.peer).with_context(|| format!("timing {}", workload.name))?;
        println!("| {} | {} | {ours:.1} | {theirs:.0} | {:.1}x |", workload.name, workload.len, theirs / ours);
    }
    Ok(())
}

/// Nanoseconds for one input: ours, and the peer's.
fn compare(workload: &Workload, peer: &PathBuf) -> Result<(f64, f64)> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peer.mjs");
    let mut node = Command::new("node").arg(script).arg(peer).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut requests = node.stdin.take().context("stdin is piped")?;
    let mut replies = BufReader::new(node.stdout.take().context("stdout is piped")?).lines();
    writeln!(requests, "{}", workload.description)?;
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..TURNS {
        writeln!(requests, "{}", TURN.as_millis())?;
        theirs = theirs.min(replies.next().context("the peer stopped")??.parse()?);
        let (start, mut rounds) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            (workload.run)();
            rounds += 1;
        }
        ours = ours.min(start.elapsed().as_nanos() as f64 / (rounds * workload.len) as f64);
    }
    drop(requests);
    node.wait()?;
    Ok((ours, theirs))
}
