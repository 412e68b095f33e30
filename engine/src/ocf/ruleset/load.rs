//! From packs as they are written to a ruleset.

use super::expand::{Expander, size};
use super::names::{Family, Kind, Names, Namespace};
use super::places::ROOTS;
use super::{Definition, Document, Pack, Problem, Role, Ruleset, Spot, formula_text};
use crate::ocf::context::State;
use crate::ocf::limits::{MAX_EXPANSION, MAX_PACK_DEPTH, MAX_PACKS};
use crate::ocf::{Code, Context, Field, FieldType, Formula, Observer, Rule, RuleSet};
use crate::{Data, Text};
use ecow::eco_format;
use std::sync::Arc;

/// The sections of a rules document that declare names.
pub const SECTIONS: [(Kind, &str); 4] =
    [(Kind::Type, "contentTypes"), (Kind::Action, "actions"), (Kind::Link, "links"), (Kind::ViewSet, "viewFields")];

#[derive(Default)]
struct Loader {
    names: Names,
    problems: Vec<Problem>,
    applied: RuleSet,
}

impl Ruleset {
    /// Loads packs in the order given. It never fails: see [`problems`](Self::problems).
    pub fn load(written: &[Pack]) -> Self {
        let mut loader = Loader::default();
        let mut packs = loader.within_limits(written);
        loader.relate(&packs);
        loader.add_families(&packs);

        let mut expander = Expander {
            names: &loader.names,
            origins: Default::default(),
            problems: &mut loader.problems,
            room: MAX_EXPANSION,
        };
        for (position, pack) in packs.iter_mut().enumerate() {
            for (nth, rules) in pack.rules.iter_mut().enumerate() {
                *rules = expander.expand(rules, &mut Spot::new(position, Document::Rules(nth)), &mut Vec::new());
            }
            pack.content.iter_mut().for_each(|item| *item = unshared(item));
        }
        let origins = expander.origins;
        if !origins.is_empty() {
            loader.applied.applied(Rule::FamilyExpansion);
        }
        let (mut blank, mut definitions) = (Context::new(), Vec::new());
        for (position, pack) in packs.iter().enumerate() {
            loader.add_names(position, pack, |spot| origins.has(spot), &mut blank, &mut definitions);
        }
        blank.character = Some(Default::default());
        let Loader { names, problems, mut applied } = loader;
        problems.iter().take(1).for_each(|problem| applied.applied(problem.rule));
        let names = Arc::new(names);
        let mut ruleset = Self { packs, origins, names, blank, definitions, problems: Vec::new(), applied };
        ruleset.problems = ruleset.as_written(problems);
        ruleset.problems.extend(ruleset.too_much_work());
        ruleset
    }
}

impl Loader {
    fn fail(&mut self, spot: Spot, code: Code, rule: Rule, message: String) {
        self.problems.push(Problem::new(spot, code, rule, message));
    }

    /// The packs, less what is too deep to walk or too many to relate.
    fn within_limits(&mut self, written: &[Pack]) -> Vec<Pack> {
        let mut packs: Vec<_> = written.iter().take(MAX_PACKS).cloned().collect();
        if written.len() > MAX_PACKS {
            let message = format!("a ruleset has at most {MAX_PACKS} packs");
            self.fail(Spot::new(MAX_PACKS - 1, Document::Manifest), Code::SafetyLimit, Rule::RulesetSize, message);
        }
        for (position, pack) in packs.iter_mut().enumerate() {
            let rules = pack.rules.iter_mut().zip((0..).map(Document::Rules));
            for (data, document) in rules.chain(pack.content.iter_mut().zip((0..).map(Document::Content))) {
                if size(data, 0).is_none() {
                    let message = format!("a pack's documents nest at most {MAX_PACK_DEPTH} deep");
                    self.fail(Spot::new(position, document), Code::SafetyLimit, Rule::RulesetSize, message);
                    *data = Data::Null;
                }
            }
        }
        packs
    }

    /// Works out which packs each one sees.
    fn relate(&mut self, packs: &[Pack]) {
        for (position, pack) in packs.iter().enumerate() {
            if *self.names.by_id.entry(pack.id().into()).or_insert(position) != position {
                let spot = Spot::new(position, Document::Manifest).child("id");
                self.fail(
                    spot,
                    Code::DuplicateId,
                    Rule::DuplicateId,
                    format!("the pack `{}` is loaded twice", pack.id()),
                );
            }
        }
        let mut direct = vec![Vec::new(); packs.len()];
        for (position, id) in
            packs.iter().enumerate().flat_map(|(position, pack)| pack.dependencies().map(move |id| (position, id)))
        {
            self.applied.applied(Rule::MissingDependency);
            match self.names.by_id.get(id) {
                Some(&other) if other > position => {
                    self.applied.applied(Rule::DependencyOrder);
                    direct[position].push(other);
                }
                Some(&other) => direct[position].push(other),
                None => {
                    let spot = Spot::new(position, Document::Manifest).child("dependencies").child(id);
                    self.fail(
                        spot,
                        Code::MissingDependency,
                        Rule::MissingDependency,
                        format!("the pack `{id}` is not loaded"),
                    );
                }
            }
        }
        for (position, pack) in packs.iter().enumerate() {
            let (mut sees, mut is_seen) = (vec![position], vec![false; packs.len()]);
            is_seen[position] = true;
            for next in 0..packs.len() {
                let Some(&seen) = sees.get(next) else { break };
                sees.extend(direct[seen].iter().filter(|&&other| !std::mem::replace(&mut is_seen[other], true)));
            }
            self.names.packs.push(Namespace {
                id: pack.id().into(),
                sees,
                direct: direct[position].len(),
                declared: Default::default(),
            });
        }
    }

    /// Gives whether the name is new. A clash that an expansion makes is the family's fault.
    fn declare(&mut self, kind: Kind, name: &str, position: (usize, usize), spot: &Spot, of_family: bool) -> bool {
        let declared = &mut self.names.packs[spot.pack].declared[kind as usize];
        let is_new = *declared.entry(name.into()).or_insert(position) == position;
        if !is_new {
            let (code, rule) = if of_family {
                (Code::InvalidFamily, Rule::InvalidFamily)
            } else {
                (Code::DuplicateId, Rule::DuplicateId)
            };
            self.fail(spot.clone(), code, rule, format!("`{name}` is declared twice"));
        }
        is_new
    }

    fn add_families(&mut self, packs: &[Pack]) {
        let mut all = Vec::new();
        for (pack, nth, rules) in packs
            .iter()
            .enumerate()
            .flat_map(|(at, pack)| pack.rules.iter().enumerate().map(move |(nth, rules)| (at, nth, rules)))
        {
            let section = Spot::new(pack, Document::Rules(nth)).child("families");
            all.extend(rules.entries("families").map(|(name, keys)| (section.child(name), name, keys)));
        }
        // Every family is declared before any is added to, whatever the load order.
        all.sort_by_key(|(_, name, _)| name.contains(':'));
        for (spot, name, keys) in all {
            let (position, added) = if name.contains(':') {
                self.applied.applied(Rule::FamilyAdded);
                let Some(found) = self.names.find(spot.pack, Kind::Family, name) else {
                    self.fail(
                        spot,
                        Code::InvalidFamily,
                        Rule::InvalidFamily,
                        format!("there is no family `{name}` to add to"),
                    );
                    continue;
                };
                (found.position.0, Some(spot.pack))
            } else if self.declare(Kind::Family, name, (self.names.families.len(), 0), &spot, true) {
                self.names.families.push(Family::default());
                (self.names.families.len() - 1, None)
            } else {
                continue;
            };
            for (nth, key) in keys.as_list().iter().enumerate() {
                let family = &mut self.names.families[position];
                let is_word = |key: &Text| {
                    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                };
                match formula_text(key).filter(is_word).filter(|key| !family.positions.contains_key(key)) {
                    Some(key) => family.add(key, added),
                    None => {
                        let message = "a family's keys are words or whole numbers, each given once".into();
                        self.fail(spot.child(&nth.to_string()), Code::InvalidFamily, Rule::InvalidFamily, message);
                    }
                }
            }
        }
    }

    fn add_names(
        &mut self,
        position: usize,
        pack: &Pack,
        is_expanded: impl Fn(&Spot) -> bool,
        blank: &mut Context,
        definitions: &mut Vec<Definition>,
    ) {
        for (nth, item) in pack.content.iter().enumerate().filter_map(|(nth, item)| Some((nth, item.text("id")?))) {
            self.declare(
                Kind::Content,
                item,
                (nth, 0),
                &Spot::new(position, Document::Content(nth)).child("id"),
                false,
            );
        }
        for (nth, rules) in pack.rules.iter().enumerate() {
            let document = Spot::new(position, Document::Rules(nth));
            for (kind, section) in SECTIONS {
                let named = rules.entries(section).map(|(name, _)| (Some(name.as_str()), name.to_string()));
                let listed = rules
                    .items(section)
                    .iter()
                    .zip(0..)
                    .map(|(item, at): (_, usize)| (item.text("id"), at.to_string()));
                for (at, (name, key)) in named.chain(listed).enumerate() {
                    let spot = document.child(section).child(&key);
                    name.map(|name| {
                        self.declare(kind, name, (nth, at), &spot, kind == Kind::ViewSet || is_expanded(&spot))
                    });
                }
            }
            let section = document.child("fields");
            for (id, declaration) in rules.entries("fields") {
                let spot = section.child(id);
                let declared = declaration.text("type").unwrap_or_default().parse::<FieldType>();
                if let Err(message) = &declared {
                    self.fail(spot.child("type"), Code::TypeMismatch, Rule::FieldType, message.clone());
                }
                let of_family =
                    self.names.packs[position].declared[Kind::Field as usize].contains_key(id) && is_expanded(&spot);
                if self.declare(Kind::Field, id, (definitions.len(), 0), &spot, of_family) {
                    let tags = declaration.items("tags").iter().filter_map(|tag| tag.as_str().map(Text::from));
                    let mut field =
                        Field::new(&eco_format!("{}:{id}", pack.id()), declared.unwrap_or(FieldType::String))
                            .with_tags(tags);
                    (field.is_derived, field.state) = (!declaration.is_set("input"), State::Pending(definitions.len()));
                    self.problems.extend(misdeclared(&field, id, declaration, &spot));
                    blank.add_field(field);
                    definitions.push(Definition {
                        spot,
                        declaration: declaration.clone(),
                        formulas: formulas(declaration),
                    });
                }
            }
        }
    }
}

/// What the schema of a field refuses, as far as formulas depend on it.
fn misdeclared(field: &Field, id: &str, declaration: &Data, spot: &Spot) -> Option<Problem> {
    let head = id.split('.').next()?;
    let (spot, code, message) = match declaration.get("formula") {
        _ if ROOTS.contains(&head) => {
            (spot.clone(), Code::InvalidField, format!("a field's ID may not start with the root `{head}`"))
        }
        Some(_) if !field.is_derived => {
            (spot.child("formula"), Code::InvalidField, "an input field has no formula".into())
        }
        _ => {
            let misfit = field.clone().with_value(declaration.get("default")?).err()?;
            (spot.child("default"), Code::TypeMismatch, misfit.to_string())
        }
    };
    Some(Problem::new(spot, code, Rule::InputValue, message))
}

/// A walk tells values apart by their addresses, which clones share.
fn unshared(data: &Data) -> Data {
    match data {
        Data::List(items) => Data::list(items.iter().map(unshared)),
        Data::Map(map) => Data::map(map.iter().map(|(key, value)| (key.as_str(), unshared(value)))),
        _ => data.clone(),
    }
}

fn formulas(field: &Data) -> Vec<(Role, Result<Formula, crate::ocf::Error>)> {
    let limit = |key| field.get("limits")?.get(key);
    let slots = [
        (Role::Value, field.get("formula").filter(|_| !field.is_set("input"))),
        (Role::Min, field.get("min")),
        (Role::Max, field.get("max")),
        (Role::LimitMin, limit("min")),
        (Role::LimitMax, limit("max")),
    ];
    let slots = slots.into_iter().chain(field.items("tags").iter().map(|tag| (Role::Tag, tag.get("formula"))));
    slots.filter_map(|(role, slot)| Some((role, Formula::parse(&formula_text(slot?)?)))).collect()
}
