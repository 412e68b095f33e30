//! Files and folders, read within limits.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The most that a fixture file, or a file of real content, may have.
pub const MAX_BYTES: u64 = 64 << 20;

/// The start of a file. A device or a pipe has no size to ask for, and may never end.
pub fn head(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let too_large = || format!("a file may have at most {} MiB", most >> 20);
    ensure!(path.metadata()?.len() <= most, too_large());
    let bytes = head(path, most + 1)?;
    ensure!(bytes.len() as u64 <= most, too_large());
    Ok(bytes)
}

pub fn text(path: &Path) -> Result<String> {
    String::from_utf8(bytes(path, MAX_BYTES)?).context("it must be saved as UTF-8")
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// A path and what lies under it, in order, but for hidden things, installed packages and links back up.
pub fn walk(root: &Path, depth: usize) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name();
        entry.depth() == 0 || !(name.as_encoded_bytes().starts_with(b".") || name == "node_modules")
    };
    let walk = WalkDir::new(root).follow_links(true).max_depth(depth).sort_by_file_name();
    walk.into_iter()
        .filter_entry(is_shown)
        .filter(|entry| !matches!(entry, Err(error) if error.loop_ancestor().is_some()))
}

/// The plain files under a path that have one of the extensions. Opening a stray pipe would wait for ever.
pub fn files(root: &Path, extensions: &[&str]) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    let is_wanted = |entry: &DirEntry| entry.file_type().is_file() && has_extension(entry.path(), extensions);
    let entries = walk(root, usize::MAX).filter(move |entry| entry.as_ref().map_or(true, is_wanted));
    entries.map(|entry| entry.map(DirEntry::into_path))
}
