//! The limits that Part A states, and then those of this engine.

/// Bytes of `pack.json`. A pack that is already parsed is measured as compact JSON.
pub const PACK_BYTES: u64 = 1 << 20;
/// Assets in a pack.
pub const ASSETS: usize = 64;
/// Bytes of one asset.
pub const ASSET_BYTES: u64 = 256 << 10;
/// Bytes of all assets together.
pub const TOTAL_ASSET_BYTES: u64 = 4 << 20;
/// Fields of one sheet that are flagged `summary`, and likewise `header`.
pub const FLAGGED_FIELDS: usize = 4;

/// Levels of arrays and objects in any input.
pub const JSON_DEPTH: usize = 127;
/// Levels of brackets, calls and prefix operators in a formula.
pub const FORMULA_DEPTH: usize = 48;
/// Bytes of a version range.
pub const RANGE_BYTES: usize = 1024;
/// Bytes of an archive as it is packed.
pub const ARCHIVE_BYTES: usize = 8 << 20;
/// Files and folders in an archive.
pub const ARCHIVE_ENTRIES: usize = 1024;
/// Supplements in one merge.
pub const SUPPLEMENTS: usize = 64;
/// Steps of one computation. A step is about one byte of a formula read, or one byte of the answer written.
pub const WORK: usize = 8_000_000;
/// Kinds of dice in one value.
pub const DICE_TERMS: usize = 32;
/// Errors that a report lists, and likewise warnings. The rest are counted.
pub const DIAGNOSTICS: usize = 1000;
