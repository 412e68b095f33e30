//! Supplements that merge into the packs of `pack.rs`, and the packs that a lock can choose from.

use super::pack::{NUMBERS, asset, computed, extend, integer};
use super::{Feature, Maker};
use crate::language::choose::Choose;
use serde_json::{Value, json};

impl<C: Choose> Maker<'_, C> {
    /// The `nth` supplement. It takes IDs that end in its number, and may follow what the one before added.
    pub fn supplement(&mut self, base: &Value, nth: usize) -> Value {
        let id = |stem: &str| format!("{stem}{nth}");
        let mut pack = self.head(&id("bo/extra"));
        pack["extends"] = json!({ "id": base["pack"]["id"] });
        if self.u.one_in(2) {
            extend(&mut pack["extends"], json!({ "version": self.word("^1.0.0 ~1.2.0 1.2.0"), "sheets": ["hero"] }));
        }
        let fields = [integer(&id("gift"), 1), computed(&id("knack"), &self.number(NUMBERS, 1))];
        let node = self.section(&id("annex"), &fields, self.has(Feature::Conditions));
        for (list, key, content, anchors) in [
            ("addFields", "fields", json!(fields), ["grit", "gift0"]),
            ("addSections", "node", node, ["main", "annex0"]),
        ] {
            pack[list] = json!([{ "sheet": "hero", key: content }]);
            if self.u.below(3) > 0 {
                pack[list][0]["after"] = self.u.pick(&anchors[..=nth]).into();
            }
        }
        pack["strings"] = json!({ "en": { "name": "Extra", "label": "Other", id("text"): "Text" } });
        if self.has(Feature::Rolls) {
            extend(
                &mut pack,
                json!({ "addRolls": [self.roll(&id("try"))], "addLookups": [self.lookup(&id("rungs"))] }),
            );
        }
        if self.has(Feature::Effects) {
            pack["addEffects"] = json!([self.effect(&id("charm"))]);
        }
        if self.has(Feature::Items) {
            pack["addItemTemplates"] = json!([self.template(&id("saw"))]);
        }
        if self.has(Feature::Assets) {
            pack["assets"] = json!({ id("seal"): asset(&id("seal")) });
        }
        if self.has(Feature::Overrides) {
            let field = if self.u.one_in(2) { computed("edge", "grit + 1") } else { integer("luck", 7) };
            // What becomes of a key that an override leaves out is open.
            let is_partial = self.has(Feature::Inferred) && self.u.one_in(2);
            let field = if is_partial { json!({ "id": "luck", "type": "integer" }) } else { field };
            pack["overrideFields"] = json!([{ "sheet": "hero", "field": field }]);
        }
        pack
    }

    pub fn available(&mut self) -> Value {
        self.some(
            3,
            |maker, _| json!({ "pack": { "id": "ana/maps", "version": maker.word("1.1.0 1.4.2 2.0.0 1.0.9") } }),
        )
        .into()
    }
}
