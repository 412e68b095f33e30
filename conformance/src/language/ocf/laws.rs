//! Laws: checks of an engine against itself, which also find a fault that it shares with ours.

use super::solve::solve;
use super::{Answer, Case, Operation};
use crate::language::Laws;
use crate::verdict::Cause;
use crossroll_engine::Data;
use crossroll_engine::ocf::limits::MAX_LENGTH;
use crossroll_engine::ocf::{Engine, Formula, Rule, RuleSet, Settings, Type, quote};

#[derive(Clone, Copy)]
enum Law {
    /// Printed text parses back to the same tree.
    RoundTrip,
    /// `sortList` of strings agrees with `<=`.
    Sorted,
    /// A value fits the type that its formula checks as.
    Soundness,
}

impl Law {
    fn of(case: &Case, answer: &Answer) -> Option<Law> {
        match (case.operation, &answer.value) {
            _ if answer.error.is_some() => None,
            (Operation::Parse, _) => Some(Law::RoundTrip),
            (Operation::Evaluate, Some(Data::List(items)))
                if items.len() > 1 && items[0].as_str().is_some() && sorts_bare(case) =>
            {
                Some(Law::Sorted)
            }
            (Operation::Evaluate, _) => Some(Law::Soundness),
            _ => None,
        }
    }
}

/// Whether the formula is `sortList` with no key.
fn sorts_bare(case: &Case) -> bool {
    let bare = |formula: Formula| formula.expression().kind() == "call" && formula.expression().children().count() == 1;
    case.text.starts_with("sortList(") && Formula::parse(&case.text).is_ok_and(bare)
}

/// The rules that a case meets, if it has no error.
fn rules_met(case: &Case) -> Option<RuleSet> {
    let mut engine = Engine::observed(&Settings::NEWEST, RuleSet::default());
    solve(case, &mut engine, |_| {}).is_ok().then_some(engine.observer)
}

pub fn follow_up(case: &Case, answer: &Answer, laws: Laws) -> Option<Case> {
    let within_limit = |text: &str| text.encode_utf16().count() <= MAX_LENGTH;
    match (laws, Law::of(case, answer)?) {
        (Laws::None, _) => None,
        // The spec contradicts itself where the canonical text is too long, or has both explosions.
        (_, Law::RoundTrip) => {
            let printed = answer.print.as_ref().filter(|printed| **printed != case.text && within_limit(printed))?;
            (!printed.contains("!!!") && rules_met(case).is_some()).then(|| Case::bare(Operation::Parse, printed))
        }
        (Laws::OfFixtures, _) => None,
        (Laws::All, Law::Sorted) => {
            let Some(Data::List(items)) = &answer.value else { return None };
            let strings: Vec<_> = items.iter().map(|item| item.as_str().map(quote)).collect::<Option<_>>()?;
            let pairs: Vec<_> = strings.windows(2).map(|pair| pair.join(" <= ")).collect();
            let text = format!("false in [{}]", pairs.join(", "));
            (within_limit(&text) && rules_met(case).is_some()).then(|| Case::bare(Operation::Evaluate, &text))
        }
        // Only fields have types that their values must fit, and an open typing rule may be read unsoundly.
        (Laws::All, Law::Soundness) => {
            let check =
                case.context().iter().all(|(key, _)| key == "fields").then(|| case.with_operation(Operation::Check))?;
            let unsound = |rule: Rule| {
                rule.info().is_open() || matches!(rule, Rule::DynOperand | Rule::ItemField | Rule::OverFields)
            };
            (!rules_met(&check)?.iter().any(unsound)).then_some(check)
        }
    }
}

pub fn broken(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
    let (holds, rule) = match Law::of(case, answer)? {
        Law::RoundTrip => (followed.tree == answer.tree, Rule::RoundTrip),
        Law::Sorted => (followed.value != Some(true.into()), Rule::SortStrings),
        Law::Soundness => {
            let checked: Type = followed.type_name.as_ref()?.parse().ok()?;
            let kind = answer.value_type.as_ref()?;
            (kind.parse().unwrap_or(Type::list(Type::Dyn)).assignable_to(&checked), Rule::Assignable)
        }
    };
    (!holds).then(|| Cause::wrong(rule.info(), "law"))
}
