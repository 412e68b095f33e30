//! Laws: checks of an engine against itself, which also find a fault that it shares with ours.

use super::solve::observe;
use super::{Answer, Case, Operation};
use crate::json;
use crate::language::Laws;
use crate::verdict::Cause;
use crossroll_engine::Data;
use crossroll_engine::ocf::limits::MAX_LENGTH;
use crossroll_engine::ocf::{Formula, Rule, Type, quote};

#[derive(Clone, Copy)]
enum Law {
    /// Printed text parses back to the same tree.
    RoundTrip,
    /// `sortList` of strings agrees with `<=`.
    Sorted,
    /// A value fits the type that its formula checks as.
    Soundness,
    /// The order in which fields are declared changes no value.
    Redeclared,
}

impl Law {
    fn of(case: &Case, answer: &Answer) -> Option<Law> {
        match (case.operation, &answer.value) {
            _ if answer.error.is_some() => None,
            (Operation::Parse, _) => Some(Law::RoundTrip),
            (Operation::Evaluate, _) if case.setup.packs.is_some() => Some(Law::Redeclared),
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

/// The case with each pack's fields in reverse. There is none if it aggregates fields, which it does in their order.
pub fn redeclared(case: &Case) -> Option<Case> {
    let mut written = json::to_value(case);
    for pack in written.get_mut("packs")?.as_array_mut()? {
        if let Some(serde_json::Value::Object(fields)) = pack.pointer_mut("/rules/fields") {
            *fields = std::mem::take(fields).into_iter().rev().collect();
        }
    }
    (!written.to_string().contains("Fields")).then(|| serde_json::from_value(written).ok())?
}

fn succeeds(case: &Case) -> bool {
    observe(case).1
}

pub fn follow_up(case: &Case, answer: &Answer, laws: Laws) -> Option<Case> {
    let within_limit = |text: &str| text.encode_utf16().count() <= MAX_LENGTH;
    if laws == Laws::None {
        return None;
    }
    match Law::of(case, answer)? {
        // The spec contradicts itself where the canonical text is too long, or has both explosions.
        Law::RoundTrip => {
            let printed = answer.print.as_ref().filter(|printed| **printed != case.text && within_limit(printed))?;
            (!printed.contains("!!!") && succeeds(case)).then(|| Case::bare(Operation::Parse, printed))
        }
        _ if laws == Laws::OfFixtures => None,
        Law::Redeclared => redeclared(case).filter(succeeds),
        Law::Sorted => {
            let Some(Data::List(items)) = &answer.value else { return None };
            let strings: Vec<_> = items.iter().map(|item| item.as_str().map(quote)).collect::<Option<_>>()?;
            let pairs: Vec<_> = strings.windows(2).map(|pair| pair.join(" <= ")).collect();
            let text = format!("false in [{}]", pairs.join(", "));
            (within_limit(&text) && succeeds(case)).then(|| Case::bare(Operation::Evaluate, &text))
        }
        // Only fields have types that their values must fit, and an open typing rule may be read unsoundly.
        Law::Soundness => {
            let check =
                case.context().iter().all(|(key, _)| key == "fields").then(|| case.with_operation(Operation::Check))?;
            let unsound = |rule: Rule| {
                rule.info().is_open() || matches!(rule, Rule::DynOperand | Rule::ItemField | Rule::OverFields)
            };
            let (rules, checks) = observe(&check);
            (checks && !rules.iter().any(unsound)).then_some(check)
        }
    }
}

pub fn broken(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
    let (holds, rule) = match Law::of(case, answer)? {
        Law::RoundTrip => (followed.tree == answer.tree, Rule::RoundTrip),
        Law::Redeclared => (followed == answer, Rule::DeclarationOrder),
        Law::Sorted => (followed.value != Some(true.into()), Rule::SortStrings),
        Law::Soundness => {
            let checked: Type = followed.type_name.as_ref()?.parse().ok()?;
            let kind = answer.value_type.as_ref()?;
            (kind.parse().unwrap_or(Type::list(Type::Dyn)).assignable_to(&checked), Rule::Assignable)
        }
    };
    (!holds).then(|| Cause::wrong(rule.info(), "law"))
}
