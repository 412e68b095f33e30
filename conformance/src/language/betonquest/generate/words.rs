//! The spellings that generators choose from.

pub const NAMES: &[&str] = &["a", "b", "c", "level", "x1", "maxHp", "min", "e"];
pub const IDS: &[&str] = &["g", "double", "2x", "abs", "Tax"];
pub const ODD_IDS: &[&str] = &["add_bonus", "a_1", "town>g", "a.b", "a-b", "_a", "é", "a b", "true", "12"];

pub const NUMBERS: &[&str] = &["0", "1", "2", "3", "10", "0.5", "1.5", "2.5", "0.1", "100", "007", "1.50", "0.0"];

/// Where a number stops fitting a type, or changes its notation.
pub const EDGE_NUMBERS: &[&str] = &[
    "0.49999999999999994",
    "0.001",
    "0.0001",
    "9999999",
    "10000000",
    "16777217",
    "2147483647",
    "2147483648",
    "4503599627370497",
    "9007199254740993",
    "9223372036854775807",
    "9223372036854775808",
    "10000000000000000000.0",
];

/// What a string may hold. Many look like a number or a boolean to some parser.
pub const STRINGS: &[&str] = &[
    "",
    "a",
    "true",
    "false",
    "True",
    "TRUE",
    "FALSE",
    " true",
    "yes",
    "0",
    "1",
    "5",
    "-5",
    "0.5",
    "-0.5",
    "007",
    "-0",
    "-0.0",
    "+5",
    ".5",
    "5.",
    " 5",
    "5 ",
    "5\n",
    "1e3",
    "1.0E7",
    "5d",
    "5f",
    "0x10",
    "1_000",
    "1,5",
    "--5",
    "-",
    ".",
    "1.2.3",
    "NaN",
    "Infinity",
    "-Infinity",
    "٥",
    "é😀",
    "a=b",
    "a,b)",
    "{g}",
    "\\",
    "a\\n",
    "9223372036854775808",
    "-9223372036854775808",
    "-9223372036854775809",
];

/// Arguments that are no string, as JSON.
pub const ARGUMENTS: &[&str] =
    &["0", "1", "-1", "2", "7", "-7", "true", "false", "0.0", "-0.0", "0.5", "-0.5", "2.5", "-2.5", "3.0", "0.1"];

pub const EDGE_ARGUMENTS: &[&str] = &[
    "2147483647",
    "-2147483648",
    "9007199254740993",
    "4611686018427387904",
    "9223372036854775807",
    "-9223372036854775808",
    "1e19",
    "-1e19",
    "1e23",
    "1.7976931348623157e308",
    "5e-324",
];

/// Expressions for each kind of value that an operator can meet.
pub const OPERANDS: &[&str] = &[
    "0",
    "1",
    "2",
    "7",
    "0.5",
    "2.5",
    "(-0)",
    "(-1)",
    "(-7)",
    "(-2.5)",
    "true",
    "false",
    "\"3\"",
    "\"a\"",
    "\"true\"",
    "\"\"",
    "round(3)",
    "round(0)",
    "(0 / 0)",
    "(1 / 0)",
    "(-1 / 0)",
    "(2 ^ 63)",
    "(2 ^ 1023)",
    "round(2 ^ 62)",
];

pub const TOKENS: &[&str] =
    &["1", "a", "\"s\"", "true", "-", "!", "+", "^", "<", "=", "&", "?", ":", ",", "(", ")", "abs", "{g}"];

/// What other languages have, and what a slip of the hand gives.
pub const NEAR_MISSES: &[&str] = &[
    "==", "<>", "&&", "||", "**", "//", "=>", "=<", "< =", "! =", "'a'", "\"", "{", "}", "{}", "{ g }", "[1]", "()",
    ".5", "5.", "1e3", "1.2.3", "0x1F", "1_0", "a_b", "a.b", "True", "pi", "null", "and", "not", "#", ";", "%a%", "é",
    "٥", "\u{b}", "\u{c}", "\u{a0}", "\u{2003}", "\u{feff}", "\0", "😀",
];
