//! The characters in a snapshot, and the values that have been computed for them.
//!
//! No value is computed inside another, so no chain of fields can overflow the stack. A computation that reads an
//! unsettled value notes it, goes on with null, and is done again once all that it noted are settled.

use super::effects::Modifiers;
use super::value::{Element, Val};
use crate::sheetdemon::engine::Core;
use crate::sheetdemon::json::{Json, NULL};
use crate::sheetdemon::{Rule, RuleSet, limits};
use foldhash::HashMap;
use serde_json::Value;
use std::hash::{Hash, Hasher};

/// The work that holding one more value counts as, so that the limit on work also limits memory.
pub const KEEP: usize = 32;

/// The limit on work was reached.
pub struct Spent;

pub type Step<T> = Result<T, Spent>;

/// JSON that is told apart by where it is, and not by what it holds.
#[derive(Clone, Copy)]
pub struct Place<'p>(pub &'p Value);

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Place<'_> {}

impl Hash for Place<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// One value of one character.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot<'p> {
    pub who: usize,
    /// The definition of the field, property or column.
    pub field: Place<'p>,
    pub holder: Holder<'p>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder<'p> {
    Sheet,
    /// The maximum of a resource.
    Maximum,
    Item(Place<'p>),
    /// A table and a row of it.
    Row(Place<'p>, Place<'p>),
}

/// What the names in a formula mean.
#[derive(Clone, Copy, Default)]
pub struct Scope<'p> {
    pub who: usize,
    pub item: Option<&'p Value>,
    pub row: Option<Element<'p>>,
    pub each: Option<Element<'p>>,
    /// An effect's definition, its instance, and how many instances of it are live.
    pub effect: Option<(&'p Value, &'p Value, usize)>,
    pub total: Option<f64>,
}

impl Scope<'_> {
    pub fn of(who: usize) -> Self {
        Self { who, ..Self::default() }
    }
}

pub struct Character<'p> {
    pub sheet: &'p Value,
    pub state: &'p Value,
    pub modifiers: Modifiers<'p>,
}

/// One character, or a roster and then its members.
pub struct World<'e, 's, 'p> {
    pub engine: &'e mut Core<'s>,
    pub pack: &'p Value,
    /// Null outside a game.
    pub clock: &'p Value,
    pub characters: Vec<Character<'p>>,
    /// Each value with the rules that it rests on. `None` while it waits for others.
    settled: HashMap<Slot<'p>, Option<(Val<'p>, RuleSet)>>,
    /// What the present attempt read too early.
    pub awaited: Vec<Slot<'p>>,
    by_id: HashMap<Place<'p>, HashMap<&'p str, &'p Value>>,
    work: usize,
}

impl<'e, 's, 'p> World<'e, 's, 'p> {
    pub fn new(engine: &'e mut Core<'s>, pack: &'p Value, clock: &'p Value) -> Self {
        let (settled, by_id) = Default::default();
        Self { engine, pack, clock, characters: Vec::new(), settled, awaited: Vec::new(), by_id, work: 0 }
    }

    pub fn spend(&mut self, work: usize) -> Step<()> {
        self.work += work;
        if self.work <= limits::WORK { Ok(()) } else { Err(Spent) }
    }

    /// The entry of a list that has this ID, role or value.
    pub fn find(&mut self, list: &'p Value, id: &str) -> Option<&'p Value> {
        let name = |item: &'p Value| ["id", "role", "value"].iter().find_map(|key| item.text(key));
        let index = || list.items().iter().rev().filter_map(|item| Some((name(item)?, item))).collect();
        self.work += id.len();
        self.by_id.entry(Place(list)).or_insert_with(index).get(id).copied()
    }

    /// The entry with this ID in one of the pack's own lists, or null.
    pub fn definition(&mut self, list: &str, id: &str) -> &'p Value {
        self.find(self.pack.at(list), id).unwrap_or(&NULL)
    }

    pub fn field(&mut self, who: usize, id: &str) -> Option<&'p Value> {
        self.find(self.characters[who].sheet.at("fields"), id)
    }

    /// An item's template and its type, each of which may be null.
    pub fn item_kind(&mut self, item: &'p Value) -> (&'p Value, &'p Value) {
        let template = self.definition("itemTemplates", item.word("template_id"));
        (template, self.definition("itemTypes", item.text("type_id").unwrap_or(template.word("type"))))
    }

    /// Adds a character, and gives its position.
    pub fn join(&mut self, sheet: &'p Value, state: &'p Value) -> Step<usize> {
        self.spend(KEEP * 4)?;
        let who = self.characters.len();
        let modifiers = self.gather_modifiers(who, state)?;
        self.characters.push(Character { sheet, state, modifiers });
        Ok(who)
    }

    pub fn read(&mut self, who: usize, field: &'p Value, holder: Holder<'p>) -> Step<Val<'p>> {
        self.spend(4)?;
        let slot = Slot { who, field: Place(field), holder };
        match self.settled.get(&slot) {
            Some(Some((value, rules))) => {
                self.engine.apply_all(*rules);
                return Ok(value.clone());
            }
            Some(None) => self.engine.apply(Rule::Cycle),
            None => self.awaited.push(slot),
        }
        Ok(Val::Null)
    }

    /// Runs `work`, and gives the rules that it met instead of reporting them.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>) -> Step<(T, RuleSet)> {
        let before = std::mem::take(&mut self.engine.observer);
        let result = work(self);
        let rules = std::mem::replace(&mut self.engine.observer, before);
        Ok((result?, rules))
    }

    /// Runs `work` until all that it reads is settled. Gives its result, and the rules that this rests on.
    pub fn settle<T>(&mut self, mut work: impl FnMut(&mut Self) -> Step<T>) -> Step<(T, RuleSet)> {
        loop {
            let (result, rules) = self.attempt(&mut work)?;
            if self.awaited.is_empty() {
                self.engine.apply_all(rules);
                return Ok((result, rules));
            }
            let mut stack = std::mem::take(&mut self.awaited);
            while let Some(&slot) = stack.last() {
                if self.settled.entry(slot).or_default().is_some() {
                    stack.pop();
                    continue;
                }
                self.spend(KEEP)?;
                let outcome = self.attempt(|world| world.compute_slot(slot))?;
                if self.awaited.is_empty() {
                    self.settled.insert(slot, Some(outcome));
                }
                stack.append(&mut self.awaited);
            }
        }
    }
}
