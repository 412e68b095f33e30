//! Valid base packs. Their IDs are fixed, so that formulas, snapshots and supplements can be made apart from them.

use super::{Feature, Maker};
use crate::language::choose::Choose;
use serde_json::{Value, json};

pub const IMAGE: &str = "<svg/>";
const IMAGE_HASH: &str = "d4dc56669143034f31aa309635d4113d9ad76a02b1739da22c965ed2049be9e6";
/// The numbers that every pack stores, and those with the one that it computes.
const STORED: &str = "grit luck";
pub const NUMBERS: &str = "grit luck edge";

pub fn asset(id: &str) -> Value {
    json!({ "path": format!("assets/{id}.svg"), "mime": "image/svg+xml", "bytes": IMAGE.len(), "sha256": IMAGE_HASH })
}

/// An object with an ID and a label.
pub fn named(id: &str, rest: Value) -> Value {
    let mut object = json!({ "id": id, "labelKey": "label" });
    extend(&mut object, rest);
    object
}

pub fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}

pub fn integer(id: &str, default: usize) -> Value {
    named(id, json!({ "type": "integer", "default": default }))
}

pub fn computed(id: &str, formula: &str) -> Value {
    named(id, json!({ "type": "computed", "valueType": "integer", "formula": formula }))
}

impl<C: Choose> Maker<'_, C> {
    /// What a base pack and a supplement have in common.
    pub fn head(&mut self, id: &str) -> Value {
        let license = self.word("MIT CC0-1.0 CC-BY-4.0 CC-BY-SA-4.0 OGL-1.0a all-rights-reserved");
        let engine = self.u.pick(&["^1.0.0", ">=1.0.0 <2.0.0", "1.x", "~1.0.0", "^0.9.0 || ^1.0.0"]);
        json!({
            "schemaVersion": 1, "engine": engine,
            "pack": { "id": id, "version": "1.2.0", "nameKey": "name", "license": license }, "defaultLocale": "en",
        })
    }

    pub fn pack(&mut self) -> Value {
        let mut pack = self.head("ana/base");
        let texts = json!({ "name": "Name", "label": "Label" });
        let lookup = self.lookup("steps");
        extend(&mut pack, json!({ "sheets": [self.hero()], "lookups": [lookup], "strings": { "en": texts } }));
        if self.has(Feature::Locales) {
            pack["strings"]["de"] = if self.u.one_in(2) { json!({ "name": "Name" }) } else { texts };
            pack["migrations"] = json!([{
                "from": self.word("<1.2.0 ^0.3.0 1.0.x"), "renameFields": { "fate": "luck" }, "dropFields": ["spare"],
            }]);
            if self.has(Feature::Tables) {
                pack["migrations"][0]["renameColumns"] = json!({ "tricks": { "level": "rank" } });
            }
        }
        if self.has(Feature::Assets) {
            let origin = json!({ "id": "bo/base", "version": "0.1.0" });
            extend(&mut pack["pack"], json!({ "icon": "asset:mark", "forkedFrom": origin, "price": null }));
            let dependency = json!({ "id": "ana/maps", "version": "^1.1.0", "optional": self.u.one_in(2) });
            extend(&mut pack, json!({ "assets": { "mark": asset("mark") }, "dependencies": [dependency] }));
        }
        if self.has(Feature::Items) {
            let properties = [integer("bite", 1), computed("harm", &self.number("item.bite grit", 1))];
            pack["itemTypes"] = json!([named("tool", json!({ "properties": properties })), named("cloak", json!({}))]);
            pack["itemTemplates"] = json!([self.template("axe")]);
        }
        if self.has(Feature::Effects) {
            pack["effects"] = json!([self.effect("hex"), self.effect("boon")]);
        }
        if self.has(Feature::Rolls) {
            pack["rolls"] = json!([self.roll("dare")]);
        }
        if self.has(Feature::Roster) {
            pack["sheets"] = json!([pack["sheets"][0].take(), self.crew(), self.sheet("hand", "member", self.hand())]);
        }
        pack
    }

    fn hero(&mut self) -> Value {
        let mut fields = vec![integer("grit", 3), integer("luck", self.u.below(4))];
        extend(&mut fields[0], json!({ "min": 0, "max": 9, "tags": ["core"], "category": "stats", "summary": true }));
        fields.push(named("awake", json!({ "type": "boolean", "default": self.u.one_in(2) })));
        fields.push(computed("edge", &self.number(STORED, 2)));
        if self.has(Feature::Tables) {
            let options = [("fox", 1), ("owl", 4)].map(|(id, sight)| named(id, json!({ "data": { "sight": sight } })));
            fields.extend([
                named("vim", json!({ "type": "resource", "default": 4, "max": 8, "header": true, "tags": ["core"] })),
                named("kin", json!({ "type": "enum", "default": self.word("fox owl"), "options": options })),
                computed("sight", "optiondata(\"kin\", \"sight\")"),
                named("tricks", json!({ "type": "table", "columns": [integer("rank", 1)] })),
            ]);
        }
        if !self.has(Feature::Items) {
            return self.sheet("hero", "single", fields);
        }
        fields.push(named("coin", json!({ "type": "integer", "default": 0, "deltaEdit": true })));
        let mut sheet = self.sheet("hero", "single", fields);
        sheet["inventory"] = json!({
            "enabled": true, "currencies": ["coin"],
            "containers": [named("bag", json!({ "capacityFormula": self.number(NUMBERS, 1) }))],
            "slots": [named("grip", json!({ "accepts": ["tool"], "max": 1 + self.u.below(2) }))],
        });
        if let Some(children) = sheet["layout"]["root"]["children"].as_array_mut() {
            children.push(json!({ "type": "inventory", "containers": ["bag"] }));
        }
        sheet
    }

    fn hand(&self) -> Vec<Value> {
        vec![integer("skill", 2), computed("wage", "skill + roster.purse")]
    }

    fn crew(&mut self) -> Value {
        let fields = vec![integer("purse", 5), computed("cost", "sum(members(), it.wage)")];
        let mut sheet = self.sheet("crew", "roster", fields);
        let derived = json!({ "role": "boss", "fields": { "skill": "skill - 1" } });
        let mate = json!({ "role": "mate", "sheet": "hand", "deriveFrom": derived });
        let when = format!("count(members(\"boss\")) {} 1", self.word("!= < >"));
        let roster = json!({
            "members": [{ "role": "boss", "sheet": "hand", "max": 1 }, mate],
            "rules": [{ "id": "led", "when": when, "messageKey": "label", "severity": "error" }],
            "sharedInventory": self.u.one_in(2),
        });
        extend(&mut sheet, roster);
        sheet["layout"]["root"]["children"][1] = json!({ "type": "members" });
        sheet
    }

    /// The root holds a section, `main`, and then one leaf.
    fn sheet(&mut self, id: &str, kind: &str, fields: Vec<Value>) -> Value {
        let has_conditions = id == "hero" && self.has(Feature::Conditions);
        let section = self.section("main", &fields, has_conditions);
        let leaf = json!({ "type": self.word("divider spacer effects") });
        let root = json!({ "type": "column", "id": "page", "children": [section, leaf] });
        named(id, json!({ "kind": kind, "fields": fields, "layout": { "root": root } }))
    }

    /// A section that draws these fields.
    pub fn section(&mut self, id: &str, fields: &[Value], has_conditions: bool) -> Value {
        let leaf = |field: &Value| {
            let kind = field["type"].as_str().filter(|kind| matches!(*kind, "resource" | "table"));
            json!({ "type": kind.unwrap_or("field"), "field": field["id"] })
        };
        let children = self.nested(fields.iter().map(leaf).collect(), 2, has_conditions);
        self.dressed(named(id, json!({ "type": "section", "children": children })), has_conditions)
    }

    /// The nodes, with a run of them put in a container.
    fn nested(&mut self, mut nodes: Vec<Value>, depth: usize, has_conditions: bool) -> Vec<Value> {
        if depth > 0 && self.u.below(3) > 0 {
            let run = nodes.split_off(self.u.below(nodes.len() + 1));
            let children = self.nested(run, depth - 1, has_conditions);
            let container = match self.word("row grid column tabs") {
                "tabs" => {
                    let tab = json!({ "type": "tab", "labelKey": "label", "children": children });
                    json!({ "type": "tabs", "children": [tab] })
                }
                kind => json!({ "type": kind, "children": children }),
            };
            nodes.insert(self.u.below(nodes.len() + 1), container);
        }
        nodes.into_iter().map(|node| self.dressed(node, has_conditions)).collect()
    }

    fn dressed(&mut self, mut node: Value, has_conditions: bool) -> Value {
        if self.u.one_in(3) {
            node["span"][self.word("expanded medium compact")] = self.u.pick(&[6, 1, 4, 12]).into();
        }
        if has_conditions && self.u.one_in(3) {
            node[self.word("visibleWhen readOnlyWhen")] = self.truth(NUMBERS, 1).into();
        }
        if node["field"] == "luck" && self.u.one_in(2) {
            extend(&mut node, json!({ "id": "own", "widget": self.word("stepper slider stat") }));
        }
        node
    }

    pub fn lookup(&mut self, id: &str) -> Value {
        let mut lookup =
            json!({ "id": id, "keyType": "integer", "valueType": "integer", "mode": self.word("band exact") });
        lookup["entries"] = json!([[1, 2], [3, 5], [6, 7]]);
        if self.u.one_in(2) {
            lookup["default"] = 1.into();
        }
        lookup
    }

    pub fn modifier(&mut self, names: &'static str) -> Value {
        let target = match self.word("grit edge tag:core vim.max roll:dare") {
            "vim.max" if !self.has(Feature::Tables) => "grit",
            "roll:dare" if !self.has(Feature::Rolls) => "edge",
            "roll:dare" => return json!({ "target": "roll:dare", "op": "add", "value": "1d4", "rollPerUse": true }),
            target => target,
        };
        let mut modifier = json!({ "target": target, "op": self.word("add mul set min max") });
        modifier["value"] = if self.u.one_in(8) { "0.5".into() } else { self.number(names, 0).into() };
        if modifier["op"] == "set" {
            modifier["priority"] = self.u.below(2).into();
        }
        modifier
    }

    pub fn template(&mut self, id: &str) -> Value {
        let modifiers = [self.modifier("luck")];
        named(id, json!({ "type": "tool", "properties": { "bite": 3 }, "modifiersWhenEquipped": modifiers }))
    }

    pub fn effect(&mut self, id: &str) -> Value {
        let modifiers = [self.modifier("param.power"), self.modifier("luck effect.stacks")];
        let duration = match self.word("until_removed rounds turns sessions") {
            "until_removed" => json!({ "kind": "until_removed" }),
            kind => json!({ "kind": kind, "count": 2 }),
        };
        let effect = json!({
            "kind": self.word("buff debuff condition neutral"), "condition": self.u.one_in(2),
            "params": [{ "id": "power", "type": "integer", "default": 2 }], "modifiers": modifiers,
            "defaultDuration": duration, "stack": self.word("sum none highest"),
        });
        named(id, effect)
    }

    pub fn roll(&mut self, id: &str) -> Value {
        let (scope, names) = match self.u.below(3) {
            1 if self.has(Feature::Items) => ("item:tool", "item.harm"),
            2 if self.has(Feature::Tables) => ("row:tricks", "row.rank"),
            _ => ("sheet", NUMBERS),
        };
        let (when, expr) = (self.truth("result.total", 0), format!("2d6 + {}", self.number(names, 0)));
        let action = json!({ "action": "adjust_field", "field": "luck", "delta": "-1", "when": when });
        named(
            id,
            json!({ "scope": scope, "expr": expr, "placement": self.word("section header"), "onResult": [action] }),
        )
    }
}
