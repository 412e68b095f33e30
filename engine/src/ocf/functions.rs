//! The standard library: each function's arguments, binding and result, for both the checker and the evaluator.

use super::Rule;
use super::types::Kinds;
use std::ops::RangeInclusive;

/// What a function takes in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Param {
    /// A value of one of these kinds.
    Of(Kinds),
    /// A string literal.
    Literal,
    /// A name or member, which is not evaluated.
    Path,
    /// An aggregate's condition.
    Condition,
    /// An aggregate's value or key, of one of these kinds for each element.
    Each(Kinds),
}

impl Param {
    #[inline]
    pub fn kinds(self) -> Kinds {
        match self {
            Param::Of(kinds) | Param::Each(kinds) => kinds,
            Param::Literal => Kinds::STRING,
            Param::Path => Kinds::ANY,
            Param::Condition => Kinds::BOOL,
        }
    }
}

/// What a function's place must provide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    Character,
    Choices,
    /// A character, outside activation conditions.
    Activations,
    Owner,
    Pack,
}

/// A function's static type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gives {
    Int,
    Bool,
    String,
    Dice,
    Strings,
    List,
    /// `dyn` if any argument is, else decimal if any is, else int.
    Widest,
    /// The type of the third argument, else `dyn`.
    Default,
    Field,
    Keys,
    Aggregate(Source, Reducer),
}

/// What an aggregate goes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    List,
    Copies,
    Fields,
    Picks,
    Grants,
}

impl Source {
    /// The root that is bound to each element.
    pub fn root(self) -> &'static str {
        ["x", "copy", "f", "pick", "grant"][self as usize]
    }

    pub fn rule(self) -> Rule {
        [Rule::OverList, Rule::OverCopies, Rule::OverFields, Rule::OverPicks, Rule::OverGrants][self as usize]
    }

    /// Whether it may stand inside another aggregate.
    pub fn nests(self) -> bool {
        matches!(self, Source::Picks | Source::Grants)
    }
}

/// What an aggregate makes of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reducer {
    Count,
    Sum,
    Max,
    Min,
    Filter,
    Map,
    Sort,
}

#[derive(Debug)]
pub(super) struct Signature {
    pub name: &'static str,
    /// The last one repeats, if the arity allows more.
    pub params: &'static [Param],
    pub arity: RangeInclusive<usize>,
    pub needs: Needs,
    pub gives: Gives,
    pub rule: Rule,
}

impl Signature {
    #[inline]
    pub fn param(&self, position: usize) -> Param {
        self.params[position.min(self.params.len() - 1)]
    }
}

const MANY: usize = usize::MAX;
const ANY: Param = Param::Of(Kinds::ANY);
const INT: Param = Param::Of(Kinds::INT);
const NUMBER: Param = Param::Of(Kinds::NUMBER);
const STRING: Param = Param::Of(Kinds::STRING);
const LIST: Param = Param::Of(Kinds::LIST);
const DICE: Param = Param::Of(Kinds::ROLLABLE);
const SIZED: Param = Param::Of(Kinds::LIST.or(Kinds::STRING));
const KEY: Param = Param::Of(Kinds::INT.or(Kinds::STRING));
const PRINTABLE: Param = Param::Of(Kinds::INT.or(Kinds::STRING).or(Kinds::BOOL));
const LITERAL: Param = Param::Literal;
const PATH: Param = Param::Path;
const WHERE: Param = Param::Condition;
const VALUE: Param = Param::Each(Kinds::NUMBER);
const MAPPED: Param = Param::Each(Kinds::ANY);
const SORT_KEY: Param = Param::Each(Kinds::ORDERED);

macro_rules! library {
    ($($function:ident $name:literal $arity:expr, [$($param:ident),*] -> $gives:ident $(($source:ident, $reducer:ident))?,
        $needs:ident, $rule:ident;)*) => {
        /// A function of the standard library.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Function { $(#[doc = concat!("`", $name, "`")] $function,)* }

        impl Function {
            /// Every function.
            pub const ALL: &[Function] = &[$(Function::$function,)*];

            /// The function with this name.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Function::$function),)*
                    _ => None,
                }
            }
        }

        static SIGNATURES: [Signature; Function::ALL.len()] = [$(Signature {
            name: $name,
            params: &[$($param),*],
            arity: $arity,
            needs: Needs::$needs,
            gives: Gives::$gives $((Source::$source, Reducer::$reducer))?,
            rule: Rule::$rule,
        },)*];
    };
}

library! {
    Min            "min"            1..=MANY, [NUMBER]               -> Widest,                   Nothing,     MinMax;
    Max            "max"            1..=MANY, [NUMBER]               -> Widest,                   Nothing,     MinMax;
    Floor          "floor"          1..=1,    [NUMBER]               -> Int,                      Nothing,     Floor;
    Ceil           "ceil"           1..=1,    [NUMBER]               -> Int,                      Nothing,     Ceil;
    Round          "round"          1..=1,    [NUMBER]               -> Int,                      Nothing,     Round;
    Trunc          "trunc"          1..=1,    [NUMBER]               -> Int,                      Nothing,     Trunc;
    Abs            "abs"            1..=1,    [NUMBER]               -> Widest,                   Nothing,     Abs;
    Size           "size"           1..=1,    [SIZED]                -> Int,                      Nothing,     Size;
    String         "string"         1..=1,    [PRINTABLE]            -> String,                   Nothing,     ToString;
    Count          "count"          2..=2,    [LIST, ANY]            -> Int,                      Nothing,     Count;
    IndexOf        "indexOf"        2..=2,    [LIST, ANY]            -> Int,                      Nothing,     IndexOf;
    Has            "has"            1..=1,    [PATH]                 -> Bool,                     Nothing,     Has;
    MaxOf          "maxOf"          1..=1,    [DICE]                 -> Int,                      Nothing,     Bounds;
    MinOf          "minOf"          1..=1,    [DICE]                 -> Int,                      Nothing,     Bounds;
    DieOf          "dieOf"          1..=2,    [DICE, INT]            -> Dice,                     Nothing,     DieOf;
    CountOf        "countOf"        1..=1,    [DICE]                 -> Int,                      Nothing,     CountOf;
    FieldOf        "fieldOf"        0..=MANY, [LITERAL, KEY]         -> Field,                    Nothing,     FieldOf;
    FieldId        "fieldId"        0..=MANY, [LITERAL, KEY]         -> String,                   Pack,        FieldOf;
    KeysOf         "keysOf"         1..=1,    [LITERAL]              -> Keys,                     Nothing,     KeysOf;
    HasChoice      "hasChoice"      1..=1,    [STRING]               -> Bool,                     Choices,     HasChoice;
    CountEquipped  "countEquipped"  1..=1,    [STRING]               -> Int,                      Character,   CountEquipped;
    CountState     "countState"     1..=1,    [STRING]               -> Int,                      Character,   CountState;
    SumState       "sumState"       2..=2,    [STRING]               -> Int,                      Character,   SumState;
    PicksOf        "picksOf"        1..=2,    [LITERAL]              -> List,                     Owner,       OwnerPicks;
    GrantedPicksOf "grantedPicksOf" 2..=2,    [LITERAL]              -> List,                     Owner,       GrantedPicks;
    ItemField      "itemField"      2..=3,    [STRING, LITERAL, ANY] -> Default,                  Character,   ItemField;
    ItemTags       "itemTags"       1..=1,    [STRING]               -> Strings,                  Character,   ItemTags;
    CountCopies    "countCopies"    1..=1,    [WHERE]                -> Aggregate(Copies, Count), Character,   CountKept;
    SumCopies      "sumCopies"      1..=2,    [VALUE, WHERE]         -> Aggregate(Copies, Sum),   Character,   Sum;
    MaxCopies      "maxCopies"      1..=2,    [VALUE, WHERE]         -> Aggregate(Copies, Max),   Character,   Extreme;
    MinCopies      "minCopies"      1..=2,    [VALUE, WHERE]         -> Aggregate(Copies, Min),   Character,   Extreme;
    CountFields    "countFields"    1..=1,    [WHERE]                -> Aggregate(Fields, Count), Character,   CountKept;
    SumFields      "sumFields"      1..=2,    [VALUE, WHERE]         -> Aggregate(Fields, Sum),   Character,   Sum;
    MaxFields      "maxFields"      1..=2,    [VALUE, WHERE]         -> Aggregate(Fields, Max),   Character,   Extreme;
    MinFields      "minFields"      1..=2,    [VALUE, WHERE]         -> Aggregate(Fields, Min),   Character,   Extreme;
    CountPicks     "countPicks"     1..=1,    [WHERE]                -> Aggregate(Picks, Count),  Character,   OverPicks;
    CountGrants    "countGrants"    1..=1,    [WHERE]                -> Aggregate(Grants, Count), Activations, OverGrants;
    CountList      "countList"      2..=2,    [LIST, WHERE]          -> Aggregate(List, Count),   Nothing,     CountKept;
    SumList        "sumList"        2..=3,    [LIST, VALUE, WHERE]   -> Aggregate(List, Sum),     Nothing,     Sum;
    MaxList        "maxList"        2..=3,    [LIST, VALUE, WHERE]   -> Aggregate(List, Max),     Nothing,     Extreme;
    MinList        "minList"        2..=3,    [LIST, VALUE, WHERE]   -> Aggregate(List, Min),     Nothing,     Extreme;
    FilterList     "filterList"     2..=2,    [LIST, WHERE]          -> Aggregate(List, Filter),  Nothing,     Filter;
    MapList        "mapList"        2..=2,    [LIST, MAPPED]         -> Aggregate(List, Map),     Nothing,     MapEach;
    SortList       "sortList"       1..=2,    [LIST, SORT_KEY]       -> Aggregate(List, Sort),    Nothing,     Sort;
}

impl Function {
    /// Its name in formulas.
    pub fn name(self) -> &'static str {
        self.signature().name
    }

    /// How many arguments it takes. For `fieldOf` and `fieldId`, the pattern decides.
    pub fn arity(self) -> RangeInclusive<usize> {
        self.signature().arity.clone()
    }

    /// The first spec version that has it.
    pub fn since(self) -> crate::Version {
        if self == Function::FieldId { Rule::FieldId } else { self.signature().rule }.info().since
    }

    #[inline]
    pub(super) fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }
}
