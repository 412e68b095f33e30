//! Formulas that mostly reach a value, grown from templates.
//!
//! In a template, `$` and a letter is a hole for an expression of that sort (see [`Sort`]). `^` is a hole for a list
//! whose element is then `x`. `~c`, `~f`, `~v`, `~p` and `~g` enter the arguments of an aggregate over copies, fields
//! (condition, value), picks and grants. `#` and a letter is a literal. The names are those that `context` furnishes.

use super::super::Operation;
use super::values;
use crate::language::choose::Choose;
use arbitrary::Unstructured;
use crossroll_engine::ocf::{Function, HOST_NAMES};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Int,
    Decimal,
    Bool,
    String,
    Dice,
    Ints,
    Decimals,
    Strings,
    /// A list of objects.
    Rows,
    /// Null, objects, mixed and nested lists.
    Other,
}

use Sort::*;

impl Sort {
    const ALL: [Sort; 10] = [Int, Decimal, Bool, String, Dice, Ints, Decimals, Strings, Rows, Other];

    /// `N` is a number, `K` a sort key, `L` any list, `A` anything; `=` repeats the sort of the hole before it.
    fn of(letter: char, previous: Sort, u: &mut Unstructured) -> Sort {
        match letter {
            'N' => u.pick(&[Int, Decimal]),
            'K' => u.pick(&[Int, Decimal, String]),
            'L' => u.pick(&[Ints, Ints, Decimals, Strings, Rows]),
            'A' => u.pick(&[Int, Int, Decimal, Bool, String, String, Ints, Decimals, Strings, Other]),
            '=' => previous,
            _ => Self::ALL["IDBSRJETWO".find(letter).expect("templates use known sorts")],
        }
    }

    #[rustfmt::skip]
    fn leaves(self) -> &'static [&'static str] {
        match self {
            Int => &["#i", "#i", "#i", "#i", "-#i", "n", "a.b", "item.n", "item.m.k", "slot"],
            Decimal => &["#d", "#d", "#d", "#d", "-#d", "w", "item.w"],
            Bool => &["true", "false", "true", "false", "ok", "item.ok", "has(item.n)", "has(self.nope)", "has(item.z)"],
            String => &["#s", "#s", "#s", "#s", "s", "e", "k.id", "item.s", "@a", "@p-1:a.b"],
            Dice => &["#c#r", "#c#r", "#c#r", "#c#r", "#c#r", "dmg"],
            Ints => &["[#i, #i, #i]", "[#i, -#i]", "[#i]", "[]", "[#i, #i, #i, #i, #i]", "item.l", "item.gaps"],
            Decimals => &["[#d, #d]", "[#d, #i, -#d]", "[#i, #d]", "item.ws"],
            Strings => &["[#s, #s]", "[#s, #s, #s]", "[#s]", "tags", "item.tags"],
            Rows => &["item.rows"],
            Other => &["null", "item.z", "item.m", "item.rows[0]", "[null]", "[#i, #s]", "[[#i], []]", "[#i, null]", "[true]", "item.mix",
                "nope", "item.nope", "item.#h", "#h", "[1d6]", "self"],
        }
    }

    #[rustfmt::skip]
    fn templates(self) -> &'static [&'static str] {
        match self {
            Int => &[
                "$I + $I", "$I - $I", "$I * $I", "$I % $I", "-$I", "$B ? $I : $I", "$J[#c]", "$J[$I]", "$W[#c].n", "min($I, $I)", "max($I, $I, $I)",
                "abs($I)", "floor($N)", "ceil($N)", "round($N)", "trunc($N)", "size($L)", "size($S)", "count($J, $N)", "count($L, $A)",
                "indexOf($T, $S)", "indexOf($E, $N)", "maxOf($R)", "minOf($R)", "countOf($R)", "countEquipped(#t)", "countState(#k)",
                "sumState(#t, 'n')", "itemField(#t, 'n', $I)", "itemField(#t, 'n')", "countList(^L, $B)", "sumList(^L, $I)", "sumList(^J, $I, $B)",
                "maxList(^L, $I, $B)", "minList(^J, $I)", "countCopies(~c$B)", "sumCopies(~c$I, $B)", "maxCopies(~c$I)", "minCopies(~c$I, $B)",
                "countFields(~f$B)", "sumFields(~v$I, ~ff.type == 'integer')", "maxFields(~v$I, ~f$B)", "minFields(~v$I)", "countPicks(~p$B)",
                "countGrants(~g$B)",
            ],
            Decimal => &[
                "$D + $N", "$N - $D", "$D * $N", "$I * $D", "$N / $N", "$I / 128", "$N / 2", "$D * 0.5", "$I / 10000000", "-$D", "$B ? $D : $N", "$E[#c]",
                "min($N, $D)", "max($D, $N, $N)", "abs($D)", "itemField(#t, 'w', $D)", "sumList(^E, $N)", "sumList(^L, $D, $B)", "maxList(^E, $N)",
                "minList(^E, $N, $B)", "sumCopies(~c$D)", "maxCopies(~c$N, $B)", "minCopies(~c$N)", "sumFields(~v$N, ~f$B)", "minFields(~v$N, ~f$B)",
            ],
            Bool => &[
                "$K < $=", "$K <= $=", "$K > $=", "$K >= $=", "$N < $N", "$N >= $N", "$A == $=", "$A != $=", "$A == $A", "$N == $N", "$N in $J",
                "$S in $T", "$A in $L", "$B && $B", "$B || $B", "!$B", "$B ? $B : $B", "has($W[#c].n)", "has(item.m.k)", "has($A.k)", "has([item.m][0].n)", "has(item.#h)", "has(n)",
                "hasChoice(#t)",
            ],
            String => &["$S + $S", "string($I)", "string($B)", "string($S)", "$T[#c]", "$B ? $S : $S", "itemField($S, 's', $S)"],
            Dice => &[
                "$R + $R", "$R - $R", "$R + $I", "$I - $R", "$R - $I", "-$R", "$R * #c", "$I * $R", "($I)#r", "dieOf($R)", "dieOf($R, $I)",
                "$B ? $R : $R", "$B ? $I : $R", "[$R, $R][#c]",
            ],
            Ints => &[
                "[$I, $I]", "$J + $J", "$B ? $J : $J", "filterList(^J, $B)", "mapList(^L, $I)", "sortList($J)", "sortList(^J, $K)", "picksOf('n')",
            ],
            Decimals => &["[$D, $N]", "$E + $J", "filterList(^E, $B)", "mapList(^L, $D)", "sortList($E)", "sortList(^E, $N)"],
            Strings => &[
                "[$S, $S]", "$T + $T", "filterList(^T, $B)", "mapList(^L, $S)", "sortList($T)", "sortList(^T, $K)", "itemTags(#t)", "picksOf(#t)",
                "picksOf(#t, #t)", "picksOf('rules', #t)", "picksOf('p:rules', #t)", "grantedPicksOf(#t, #t)",
            ],
            Rows => &["filterList(^W, $B)", "sortList(^W, $K)", "$W + $W"],
            Other => &[
                "[$A, $A]", "[$L]", "mapList(^L, $A)", "$A.k", "$A[$A]", "#f($A)", "#f($A, $A)", "#f($L, $A, $A)", "#f()", "fieldOf('a.{b}', $A)",
                "fieldId('{a}.{b}', $S, $I)", "keysOf(#t)", "$B ? $A : $A",
            ],
        }
    }
}

/// What the aggregates around a hole have bound.
#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Nothing,
    Element(Sort),
    Named(char),
}

impl Bound {
    #[rustfmt::skip]
    fn leaves(self, sort: Sort) -> &'static [&'static str] {
        match (self, sort) {
            (Bound::Element(Ints), Int) => &["x", "x", "x", "i"],
            (Bound::Element(Decimals), Decimal) | (Bound::Element(Strings), String) | (Bound::Element(_), Other) => &["x"],
            (Bound::Element(Rows), Int) => &["x.n", "x.n", "i"],
            (Bound::Element(Rows), Decimal) => &["x.w"],
            (Bound::Element(Rows), String) => &["x.s"],
            (Bound::Element(Rows), Bool) => &["has(x.n)", "(x.n > 1)"],
            (Bound::Element(Strings), Bool) => &["(x > 'a')", "(i != 1)"],
            (Bound::Element(_), Bool) => &["(x > 1)", "(x != 0)", "(i > 0)"],
            (Bound::Element(_), Int) => &["i"],
            (Bound::Named('c'), Int) => &["copy.quantity", "copy.state.n"],
            (Bound::Named('c'), Decimal) => &["copy.fields.w"],
            (Bound::Named('c'), Bool) => &["copy.equipped", "copy.state.on", "has(copy.state.n)", "(copy.type == 'a')"],
            (Bound::Named('c'), String) => &["copy.type", "copy.id", "copy.item"],
            (Bound::Named('c'), Strings) => &["copy.tags", "copy.templates"],
            (Bound::Named('v'), Int | Decimal) => &["f.value"],
            (Bound::Named('f' | 'v'), Bool) => &["('a' in f.tags)", "(f.type == 'integer')", "(f.type == 'decimal')", "(f.id != 'n')"],
            (Bound::Named('f' | 'v'), String) => &["f.id", "f.type"],
            (Bound::Named('f' | 'v'), Strings) => &["f.tags"],
            (Bound::Named('p'), Bool) => &["pick.state.on", "(pick.type == 'a')", "('a' in pick.tags)", "has(pick.fields.w)"],
            (Bound::Named('p'), String) => &["pick.item", "pick.type"],
            (Bound::Named('g'), Bool) => &["grant.state.on", "(grant.type == 'a')", "('a' in grant.tags)", "(grant.fields.w > 1)"],
            (Bound::Named('g'), String) => &["grant.item", "grant.type"],
            _ => &[],
        }
    }
}

struct Writer<'u, 'd> {
    u: &'u mut Unstructured<'d>,
    features: u64,
    /// One hole in this many gets any sort at all.
    misfit_odds: usize,
    /// Whether operators may meet with no parentheses between them.
    careless: bool,
    out: std::string::String,
}

pub fn formula(u: &mut Unstructured, features: u64, operation: Operation) -> std::string::String {
    let sort = if operation == Operation::Roll {
        Dice
    } else {
        u.pick(&[Int, Int, Int, Decimal, Decimal, Bool, Bool, String, Dice, Ints, Decimals, Strings, Rows, Other])
    };
    let depth = u.pick(if operation == Operation::Roll { &[0, 0, 0, 1, 1, 2] } else { &[1, 1, 2, 2, 2, 3] });
    let misfit_odds = u.pick(&[200, 200, 200, 5]);
    let careless = u.one_in(if operation == Operation::Parse { 2 } else { 12 });
    let mut writer = Writer { u, features, misfit_odds, careless, out: std::string::String::with_capacity(64) };
    writer.expression(sort, depth, Bound::Nothing, false);
    writer.out
}

impl Writer<'_, '_> {
    fn expression(&mut self, sort: Sort, depth: usize, bound: Bound, is_operand: bool) {
        let sort = if self.u.one_in(self.misfit_odds) { self.u.pick(&Sort::ALL) } else { sort };
        let Some(template) = (depth > 0).then(|| self.template(sort, bound)).flatten() else {
            let (own, plain) = (bound.leaves(sort), sort.leaves());
            // A field function's condition may name nothing but `f`; the first leaves of most sorts are literals.
            let plain = if bound == Bound::Named('f') { &plain[..plain.len().min(3)] } else { plain };
            let leaves = if own.is_empty() || self.u.one_in(4) { plain } else { own };
            let leaf = self.u.pick(leaves);
            return self.fill(leaf, 0, bound);
        };
        let is_loose = template.starts_with(['$', '-', '!']) && !template.ends_with([']', 'n', 'k']);
        let wrapped = (is_operand && is_loose && !self.careless) || self.u.one_in(40);
        self.out.extend(wrapped.then_some('('));
        self.fill(template, depth - 1, bound);
        self.out.extend(wrapped.then_some(')'));
    }

    /// One that is switched on, and bound here.
    fn template(&mut self, sort: Sort, bound: Bound) -> Option<&'static str> {
        (0..6).find_map(|_| {
            let position = self.u.below(sort.templates().len());
            let template = sort.templates()[position];
            let nests = bound != Bound::Nothing
                && (template.contains(['^', '~']) || template.starts_with("sort"))
                && !template.contains("~p");
            let enabled = self.features >> ((position + 7 * sort as usize) % 64) & 1 == 1;
            (enabled && (!nests || self.u.one_in(20))).then_some(template)
        })
    }

    fn fill(&mut self, template: &str, depth: usize, mut bound: Bound) {
        let (mut rest, mut sort) = (template, Int);
        let is_call = template.ends_with(')');
        while let Some(at) = rest.find(['$', '^', '~', '#']) {
            self.out.push_str(&rest[..at]);
            let (mark, letter) = (rest.as_bytes()[at], char::from(rest.as_bytes()[at + 1]));
            rest = &rest[at + 2..];
            match mark {
                b'~' => bound = Bound::Named(letter),
                b'#' => self.literal(letter),
                _ => {
                    sort = Sort::of(letter, sort, self.u);
                    let depth = if self.u.one_in(3) { 0 } else { depth };
                    self.expression(sort, depth, bound, !is_call);
                    if mark == b'^' {
                        bound = Bound::Element(sort);
                    }
                }
            }
        }
        self.out.push_str(rest);
    }

    fn literal(&mut self, letter: char) {
        let u = &mut *self.u;
        let text = match letter {
            'i' => values::int(u).to_string(),
            'd' => values::decimal(u),
            's' => values::string_literal(u),
            'r' => values::dice_suffix(u),
            'c' => u.pick(&["1", "1", "2", "2", "3", "4", "0", "0", "1", "2", "3", "14"]).into(),
            't' => u.pick(&["'a'", "'a'", "'a'", "'b'", "'b'", "'c'"]).into(),
            'k' => u.pick(&["'on'", "'on'", "'nope'"]).into(),
            'h' => u.pick(HOST_NAMES).into(),
            _ => u.pick(Function::ALL).name().into(),
        };
        self.out.push_str(&text);
    }
}
