//! Names the rule that a wrong answer breaks.
//!
//! Of the stated rules that a case met, the narrowest is blamed, and of those the last; or the first, of edges.
//! Shrinking takes away every rule that the fault does not need, so on a shrunk case this is the rule at the smallest
//! part that diverges.

use super::solve::solve;
use super::{Answer, Case, Operation};
use crate::language::trace;
use crate::verdict::{Cause, Verdict};
use crossroll_engine::ocf::{Code, Engine, Error, Observer, Rule, Settings};
use crossroll_engine::{Focus, Version};

pub type Trace = trace::Trace<{ Rule::COUNT }>;

impl Observer for Trace {
    fn applied(&mut self, rule: Rule) {
        self.note(rule as usize);
    }
}

/// Our own result, and the rules of the parser and of whatever came after it.
struct Evidence {
    result: Result<Answer, Error>,
    parsing: Vec<Rule>,
    later: Vec<Rule>,
}

impl Evidence {
    fn gather(case: &Case, version: Version) -> Self {
        let settings = Settings::at(version);
        let mut engine = Engine::observed(&settings, Trace::default());
        let mut parsed = None;
        let result = solve(case, &mut engine, |trace| parsed = Some(std::mem::take(trace))).map(Answer::from);
        let (parsing, later) = match parsed {
            Some(parsing) => (parsing.in_order(Rule::ALL), engine.observer.in_order(Rule::ALL)),
            None => (engine.observer.in_order(Rule::ALL), Vec::new()),
        };
        Self { result, parsing, later }
    }

    /// The narrowest rule after parsing; or of parsing, if nothing but broad ones came after it.
    fn narrowest(&self) -> Rule {
        let later = narrowest(&self.later).filter(|rule| rule.info().focus > Focus::Broad);
        let literal = || narrowest(&self.parsing).filter(|rule| rule.info().focus > Focus::Plain);
        later.or_else(literal).or(narrowest(&self.later)).unwrap_or_else(|| self.parser())
    }

    fn parser(&self) -> Rule {
        narrowest(&self.parsing).unwrap_or(Rule::Expression)
    }

    /// The stated rule behind our error. An open one can give it too, but an engine is never blamed on that.
    fn broken(&self, error: &Error) -> Rule {
        if error.rule.info().is_open() { self.narrowest() } else { error.rule }
    }

    /// Whether our error is one that a misstep at the edge would change.
    fn follows_from_edge(&self, error: &Error) -> bool {
        let follows = match self.narrowest() {
            Rule::InnerRoot | Rule::NestedCount => true,
            Rule::ExactSum | Rule::ExactTotal => error.code == Code::Overflow,
            edge => [edge, Rule::FaceRange, Rule::RerollLimit, Rule::ExplosionLimit].contains(&error.rule),
        };
        follows && !self.later.is_empty()
    }

    fn guard(&self, code: &str) -> Option<Rule> {
        self.parsing.iter().chain(&self.later).copied().rfind(|rule| rule.info().guards == Some(code))
    }
}

fn narrowest(rules: &[Rule]) -> Option<Rule> {
    trace::narrowest(rules, Rule::info)
}

pub fn blame(case: &Case, version: Version, actual: &Answer) -> Cause {
    let evidence = Evidence::gather(case, version);
    let parsed = !evidence.later.is_empty();
    let theirs = actual.error.as_deref();
    let ours = evidence.result.as_ref().err();
    let narrowest = evidence.narrowest();

    // The checker and the evaluator follow the same rules, but an engine's fault is in one of the two.
    let [result, missed, unexpected] = match case.operation {
        Operation::Check if parsed => ["type", "missed-check-error", "unexpected-check-error"],
        _ => ["result", "missed-error", "unexpected-error"],
    };
    let (rule, kind) = match (&evidence.result, theirs) {
        (_, Some("formula-syntax")) if parsed && case.setup.packs.is_none() => (evidence.parser(), "unexpected-error"),
        (Ok(ours), None) if ours.tree != actual.tree && ours.tree.is_some() && !case.setup.is_passed_on => {
            (evidence.parser(), result)
        }
        (Ok(_), None) => (narrowest, result),
        // At an edge, one fault shows now as a wrong value and now as a wrong error.
        _ if narrowest.info().focus == Focus::Edge && ours.is_none_or(|error| evidence.follows_from_edge(error)) => {
            (narrowest, result)
        }
        // Running out of faces is no sign that an engine which stops at a limit has misread anything else.
        (Err(Error { code: Code::InvalidFace, .. }), Some(code @ "safety-limit-exceeded")) => {
            (evidence.guard(code).unwrap_or(Rule::UnexpectedError), unexpected)
        }
        // An engine that takes too many or too few faces has misread a modifier, not the faces.
        _ if narrowest.info().focus == Focus::Corner
            && ours.map_or(theirs == Some(Code::InvalidFace.as_str()), |error| error.code == Code::InvalidFace) =>
        {
            (narrowest, result)
        }
        (Err(error), _) => (evidence.broken(error), missed),
        (Ok(_), Some(code)) => {
            let of_any_rule =
                [Code::TypeMismatch, Code::WrongArity, Code::UnknownFunction, Code::UnknownName, Code::NoSuchKey];
            let own = of_any_rule.iter().any(|any| any.as_str() == code) && case.operation != Operation::Parse;
            (if own { narrowest } else { evidence.guard(code).unwrap_or(Rule::UnexpectedError) }, unexpected)
        }
    };
    Cause::wrong(rule.info(), kind)
}

pub fn suspect(case: &Case, version: Version, verdict: Verdict) -> Cause {
    let evidence = Evidence::gather(case, version);
    let rule = match &evidence.result {
        // Such a case is not Unicode, so not every engine can even read it.
        _ if crate::json::holds_surrogate(case) => Rule::LoneSurrogate,
        Err(Error { rule: rule @ (Rule::ValueSize | Rule::RulesetSize), .. }) => *rule,
        Err(error) if error.rule == Rule::DeepText => Rule::DepthLimit,
        Err(error) => evidence.broken(error),
        Ok(_)
            if case.operation == Operation::Parse
                && evidence.parser().info().focus >= evidence.narrowest().info().focus =>
        {
            evidence.parser()
        }
        _ => evidence.narrowest(),
    };
    match verdict {
        _ if rule.info().is_open() => Cause::new(Verdict::Unspecified, rule.info()),
        Verdict::Crash if case.operation == Operation::Check => {
            Cause { verdict, rule: rule.info(), kind: "check-crash" }
        }
        _ => Cause::new(verdict, rule.info()),
    }
}
