//! Numbers, strings and dice, drawn mostly from where engines go wrong.

use super::words::{CHARACTERS, STRINGS};
use crate::language::choose::Choose;
use crossroll_engine::ocf::limits::MAX_INT;
use crossroll_engine::ocf::{Die, ModifierKind, quote};
use std::fmt::Write;

/// The edges of 8, 16, 24, 32 and 53 bits, and numbers whose squares are at those of 32, 53 and 64.
#[rustfmt::skip]
pub const INT_EDGES: &[i64] = &[
    0, 1, 2, 7, 128, 46_341, 65_536, 16_777_217, 94_906_265, 94_906_267, (1 << 31) - 1, 1 << 31, (1 << 32) + 1, 1 << 32, 3_037_000_500,
    1_000_000_000_000_001, 1 << 52, MAX_INT - 1, MAX_INT,
];

/// Halves, ties at the seventh place and their neighbours, and the sizes at which printing or precision changes.
#[rustfmt::skip]
pub const DECIMAL_EDGES: &[&str] = &[
    "0.0", "0.5", "1.0", "1.5", "2.5", "0.1", "0.7", "0.499999", "0.500001", "0.999999", "0.4999996", "0.9999995", "1.000001", "0.000001",
    "0.00001", "0.0001", "0.001", "0.0000004", "0.0000005", "0.0000015", "0.0000025", "0.0078125", "0.0234375", "1.0000005", "8.1234565",
    "16777217.5", "10000000.0", "2147483647.5", "2147483648.5", "4294967296.000001", "4503599627.3704965", "8589934591.999999",
    "9007199254.740993", "123456789012.345678", "1000000000000000.5", "4503599627370495.5", "4503599627370497.0", "9007199254740991.0",
    "9007199254740992.0", "10000000000000000.0", "9223372036854775808.0", "18446744073709551616.0", "999999999999999999999.0",
    "100000000000000000000000.0", "123456789012345678901234567890.0", "340282366920938463463374607431768211456.0",
];

/// Not negative, as a literal never is.
pub fn int(u: &mut impl Choose) -> i64 {
    match u.below(16) {
        ..9 => u.below(5) as i64,
        9..13 => u.below(21) as i64,
        13 => u.pick(&[100, 128, 255, 256, 999, 1000, 1001]),
        14 => u.pick(INT_EDGES),
        _ => (u.below(MAX_INT as usize) >> u.below(53)) as i64,
    }
}

pub fn signed_int(u: &mut impl Choose) -> i64 {
    if u.one_in(4) { -int(u) } else { int(u) }
}

/// The text of a decimal literal.
pub fn decimal(u: &mut impl Choose) -> String {
    let whole = |u: &mut _| {
        if Choose::one_in(u, 4) { Choose::below(u, 1 << 36) >> Choose::below(u, 36) } else { Choose::below(u, 4) }
    };
    match u.below(16) {
        ..5 => format!("{}.{}", u.below(4), u.pick(&["5", "0", "25", "1", "2", "75"])),
        5..8 => u.pick(DECIMAL_EDGES).into(),
        8 | 9 => format!("{}.{:06}", whole(u), u.below(1_000_000)),
        // An odd number of 128ths is a tie exactly. Any other seventh digit of 5 is a little above or below one.
        10 => format!("{}.{:07}", whole(u), (2 * u.below(64) + 1) * 78_125),
        11 | 12 => format!(
            "{}.{:06}5{}",
            whole(u),
            u.below(1_000_000) >> u.below(20),
            u.pick(&["", "", "0000000000000001", "01"])
        ),
        13 => format!("{}.{:03}", whole(u), u.below(1000)),
        14 => format!("{}.{:012}", whole(u), u.below(1_000_000_000_000)),
        _ => {
            let zeros = u.pick(&[0, 3, 8, 14, 140, 290, 292]);
            format!("{}{}.0", u.below(1 << 53) >> u.below(50), "0".repeat(zeros))
        }
    }
}

pub fn number(u: &mut impl Choose) -> f64 {
    let magnitude: f64 = decimal(u).parse().unwrap_or(0.0);
    if magnitude != 0.0 && u.one_in(4) { -magnitude } else { magnitude }
}

pub fn string(u: &mut impl Choose) -> String {
    match u.below(8) {
        ..4 => u.pick(&["a", "b", "c", ""]).into(),
        4 | 5 => u.pick(STRINGS).into(),
        6 => [u.pick(STRINGS), u.pick(STRINGS)].concat(),
        _ => [u.pick(&["", "a"]), &u.pick(CHARACTERS).to_string()].concat(),
    }
}

pub fn string_literal(u: &mut impl Choose) -> String {
    let text = string(u);
    match u.below(10) {
        ..8 => quote(&text),
        8 => format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"")),
        _ => format!("'{}'", text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect::<String>()),
    }
}

/// Dice from the `d` on.
pub fn dice_suffix(u: &mut impl Choose) -> String {
    let die = match u.below(16) {
        ..11 => Die::Numbered(u.pick(&[6, 6, 4, 2, 3, 20, 1, 100])),
        11 | 12 => Die::ZeroBased(u.pick(&[10, 3, 2, 1, 100])),
        13 | 14 => Die::Fate,
        _ => Die::Numbered(u.pick(INT_EDGES).max(1)),
    };
    let mut text = match die {
        Die::Numbered(100) if u.one_in(2) => "d%".into(),
        Die::Numbered(sides) => format!("d{sides}"),
        Die::ZeroBased(sides) => format!("d{sides}z"),
        Die::Fate => "dF".into(),
    };
    let mut used: Vec<ModifierKind> = Vec::new();
    for _ in 0..u.pick(&[0, 0, 1, 1, 1, 2, 2, 3, 5]) {
        let kind = u.pick(&ModifierKind::ALL);
        let clashes = used.iter().any(|&other| other == kind || (other.selects() && kind.selects()));
        if (clashes || (kind.explodes() && die == Die::Fate)) && !u.one_in(30) {
            continue;
        }
        used.push(kind);
        modifier(u, kind, die, &mut text);
    }
    text
}

fn modifier(u: &mut impl Choose, kind: ModifierKind, die: Die, text: &mut String) {
    use ModifierKind::*;
    let (low, high) = (die.lowest().max(0), die.highest());
    let target = if u.one_in(30) {
        int(u)
    } else {
        u.pick(&[low, low, low + 1, high, (high - 1).max(0), high / 2, 0, (high + 1).min(MAX_INT)])
    };
    text.push_str(kind.notation());
    _ = match kind {
        _ if kind.selects() && u.one_in(20) => write!(text, "{}", int(u)),
        _ if kind.selects() => write!(text, "{}", u.pick(&["", "1", "2", "2", "3", "0", "12"])),
        Explode | ExplodeCompound if !u.one_in(3) => Ok(()),
        Minimum | Maximum => write!(text, "{target}"),
        // A comparison that nearly every face meets would only ever run into a limit.
        Reroll | Explode | ExplodeCompound if !u.one_in(6) => {
            write!(
                text,
                "{}{target}",
                u.pick(if target > high / 2 { &["", ">", ">=", "="] } else { &["", "<", "<=", "="] })
            )
        }
        _ => write!(text, "{}{target}", u.pick(&["", "=", "<", "<=", ">", ">="])),
    };
}
