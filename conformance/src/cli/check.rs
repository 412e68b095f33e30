use super::options::print;
use super::outputs::Outputs;
use crate::check::{Request, render};
use crate::language::Language;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Check real content, and report its mistakes as a compiler does
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroll check packs/my-homebrew packs/core\n  \
    crossroll check base.sheetpack supplement/pack.json --out merged.json")]
pub struct Check {
    /// An OCF pack's folder or release; then any packs that it depends on, unless they lie beside it. A BetonQuest
    /// package or script. A SheetDemon pack.json, its folder or a .sheetpack; then its supplements, in order
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// SheetDemon: the version that a pack's `engine` range must allow [default: 1.0.0]
    #[arg(long, value_name = "VERSION")]
    engine_version: Option<String>,
    /// SheetDemon: write the merged pack, unless there is an error. A name that ends in .sheetpack gets an archive
    #[arg(long, visible_alias = "merged", value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl Check {
    pub fn execute<L: Language>(self) -> Result<u8> {
        let (engine_version, out) = (self.engine_version.as_deref(), self.out.as_deref());
        ensure!(
            L::MERGES || engine_version.is_none() && out.is_none(),
            "--engine-version and --out are for SheetDemon packs"
        );
        // Files may nest deeper than the main thread's stack allows.
        let checked = rayon::scope(|_| L::check(&Request { paths: &self.paths, engine_version, out }))?;
        let located = rayon::scope(|_| render::locate(&checked));
        let shown = print(|out| render::render(&checked, &located, self.outputs.verbose, out));
        self.outputs.save(render::report(&checked, &located, L::NAME)).and_then(|code| shown.map(|()| code))
    }
}
