//! What a client asks before it writes an op: a roll's consequences, a new member's fields, whether an item fits.

use super::world::Scope;
use crate::sheetdemon::json::{Json, NULL, ROOT};
use crate::sheetdemon::{Engine, Observer, Outcome, Rule, RuleSet};
use serde_json::{Map, Value, json};

impl<O: Observer> Engine<'_, O> {
    /// Gives the ops that follow from `result`, which is `{roll, total}` and for an item or a row its `index`.
    ///
    /// Each is `{action, cause}`, with those of `field`, `effect`, `confirmKey`, `delta` and `value` that it has.
    pub fn roll_ops(&mut self, pack: &Value, sheet: &str, snapshot: &Value, result: &Value) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, who, answer| {
            world.engine.apply(Rule::ActionOps);
            let (roll, index) = (world.definition("rolls", result.word("roll")), result.at("index").as_u64());
            let found = world.uses(who, roll)?.into_iter().find(|(n, _)| n.map(|n| n as u64) == index);
            let Some((_, scope)) = found else { return Ok(json!([])) };
            let scope = Scope { total: result.at("total").as_f64(), ..scope };
            let (mut ops, mut all_rules) = (Vec::new(), RuleSet::default());
            for action in roll.list("onResult") {
                let (holds, rules) =
                    world.settle(|world| Ok(!action.has("when") || world.holds(action.at("when"), &scope)?))?;
                all_rules = all_rules.with(rules.iter());
                if !holds {
                    continue;
                }
                let mut op =
                    json!({ "action": action.word("action"), "cause": { "kind": "roll", "id": roll.word("id") } });
                for key in ["field", "effect", "confirmKey"].into_iter().filter(|key| action.has(key)) {
                    op[key] = action.at(key).clone();
                }
                for key in ["delta", "value"].into_iter().filter(|key| action.has(key)) {
                    op[key] = world
                        .show(answer, &ROOT.index(ops.len()).key(key), |world| world.formula(action.at(key), &scope))?;
                }
                ops.push(op);
            }
            answer.rests_on(&ROOT, all_rules);
            Ok(ops.into())
        })
    }

    /// Gives the stored values that `deriveFrom` seeds a new member of `role` with. The snapshot is the roster's.
    pub fn derive_member(&mut self, pack: &Value, sheet: &str, snapshot: &Value, role: &str) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, _, answer| {
            let roles = world.characters[0].sheet.at("members");
            let from = world.find(roles, role).unwrap_or(&NULL).at("deriveFrom");
            let has_role = |&who: &usize| world.characters[who].state.text("member_role") == from.text("role");
            let sources: Vec<_> = (1..world.characters.len()).filter(has_role).collect();
            let is_bare =
                |who: usize| ["items", "effects"].iter().all(|key| world.characters[who].state.list(key).is_empty());
            if !from.is_null() && !matches!(sources[..], [only] if is_bare(only)) {
                world.engine.apply(Rule::DeriveSource);
                answer.rests_on(&ROOT, RuleSet::default().with([Rule::DeriveSource]));
            }
            world.engine.apply(Rule::Derive);
            let mut values = Map::new();
            if let Some(&source) = sources.first() {
                for (id, formula) in from.at("fields").entries() {
                    values.insert(
                        id.into(),
                        world.show(answer, &ROOT.key(id), |world| world.formula(formula, &Scope::of(source)))?,
                    );
                }
            }
            Ok(values.into())
        })
    }

    /// Gives `{allowed, rule}`: whether an op may add `item` to the character or move it, and else the rule against it.
    pub fn check_item(&mut self, pack: &Value, sheet: &str, snapshot: &Value, item: &Value) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, who, _| {
            let (sheet, state) = (world.characters[who].sheet, world.characters[who].state);
            let mut guards =
                vec![(Rule::SharedInventory, who == 0 || !world.characters[0].sheet.flag("sharedInventory"))];
            if let Some(id) = item.text("slot_id") {
                let slot = world.find(sheet.at("inventory").at("slots"), id).unwrap_or(&NULL);
                let item_type = world.item_kind(item).1.word("id");
                let is_same = |other: &Value| item.has("item_id") && other.text("item_id") == item.text("item_id");
                let others = state.list("items").iter().filter(|other| other.word("slot_id") == id && !is_same(other));
                guards.extend([
                    (Rule::PlaceRef, !slot.is_null()),
                    (Rule::SlotAccepts, !slot.has("accepts") || slot.list("accepts").iter().any(|id| id == item_type)),
                    (Rule::SlotCapacity, slot.at("max").as_f64().is_none_or(|max| (others.count() as f64) < max)),
                ]);
            }
            let broken = guards.into_iter().inspect(|guard| world.engine.apply(guard.0)).find(|guard| !guard.1);
            Ok(json!({ "allowed": broken.is_none(), "rule": broken.map(|guard| guard.0) }))
        })
    }
}
