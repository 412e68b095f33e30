//! This engine's limits. The documentation has none, so going past one is no other engine's fault.

/// Bytes in the text of one definition.
pub const MAX_LENGTH: usize = 100_000;
/// Parameters of one function.
pub const MAX_PARAMETERS: usize = 255;
/// How deep brackets, arguments, branches and operands may nest. It bounds the parser's stack.
///
/// A chain that groups from the left, such as `1 + 2 + 3`, does not nest.
pub const MAX_NESTING: usize = 512;
/// Calls in progress at one time.
pub const MAX_CALL_DEPTH: usize = 2048;
/// Work for one call from outside. Entering a function costs one for each of its parameters and expressions.
pub const MAX_WORK: usize = 1_000_000;
