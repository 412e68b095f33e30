use super::options::{Engines, progress_bar};
use super::outputs::Outputs;
use crate::exam::Exam;
use crate::hunt::fresh_seed;
use crate::language::Language;
use crate::report::Report;
use anyhow::Result;
use std::path::PathBuf;

/// Examine an engine on the suites and on cases that it cannot know beforehand; --json writes the certificate
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  crossroll certify --engine 'node adapter.mjs' --json certificate.json --badge badge.svg"
)]
pub struct Certify {
    /// Fixtures to examine on, beside the embedded suite
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    outputs: Outputs,
}

impl Certify {
    pub fn execute<L: Language>(self) -> Result<u8> {
        self.outputs.deliver(sit(Exam::<L>::set(&self.paths)?, &self.engines, fresh_seed())?)
    }
}

pub fn sit<L: Language>(exam: Exam<L>, engines: &Engines, seed: u64) -> Result<Report> {
    let (engine, bar) = (engines.start_one(None)?, progress_bar(Some(L::EXAM_CASES as usize)));
    exam.sit(engine, seed, |cases| bar.set_position(cases))
}
