//! Which modifiers are in force, and what they make of a value.

use super::value::{Dice, Val};
use super::world::{KEEP, Place, Scope, Step, World};
use crate::sheetdemon::json::Json;
use crate::sheetdemon::{Rule, RuleSet};
use foldhash::HashMap;
use serde_json::Value;
use std::rc::Rc;

/// A character's modifiers.
#[derive(Default)]
pub struct Modifiers<'p> {
    /// In the order of their ops.
    all: Vec<(&'p Value, Rc<Source<'p>>)>,
    by_target: HashMap<&'p str, Vec<usize>>,
    /// One for each effect instance.
    pub effects: Vec<Rc<Source<'p>>>,
}

/// An item or an effect instance. One that does not apply is kept too, since its targets rest on the reason.
pub struct Source<'p> {
    scope: Scope<'p>,
    pub applies: bool,
    pub rules: RuleSet,
}

impl<'p> Modifiers<'p> {
    fn add(&mut self, modifiers: &'p [Value], source: &Rc<Source<'p>>) {
        for modifier in modifiers {
            self.by_target.entry(modifier.word("target")).or_default().push(self.all.len());
            self.all.push((modifier, source.clone()));
        }
    }
}

/// The live instances of one effect.
#[derive(Default)]
struct Stack {
    /// Each one's position and first parameter.
    live: Vec<(usize, f64)>,
    /// The one that applies, or `None` for all.
    winner: Option<usize>,
    rules: RuleSet,
}

impl<'p> World<'_, '_, 'p> {
    pub(super) fn gather_modifiers(&mut self, who: usize, state: &'p Value) -> Step<Modifiers<'p>> {
        let (mut modifiers, none) = (Modifiers::default(), RuleSet::default());
        for item in state.list("items") {
            self.engine.apply_if(Rule::SlotUnchecked, || item.has("slot_id"));
            let (list, applies) = (self.item_kind(item).0.list("modifiersWhenEquipped"), item.flag("equipped"));
            let is_several = applies && item.at("qty").as_f64().is_some_and(|qty| qty != 1.0);
            let rules = none.with([Rule::Equipped]).with(is_several.then_some(Rule::EquippedOrder));
            self.spend(KEEP * (1 + list.len()))?;
            modifiers.add(list, &Source { scope: Scope { item: Some(item), ..Scope::of(who) }, applies, rules }.into());
        }
        let (mut stacks, mut instances) = (HashMap::<Place, Stack>::default(), Vec::new());
        for (n, instance) in state.list("effects").iter().enumerate() {
            // An ad-hoc effect is its own definition.
            let effect = instance.text("effect_id").map_or(instance, |id| self.definition("effects", id));
            let (is_live, rules) = self.attempt(|world| Ok(world.is_live(effect, instance)))?;
            let stack = stacks.entry(Place(effect)).or_default();
            let first = effect.list("params").first().and_then(|param| param_value(param, instance).as_f64());
            stack.live.extend(is_live.then_some((n, first.unwrap_or(f64::MIN))));
            stack.rules = stack.rules.with(rules.iter()).with((!instance.has("effect_id")).then_some(Rule::AdHoc));
            instances.push((effect, instance, is_live));
        }
        for (Place(effect), stack) in &mut stacks {
            let (winner, rules) = self.attempt(|world| Ok(world.winner(effect, &stack.live)))?;
            (stack.winner, stack.rules) = (winner, stack.rules.with(rules.iter()));
        }
        for (n, (effect, instance, is_live)) in instances.into_iter().enumerate() {
            let Stack { live, winner, rules } = &stacks[&Place(effect)];
            let scope = Scope { effect: Some((effect, instance, live.len())), ..Scope::of(who) };
            let applies = is_live && !effect.is_null() && winner.is_none_or(|winner| winner == n);
            let source = Rc::new(Source { scope, applies, rules: *rules });
            self.spend(KEEP * (1 + effect.list("modifiers").len()))?;
            modifiers.add(effect.list("modifiers"), &source);
            modifiers.effects.push(source);
        }
        Ok(modifiers)
    }

    fn is_live(&mut self, effect: &Value, instance: &Value) -> bool {
        let duration = if instance.has("duration") { instance.at("duration") } else { effect.at("defaultDuration") };
        let (rule, is_live) = match duration.word("kind") {
            "until_removed" => (Rule::UntilRemoved, true),
            "permanent" => (Rule::Permanent, false),
            "rounds" | "turns" | "sessions" if self.clock.is_null() => (Rule::NoClock, true),
            kind @ ("rounds" | "turns" | "sessions") if duration.at("count").is_number() => {
                let time = |clock: &Value| clock.at(kind.trim_end_matches('s')).as_f64().unwrap_or_default();
                let passed = time(self.clock) - time(instance.at("applied_at"));
                let left = duration.at("count").as_f64().unwrap_or_default() - passed;
                (Rule::Timed, left > 0.0 || self.engine.reading_if(Rule::LastTick, || left == 0.0) == 1)
            }
            _ => (Rule::OtherDuration, true),
        };
        self.engine.apply(rule);
        is_live
    }

    fn winner(&mut self, effect: &Value, live: &[(usize, f64)]) -> Option<usize> {
        let (&last, _) = live.split_last().filter(|(_, rest)| !rest.is_empty())?;
        let stack = effect.text("stack");
        match stack.unwrap_or_else(|| ["none", "sum"][usize::from(self.engine.reading(Rule::StackDefault))]) {
            "sum" => {
                self.engine.apply(Rule::StackSum);
                None
            }
            "highest" => {
                self.engine.apply(Rule::StackHighest);
                let best = live.iter().copied().reduce(|best, next| if next.1 > best.1 { next } else { best })?;
                self.engine.apply_if(Rule::StackTie, || live.iter().filter(|rival| rival.1 == best.1).count() > 1);
                Some(best.0)
            }
            _ => {
                self.engine.apply(Rule::StackNone);
                Some(last.0)
            }
        }
    }

    /// The modifiers in force for a target or any of its tags, in order, each with its scope.
    fn aimed_at(&mut self, who: usize, target: (&str, Rule), tags: &[Value]) -> Step<Vec<(&'p Value, Scope<'p>)>> {
        let (modifiers, mut found) = (&self.characters[who].modifiers, Vec::new());
        if modifiers.all.is_empty() {
            return Ok(Vec::new());
        }
        let tags = tags.iter().filter_map(Value::as_str).map(|tag| (format!("tag:{tag}"), Rule::TargetTag));
        for (name, rule) in tags.chain([(target.0.to_owned(), target.1)]) {
            let before = found.len();
            found.extend(self.characters[who].modifiers.by_target.get(name.as_str()).into_iter().flatten());
            self.engine.apply_if(rule, || found.len() > before);
            self.spend(name.len() + 8 * (found.len() - before))?;
        }
        found.sort_unstable();
        found.dedup();
        let in_force = |position: usize| {
            let (modifier, source) = &self.characters[who].modifiers.all[position];
            self.engine.apply_all(source.rules);
            source.applies.then_some((*modifier, source.scope))
        };
        Ok(found.into_iter().filter_map(in_force).collect())
    }

    /// Gives `base` after its modifiers, and the dice that those add at each use.
    pub(super) fn modified(
        &mut self,
        who: usize,
        base: Val<'p>,
        target: (&str, Rule),
        tags: &[Value],
    ) -> Step<(Val<'p>, Vec<Val<'p>>)> {
        let (mut sum, mut product, mut floor, mut cap) = (0.0, 1.0, f64::MIN, f64::MAX);
        let (mut set, mut per_use, mut changes) = (None::<(f64, Val, bool)>, Vec::new(), false);
        for (modifier, scope) in self.aimed_at(who, target, tags)? {
            let (value, op) = (self.formula(modifier.at("value"), &scope)?, modifier.word("op"));
            let rule = match (op, &value) {
                (_, Val::Dice(_)) if modifier.flag("rollPerUse") => {
                    self.engine.apply_if(Rule::OddModifier, || op != "add");
                    per_use.push(value);
                    Rule::PerUse
                }
                ("set", Val::Number(_) | Val::Bool(_) | Val::Text(_)) => {
                    let (priority, is_item) =
                        (modifier.at("priority").as_f64().unwrap_or_default(), scope.item.is_some());
                    self.engine.apply_if(Rule::SetPriority, || set.is_some());
                    if set.as_ref().is_none_or(|best| priority >= best.0) {
                        let beats_item = set.as_ref().is_some_and(|best| best.0 == priority && best.2);
                        self.engine.apply_if(Rule::EquippedOrder, || beats_item);
                        set = Some((priority, value, is_item));
                    }
                    Rule::Set
                }
                ("add", Val::Number(number)) => {
                    sum += number;
                    Rule::Add
                }
                ("mul", Val::Number(number)) => {
                    product *= number;
                    Rule::Mul
                }
                ("min", Val::Number(number)) => {
                    floor = floor.max(*number);
                    Rule::Floor
                }
                ("max", Val::Number(number)) => {
                    cap = cap.min(*number);
                    Rule::Cap
                }
                _ => Rule::OddModifier,
            };
            self.engine.apply(rule);
            changes |= rule != Rule::PerUse;
            let is_plain =
                base.number().is_some() || matches!((rule, &base), (Rule::PerUse, _) | (Rule::Add, Val::Dice(_)));
            self.engine.apply_if(Rule::OddModifier, || !is_plain);
        }
        if !changes {
            return Ok((base, per_use));
        }
        let flat = if let Val::Dice(dice) = &base { Some(dice.flat) } else { base.number() };
        let number = match (set, flat) {
            (Some((_, Val::Number(number), _)), _) => number,
            (Some((_, other, _)), _) => return Ok((other, per_use)),
            (None, Some(flat)) => (flat + sum) * product,
            (None, None) => return Ok((base, per_use)),
        };
        let number = match self.engine.reading_if(Rule::FloorOverCap, || floor > cap) {
            0 => number.max(floor).min(cap),
            _ => number.min(cap).max(floor),
        };
        let value = match (self.number(number), base) {
            (Val::Number(flat), Val::Dice(dice)) => Val::Dice(Dice { flat, ..Dice::clone(&dice) }.into()),
            (value, _) => value,
        };
        Ok((value, per_use))
    }
}

pub(super) fn param_value<'p>(param: &'p Value, instance: &'p Value) -> &'p Value {
    let given = instance.at("params").at(param.word("id"));
    if given.is_null() { param.at("default") } else { given }
}
