//! What our own engine can tell about a case before it is sent.

use super::Case;
use crate::json;
use crate::language::Trail;
use crossroll_engine::betonquest::{Engine, ErrorKind, FREES_ANSWER, FREES_FAILURE, Rule, RuleSet, Settings};
use crossroll_engine::{Focus, RuleInfo, Standing};
use std::sync::LazyLock;

pub const AREAS: [&str; 6] = ["syntax", "conversions", "operators", "subroutines", "calls", "limits"];

/// How strongly each rule draws a case to an area, and the area. Of two that draw alike, the later area wins.
static DRAWN_TO: LazyLock<Vec<(u8, usize)>> = LazyLock::new(|| {
    let pull = |rule: &Rule| {
        let info = rule.info();
        let area = match info.id.split('/').nth(1) {
            Some("convert") => 1,
            Some("arithmetic" | "logic" | "unary" | "conditional") => 2,
            Some("subroutine") => 3,
            Some("call" | "default") => 4,
            Some("limit") => return (2, 5),
            _ => 0,
        };
        if info.is_open() { (0, 0) } else { (u8::from(info.focus == Focus::Edge), area) }
    };
    Rule::ALL.iter().map(pull).collect()
});

pub fn trail(case: &Case) -> Trail {
    let mut engine = Engine::observed(&Settings::DEFAULT, RuleSet::default());
    let error = case.solve(&mut engine).err();
    let rules: Vec<_> = engine.observer.iter().map(|rule| rule as usize).collect();
    let area = match error.as_ref().map(|error| error.kind) {
        Some(ErrorKind::Syntax) => 0,
        _ => rules.iter().map(|&rule| DRAWN_TO[rule]).max().map_or(0, |(_, area)| area),
    };
    Trail { rules, refusal: error.map(|error| error.rule as usize), area }
}

pub fn is_fair(case: &Case, trail: &Trail) -> bool {
    let is_limit = |rule: usize| AREAS[DRAWN_TO[rule].1] == "limits";
    let met = || trail.rules.iter().map(|&rule| &Rule::catalogue()[rule]);
    // An engine that misses an error may recurse for ever, and would then be charged twice for one fault.
    let is_unbounded = trail.refusal.is_some_and(|rule| is_limit(rule) || case.may_recurse())
        || trail.rules.contains(&(Rule::Work as usize));
    let hides_fault =
        met().any(|rule| rule.focus == Focus::Edge) && met().chain(syntax_of_all(case)).any(excuses_failure);
    let is_ascii = case.functions.iter().all(|(_, text)| text.is_ascii());
    !is_unbounded && !hides_fault && (is_ascii || !json::holds_surrogate(case))
}

/// An engine that goes astray may reach functions that we do not.
fn syntax_of_all(case: &Case) -> impl Iterator<Item = &'static RuleInfo> + use<> {
    let mut engine = Engine::observed(&Settings::DEFAULT, RuleSet::default());
    case.functions.iter().for_each(|(_, text)| _ = engine.parse(text));
    engine.observer.iter().map(Rule::info)
}

/// Such a rule would take a fault at an edge for a choice, and report it as an open point that it is not.
fn excuses_failure(rule: &RuleInfo) -> bool {
    matches!(rule.standing, Standing::Frees(FREES_ANSWER | FREES_FAILURE))
        || rule.readings().iter().any(|reading| reading.ends_with("a syntax error"))
}
