//! The values of a ruleset's fields. Each is computed when it is first read, with no effects applied.

use super::graph::components;
use super::{Role, Ruleset};
use crate::ocf::context::State;
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::eval::Stop;
use crate::ocf::{
    Code, Codes, Context, Engine, Error, FieldError, FieldType, Formula, Function, Observer, Rule, Settings, Value,
};
use crate::{Data, Map, Text};
use std::collections::HashSet;

/// A character's fields.
#[derive(Clone, Debug)]
pub struct Sheet<'r> {
    ruleset: &'r Ruleset,
    /// What field formulas are evaluated in. Set its `character` before anything is computed.
    pub context: Context,
    /// The codes `out-of-range` and `out-of-limits`, each with the qualified ID of its field.
    pub issues: Vec<(&'static str, Text)>,
    saved: HashSet<usize>,
}

/// A saved value that the ruleset has no use for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    /// No input field has this qualified ID.
    #[error("`{0}` is not the qualified ID of an input field")]
    Unknown(Text),
    /// The value does not fit its field.
    #[error(transparent)]
    Misfit(#[from] FieldError),
}

impl Ruleset {
    /// A sheet with these saved values, by qualified field ID, on which nothing is computed yet.
    pub fn sheet(&self, inputs: &Map) -> Result<Sheet<'_>, InputError> {
        let mut sheet = Sheet { ruleset: self, context: self.blank.clone(), issues: Vec::new(), saved: HashSet::new() };
        for (definition, field) in self.definitions.iter().zip(&mut sheet.context.fields) {
            let default = definition.declaration.get("default").map(|data| self.qualified(definition, data));
            if default.is_some_and(|default| field.set(&default).is_err()) {
                field.state = State::Failed(Code::TypeMismatch);
            }
        }
        for (id, value) in inputs.iter() {
            let position = self.position(id).filter(|&position| !sheet.context.fields[position].is_derived);
            let position = position.ok_or_else(|| InputError::Unknown(id.clone()))?;
            sheet.context.fields[position].set(value)?;
            sheet.context.fields[position].state = State::Pending(position);
            sheet.saved.insert(position);
        }
        Ok(sheet)
    }

    /// Computes every field.
    pub fn compute(&self, inputs: &Map) -> Result<Sheet<'_>, InputError> {
        let mut sheet = self.sheet(inputs)?;
        Engine::new(&Settings::NEWEST).compute(&mut sheet);
        Ok(sheet)
    }

    fn position(&self, qualified: &str) -> Option<usize> {
        let pack = *self.names.by_id.get(qualified.split_once(':')?.0)?;
        self.field(pack, Some(qualified))
    }

    /// A default that names content or fields is qualified on loading.
    fn qualified(&self, definition: &super::Definition, default: &Data) -> Data {
        match default {
            _ if matches!(definition.declaration.text("of"), None | Some("string" | "tag")) => default.clone(),
            Data::String(id) => self.resolve(definition.spot.pack, id).unwrap_or(id.clone()).into(),
            Data::List(ids) => Data::list(ids.iter().map(|id| self.qualified(definition, id))),
            _ => default.clone(),
        }
    }
}

impl Sheet<'_> {
    /// The value or error of the field with this qualified ID, if there is one and it has been computed.
    pub fn value(&self, id: &str) -> Option<Result<Value, Code>> {
        let field = &self.context.fields[self.ruleset.position(id)?];
        match field.state {
            State::Ready => Some(Ok(field.value.clone())),
            State::Failed(code) => Some(Err(code)),
            State::Pending(_) | State::Underway(_) => None,
        }
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Computes every field, each after those that it depends on.
    pub fn compute(&mut self, sheet: &mut Sheet) {
        if sheet.ruleset.is_too_large() {
            return sheet.context.fields.iter_mut().for_each(|field| field.state = State::Failed(Code::SafetyLimit));
        }
        for position in components(&sheet.ruleset.graph()).into_iter().flat_map(|component| component.into_iter().rev())
        {
            self.settle(sheet, position);
        }
    }

    /// Evaluates a formula of the pack at `pack`, computing the fields that it reads. `place` has all but the fields.
    pub fn evaluate_on(
        &mut self,
        formula: &Formula,
        sheet: &mut Sheet,
        pack: usize,
        place: &Context,
    ) -> Result<Value, Error> {
        loop {
            sheet.context.enter(&sheet.ruleset.names, pack);
            sheet.context.furnish(place);
            match self.evaluate_or_wait(formula, &sheet.context) {
                Ok(value) => return Ok(value),
                Err(Stop::Fails(fault)) => return Err(self.report(fault, formula)),
                Err(Stop::Waits(position)) => self.settle(sheet, position),
            }
        }
    }

    /// As [`evaluation_errors`](Self::evaluation_errors). A field's formulas may fail in any order too.
    pub fn evaluation_errors_on(
        &mut self,
        formula: &Formula,
        sheet: &mut Sheet,
        pack: usize,
        place: &Context,
    ) -> Codes {
        let ruleset = sheet.ruleset;
        sheet.context.character = place.character.clone();
        self.compute(sheet);
        let mut codes = Codes::default();
        let (mut waiting, mut seen) = (ruleset.dependencies(pack, formula), HashSet::new());
        while let Some(position) = waiting.pop() {
            if let (State::Failed(code), true) = (sheet.context.fields[position].state, seen.insert(position)) {
                let definition = &ruleset.definitions[position];
                sheet.context.enter(&ruleset.names, definition.spot.pack);
                codes.insert(code);
                for (_, formula) in &definition.formulas {
                    match formula {
                        Ok(formula) => codes.extend(self.evaluation_errors(formula, &sheet.context)),
                        Err(error) => codes.insert(error.code),
                    }
                }
                waiting.extend(ruleset.dependencies_of(position));
            }
        }
        sheet.context.enter(&ruleset.names, pack);
        sheet.context.furnish(place);
        codes.extend(self.evaluation_errors(formula, &sheet.context));
        codes
    }

    /// A formula that reads a field which is not ready is begun again once it is. So a chain takes no stack.
    fn settle(&mut self, sheet: &mut Sheet, position: usize) {
        let mut waiting = vec![position];
        while let Some(&position) = waiting.last() {
            let state = &mut sheet.context.fields[position].state;
            if matches!(state, State::Ready | State::Failed(_)) {
                waiting.pop();
                continue;
            }
            *state = State::Underway(position);
            let outcome = self.attempt(sheet, position);
            let fields = &mut sheet.context.fields;
            match outcome {
                Ok(value) => (fields[position].value, fields[position].state) = (value, State::Ready),
                Err(Stop::Fails(fault)) => {
                    self.apply(fault.rule);
                    fields[position].state = State::Failed(fault.code);
                }
                Err(Stop::Waits(next)) if matches!(fields[next].state, State::Pending(_)) => waiting.push(next),
                Err(Stop::Waits(next)) => {
                    self.apply(Rule::Circular);
                    let start = waiting.iter().rposition(|&member| member == next).unwrap_or(0);
                    waiting.drain(start..).for_each(|member| fields[member].state = State::Failed(Code::Circular));
                }
            }
        }
    }

    fn attempt(&mut self, sheet: &mut Sheet, position: usize) -> Result<Value, Stop> {
        let (ruleset, definition) = (sheet.ruleset, &sheet.ruleset.definitions[position]);
        sheet.context.enter(&ruleset.names, definition.spot.pack);
        let (context, field) = (&sheet.context, &sheet.context.fields[position]);
        if self.reading_if(Rule::UnreadDependency, || !ruleset.dependencies_of(position).is_empty()) == 1 {
            ruleset
                .dependencies_of(position)
                .into_iter()
                .try_for_each(|other| self.require_ready(&context.fields[other]))?;
        }
        self.apply(Rule::DeclarationOrder);
        self.apply(if field.is_derived { Rule::DerivedValue } else { Rule::InputValue });
        let (mut value, mut bounds) = (field.value.clone(), [None; 4]);
        for (role, formula) in &definition.formulas {
            let formula = formula.as_ref().map_err(|error| Fault::new(error.code, error.rule))?;
            match (role, self.evaluate_or_wait(formula, context)?) {
                (Role::Value, computed) => value = computed,
                (Role::Tag, tags) => {
                    let is_text = |tag: &Value| matches!(tag, Value::String(_));
                    self.guard(
                        Rule::TagFormula,
                        Code::TypeMismatch,
                        is_text(&tags) || matches!(&tags, Value::List(tags) if tags.iter().all(is_text)),
                    )?;
                }
                (&bound, number) => {
                    bounds[bound as usize - 1] = Some(number.as_number().ok_or(Fault::mismatch(Rule::FieldBounds))?)
                }
            }
        }
        let value = self.typed(value, field.declared, || ruleset.rounding(definition))?;
        let clamped = self.clamped(value.clone(), [bounds[0], bounds[1]])?;
        let is_outside =
            |number: f64| bounds[2].is_some_and(|min| number < min) || bounds[3].is_some_and(|max| number > max);
        self.apply_if(Rule::FieldLimits, || clamped.as_number().is_some_and(is_outside));
        let issues = [
            ("out-of-range", clamped != value && sheet.saved.contains(&position)),
            ("out-of-limits", clamped.as_number().is_some_and(is_outside)),
        ];
        sheet
            .issues
            .extend(issues.into_iter().filter(|(_, applies)| *applies).map(|(code, _)| (code, field.id.clone())));
        Ok(clamped)
    }

    fn typed<'m>(&mut self, value: Value, declared: FieldType, rounding: impl FnOnce() -> &'m str) -> Outcome<Value> {
        self.apply(Rule::FieldValueType);
        Ok(match (declared, value) {
            (FieldType::Integer, Value::Decimal(number)) => {
                self.apply(Rule::FieldRounding);
                let function = match rounding() {
                    "ceil" => Function::Ceil,
                    "round" => Function::Round,
                    "truncate" => Function::Trunc,
                    _ => Function::Floor,
                };
                Value::Int(self.whole(function, number)?)
            }
            (FieldType::Decimal, Value::Int(number)) => Value::Decimal(number as f64),
            (FieldType::Decimal, Value::Decimal(number)) => Value::Decimal(self.round(number, Rule::SixPlacesField)),
            (FieldType::Dice, value) => Value::Dice(value.into_dice().ok_or(Fault::mismatch(Rule::FieldValueType))?),
            (FieldType::Set, Value::List(members)) => {
                let text = |member: &Value| if let Value::String(text) = member { Some(text.clone()) } else { None };
                let members: std::collections::BTreeSet<_> =
                    members.iter().map(text).collect::<Option<_>>().ok_or(Fault::mismatch(Rule::FieldValueType))?;
                self.apply(Rule::SetSorted);
                Value::List(members.into_iter().map(Value::String).collect())
            }
            (_, value) if declared.formula_type().kinds().meets(value.kind()) => value,
            _ => return Err(Fault::mismatch(Rule::FieldValueType)),
        })
    }

    fn clamped(&mut self, value: Value, [min, max]: [Option<f64>; 2]) -> Outcome<Value> {
        let Some(number) = value.as_number().filter(|_| min.or(max).is_some()) else { return Ok(value) };
        let clamped = number.max(min.unwrap_or(f64::MIN)).min(max.unwrap_or(f64::MAX));
        self.apply_if(Rule::FieldBounds, || clamped != number);
        let is_crossed = min.zip(max).is_some_and(|(min, max)| min > max);
        self.apply_if(Rule::OddBounds, || is_crossed || (matches!(value, Value::Int(_)) && clamped.fract() != 0.0));
        match value {
            Value::Int(_) => {
                self.whole(if clamped > number { Function::Ceil } else { Function::Floor }, clamped).map(Value::Int)
            }
            _ => Ok(Value::Decimal(clamped)),
        }
    }
}

impl Ruleset {
    /// The field's own mode, else that of the last pack to set one.
    fn rounding<'r>(&'r self, definition: &'r super::Definition) -> &'r str {
        let documents = self.packs.iter().flat_map(|pack| &pack.rules).rev();
        let setting =
            || documents.filter_map(|rules| rules.get("settings")).find_map(|settings| settings.text("rounding"));
        definition.declaration.text("rounding").or_else(setting).unwrap_or("floor")
    }
}
