//! Merges supplements into their base.
//!
//! Each goes through three stages, and stops at the first that has an error: its own lint and its `extends`; its
//! contributions; the lint of the result, whose pointers are traced back into the supplement.

mod contribute;
mod lineup;

use super::engine::Core;
use super::json::{Json, Path};
use super::lint::CONTRIBUTIONS;
use super::report::Guards;
use super::{Diagnostic, Engine, Observer, Report, Rule, limits, version};
use contribute::Origins;
use foldhash::HashSet;
use serde::Serialize;
use serde_json::Value;

/// A merged pack, or the errors of the first pack that failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Merged {
    /// The whole result. There is none if the report has an error.
    pub pack: Option<Value>,
    /// Each pointer is into the pack that its diagnostic's [`source`](Diagnostic::source) names.
    #[serde(flatten)]
    pub report: Report,
}

impl<O: Observer> Engine<'_, O> {
    /// Applies `supplements` to `base` in order, whole or not at all. A null `base` is one that is not installed.
    pub fn merge(&mut self, base: &Value, supplements: &[Value]) -> Merged {
        let mut report = Report::default();
        let pack = self.run(|core| core.merge_all(base, supplements, &mut report));
        Merged { pack, report }
    }
}

impl Core<'_> {
    fn merge_all(&mut self, base: &Value, supplements: &[Value], report: &mut Report) -> Option<Value> {
        let is_few = supplements.len() <= limits::SUPPLEMENTS;
        self.require(Rule::OwnLimit, is_few, "", "there are too many supplements").map_err(|r| *report = r).ok()?;
        // A base that is absent or is itself a supplement is the fault of whichever names it.
        let is_unfit = base.is_null() || base.has("extends");
        if supplements.is_empty() || !is_unfit {
            *report = self.lint_pack(base);
            report.absorb(self.require_base(base).err().unwrap_or_default(), 0);
        }
        report.is_ok().then_some(())?;
        let mut pack = None;
        for (n, supplement) in supplements.iter().enumerate() {
            self.apply(Rule::AllOrNothing);
            self.apply_if(Rule::MergeOrder, || n > 0);
            let mut guards = Guards { report: self.lint_pack(supplement), engine: self };
            // Whether the base has the string is about to be known.
            guards.report.warnings.retain(|warning| warning.rule != Rule::BorrowedString);
            check_extends(&mut guards, base, supplement, supplements);
            if guards.report.is_ok() {
                pack = Some(apply(&mut guards, pack.unwrap_or_else(|| base.clone()), supplement, report));
            }
            report.absorb(guards.report, n + 1);
            report.is_ok().then_some(())?;
        }
        self.apply(Rule::MergedIdentity);
        let mut pack = pack.unwrap_or_else(|| base.clone());
        pack.as_object_mut()?.retain(|key, _| !CONTRIBUTIONS.contains(&key.as_str()));
        pack["extends"] = Value::Null;
        Some(pack)
    }
}

fn check_extends(guards: &mut Guards, base: &Value, supplement: &Value, all: &[Value]) {
    let faulty = |pointer: &str| guards.report.errors.iter().any(|error| error.pointer == pointer);
    let [root, extends, id, range, locale] = ["", "/extends", "/extends/id", "/extends/version", "/defaultLocale"];
    let is_unreadable = [root, "/schemaVersion", extends, id].into_iter().any(faulty);
    let has_range = !faulty(range);
    if is_unreadable
        || !guards.check(Rule::NotAlone, supplement.has("extends"), &Path::At(extends), "this is a base pack")
    {
        return;
    }
    let (wanted, offered) = (supplement.at("extends"), base.at("pack"));
    let name = wanted.word("id");
    let is_named = |pack: &Value| pack.at("pack").word("id") == name;
    let chains = if is_named(base) { base.has("extends") } else { all.iter().any(|p| is_named(p) && p.has("extends")) };
    if !guards.check(Rule::NoChain, !chains, &Path::At(id), format_args!("`{name}` is itself a supplement"))
        || !guards.check(
            Rule::BasePresent,
            is_named(base),
            &Path::At(id),
            format_args!("`{name}` is not the base here"),
        )
    {
        return;
    }
    let (allowed, found) = (wanted.text("version").unwrap_or("*"), offered.word("version"));
    let holds = !has_range || version::allows(allowed, found);
    guards.check(Rule::BaseVersion, holds, &Path::At(range), format_args!("the base is {found}, outside {allowed}"));
    let default = base.word("defaultLocale");
    let is_same = supplement.text("defaultLocale").is_none_or(|own| own == default);
    if !is_same {
        // The strings were looked for in the wrong locale, which is the same mistake.
        guards.report.errors.retain(|error| !matches!(error.rule, Rule::StringKey | Rule::DefaultLocale));
    }
    guards.check(
        Rule::SameLocale,
        is_same,
        &Path::At(locale),
        format_args!("the base's default locale is `{default}`"),
    );
}

/// Contributes to `pack`, and lints the result. `so_far` has what is already known of the packs before.
fn apply(guards: &mut Guards, mut pack: Value, supplement: &Value, so_far: &mut Report) -> Value {
    let origins = contribute::all(guards, &mut pack, supplement);
    if !guards.report.is_ok() {
        return pack;
    }
    guards.engine.apply(Rule::MergedClean);
    let merged = guards.engine.lint_pack(&pack);
    let own = &mut guards.report;
    let errors = merged.errors.into_iter();
    own.errors
        .extend(errors.map(|error| trace(&origins, error).unwrap_or_else(|error| blame(&origins, supplement, error))));
    own.warnings.retain(|warning| warning.rule != Rule::LocaleFallback);
    let known: HashSet<_> = own.warnings.iter().map(|warning| (warning.rule, warning.pointer.clone())).collect();
    let is_new_gap = |gap: &Diagnostic| {
        gap.rule == Rule::LocaleFallback
            && !so_far.warnings.iter().any(|old| old.rule == gap.rule && old.pointer == gap.pointer)
    };
    let traced = merged
        .warnings
        .into_iter()
        .filter_map(|w| trace(&origins, w).map_or_else(|w| Some(w).filter(is_new_gap), Some));
    own.warnings.extend(traced.filter(|warning| !known.contains(&(warning.rule, warning.pointer.clone()))));
    own.omitted += merged.omitted;
    so_far.completeness = merged.completeness;
    pack
}

/// Points a diagnostic of the merged pack at the contribution that it is in, if it is in one.
#[allow(clippy::result_large_err)]
fn trace(origins: &Origins, diagnostic: Diagnostic) -> Result<Diagnostic, Diagnostic> {
    let pointer = &diagnostic.pointer;
    let mut ends = pointer.match_indices('/').map(|(end, _)| end).chain([pointer.len()]);
    match ends.find_map(|end| Some(format!("{}{}", origins.places.get(&pointer[..end])?, &pointer[end..]))) {
        Some(pointer) => Ok(Diagnostic { pointer, ..diagnostic }),
        None => Err(diagnostic),
    }
}

/// Finds the place in the supplement that caused an error in the base's part of the merged pack.
fn blame(origins: &Origins, supplement: &Value, error: Diagnostic) -> Diagnostic {
    let pointer = match error.rule {
        Rule::PackBytes | Rule::AssetCount | Rule::TotalBytes | Rule::OwnLimit => return error,
        Rule::SummaryCount | Rule::HeaderCount => {
            let (field, flag) = error.pointer.rsplit_once('/').unwrap_or_default();
            let (fields, _) = field.rsplit_once('/').unwrap_or_default();
            origins.last_flagged.get(&format!("{fields}/{flag}")).cloned()
        }
        _ => None,
    };
    // What the base has can change only by an override, or by a new field that one of its formulas names.
    let cause = if supplement.list("overrideFields").is_empty() { "/addFields" } else { "/overrideFields" };
    let pointer = pointer.unwrap_or_else(|| cause.into());
    let message = format!("{}, at {} in the merged pack", error.message, error.pointer);
    Diagnostic { pointer, message, range: None, suggestion: None, ..error }
}
