//! Files that are written whole or not at all.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

/// Writes beside `path` and then renames, so that a failure or a kill leaves what was there before.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fill(&mut File::options().write(true).open(path)?);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder)?;
        // Opening it ourselves gives it a plain file's permissions, not a temporary file's.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let mut out = BufWriter::new(draft);
        fill(&mut out)?;
        out.into_inner().map_err(|error| error.into_error())?.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
