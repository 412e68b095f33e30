//! The keys that our opt-in extensions add to a case.

use super::Operation;
use crossroll_engine::ocf::Code;
use crossroll_engine::ocf::ruleset::{Document, Pack, Ruleset, Sheet, Site};
use crossroll_engine::{Data, Map};

/// What a greeting names to opt in, and the key that needs it. A case needs the first that it has a key of.
pub const NAMES: [&str; 4] = ["places", "passOn", "packs", "nullable"];
const NEEDED_BY: [&str; 4] = ["at", "passOn", "packs", "nullable"];

pub fn needed_by(context: &Map) -> Option<&'static str> {
    NEEDED_BY.iter().position(|key| context.get(key).is_some()).map(|position| NAMES[position])
}

/// Whether a key means anything to an operation.
pub fn is_for(key: &str, operation: Operation) -> bool {
    match key {
        "at" | "nullable" => operation == Operation::Check,
        "passOn" => operation == Operation::Parse,
        _ => true,
    }
}

/// A case's packs, and the formula's place among them.
#[derive(Debug)]
pub struct Packs {
    pub ruleset: Ruleset,
    /// The position of the formula's pack.
    pub own: usize,
    inputs: Map,
    at: Option<String>,
}

impl Packs {
    pub fn read(case: &Map) -> Result<Option<Self>, String> {
        let Some(releases) = case.get("packs") else {
            let stray = ["in", "inputs", "at"].into_iter().find(|key| case.get(key).is_some());
            return stray.map_or(Ok(None), |key| Err(format!("`{key}` needs packs")));
        };
        let packs: Vec<_> = releases.as_list().iter().map(Pack::from_release).collect();
        if packs.is_empty() || packs.iter().any(|pack| pack.id().is_empty()) {
            return Err("`packs` must be a list of packs, each with a manifest that has an id".into());
        } else if case.get("fields").is_some() {
            return Err("`fields` beside packs, which have their own".into());
        }
        let own = match case.get("in") {
            Some(id) => {
                packs.iter().position(|pack| id.as_str() == Some(pack.id())).ok_or("`in` must be the ID of a pack")?
            }
            None => packs.len() - 1,
        };
        let ruleset = Ruleset::load(&packs);
        // A schema refuses these before any rule of ours applies.
        if let Some(problem) =
            ruleset.problems().iter().find(|problem| matches!(problem.code, Code::InvalidField | Code::TypeMismatch))
        {
            return Err(format!("`packs`: {}: {}", problem.spot.pointer, problem.message));
        }
        let inputs = match case.get("inputs") {
            Some(Data::Map(inputs)) => inputs.clone(),
            None => Map::default(),
            _ => return Err("`inputs` must be a map".into()),
        };
        let at = case.get("at").map(|at| at.as_str().unwrap_or_default().to_owned());
        let packs = Self { ruleset, own, inputs, at };
        if packs.ruleset.problems().is_empty() {
            packs.ruleset.sheet(&packs.inputs).map_err(|error| format!("`inputs`: {error}"))?;
            if packs.at.is_some() && packs.site().is_none() {
                return Err("`at` must be a JSON Pointer to a formula of the pack".into());
            }
        }
        Ok(Some(packs))
    }

    /// It must have loaded.
    pub fn sheet(&self) -> Sheet<'_> {
        self.ruleset.sheet(&self.inputs).expect("the inputs were tested when the case was read")
    }

    pub fn site(&self) -> Option<Site<'_>> {
        let at = self.at.as_ref()?;
        self.ruleset
            .sites(self.own)
            .into_iter()
            .find(|site| *at == release_pointer(site.spot.document) + &site.spot.pointer)
    }
}

/// Where a document is in a release.
pub fn release_pointer(document: Document) -> String {
    match document {
        Document::Manifest => "/manifest".into(),
        Document::Rules(_) => "/rules".into(),
        Document::Content(position) => format!("/content/{position}"),
    }
}
