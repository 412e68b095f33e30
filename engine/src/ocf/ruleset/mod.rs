//! Rulesets: packs loaded together, their fields and families, and the places where their formulas stand.
//!
//! ```
//! use crossroll_engine::ocf::ruleset::{Pack, Ruleset};
//! use crossroll_engine::ocf::Value;
//!
//! let release = serde_json::from_str(r#"{
//!     "manifest": {"id": "core"},
//!     "rules": {
//!         "families": {"ability": ["str", "dex"]},
//!         "fields": {
//!             "{ability}.score": {"type": "integer", "input": true, "default": 10},
//!             "{ability}.mod": {"type": "integer", "formula": "floor(({ability}.score - 10) / 2)"}
//!         }
//!     }
//! }"#)?;
//! let ruleset = Ruleset::load(&[Pack::from_release(&release)]);
//! assert!(ruleset.check(0).problems.is_empty());
//!
//! let sheet = ruleset.compute(&[("core:dex.score", 16.into())].into_iter().collect())?;
//! assert_eq!(sheet.value("core:dex.mod"), Some(Ok(Value::Int(3))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod content;
mod excerpt;
pub(super) mod expand;
mod graph;
mod load;
mod loops;
pub(super) mod names;
mod places;
mod problem;
mod references;
mod roots;
mod sheet;
mod walk;

use super::error::Fault;
use super::{Code, Context, Engine, Error, Formula, Observer, Rule, RuleSet};
use crate::{Data, Text};
pub use audit::Audit;
pub use excerpt::{Excerpt, ExcerptField};
use expand::Origins;
use names::Names;
pub use problem::{Document, Problem, Spot};
pub(super) use roots::Basis;
pub use sheet::{InputError, Sheet};
use std::sync::Arc;
pub use walk::Site;

/// A pack as it is written.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// Its `id` and `dependencies`.
    pub manifest: Data,
    /// Its rules documents, which are merged.
    pub rules: Vec<Data>,
    /// Its content items.
    pub content: Vec<Data>,
}

impl Pack {
    /// Takes `{manifest, rules, content}`, the shape of a release and of an inline pack.
    pub fn from_release(release: &Data) -> Self {
        Self {
            manifest: release.get("manifest").cloned().unwrap_or_default(),
            rules: release.get("rules").into_iter().cloned().collect(),
            content: release.items("content").to_vec(),
        }
    }

    /// Its ID.
    pub fn id(&self) -> &str {
        self.manifest.text("id").unwrap_or_default()
    }

    /// The IDs of the packs that it depends on, in the order that they are declared.
    pub fn dependencies(&self) -> impl Iterator<Item = &str> {
        self.manifest.entries("dependencies").map(|(id, _)| id.as_str())
    }
}

/// Packs in load order, with their families expanded.
#[derive(Debug)]
pub struct Ruleset {
    packs: Vec<Pack>,
    origins: Origins,
    names: Arc<Names>,
    /// Every field, in ruleset order, and not yet computed.
    blank: Context,
    /// How each of those is computed.
    definitions: Vec<Definition>,
    /// What kept the packs from loading in full.
    problems: Vec<Problem>,
    /// The rules that loading applied.
    applied: RuleSet,
}

#[derive(Debug)]
struct Definition {
    spot: Spot,
    declaration: Data,
    /// In the order in which they are evaluated.
    formulas: Vec<(Role, Result<Formula, Error>)>,
}

/// What a formula does for its field.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Value,
    Min,
    Max,
    LimitMin,
    LimitMax,
    Tag,
}

impl Ruleset {
    /// What kept the packs from loading in full. The rest of them is still usable.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The packs, with their families expanded.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// A context for checking the formulas of the pack at this position. It has a character, and no roots.
    pub fn context(&self, pack: usize) -> Context {
        let mut context = self.blank.clone();
        context.enter(&self.names, pack);
        context
    }

    /// The qualified ID that an ID literal has in the pack at this position.
    pub fn resolve(&self, pack: usize, id: &str) -> Option<Text> {
        Engine::new(&super::Settings::NEWEST).resolve_id(&self.names, pack, id)
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Reports the rules that loading applied, and fails as a loader does: with the first problem.
    pub fn accept(&mut self, ruleset: &Ruleset) -> Result<(), Error> {
        ruleset.applied.iter().for_each(|rule| self.apply(rule));
        if ruleset.applied.contains(Rule::DependencyOrder) && self.reading(Rule::DependencyOrder) == 1 {
            return Err(Fault::new(Code::MissingDependency, Rule::MissingDependency).into_error(""));
        }
        ruleset.problems.first().map_or(Ok(()), |problem| Err(Fault::new(problem.code, problem.rule).into_error("")))
    }
}

/// The text of a formula slot: a string, or a number or boolean as a constant.
fn formula_text(data: &Data) -> Option<Text> {
    match data {
        Data::String(text) => Some(text.clone()),
        Data::Number(number) if number.abs() > super::limits::MAX_INT as f64 => Some(ecow::eco_format!("{number}.0")),
        Data::Number(number) => Some(ecow::eco_format!("{number}")),
        Data::Bool(value) => Some(ecow::eco_format!("{value}")),
        _ => None,
    }
}
