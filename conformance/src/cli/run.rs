use super::options::{Cases, Engines, Findings, interruption, progress_bar};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::language::Language;
use crate::ledger::Ledger;
use crate::report::ShardRecord;
use crate::report::text::plural;
use crate::shard::Shard;
use anyhow::Result;

/// Run fixtures and recordings, and diff the results
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll run node_modules/@opencharacter/spec --engine 'node adapter.mjs'")]
pub struct Run {
    #[command(flatten)]
    engines: Engines,
    /// Do part I of N; `report` merges them
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    cases: Cases,
}

impl Run {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let mut known = self.findings.known::<L>()?;
        let (suite, engines) =
            rayon::join(|| self.cases.open::<L>(), || self.engines.start::<L>(self.cases.spec_version));
        let (mut suite, mut engines) = (suite?, engines?);
        suite.filter.shard = self.shard;
        let replay = !self.engines.commands.is_empty();
        if !replay && suite.fixtures().is_empty() {
            engines.clear();
        }
        let bar = progress_bar(suite.known_len());
        let mut ledger = Ledger::new(engines.iter().map(|engine| engine.profile.clone()).chain(suite.recorded.clone()));
        crate::run::Run { engines: &engines, replay, progress: &|cases| bar.inc(cases as u64) }
            .run(&mut suite, &mut ledger);
        drop(bar);
        known.replay(&engines, &mut ledger, false);

        let mut report = ledger.into_report("run", engines.into_iter().map(Engine::finish).collect());
        let (cases, digest) = suite.divided;
        let job = format!("the run of {} ({digest:016x})", plural(cases, "case"));
        report.shard = self.shard.filter(|_| cases > 0).map(|shard| ShardRecord::new(shard, &job, &report));
        report.left_out = suite.left_out;
        report
            .left_out
            .extend((suite.filtered > 0).then(|| format!("{} by the filters", plural(suite.filtered, "case"))));
        report.problems.extend(suite.problems.into_iter().chain(interruption()));
        self.findings.settle(&known, &mut report);
        self.outputs.deliver(report)
    }
}
