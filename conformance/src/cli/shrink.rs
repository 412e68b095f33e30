use super::options::{Cases, Engines, Findings, Outputs, interruption};
use crate::engines::Engine;
use crate::examine::examine;
use crate::language::{Language, Laws};
use crate::ledger::Ledger;
use crate::shrink::{THOROUGH, shrink};
use crate::{hunt, json};
use anyhow::{Context, Result};
use rayon::prelude::*;

/// Shrink failing cases of your own to the smallest that fail for the same reason
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  crossroll shrink --case '{\"evaluate\":\"2 * round(-5 / 2) + 1\"}' --engine 'node adapter.mjs'"
)]
pub struct Shrink {
    /// A case as the protocol gives it. Repeatable
    #[arg(long, value_name = "JSON", required_unless_present = "paths")]
    case: Vec<String>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    cases: Cases,
}

impl Shrink {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let mut known = self.findings.known::<L>()?;
        let given =
            self.case.iter().map(|text| json::from_slice(text.as_bytes()).with_context(|| format!("--case {text}")));
        let given = given.collect::<Result<Vec<L::Case>>>()?;
        let mut suite = (!self.cases.paths.is_empty()).then(|| self.cases.open::<L>()).transpose()?;
        let engines = self.engines.start::<L>(self.cases.spec_version)?;
        let mut ledger = Ledger::new(engines.iter().map(|engine| engine.profile.clone()));

        let waves =
            std::iter::from_fn(|| Some(suite.as_mut()?.next_wave()?.into_iter().map(|item| item.case).collect()));
        for cases in [given].into_iter().chain(waves) {
            for (position, engine) in engines.iter().enumerate() {
                let outcomes =
                    examine(engine, &cases.iter().map(|case| (case, None)).collect::<Vec<_>>(), |_| Laws::All);
                let failures: Vec<_> =
                    outcomes.into_iter().filter_map(|outcome| ledger.count(position, outcome)).collect();
                let shrunk: Vec<_> =
                    failures.into_par_iter().map(|failure| shrink(engine, failure, THOROUGH).smallest).collect();
                shrunk.into_iter().for_each(|failure| _ = ledger.file(position, failure, None));
            }
        }
        hunt::confirm(&engines, &mut ledger);
        known.replay(&engines, &mut ledger, false);
        let mut report = ledger.into_report("shrink", engines.into_iter().map(Engine::finish).collect());
        report.problems.extend(suite.into_iter().flat_map(|suite| suite.problems).chain(interruption()));
        self.findings.settle(&known, &mut report);
        self.outputs.deliver(report)
    }
}
