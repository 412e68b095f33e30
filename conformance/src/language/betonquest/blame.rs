//! Names the rule that a wrong answer breaks.
//!
//! An edge is reported only where an engine that gets it wrong would go astray, so one that was met is the cause.
//! Otherwise it is the rule behind our error, or the narrowest that was met. Shrinking takes away the rest.

use super::{Answer, Case};
use crate::language::readings::{self, Trial};
use crate::language::trace;
use crate::verdict::Cause;
use crossroll_engine::Focus;
use crossroll_engine::betonquest::{Engine, Error, Observer, Rule, RuleSet, Settings, Value};

type Trace = trace::Trace<{ Rule::COUNT }>;

impl Observer for Trace {
    fn applied(&mut self, rule: Rule) {
        self.note(rule as usize);
    }
}

/// The rules that our engine applies, in order, and its error.
pub fn explain(case: &Case) -> (Vec<Rule>, Option<Error>) {
    let mut engine = Engine::observed(&Settings::DEFAULT, Trace::default());
    let error = case.solve(&mut engine).err();
    (engine.observer.in_order(Rule::ALL), error)
}

pub fn blame(case: &Case, actual: &Answer) -> Cause {
    let (met, error) = explain(case);
    let refused = error.as_ref().map(|error| error.rule).filter(|rule| !rule.info().is_open());
    // An engine that reads on where we stop can go astray at an edge that we never meet.
    let is_hidden = error.is_some() && !met.iter().copied().any(is_edge);
    let refused = is_hidden.then(|| edge_of_other_readings(case)).flatten().or(refused);
    let (rule, kind) = match (refused, actual.error.as_deref()) {
        (_, Some("parse")) => (narrowest(&syntax_rules(case)), "unexpected-error"),
        (Some(rule), _) if is_edge(rule) => (rule, "result"),
        (Some(rule), _) if !is_edge(narrowest(&met)) => (rule, "missed-error"),
        (_, Some(_)) => (narrowest(&met), "unexpected-error"),
        (_, None) => (narrowest_in_use(case, &met), "result"),
    };
    // At an edge, one fault shows now as a wrong value and now as a wrong error.
    Cause::wrong(rule.info(), if is_edge(rule) { "result" } else { kind })
}

fn edge_of_other_readings(case: &Case) -> Option<Rule> {
    let mut edge = None;
    readings::excuse(&Settings::DEFAULT, Rule::info, Settings::with_reading, |settings| {
        let mut engine = Engine::observed(settings, RuleSet::default());
        _ = case.solve(&mut engine);
        edge = engine.observer.iter().find(|&rule| is_edge(rule));
        if edge.is_some() { Trial::Same } else { Trial::Different(engine.observer.iter().collect()) }
    });
    edge
}

/// The stated rule to name when an engine gives no answer.
pub fn suspect(case: &Case) -> Rule {
    let (met, error) = explain(case);
    let refused = error.map(|error| error.rule).filter(|rule| !rule.info().is_open());
    // An engine may read digits that we never do: earlier than we would, or led there by a wrong value.
    holds_long_digits(case).then_some(Rule::LongDigits).or(refused).unwrap_or_else(|| narrowest_in_use(case, &met))
}

fn holds_long_digits(case: &Case) -> bool {
    let strings =
        case.args.iter().filter_map(|argument| if let Value::Text(text) = argument { Some(text) } else { None });
    let texts = case.functions.iter().map(|(_, text)| text).chain(strings);
    let mut runs = texts.flat_map(|text| text.split(|character: char| !character.is_ascii_digit()));
    runs.any(|digits| !digits.is_empty() && digits.parse::<i64>().is_err())
}

fn is_edge(rule: Rule) -> bool {
    rule.info().focus == Focus::Edge
}

fn narrowest(rules: &[Rule]) -> Rule {
    trace::narrowest(rules, Rule::info).unwrap_or(Rule::Result)
}

/// As [`narrowest`], but plain syntax is no reason for a wrong value, and a bare value can only be converted wrongly.
fn narrowest_in_use(case: &Case, met: &[Rule]) -> Rule {
    let syntax = syntax_rules(case);
    let is_telling = |rule: Rule| rule.info().focus > Focus::Plain || !syntax.contains(&rule);
    let telling: Vec<_> = met.iter().copied().filter(|&rule| is_telling(rule) && rule != Rule::Unconverted).collect();
    narrowest(&telling)
}

/// The rules of parsing the called definition.
fn syntax_rules(case: &Case) -> Vec<Rule> {
    let mut engine = Engine::observed(&Settings::DEFAULT, Trace::default());
    _ = engine.parse(case.functions.get(&case.call).map_or("", |text| text));
    engine.observer.in_order(Rule::ALL)
}
