//! Times one of our engines and its peer in turns, on the same inputs.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use crossroll_benches::{Workload, betonquest, case_workloads, text_workloads};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Each side's best turn counts, which leaves out the peer's warming up and the machine's other work.
const TURNS: usize = 10;
const TURN: Duration = Duration::from_millis(150);
const HERE: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Parser)]
struct Arguments {
    /// The path of a module that exports @opencharacter/engine's `formula`; or the classpath of BetonQuest and Guava
    peer: String,
    /// Fixtures or recordings [default: the embedded suite]
    cases: Vec<PathBuf>,
    /// JSON Lines of {"text": formula}, to parse and print as well
    #[arg(long, conflicts_with = "betonquest")]
    formulas: Option<PathBuf>,
    /// Time BetonQuest functions rather than OCF formulas. It needs a JDK
    #[arg(long)]
    betonquest: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.betonquest { against_java(&arguments) } else { against_node(&arguments) }
}

fn against_java(Arguments { peer, cases, .. }: &Arguments) -> Result<()> {
    let (workloads, classes) = (betonquest::workloads(cases)?, tempfile::tempdir()?);
    let sources = ["Peer.java", "../conformance/adapters/java/Adapter.java"].map(|file| format!("{HERE}/{file}"));
    let compiled = Command::new("javac").args(["-cp", peer, "-d"]).arg(classes.path()).args(sources).status();
    ensure!(compiled.context("cannot run javac")?.success(), "the classpath must hold BetonQuest and Guava");
    let classpath = std::env::join_paths(std::env::split_paths(peer).chain([classes.path().into()]))?;
    tabulate(&workloads, Command::new("java").arg("-cp").arg(classpath).arg("Peer"))
}

fn against_node(arguments: &Arguments) -> Result<()> {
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
    tabulate(&workloads, Command::new("node").arg(format!("{HERE}/peer.mjs")).arg(&arguments.peer))
}

fn tabulate(workloads: &[Workload], peer: &mut Command) -> Result<()> {
    println!("| Work | Inputs | Ours, ns | Peer, ns | Ratio |\n|---|--:|--:|--:|--:|");
    for workload in workloads {
        let (ours, theirs) = compare(workload, peer).with_context(|| format!("timing {}", workload.name))?;
        println!("| {} | {} | {ours:.1} | {theirs:.0} | {:.1}x |", workload.name, workload.len, theirs / ours);
    }
    Ok(())
}

/// Nanoseconds for one input: ours, and the peer's.
fn compare(workload: &Workload, peer: &mut Command) -> Result<(f64, f64)> {
    let mut process = peer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut requests = process.stdin.take().context("stdin is piped")?;
    let mut replies = BufReader::new(process.stdout.take().context("stdout is piped")?).lines();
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
    process.wait()?;
    Ok((ours, theirs))
}
