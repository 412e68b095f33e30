use super::options::{Cases, Engines, Findings, interruption};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::examine::{Failure, Outcome, examine};
use crate::fuzz::{differential, survive};
use crate::language::{Language, Laws};
use crate::ledger::Ledger;
use crate::shrink::{THOROUGH, shrink};
use crate::{hunt, input, json};
use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Shrink failing cases of your own to the smallest that fail for the same reason
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  crossroll shrink --case '{\"evaluate\":\"2 * round(-5 / 2) + 1\"}' --engine 'node adapter.mjs'"
)]
pub struct Shrink {
    /// A case as the protocol gives it. Repeatable
    #[arg(long, value_name = "JSON", required_unless_present_any = ["paths", "artifact"])]
    case: Vec<String>,
    /// An input that a fuzz target failed on, in a folder that is named after the target. Repeatable
    #[arg(long, value_name = "FILE")]
    artifact: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    pub cases: Cases,
}

impl Shrink {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let mut known = self.findings.known::<L>()?;
        let given =
            self.case.iter().map(|text| json::from_slice(text.as_bytes()).with_context(|| format!("--case {text}")));
        let mut given = given.collect::<Result<Vec<L::Case>>>()?;
        let mut suite = (!self.cases.paths.is_empty()).then(|| self.cases.open::<L>()).transpose()?;
        let engines = self.engines.start::<L>(self.cases.spec_version)?;
        let mut ledger = Ledger::of(&engines);
        let mut problems = Vec::new();
        for path in &self.artifact {
            match self.unpack::<L>(path).with_context(|| format!("--artifact {}", path.display())) {
                Ok(Unpacked::Case(case)) => given.push(case),
                Ok(Unpacked::Failure(failure)) => {
                    let area = survive(|| L::trail(&failure.case).area).unwrap_or(0);
                    ledger.count(0, area, Outcome::Failed(failure)).map(|failure| ledger.file(0, failure, None));
                }
                Err(error) => problems.push(format!("{error:#}")),
            }
        }

        let waves =
            std::iter::from_fn(|| Some(suite.as_mut()?.next_wave()?.into_iter().map(|item| item.case).collect()));
        for cases in [given].into_iter().chain(waves) {
            let trails: Vec<_> = cases.iter().map(L::trail).collect();
            trails.iter().for_each(|trail| ledger.cover(trail));
            for (position, engine) in engines.iter().enumerate() {
                let outcomes =
                    examine(engine, &cases.iter().map(|case| (case, None)).collect::<Vec<_>>(), |_| Laws::All);
                let failures: Vec<_> = outcomes
                    .into_iter()
                    .zip(&trails)
                    .filter_map(|(outcome, trail)| ledger.count(position, trail.area, outcome))
                    .collect();
                let shrunk: Vec<_> =
                    failures.into_par_iter().map(|failure| shrink(engine, failure, THOROUGH).smallest).collect();
                shrunk.into_iter().for_each(|failure| _ = ledger.file(position, failure, None));
            }
        }
        if self.artifact.is_empty() {
            hunt::confirm(&engines, &mut ledger);
        }
        known.replay(&engines, &mut ledger, false);
        let mut report = ledger.into_report("shrink", engines.into_iter().map(Engine::finish).collect());
        report
            .problems
            .extend(suite.into_iter().flat_map(|suite| suite.problems).chain(problems).chain(interruption()));
        self.findings.settle(&known, &mut report);
        self.outputs.deliver(report)
    }

    fn unpack<L: Language>(&self, artifact: &Path) -> Result<Unpacked<L>> {
        let (input, path) = (input::bytes(artifact, input::MAX_BYTES)?, std::path::absolute(artifact)?);
        let target = path.parent().and_then(Path::file_name).unwrap_or_default();
        let readings = differential::of_readings::<L>();
        let property = L::PROPERTIES.iter().chain([&readings]).find(|property| target == property.name);
        let property = property.with_context(|| format!("{} is no fuzz target that makes cases", target.display()))?;
        // A panic is what we are looking for, and is reported as a finding.
        std::panic::set_hook(Box::new(|_| {}));
        let case =
            survive(|| (property.case)(&input)).map_err(|message| anyhow!("making its case fails: {message}"))?;
        let case = case.context("it makes no case")?;
        if !self.engines.commands.is_empty() {
            ensure!(target == readings.name, "{} tests the built-in engine, so leave out --engine", property.name);
            return Ok(Unpacked::Case(case));
        }
        Ok(Unpacked::Failure(Box::new(property.shrink(case).context("it does not fail in this build")?)))
    }
}

enum Unpacked<L: Language> {
    /// A case for the engines given.
    Case(L::Case),
    /// A failure of the built-in engine, already shrunk.
    Failure(Box<Failure<L>>),
}
