use super::options::{Engines, Findings, duration, progress_bar};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::hunt::{self, Extent, LANES, corpus};
use crate::language::Language;
use crate::ledger::{Entry, Key, Ledger};
use crate::report::text::{grouped, plural};
use crate::report::{HuntRecord, Report, ShardRecord};
use crate::shard::Shard;
use anyhow::{Context, Result, ensure};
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
    pub paths: Vec<PathBuf>,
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
    /// Do part I of N, up to 64. Give each part the same seed and starting cases; `report` merges them
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "replay")]
    shard: Option<Shard>,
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
        ensure!(self.shard.is_none_or(|shard| shard.count <= LANES as u64), "a hunt has at most {LANES} shards");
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
        let (seed, shares) = match &self.replay {
            Some(path) => recorded::<L>(path, &start).with_context(|| format!("cannot replay {}", path.display()))?,
            None => (self.seed.unwrap_or_else(hunt::fresh_seed), Extent::shares_of(self.cases.unwrap_or(u64::MAX))),
        };
        let time = self.time.or((self.cases.is_none() && self.replay.is_none()).then_some(DEFAULT_TIME));
        let deadline = time.map(|time| Instant::now() + time);
        engines.iter().for_each(|engine| engine.hurry_after(deadline));

        let extent = self.shard.into_iter().fold(Extent { deadline, shares }, Extent::within);
        let mut hunt = hunt::Hunt::new(&engines, seed, start, Ledger::of(&engines));
        known.replay(&engines, &mut hunt.ledger, true);
        let bar = progress_bar(None);
        hunt.run(&extent, |hunt| {
            let cases = hunt.made().iter().sum();
            let rate = grouped((cases as f64 / began.elapsed().as_secs_f64()) as u64);
            let is_new = |((engine, _), entry): &(&Key, &Entry<L>)| {
                let cause = entry.witness.cause;
                cause.verdict.fails() && known.entry(hunt.ledger.name(*engine), &cause.id()).is_none()
            };
            let findings = hunt.ledger.entries.iter().filter(is_new).count();
            bar.set_position(cases);
            bar.set_message(format!("({rate} a second), {}", plural(findings as u64, "new finding")));
            if self.fail_fast && findings > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        drop(bar);
        hunt::confirm(&engines, &mut hunt.ledger);

        let saved = self.corpus.as_ref().map(|folder| corpus::save(&hunt, folder)).transpose();
        let record = HuntRecord { added_to_corpus: saved.as_ref().ok().copied().flatten(), ..hunt.record() };
        let ledger = hunt.ledger;
        let mut report = ledger.into_report("hunt", engines.into_iter().map(Engine::finish).collect());
        let cases = self.cases.map(|cases| format!(" --cases {cases}")).unwrap_or_default();
        let job = format!("the hunt with --seed {seed}{cases} from {} by {}", record.start, record.generator);
        report.shard = self.shard.map(|shard| ShardRecord::new(shard, &job, &report));
        report.hunts.push(record);
        report.problems.extend(saved.err().map(|error| format!("{error:#}")));
        self.findings.settle(&known, &mut report);
        self.outputs.deliver(report)
    }
}

/// The seed of an earlier hunt, and how far each of its lanes got.
fn recorded<L: Language>(path: &Path, start: &[L::Case]) -> Result<(u64, [u64; LANES])> {
    let [hunt] = Report::read(path)?.hunts.try_into().ok().context("it is not the result of one hunt")?;
    ensure!(
        hunt.generator == hunt::generator::<L>(),
        "it was made by another version of the generator, {}",
        hunt.generator
    );
    ensure!(
        hunt.start == corpus::digest::<L>(start),
        "it started from other cases: give the same paths, and the corpus as it was then"
    );
    Ok((hunt.seed, hunt.lanes.try_into().ok().context("it has the wrong number of lanes")?))
}
