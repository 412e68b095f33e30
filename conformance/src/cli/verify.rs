use super::certify::sit;
use super::options::Engines;
use super::outputs::Outputs;
use crate::exam::{Exam, discrepancies};
use crate::hunt::{fresh_seed, generator};
use crate::language::Language;
use crate::language::registry::in_language;
use crate::report::merge::merge;
use crate::report::{Certificate, Report, SuiteRecord};
use crate::verdict::Totals;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// Repeat the exam of a certificate, and hunt with a fresh seed as well
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll verify certificate.json --engine 'node adapter.mjs'")]
pub struct Verify {
    /// What `certify --json` wrote. No command in it is ever run
    #[arg(value_name = "FILE")]
    certificate: PathBuf,
    /// The further fixtures that it was issued on, in order [default: at the paths that it gives]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    outputs: Outputs,
}

impl Verify {
    pub fn execute(self) -> Result<u8> {
        let claimed = Report::read(&self.certificate)?;
        let file = self.certificate.display();
        let certificate =
            claimed.certificate.as_ref().with_context(|| format!("{file} is a result, but no certificate"))?;
        let issued_for_ours = claimed.engines.iter().all(|engine| engine.source.is_none());
        ensure!(issued_for_ours || !self.engines.commands.is_empty(), "give the engine's command with --engine");
        let report = in_language!(claimed.language.as_str(), L => self.verify::<L>(&claimed, certificate))?;
        self.outputs.deliver(Report { command: "verify".into(), certificate: None, ..report })
    }

    fn verify<L: Language>(&self, claimed: &Report, certificate: &Certificate) -> Result<Report> {
        let exam = Exam::<L>::set(&self.paths(certificate)?)?;
        let ours = generator::<L>();
        let is_replay = certificate.generator == ours;
        // The embedded suite belongs to the generator's version.
        let digests = |suites: &[SuiteRecord]| -> Vec<_> {
            suites.iter().skip(usize::from(!is_replay)).map(|suite| (suite.cases, suite.sha256.clone())).collect()
        };
        let same_suites = digests(&exam.suites()) == digests(&certificate.suites);

        let mut report = sit(exam, &self.engines, if is_replay { certificate.seed } else { fresh_seed() })?;
        let mut objections = discrepancies(claimed, &report, is_replay);
        objections.extend((!same_suites).then(|| "the certificate was issued on other fixtures than these".into()));
        if is_replay && report.exit_code() == 0 && objections.is_empty() {
            report = merge(vec![report, sit(Exam::<L>::unseen(), &self.engines, fresh_seed())?]);
        } else if !is_replay {
            let Totals { cases, pass, unspecified, .. } = claimed.totals;
            let is_clean = claimed.totals == Totals { cases, pass, unspecified, ..Totals::default() }
                && claimed.totals.sound() == cases;
            objections.extend((certificate.passed && !is_clean).then(|| "the certificate's totals are no pass".into()));
            report.notes.push(format!(
                "the certificate is from another version of the generator ({}, not {ours}), so this was a fresh exam",
                certificate.generator
            ));
        }
        report.objections.extend(objections);
        Ok(report)
    }

    fn paths(&self, certificate: &Certificate) -> Result<Vec<PathBuf>> {
        if !self.paths.is_empty() {
            return Ok(self.paths.clone());
        }
        let paths: Vec<_> =
            certificate.suites.iter().filter_map(|suite| suite.path.as_ref().map(PathBuf::from)).collect();
        for path in &paths {
            let is_here = path.is_file() || path.is_dir();
            ensure!(is_here, "it was issued on {} too; give the path of your copy after FILE", path.display());
        }
        Ok(paths)
    }
}
