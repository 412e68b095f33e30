use super::options::{Engines, Findings, Outputs, duration, progress_bar};
use crate::engines::Engine;
use crate::hunt::{self, Extent, LANES, corpus};
use crate::language::Language;
use crate::ledger::{Entry, Key};
use crate::report::text::{grouped, plural};
use crate::report::{HuntRecord, Report};
use crate::{interrupt, json};
use anyhow::{Context, Result, ensure};
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Generate cases, find divergences, and report each cause once, as a tiny case
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll hunt --engine 'node adapter.mjs' --time 30s --known known.json")]
pub struct Hunt {
    /// Fixtures and recordings to start from, beside the embedded suite
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    /// How long to hunt [default: 10s, or no limit with --cases]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// How many cases to generate
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// The same seed and --cases give the same result [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Repeat the hunt that wrote this result with --json, timed or not
    #[arg(long, value_name = "RESULT", conflicts_with_all = ["time", "cases", "seed"])]
    replay: Option<PathBuf>,
    /// Stop at the first finding that fails the run
    #[arg(long)]
    fail_fast: bool,
    /// A folder of cases to start from, to which the hunt adds those that reach something new
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    outputs: Outputs,
}

impl Hunt {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let began = Instant::now();
        let mut known = self.findings.known::<L>()?;
        let paths: Vec<_> =
            self.paths.iter().chain(self.corpus.iter().filter(|folder| folder.exists())).cloned().collect();
        let (start, engines) = rayon::join(|| corpus::load::<L>(&paths), || self.engines.start::<L>(None));
        let (start, engines) = (start?, engines?);
        for engine in &engines {
            ensure!(
                !engine.profile.operations.is_empty(),
                "{} declares none of {}",
                engine.profile.name,
                L::OPERATIONS.join(", ")
            );
        }
        let digest = format!("{:016x}", json::digest(&start));
        let (seed, shares) = match &self.replay {
            Some(path) => recorded(path, &digest).with_context(|| format!("cannot replay {}", path.display()))?,
            // Short enough to type, and for any JSON reader to keep exact.
            None => (
                self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32),
                Extent::shares_of(self.cases.unwrap_or(u64::MAX)),
            ),
        };
        let time = self.time.or((self.cases.is_none() && self.replay.is_none()).then_some(DEFAULT_TIME));
        let deadline = time.map(|time| Instant::now() + time);
        engines.iter().for_each(|engine| engine.hurry_after(deadline));

        let mut hunt = hunt::Hunt::new(&engines, seed, start);
        known.replay(&engines, &mut hunt.ledger, true);
        let bar = progress_bar(None);
        hunt.run(&Extent { deadline, shares }, |hunt| {
            let cases = hunt.made().iter().sum();
            let rate = grouped((cases as f64 / began.elapsed().as_secs_f64()) as u64);
            let is_new = |((engine, _), entry): &(&Key, &Entry<L>)| {
                let cause = entry.witness.cause;
                cause.verdict.fails() && known.entry(hunt.ledger.name(*engine), &cause.id()).is_none()
            };
            let findings = hunt.ledger.entries.iter().filter(is_new).count();
            bar.set_position(cases);
            bar.set_message(format!(
                "({rate} a second), {} of {} rules, {}",
                hunt.rules_reached(),
                L::rules().len(),
                plural(findings as u64, "new finding")
            ));
            if self.fail_fast && findings > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        drop(bar);
        hunt::confirm(&engines, &mut hunt.ledger);

        let saved = self.corpus.as_ref().map(|folder| corpus::save(&hunt, folder)).transpose();
        let record = HuntRecord {
            seed,
            lanes: hunt.made(),
            start: digest,
            generator: env!("CARGO_PKG_VERSION").into(),
            rules_reached: hunt.rules_reached(),
            rules: L::rules().len(),
            seconds: began.elapsed().as_secs_f64(),
            interrupted: interrupt::requested(),
            added_to_corpus: saved.as_ref().ok().copied().flatten(),
        };
        let ledger = hunt.ledger;
        let mut report = ledger.into_report("hunt", engines.into_iter().map(Engine::finish).collect());
        report.hunt = Some(record);
        report.problems.extend(saved.err().map(|error| format!("{error:#}")));
        self.findings.settle(&known, &mut report);
        self.outputs.deliver(report)
    }
}

/// The seed of an earlier hunt, and how far each of its lanes got.
fn recorded(path: &Path, start: &str) -> Result<(u64, [u64; LANES])> {
    let report: Report = json::from_slice(&std::fs::read(path)?)?;
    let hunt = report.hunt.context("it is not the result of a hunt")?;
    ensure!(hunt.generator == env!("CARGO_PKG_VERSION"), "it was made by Crossroll {}", hunt.generator);
    ensure!(hunt.start == start, "it started from other cases: give the same paths, and the corpus as it was then");
    Ok((hunt.seed, hunt.lanes.try_into().ok().context("it has the wrong number of lanes")?))
}
