//! Writes a `.sheetpack`.

use std::io::{self, Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

pub const MANIFEST: &str = "pack.json";

/// A zip of these files. It has no dates, so the same files give the same bytes.
pub fn zipped(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
