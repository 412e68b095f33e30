//! Real packs, as source folders and as releases.

use crate::check::Checked;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub fn recognises(path: &Path) -> bool {
    path.join("pack.yaml").is_file()
}

pub fn check(paths: &[PathBuf]) -> Result<Checked> {
    bail!("{}: OCF packs cannot be checked yet", paths[0].display())
}
