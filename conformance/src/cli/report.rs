use super::outputs::Outputs;
use crate::report::merge::{compare, merge};
use crate::report::{self, Report as Saved};
use anyhow::Result;
use std::path::PathBuf;

/// Merge, compare and render saved results
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroll report shard-*.json --html night.html --markdown summary.md\n  \
    crossroll report today.json --baseline yesterday.json")]
pub struct Report {
    /// What --json wrote. The shards of a job must all be there
    #[arg(value_name = "RESULT", required_unless_present = "problem")]
    results: Vec<PathBuf>,
    /// An earlier result, against which findings are new, fixed or unchanged. Repeat it for shards
    #[arg(long, visible_alias = "compare", value_name = "RESULT")]
    baseline: Vec<PathBuf>,
    /// A line to add about the job. Repeatable
    #[arg(long, value_name = "TEXT")]
    note: Vec<String>,
    /// A part of the job that could not be done, which makes the exit code 2. Repeatable
    #[arg(long, value_name = "TEXT")]
    problem: Vec<String>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Report {
    pub fn execute(self) -> Result<u8> {
        let read = |paths: &[PathBuf]| paths.iter().map(|path| Saved::read(path)).collect::<Result<_>>().map(merge);
        let mut merged = Saved { crossroll: report::VERSION, ..read(&self.results)? };
        if !self.baseline.is_empty() {
            let baseline = read(&self.baseline)?;
            merged
                .notes
                .extend(baseline.problems.iter().map(|problem| format!("the baseline is incomplete: {problem}")));
            compare(&mut merged, baseline);
        }
        merged.notes.extend(self.note);
        merged.problems.extend(self.problem);
        self.outputs.deliver(merged)
    }
}
