//! Files that are written whole or not at all.

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

/// A failure or a kill leaves what was there before.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        // A device or a pipe, such as /dev/stdout, must be written to rather than replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fill(&mut File::options().write(true).open(path)?);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(target.parent().unwrap_or(Path::new("")))?;
        let mut out = BufWriter::new(AtomicWriteFile::open(target)?);
        fill(&mut out)?;
        out.into_inner().map_err(|error| error.into_error())?.commit()?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
