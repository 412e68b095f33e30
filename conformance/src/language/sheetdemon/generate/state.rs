//! The state of a character of the packs in `pack.rs`, and what each operation asks about it.

use super::pack::{NUMBERS, extend};
use super::{Feature, Maker};
use crate::language::choose::Choose;
use crate::language::sheetdemon::{Case, Operation};
use crossroll_engine::sheetdemon::SizeClass::{Compact, Expanded, Medium};
use serde_json::{Value, json};

pub fn ad_hoc(modifiers: Vec<Value>) -> Value {
    json!({ "effect_id": null, "modifiers": modifiers, "duration": { "kind": "until_removed" } })
}

impl<C: Choose> Maker<'_, C> {
    pub fn character(&mut self, case: &mut Case) {
        let is_crew = match case.operation {
            Operation::DeriveMember => self.has(Feature::Roster),
            Operation::Compute | Operation::ResolveLayout => self.has(Feature::Roster) && self.u.one_in(4),
            _ => false,
        };
        case.sheet_id = if is_crew { "crew" } else { "hero" }.into();
        case.snapshot = json!({ "values": { "grit": self.u.below(10), "awake": self.u.one_in(2) } });
        if is_crew {
            let member =
                |maker: &mut Self, n| json!({ "member_role": maker.word("boss mate"), "values": { "skill": n } });
            case.snapshot = json!({ "members": self.some(3, member) });
        } else if case.operation != Operation::ResolveLayout {
            // The rest of a snapshot has a shape of our own, which only an extension can ask an engine to read.
            self.belongings(&mut case.snapshot);
        }
        match case.operation {
            Operation::ResolveLayout => case.size_class = Some(self.u.pick(&[Expanded, Medium, Compact])),
            Operation::Evaluate => case.input = self.number(NUMBERS, 3).into(),
            Operation::Lookup => case.input = json!({ "lookup": "steps", "key": self.u.below(8) }),
            Operation::RollOps => case.input = json!({ "roll": "dare", "total": self.u.below(13) }),
            Operation::DeriveMember => case.input = "mate".into(),
            Operation::CheckItem => case.input = json!({ "type_id": self.word("tool cloak"), "slot_id": "grip" }),
            Operation::Migrate => {
                case.input = self.word("1.0.0 0.3.1 1.2.0").into();
                case.snapshot = json!({ "values": { "fate": 2, "spare": 1, "tricks": [{ "level": 3 }] } });
            }
            _ => {}
        }
    }

    fn belongings(&mut self, snapshot: &mut Value) {
        if self.has(Feature::Tables) {
            extend(&mut snapshot["values"], json!({ "vim": self.u.below(9), "tricks": [{ "rank": 2 }], "retired": 1 }));
        }
        if self.has(Feature::Items) {
            snapshot["items"] = self.some(2, Self::item).into();
        }
        if self.has(Feature::Effects) {
            snapshot["effects"] = self.some(4, |maker, _| maker.instance()).into();
            if self.u.one_in(2) {
                snapshot["clock"] = json!({ "round": self.u.below(5), "turn": self.u.below(5), "session": 1 });
            }
        }
    }

    fn item(&mut self, nth: usize) -> Value {
        let mut item = json!({ "item_id": nth.to_string(), "type_id": "tool", "template_id": "axe", "qty": 1 });
        if self.u.one_in(2) {
            extend(&mut item, json!({ "equipped": true, "slot_id": "grip" }));
        }
        if self.u.one_in(2) {
            item["props"] = json!({ "bite": 7 });
        }
        item
    }

    fn instance(&mut self) -> Value {
        if self.u.one_in(6) {
            return ad_hoc(vec![self.modifier("luck")]);
        }
        let applied_at = json!({ "round": 0, "turn": 0, "session": 0 });
        let (id, power) = (self.word("hex boon"), 1 + self.u.below(3));
        json!({ "effect_id": id, "params": { "power": power }, "applied_at": applied_at })
    }
}
