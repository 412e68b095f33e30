//! Content types and items, as far as the types of `item` and `self` depend on them.

use super::Ruleset;
use super::load::SECTIONS;
use super::names::Kind;
use crate::Data;
use std::collections::HashMap;

/// The spec's limit on a chain of `extends`.
const MAX_BASES: usize = 16;

/// Content whose type may be known, and perhaps the item itself. Each comes with the position of its pack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Holder<'r> {
    pub kind: Option<(&'r Data, usize)>,
    pub item: Option<(&'r Data, usize)>,
}

impl<'r> Holder<'r> {
    pub fn of_type(declaration: &'r Data, pack: usize) -> Self {
        Self { kind: Some((declaration, pack)), item: None }
    }

    /// Its type, unless it is a template that applies to several.
    pub fn sure_type(self) -> Option<(&'r Data, usize)> {
        let queries = self.item.map_or(&[][..], |(item, _)| item.items("appliesTo"));
        self.kind.filter(|_| queries.iter().all(|query| query.text("type") == queries[0].text("type")))
    }
}

impl Ruleset {
    /// What a pack sees under a name, and the position of the pack that declares it.
    pub(super) fn declaration(&self, from: usize, kind: Kind, name: &str) -> Option<(&Data, usize)> {
        let found = self.names.find(from, kind, name)?;
        let (pack, (document, nth)) = (&self.packs[found.pack], found.position);
        let declared = match SECTIONS.iter().find(|(other, _)| *other == kind) {
            Some((_, section)) => pack.rules[document]
                .entries(section)
                .nth(nth)
                .map(|(_, data)| data)
                .or(pack.rules[document].items(section).get(nth))?,
            None => pack.content.get(document)?,
        };
        Some((declared, found.pack))
    }

    pub(super) fn field(&self, from: usize, id: Option<&str>) -> Option<usize> {
        self.names.find(from, Kind::Field, id?).map(|found| found.position.0)
    }

    pub(super) fn action(&self, from: usize, id: Option<&str>) -> Option<&Data> {
        self.declaration(from, Kind::Action, id?).map(|(action, _)| action)
    }

    /// The rules documents that a pack sees, nearest first, each with its pack.
    pub(super) fn rules_seen(&self, from: usize) -> impl Iterator<Item = (&Data, usize)> {
        self.names.packs[from]
            .sees
            .iter()
            .flat_map(|&pack| self.packs[pack].rules.iter().map(move |rules| (rules, pack)))
    }

    pub(super) fn holder_of_type(&self, from: usize, name: &str) -> Holder<'_> {
        Holder { kind: self.declaration(from, Kind::Type, name), item: None }
    }

    /// A template's item fields are those of the first type that it applies to.
    pub(super) fn holder_of_item<'r>(&'r self, pack: usize, item: &'r Data) -> Holder<'r> {
        let kind = self.lineage((item, pack)).find_map(|(item, pack)| {
            let query = item.get("appliesTo").map(|queries| queries.as_list().first().unwrap_or(queries));
            self.declaration(pack, Kind::Type, query.unwrap_or(item).text("type")?)
        });
        Holder { kind, item: Some((item, pack)) }
    }

    /// An item, then what it overrides or extends, and so on.
    fn lineage<'r>(&'r self, item: (&'r Data, usize)) -> impl Iterator<Item = (&'r Data, usize)> {
        let base = |&(item, pack): &(&Data, usize)| {
            self.declaration(pack, Kind::Content, item.text("override").or(item.text("extends"))?)
        };
        std::iter::successors(Some(item), base).take(MAX_BASES + 1)
    }

    /// The item and its bases, then its type: all that declare its state, computed values and choices.
    pub(super) fn layers<'r>(&'r self, holder: Holder<'r>) -> impl Iterator<Item = &'r Data> {
        holder.item.into_iter().flat_map(|item| self.lineage(item)).chain(holder.kind).map(|(data, _)| data)
    }

    /// What any pack lays over an item or its bases.
    pub(super) fn overrides<'r>(&'r self, holder: Holder<'r>) -> impl Iterator<Item = &'r Data> {
        let items =
            self.packs.iter().enumerate().flat_map(|(pack, own)| own.content.iter().map(move |item| (item, pack)));
        let is_over = move |&(item, pack): &(&Data, usize)| {
            let target = item.text("override").and_then(|id| self.declaration(pack, Kind::Content, id));
            target.is_some_and(|(target, _)| self.layers(holder).any(|layer| std::ptr::eq(layer, target)))
        };
        items.filter(is_over).map(|(item, _)| item)
    }

    /// The fields of the content type, then those that every item has.
    pub(super) fn item_fields<'r>(
        &'r self,
        holder: Holder<'r>,
        from: usize,
    ) -> impl Iterator<Item = (&'r str, &'r Data)> {
        let own = holder.kind.into_iter().flat_map(|(kind, _)| kind.entries("fields"));
        own.chain(self.rules_seen(from).flat_map(|(rules, _)| rules.entries("templateFields")))
            .map(|(name, data)| (name.as_str(), data))
    }

    /// For each rules action whose users all have one content type, by its address: that type.
    pub(super) fn users_of_actions(&self) -> HashMap<*const Data, Holder<'_>> {
        let mut users = HashMap::new();
        for (position, pack) in self.packs.iter().enumerate() {
            let types = pack
                .rules
                .iter()
                .flat_map(|rules| rules.entries("contentTypes"))
                .map(|(_, kind)| (kind, Some((kind, position))));
            let items = pack.content.iter().map(|item| (item, self.holder_of_item(position, item).kind));
            for (user, kind) in types.chain(items) {
                for action in user.items("actions").iter().filter_map(|entry| self.action(position, entry.text("use")))
                {
                    let shared = users.entry(std::ptr::from_ref(action)).or_insert(kind);
                    *shared = shared.filter(|shared| kind.is_some_and(|kind| std::ptr::eq(shared.0, kind.0)));
                }
            }
            // An action that a step or a follow-up runs has whatever item that gives it.
            let mut pending: Vec<_> = pack.rules.iter().chain(&pack.content).collect();
            while let Some(data) = pending.pop() {
                users.extend(
                    self.action(position, data.text("action")).map(|action| (std::ptr::from_ref(action), None)),
                );
                pending.extend(data.as_list().iter().chain(data.as_map().iter().map(|(_, value)| value)));
            }
        }
        users.into_iter().map(|(action, kind)| (action, Holder { kind, item: None })).collect()
    }
}
