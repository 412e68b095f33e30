//! Runs a case through the built-in engine.

use super::answer::{Face, Number, Term};
use super::extension::Packs;
use super::{Answer, Case, Operation};

use crossroll_engine::ocf::{Codes, Context, Engine, Error, Formula, Observer, Roll, RuleSet, Settings, Type, Value};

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
    let Some(packs) = &setup.packs else { return finish(case, engine, formula, &setup.context, None) };
    engine.accept(&packs.ruleset)?;
    let mut context = packs.ruleset.context(packs.own);
    if let Some(site) = packs.site() {
        return engine.check_at(&formula, &packs.ruleset, &site, &mut context).map(Solution::Checked);
    }
    context.furnish(&setup.context);
    finish(case, engine, formula, &context, Some(packs))
}

fn finish<O: Observer>(
    case: &Case,
    engine: &mut Engine<O>,
    formula: Formula,
    context: &Context,
    packs: Option<&Packs>,
) -> Result<Solution, Error> {
    let setup = &case.setup;
    let mut evaluate = || match packs {
        Some(packs) => engine.evaluate_on(&formula, &mut packs.sheet(), packs.own, &setup.context),
        None => engine.evaluate(&formula, context),
    };
    match case.operation {
        Operation::Evaluate => evaluate().map(Solution::Evaluated),
        Operation::Roll => {
            let (value, mut faces) = (evaluate()?, setup.faces.iter().copied());
            engine.roll(value, |_| faces.next()).map(Solution::Rolled)
        }
        Operation::Check => engine.check(&formula, context, setup.expect.as_ref()).map(Solution::Checked),
        Operation::Parse => {
            let formula = if setup.is_passed_on { engine.pass_on(&formula, context)? } else { formula };
            let printed = engine.print(&formula);
            Ok(Solution::Parsed(formula, printed))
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
    let Ok(formula) = engine.parse(&case.text) else { return engine.parse_errors(&case.text) };
    let Some(packs) = &setup.packs else {
        return match case.operation {
            Operation::Parse => Codes::default(),
            Operation::Check => engine.check_errors(&formula, &setup.context, setup.expect.as_ref()),
            _ => engine.evaluation_errors(&formula, &setup.context),
        };
    };
    let (ruleset, mut context) = (&packs.ruleset, packs.ruleset.context(packs.own));
    match (packs.site(), case.operation) {
        _ if !ruleset.problems().is_empty() => ruleset.problems().iter().map(|problem| problem.code).collect(),
        (Some(site), _) => engine.check_errors_at(&formula, ruleset, &site, &mut context),
        (_, Operation::Parse | Operation::Check) => {
            context.furnish(&setup.context);
            engine.check_errors(&formula, &context, setup.expect.as_ref())
        }
        _ => engine.evaluation_errors_on(&formula, &mut packs.sheet(), packs.own, &setup.context),
    }
}
