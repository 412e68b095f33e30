//! Times Crossroll and its peers side by side, and prints the ratios as a table.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use crossroll_benches::commands::{Commands, Timing};
use crossroll_benches::turns::{best_of, in_process, subprocess};
use crossroll_benches::{HERE, Workload, betonquest, cel, ocf};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

const TURNS: usize = 10;

/// Times Crossroll beside each peer that is given
#[derive(Parser)]
struct Arguments {
    /// A module that exports @opencharacter/engine's `formula`
    #[arg(long, value_name = "MODULE", requires = "ocf_cases")]
    ocf: Option<PathBuf>,
    /// The folder of OCF's published formula cases
    #[arg(long, value_name = "DIR")]
    ocf_cases: Option<PathBuf>,
    /// JSON Lines of {"text": formula}, to parse and print as well
    #[arg(long, value_name = "FILE", requires = "ocf")]
    ocf_formulas: Option<PathBuf>,
    /// How many cases the hunt has. With 0, whole commands are not timed
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    hunt_cases: usize,
    /// A folder in which @marcbachmann/cel-js is installed
    #[arg(long, value_name = "DIR")]
    cel_js: Option<PathBuf>,
    /// The classpath of BetonQuest and Guava. It needs a JDK
    #[arg(long, value_name = "CLASSPATH")]
    betonquest: Option<String>,
    /// BetonQuest fixtures or recordings [default: the embedded suite]
    #[arg(long, value_name = "PATH", requires = "betonquest")]
    betonquest_cases: Vec<PathBuf>,
}

fn main() -> Result<()> {
    ensure!(!cfg!(debug_assertions), "times mean nothing without --release");
    let arguments = Arguments::parse();
    let commands = (arguments.hunt_cases > 0).then(Commands::build).transpose()?;
    let reference = arguments.ocf.as_deref().zip(arguments.ocf_cases.as_deref());
    println!("| Work | Peer | Inputs | Ours, ns | Peer, ns | Ratio |\n|---|---|--:|--:|--:|--:|");
    if let Some((module, cases)) = reference {
        against_the_reference(module, cases, arguments.ocf_formulas.as_deref())?;
    }
    arguments.cel_js.iter().try_for_each(|folder| against_cel(folder))?;
    arguments.betonquest.iter().try_for_each(|classpath| against_java(classpath, &arguments.betonquest_cases))?;
    if let Some(commands) = commands {
        row("`run` through a trivial engine", "a process for each case", commands.pipelining()?);
        if let Some((module, cases)) = reference {
            row("`run` on the published cases", "a Node runner", commands.published(module, cases)?);
            row("`hunt` through Node", "the adapter, from a file", commands.hunt(module, arguments.hunt_cases)?);
        }
    }
    Ok(())
}

fn against_the_reference(module: &Path, cases: &Path, formulas: Option<&Path>) -> Result<()> {
    let mut workloads = ocf::case_workloads(&[cases.into()])?;
    if let Some(path) = formulas {
        let text = |line| {
            Ok(serde_json::from_str::<serde_json::Value>(line)?["text"].as_str().context("no `text`")?.to_owned())
        };
        let texts = std::fs::read_to_string(path)?.lines().map(text).collect::<Result<_>>()?;
        workloads.extend(ocf::text_workloads("formulas", texts)?);
    }
    tabulate("OCF", &workloads, "the reference engine", &mut node("ocf.mjs", module))
}

fn against_cel(folder: &Path) -> Result<()> {
    for [work, theirs] in cel::workloads()? {
        let script = subprocess(&work, &mut node("cel.mjs", folder))?;
        let [ours, of_crate, of_script] = best_of(TURNS, [in_process(&work), in_process(&theirs), script])?;
        row(&format!("Common {}", work.name), "the `cel` crate", (work.len, [ours, of_crate]));
        row(&format!("Common {}", work.name), "`@marcbachmann/cel-js`", (work.len, [ours, of_script]));
    }
    Ok(())
}

fn against_java(classpath: &str, cases: &[PathBuf]) -> Result<()> {
    let (workloads, classes) = (betonquest::workloads(cases)?, tempfile::tempdir()?);
    let sources = ["Peer.java", "../conformance/adapters/java/Adapter.java"].map(|file| format!("{HERE}/{file}"));
    let compiled = Command::new("javac").args(["-cp", classpath, "-d"]).arg(classes.path()).args(sources).status();
    ensure!(compiled.context("cannot run javac")?.success(), "the classpath must hold BetonQuest and Guava");
    let classpath = std::env::join_paths(std::env::split_paths(classpath).chain([classes.path().into()]))?;
    tabulate("BetonQuest", &workloads, "the Java engine", Command::new("java").arg("-cp").arg(classpath).arg("Peer"))
}

fn node(script: &str, argument: impl AsRef<OsStr>) -> Command {
    let mut node = Command::new("node");
    node.arg(format!("{HERE}/{script}")).arg(argument);
    node
}

fn tabulate(language: &str, workloads: &[Workload], peer: &str, command: &mut Command) -> Result<()> {
    workloads.iter().try_for_each(|work| {
        let name = format!("{language} {}", work.name);
        let times = best_of(TURNS, [in_process(work), subprocess(work, command)?]).context(name.clone())?;
        row(&name, peer, (work.len, times));
        Ok(())
    })
}

fn row(work: &str, peer: &str, (inputs, [ours, theirs]): Timing) {
    println!("| {work} | {peer} | {inputs} | {ours:.1} | {theirs:.0} | {:.2}x |", theirs / ours);
}
