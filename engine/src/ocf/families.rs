//! `fieldOf`, `fieldId` and `keysOf` in a pack, for both the checker and the evaluator.

use super::error::{Fault, Outcome};
use super::ruleset::expand::{combinations, filled, placeholders};
use super::ruleset::names::{Family, Kind, Names};
use super::syntax::Span;
use super::{Code, Context, Engine, Formula, Function, Observer, Rule, Type, Value};
use crate::Text;

/// A key of a family, and the pack that added it.
type Key = (Text, Option<usize>);

impl<O: Observer> Engine<'_, O> {
    /// `name` is a range of the formula's text.
    fn family<'n>(&mut self, (names, pack): (&'n Names, usize), formula: &Formula, name: Span) -> Outcome<&'n Family> {
        self.apply(Rule::FamilyName);
        let found = self.see(names, pack, Kind::Family, formula.str(name));
        found
            .map(|found| &names.families[found.position.0])
            .ok_or(Fault::new(Code::UnknownName, Rule::FamilyName).naming(name))
    }

    fn families<'n>(
        &mut self,
        scope: (&'n Names, usize),
        formula: &Formula,
        pattern: Span,
    ) -> Outcome<Vec<&'n Family>> {
        let start = usize::from(pattern.start);
        let names = placeholders(formula.str(pattern))
            .map(|(range, _)| Span::new(start + range.start + 1, start + range.end - 1));
        names.map(|name| self.family(scope, formula, name)).collect()
    }

    /// The position of the field that a pattern names for some keys. That of an added key is in the pack that added it.
    pub(super) fn member(&mut self, names: &Names, pack: usize, pattern: &str, keys: &[&Key]) -> Option<usize> {
        let id =
            filled(pattern, |name| Some(&keys.get(placeholders(pattern).position(|(_, other)| other == name)?)?.0));
        let added = keys.iter().find_map(|(_, added)| *added);
        self.apply_if(Rule::FamilyAdded, || added.is_some());
        self.see(names, added.unwrap_or(pack), Kind::Field, &id).map(|found| found.position.0)
    }

    /// `literal` is the call's first argument.
    pub(super) fn family_type(
        &mut self,
        function: Function,
        formula: &Formula,
        literal: Span,
        context: &Context,
    ) -> Option<Outcome<Type>> {
        let scope @ (names, pack) = context.scope()?;
        if function == Function::KeysOf {
            self.apply(Rule::FamilyKeys);
            let family = self.family(scope, formula, literal);
            return Some(family.map(|family| Type::list(if family.is_numeric() { Type::Int } else { Type::String })));
        }
        Some(self.families(scope, formula, literal).and_then(|families| {
            self.apply(Rule::FamilyPattern);
            let declared =
                families.iter().map(|family| family.keys.iter().filter(|(_, added)| added.is_none()).collect());
            let mut shared = None;
            for (nth, keys) in combinations(declared.collect()).enumerate() {
                // Every field must exist, so there cannot be more of them than there are fields.
                let position =
                    self.member(names, pack, formula.str(literal), &keys).filter(|_| nth < context.fields.len());
                let position = position.ok_or(Fault::new(Code::UnknownName, Rule::FamilyPattern).naming(literal))?;
                let field = &context.fields[position];
                if context.activation && field.is_derived {
                    let reading = self.reading(Rule::ActivationPattern);
                    if reading == 1 || (reading == 0 && function == Function::FieldOf) {
                        return Err(Fault::mismatch(Rule::ActivationPattern).naming(literal));
                    }
                }
                let ty = field.declared.formula_type();
                if function == Function::FieldOf && *shared.get_or_insert(ty.clone()) != ty {
                    return Err(Fault::mismatch(Rule::FamilyPattern).naming(literal));
                }
            }
            Ok(if function == Function::FieldId { Type::String } else { shared.unwrap_or_default() })
        }))
    }

    pub(super) fn family_keys(&mut self, scope: (&Names, usize), formula: &Formula, name: Span) -> Outcome<Value> {
        self.apply(Rule::FamilyKeys);
        let family = self.family(scope, formula, name)?;
        self.apply_if(Rule::FamilyAdded, || family.keys.iter().any(|(_, added)| added.is_some()));
        let is_numeric = family.is_numeric();
        let value =
            |(key, _): &Key| key.parse().ok().filter(|_| is_numeric).map_or(Value::String(key.clone()), Value::Int);
        Ok(Value::List(family.keys.iter().map(value).collect()))
    }

    /// The position of the field that a pattern names for these values.
    pub(super) fn family_field(
        &mut self,
        scope: (&Names, usize),
        formula: &Formula,
        pattern: Span,
        values: &[Value],
    ) -> Outcome<usize> {
        let mut keys = Vec::new();
        for (family, value) in self.families(scope, formula, pattern)?.into_iter().zip(values) {
            let position = match value {
                Value::Int(number) => family.positions.get(itoa::Buffer::new().format(*number)),
                Value::String(text) => family.positions.get(text),
                _ => None,
            };
            let is_respelt = || position.is_some() && matches!(value, Value::Int(_)) != family.is_numeric();
            let position = position.filter(|_| self.reading_if(Rule::KeySpelling, is_respelt) == 0);
            self.apply(Rule::FamilyKey);
            keys.push(&family.keys[*position.ok_or(Fault::new(Code::NoSuchKey, Rule::FamilyKey))?]);
        }
        self.member(scope.0, scope.1, formula.str(pattern), &keys)
            .ok_or(Fault::new(Code::UnknownName, Rule::FamilyPattern).naming(pattern))
    }
}
