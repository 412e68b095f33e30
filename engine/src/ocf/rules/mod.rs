//! The catalogue of rules, and the observer that hears which ones the engine applies.

mod catalogue;

use crate::RuleInfo;
pub use catalogue::Rule;

impl Rule {
    /// The number of rules.
    pub const COUNT: usize = Self::ALL.len();

    /// The rule's ID, text and standing.
    pub fn info(self) -> &'static RuleInfo {
        &catalogue::CATALOGUE[self as usize]
    }

    /// What [`info`](Self::info) gives for each of [`ALL`](Self::ALL).
    pub fn catalogue() -> &'static [RuleInfo] {
        &catalogue::CATALOGUE
    }

    /// The rule with this ID.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.info().id == id)
    }
}

/// Hears each rule that an [`Engine`](super::Engine) applies and each guard that it passes or fails.
///
/// `()` observes nothing and costs nothing. A [`RuleSet`] collects the rules.
pub trait Observer {
    /// False lets the engine skip the work of telling special situations apart.
    const ACTIVE: bool = true;

    /// The engine applied `rule`.
    fn applied(&mut self, rule: Rule);
}

impl Observer for () {
    const ACTIVE: bool = false;

    #[inline]
    fn applied(&mut self, _: Rule) {}
}

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RuleSet([u64; Rule::COUNT.div_ceil(64)]);

impl RuleSet {
    /// Whether `rule` is in the set.
    pub fn contains(&self, rule: Rule) -> bool {
        self.0[rule as usize / 64] >> (rule as usize % 64) & 1 == 1
    }

    /// The rules, in catalogue order.
    pub fn iter(&self) -> impl Iterator<Item = Rule> + use<> {
        self.0.into_iter().enumerate().flat_map(|(word, bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| Rule::ALL[word * 64 + bits.trailing_zeros() as usize])
        })
    }
}

impl Observer for RuleSet {
    #[inline]
    fn applied(&mut self, rule: Rule) {
        self.0[rule as usize / 64] |= 1 << (rule as usize % 64);
    }
}

/// Names that some host language gives a meaning of its own. To a formula they are names like any other.
pub const HOST_NAMES: &[&str] = &[
    "constructor",
    "__proto__",
    "toString",
    "valueOf",
    "hasOwnProperty",
    "length",
    "prototype",
    "__class__",
    "keys",
    "items",
    "values",
    "get",
    "getClass",
    "Count",
    "description",
    "undefined",
    "None",
    "nil",
    "NaN",
    "Infinity",
];

/// Picks `special` when a host language may have claimed `name`, as that is a cause of its own.
pub(super) fn for_name(name: &str, special: Rule, ordinary: Rule) -> Rule {
    if HOST_NAMES.contains(&name) { special } else { ordinary }
}
