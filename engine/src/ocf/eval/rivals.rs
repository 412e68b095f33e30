//! The errors that compete with the one that evaluation gives.
//!
//! The spec fixes the order of evaluation only for `&&`, `||`, `?:` and an aggregate's condition. Everywhere else an
//! engine may meet another of the formula's errors first.

use super::aggregates::Pass;
use super::{Evaluator, Scope};
use crate::ocf::binding::Nesting;
use crate::ocf::functions::{Gives, Param, Source};
use crate::ocf::limits::{MAX_DICE, MAX_INT};
use crate::ocf::syntax::{Call, Kind, NodeId};
use crate::ocf::types::Kinds;
use crate::ocf::{Code, Codes, Context, Engine, Formula, Function, Observer, Operator, Rule, Value};

impl<O: Observer> Engine<'_, O> {
    /// Every error that evaluating could give, for an engine that works in another order.
    pub fn evaluation_errors(&mut self, formula: &Formula, context: &Context) -> Codes {
        let mut codes = Codes::default();
        Evaluator::new(self, formula, context).explore(formula.root(), &Scope::OUTSIDE, Kinds::ANY, &mut codes);
        codes
    }
}

impl<O: Observer> Evaluator<'_, '_, O> {
    /// Collects the errors of a node that must be one of `kinds`, and gives its value if it has one.
    fn explore(&mut self, id: NodeId, scope: &Scope, kinds: Kinds, codes: &mut Codes) -> Option<Value> {
        match self.node(id, scope) {
            Ok(value) => {
                if !value.kind().meets(kinds) {
                    codes.insert(Code::TypeMismatch);
                }
                Some(value)
            }
            Err(fault) => {
                codes.insert(fault.code);
                self.explore_parts(id, scope, codes);
                None
            }
        }
    }

    fn explore_parts(&mut self, id: NodeId, scope: &Scope, codes: &mut Codes) {
        let formula = self.site.formula;
        match formula.node(id).kind {
            Kind::Conditional { test, then, otherwise } => {
                if let Some(Value::Bool(holds)) = self.explore(test, scope, Kinds::BOOL, codes) {
                    self.explore(if holds { then } else { otherwise }, scope, Kinds::ANY, codes);
                }
            }
            Kind::Binary { op, left, right } => {
                let left = self.explore(left, scope, op.operands()[0], codes);
                if left.is_some() || op.rule() != Rule::Logic {
                    let right = self.explore(right, scope, op.operands()[1], codes);
                    explore_operator(op, left, right, codes);
                }
            }
            Kind::Index { object, index } => {
                self.explore(object, scope, Kinds::LIST, codes);
                self.explore(index, scope, Kinds::INT, codes);
            }
            Kind::Call(call) => self.explore_call(call, scope, codes),
            _ => formula.children(id).for_each(|child| _ = self.explore(child, scope, Kinds::ANY, codes)),
        }
    }

    fn explore_call(&mut self, call: Call, scope: &Scope, codes: &mut Codes) {
        let site = self.site;
        let args = site.formula.each(call.args);
        let Ok(function) = self.engine.function(site.formula, call) else {
            return args.for_each(|arg| _ = self.explore(arg, scope, Kinds::ANY, codes));
        };
        let tests = [
            self.engine.test_binding(site, function, call, scope.nesting),
            self.engine.test_arity(site, function, call),
        ];
        tests.into_iter().filter_map(Result::err).for_each(|fault| codes.insert(fault.code));
        if matches!(function, Function::FieldOf | Function::FieldId | Function::KeysOf) {
            // A family may be looked for before anything else, and a pattern that is refused has no right number of keys.
            let literal = args.clone().next().and_then(|first| site.formula.literal(first));
            let in_pack =
                literal.and_then(|literal| self.engine.family_type(function, site.formula, literal, site.context));
            if !matches!(in_pack, Some(Ok(_))) {
                codes.insert(Code::UnknownName);
            }
            if in_pack.is_some() && args.len() > 2 {
                codes.insert(Code::NoSuchKey);
            }
            if tests[1].is_err() {
                codes.insert(Code::WrongArity);
            }
        }
        let signature = function.signature();
        let mut list = None;
        for (position, arg) in args.enumerate() {
            let param = signature.param(position);
            if site.test_form(arg, param, signature.rule).is_err() {
                codes.insert(Code::TypeMismatch);
            }
            match (param, site.formula.node(arg).kind) {
                (Param::Condition, _) if matches!(signature.gives, Gives::Aggregate(Source::Fields, _)) => {
                    _ = self.scan_filter(arg).map_err(|fault| codes.insert(fault.code));
                }
                (Param::Condition | Param::Each(_), _) => {}
                (Param::Path, Kind::Name(_)) => _ = self.has(arg, scope).map_err(|fault| codes.insert(fault.code)),
                (Param::Path, Kind::Member { object, .. }) => _ = self.explore(object, scope, Kinds::ANY, codes),
                _ => match self.explore(arg, scope, param.kinds(), codes) {
                    Some(Value::List(items)) => list = Some(items),
                    Some(Value::Int(count)) if function == Function::DieOf && position == 1 => {
                        explore_count(count.into(), codes)
                    }
                    _ => {}
                },
            }
        }
        if let Gives::Aggregate(source, _) = signature.gives {
            let (arguments, items) = (site.arguments(function, call), list.as_deref().unwrap_or_default());
            self.explore_elements(&Pass { source, rule: signature.rule, arguments, items, scope }, codes);
        }
    }

    fn explore_elements(&mut self, pass: &Pass, codes: &mut Codes) {
        let mut seen = None;
        _ = self.elements(pass, |this, scope| {
            let filter = Scope { nesting: Nesting::inside(pass.source, true), ..*scope };
            let kept = pass.arguments.condition.map(|condition| this.explore(condition, &filter, Kinds::BOOL, codes));
            if let (None | Some(Some(Value::Bool(true))), Some((id, param))) = (kept, pass.arguments.value)
                && let Some(key) = this.explore(id, scope, param.kinds(), codes)
                && pass.rule == Rule::Sort
            {
                let is_string = matches!(key, Value::String(_));
                if *seen.get_or_insert(is_string) != is_string {
                    codes.insert(Code::TypeMismatch);
                }
            }
            Ok(())
        });
    }
}

/// The errors that an operator's own operands call for, whichever it tests first.
fn explore_operator(op: Operator, left: Option<Value>, right: Option<Value>, codes: &mut Codes) {
    match (op, left, right) {
        (Operator::Divide | Operator::Remainder, _, Some(divisor)) if divisor.as_number() == Some(0.0) => {
            codes.insert(Code::DivisionByZero);
        }
        (Operator::Multiply, Some(Value::Dice(dice)), Some(Value::Int(factor)))
        | (Operator::Multiply, Some(Value::Int(factor)), Some(Value::Dice(dice)))
            if (i128::from(dice.flat) * i128::from(factor)).abs() > MAX_INT.into() =>
        {
            codes.insert(Code::Overflow)
        }
        _ => {}
    }
}

fn explore_count(count: i128, codes: &mut Codes) {
    if !(0..=MAX_DICE as i128).contains(&count) {
        codes.insert(if count < 0 { Code::TypeMismatch } else { Code::SafetyLimit });
    }
}
