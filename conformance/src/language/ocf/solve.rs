//! Runs a case through the built-in engine.

use super::answer::{Face, Number, Term};
use super::{Answer, Case, Operation};

use crossroll_engine::ocf::{Codes, Engine, Error, Formula, Observer, Roll, RuleSet, Settings, Type, Value};

/// What a case comes to, before it is turned into JSON.
pub enum Solution {
    Parsed(Formula, String),
    Checked(Type),
    Evaluated(Value),
    Rolled(Roll),
}

pub fn answer<O: Observer>(case: &Case, engine: &mut Engine<O>) -> Answer {
    solve(case, engine, |_| {}).map_or_else(|error| Answer::failure(error.code), Answer::from)
}

/// `parsed` is called between parsing and whatever follows it.
pub fn solve<O: Observer>(case: &Case, engine: &mut Engine<O>, parsed: impl FnOnce(&mut O)) -> Result<Solution, Error> {
    let (setup, formula) = (&case.setup, engine.parse(&case.text)?);
    parsed(&mut engine.observer);
    match case.operation {
        Operation::Parse => {
            let printed = engine.print(&formula);
            Ok(Solution::Parsed(formula, printed))
        }
        Operation::Check => engine.check(&formula, &setup.context, setup.expect.as_ref()).map(Solution::Checked),
        Operation::Evaluate => engine.evaluate(&formula, &setup.context).map(Solution::Evaluated),
        Operation::Roll => {
            let (value, mut faces) = (engine.evaluate(&formula, &setup.context)?, setup.faces.iter().copied());
            engine.roll(value, |_| faces.next()).map(Solution::Rolled)
        }
    }
}

/// The rules that a case meets at the newest spec version, and whether it has no error.
pub fn observe(case: &Case) -> (RuleSet, bool) {
    let mut engine = Engine::observed(&Settings::NEWEST, RuleSet::default());
    let succeeds = solve(case, &mut engine, |_| {}).is_ok();
    (engine.observer, succeeds)
}

impl From<Solution> for Answer {
    fn from(solution: Solution) -> Self {
        let nothing = Answer::default();
        match solution {
            Solution::Parsed(formula, printed) => {
                Answer { tree: Some(formula.to_tree()), print: Some(printed.into()), ..nothing }
            }
            Solution::Checked(ty) => Answer { type_name: Some(ty.to_string().into()), ..nothing },
            Solution::Evaluated(value) => Answer::of_value(&value),
            Solution::Rolled(roll) => {
                let terms = roll.terms().map(|faces| Term { faces: faces.iter().map(Face::from).collect() }).collect();
                Answer { total: Some(Number(roll.total as f64)), terms: Some(terms), ..nothing }
            }
        }
    }
}

/// Every error that applies to a case, in whatever order an engine looks. Rolling has only one order.
pub fn rival_errors<O: Observer>(case: &Case, engine: &mut Engine<O>) -> Codes {
    let setup = &case.setup;
    match (engine.parse(&case.text), case.operation) {
        (Err(_), _) => engine.parse_errors(&case.text),
        (Ok(_), Operation::Parse) => Codes::default(),
        (Ok(formula), Operation::Check) => engine.check_errors(&formula, &setup.context, setup.expect.as_ref()),
        (Ok(formula), _) => engine.evaluation_errors(&formula, &setup.context),
    }
}
