//! Which files under a path may hold cases.

use crate::input::{self, has_extension};
use crate::language::Language;
use anyhow::Result;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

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
        self.embedded.map_or_else(|| input::text(&self.path).map(Cow::from), |text| Ok(text.into()))
    }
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
        let is_package = fs::canonicalize(root).is_ok_and(|real| real.ends_with("tests/cases"));
        // A file that is named is read whatever it is called, and may be a pipe.
        let files = if root.exists() && !root.is_dir() {
            vec![Ok(root.clone())]
        } else {
            input::files(root, &["yaml", "yml", "json", "jsonl", "ndjson"]).collect()
        };
        for file in files {
            match file {
                Ok(file) => {
                    let beside_formulas =
                        is_package && formulas.as_ref().is_some_and(|formulas| !file.starts_with(formulas));
                    found.push(Found { beside_formulas, ..Found::new(&file, root) });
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
