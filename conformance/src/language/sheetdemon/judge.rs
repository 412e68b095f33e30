//! Tells a wrong answer from one that Part A permits.

use super::answer::{Note, are_alike};
use super::case::{Operation, Solved};
use super::{Answer, Case, blame, tree};
use crate::language::readings::{self, Trial};
use crate::verdict::{Cause, Verdict};
use crossroll_engine::sheetdemon::{Diagnostic, Rule, Settings};
use serde_json::Value;

/// Part A names these types of field without showing a definition of one.
const UNSHOWN_TYPES: [&str; 5] = ["enum", "resource", "table", "ref", "text"];

/// How an answer departs from ours.
enum Departure {
    /// In a part that this open rule frees.
    Free(Rule),
    /// It breaks this rule, in this way.
    Broken(Rule, &'static str),
}
use Departure::{Broken, Free};

pub fn judge(case: &Case, actual: &Answer) -> Option<Cause> {
    let (rule, kind) = match departure(case, &case.solve(&Settings::DEFAULT), actual)? {
        Free(rule) => return Some(Cause::new(Verdict::Unspecified, rule.info())),
        Broken(rule, kind) => (rule, kind),
    };
    let open = readings::excuse(&Settings::DEFAULT, Rule::info, Settings::with_reading, |settings| {
        let ours = case.solve(settings);
        match departure(case, &ours, actual) {
            None => Trial::Same,
            Some(Free(rule)) => Trial::Freed(rule),
            Some(Broken(..)) => Trial::Different(ours.met.iter().collect()),
        }
    });
    Some(open.map_or(Cause::wrong(rule.info(), kind), |open| Cause::new(Verdict::Unspecified, open.info())))
}

pub fn suspect(case: &Case, verdict: Verdict) -> Cause {
    let ours = case.solve(&Settings::DEFAULT);
    match ours.report.errors.first() {
        Some(_) if !case.operation.checks_packs() => Cause::new(Verdict::Unspecified, Rule::Admission.info()),
        Some(error) => Cause::new(if error.stated { verdict } else { Verdict::Unspecified }, error.rule.info()),
        None => Cause::new(verdict, blame::narrowest(ours.met.iter()).info()),
    }
}

/// The gravest of the departures.
fn departure(case: &Case, ours: &Solved, theirs: &Answer) -> Option<Departure> {
    let found = match (ours.report.errors.as_slice(), theirs.errors()) {
        ([], []) => [in_warnings(ours, theirs), in_completeness(ours, theirs), in_value(case, ours, theirs)],
        ([], [error, ..]) => return Some(unexpected(case, ours, error)),
        (errors, _) if case.operation.checks_packs() => return in_errors(errors, theirs),
        (errors, _) => return in_errors(errors, theirs).map(|_| Free(Rule::Admission)),
    };
    found.into_iter().flatten().min_by_key(|departure| matches!(departure, Free(_)))
}

fn in_errors(ours: &[Diagnostic], theirs: &Answer) -> Option<Departure> {
    let demanded: Vec<_> = ours.iter().map(Note::demanded).collect();
    let stated = ours.iter().find(|error| error.stated);
    if !theirs.errors().is_empty() && theirs.value.as_ref().is_some_and(|value| !value.is_null()) {
        return Some(Broken(Rule::AllOrNothing, "result"));
    } else if are_alike(&demanded, theirs.errors()) {
        return None;
    }
    let Some(stated) = stated else { return Some(Free(ours[0].rule)) };
    if theirs.errors().is_empty() {
        return Some(Broken(stated.rule, "missed-error"));
    }
    // An engine may stop at its first error, and that may be one that ours did not come to.
    let is_garbled = |wanted: &Note| {
        theirs.errors().iter().any(|error| error.code == wanted.code || error.pointer == wanted.pointer)
    };
    let is_named = demanded.iter().any(|wanted| wanted.is_among(theirs.errors()));
    let garbled = ours.iter().zip(&demanded).find(|(_, wanted)| !is_named && is_garbled(wanted));
    Some(garbled.map_or(Free(Rule::DiagnosticForm), |(error, _)| Broken(error.rule, "diagnostic")))
}

/// They refuse what we accept. The parts of the spec that we lack may demand more than Part A does.
fn unexpected(case: &Case, ours: &Solved, error: &Note) -> Departure {
    let lints: Vec<_> = case.packs().map(|pack| Case::lint(pack.clone()).solve(&Settings::DEFAULT)).collect();
    let solved = || lints.iter().chain([ours]);
    let warned = solved().flat_map(|solved| &solved.report.warnings).filter(|warning| !warning.stated);
    let warned = warned.max_by_key(|warning| tree::are_nested(&warning.pointer, &error.pointer));
    let leaned_on = solved().flat_map(|solved| solved.met.iter()).find(|&rule| may_be_refused(rule));
    let is_absent =
        case.operation != Operation::Open && case.packs().all(|pack| pack.pointer(&error.pointer).is_none());
    let open = (warned.map(|warning| warning.rule).or(leaned_on))
        .or((error.code == "LIMIT" && !has_stated_limit(&error.pointer)).then_some(Rule::OwnLimit))
        .or((error.code == "UNKNOWN_REF" && !case.pack["extends"].is_null()).then_some(Rule::Trusted))
        .or(is_absent.then_some(Rule::UsualKey))
        .or(case.packs().any(|pack| is_unshown(pack, &error.pointer)).then_some(Rule::InferredKey));
    open.map_or_else(|| Broken(blame::guard(case, error), "unexpected-error"), Free)
}

/// Forms that we accept with no warning, though Part A does not show them.
fn may_be_refused(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, NullKey | InferredKey | LookupCall | LooseName | LooseType | UnknownForm | Logic | Division)
        || matches!(rule, Library | Accessor | ShiftedAnchor | OverrideKeys | LockChoice)
}

fn has_stated_limit(pointer: &str) -> bool {
    pointer.starts_with("/assets") || matches!(tree::last_step(pointer), "summary" | "header")
}

/// Whether a pointer leads into a field of one of the [`UNSHOWN_TYPES`].
fn is_unshown(pack: &Value, pointer: &str) -> bool {
    let ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]);
    let mut objects = ends.filter_map(|end| pack.pointer(&pointer[..end]));
    objects.any(|object| object["field"].is_null() && UNSHOWN_TYPES.iter().any(|name| object["type"] == *name))
}

fn in_warnings(ours: &Solved, theirs: &Answer) -> Option<Departure> {
    let warnings = &ours.report.warnings;
    let demanded: Vec<_> = warnings.iter().map(Note::demanded).collect();
    let missed = warnings.iter().zip(&demanded).find(|(ours, note)| ours.stated && !note.is_among(theirs.warnings()));
    if let Some((warning, _)) = missed {
        return Some(Broken(warning.rule, "missed-warning"));
    }
    let inferred = warnings.iter().find(|warning| !warning.stated).map(|warning| warning.rule);
    (!are_alike(&demanded, theirs.warnings())).then(|| Free(inferred.unwrap_or(Rule::DiagnosticForm)))
}

/// An engine may leave completeness to its registry.
fn in_completeness(ours: &Solved, theirs: &Answer) -> Option<Departure> {
    let theirs = theirs.completeness.as_ref()?;
    let pairs = ours.report.completeness.iter().filter_map(|(locale, &ours)| Some((ours, *theirs.get(locale)?)));
    let (percent, _) = pairs.filter(|&(ours, theirs)| f64::from(ours) != theirs).max_by_key(|pair| pair.0)?;
    let is_stated = percent == 100 && ours.report.warnings.iter().all(|warning| warning.stated);
    Some(if is_stated { Broken(Rule::LocaleFallback, "result") } else { Free(Rule::Completeness) })
}

fn in_value(case: &Case, ours: &Solved, theirs: &Answer) -> Option<Departure> {
    let freeing = |pointer: &str| {
        let parts = ours.inferred.iter().filter(|(part, _)| tree::are_nested(part, pointer));
        // A merge has no map of its inferred parts, and just this one.
        let shifted = ours.met.contains(Rule::ShiftedAnchor) && pointer.contains("/layout/");
        let mut rules =
            parts.flat_map(|(_, rules)| rules.iter().copied()).chain(shifted.then_some(Rule::ShiftedAnchor));
        rules.find(|rule| rule.info().readings().is_empty())
    };
    let differences = tree::differences(ours.value.as_ref()?, theirs.value.as_ref().unwrap_or(&Value::Null));
    match differences.iter().find(|pointer| freeing(pointer).is_none()) {
        Some(pointer) => Some(Broken(blame::part(case, ours, pointer), "result")),
        None => freeing(differences.first()?).map(Free),
    }
}
