//! The order in which an engine applied its rules, and which of them to blame.

use crossroll_engine::{Focus, RuleInfo};

/// When each of `N` rules was last applied. Each language makes it an observer.
#[derive(Clone)]
pub struct Trace<const N: usize> {
    last: [u32; N],
    clock: u32,
}

impl<const N: usize> Default for Trace<N> {
    fn default() -> Self {
        Self { last: [0; N], clock: 0 }
    }
}

impl<const N: usize> Trace<N> {
    pub fn note(&mut self, position: usize) {
        self.clock = self.clock.saturating_add(1);
        self.last[position] = self.clock;
    }

    /// Those of the catalogue `all` that were applied.
    pub fn in_order<R: Copy>(&self, all: &[R]) -> Vec<R> {
        let mut positions: Vec<_> = (0..N).filter(|&position| self.last[position] > 0).collect();
        positions.sort_by_key(|&position| self.last[position]);
        positions.into_iter().map(|position| all[position]).collect()
    }
}

/// The narrowest stated rule, and of those the last; or the first, of edges.
pub fn narrowest<R: Copy>(rules: &[R], info: fn(R) -> &'static RuleInfo) -> Option<R> {
    let mut stated = rules.iter().copied().filter(|&rule| !info(rule).is_open());
    // A fault at an edge changes all that follows it, so there the first is the likelier cause.
    let last = stated.clone().max_by_key(|&rule| info(rule).focus);
    stated.find(|&rule| info(rule).focus == Focus::Edge).or(last)
}
