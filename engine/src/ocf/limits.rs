//! The spec's safety limits, and the few that this engine adds.

/// The largest int, 2^53 - 1. The smallest is its negation.
pub const MAX_INT: i64 = (1 << 53) - 1;
/// Characters in a formula's text.
pub const MAX_LENGTH: usize = 4096;
/// Depth of a formula's tree.
pub const MAX_DEPTH: usize = 64;
/// Dice in one term.
pub const MAX_DICE: usize = 1000;
/// Rerolls in one term.
pub const MAX_REROLLS: usize = 100;
/// Explosions in one term.
pub const MAX_EXPLOSIONS: usize = 100;

/// Ours: how deep parentheses, brackets and operators may nest in text. It bounds the parser's stack.
pub const MAX_NESTING: usize = 255;
/// Ours: the size of a value that a formula builds, counting each element, dice term and byte of text at any depth.
pub const MAX_VALUE_SIZE: usize = 100_000;
/// Ours: how deep the lists that a formula builds may nest.
pub const MAX_VALUE_DEPTH: usize = 100;
/// Ours: packs in a ruleset.
pub const MAX_PACKS: usize = 1000;
/// Ours: how deep a pack's documents may nest.
pub const MAX_PACK_DEPTH: usize = 100;
/// Ours: the values that expanding families may make, counting a long string as several.
pub const MAX_EXPANSION: usize = 2_000_000;
/// Ours: how many fields all of a ruleset's field aggregates and family patterns may go over.
pub const MAX_RULESET_WORK: usize = 20_000_000;
