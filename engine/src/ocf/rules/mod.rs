//! The catalogue of rules, and the observer that hears which ones the engine applies.

mod catalogue;

pub use catalogue::{Observer, Rule, RuleSet};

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
