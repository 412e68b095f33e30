//! The search for readings of open rules under which another engine's answer is right.

use crossroll_engine::RuleInfo;
use std::collections::VecDeque;

/// A case with more combinations of readings than this is too open to blame anyone.
const MAX_COMBINATIONS: usize = 3000;

/// How the built-in engine's answer under some readings compares with the other engine's.
pub enum Trial<R> {
    Same,
    /// They differ only in a part that this rule frees.
    Freed(R),
    /// They differ, and these rules were met on the way.
    Different(Vec<R>),
}

/// The open rule under which the answer is right. Fewer departures from our own readings are tried first.
pub fn excuse<R: Copy + PartialEq, S: Clone>(
    ours: &S,
    info: fn(R) -> &'static RuleInfo,
    with_reading: fn(S, R, usize) -> S,
    mut trial: impl FnMut(&S) -> Trial<R>,
) -> Option<R> {
    // Each entry has its settings, the rules that it may no longer vary, and the rule that it varied first.
    let mut queue = VecDeque::from([(ours.clone(), Vec::new(), None)]);
    let mut combinations = 0;
    while let Some((settings, mut fixed, varied)) = queue.pop_front() {
        let met = match trial(&settings) {
            Trial::Different(met) if combinations <= MAX_COMBINATIONS => met,
            Trial::Freed(freeing) => return varied.or(Some(freeing)),
            _ => return varied,
        };
        for rule in met {
            let readings = 1..info(rule).readings().len();
            if !readings.is_empty() && !fixed.contains(&rule) {
                fixed.push(rule);
                combinations += readings.len();
                queue.extend(readings.map(|reading| {
                    (with_reading(settings.clone(), rule, reading), fixed.clone(), varied.or(Some(rule)))
                }));
            }
        }
    }
    None
}
