//! What an object brings into scope, and the checks that span several of its keys.

use super::index::{Space, address, short};
use super::shapes::{BASE_LISTS, CONTAINER_NODES, CONTRIBUTIONS, Key, Kind, NODE_TYPES, Shape};
use super::values::is_other_than;
use super::{Linter, Mention, Scope};
use crate::sheetdemon::json::{Json, NULL, Path, is_scalar};
use crate::sheetdemon::layout::generated_id;
use crate::sheetdemon::{Rule, limits};
use foldhash::HashSet;
use serde_json::Value;

impl<'p> Linter<'_, '_, 'p> {
    fn named(&self, space: Space, owner: &Value, id: &str) -> &'p Value {
        self.index.find(space, owner, id).unwrap_or(&NULL)
    }

    /// The sheet of one of a roster's roles.
    pub(super) fn sheet_of(&self, role: &Value) -> &'p Value {
        self.named(Space::Sheet, self.index.pack, short(role.word("sheet")))
    }

    pub(super) fn enter(&mut self, object: &'p Value, kind: Kind, outer: &Scope<'p>) -> Scope<'p> {
        let pack = self.index.pack;
        let mut scope = Scope { object, parent: outer.object, ..*outer };
        match kind {
            Kind::Sheet => {
                self.placed = HashSet::default();
                (scope.sheet, scope.roster) = (object, object);
            }
            Kind::AddFields | Kind::AddSection | Kind::OverrideField => scope.sheet = self.sheet_of(object),
            Kind::Field(Space::Column) => scope.row = Some(outer.object),
            Kind::Node if object.has("columns") => {
                scope.row = Some(with_columns(self.named(Space::Field, scope.sheet, object.word("field"))));
            }
            Kind::ItemType => scope.item = Some(object),
            Kind::Template => scope.item = Some(self.named(Space::ItemType, pack, object.word("type"))),
            Kind::Effect => scope.effect = Some(object),
            Kind::Derivation => scope.sheet = self.sheet_of(self.named(Space::Role, scope.roster, object.word("role"))),
            Kind::Action => scope.has_result = true,
            Kind::Roll => match object.word("scope").split_once(':') {
                Some(("item", id)) => scope.item = Some(self.named(Space::ItemType, pack, id)),
                Some(("row", id)) => scope.row = Some(with_columns(self.named(Space::Field, pack, id))),
                _ if object.word("scope") == "sheet" => {}
                // The scope is at fault, and not the names that rely on it.
                _ => (scope.item, scope.row) = (Some(&NULL), Some(&NULL)),
            },
            _ => {}
        }
        scope
    }

    /// The shape of a key in this very object, or `None` if it has no place there.
    pub(super) fn shape_in(&mut self, object: &Value, kind: Kind, &(key, _, shape): &Key, at: &Path) -> Option<Shape> {
        match (kind, key) {
            (Kind::Pack, _) => return self.belongs_in_pack(key, object.at(key), at).then_some(shape),
            (Kind::Field(space), "id") => return Some(Shape::Id(space)),
            (Kind::Sheet, "members") if !object.list(key).is_empty() => {
                let holds = !matches!(object.word("kind"), "single" | "member");
                self.check(Rule::RosterKeys, holds, at, "only a sheet of the kind `roster` has members");
            }
            _ => {}
        }
        // Part A gives some keys a meaning only in objects of one type.
        let is_shown = match (kind, key) {
            (Kind::Field(_) | Kind::Override, "formula") => object.word("type") == "computed",
            (Kind::Field(_) | Kind::Override, "options") => object.word("type") == "enum",
            (Kind::Field(_) | Kind::Override, "columns") | (Kind::Node, "columns") => object.word("type") == "table",
            (Kind::Action, "field") => !object.word("field").contains('.'),
            (Kind::Action, "effect") => object.word("action") == "apply_effect" && object.at(key).is_string(),
            (Kind::Duration, "count") | (Kind::Slot, "max") => !object.at(key).is_string(),
            _ => true,
        };
        // What `effect` names is plain, but not that this is its key.
        self.guards.engine.apply_if(Rule::InferredKey, || kind == Kind::Action && key == "effect");
        if !is_shown {
            self.fail(Rule::InferredKey, at, format_args!("Part A does not show such a `{key}` here; it is unchecked"));
        }
        is_shown.then_some(shape)
    }

    fn belongs_in_pack(&mut self, key: &str, value: &Value, at: &Path) -> bool {
        let is_empty = value.as_array().is_some_and(Vec::is_empty);
        if self.index.is_supplement && BASE_LISTS.contains(&key) {
            self.check(Rule::OwnContent, is_empty, at, format_args!("a supplement has no `{key}` of its own"))
        } else if !self.index.is_supplement && CONTRIBUTIONS.contains(&key) {
            let rule = if is_empty { Rule::EmptyContribution } else { Rule::BaseKeys };
            self.check(rule, false, at, format_args!("only a supplement, which sets `extends`, has `{key}`"))
        } else {
            true
        }
    }

    pub(super) fn finish(&mut self, object: &'p Value, kind: Kind, at: &Path, scope: &Scope<'p>) {
        match kind {
            Kind::Sheet => self.sheet(object, at),
            Kind::Field(_) | Kind::Override => self.field(object, kind, at),
            Kind::Node => self.node(object, at, scope),
            Kind::Lookup => self.lookup(object, at),
            Kind::Migration => self.migration(object, at),
            Kind::Template => {
                let (at, item_type) = (at.key("properties"), scope.item.unwrap_or(&NULL));
                for (id, value) in object.at("properties").entries() {
                    let at = at.key(id);
                    let property =
                        self.resolve(Rule::PropertyRef, Space::Property, item_type, &Mention::whole(id, &at));
                    self.fits(value, property.unwrap_or(&NULL).word("type"), &at);
                }
            }
            Kind::Duration if matches!(object.word("kind"), "rounds" | "turns" | "sessions") => {
                self.needs(object, "count", Rule::RequiredKey, at);
            }
            Kind::Role => {
                let holds = !matches!(self.sheet_of(object).word("kind"), "single" | "roster");
                self.check(Rule::MemberKind, holds, &at.key("sheet"), "this sheet is not of the kind `member`");
                self.bounds(object, at);
            }
            Kind::Derivation => {
                let (at, sheet) = (at.key("fields"), self.sheet_of(scope.parent));
                for (id, _) in object.at("fields").entries() {
                    self.resolve(Rule::FieldRef, Space::Field, sheet, &Mention::whole(id, &at.key(id)));
                }
            }
            Kind::Action if object.word("action") == "adjust_resource" => {
                self.needs(object, "field", Rule::RequiredKey, at);
                self.needs(object, "delta", Rule::UsualKey, at);
                self.names_field_of_type(object, "resource", at, scope);
            }
            Kind::Action if matches!(object.word("action"), "adjust_field" | "set_field") => {
                self.needs(object, "field", Rule::UsualKey, at);
            }
            _ => {}
        }
    }

    fn needs(&mut self, object: &Value, key: &str, rule: Rule, at: &Path) {
        self.check(rule, object.has(key), &at.key(key), format_args!("`{key}` is missing"));
    }

    fn names_field_of_type(&mut self, object: &Value, wanted: &str, at: &Path, scope: &Scope<'p>) {
        let holds = !is_other_than(self.named(Space::Field, scope.sheet, object.word("field")), wanted);
        self.check(Rule::FittingField, holds, &at.key("field"), format_args!("this field is not a {wanted}"));
    }

    fn bounds(&mut self, object: &Value, at: &Path) {
        if let Some((min, max)) = object.at("min").as_f64().zip(object.at("max").as_f64()) {
            self.check(Rule::FittingValue, min <= max, &at.key("min"), "`min` is above `max`");
        }
    }

    fn sheet(&mut self, sheet: &'p Value, at: &Path) {
        let (at, fields) = (at.key("fields"), sheet.list("fields"));
        for (flag, rule) in [("summary", Rule::SummaryCount), ("header", Rule::HeaderCount)] {
            let counts = |field: &Value| field.flag(flag) && (flag == "summary" || !is_misplaced_in_header(field));
            let surplus = (0..fields.len()).filter(|&n| counts(&fields[n])).nth(limits::FLAGGED_FIELDS);
            let message = format_args!("a sheet has at most {} `{flag}` fields", limits::FLAGGED_FIELDS);
            self.check(rule, surplus.is_none(), &at.index(surplus.unwrap_or_default()).key(flag), message);
        }
        if sheet.at("layout").at("root").is_object() {
            for (n, id) in fields.iter().enumerate().filter_map(|(n, field)| Some((n, field.text("id")?))) {
                let message = format_args!("no layout node draws the field `{id}`");
                self.check(Rule::Unplaced, self.placed.contains(id), &at.index(n), message);
            }
        }
        self.computed_loops(fields, &at);
    }

    fn field(&mut self, field: &'p Value, kind: Kind, at: &Path) {
        let field_type = field.word("type");
        if field_type == "computed" && kind != Kind::Override {
            self.needs(field, "formula", Rule::RequiredKey, at);
        }
        if field.flag("header") {
            let at = at.key("header");
            if self.check(
                Rule::HeaderResource,
                !is_misplaced_in_header(field),
                &at,
                "only a resource is a header field",
            ) {
                self.check(Rule::HeaderCategory, field_type == "resource", &at, "this field's type is not `resource`");
            }
        }
        self.fits(field.at("default"), field_type, &at.key("default"));
        self.bounds(field, at);
    }

    fn node(&mut self, node: &'p Value, at: &Path, scope: &Scope<'p>) {
        let node_type = node.word("type");
        self.placed.extend(node.text("field"));
        for currency in node.list("showCurrency").iter().filter_map(Value::as_str) {
            self.guards.engine.apply(Rule::ShownCurrency);
            self.placed.insert(currency);
        }
        match node_type {
            "field" => self.needs(node, "field", Rule::RequiredKey, at),
            "resource" | "table" => {
                self.needs(node, "field", Rule::RequiredKey, at);
                self.names_field_of_type(node, node_type, at, scope);
            }
            "roll" => self.needs(node, "roll", Rule::RequiredKey, at),
            "text" => self.needs(node, "textKey", Rule::UsualKey, at),
            "section" => self.needs(node, "id", Rule::UsualKey, at),
            "members" => {
                let holds = may_be_roster(scope.sheet);
                self.check(Rule::MembersNode, holds, &at.key("type"), "only a roster has a `members` node");
            }
            _ if !NODE_TYPES.contains(&node_type) => return,
            _ => {}
        }
        let in_place = (node_type == "tab") == (scope.parent.word("type") == "tabs");
        self.check(Rule::Nesting, in_place, &at.key("type"), "a `tab` belongs in `tabs`, and nothing else does");
        let may_hold = CONTAINER_NODES.contains(&node_type) || node.list("children").is_empty();
        self.check(Rule::Nesting, may_hold, &at.key("children"), format_args!("a `{node_type}` node holds no others"));
        if let Some((prefix, subject)) = generated_id(node).filter(|_| !node.has("id")) {
            let is_first = self.nodes.insert((address(scope.sheet), prefix, subject.unwrap_or_default()));
            self.check(Rule::RepeatedNode, is_first, at, "an earlier node has the same generated ID; give one an `id`");
        }
    }

    fn lookup(&mut self, lookup: &Value, at: &Path) {
        self.fits(lookup.at("default"), lookup.word("valueType"), &at.key("default"));
        let (at, key_type, value_type) = (at.key("entries"), lookup.word("keyType"), lookup.word("valueType"));
        let mut keys = HashSet::default();
        for (n, entry) in lookup.list("entries").iter().enumerate() {
            if let ([key, value], at) = (entry.items(), at.index(n)) {
                self.fits(key, key_type, &at.index(0));
                self.fits(value, value_type, &at.index(1));
                let is_first = !is_scalar(key) || keys.insert(key);
                self.check(Rule::RepeatedKey, is_first, &at.index(0), "an earlier entry has this key");
            }
        }
    }

    /// Only warnings: a later version may have renamed or dropped the field again.
    fn migration(&mut self, migration: &'p Value, at: &Path) {
        let (pack, fields, columns) = (self.index.pack, at.key("renameFields"), at.key("renameColumns"));
        let leads_to = |linter: &mut Self, space, owner, renames: &Value, at: &Path| {
            for (old, new) in renames.entries().filter_map(|(old, new)| Some((old, new.as_str()?))) {
                linter.resolve(Rule::MigrationTarget, space, owner, &Mention::whole(new, &at.key(old)));
            }
        };
        leads_to(self, Space::Field, pack, migration.at("renameFields"), &fields);
        for (table, renames) in migration.at("renameColumns").entries() {
            leads_to(self, Space::Column, self.named(Space::Field, pack, table), renames, &columns.key(table));
        }
    }
}

/// The field if it lists columns, and otherwise one that may have any.
pub fn with_columns(field: &Value) -> &Value {
    if field.has("columns") { field } else { &NULL }
}

/// A sheet that lists members and is of another kind has its one error there.
pub fn may_be_roster(sheet: &Value) -> bool {
    !matches!(sheet.word("kind"), "single" | "member") || !sheet.list("members").is_empty()
}

/// "Resources" may mean the type or the category, so only a field that is neither is surely wrong.
fn is_misplaced_in_header(field: &Value) -> bool {
    is_other_than(field, "resource") && field.word("category") != "resources"
}
