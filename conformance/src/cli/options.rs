//! The flags that mean the same in several commands.

use crate::engines::Engine;
use crate::interrupt;
use crate::known::Known;
use crate::language::Language;
use crate::report::{Report, export};
use crate::suite::{Filter, Suite};
use anyhow::{Context, Result, ensure};
use clap::Args;
use crossroll_engine::Version;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct Engines {
    /// An engine on the protocol, split into words and run with no shell. Repeatable [default: the built-in engine]
    #[arg(long = "engine", value_name = "'COMMAND ARGS'")]
    pub commands: Vec<String>,
    /// How long an engine may take for one case
    #[arg(long, default_value = "2s", value_parser = duration)]
    pub timeout: Duration,
}

/// Reads `500ms`, `10s` or `2h`; a bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.map_or_else(|| humantime::parse_duration(text).map_err(|error| error.to_string()), Ok)?;
    let sensible = !duration.is_zero() && duration.as_secs() < 1 << 30;
    if sensible { Ok(duration) } else { Err("expected a time such as 500ms, 10s or 2h".into()) }
}

impl Engines {
    /// The engines given; with none, the built-in one at `spec`.
    pub fn start<L: Language>(&self, spec: Option<Version>) -> Result<Vec<Engine<L>>> {
        if self.commands.is_empty() {
            return Ok(vec![Engine::built_in(spec.unwrap_or(L::NEWEST))]);
        }
        self.commands
            .par_iter()
            .map(|command| Engine::start(command, self.timeout))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    pub fn start_one<L: Language>(&self, spec: Option<Version>) -> Result<Engine<L>> {
        ensure!(self.commands.len() <= 1, "this command is about one engine: give --engine once");
        Ok(self.start(spec)?.remove(0))
    }
}

#[derive(Args)]
pub struct Cases {
    /// Fixtures (.yaml, .json), recordings (.jsonl), and folders of them [default: the embedded suite]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only files whose path contains this. Repeatable
    #[arg(long, value_name = "TEXT", help_heading = "Filters")]
    file: Vec<String>,
    /// Only cases whose name contains this. Repeatable
    #[arg(long, value_name = "TEXT", help_heading = "Filters")]
    name: Vec<String>,
    /// Only cases that meet a rule whose ID contains this. Repeatable
    #[arg(long, value_name = "TEXT", help_heading = "Filters")]
    rule: Vec<String>,
    /// Only cases that hold at this spec version
    #[arg(long, value_name = "VERSION", help_heading = "Filters")]
    pub spec_version: Option<Version>,
}

impl Cases {
    pub fn open<L: Language>(&self) -> Result<Suite<L>> {
        for part in &self.rule {
            ensure!(
                L::rules().iter().any(|rule| rule.id.contains(part)),
                "no rule's ID contains `{part}`; `crossroll rules` lists them"
            );
        }
        let filter = Filter {
            files: self.file.clone(),
            names: self.name.clone(),
            rules: self.rule.clone(),
            spec: self.spec_version,
            ..Filter::default()
        };
        Ok(Suite::open(&self.paths, filter))
    }
}

/// What to do with findings.
#[derive(Args)]
pub struct Findings {
    /// A list of accepted findings, which do not fail the run
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Accept the findings: write them as a known list, keeping the reasons that it has
    #[arg(long, value_name = "FILE")]
    write_known: Option<PathBuf>,
    /// Write the findings as fixtures in the published format
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

impl Findings {
    /// The list that is about to be rewritten counts as given, so that none of its reasons is lost.
    pub fn known<L: Language>(&self) -> Result<Known> {
        let rewritten = self.write_known.as_ref().filter(|path| path.is_file());
        if let (Some(given), Some(rewritten)) = (&self.known, rewritten) {
            let same = std::fs::canonicalize(given).ok() == std::fs::canonicalize(rewritten).ok();
            ensure!(same, "{} exists and is not the --known list, so its reasons would be lost", rewritten.display());
        }
        self.known.as_ref().or(rewritten).map_or(Ok(Known::default()), |path| Known::read::<L>(path))
    }

    pub fn is_unused(&self) -> bool {
        [&self.known, &self.write_known, &self.export].iter().all(|path| path.is_none())
    }

    /// Applies the known list, and writes the files that were asked for.
    pub fn settle(&self, known: &Known, report: &mut Report) {
        known.apply(report);
        let written = [
            self.write_known.as_ref().map(|path| known.write(report, path)),
            self.export.as_ref().map(|folder| export::write(report, folder)),
        ];
        report.problems.extend(written.into_iter().flatten().filter_map(Result::err).map(|error| format!("{error:#}")));
    }
}

/// Writes to stdout, with colour only on a terminal.
pub fn print(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    until_hang_up(render(&mut out).and_then(|()| out.flush()).context("cannot write to stdout"))
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn until_hang_up(written: Result<()>) -> Result<()> {
    let is_hang_up = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    written.or_else(|error| if error.downcast_ref().is_some_and(is_hang_up) { Ok(()) } else { Err(error) })
}

/// Drawn on stderr, and only if that is a terminal.
pub fn progress_bar(length: Option<usize>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length as u64), "{bar:30} {human_pos}/{human_len} cases"),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} cases {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

pub fn interruption() -> Option<String> {
    interrupt::requested().then(|| "interrupted".into())
}
