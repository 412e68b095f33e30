use super::options::{Cases, Engines, Findings, interruption, progress_bar};
use super::outputs::Outputs;
use crate::engines::Engine;
use crate::language::Language;
use crate::language::registry::in_language;
use crate::ledger::Ledger;
use crate::report::merge::merge;
use crate::report::text::plural;
use crate::report::{Report, ShardRecord};
use crate::shard::Shard;
use crate::suite::Suite;
use anyhow::{Result, ensure};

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
    /// Files of several languages are run one language after another, and make one report.
    pub fn execute<L: Language>(self) -> Result<u8> {
        let suite = self.cases.open::<L>()?;
        let (foreign, is_own) = (suite.foreign.clone(), !suite.is_foreign());
        ensure!(
            foreign.len() + usize::from(is_own) == 1 || (self.findings.is_unused() && self.shard.is_none()),
            "these files are in several languages, and shards, known lists and --export are for one"
        );
        let mut reports = Vec::from_iter(is_own.then(|| self.run(suite)).transpose()?);
        for language in foreign {
            reports.push(in_language!(language, Other => self.run(self.cases.open::<Other>()?))?);
        }
        self.outputs.deliver(if self.shard.is_some() { reports.remove(0) } else { merge(reports) })
    }

    fn run<L: Language>(&self, mut suite: Suite<L>) -> Result<Report> {
        let mut known = self.findings.known::<L>()?;
        let mut engines = self.engines.start::<L>(self.cases.spec_version)?;
        suite.filter.shard = self.shard;
        let replay = !self.engines.commands.is_empty();
        if !replay && suite.fixtures().is_empty() {
            engines.clear();
        }
        let opted_out = engines.iter().filter_map(|Engine { profile, .. }| {
            let count = suite.fixtures().iter().filter(|item| profile.opts_out::<L>(&item.case)).count() as u64;
            (count > 0)
                .then(|| format!("{} of extensions that {} does not declare", plural(count, "case"), profile.name))
        });
        let opted_out: Vec<_> = opted_out.collect();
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
        report.left_out = [suite.left_out, opted_out].concat();
        report
            .left_out
            .extend((suite.filtered > 0).then(|| format!("{} by the filters", plural(suite.filtered, "case"))));
        report.problems.extend(suite.problems.into_iter().chain(interruption()));
        self.findings.settle(&known, &mut report);
        Ok(report)
    }
}
