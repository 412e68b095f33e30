use super::options::print;
use crate::hunt::corpus;
use crate::language::Language;
use crate::report::text::{grouped, plural};
use anyhow::Result;
use std::path::PathBuf;

/// Rewrite what hunts added to a corpus as the smallest cases that reach the same pairs of rules
#[derive(clap::Args)]
#[command(
    after_help = "The cases of findings, and files of your own, are left as they are.\n\nExample:\n  crossroll minimise corpus"
)]
pub struct Minimise {
    #[arg(value_name = "DIR")]
    corpus: PathBuf,
}

impl Minimise {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let (before, after) = corpus::minimise::<L>(&self.corpus)?;
        print(|out| writeln!(out, "kept {} of {}", grouped(after as u64), plural(before as u64, "case"))).map(|()| 0)
    }
}
