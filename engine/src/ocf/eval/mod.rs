//! The evaluator.

mod aggregates;
mod calls;
mod character;
mod compare;
mod names;
mod operators;
mod pack;
mod pass_on;
mod rivals;

use super::binding::{Nesting, Site};
use super::dice::Term;
use super::error::{Fault, Outcome};
use super::functions::Source;
use super::syntax::{Kind, NodeId, Siblings};
use super::types::Kinds;
use super::value::Room;
use super::{Code, Context, Dice, Engine, Error, Field, Formula, Observer, Operator, Rule, Settings, Value};
use crate::{List, Map};
pub(super) use pack::Stop;

impl Formula {
    /// The formula's value in a place. It need not have been checked.
    pub fn evaluate(&self, context: &Context) -> Result<Value, Error> {
        Engine::new(&Settings::NEWEST).evaluate(self, context)
    }
}

impl<O: Observer> Engine<'_, O> {
    /// A formula's value in a place. It need not have been checked.
    pub fn evaluate(&mut self, formula: &Formula, context: &Context) -> Result<Value, Error> {
        let value = Evaluator::new(self, formula, context).node(formula.root(), &Scope::OUTSIDE);
        value.map_err(|fault| self.report(fault, formula))
    }
}

/// The element that a copy, field or list function is at.
#[derive(Clone, Copy)]
enum Element<'a> {
    Item { value: &'a Value, position: usize },
    Copy(&'a Map),
    Field(&'a Field),
}

/// The roots that the aggregates around an expression bind.
#[derive(Clone, Copy)]
struct Scope<'a> {
    nesting: Nesting,
    outer: Option<Element<'a>>,
    counted: Option<(Source, &'a Map)>,
}

impl Scope<'_> {
    const OUTSIDE: Scope<'static> = Scope { nesting: Nesting::Outside, outer: None, counted: None };
}

struct Evaluator<'a, 's, O> {
    engine: &'a mut Engine<'s, O>,
    site: Site<'a>,
    /// The first field that was read before it was computed.
    awaited: Option<usize>,
}

impl<'a, 's, O: Observer> Evaluator<'a, 's, O> {
    #[inline]
    fn new(engine: &'a mut Engine<'s, O>, formula: &'a Formula, context: &'a Context) -> Self {
        Self { engine, site: Site { formula, context, checking: false }, awaited: None }
    }

    /// Inlined, so that the commonest leaf costs no call and a result is not copied on its way up.
    #[inline(always)]
    fn node(&mut self, id: NodeId, scope: &Scope) -> Outcome<Value> {
        let node = self.site.formula.node(id);
        if let (Kind::Int(value), false) = (node.kind, O::ACTIVE) {
            return Ok(Value::Int(value));
        }
        let mut outcome = self.unplaced(id, scope);
        if let Err(fault) = &mut outcome {
            *fault = fault.within(node.span);
        }
        outcome
    }

    #[inline(never)]
    fn unplaced(&mut self, id: NodeId, scope: &Scope) -> Outcome<Value> {
        let formula = self.site.formula;
        self.engine.apply(Rule::Literal);
        match formula.node(id).kind {
            Kind::Int(value) => {
                self.engine.apply_if(Rule::WideInt, || value > i32::MAX.into());
                Ok(Value::Int(value))
            }
            Kind::Decimal(value) => Ok(Value::Decimal(value)),
            Kind::String(text) => Ok(Value::String(formula.str(text).into())),
            Kind::Bool(value) => Ok(Value::Bool(value)),
            Kind::Null => Ok(Value::Null),
            Kind::Ref(text) => self.engine.id_value(self.site, text).map(Value::String),
            Kind::List(items) => self.list(items, scope),
            Kind::Name(name) => self.name(id, name, scope),
            Kind::Member { object, key } => self.member(object, key, scope),
            Kind::Index { object, index } => self.index(object, index, scope),
            Kind::Call(call) => self.call(call, scope),
            Kind::Negate(operand) => {
                let operand = self.node(operand, scope)?;
                self.engine.negate(operand)
            }
            Kind::Not(operand) => self.condition(operand, scope, Rule::Not).map(|value| Value::Bool(!value)),
            Kind::Binary { op: op @ (Operator::And | Operator::Or), left, right } => {
                let left = self.condition(left, scope, Rule::Logic)?;
                if left == (op == Operator::Or) {
                    self.engine.apply(Rule::ShortCircuit);
                    return Ok(Value::Bool(left));
                }
                self.condition(right, scope, Rule::Logic).map(Value::Bool)
            }
            Kind::Binary { op, left, right } => {
                // Borrowed where they lie: moving a value just written stalls the processor.
                let left = self.node(left, scope);
                let left = left.as_ref().map_err(|fault| *fault)?;
                let right = self.node(right, scope);
                self.engine.binary(op, left, right.as_ref().map_err(|fault| *fault)?)
            }
            Kind::Conditional { test, then, otherwise } => {
                let holds = self.condition(test, scope, Rule::Conditional)?;
                let (chosen, other) = if holds { (then, otherwise) } else { (otherwise, then) };
                match self.node(chosen, scope)? {
                    // The published cases keep an int beside a branch that fails, so widening goes by values.
                    int @ Value::Int(_) if self.engine.reading(Rule::Widening) > 0 => {
                        Ok(widened(int, self.node(other, scope).map_or(Kinds::INT, |other| other.kind())))
                    }
                    value => Ok(value),
                }
            }
            Kind::Dice { count, term } => self.dice(count, &formula.terms[usize::from(term)], scope),
        }
    }

    /// Evaluates a node that `rule` requires to be one of `kinds`.
    #[inline(always)]
    fn operand(&mut self, id: NodeId, scope: &Scope, kinds: Kinds, rule: Rule) -> Outcome<Value> {
        let outcome = self.node(id, scope);
        if let Ok(value) = &outcome {
            self.require(value, kinds, rule, id)?;
        }
        outcome
    }

    #[inline]
    fn require(&mut self, value: &Value, kinds: Kinds, rule: Rule, id: NodeId) -> Outcome<()> {
        let fits = self.engine.guard(rule, Code::TypeMismatch, value.kind().meets(kinds));
        fits.map_err(|fault| fault.within(self.site.formula.node(id).span))
    }

    #[inline]
    fn condition(&mut self, id: NodeId, scope: &Scope, rule: Rule) -> Outcome<bool> {
        match &self.node(id, scope) {
            Ok(value) => self.require(value, Kinds::BOOL, rule, id).map(|()| matches!(value, Value::Bool(true))),
            Err(fault) => Err(*fault),
        }
    }

    #[inline(never)]
    fn list(&mut self, items: Siblings, scope: &Scope) -> Outcome<Value> {
        let mut values = List::with_capacity(items.len.into());
        let mut room = Room::new();
        for id in self.site.formula.each(items) {
            let value = self.node(id, scope)?;
            self.engine.admit(&mut room, &value)?;
            values.push(value);
        }
        self.engine.apply(Rule::ListLiteral);
        let any = |values: &[Value], kinds| values.iter().any(|value| value.kind().meets(kinds));
        let mixed = || any(&values, Kinds::INT) && any(&values, Kinds::DECIMAL.or(Kinds::DICE));
        if self.engine.reading_if(Rule::Widening, mixed) == 2 {
            let wide = if any(&values, Kinds::DICE) { Kinds::DICE } else { Kinds::DECIMAL };
            values = values.into_iter().map(|value| widened(value, wide)).collect();
        }
        Ok(Value::List(values))
    }

    #[inline(never)]
    fn index(&mut self, object: NodeId, index: NodeId, scope: &Scope) -> Outcome<Value> {
        let operands = (self.node(object, scope)?, self.node(index, scope)?);
        self.engine.apply(Rule::Index);
        let (Value::List(items), Value::Int(position)) = operands else { return Err(Fault::mismatch(Rule::Index)) };
        self.engine.apply(Rule::IndexRange);
        let item = usize::try_from(position).ok().and_then(|position| items.get(position));
        item.cloned().ok_or(Fault::new(Code::IndexOutOfRange, Rule::IndexRange))
    }

    #[inline(never)]
    fn dice(&mut self, count: Option<NodeId>, term: &Term, scope: &Scope) -> Outcome<Value> {
        self.engine.apply(Rule::DiceValue);
        let count = match count.map(|count| self.node(count, scope)).transpose()? {
            None => term.count,
            Some(Value::Int(count)) => {
                self.engine.dice_count(count.into(), Rule::ComputedCount, Rule::ComputedDiceLimit)?
            }
            Some(_) => return Err(Fault::mismatch(Rule::ComputedCount)),
        };
        Ok(Value::Dice(Dice::of(Term { count, ..term.clone() })))
    }
}

fn widened(value: Value, kind: Kinds) -> Value {
    match (value, kind) {
        (Value::Int(int), Kinds::DECIMAL) => Value::Decimal(int as f64),
        (Value::Int(flat), Kinds::DICE) => Value::Dice(Dice { flat, ..Dice::default() }),
        (value, _) => value,
    }
}
