//! Counting, adding, filtering, mapping and sorting over copies, fields, picks, grants or a list.

use super::calls::extreme;
use super::{Element, Evaluator, Scope};
use crate::List;
use crate::ocf::binding::{Arguments, Nesting};
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::functions::{Reducer, Source};
use crate::ocf::limits::MAX_INT;
use crate::ocf::syntax::{Call, Kind, NodeId};
use crate::ocf::types::Kinds;
use crate::ocf::value::Room;
use crate::ocf::{Code, Engine, Field, FieldType, Function, Observer, Operator, Rule, Value};
use std::cmp::Ordering;

/// An aggregate call whose list, if it takes one, is evaluated.
pub(super) struct Pass<'a> {
    pub source: Source,
    pub rule: Rule,
    pub arguments: Arguments,
    pub items: &'a [Value],
    pub scope: &'a Scope<'a>,
}

impl<O: Observer> Evaluator<'_, '_, O> {
    #[inline(never)]
    pub fn aggregate(
        &mut self,
        function: Function,
        call: Call,
        (source, reducer): (Source, Reducer),
        scope: &Scope,
    ) -> Outcome<Value> {
        let arguments = self.site.arguments(function, call);
        let list = arguments.list.map(|list| self.operand(list, scope, Kinds::LIST, Rule::OverList)).transpose()?;
        let items = if let Some(Value::List(items)) = &list { items.as_slice() } else { &[] };
        let pass = Pass { source, rule: function.signature().rule, arguments, items, scope };
        self.engine.apply(source.rule());
        self.engine.apply_if(Rule::RulesetFields, || source == Source::Fields && self.site.context.scope().is_some());
        if let (Source::Fields, Some(condition)) = (source, arguments.condition) {
            self.test_filter(condition, &pass)?;
        }
        let value = self.reduce(reducer, &pass);
        self.engine.apply(pass.rule);
        match value {
            // A field function's condition is static, so its errors come before any value's.
            Err(fault) if source == Source::Fields => {
                self.elements(&pass, |this, scope| this.keeps(&pass, scope).map(drop)).and(Err(fault))
            }
            value => value,
        }
    }

    fn test_filter(&mut self, condition: NodeId, pass: &Pass) -> Outcome<()> {
        if let Err(fault) = self.scan_filter(condition)
            && self.engine.reading(Rule::FilterScanned) == 0
        {
            return Err(fault);
        }
        if self.site.context.fields.is_empty() && self.engine.reading(Rule::FilterUntried) == 1 {
            let imagined = Field::new("", FieldType::Integer);
            self.keeps(pass, &Scope { outer: Some(Element::Field(&imagined)), ..Scope::OUTSIDE })?;
        }
        Ok(())
    }

    pub fn scan_filter(&mut self, id: NodeId) -> Outcome<()> {
        let formula = self.site.formula;
        match formula.node(id).kind {
            Kind::Name(name) => self.engine.test_filter_name(self.site, id, name),
            _ => formula.children(id).try_for_each(|child| self.scan_filter(child)),
        }
    }

    /// Visits each element, with the scope of the call's value argument.
    #[inline]
    pub fn elements(&mut self, pass: &Pass, mut visit: impl FnMut(&mut Self, &Scope) -> Outcome<()>) -> Outcome<()> {
        let (context, nesting) = (self.site.context, Nesting::inside(pass.source, false));
        let bound = |element| Scope { nesting, outer: Some(element), counted: None };
        match (pass.source, &context.character) {
            (Source::List, _) => pass.items.iter().enumerate().try_for_each(|(position, value)| match value {
                Value::Null => {
                    self.engine.apply(Rule::NullSkipped);
                    Ok(())
                }
                _ => visit(self, &bound(Element::Item { value, position })),
            }),
            (Source::Fields, _) => {
                context.fields.iter().try_for_each(|field| visit(self, &bound(Element::Field(field))))
            }
            (Source::Copies, Some(character)) => {
                character.copies.iter().try_for_each(|copy| visit(self, &bound(Element::Copy(copy))))
            }
            (source, Some(character)) => {
                let maps = if source == Source::Picks { &character.picks } else { &character.grants };
                maps.iter()
                    .try_for_each(|map| visit(self, &Scope { nesting, counted: Some((source, map)), ..*pass.scope }))
            }
            (_, None) => Ok(()),
        }
    }

    #[inline]
    pub fn keeps(&mut self, pass: &Pass, scope: &Scope) -> Outcome<bool> {
        let Some(condition) = pass.arguments.condition else { return Ok(true) };
        let kept =
            self.condition(condition, &Scope { nesting: Nesting::inside(pass.source, true), ..*scope }, pass.rule)?;
        self.engine.apply_if(Rule::ConditionFirst, || !kept && pass.arguments.value.is_some());
        Ok(kept)
    }

    /// Visits the value of each element that the condition keeps; with no value argument, the element itself.
    #[inline]
    fn kept(
        &mut self,
        pass: &Pass,
        mut visit: impl FnMut(&mut Engine<O>, Value, &Scope) -> Outcome<()>,
    ) -> Outcome<()> {
        self.elements(pass, |this, scope| {
            if !this.keeps(pass, scope)? {
                return Ok(());
            }
            let value = match pass.arguments.value {
                Some((id, param)) => this.operand(id, scope, param.kinds(), pass.rule)?,
                None => item(scope),
            };
            visit(this.engine, value, scope)
        })
    }

    fn reduce(&mut self, reducer: Reducer, pass: &Pass) -> Outcome<Value> {
        match reducer {
            Reducer::Count => {
                let mut count = 0;
                self.elements(pass, |this, scope| this.keeps(pass, scope).map(|kept| count += i64::from(kept)))?;
                Ok(Value::Int(count))
            }
            Reducer::Sum => {
                let mut sum = Sum::default();
                self.kept(pass, |engine, value, _| sum.add(engine, &value))?;
                self.engine.apply_if(Rule::NothingKept, || !sum.started);
                sum.total(self.engine)
            }
            Reducer::Max | Reducer::Min => {
                let mut best = None;
                self.kept(pass, |_, value, _| {
                    best = Some(extreme(reducer == Reducer::Max, best.as_ref().unwrap_or(&value), &value));
                    Ok(())
                })?;
                self.engine.apply_if(Rule::NothingKept, || best.is_none());
                Ok(best.unwrap_or(Value::Int(0)))
            }
            Reducer::Filter | Reducer::Map => {
                let (mut values, mut room) = (List::with_capacity(pass.items.len()), Room::new());
                self.kept(pass, |engine, value, _| {
                    if reducer == Reducer::Map {
                        engine.admit(&mut room, &value)?;
                    }
                    if !matches!(value, Value::Null) || engine.reading(Rule::MappedNull) == 0 {
                        values.push(value);
                    }
                    Ok(())
                })?;
                Ok(Value::List(values))
            }
            Reducer::Sort => self.sort(pass),
        }
    }

    fn sort(&mut self, pass: &Pass) -> Outcome<Value> {
        let (mut keyed, mut room) = (Vec::with_capacity(pass.items.len()), Room::new());
        self.kept(pass, |engine, key, scope| {
            engine.guard(Rule::Sort, Code::TypeMismatch, key.kind().meets(Kinds::ORDERED))?;
            engine.admit(&mut room, &key)?;
            keyed.push((key, item(scope)));
            Ok(())
        })?;
        let strings = keyed.iter().filter(|(key, _)| matches!(key, Value::String(_))).count();
        if strings != 0 && strings != keyed.len() {
            return Err(Fault::mismatch(Rule::Sort));
        }
        let order = |(a, _): &(Value, Value), (b, _): &(Value, Value)| match (a, b) {
            (Value::String(a), Value::String(b)) => a.cmp(b),
            _ => a.as_number().partial_cmp(&b.as_number()).unwrap_or(Ordering::Equal),
        };
        keyed.sort_by(order);
        self.engine.apply_if(Rule::SortStrings, || strings > 1);
        self.engine.apply_if(Rule::SortAstral, || {
            keyed.windows(2).any(|pair| matches!(pair, [(Value::String(a), _), (Value::String(b), _)] if a.encode_utf16().gt(b.encode_utf16())))
        });
        self.engine.apply_if(Rule::SortStable, || {
            keyed.windows(2).any(|pair| order(&pair[0], &pair[1]).is_eq() && pair[0].1 != pair[1].1)
        });
        Ok(Value::List(keyed.into_iter().map(|(_, item)| item).collect()))
    }
}

#[inline]
fn item(scope: &Scope) -> Value {
    if let Some(Element::Item { value, .. }) = scope.outer { value.clone() } else { Value::Null }
}

/// A running sum: exact while it is all ints, and rounded at each step from its first decimal on.
#[derive(Default)]
pub(super) struct Sum {
    started: bool,
    is_decimal: bool,
    exact: i128,
    double: f64,
}

impl Sum {
    #[inline]
    pub fn add<O: Observer>(&mut self, engine: &mut Engine<O>, value: &Value) -> Outcome<()> {
        self.started = true;
        if let (&Value::Int(value), false) = (value, self.is_decimal) {
            engine.apply_if(Rule::ExactSum, || self.exact.unsigned_abs() > MAX_INT as u128);
            (self.exact, self.double) = (self.exact + i128::from(value), self.double + value as f64);
            let beyond = self.exact.unsigned_abs() > MAX_INT as u128;
            let overflows = beyond && engine.reading(Rule::PartialOverflow) > 0;
            return if overflows { Err(Fault::new(Code::Overflow, Rule::SumOverflow)) } else { Ok(()) };
        }
        self.is_decimal = true;
        let number = value.as_number().ok_or(Fault::mismatch(Rule::Sum))?;
        self.double = engine.decimals(Operator::Add, self.double, number, Rule::SixPlacesSum)?;
        Ok(())
    }

    pub fn total<O: Observer>(&self, engine: &mut Engine<O>) -> Outcome<Value> {
        if self.is_decimal {
            Ok(Value::Decimal(self.double))
        } else {
            engine.int(self.exact, Rule::SumOverflow).map(Value::Int)
        }
    }
}
