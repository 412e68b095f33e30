//! Smaller variations on a case, for the shrinker to try.

mod data;
mod tree;

use super::{Case, Operation};
use crate::language::text;
use crossroll_engine::ocf::{Expression, Formula};
use crossroll_engine::{Data, Version};

/// Roughly, the effort of reading the case. Among equals, small digits and canonical layout win.
pub fn size(case: &Case) -> u64 {
    fn nodes(expression: Expression) -> u64 {
        1 + expression.children().map(nodes).sum::<u64>()
    }
    let (nodes, canonical) = match Formula::parse(&case.text) {
        Ok(formula) => (nodes(formula.expression()), formula.print() == case.text.as_str()),
        Err(_) => (case.text.len() as u64 / 2, false),
    };
    let layout = if canonical { 0 } else { 20 + 10 * case.text.matches(' ').count() as u64 };
    let context: u64 = case.context().iter().map(|(_, value)| 500 + data::size(value)).sum();
    1000 * case.operation as u64 + 500 * nodes + text::size(&case.text) + layout + context
}

pub fn reductions(case: &Case, version: Version) -> impl Iterator<Item = Case> {
    let earlier =
        [Operation::Parse, Operation::Evaluate].into_iter().filter(move |&operation| operation < case.operation);
    let formula = Formula::parse(&case.text).ok();
    let parts = formula.as_ref().map(|formula| tree::Parts::of(formula, version)).unwrap_or_default();
    let canonical = formula.map(|formula| case.with_text(&formula.print()));
    let contexts = data::reductions(Data::Map(case.context().clone())).filter_map(move |context| match context {
        Data::Map(context) if is_complete(case.operation, &context) => {
            Case::new(case.operation, &case.text, context).ok()
        }
        _ => None,
    });
    earlier
        .map(move |operation| case.with_operation(operation))
        .chain(parts.clone().extracted(case))
        .chain(canonical)
        .chain(tree::without_unread_context(case))
        .chain(parts.replaced(case))
        .chain(contexts)
        .chain(text::reductions(case.text.to_string()).map(move |text| case.with_text(&text)))
        .chain(tree::fewer_dice(case))
}

/// An adapter may count on what every published case has.
fn is_complete(operation: Operation, context: &crossroll_engine::Map) -> bool {
    let valued = |fields: &Data| matches!(fields, Data::Map(fields) if fields.iter().all(|(_, field)| field.get("value").is_some()));
    (operation < Operation::Evaluate || context.get("fields").is_none_or(valued))
        && (operation < Operation::Roll || context.get("faces").is_some())
}
