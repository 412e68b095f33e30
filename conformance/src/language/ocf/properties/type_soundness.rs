//! A formula that checks with no help from `dyn` gives a value of its type, or an error that only values can show.

use super::super::{Answer, Case, Ocf, Operation};
use super::breach;
use crate::fuzz::Tested;
use crossroll_engine::Data;
use crossroll_engine::ocf::{Code, Context, Engine, Error, Rule, RuleSet, Settings, Type, Value};

pub fn test(case: &Case) -> Tested<Ocf> {
    let (context, mut engine) = (case.engine_context(), Engine::observed(&Settings::NEWEST, RuleSet::default()));
    let (Operation::Evaluate, Ok(mut formula)) = (case.operation, engine.parse(&case.text)) else { return Ok(()) };
    let Ok(checked) = engine.check(&formula, context, None) else { return Ok(()) };
    // The spec types `itemField` by its default, and nothing says that two object types must agree in their keys' types.
    let trusting = [Rule::DynOperand, Rule::ItemField, Rule::JoinedObjects, Rule::HalfOwner];
    if trusting.into_iter().any(|rule| engine.observer.contains(rule)) || !roots_fit(case) {
        return Ok(());
    }
    formula.resolve(context);
    match formula.evaluate(context) {
        Ok(value) if fits(&value, &checked) => Ok(()),
        Err(error) if is_left_to_evaluation(&error) => Ok(()),
        outcome => {
            breach(Rule::Assignable, format!("it checks as {checked}, and gives {outcome:?}"), Answer::default())
        }
    }
}

fn is_left_to_evaluation(error: &Error) -> bool {
    use Rule::*;
    match error.code {
        Code::DivisionByZero | Code::Overflow | Code::IndexOutOfRange | Code::SafetyLimit | Code::NoSuchKey => true,
        // A negative number of dice, dice inside a list that is compared, and a copy's state of the wrong kind.
        Code::TypeMismatch => matches!(error.rule, ComputedCount | DiceProduct | DieOf | DiceCompared | Sum),
        _ => error.rule == NoFamilies,
    }
}

fn fits(value: &Value, ty: &Type) -> bool {
    match (value, ty) {
        (_, Type::Dyn) | (Value::Int(_), Type::Decimal | Type::Dice) => true,
        (Value::List(items), Type::List(element)) => items.iter().all(|item| fits(item, element)),
        (Value::Object(map), Type::Object(shape)) => {
            map.iter().all(|(key, data)| shape.keys.get(key).map_or(shape.open, |ty| data_fits(data, ty)))
        }
        _ => value.kind_name() == ty.to_string(),
    }
}

fn data_fits(data: &Data, ty: &Type) -> bool {
    let mut context = Context::new();
    context.add_root("a", data.clone(), Type::Dyn);
    let mut engine = Engine::new(&Settings::NEWEST);
    engine.parse("a").and_then(|name| engine.evaluate(&name, &context)).is_ok_and(|value| fits(&value, ty))
}

/// A case may give a root data that its type does not allow.
fn roots_fit(case: &Case) -> bool {
    case.engine_context().roots().all(|(_, data, ty)| *ty == Type::Dyn || data_fits(data, ty))
}
