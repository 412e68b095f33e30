//! Computes a character's sheet from its pack and a snapshot of its state.

mod effects;
mod eval;
mod fields;
mod functions;
mod ops;
mod value;
mod view;
mod world;

pub(super) use world::{Scope, Step, World};

use super::json::{Json, NULL, ROOT};
use super::{Answer, Engine, Observer, Outcome, Rule};
use serde_json::Value;
use value::Val;

impl<O: Observer> Engine<'_, O> {
    /// Gives `{values, items, containers, rolls, effects, conditions}`, and for a roster also `rules` and `members`.
    ///
    /// The snapshot is `{values, items, effects, clock, members, roster}`, and any of those may be absent. Like every
    /// operation on a character, this refuses a pack that does not pass lint.
    pub fn compute(&mut self, pack: &Value, sheet: &str, snapshot: &Value) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, who, answer| world.view(who, answer, &ROOT))
    }

    /// The value of one formula in sheet scope.
    pub fn evaluate(&mut self, pack: &Value, sheet: &str, snapshot: &Value, formula: &str) -> Outcome {
        self.with_world(pack, sheet, snapshot, |world, who, answer| {
            world.show(answer, &ROOT, |world| world.evaluate_text(formula, &Scope::of(who)))
        })
    }

    /// What a lookup gives for `key`. Part A states this, though not how a formula asks for it.
    pub fn lookup(&mut self, pack: &Value, id: &str, key: &Value) -> Outcome {
        let sheet = pack.list("sheets").first().map_or("", |sheet| sheet.word("id"));
        self.with_world(pack, sheet, &NULL, |world, _, answer| {
            let lookup = world.definition("lookups", id);
            world.engine.apply_if(Rule::LookupCall, || lookup.is_null());
            world.show(answer, &ROOT, |world| world.entry(lookup, &Val::of(key)))
        })
    }

    /// Runs `operation` on the character that the snapshot describes, whose position it is given.
    pub(super) fn with_world<'p>(
        &mut self,
        pack: &'p Value,
        sheet: &str,
        snapshot: &'p Value,
        operation: impl FnOnce(&mut World<'_, '_, 'p>, usize, &mut Answer) -> Step<Value>,
    ) -> Outcome {
        self.run(|core| {
            core.admit(pack)?;
            core.measure(snapshot)?;
            let mut world = World::new(core, pack, snapshot.at("clock"));
            let definition = world.definition("sheets", sheet);
            let message = format_args!("there is no sheet `{sheet}`");
            world.engine.require(Rule::SheetRef, !definition.is_null(), "/sheets", message)?;
            let mut answer = Answer::default();
            let value = world.populate(definition, snapshot).and_then(|who| operation(&mut world, who, &mut answer));
            core.require(Rule::OwnLimit, value.is_ok(), "", "computing this sheet takes too much work")?;
            Ok(Answer { value: value.unwrap_or_default(), ..answer })
        })
    }
}

impl<'p> World<'_, '_, 'p> {
    /// Adds the character, after its roster and the other members if it has one.
    fn populate(&mut self, sheet: &'p Value, snapshot: &'p Value) -> Step<usize> {
        let roster = snapshot.at("roster");
        let first = if roster.is_null() {
            (sheet, snapshot)
        } else {
            (self.definition("sheets", roster.word("sheet")), roster)
        };
        self.join(first.0, first.1)?;
        for member in first.1.list("members") {
            let role = self.find(first.0.at("members"), member.word("member_role")).unwrap_or(&NULL);
            let sheet = self.definition("sheets", role.word("sheet"));
            self.join(sheet, member)?;
        }
        if roster.is_null() { Ok(0) } else { self.join(sheet, snapshot) }
    }
}
