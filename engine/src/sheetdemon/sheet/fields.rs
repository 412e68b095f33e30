//! The value of one field, property or cell: its base, its modifiers, its bounds and its scale.

use super::value::{Element, Val};
use super::world::{Holder, Place, Scope, Slot, Step, World};
use crate::sheetdemon::Rule;
use crate::sheetdemon::json::Json;
use serde_json::Value;

impl<'p> World<'_, '_, 'p> {
    pub(super) fn compute_slot(&mut self, Slot { who, field: Place(field), holder }: Slot<'p>) -> Step<Val<'p>> {
        let (id, mut scope) = (field.word("id"), Scope::of(who));
        let stored = match holder {
            Holder::Maximum => return self.maximum(field, &scope),
            Holder::Sheet => self.characters[who].state.at("values").at(id),
            Holder::Item(Place(item)) => {
                self.engine.apply(Rule::ItemProps);
                scope.item = Some(item);
                let own = item.at("props").at(id);
                if own.is_null() { self.item_kind(item).0.at("properties").at(id) } else { own }
            }
            Holder::Row(Place(table), Place(row)) => {
                scope.row = Some(Element::Row { who, table, row });
                row.at(id)
            }
        };
        let is_resource = field.word("type") == "resource";
        let stored = if is_resource && stored.is_object() { stored.at("current") } else { stored };
        let mut value = self.base(field, if stored.is_null() { field.at("default") } else { stored }, &scope)?;
        let max = match is_resource && holder == Holder::Sheet {
            true => self.read(who, field, Holder::Maximum)?,
            false => self.bound(field.at("max"), &scope)?,
        };
        if is_resource && value.number().is_none_or(|current| max.number().is_some_and(|max| current > max)) {
            self.engine.apply(Rule::Resource);
            value = value.number().or(max.number()).map_or(Val::Number(0.0), Val::Number);
        }
        if holder == Holder::Sheet {
            // A resource's tags reach its maximum instead.
            let tags = if is_resource { &[] } else { field.list("tags") };
            value = self.modified(who, value, (id, Rule::TargetField), tags)?.0;
        }
        let Some(number) = value.number() else { return Ok(value) };
        let min = self.bound(field.at("min"), &scope)?;
        let bounded = number.max(min.number().unwrap_or(f64::MIN)).min(max.number().unwrap_or(f64::MAX));
        self.engine.apply_if(if is_resource { Rule::Resource } else { Rule::OwnBounds }, || bounded != number);
        Ok(Val::Number(self.scaled(bounded, field)))
    }

    fn base(&mut self, field: &'p Value, stored: &'p Value, scope: &Scope<'p>) -> Step<Val<'p>> {
        let field_type = field.word("type");
        self.engine.apply(if field_type == "computed" { Rule::Computed } else { Rule::Stored });
        Ok(match field_type {
            "computed" => self.formula(field.at("formula"), scope)?,
            "table" => {
                self.engine.apply(Rule::Table);
                self.spend(4 * stored.items().len())?;
                Val::Many(stored.items().iter().map(|row| Element::Row { who: scope.who, table: field, row }).collect())
            }
            _ if stored.is_null() => {
                self.engine.apply(Rule::Blank);
                match field_type {
                    "integer" | "decimal" => Val::Number(0.0),
                    "boolean" => Val::Bool(false),
                    "text" | "longtext" | "string" => Val::Text(""),
                    _ => Val::Null,
                }
            }
            "dice" => self.formula(stored, scope)?,
            _ => Val::of(stored),
        })
    }

    fn bound(&mut self, bound: &'p Value, scope: &Scope<'p>) -> Step<Val<'p>> {
        self.engine.apply_if(Rule::BoundFormula, || bound.is_string());
        self.formula(bound, scope)
    }

    fn maximum(&mut self, field: &'p Value, scope: &Scope<'p>) -> Step<Val<'p>> {
        let id = field.word("id");
        let stored = self.characters[scope.who].state.at("values").at(id).at("max");
        let sources = [field.at("maxFormula"), stored, field.at("max"), field.at("default").at("max")];
        let source = sources.into_iter().find(|source| !source.is_null()).unwrap_or(stored);
        self.engine.apply_if(Rule::Resource, || !source.is_number() || Place(source) != Place(field.at("max")));
        let base = self.formula(source, scope)?;
        let (value, _) = self.modified(scope.who, base, (&format!("{id}.max"), Rule::TargetMax), field.list("tags"))?;
        Ok(value.number().map_or(value, |number| Val::Number(self.scaled(number, field))))
    }

    fn scaled(&mut self, number: f64, field: &Value) -> f64 {
        let is_whole = matches!(field.text("valueType").unwrap_or(field.word("type")), "integer" | "resource");
        let Some(places) = field.at("scale").as_f64().or(is_whole.then_some(0.0)) else { return number };
        let unit = 10f64.powi(places.min(15.0) as i32);
        // 1.15 * 100 falls just short of 115, which must not decide a rounding.
        let units = (number * unit * 1e6).round() / 1e6;
        if units.abs() >= 1e9 && (number * unit).fract() == 0.0 || !units.is_finite() {
            return number;
        }
        self.engine.apply_if(Rule::Scale, || units.fract() != 0.0);
        let rounded = match self.engine.reading_if(Rule::Rounding, || units.fract() != 0.0) {
            0 => units.round(),
            1 => units.floor(),
            2 => units.trunc(),
            3 => units.round_ties_even(),
            4 => (units + 0.5).floor(),
            _ => units.ceil(),
        };
        rounded / unit
    }
}
