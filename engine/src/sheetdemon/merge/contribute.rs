//! Puts each contribution of a supplement in its place. Both packs have passed lint.

use super::lineup::Lineup;
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::{Json, Path, ROOT};
use crate::sheetdemon::layout::{own_id, root_id};
use crate::sheetdemon::report::Guards;
use foldhash::{HashMap, HashSet};
use serde_json::Value;

const APPENDED: [(&str, &str); 4] = [
    ("addLookups", "lookups"),
    ("addRolls", "rolls"),
    ("addEffects", "effects"),
    ("addItemTemplates", "itemTemplates"),
];
const METADATA_KEYS: [&str; 5] = ["nameKey", "descriptionKey", "attributionKey", "disclaimerKey", "changelogKey"];
/// What a field cannot do without.
const ESSENTIAL_KEYS: [&str; 4] = ["formula", "valueType", "options", "columns"];

/// Pointers into the supplement.
#[derive(Default)]
pub struct Origins {
    /// For the pointer of each contributed value in the merged pack.
    pub places: HashMap<String, String>,
    /// Of the last `summary` or `header` flag contributed to a sheet, for a key such as `/sheets/0/fields/header`.
    pub last_flagged: HashMap<String, String>,
}

/// A sheet while it is being added to.
struct Draft {
    fields: Lineup,
    children: Lineup,
    node_ids: HashSet<String>,
}

pub fn all(guards: &mut Guards, pack: &mut Value, supplement: &Value) -> Origins {
    let mut origins = Origins::default();
    sheets(guards, pack, supplement, &mut origins);
    for (from, to) in APPENDED {
        let taken: HashSet<String> = pack.list(to).iter().map(|item| item.word("id").into()).collect();
        for (n, item) in supplement.list(from).iter().enumerate() {
            guards.engine.apply(Rule::Append);
            is_free(guards, !taken.contains(item.word("id")), item, &ROOT.key(from).index(n));
            origins.places.insert(format!("/{to}/{}", pack.list(to).len()), format!("/{from}/{n}"));
            match &mut pack[to] {
                Value::Array(list) => list.push(item.clone()),
                absent => *absent = vec![item.clone()].into(),
            }
        }
    }
    strings(guards, pack, supplement);
    for (id, asset) in supplement.at("assets").entries() {
        let message = format_args!("the base has an asset `{id}`");
        guards.check(Rule::AssetCollision, !pack.at("assets").has(id), &ROOT.key("assets").key(id), message);
        pack["assets"][id] = asset.clone();
    }
    origins
}

fn is_free(guards: &mut Guards, is_free: bool, item: &Value, at: &Path) {
    guards.check(Rule::TakenId, is_free, &at.key("id"), format_args!("the ID `{}` is taken", item.word("id")));
}

fn strings(guards: &mut Guards, pack: &mut Value, supplement: &Value) {
    let metadata = METADATA_KEYS.map(|key| supplement.at("pack").text(key));
    let at = Path::At("/strings");
    for (locale, texts) in supplement.at("strings").entries() {
        let mut merged = pack["strings"].get_mut(locale).map(Value::take).unwrap_or_default();
        for (key, text) in texts.entries() {
            let is_metadata = metadata.contains(&Some(key));
            guards.engine.apply(if is_metadata { Rule::MetadataStrings } else { Rule::MergeStrings });
            let message = "the base has this string, and keeps its own";
            if !is_metadata && guards.check(Rule::StringCollision, !merged.has(key), &at.key(locale).key(key), message)
            {
                merged[key] = text.clone();
            }
        }
        if !merged.is_null() {
            pack["strings"][locale] = merged;
        }
    }
}

fn sheets(guards: &mut Guards, pack: &mut Value, supplement: &Value, origins: &mut Origins) {
    let ids = pack.list("sheets").iter().map(|sheet| sheet.word("id").to_owned());
    let positions: HashMap<String, usize> = ids.zip(0..).collect();
    let find = |guards: &mut Guards, id: &str, at: &Path| {
        guards.check(Rule::SheetRef, positions.contains_key(id), at, format_args!("the base has no sheet `{id}`"));
        positions.get(id).copied()
    };
    let allowed = supplement.at("extends").list("sheets");
    for (n, id) in allowed.iter().enumerate() {
        find(guards, id.as_str().unwrap_or_default(), &Path::At("/extends/sheets").index(n));
    }
    let mut drafts = std::collections::BTreeMap::new();
    for list in ["addFields", "addSections", "overrideFields"] {
        for (n, entry) in supplement.list(list).iter().enumerate() {
            let (at, id) = (Path::Index(&Path::Key(&ROOT, list), n), entry.word("sheet"));
            // A sheet that is in `extends.sheets` has had its error.
            let found =
                if allowed.is_empty() { find(guards, id, &at.key("sheet")) } else { positions.get(id).copied() };
            let Some(position) = found else { continue };
            let draft = drafts.entry(position).or_insert_with(|| Draft::of(&pack["sheets"][position]));
            match list {
                "addFields" => draft.add_fields(guards, entry, &at),
                "addSections" => draft.add_section(guards, entry, &at),
                _ => draft.override_field(guards, entry.at("field"), &at.key("field")),
            }
        }
    }
    for (position, draft) in drafts {
        let sheet = &mut pack["sheets"][position];
        origins.write(draft.fields, sheet, "fields", &format!("/sheets/{position}"));
        origins.write(
            draft.children,
            &mut sheet["layout"]["root"],
            "children",
            &format!("/sheets/{position}/layout/root"),
        );
    }
}

impl Origins {
    /// Makes `lineup` the list under `key` in `owner`, whose pointer is `at`.
    fn write(&mut self, lineup: Lineup, owner: &mut Value, key: &str, at: &str) {
        let mut list = Vec::new();
        for link in lineup.into_links() {
            if let Some(origin) = link.origin {
                for flag in ["summary", "header"].into_iter().filter(|flag| link.value.flag(flag)) {
                    self.last_flagged.insert(format!("{at}/{key}/{flag}"), format!("{origin}/{flag}"));
                }
                self.places.insert(format!("{at}/{key}/{}", list.len()), origin);
            }
            list.push(link.value);
        }
        if !list.is_empty() {
            owner[key] = list.into();
        }
    }
}

/// Visits each node of a tree that has an ID of its own. The IDs of the others cannot collide.
fn each_id(node: &Value, at: &Path, visit: &mut impl FnMut(String, &Path)) {
    if let Some((id, _)) = own_id(node) {
        visit(id, at);
    }
    let at = at.key("children");
    node.list("children").iter().enumerate().for_each(|(n, child)| each_id(child, &at.index(n), visit));
}

/// The place after which an entry's values go.
fn anchor(guards: &mut Guards, lineup: &Lineup, entry: &Value, rule: Rule, at: &Path) -> usize {
    let Some(after) = entry.text("after") else {
        guards.engine.apply(Rule::NoAnchor);
        return lineup.last();
    };
    let (place, among) =
        (lineup.place_of(after), if rule == Rule::FieldAnchor { "sheet's fields" } else { "root's children" });
    guards.check(rule, place.is_some(), &at.key("after"), format_args!("`{after}` is not among the {among}"));
    place.unwrap_or(lineup.last())
}

impl Draft {
    fn of(sheet: &Value) -> Self {
        let root = sheet.at("layout").at("root");
        let (root_id, mut node_ids) = (root_id(root), HashSet::default());
        each_id(root, &ROOT, &mut |id, _| _ = node_ids.insert(id));
        let fields = sheet.list("fields").iter().map(|field| (Some(field.word("id").into()), field.clone()));
        let children = root.list("children").iter().enumerate().map(|(n, child)| {
            (Some(own_id(child).map_or_else(|| format!("{root_id}/{n}"), |(id, _)| id)), child.clone())
        });
        Self { fields: Lineup::new(fields), children: Lineup::new(children), node_ids }
    }

    fn add_fields(&mut self, guards: &mut Guards, entry: &Value, at: &Path) {
        let mut place = anchor(guards, &self.fields, entry, Rule::FieldAnchor, at);
        let at = at.key("fields");
        for (n, field) in entry.list("fields").iter().enumerate() {
            let (id, at) = (field.word("id"), at.index(n));
            is_free(guards, self.fields.place_of(id).is_none(), field, &at);
            place = self.fields.insert(place, Some(id.into()), field.clone(), Some(at.to_string()));
        }
    }

    fn add_section(&mut self, guards: &mut Guards, entry: &Value, at: &Path) {
        guards.engine.apply_if(Rule::ShiftedAnchor, || entry.word("after").contains('/'));
        let place = anchor(guards, &self.children, entry, Rule::SectionAnchor, at);
        let (node, at, mut added) = (entry.at("node"), at.key("node"), Vec::new());
        each_id(node, &at, &mut |id, at| {
            let message = format_args!("the sheet has a node `{id}`");
            guards.check(Rule::TakenNode, !self.node_ids.contains(&id), at, message);
            added.push(id);
        });
        self.node_ids.extend(added);
        self.children.insert(place, own_id(node).map(|(id, _)| id), node.clone(), Some(at.to_string()));
    }

    fn override_field(&mut self, guards: &mut Guards, field: &Value, at: &Path) {
        let (id, place) = (field.word("id"), self.fields.place_of(field.word("id")));
        guards.check(
            Rule::OverrideExists,
            place.is_some(),
            &at.key("id"),
            format_args!("the sheet has no field `{id}`"),
        );
        let Some(link) = place.map(|place| self.fields.at(place)) else { return };
        let old_type = link.value.word("type");
        let message = format_args!("`{id}` is of the type `{old_type}`, which an override must keep");
        if !guards.check(Rule::OverrideType, field.word("type") == old_type, &at.key("type"), message) {
            return;
        }
        guards.fail(Rule::Override, at, format_args!("this overrides the base's field `{id}`"));
        let is_same = !field.has("valueType") || field.text("valueType") == link.value.text("valueType");
        guards.check(Rule::OverrideValueType, is_same, &at.key("valueType"), "this changes the type of the value");
        link.origin = Some(at.to_string());
        let Some(keys) = link.value.as_object_mut() else { return };
        match guards.engine.reading_if(Rule::OverrideKeys, || keys.keys().any(|key| field.get(key).is_none())) {
            0 => keys.retain(|key, _| field.get(key).is_some() || ESSENTIAL_KEYS.contains(&key.as_str())),
            1 => {}
            _ => keys.clear(),
        }
        keys.extend(field.entries().map(|(key, value)| (key.into(), value.clone())));
    }
}
