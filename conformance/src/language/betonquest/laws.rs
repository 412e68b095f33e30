//! Laws: checks of an engine against itself. They hold whichever way it reads the open rules of evaluation.

use super::{Answer, Case};
use crate::verdict::Cause;
use crossroll_engine::Standing;
use crossroll_engine::betonquest::{Engine, FREES_ANSWER, FREES_FAILURE, Rule, RuleSet, Settings};

/// The ID of the function that a law adds.
const CALLER: &str = "law";

enum Law {
    /// Whitespace and needless parentheses change nothing. It holds the regular text of the called definition.
    Layout(String),
    /// Another function sees the result that a call from outside does, and takes it for the same boolean.
    Reuse,
}

impl Law {
    fn of(case: &Case, answer: &Answer) -> Option<Law> {
        let mut parser = Engine::observed(&Settings::DEFAULT, RuleSet::default());
        let text = case.functions.get(&case.call).filter(|_| answer.error.is_none())?;
        let printed = parser.parse(text).ok()?.to_string();
        // Where the syntax is open, the engine may have another tree than the one that we print.
        let is_settled = !parser.observer.iter().any(|rule| rule.info().is_open());
        let is_callable = case.call.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && !case.call.is_empty()
            && !case.functions.iter().any(|(id, text)| id == CALLER || text.contains(CALLER));
        match is_settled && printed != text.as_str() {
            true => Some(Law::Layout(printed)),
            false => (is_callable && !case.args.is_empty()).then_some(Law::Reuse),
        }
    }
}

pub fn follow_up(case: &Case, answer: &Answer) -> Option<Case> {
    let follow_up = match Law::of(case, answer)? {
        Law::Layout(printed) => case.with_function(&case.call, &printed),
        Law::Reuse => {
            let names = (0..case.args.len()).map(|nth| format!("p{nth}")).collect::<Vec<_>>().join(", ");
            let call = format!("{{{}}}({names})", case.call);
            let mut caller = Case { call: CALLER.into(), ..case.clone() };
            caller.functions.insert(CALLER, format!("f({names}) = {call} ? {call} : !{call}").into());
            caller
        }
    };
    let mut engine = Engine::observed(&Settings::DEFAULT, RuleSet::default());
    let succeeds = follow_up.solve(&mut engine).is_ok();
    let is_free = |rule: Rule| matches!(rule.info().standing, Standing::Frees(FREES_ANSWER | FREES_FAILURE));
    (succeeds && !engine.observer.iter().any(is_free)).then_some(follow_up)
}

pub fn broken(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
    let (holds, rule) = match Law::of(case, answer)? {
        Law::Layout(_) => (followed == answer, Rule::Grouping),
        Law::Reuse if answer.boolean == Some(true) => (followed == answer, Rule::Call),
        Law::Reuse => (followed.boolean == Some(true), Rule::Call),
    };
    // An engine may count surplus arguments, or check its callees, only in calls between functions.
    (!holds && followed.error.is_none()).then(|| Cause::wrong(rule.info(), "law"))
}
