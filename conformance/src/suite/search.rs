//! Which files under a path may hold cases.

use crate::language::Language;
use anyhow::Result;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Found {
    pub path: PathBuf,
    /// The path as results give it.
    pub shown: String,
    /// Whether the user named the file itself, rather than a folder above it.
    pub named: bool,
    /// Whether it lies in a folder named `open`.
    pub open: bool,
    /// Whether it lies beside the spec package's `formulas` folder, among the cases of other chapters.
    pub beside_formulas: bool,
    embedded: Option<&'static str>,
}

impl Found {
    /// Only folders from `root` down can make a file open: where the user keeps their work has no say.
    fn new(path: &Path, root: &Path) -> Self {
        let above = if path == root { root.parent().and_then(Path::parent) } else { root.parent() };
        let inside = path.strip_prefix(above.unwrap_or(Path::new(""))).unwrap_or(path);
        let real_parent = fs::canonicalize(path).ok().and_then(|real| Some(real.parent()?.ends_with("open")));
        let open = inside.parent().is_some_and(|folders| folders.iter().any(|folder| folder == "open"))
            || real_parent == Some(true);
        Self {
            path: path.into(),
            shown: path.display().to_string(),
            named: path == root,
            open,
            beside_formulas: false,
            embedded: None,
        }
    }

    pub fn is_recording(&self) -> bool {
        has_extension(&self.path, &["jsonl", "ndjson"])
    }

    pub fn text(&self) -> Result<Cow<'static, str>> {
        self.embedded.map_or_else(|| crate::yaml::read_file(&self.path).map(Cow::from), |text| Ok(text.into()))
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

pub fn embedded<L: Language>() -> Vec<Found> {
    let found = |(path, text): (&Path, _)| {
        let shown = format!("fixtures/{}/{}", L::NAME, path.display());
        Found {
            path: path.into(),
            shown,
            named: true,
            open: path.starts_with("open"),
            beside_formulas: false,
            embedded: Some(text),
        }
    };
    crossroll_fixtures::of(L::NAME).into_iter().map(found).collect()
}

/// The files under `paths`, each once, in order.
pub fn search(paths: &[PathBuf], problems: &mut Vec<String>) -> Vec<Found> {
    let mut found = Vec::new();
    for path in paths {
        let package_cases = path.join("tests/cases");
        let root = if package_cases.join("formulas").is_dir() && path.join("package.json").is_file() {
            &package_cases
        } else {
            path
        };
        let formulas = Some(root.join("formulas")).filter(|formulas| formulas.is_dir());
        let visible = |entry: &DirEntry| {
            entry.depth() == 0
                || !(entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "node_modules")
        };
        let is_package = fs::canonicalize(root).is_ok_and(|real| real.ends_with("tests/cases"));
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry)
                    if entry.depth() > 0
                        && !has_extension(entry.path(), &["yaml", "yml", "json", "jsonl", "ndjson"]) => {}
                Ok(entry) => {
                    let beside_formulas =
                        is_package && formulas.as_ref().is_some_and(|formulas| !entry.path().starts_with(formulas));
                    found.push(Found { beside_formulas, ..Found::new(entry.path(), root) });
                }
                Err(error) => {
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    problems.push(format!("{}: {cause}", error.path().unwrap_or(root).display()));
                }
            }
        }
    }
    let mut seen = HashSet::new();
    found.retain(|file| seen.insert(fs::canonicalize(&file.path).unwrap_or_else(|_| file.path.clone())));
    found
}

/// One line for each folder that had files passed over.
pub fn summarise(files: &[&Found]) -> Vec<String> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    files
        .iter()
        .for_each(|file| folders.entry(file.path.parent().unwrap_or(&file.path)).or_default().push(&file.shown));
    let line = |(folder, files): (&Path, Vec<&String>)| match files[..] {
        [file] => format!("{file}: no formula cases"),
        _ => format!("{}: {} files with no formula cases", folder.display(), files.len()),
    };
    folders.into_iter().map(line).collect()
}
