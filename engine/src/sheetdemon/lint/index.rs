//! Everything that a pack declares, gathered first so that a reference may come before what it names.

use crate::sheetdemon::Rule;
use crate::sheetdemon::json::{Json, NULL};
use foldhash::{HashMap, HashSet};
use serde_json::Value;

/// A kind of ID. Some are declared by the pack; the others by an owner, as a sheet declares its fields.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Sheet,
    Field,
    Column,
    Container,
    Slot,
    Role,
    RosterRule,
    Node,
    ItemType,
    Property,
    Template,
    Effect,
    Param,
    Lookup,
    Roll,
    String,
    Asset,
    Tag,
}

impl Space {
    /// What it is called, and the rule that a reference to an undeclared one breaks.
    pub fn describe(self) -> (&'static str, Rule) {
        match self {
            Space::Sheet => ("sheet", Rule::SheetRef),
            Space::Field => ("field", Rule::FieldRef),
            Space::Column => ("column", Rule::FieldRef),
            Space::Container => ("container", Rule::PlaceRef),
            Space::Slot => ("slot", Rule::PlaceRef),
            Space::Role => ("role", Rule::RoleRef),
            Space::RosterRule => ("rule", Rule::InferredKey),
            Space::Node => ("layout node", Rule::SectionAnchor),
            Space::ItemType => ("item type", Rule::ItemTypeRef),
            Space::Property => ("item property", Rule::PropertyRef),
            Space::Template => ("item template", Rule::InferredKey),
            Space::Effect => ("effect", Rule::EffectRef),
            Space::Param => ("parameter", Rule::Param),
            Space::Lookup => ("lookup", Rule::LookupRef),
            Space::Roll => ("roll", Rule::RollRef),
            Space::String => ("default-locale string", Rule::StringKey),
            Space::Asset => ("asset", Rule::AssetRef),
            Space::Tag => ("tag", Rule::UnusedTag),
        }
    }
}

pub fn is_id(text: &str) -> bool {
    text.len() <= 64
        && text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// Nothing in place of an overlong ID, which would otherwise be hashed again for each name in a formula.
pub fn short(id: &str) -> &str {
    if id.len() <= 256 { id } else { "" }
}

/// What `Hit-Points` and `hit_points` have in common.
fn letters(id: &str) -> String {
    id.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect()
}

/// An object's identity: two that are equal are still two.
pub fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

#[derive(Default)]
struct Names<'p> {
    declared: HashMap<&'p str, &'p Value>,
    /// The [`letters`] of malformed IDs. Those have their own error, so references to them get none.
    malformed: HashSet<String>,
    /// Whether there may be more: some could not be read, or they are in a base pack.
    partial: bool,
}

/// Throughout, a null definition or owner stands for one that exists but that nothing is known of.
pub struct Index<'p> {
    pub pack: &'p Value,
    pub is_supplement: bool,
    spaces: HashMap<(Space, usize), Names<'p>>,
    /// For a sheet's ID, the rosters that have it as a member.
    rosters: HashMap<&'p str, Vec<&'p Value>>,
}

impl<'p> Index<'p> {
    pub fn new(pack: &'p Value) -> Self {
        let is_supplement = pack.has("extends");
        let mut index = Self { pack, is_supplement, spaces: HashMap::default(), rosters: HashMap::default() };
        for (space, lists) in [
            (Space::Sheet, &["sheets"][..]),
            (Space::ItemType, &["itemTypes"]),
            (Space::Template, &["itemTemplates", "addItemTemplates"]),
            (Space::Effect, &["effects", "addEffects"]),
            (Space::Lookup, &["lookups", "addLookups"]),
            (Space::Roll, &["rolls", "addRolls"]),
        ] {
            lists.iter().for_each(|list| index.declare(space, pack, pack.at(list)));
        }
        for entry in pack.list("addFields") {
            // The first entry for a sheet stands for that sheet.
            let sheet = *index.names(Space::Sheet, pack).declared.entry(entry.word("sheet")).or_insert(entry);
            index.declare(Space::Field, sheet, entry.at("fields"));
        }
        for entry in pack.list("addSections") {
            index.names(Space::Sheet, pack).declared.entry(entry.word("sheet")).or_insert(entry);
        }
        for entry in pack.list("overrideFields") {
            index.declare_parts(Space::Field, entry.at("field"));
        }
        let strings = pack.at("strings").at(pack.word("defaultLocale"));
        for (space, map) in [(Space::String, strings), (Space::Asset, pack.at("assets"))] {
            let names = index.names(space, pack);
            names.declared.extend(map.entries());
            names.partial = !map.is_object() && (space == Space::String || !map.is_null());
        }
        // With no sheet to be found, that is the one error.
        let sheets = index.names(Space::Sheet, pack);
        if sheets.declared.is_empty() || !pack.list("sheets").iter().all(|sheet| sheet.has("fields")) {
            index.names(Space::Field, pack).partial = true;
        }
        index
    }

    fn names(&mut self, space: Space, owner: &Value) -> &mut Names<'p> {
        self.spaces.entry((space, address(owner))).or_default()
    }

    fn declare(&mut self, space: Space, owner: &'p Value, list: &'p Value) {
        if list.is_null() {
            return;
        }
        self.names(space, owner).add(space, list, false);
        if space == Space::Field {
            // Rolls, effects and items belong to no one sheet, and so see the fields of all.
            self.names(space, self.pack).add(space, list, true);
        }
        list.items().iter().for_each(|item| self.declare_parts(space, item));
    }

    fn declare_parts(&mut self, space: Space, item: &'p Value) {
        match space {
            Space::Sheet => {
                self.declare(Space::Field, item, item.at("fields"));
                self.names(Space::Field, item).partial |= !item.has("fields");
                self.declare(Space::Role, item, item.at("members"));
                self.declare(Space::RosterRule, item, item.at("rules"));
                let inventory = item.at("inventory");
                self.declare(Space::Container, item, inventory.at("containers"));
                self.declare(Space::Slot, item, inventory.at("slots"));
                self.names(Space::Container, item).partial |= !inventory.is_object() && !inventory.is_null();
                for role in item.list("members") {
                    let rosters = self.rosters.entry(role.word("sheet")).or_default();
                    if rosters.last().is_none_or(|&last| address(last) != address(item)) {
                        rosters.push(item);
                    }
                }
            }
            Space::Field | Space::Column | Space::Property => self.declare(Space::Column, item, item.at("columns")),
            Space::ItemType => self.declare(Space::Property, item, item.at("properties")),
            Space::Effect => self.declare(Space::Param, item, item.at("params")),
            _ => {}
        }
        if matches!(space, Space::Field | Space::Roll) {
            for tag in item.list("tags").iter().filter_map(Value::as_str) {
                self.names(Space::Tag, self.pack).declared.insert(tag, &NULL);
            }
        }
    }

    /// The first definition of `id` that this very pack has.
    pub fn declared(&self, space: Space, owner: &Value, id: &str) -> Option<&'p Value> {
        self.spaces.get(&(space, address(owner)))?.declared.get(id).copied()
    }

    /// The definition of `id`. `None` only if it is certain that there is none.
    pub fn find(&self, space: Space, owner: &Value, id: &str) -> Option<&'p Value> {
        // Where a name may mean a field of any sheet, the base may have another with that ID.
        if self.is_supplement && space == Space::Field && address(owner) == address(self.pack) {
            return Some(&NULL);
        }
        let names = self.spaces.get(&(space, address(owner)));
        let in_base = self.is_supplement && !matches!(space, Space::Param | Space::Column | Space::String);
        let excused =
            |names: &Names| names.partial || !names.malformed.is_empty() && names.malformed.contains(&letters(id));
        let found = names.and_then(|names| names.declared.get(id).copied());
        found.or_else(|| (in_base || owner.is_null() || names.is_some_and(excused)).then_some(&NULL))
    }

    /// The IDs in a namespace, in no order.
    pub fn ids(&self, space: Space, owner: &Value) -> Option<impl ExactSizeIterator<Item = &'p str>> {
        Some(self.spaces.get(&(space, address(owner)))?.declared.keys().copied())
    }

    pub fn rosters_of(&self, sheet: &Value) -> &[&'p Value] {
        self.rosters.get(short(sheet.word("id"))).map_or(&[], Vec::as_slice)
    }
}

impl<'p> Names<'p> {
    /// Where `pooled`, one ID may stand for several fields, and only what they agree on is known.
    fn add(&mut self, space: Space, list: &'p Value, pooled: bool) {
        self.partial |= !list.is_array();
        self.declared.reserve(list.items().len());
        for item in list.items() {
            let Some(id) = item.text(if space == Space::Role { "role" } else { "id" }).filter(|id| !id.is_empty())
            else {
                self.partial = true;
                continue;
            };
            if !is_id(id) {
                self.malformed.insert(letters(id));
            }
            let first = self.declared.entry(id).or_insert(item);
            if pooled && address(first) != address(item) {
                let alike = ["type", "valueType"].iter().all(|key| first.text(key) == item.text(key));
                if !alike || matches!(item.word("type"), "table" | "enum") {
                    *first = &NULL;
                }
            }
        }
    }
}
