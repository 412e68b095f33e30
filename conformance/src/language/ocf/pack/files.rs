//! Reads packs from disk, and finds their dependencies.

use super::super::extension::release_pointer;
use crate::check::Source;
use crate::input::{self, has_extension};
use crate::json;
use anyhow::{Context, Result, bail, ensure};
use crossroll_engine::ocf::limits::MAX_PACKS;
use crossroll_engine::ocf::ruleset::{Document, Pack, Ruleset, Spot};
use crossroll_engine::{Data, Map};
use rayon::prelude::*;
use serde::de::IgnoredAny;
use std::path::{Path, PathBuf};

/// The packs that have been read, of which the first were given by the user.
pub struct Shelf {
    pub packs: Vec<PackOnDisk>,
    pub given: usize,
    pub sources: Vec<Source>,
}

pub struct PackOnDisk {
    pub pack: Pack,
    pub path: PathBuf,
    /// The position in [`Shelf::sources`] of its release; or of its manifest, which its rules and content follow.
    pub first_source: usize,
    is_release: bool,
    /// A release's table of formulas.
    pub table: Data,
    pub upgrades: usize,
}

fn manifest_in(folder: &Path) -> Option<PathBuf> {
    ["pack.yaml", "pack.yml"].into_iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// A file that may be a release.
fn release_at(path: &Path) -> Option<Source> {
    let source = (has_extension(path, &["json"]) && path.is_file()).then(|| Source::read(path).ok())?;
    source.filter(|source| source.text.contains("manifest"))
}

fn manifest_of(path: &Path) -> Option<Data> {
    match manifest_in(path) {
        Some(manifest) => Source::read(&manifest).ok()?.data().ok(),
        None => release_at(path)?.data().ok()?.get("manifest").cloned(),
    }
}

pub fn recognises(path: &Path) -> bool {
    let is_release = |source: Source| {
        json::from_slice(source.text.as_bytes()).is_ok_and(|keys: Map<IgnoredAny>| keys.get("manifest").is_some())
    };
    manifest_in(path).is_some() || release_at(path).is_some_and(is_release)
}

fn under(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    input::walk(folder, depth).flatten().map(walkdir::DirEntry::into_path)
}

fn documents_in(folder: &Path) -> Result<Vec<PathBuf>, walkdir::Error> {
    if folder.is_dir() { input::files(folder, &["yaml", "yml", "json"]).collect() } else { Ok(Vec::new()) }
}

impl Shelf {
    /// A path may also be a folder of packs, or a pack's manifest.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut shelf = Self { packs: Vec::new(), given: 0, sources: Vec::new() };
        for path in paths {
            let folder = path.parent().filter(|folder| manifest_in(folder).as_ref() == Some(path));
            let found: Vec<_> = match folder {
                Some(folder) => vec![folder.to_owned()],
                None if !path.is_dir() || manifest_in(path).is_some() => vec![path.clone()],
                None => under(path, 3).filter(|folder| manifest_in(folder).is_some()).collect(),
            };
            ensure!(!found.is_empty(), "{} has no pack.yaml, and no folder in it has one", path.display());
            found.iter().try_for_each(|path| shelf.read(path))?;
        }
        Ok(Self { given: shelf.packs.len(), ..shelf })
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let (manifest, first_source) = (manifest_in(path), self.sources.len());
        let [rules, content, upgrades] =
            ["rules", "content", "upgrades"].map(|folder| documents_in(&path.join(folder)));
        let (rules, is_release) = (rules?, manifest.is_none());
        let files = [vec![manifest.unwrap_or(path.to_owned())], rules.clone(), content?].concat();
        let read = files.par_iter().map(|file| Source::read(file).and_then(|source| Ok((source.data()?, source))));
        let (mut documents, sources): (Vec<_>, Vec<_>) = read.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
        self.sources.extend(sources);
        let first = documents.remove(0);
        let pack = match is_release {
            true if first.get("manifest").is_none() => {
                bail!("{} is no release of a pack: it has no `manifest`", path.display())
            }
            true => Pack::from_release(&first),
            false => Pack { manifest: first.clone(), content: documents.split_off(rules.len()), rules: documents },
        };
        pack.manifest.text("id").with_context(|| format!("{}: the manifest has no `id`", files[0].display()))?;
        let upgrades = upgrades?.len() + first.items("upgrades").len() + first.entries("upgrades").len();
        let table = first.get("formulas").cloned().unwrap_or_default();
        self.packs.push(PackOnDisk { pack, path: path.into(), first_source, is_release, table, upgrades });
        Ok(())
    }

    /// The ruleset of a pack and its dependencies, and the position on the shelf of each, in load order.
    pub fn ruleset(&mut self, pack: usize) -> Result<(Ruleset, Vec<usize>)> {
        let mut order = Vec::new();
        self.load_order(pack, &mut Vec::new(), &mut order)?;
        Ok((Ruleset::load(&Vec::from_iter(order.iter().map(|&position| self.packs[position].pack.clone()))), order))
    }

    fn load_order(&mut self, pack: usize, begun: &mut Vec<usize>, order: &mut Vec<usize>) -> Result<()> {
        if begun.contains(&pack) {
            return Ok(());
        }
        ensure!(begun.len() < MAX_PACKS, "a ruleset has at most {MAX_PACKS} packs");
        begun.push(pack);
        for id in Vec::from_iter(self.packs[pack].pack.dependencies().map(String::from)) {
            let position = |shelf: &Self| shelf.packs.iter().position(|other| other.pack.id() == id);
            if position(self).is_none() {
                beside(&self.packs[pack].path, &id).iter().try_for_each(|path| self.read(path))?;
            }
            position(self).into_iter().try_for_each(|dependency| self.load_order(dependency, begun, order))?;
        }
        order.push(pack);
        Ok(())
    }
}

/// A pack with this ID among the siblings of a path, or else among its cousins: packs are often filed by game.
fn beside(path: &Path, id: &str) -> Option<PathBuf> {
    let path = std::fs::canonicalize(path).ok()?;
    let cousins = path.ancestors().nth(2).into_iter().flat_map(|folder| under(folder, 2)).filter(|path| path.is_dir());
    let mut near = under(path.parent()?, 1).chain(cousins);
    near.find(|other| manifest_of(other).is_some_and(|manifest| manifest.text("id") == Some(id)))
}

impl PackOnDisk {
    /// The position of the file that has a spot, and the pointer within that file.
    pub fn source_of(&self, spot: &Spot) -> (usize, String) {
        match spot.document {
            document if self.is_release => (self.first_source, release_pointer(document) + &spot.pointer),
            Document::Manifest => (self.first_source, spot.pointer.clone()),
            Document::Rules(nth) => (self.first_source + 1 + nth, spot.pointer.clone()),
            Document::Content(nth) => (self.first_source + 1 + self.pack.rules.len() + nth, spot.pointer.clone()),
        }
    }
}
