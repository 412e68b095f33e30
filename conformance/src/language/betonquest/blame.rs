//! Names the rule that a wrong answer breaks.
//!
//! An edge is reported only where an engine that gets it wrong would go astray, so one that was met is the cause.
//! Otherwise it is the rule behind our error, or the narrowest that was met. Shrinking takes away the rest.

use super::{Answer, Case};
use crate::language::trace;
use crate::verdict::Cause;
use crossroll_engine::Focus;
use crossroll_engine::betonquest::{Engine, Error, Observer, Rule, Settings};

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

/// The stated rule to name when an engine gives no answer.
pub fn suspect(case: &Case) -> Rule {
    let (met, error) = explain(case);
    let refused = error.map(|error| error.rule).filter(|rule| !rule.info().is_open());
    // Of the edges, this is where an engine with 64-bit integers throws; at the others it gives another value.
    let overflow = met.contains(&Rule::LongDigits).then_some(Rule::LongDigits);
    overflow.or(refused).unwrap_or_else(|| narrowest_in_use(case, &met))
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
