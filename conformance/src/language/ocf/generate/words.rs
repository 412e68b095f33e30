//! Text on which the libraries of Go, Python, Java, C#, Swift and JavaScript disagree.

/// Strings that a locale, normalisation, case folding, UTF-16, C strings or number coercion would misjudge.
#[rustfmt::skip]
pub const STRINGS: &[&str] = &[
    "", "a", "b", "ab", "A", "B", "Z", "aa", "a ", " a", " ", "_", "-", "a-b", "a.b", "0", "1", "10", "9", "01", "1.0",
    "true", "null", "1d6", "é", "e\u{301}", "e", "f", "z", "ß", "ss", "İ", "ı", "i", "I", "\u{212a}", "K", "ﬁ", "😀",
    "\u{ffff}", "\u{e000}", "～", "\u{10000}", "a😀", "👩‍🚀", "🇩🇪", "\r\n", "\n", "\t", "\0", "a\0", "\u{ad}", "\u{feff}",
    "\u{fffd}", "'", "\"", "\\", "\\n", "\\u0041", "$&", "%s", "{a}", "<&>", "/",
];

/// Characters outside ASCII that some library takes for a space, a line end, a digit, a letter or punctuation.
#[rustfmt::skip]
pub const CHARACTERS: &[char] = &[
    '\u{80}', '\u{85}', '\u{a0}', '\u{ad}', '\u{1680}', '\u{180e}', '\u{2003}', '\u{200b}', '\u{200d}', '\u{2028}', '\u{2029}',
    '\u{202f}', '\u{3000}', '\u{feff}', '٣', '३', '３', '²', '½', 'Ⅷ', '𝟛', 'é', 'ÿ', 'ª', 'µ', 'ß', 'ſ', 'ı', '\u{212a}', 'д', '名',
    '\u{301}', '‿', '−', '×', '≤', '‘', '“', '（', '\u{d7ff}', '\u{e000}', '\u{fffd}', '\u{ffff}', '\u{10000}', '😀', '\u{10ffff}',
    // Their low byte is a space, a quote, a digit or a letter.
    '\u{120}', '\u{127}', '\u{131}', '\u{161}',
];

/// One token of each kind.
#[rustfmt::skip]
pub const TOKENS: &[&str] = &[
    "1", "a", "(", ")", "[", "]", ",", ".", "-", "!", "?", ":", "+", "1d6", "in", "'s'", "@a", "0.5", "==", "<", "&&", "d6",
    "||", "*", "/", "%", "!=", "<=", ">", ">=", "true", "null", "=", "f(", "0", "dF", "kh", "z",
];

/// What other languages would accept, and what almost is a token.
#[rustfmt::skip]
pub const NEAR_MISSES: &[&str] = &[
    "===", "!==", "<>", "=<", "=>", "**", "//", "^", "&", "|", "~", "<<", ">>", "??", "?.", "?:", "++", "--", "+=", "..", "...",
    ";", "#", "$", "`", "{", "}", "\\", "/*", "/**/", "// c", "# c", "and", "or", "not", "not in", "IN", "is", "mod",
    "True", "FALSE", "Null", "truex", "in1", "_in", "null_", "00", "-0", "010", "09", "0.0", "00.0", "1.", ".1", "1..2", "1.2.3",
    "1e3", "1E3", "1e-3", "1.0e2", "1.e1", "0x1F", "0b1", "0o7", "1_0", "1_0.0", "0.1_1", "1n", "1L", "1u", "1f", "1.0f", "1d", "1.0d", "1m",
    "1,5", "1a", "1_", "1.5a", "9007199254740992", "9007199254740993", "9223372036854775808", "18446744073709551617",
    "9007199254740992.0", "'", "\"", "'a\"", "'''a'''", "'a''b'", "r'a'", "b'a'", "`a`", r"'\'", r"'\\'", r"'\\\'", r"'\u{41}'",
    r"'\u004'", r"'\u00g1'", r"'\u-041'", r"'\u 041'", r"'\u0x41'", r"'\u0_41'", r"'\uu0041'", r"'\U00000041'", r"'\u00411'", r"'\101'",
    r"'\u0027'", r"'\u005c'", r"'\u005cn'", r"'\\u0041'", r"'\u000A'", r"'\uABCD'", r"'\uabcd'", r"'\uD7FF\uE000'", r"'\ud83d\ude00'",
    r"'\udbff\udfff'", r"'\ud800\udc00'", "@", "@@a", "@.a", "@-a", "@:a", "@a.", "@a-", "@a:", "@_", "@1", "@a-1", "@a.B_c", "@if", "@a.in",
    "@true", "@1d6", "@5e-srd-5.1:a-b.c", "@a:b:c", "@a: b", "@a.b:c", "d6", "1d", "1dd6", "1D6", "1df", "1d%%", "1d-6", "1d+6", "1d(6)", "1d6.5",
    "1.5d6", "1d0", "1d00", "0d0", "1d0z", "1d1z", "1d6zz", "1d6Z", "1dFz", "1d%z", "1dF1", "1d%1", "00d6", "1d6d6", "1d6k1", "1d6d1", "1d6KH1",
];

/// Each modifier, in each way that it can be written.
#[rustfmt::skip]
pub const MODIFIERS: &[&str] = &[
    "", "kh", "kh2", "kl", "kl2", "dh", "dh2", "dl", "dl2", "!", "!>2", "!1", "!!", "!!>=3", "!!<2", "r1", "r>3", "ro=1", "ro<=2",
    "min2", "max2", "cs>=2", "cs1", "cf<2", "cf=3",
];
