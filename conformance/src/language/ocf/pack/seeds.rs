//! Cases made from the formulas of a real pack, for a hunt to start from.

use super::super::solve::observe;
use super::super::{Case, Operation};
use super::files::Shelf;
use super::realise::Reads;
use crate::hunt::SplitMix;
use crate::language::MAX_CONTENT_CASES;
use crate::language::choose::Choose;
use anyhow::{Result, bail};
use crossroll_engine::ocf::ruleset::{Ruleset, Site};
use crossroll_engine::ocf::{Context, FieldType, Formula, Type};
use crossroll_engine::{Data, Map, Text};
use std::collections::HashSet;
use std::path::PathBuf;

/// How many contexts are tried for a formula, and how many that give a value are kept.
const ATTEMPTS: usize = 60;
const CONTEXTS: usize = 8;

impl Choose for SplitMix {
    fn below(&mut self, count: usize) -> usize {
        (self.draw() % count as u64) as usize
    }
}

pub fn cases_of(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let (mut shelf, mut cases, mut seen) = (Shelf::open(paths)?, Vec::new(), HashSet::new());
    for given in 0..shelf.given {
        let (ruleset, order) = shelf.ruleset(given)?;
        if let Some(problem) = ruleset.problems().first() {
            bail!("{} does not load: {}. `crossroll check` shows where", shelf.packs[given].pack.id(), problem.message);
        }
        let (own, mut sites) = (order.len() - 1, ruleset.sites(order.len() - 1));
        sites.retain(|site| seen.insert(site.text.clone()));
        let (mut context, share) =
            (ruleset.context(own), (MAX_CONTENT_CASES / shelf.given / sites.len().max(1)).max(1));
        for site in &sites {
            cases.extend(cases_at(&ruleset, site, &mut context).into_iter().take(share));
        }
    }
    cases.truncate(MAX_CONTENT_CASES);
    Ok(cases)
}

fn cases_at(ruleset: &Ruleset, site: &Site, context: &mut Context) -> Vec<Case> {
    let mut cases = vec![Case::bare(Operation::Parse, &site.text)];
    let Ok(formula) = Formula::parse(&site.text) else { return cases };
    ruleset.place(site, &site.text, context);
    let (pack, mut words) = (site.spot.pack, Vec::new());
    let reads = Reads::of(&formula.to_tree(), &mut words);
    let excerpt = ruleset.excerpt(pack, &formula);
    words.extend(excerpt.keys.iter().cloned());
    let mut maker = Maker { reads, words, context, random: SplitMix::new(crate::json::digest(&site.text)) };

    // In the published format, which every engine takes, a field is given its value. With packs, it is computed too.
    let computes = excerpt.fields.iter().any(|field| !field.declaration.is_set("input"));
    for with_packs in
        [(!excerpt.needs_pack).then_some(false), (excerpt.needs_pack || computes).then_some(true)].into_iter().flatten()
    {
        let mut make = || {
            let mut keys = maker.surroundings();
            let fields = excerpt
                .fields
                .iter()
                .filter(|field| if with_packs { field.declaration.is_set("input") } else { field.is_direct });
            let fields = fields.map(|field| (field, maker.field_value(&field.declaration)));
            if with_packs {
                keys.insert("inputs", Data::map(fields.map(|(field, value)| (field.id.as_str(), value))));
                keys.insert("packs", Data::list(excerpt.packs.iter().cloned()));
            } else {
                keys.insert(
                    "fields",
                    Data::map(fields.map(|(field, value)| (field.local_id(), declared(&field.declaration, value)))),
                );
            }
            Case::new(Operation::Evaluate, &site.text, keys).ok()
        };
        let (tried, mut seen): (Vec<_>, _) = ((0..ATTEMPTS).filter_map(|_| make()).collect(), HashSet::new());
        let succeeding = tried.iter().filter(|case| observe(case).1).take(CONTEXTS);
        let kept = Vec::from_iter(
            succeeding.chain(tried.first()).filter(|case| seen.insert(crate::json::digest(case))).cloned(),
        );
        cases.extend(kept.first().map(|case| case.with_operation(Operation::Check)));
        let is_rolled = site.expected.contains(&Type::Dice) && !with_packs;
        cases.extend(
            kept.iter().filter(|_| is_rolled).filter_map(|case| rolled(case, &mut maker.random)).chain(kept.clone()),
        );
    }
    cases
}

fn declared(declaration: &Data, value: Data) -> Data {
    let tags = Data::list(declaration.items("tags").iter().filter_map(Data::as_str));
    Data::map([("type", declaration.get("type").cloned().unwrap_or_default()), ("value", value), ("tags", tags)])
}

fn rolled(case: &Case, random: &mut SplitMix) -> Option<Case> {
    let dice = Formula::parse(&case.text).ok()?.evaluate(case.engine_context()).ok()?.into_dice()?;
    let (mut faces, mut keys) = (Vec::new(), case.context().clone());
    let draw = |die: crossroll_engine::ocf::Die| {
        faces.push(die.lowest() + random.below((die.highest() - die.lowest() + 1) as usize) as i64);
        faces.last().copied()
    };
    dice.roll_with(draw).ok()?;
    keys.insert("faces", Data::list(faces));
    Case::new(Operation::Roll, &case.text, keys).ok()
}

struct Maker<'c> {
    reads: Reads,
    words: Vec<Text>,
    context: &'c Context,
    random: SplitMix,
}

impl Maker<'_> {
    /// The roots, character and owner of the place, as far as the formula reads them.
    fn surroundings(&mut self) -> Map {
        let (u, words, mut keys) = (&mut self.random, &self.words, Map::default());
        let roots =
            self.context.roots().filter_map(|(root, _, ty)| Some((root, self.reads.0.get(root)?.data(ty, words, u))));
        keys.insert("roots", Data::map(roots));
        let mut character = Map::default();
        for (root, key) in [("copy", "copies"), ("pick", "picks"), ("grant", "grants")] {
            let Some(reads) = self.reads.0.get(root).filter(|_| self.context.roots().all(|(bound, ..)| bound != root))
            else {
                continue;
            };
            let strings = || Type::list(Type::String);
            let typed = [
                ("id", Type::String),
                ("item", Type::String),
                ("tags", strings()),
                ("templates", strings()),
                ("equipped", Type::Bool),
                ("quantity", Type::Int),
            ];
            let ty = Type::object(typed.into_iter().collect(), true);
            let holding = |_| {
                let mut held: Map = reads.data(&ty, words, u).as_map().iter().cloned().collect();
                held.insert("type", Reads::default().data(&Type::String, words, u));
                for id in ["id", "item"].into_iter().filter(|id| reads.0.contains_key(*id)) {
                    held.insert(id, Reads::default().data(&Type::String, words, u));
                }
                held
            };
            character.insert(key, Data::list((0..3).map(holding)));
        }
        if self.context.character.as_ref().is_some_and(|character| character.choices.is_some()) {
            character.insert("choices", Reads::default().data(&Type::list(Type::String), words, u));
        }
        keys.insert("character", if self.context.character.is_some() { character.into() } else { false.into() });
        if self.context.picks.is_some() && !words.is_empty() {
            keys.insert(
                "picks",
                Data::map([(words[0].as_str(), Reads::default().data(&Type::list(Type::String), words, u))]),
            );
            keys.insert("granted", Data::map([]));
        }
        keys.iter().filter(|(_, data)| *data != Data::map([])).cloned().collect()
    }

    fn field_value(&mut self, declaration: &Data) -> Data {
        let (u, values) = (&mut self.random, declaration.items("values"));
        match declaration.text("type").and_then(|name| name.parse().ok()).unwrap_or(FieldType::String) {
            FieldType::Enum if !values.is_empty() => values[u.below(values.len())].clone(),
            FieldType::Dice => u.pick(&["1d6", "2d8 + 1", "1d4"]).into(),
            FieldType::Set => {
                Data::list(std::collections::BTreeSet::from_iter(self.words.iter().filter(|_| u.one_in(2)).cloned()))
            }
            declared => Reads::default().data(&declared.formula_type(), &self.words, u),
        }
    }
}
