use super::options::print;
use super::outputs::Outputs;
use crate::check::{Request, render};
use crate::language::Language;
use anyhow::Result;
use std::path::PathBuf;

/// Check real content, and report its mistakes as a compiler does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll check packs/my-homebrew packs/core")]
pub struct Check {
    /// An OCF pack's folder or release; then any packs that it depends on, unless they lie beside it
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Check {
    pub fn execute<L: Language>(self) -> Result<u8> {
        // Files may nest deeper than the main thread's stack allows.
        let checked = rayon::scope(|_| L::check(&Request { paths: &self.paths }))?;
        let located = rayon::scope(|_| render::locate(&checked));
        let shown = print(|out| render::render(&checked, &located, self.outputs.verbose, out));
        self.outputs.save(render::report(&checked, &located, L::NAME)).and_then(|code| shown.map(|()| code))
    }
}
