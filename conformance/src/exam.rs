//! The exam behind a certificate: the suites, and a hunt whose cases nobody can know beforehand.

use crate::engines::Engine;
use crate::hunt::{self, Extent, Hunt, corpus};
use crate::language::Language;
use crate::ledger::Ledger;
use crate::report::text::plural;
use crate::report::{Certificate, Report, SuiteRecord};
use crate::run::Run;
use crate::suite::{Filter, Source, Suite};
use crate::{interrupt, json};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::ops::ControlFlow;
use std::path::PathBuf;

pub struct Exam<L: Language> {
    suites: Vec<(SuiteRecord, Suite<L>)>,
}

impl<L: Language> Exam<L> {
    /// The embedded suite, and the fixtures under each of `paths`.
    pub fn set(paths: &[PathBuf]) -> Result<Self> {
        let open = |path: Option<&PathBuf>| {
            let suite = Suite::<L>::open(path.map_or(&[], std::slice::from_ref), Filter::default());
            let path = path.map(|path| path.display().to_string());
            ensure!(suite.problems.is_empty(), suite.problems.join("\n"));
            ensure!(
                suite.recorded.is_empty(),
                "an exam takes fixtures, and {} has a recording",
                path.unwrap_or_default()
            );
            ensure!(!suite.fixtures().is_empty(), "{} has no cases", path.unwrap_or_default());
            Ok((SuiteRecord { path, cases: suite.fixtures().len() as u64, sha256: sha256(&suite) }, suite))
        };
        Ok(Self { suites: [None].into_iter().chain(paths.iter().map(Some)).map(open).collect::<Result<_>>()? })
    }

    /// An exam that is only the hunt.
    pub fn unseen() -> Self {
        Self { suites: Vec::new() }
    }

    pub fn suites(&self) -> Vec<SuiteRecord> {
        self.suites.iter().map(|(record, _)| record.clone()).collect()
    }

    /// `progress` is told how many cases have been generated.
    pub fn sit(self, engine: Engine<L>, seed: u64, progress: impl Fn(u64)) -> Result<Report> {
        let (engines, suites) = ([engine], self.suites());
        let profile = engines[0].profile.clone();
        let oldest = L::rules().iter().map(|rule| rule.since).min().unwrap_or(L::NEWEST);
        ensure!(
            (oldest..=L::NEWEST).contains(&profile.spec),
            "{} declares spec {}, and there are exams for {oldest} to {}",
            profile.name,
            profile.spec,
            L::NEWEST
        );
        let mut ledger = Ledger::of(&engines);
        for (_, mut suite) in self.suites {
            suite.filter = Filter { spec: Some(profile.spec), binding: true, ..Filter::default() };
            Run { engines: &engines, replay: false, progress: &|_| {} }.run(&mut suite, &mut ledger);
        }
        let mut hunt = Hunt::new(&engines, seed, corpus::load::<L>(&[])?, ledger);
        hunt.insist();
        hunt.run(&Extent { deadline: None, shares: Extent::shares_of(L::EXAM_CASES) }, |hunt| {
            progress(hunt.made().iter().sum());
            ControlFlow::Continue(())
        });
        hunt::confirm(&engines, &mut hunt.ledger);
        let record = hunt.record();
        let mut report = hunt.ledger.into_report("certify", engines.map(Engine::finish).into());
        report.problems.extend(interrupt::requested().then(|| "interrupted".into()));
        report.note_idle_engines();
        for (count, what) in
            [(report.totals.unsupported, "declined or not declared"), (report.totals.skipped, "not run")]
        {
            report.objections.extend((count > 0).then(|| format!("{} {what}", plural(count, "case"))));
        }
        report.certificate = Some(Certificate {
            passed: report.exit_code() == 0,
            engine: profile.greeting(),
            crossroll_version: env!("CARGO_PKG_VERSION").into(),
            generator: record.generator.clone(),
            seed,
            suites,
        });
        report.hunts.push(record);
        Ok(report)
    }
}

fn sha256<L: Language>(suite: &Suite<L>) -> String {
    let mut hasher = Sha256::new();
    for item in suite.fixtures() {
        if let Source::Fixture(expected) = &item.source {
            hasher.update(json::to_string(&(&item.case, &expected.answer, expected.since.to_string(), expected.open)));
        }
    }
    hex::encode(hasher.finalize())
}

/// Where a certificate says something other than an exam just held. Only a replay has the same totals.
pub fn discrepancies(claimed: &Report, found: &Report, is_replay: bool) -> Vec<String> {
    let [claimed, found] = [claimed, found].map(claims);
    let compared = claimed.into_iter().zip(found).take(if is_replay { usize::MAX } else { 3 });
    let differing = compared.filter(|(claimed, found)| claimed != found);
    differing
        .map(|((what, claimed), (_, found))| format!("the certificate has {what} {claimed}, not {found}"))
        .collect()
}

fn claims(report: &Report) -> [(&'static str, Value); 8] {
    let (certificate, engines) = (report.certificate.as_ref(), report.engines.iter());
    let names: Vec<_> = engines.clone().map(|engine| (&engine.name, &engine.version, &engine.spec_version)).collect();
    let hunts =
        report.hunts.iter().map(|hunt| (hunt.seed, hunt.lanes.iter().map(|&made| made as u128).sum::<u128>() as u64));
    let areas = engines.clone().flat_map(|engine| &engine.areas).map(|area| (&area.name, area.totals.in_words()));
    [
        ("the greeting", json!(certificate.map(|certificate| &certificate.engine))),
        ("the engine", json!(names)),
        ("passed", json!(certificate.map(|certificate| certificate.passed))),
        ("the totals", json!(report.totals)),
        ("the engine's totals", json!(engines.clone().map(|engine| engine.totals).collect::<Vec<_>>())),
        ("the areas", json!(areas.collect::<Vec<_>>())),
        ("the seed and cases", json!(hunts.collect::<Vec<_>>())),
        ("the findings", json!(report.findings.iter().map(|finding| &finding.id).collect::<Vec<_>>())),
    ]
}
