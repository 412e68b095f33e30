//! What must hold of the built-in engine for any case, for fuzzers and property tests.

use super::{Answer, BetonQuest, Case, generate, laws};
use crate::fuzz::{Breach, Property, Tested};
use crossroll_engine::betonquest::limits::MAX_LENGTH;
use crossroll_engine::betonquest::{Engine, ErrorKind, Function, LintKind, Rule, RuleSet, Settings, Value};

pub const BETONQUEST: Property<BetonQuest> = Property { name: "betonquest", case: generate::fuzzed, test };

fn demand(holds: bool, rule: Rule, why: &str) -> Tested<BetonQuest> {
    let breach = || Box::new(Breach { rule: rule.info(), why: why.into(), expected: Answer::default() });
    holds.then_some(()).ok_or_else(breach)
}

fn test(case: &Case) -> Tested<BetonQuest> {
    case.functions.iter().try_for_each(|(_, text)| round_trip(text))?;
    let result = case.solve(&mut Engine::new(&Settings::DEFAULT));
    let answer = Answer::from(&result);
    let observed = case.solve(&mut Engine::observed(&Settings::DEFAULT, RuleSet::default()));
    demand(Answer::from(&observed) == answer, Rule::Result, "observing the engine changes its answer")?;

    let lints = case.define(&mut Engine::new(&Settings::DEFAULT)).lint();
    let is_placed = |id: &str, range| case.functions.get(id).is_some_and(|text| text.get(range).is_some());
    let are_placed = lints.iter().all(|lint| is_placed(&lint.function, lint.range.clone()));
    demand(are_placed, Rule::Definition, "a lint points at no part of its definition")?;
    match &result {
        Ok(output) => {
            let is_word = output.value == Value::Text("true".into());
            demand(output.boolean == (output.number > 0.0 || is_word), Rule::NumberToBoolean, "the forms disagree")?;
            let is_string = matches!(output.value, Value::Text(_) | Value::Boolean(_));
            demand(is_string || answer.respells(&answer), Rule::NumberText, "the string is not the number")?;
        }
        // Calls from outside and into other packages are no business of the lints.
        Err(error) if error.range.is_empty() || matches!(error.kind, ErrorKind::Limit | ErrorKind::UnknownFunction) => {
        }
        Err(error) => {
            let is_linted = lints.iter().any(|lint| lint.function == error.function && lint.kind != LintKind::Risk);
            demand(is_linted, error.rule, "no lint foresees the error")?;
        }
    }
    let followed = laws::follow_up(case, &answer).map(|next| next.solve(&mut Engine::new(&Settings::DEFAULT)));
    let broken = followed.and_then(|followed| laws::broken(case, &answer, &Answer::from(&followed)));
    broken.map_or(Ok(()), |law| Err(Box::new(Breach { rule: law.rule, why: "a law fails".into(), expected: answer })))
}

fn round_trip(text: &str) -> Tested<BetonQuest> {
    let Ok(function) = Function::parse(text) else { return Ok(()) };
    let printed = function.to_string();
    let comes_back = printed.len() > MAX_LENGTH || Function::parse(&printed).is_ok_and(|again| again == function);
    demand(comes_back, Rule::Grouping, &format!("it prints as {printed:?}, which does not parse to the same tree"))
}
