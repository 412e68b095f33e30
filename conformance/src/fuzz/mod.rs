//! What the fuzz targets and the property tests run: each is a function of some bytes, and panics on a fault.

pub mod differential;
pub mod readers;

use crate::examine::Failure;
use crate::json;
use crate::language::Language;
use crate::protocol::Reply;
use crate::verdict::{Cause, Verdict};
use crossroll_engine::RuleInfo;
use std::panic::{self, AssertUnwindSafe};

/// A law of the built-in engine, with an oracle that does not use the part under test.
pub struct Property<L: Language> {
    /// The name of its fuzz target.
    pub name: &'static str,
    /// The case that a fuzzer's input stands for.
    pub case: fn(&[u8]) -> Option<L::Case>,
    /// It takes any case, and passes one that it says nothing about.
    pub test: fn(&L::Case) -> Tested<L>,
}

pub type Tested<L> = Result<(), Box<Breach<L>>>;

/// How a case breaks a property.
pub struct Breach<L: Language> {
    pub rule: &'static RuleInfo,
    pub why: String,
    /// As much of the right answer as the oracle knows.
    pub expected: L::Answer,
}

impl<L: Language> Property<L> {
    /// The body of a fuzz target.
    pub fn fuzz(&self, input: &[u8]) {
        let Some(case) = (self.case)(input) else { return };
        if let Err(breach) = (self.test)(&case) {
            panic!("{} breaks {}: {}", json::to_string(&case), breach.rule.id, breach.why);
        }
    }

    /// The smallest case that breaks the property as this one does.
    pub fn shrink(&self, case: L::Case) -> Option<Failure<L>> {
        let mut smallest = self.failure(case)?;
        loop {
            let Failure { case, cause, .. } = &smallest;
            let size = survive(|| L::size(case)).unwrap_or(u64::MAX);
            let mut candidates = survive(|| L::reductions(case, L::NEWEST)).ok();
            let smaller = std::iter::from_fn(|| survive(|| candidates.as_mut()?.next()).ok()?)
                .filter(|candidate| survive(|| L::size(candidate) < size) == Ok(true))
                .find_map(|candidate| self.failure(candidate).filter(|failure| failure.cause.key() == cause.key()));
            drop(candidates);
            match smaller {
                Some(smaller) => smallest = smaller,
                None => return Some(smallest),
            }
        }
    }

    fn failure(&self, case: L::Case) -> Option<Failure<L>> {
        let crashed = |message| Reply::failed(Verdict::Crash, message);
        let (cause, expected, actual, note) = match survive(|| (self.test)(&case)) {
            Ok(tested) => {
                let Breach { rule, why, expected } = *tested.err()?;
                let actual = survive(|| L::answer(&case, &L::settings(L::NEWEST, &[])));
                (Cause::wrong(rule, "law"), expected, actual.map_or_else(crashed, Reply::Answer), Some(why))
            }
            Err(message) => (Cause::new(Verdict::Crash, L::general_rule()), Default::default(), crashed(message), None),
        };
        Some(Failure { cause, case, expected, actual, note })
    }
}

/// Here the built-in engine is the one at fault, and whatever calls it may panic.
pub fn survive<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        text.unwrap_or("it panicked").into()
    })
}
