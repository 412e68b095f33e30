//! Which files make up which package. A package is a folder with a `package.yml`, less the packages inside it.

use crate::check::Source;
use crate::input;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "package.yml";

pub struct File {
    pub path: PathBuf,
    /// The package's folder. A file outside any package stands for a package of its own.
    pub package: PathBuf,
    pub package_name: String,
    /// False for a file that only shares a package with one that was given.
    pub is_wanted: bool,
}

pub fn recognises(path: &Path) -> bool {
    let is_script = |file: &PathBuf| {
        let has_key = |text: &str, key: &str| {
            let rests = text.lines().filter_map(|line| line.trim_start_matches(['"', '\'']).strip_prefix(key));
            rests.into_iter().any(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
        };
        // Going by lines also recognises a file whose YAML is broken.
        let has_functions = |source: Source| has_key(&source.text, "functions") && !has_key(&source.text, "cases");
        file.ends_with(MANIFEST) || Source::read(file).is_ok_and(has_functions)
    };
    !path.join("pack.yaml").exists() && yaml_files(path).flatten().any(|file| is_script(&file))
}

fn yaml_files(root: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> {
    input::files(root, &["yml", "yaml"])
}

/// The files under `paths` and the others of their packages, each once. Those that were given come last.
pub fn find(paths: &[PathBuf]) -> Result<Vec<File>> {
    let mut found = BTreeMap::new();
    for given in paths {
        let root = given.canonicalize().with_context(|| format!("cannot read {}", given.display()))?;
        let files = if root.is_file() { vec![given.clone()] } else { yaml_files(given).collect::<Result<_, _>>()? };
        ensure!(!files.is_empty(), "{} has no YAML files", given.display());
        for path in files {
            let real = path.canonicalize()?;
            let package = package_of(&real).unwrap_or(&root).to_owned();
            found.insert(real, File { path, package_name: name(&package, &root), package, is_wanted: true });
        }
        let Some(package) = package_of(&root).filter(|&package| package != root) else { continue };
        for path in yaml_files(package).flatten().filter(|path| package_of(path) == Some(package)) {
            let (package_name, package) = (name(package, package), package.to_owned());
            found.entry(path.canonicalize()?).or_insert(File { path, package, package_name, is_wanted: false });
        }
    }
    let mut files: Vec<_> = found.into_values().collect();
    files.sort_by_key(|file| file.is_wanted);
    Ok(files)
}

fn package_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(MANIFEST).is_file())
}

/// The folders from `root` down, joined by `-`. If `root` lies in a package itself, they start with that one.
fn name(package: &Path, root: &Path) -> String {
    let top = package_of(root).and_then(Path::parent).unwrap_or(root);
    let folders = package.strip_prefix(top).unwrap_or(package).iter().map(|folder| folder.to_string_lossy());
    folders.collect::<Vec<_>>().join("-")
}
