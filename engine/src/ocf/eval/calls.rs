//! Calls, and the functions that read only their arguments.

use super::{Evaluator, Scope};
use crate::ocf::dice::Term;
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::functions::{Gives, Needs, Param};
use crate::ocf::syntax::Call;
use crate::ocf::{Code, Dice, Engine, Function, Observer, Rule, Value};
use crate::{List, Text};
use smallvec::SmallVec;

pub(super) type Values = SmallVec<[Value; 2]>;

impl<O: Observer> Evaluator<'_, '_, O> {
    #[inline(never)]
    pub fn call(&mut self, call: Call, scope: &Scope) -> Outcome<Value> {
        let site = self.site;
        let function = self.engine.function(site.formula, call)?;
        if function == Function::PicksOf && call.args.len == 2 {
            // Which form it is, and so what it needs, depends on the literals.
            self.literals(call, site.rule(function, call))?;
        }
        self.engine.test_binding(site, function, call, scope.nesting)?;
        self.engine.test_arity(site, function, call)?;
        let signature = function.signature();
        match (function, signature.gives) {
            (_, Gives::Aggregate(source, reducer)) => self.aggregate(function, call, (source, reducer), scope),
            (Function::Has, _) => self.has(call.args.first, scope).map(Value::Bool),
            (Function::FieldOf | Function::FieldId | Function::KeysOf, _) => {
                site.test_form(call.args.first, Param::Literal, signature.rule)?;
                let family = site.formula.literal(call.args.first).unwrap_or(call.name);
                match site.context.scope() {
                    Some(pack) => self.family_call(function, call, family, pack, scope),
                    None => Err(Fault::new(Code::UnknownName, Rule::NoFamilies).naming(family)),
                }
            }
            _ if signature.needs != Needs::Nothing => self.character_call(function, call, scope),
            // Most calls have one argument, which need not be moved into a list.
            _ if call.args.len == 1 => match &self.node(call.args.first, scope) {
                Ok(value) => {
                    self.require(value, signature.param(0).kinds(), signature.rule, call.args.first)?;
                    self.engine.pure_call(function, std::slice::from_ref(value))
                }
                Err(fault) => Err(*fault),
            },
            _ => {
                let mut args = Values::new();
                self.arguments(function, call, scope, &mut args)?;
                self.engine.pure_call(function, &args)
            }
        }
    }

    pub fn literals(&mut self, call: Call, rule: Rule) -> Outcome<()> {
        self.site.formula.each(call.args).try_for_each(|arg| self.site.test_form(arg, Param::Literal, rule))
    }

    /// Evaluates every argument, and only then tests their kinds.
    #[inline]
    pub fn arguments(&mut self, function: Function, call: Call, scope: &Scope, values: &mut Values) -> Outcome<()> {
        let (signature, args) = (function.signature(), self.site.formula.each(call.args));
        for arg in args.clone() {
            values.push(self.node(arg, scope)?);
        }
        for (position, (arg, value)) in args.zip(values.iter()).enumerate() {
            self.require(value, signature.param(position).kinds(), signature.rule, arg)?;
        }
        Ok(())
    }
}

impl<O: Observer> Engine<'_, O> {
    /// The arguments fit the function's signature.
    #[inline]
    fn pure_call(&mut self, function: Function, args: &[Value]) -> Outcome<Value> {
        use Function::*;
        let count = |count: usize| Value::Int(count as i64);
        Ok(match (function, args) {
            (Min | Max, [first, rest @ ..]) => {
                rest.iter().fold(first.clone(), |best, next| extreme(function == Max, &best, next))
            }
            (Floor | Ceil | Round | Trunc, [Value::Int(value)]) => {
                Value::Int(self.int((*value).into(), Rule::RoundingOverflow)?)
            }
            (Floor | Ceil | Round | Trunc, [Value::Decimal(value)]) => Value::Int(self.whole(function, *value)?),
            (Abs, [Value::Int(value)]) => Value::Int(value.abs()),
            (Abs, [Value::Decimal(value)]) => Value::Decimal(value.abs()),
            (Size, [Value::List(items)]) => count(items.len()),
            (Size, [Value::String(text)]) => {
                self.apply_if(Rule::SizeCodePoints, || !text.is_ascii() || text.contains("\r\n"));
                count(text.chars().count())
            }
            (String, [Value::Int(value)]) => Value::String(itoa::Buffer::new().format(*value).into()),
            (String, [Value::Bool(value)]) => Value::String(Text::from(if *value { "true" } else { "false" })),
            (String, [text]) => text.clone(),
            (Count, [Value::List(_), Value::Null]) if self.reading(Rule::CountNull) == 1 => count(0),
            (Count, [Value::List(items), value]) => count(self.search(items, value, false)?.1),
            (IndexOf, [Value::List(items), value]) => self.position(items, value)?.map_or(Value::Int(-1), count),
            (MaxOf | MinOf, [Value::Dice(dice)]) => Value::Int(self.bound(dice, function == MaxOf)?),
            (MaxOf | MinOf, [int]) => int.clone(),
            (CountOf, [dice]) => count(first_term(dice).map_or(0, |term| term.count.into())),
            (DieOf, [dice]) => self.die_of(first_term(dice), 1)?,
            (DieOf, [dice, Value::Int(count)]) => self.die_of(first_term(dice), *count)?,
            _ => return Err(Fault::mismatch(function.signature().rule)),
        })
    }

    /// Rounds through an integer, which needs no call into the maths library on any processor.
    #[inline]
    pub(in crate::ocf) fn whole(&mut self, function: Function, value: f64) -> Outcome<i64> {
        let truncated = value as i64;
        let fraction = value - truncated as f64;
        self.apply_if(Rule::RoundHalf, || function == Function::Round && fraction.abs() == 0.5);
        let (up, down) = match function {
            Function::Floor => (false, fraction < 0.0),
            Function::Ceil => (fraction > 0.0, false),
            Function::Round => (fraction >= 0.5, fraction <= -0.5),
            _ => (false, false),
        };
        self.int(i128::from(truncated) + i128::from(up) - i128::from(down), Rule::RoundingOverflow)
    }

    fn die_of(&mut self, first: Option<&Term>, count: i64) -> Outcome<Value> {
        if first.is_none() && self.reading(Rule::DieOfNothing) == 1 {
            return Ok(Value::Dice(Dice::default()));
        }
        let count = self.dice_count(count.into(), Rule::DieOf, Rule::DieOfLimit)?;
        let bare = |term: &Term| Dice::of(Term { negative: false, count, die: term.die, modifiers: List::new() });
        Ok(Value::Dice(first.map(bare).unwrap_or_default()))
    }
}

fn first_term(value: &Value) -> Option<&Term> {
    if let Value::Dice(dice) = value { dice.terms.first() } else { None }
}

/// The higher or lower of two numbers; a decimal if either is.
#[inline]
pub(super) fn extreme(highest: bool, a: &Value, b: &Value) -> Value {
    if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
        return Value::Int(if highest { a.max(b) } else { a.min(b) });
    }
    let (a, b) = a.as_number().zip(b.as_number()).unwrap_or_default();
    Value::Decimal(if highest { a.max(b) } else { a.min(b) })
}
