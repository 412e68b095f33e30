//! Names the rule that a wrong answer breaks. Shrinking takes away the rules that have no part in it.

use super::answer::Note;
use super::case::{Operation, Solved};
use super::{Case, tree};
use crate::language::trace;
use crossroll_engine::sheetdemon::{Rule, Settings};
use serde_json::json;

pub fn narrowest(rules: impl Iterator<Item = Rule>) -> Rule {
    // What finds a sheet or a name is met by every case, and seldom at fault.
    let telling = rules.filter(|rule| !matches!(rule, Rule::SheetRef | Rule::Name | Rule::Scope | Rule::NotAlone));
    trace::narrowest(&telling.collect::<Vec<_>>(), Rule::info).unwrap_or(Rule::ValueKind)
}

/// The guard behind an error that ours does not give: the one that ours fails once that value is spoilt.
pub fn guard(case: &Case, error: &Note) -> Rule {
    let packs =
        ["/pack".to_owned()].into_iter().chain((0..case.supplements.len()).map(|n| format!("/supplements/{n}")));
    let junk = [json!("nothing"), json!("No thing +"), json!(1 << 30)];
    let spoilt =
        packs.flat_map(|pack| junk.clone().map(|junk| case.with(&(pack.clone() + &error.pointer), Some(junk))));
    let errors = spoilt.flatten().flat_map(|case| case.solve(&Settings::DEFAULT).report.errors);
    let at_pointer = errors.filter(|ours| ours.stated && ours.pointer == error.pointer);
    let likeliest = at_pointer.min_by_key(|ours| (ours.code != error.code, ours.rule == Rule::ValueKind));
    likeliest.map_or(Rule::ValueKind, |ours| ours.rule)
}

/// The rule behind the part of a value at `pointer`.
pub fn part(case: &Case, ours: &Solved, pointer: &str) -> Rule {
    use Rule::*;
    let first = pointer.split('/').nth(1).unwrap_or_default();
    // Each list starts with the rule to name if none of the others was met.
    let suspects: &[Rule] = match (case.operation, first, tree::last_step(pointer)) {
        (Operation::ResolveLayout, _, "nodeId") => &[ExplicitId, ContentId, SingletonId, StructuralId],
        (Operation::ResolveLayout, _, "visible") => &[Visible, InheritHidden],
        (Operation::ResolveLayout, _, "readOnly") => &[ReadOnly, InheritReadOnly],
        (Operation::ResolveLayout, _, "span") => &[DefaultSpan, Span],
        (Operation::ResolveLayout, ..) => &[DocumentOrder],
        (Operation::Merge, "strings", _) => &[MergeStrings, MetadataStrings],
        (Operation::Merge, "assets", _) => &[AssetCollision],
        (Operation::Merge, "lookups" | "rolls" | "effects" | "itemTemplates", _) => &[Append],
        (Operation::Merge, "sheets", _) if pointer.contains("/layout") => &[NoAnchor, SectionAnchor, MergeOrder],
        (Operation::Merge, "sheets", _) => &[NoAnchor, FieldAnchor, Override, MergeOrder],
        (Operation::Merge, ..) => &[MergedIdentity],
        (Operation::Lock, ..) => &[Lock],
        _ => return narrowest(ours.met.iter()),
    };
    suspects.iter().copied().rfind(|&rule| ours.met.contains(rule)).unwrap_or(suspects[0])
}
