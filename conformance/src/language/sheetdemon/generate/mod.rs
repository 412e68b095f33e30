//! Makes cases. Every choice is read from an [`Unstructured`], so that hunts, fuzzers and property tests share them.

mod boundaries;
mod formula;
mod mistakes;
mod pack;
mod state;
mod supplement;

use super::archive::{MANIFEST, zipped};
use super::{Case, Operation, reduce, tree};
use crate::json;
use crate::language::choose::Choose;
use crate::language::listing::Listing;
use arbitrary::Unstructured;
use crossroll_engine::sheetdemon::SizeClass;
pub use mistakes::planted;
use serde_json::{Value, json};
use std::sync::LazyLock;

pub static LISTING: LazyLock<Listing<Case>> = LazyLock::new(|| Listing::new(boundaries::FAMILIES, mistakes::FAMILIES));

/// The constructs that a bit of `features` switches on.
#[derive(Clone, Copy)]
enum Feature {
    Conditions,
    Tables,
    Items,
    Effects,
    Rolls,
    Roster,
    Locales,
    Assets,
    Overrides,
    /// Forms that Part A does not show. Two bits must be set, since these excuse much.
    Inferred,
}

/// A source of choices, and the features in use.
struct Maker<'u, C> {
    u: &'u mut C,
    features: u64,
}

impl<C: Choose> Maker<'_, C> {
    fn has(&self, feature: Feature) -> bool {
        let bits = if let Feature::Inferred = feature { 3 } else { 1 };
        self.features >> feature as u8 & bits == bits
    }

    /// One of some words.
    fn word(&mut self, words: &'static str) -> &'static str {
        self.u.pick(&words.split(' ').collect::<Vec<_>>())
    }

    /// From none to `most` values, each made with its position.
    fn some(&mut self, most: usize, mut make: impl FnMut(&mut Self, usize) -> Value) -> Vec<Value> {
        (0..self.u.below(most + 1)).map(|n| make(self, n)).collect()
    }

    fn case(&mut self, operation: Operation) -> Case {
        let pack = self.pack();
        let mut case = Case { operation, ..Case::default() };
        match operation {
            Operation::Lint if self.u.one_in(4) => return Case::lint(self.supplement(&pack, 0)),
            Operation::Lint => {}
            Operation::Open => return archive(&pack, pack::IMAGE.as_bytes()),
            Operation::SizeClass => return Case { input: self.u.below(1200).into(), ..case },
            Operation::Merge | Operation::Lock => {
                case.supplements = (0..=self.u.below(2)).map(|n| self.supplement(&pack, n)).collect();
                case.input = if operation == Operation::Lock { self.available() } else { Value::Null };
            }
            _ => self.character(&mut case),
        }
        Case { pack, ..case }
    }
}

fn archive(pack: &Value, image: &[u8]) -> Case {
    let assets = pack["assets"].as_object().into_iter().flatten().filter_map(|(_, asset)| asset["path"].as_str());
    let files = assets.map(|path| (path.to_owned(), image.to_vec()));
    Case::open(&zipped(files.chain([(MANIFEST.into(), pack.to_string().into())])).unwrap_or_default())
}

/// A case whose packs are valid. Each bit of `features` switches some constructs on.
pub fn valid(u: &mut Unstructured, features: u64) -> Case {
    use Operation::*;
    let extension =
        u.pick(&[Compute, Compute, Evaluate, Evaluate, Open, Lock, Lookup, RollOps, DeriveMember, CheckItem, Migrate]);
    let operation = u.pick(&[Lint, Merge, ResolveLayout, extension]);
    Maker { u, features }.case(operation)
}

/// A valid case, or one with one mistake planted.
pub fn fresh(u: &mut Unstructured, features: u64) -> Option<Case> {
    let case = valid(u, features);
    match case.operation {
        Operation::Lint | Operation::Merge if u.one_in(2) => planted(u, &case).or(Some(case)),
        _ => Some(case),
    }
}

/// The case of an operation in which every choice is the first.
pub fn plainest(operation: Operation) -> Case {
    Maker { u: &mut Unstructured::new(&[]), features: 0 }.case(operation)
}

/// Laying out and computing each sheet of a base pack, for a new character.
pub fn of_sheets(pack: &Value) -> Vec<Case> {
    let ids = pack["sheets"].as_array().into_iter().flatten().filter_map(|sheet| sheet["id"].as_str());
    let operations = [(Operation::ResolveLayout, Some(SizeClass::Medium)), (Operation::Compute, None)];
    let cases = |id: &str| {
        let blank = Case { sheet_id: id.into(), snapshot: json!({}), ..Case::lint(pack.clone()) };
        operations.map(|(operation, size_class)| Case { operation, size_class, ..blank.clone() })
    };
    ids.take(8).flat_map(cases).collect()
}

/// A variation on `case`: with a mistake, with a part less, or with what `other` has under some key.
pub fn mutated(u: &mut Unstructured, case: &Case, other: &Case) -> Option<Case> {
    if reduce::size(case).max(reduce::size(other)) > 20_000 {
        return None;
    }
    let (whole, other) = (json::to_value(case), json::to_value(other));
    let is_in_pack = |pointer: &str| pointer.starts_with("/pack/") || pointer.starts_with("/supplements/");
    let places: Vec<_> = tree::places(&whole).into_iter().filter(|(pointer, _)| is_in_pack(pointer)).collect();
    let (pointer, _) = places.get(u.below(places.len().max(1)))?;
    let shape = |pointer: &str| pointer.rsplit('/').take(2).collect::<String>().replace(char::is_numeric, "");
    match u.below(4) {
        0 => planted(u, case),
        1 => case.with(pointer, None),
        _ => {
            let donors: Vec<_> =
                tree::places(&other).into_iter().filter(|(at, _)| shape(at) == shape(pointer)).collect();
            case.with(pointer, Some(donors.get(u.below(donors.len().max(1)))?.1.clone()))
        }
    }
}

/// The case of a fuzzer's input: a pack as JSON, a list of packs to merge, or else the choices of a generator.
pub fn fuzzed(input: &[u8]) -> Option<Case> {
    match serde_json::from_slice(input) {
        Ok(Value::Array(packs)) => packs.split_first().map(|(base, rest)| Case::merge(base.clone(), rest.into())),
        Ok(pack @ Value::Object(_)) => Some(Case::lint(pack)),
        _ => {
            let mut u = Unstructured::new(input);
            let (features, is_mutated) = (u.arbitrary::<u16>().ok()?, u.one_in(2));
            let case = fresh(&mut u, features.into())?;
            if is_mutated { mutated(&mut u, &case, &case) } else { Some(case) }
        }
    }
}

/// A zip as it is. A fuzzer seldom keeps checksums right, so it may also give a manifest, a zero byte and an asset.
pub fn fuzzed_archive(input: &[u8]) -> Option<Case> {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    Some(match (serde_json::from_slice(parts.next()?), parts.next()) {
        (Ok(pack), Some(image)) => archive(&pack, image),
        _ => Case::open(input),
    })
}

/// Text is a formula on a sheet that has everything; other input is the choices that make one.
pub fn fuzzed_formula(input: &[u8]) -> Option<Case> {
    Some(match str::from_utf8(input) {
        Ok(formula) => Case { input: formula.into(), ..boundaries::full(Operation::Evaluate) },
        Err(_) => Maker { u: &mut Unstructured::new(input), features: u64::MAX }.case(Operation::Evaluate),
    })
}
