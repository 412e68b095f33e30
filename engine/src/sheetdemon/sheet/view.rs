//! Writes out a computed sheet.

use super::value::{Element, Val};
use super::world::{Holder, KEEP, Place, Scope, Step, World};
use crate::sheetdemon::json::{self, Json, Path};
use crate::sheetdemon::{Answer, Rule};
use serde_json::{Map, Value, json};

impl<'p> World<'_, '_, 'p> {
    /// Counts the work of writing out `value`.
    pub(super) fn written(&mut self, value: Value) -> Step<Value> {
        self.spend(KEEP + json::measure(&value).unwrap_or_default() as usize).map(|()| value)
    }

    /// Settles a value, and notes what it rests on.
    pub(super) fn show(
        &mut self,
        answer: &mut Answer,
        at: &Path,
        work: impl FnMut(&mut Self) -> Step<Val<'p>>,
    ) -> Step<Value> {
        let (value, rules) = self.settle(work)?;
        answer.rests_on(at, rules);
        self.written(value.to_json())
    }

    pub(super) fn view(&mut self, who: usize, answer: &mut Answer, at: &Path) -> Step<Value> {
        let (sheet, state) = (self.characters[who].sheet, self.characters[who].state);
        let has_unclaimed = state.at("values").entries().any(|(id, _)| self.field(who, id).is_none());
        self.engine.apply_if(Rule::KeptValues, || has_unclaimed);
        let mut view =
            json!({ "values": self.record(who, sheet.list("fields"), Holder::Sheet, answer, &at.key("values"))? });
        view["items"] = Step::from_iter(state.list("items").iter().enumerate().map(|(n, item)| {
            let properties = self.item_kind(item).1.list("properties");
            self.record(who, properties, Holder::Item(Place(item)), answer, &at.key("items").index(n))
        }))?;
        view["containers"] = Step::from_iter(sheet.at("inventory").list("containers").iter().map(|container| {
            self.engine.apply_if(Rule::Capacity, || container.has("capacityFormula"));
            let (id, formula) = (container.word("id"), container.at("capacityFormula"));
            Ok((id, self.show(answer, &at.key("containers").key(id), |world| world.formula(formula, &Scope::of(who)))?))
        }))?;
        view["rolls"] = self.rolls(who, answer, &at.key("rolls"))?.into();
        view["effects"] =
            Value::from_iter(self.characters[who].modifiers.effects.iter().enumerate().map(|(n, source)| {
                self.engine.apply_all(source.rules);
                answer.rests_on(&at.key("effects").index(n), source.rules);
                source.applies
            }));
        let effects = self.pack.list("effects");
        self.spend(effects.len())?;
        self.engine.apply_if(Rule::ConditionList, || !effects.is_empty());
        let conditions = effects.iter().filter(|effect| effect.flag("condition")).map(|effect| effect.word("id"));
        view["conditions"] = self.written(conditions.collect())?;
        if who == 0 && sheet.has("members") {
            view["rules"] = Step::from_iter(sheet.list("rules").iter().enumerate().map(|(n, rule)| {
                self.engine.apply(Rule::RosterRule);
                let shown = |world: &mut Self| world.holds(rule.at("when"), &Scope::of(who)).map(Val::Bool);
                self.show(answer, &at.key("rules").index(n), shown)
            }))?;
            let members =
                (1..self.characters.len()).map(|who| self.view(who, answer, &at.key("members").index(who - 1)));
            view["members"] = Step::from_iter(members)?;
        }
        Ok(view)
    }

    /// The values of a sheet, an item or a row, by ID.
    fn record(
        &mut self,
        who: usize,
        fields: &'p [Value],
        holder: Holder<'p>,
        answer: &mut Answer,
        at: &Path,
    ) -> Step<Value> {
        self.spend(KEEP)?;
        let mut record = Map::new();
        for field in fields {
            let (id, at) = (field.word("id"), at.key(field.word("id")));
            self.spend(id.len())?;
            let value = match (field.word("type"), holder) {
                ("resource", Holder::Sheet) => json!({
                    "current": self.show(answer, &at.key("current"), |world| world.read(who, field, holder))?,
                    "max": self.show(answer, &at.key("max"), |world| world.read(who, field, Holder::Maximum))?,
                }),
                ("table", _) => {
                    let (rows, rules) = self.settle(|world| world.rows(who, field, holder))?;
                    answer.rests_on(&at, rules);
                    Step::from_iter(rows.into_iter().enumerate().map(|(n, row)| {
                        self.record(
                            who,
                            field.list("columns"),
                            Holder::Row(Place(field), Place(row)),
                            answer,
                            &at.index(n),
                        )
                    }))?
                }
                _ => self.show(answer, &at, |world| world.read(who, field, holder))?,
            };
            record.insert(id.into(), value);
        }
        Ok(record.into())
    }

    fn rows(&mut self, who: usize, table: &'p Value, holder: Holder<'p>) -> Step<Vec<&'p Value>> {
        let Val::Many(elements) = self.read(who, table, holder)? else { return Ok(Vec::new()) };
        let row = |element: &Element<'p>| if let Element::Row { row, .. } = element { Some(*row) } else { None };
        Ok(elements.iter().filter_map(row).collect())
    }

    /// Each scope in which a character can make the roll, with the position of its item or row.
    pub(super) fn uses(&mut self, who: usize, roll: &'p Value) -> Step<Vec<(Option<usize>, Scope<'p>)>> {
        let (scope, items) = (Scope::of(who), self.characters[who].state.list("items"));
        self.spend(4 * (1 + items.len()))?;
        Ok(match roll.word("scope").split_once(':') {
            Some(("item", id)) => {
                let fitting = items.iter().enumerate().filter(|(_, item)| self.item_kind(item).1.word("id") == id);
                fitting.map(|(n, item)| (Some(n), Scope { item: Some(item), ..scope })).collect()
            }
            Some((_, id)) => {
                let Some(table) = self.field(who, id) else { return Ok(Vec::new()) };
                let (rows, _) = self.settle(|world| world.rows(who, table, Holder::Sheet))?;
                let in_row = |row| Scope { row: Some(Element::Row { who, table, row }), ..scope };
                rows.into_iter().enumerate().map(|(n, row)| (Some(n), in_row(row))).collect()
            }
            None => vec![(None, scope)],
        })
    }

    fn rolls(&mut self, who: usize, answer: &mut Answer, at: &Path) -> Step<Vec<Value>> {
        let mut rolls = Vec::new();
        for roll in self.pack.list("rolls") {
            let (id, target) = (roll.word("id"), format!("roll:{}", roll.word("id")));
            for (index, scope) in self.uses(who, roll)? {
                let ((dice, extra), rules) = self.settle(|world| {
                    let base = world.formula(roll.at("expr"), &scope)?;
                    world.modified(who, base, (&target, Rule::TargetRoll), roll.list("tags"))
                })?;
                self.engine.apply(Rule::Placement);
                answer.rests_on(&at.index(rolls.len()), rules);
                let (placement, extra) = (roll.text("placement").unwrap_or("section"), extra.iter().map(Val::to_json));
                let extra: Value = extra.collect();
                let roll =
                    json!({ "id": id, "index": index, "placement": placement, "dice": dice.to_json(), "extra": extra });
                rolls.push(self.written(roll)?);
            }
        }
        Ok(rolls)
    }
}
