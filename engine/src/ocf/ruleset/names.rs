//! What each pack sees by name: its own, then its dependencies'.

use crate::Text;
use crate::ocf::{Engine, Observer, Rule};
use ecow::eco_format;
use std::collections::HashMap;

/// What a name can stand for. An ID literal tries the first five, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ocf) enum Kind {
    Content,
    Field,
    Type,
    Action,
    Link,
    Family,
    ViewSet,
}

impl Kind {
    pub const OF_IDS: [Kind; 5] = [Kind::Content, Kind::Field, Kind::Type, Kind::Action, Kind::Link];
}

#[derive(Debug, Default)]
pub(in crate::ocf) struct Names {
    pub packs: Vec<Namespace>,
    pub by_id: HashMap<Text, usize>,
    pub families: Vec<Family>,
}

#[derive(Debug, Default)]
pub(in crate::ocf) struct Namespace {
    pub id: Text,
    /// The packs that it sees, nearest first: itself, its `direct` dependencies, then theirs.
    pub sees: Vec<usize>,
    pub direct: usize,
    /// For each kind. A field or family gives its position in the ruleset, and content its position in the pack.
    /// The others give the position of their rules document, and their own in its section.
    pub declared: [HashMap<Text, (usize, usize)>; 7],
}

#[derive(Debug, Default)]
pub(in crate::ocf) struct Family {
    /// Each with the pack that added it, if the declaring pack did not.
    pub keys: Vec<(Text, Option<usize>)>,
    pub positions: HashMap<Text, usize>,
    has_word: bool,
}

impl Family {
    pub fn add(&mut self, key: Text, added_by: Option<usize>) {
        self.has_word |= !key.parse::<u32>().is_ok_and(|number| number.to_string() == key.as_str());
        self.positions.insert(key.clone(), self.keys.len());
        self.keys.push((key, added_by));
    }

    pub fn is_numeric(&self) -> bool {
        !self.has_word
    }

    pub fn declared(&self) -> impl Iterator<Item = &Text> + Clone {
        self.keys.iter().filter(|(_, added)| added.is_none()).map(|(key, _)| key)
    }
}

/// An ID without its pack.
pub fn local(id: &str) -> &str {
    id.rsplit(':').next().unwrap_or(id)
}

/// Where a name was found.
#[derive(Clone, Copy)]
pub(in crate::ocf) struct Found {
    pub pack: usize,
    pub position: (usize, usize),
    /// The pack's place among those that are seen.
    rank: usize,
}

impl Names {
    /// Every match for a local or qualified name, nearest first.
    fn matches<'a>(&'a self, from: usize, kind: Kind, name: &'a str) -> impl Iterator<Item = Found> {
        let (qualifier, local) = name.split_once(':').map_or((None, name), |(pack, local)| (Some(pack), local));
        let seen = self.packs[from].sees.iter().enumerate();
        seen.filter(move |(_, pack)| qualifier.is_none_or(|id| self.packs[**pack].id == id)).filter_map(
            move |(rank, &pack)| {
                Some(Found { pack, position: *self.packs[pack].declared[kind as usize].get(local)?, rank })
            },
        )
    }

    pub fn find(&self, from: usize, kind: Kind, name: &str) -> Option<Found> {
        self.matches(from, kind, name).next()
    }

    pub fn family(&self, from: usize, name: &str) -> Option<&Family> {
        self.find(from, Kind::Family, name).map(|found| &self.families[found.position.0])
    }

    /// The local names of a kind that a pack sees.
    pub fn visible(&self, from: usize, kind: Kind) -> impl Iterator<Item = &str> {
        self.packs[from]
            .sees
            .iter()
            .flat_map(move |&pack| self.packs[pack].declared[kind as usize].keys())
            .map(Text::as_str)
    }

    /// Whether the ID is qualified with a pack that is not in the ruleset.
    pub fn is_unloaded(&self, id: &str) -> bool {
        id.split_once(':').is_some_and(|(pack, _)| !self.by_id.contains_key(pack))
    }
}

impl<O: Observer> Engine<'_, O> {
    /// As [`Names::find`], under the engine's readings.
    pub(in crate::ocf) fn see(&mut self, names: &Names, from: usize, kind: Kind, name: &str) -> Option<Found> {
        let mut matches = names.matches(from, kind, name);
        let Some(found) = matches.next() else {
            let is_declared = |pack: &Namespace| pack.declared[kind as usize].contains_key(local(name));
            self.apply_if(Rule::DependantsHidden, || names.packs.iter().any(is_declared));
            return None;
        };
        if found.rank == 0 {
            self.apply_if(Rule::OwnFirst, || matches.next().is_some());
            return Some(found);
        }
        self.apply(Rule::DependencySeen);
        let is_indirect = self.reading_if(Rule::IndirectDependency, || found.rank > names.packs[from].direct) == 1;
        let is_ambiguous = self.reading_if(Rule::TwoDependencies, || matches.next().is_some()) == 1;
        (!is_indirect && !is_ambiguous).then_some(found)
    }

    /// The value of an ID literal in a pack.
    pub(in crate::ocf) fn resolve_id(&mut self, names: &Names, from: usize, id: &str) -> Option<Text> {
        if names.is_unloaded(id) {
            self.apply(Rule::IdUnloaded);
            return Some(id.into());
        }
        self.apply(Rule::IdResolved);
        let mut all =
            Kind::OF_IDS.into_iter().filter_map(|kind| self.see(names, from, kind, id)).collect::<Vec<_>>().into_iter();
        let first = all.next()?;
        let nearest = all.filter(|other| other.rank < first.rank).min_by_key(|other| other.rank);
        let found = nearest.filter(|_| self.reading(Rule::IdOrder) == 1).unwrap_or(first);
        Some(eco_format!("{}:{}", names.packs[found.pack].id, local(id)))
    }
}
