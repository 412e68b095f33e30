//! Every rule of BetonQuest functions, by heading of the documentation. IDs are permanent: results store them.
//!
//! A stated rule with the focus `Edge` is reported only where an engine that gets it wrong would go astray.

use crate::Focus::{Broad, Corner, Edge};
use crate::Standing;
use crate::catalogue::catalogue;

/// What a rule frees that leaves nothing of the answer decided.
pub const FREES_ANSWER: &str = "the answer";
/// What a limit frees: an engine may fail, but a result that it does give must be right.
pub const FREES_FAILURE: &str = "whether there is a result";
/// What [`Rule::NumberText`] frees: any text will do that stands for the same double.
pub const FREES_SPELLING: &str = "the spelling of the result's text";
/// What an inexact library function frees. [`Settings::with_nudges`](super::Settings::with_nudges) moves it.
const FREES_LAST_BIT: &str = "the last bit of each such result";

const ALLOWED: &[&str] = &["it may", "a syntax error"];
const REFUSED: &[&str] = &["a syntax error", "it may"];

catalogue! { "betonquest/";
"Basic syntax" {
    Definition "definition/shape" "A function is a name, its parameters in parentheses, = and an expression."
        .guards("parse").focus(Broad);
    TextBeforeEquals "definition/text-before-equals" "Nothing stands between the parameter list and the = after it."
        .focus(Edge);
    Result "definition/result" "A call binds arguments to parameters by position, and gives the expression's value."
        .guards("eval").focus(Broad);
    Whitespace "text/whitespace" "Spaces, tabs and line breaks may stand between tokens." .focus(Broad);
    RareSpace "text/rare-space" "Which other characters are whitespace."
        .open(&["vertical tab and form feed", "none", "all that Unicode calls so"]);
    SpaceBeforeList "text/space-before-list" "Whether whitespace may part a name from its parenthesis." .open(ALLOWED);
    SplitOperator "text/split-operator" "Whether whitespace may stand inside <=, >= and !=." .open(ALLOWED);
    ForeignLetter "text/foreign-letter" "Whether a name may hold a letter outside ASCII." .open(REFUSED);
}
"Parameters" {
    Parameters "parameter/list" "A function has one or more named parameters, with commas between them." .focus(Broad);
    RepeatedParameter "parameter/repeated" "What a name means that two parameters have."
        .open(&["the later one", "the earlier one", "a syntax error"]);
    KeywordName "parameter/keyword" "What true or false means where it is also used as a name."
        .open(&["the boolean", "the name", "a syntax error"]);
    MissingArguments "parameter/missing-arguments" "What a call with too few arguments gives."
        .open(&["an error", "its result, with NaN for each"]);
    SurplusArguments "parameter/surplus-arguments" "What becomes of arguments that no parameter takes."
        .open(&["they are evaluated and dropped", "an error"]);
}
"Default parameter values" {
    DefaultSyntax "default/syntax" "A default is a colon and one number, string or boolean.";
    Default "default/value" "A parameter that gets no argument takes its default." .focus(Corner);
    BooleanDefault "default/boolean" "A default of true or false is a boolean, so as a number it is 1 or 0."
        .focus(Edge);
    EqualsInDefault "default/equals-sign" "Whether a quoted default may hold =, though the first = ends the head."
        .open(ALLOWED);
    LeadingDefault "default/leading" "Whether a function works that has a default before a parameter with none."
        .open(&["it does, given enough arguments", "a call is an error", "a syntax error"]);
    SkippedDefault "default/skipped" "What a call gives whose arguments suffice only if they skip a default."
        .frees(FREES_ANSWER);
}
"Expression" {
    Operand "grammar/operand" "An operand is a value, a call, or an expression in parentheses." .focus(Broad);
    TrailingText "grammar/trailing-text" "The body is exactly one expression, with nothing after it." .focus(Edge);
    Precedence "grammar/precedence" "From loosest to tightest: |, &, comparisons, + and -, then * / and %."
        .focus(Corner);
    LeftAssociative "grammar/left-associative" "Arithmetic operators of one level group from the left." .focus(Corner);
    ChainedComparison "grammar/chained-comparison" "A comparison is no operand of another without parentheses."
        .focus(Corner);
    PowerChain "grammar/power-chain" "Powers group from the right." .focus(Corner);
    PowerBeforeUnary "grammar/power-before-unary" "^ binds tighter than a - or ! before its base." .focus(Corner);
    UnaryExponent "grammar/unary-exponent" "An exponent starts with - or ! only inside parentheses." .focus(Corner);
    ConditionalSyntax "grammar/conditional" "A conditional is a test, ?, a branch, : and a branch.";
    ConditionalChain "grammar/conditional-chain" "Conditionals group from the right." .focus(Corner);
    CallSyntax "grammar/call" "A call has one or more arguments in parentheses, with commas between them.";
    Grouping "grammar/grouping" "Parentheses group one expression.";
}
"Values" {
    NumberLiteral "literal/number" "A number literal stands for its decimal value." .focus(Broad);
    StringLiteral "literal/string" "A string stands between double quotes.";
    BooleanLiteral "literal/boolean" "true and false are the booleans.";
    BareDot "literal/bare-dot" "Whether a number may start or end with its point." .open(REFUSED);
    Exponent "literal/exponent" "Whether a number may have an exponent, as in 1e3." .open(REFUSED);
    SignedNumber "literal/sign" "Whether a number may have a minus sign as a default or an exponent." .open(REFUSED);
    Backslash "literal/backslash" "What a backslash in a string is." .open(&["an ordinary character", "an escape"]);
    KeywordCase "literal/keyword-case" "What True or FALSE is." .open(&["a name", "a boolean"]);
    IntegerZero "number/integer-zero" "Whether a whole number that is zero keeps a minus sign."
        .open(&["it does not", "it does"]);
}
"Variables" {
    Variable "name/variable" "A parameter's name gives its argument, of whatever type." .focus(Broad);
    UnknownVariable "name/unknown-variable" "What a name gives that is no parameter."
        .open(&["an error", "NaN", "false", "the name as a string"]);
    EarlyCheck "name/early-check" "When an unknown name, or a subroutine's wrong number of arguments, is noticed."
        .open(&["when it is reached", "when it is loaded, as a syntax error"]);
}
"Arithmetic" {
    Add "arithmetic/add" "+ adds its operands as numbers.";
    Subtract "arithmetic/subtract" "- subtracts its operands as numbers.";
    Multiply "arithmetic/multiply" "* multiplies its operands as numbers.";
    Divide "arithmetic/divide" "/ divides its operands as numbers.";
    Remainder "arithmetic/remainder" "% gives the remainder of a division.";
    Power "arithmetic/power" "^ raises its left operand to the power of its right.";
    ZeroDivisor "arithmetic/zero-divisor" "What / and % by zero give." .open(&["as in IEEE 754", "NaN", "an error"]);
    RemainderSign "arithmetic/remainder-sign" "Which sign a remainder has."
        .open(&["that of the dividend", "that of the divisor", "never negative"]);
    PowerOfOne "arithmetic/power-of-one" "What 1 to the power of NaN, or 1 or -1 to an infinite power, gives."
        .open(&["NaN", "1"]);
    ZerothPower "arithmetic/zeroth-power" "What 0, NaN or an infinity to the power of 0 gives." .open(&["1", "NaN"]);
    PowerLastBit "last-bit/power" "The last bit of a power that no double holds exactly." .frees(FREES_LAST_BIT);
}
"Logical" {
    Order "logic/order" "<, >, <= and >= compare numbers by size.";
    Equality "logic/equality" "= and != tell whether numbers are equal.";
    And "logic/and" "& is true if both operands are true.";
    Or "logic/or" "| is true if either operand is true.";
    ShortCircuit "logic/short-circuit" "Whether & and | evaluate an operand that they do not need."
        .open(&["they do not", "they do"]);
    CompareStrings "logic/compare-strings" "How a string is compared."
        .open(&["as a number", "by = and != as text, if a side is no number", "by = and != as text, with a string",
            "by any comparison as text, with a string"]);
    CompareNan "logic/compare-nan" "How NaN compares."
        .open(&["only != holds", "as equal to itself, and above every number"]);
}
"Unary operators" {
    Negate "unary/negate" "- negates its operand as a number.";
    NegateLeast "unary/negate-least-integer" "The negation of -2^63 is positive." .focus(Edge);
    Not "unary/not" "! inverts its operand as a boolean.";
}
"Conditional expressions" {
    Conditional "conditional/choice" "A conditional gives its first branch if its test is true, else its second.";
}
"Calling other functions" {
    Call "call/function" "An ID in braces calls the function that has it.";
    UnderscoreInId "call/underscore" "An ID such as add_numbers can be called like any other." .focus(Edge);
    IdSymbol "call/id-symbol" "What an ID may hold but ASCII letters, digits, and underscores between them."
        .open(&["dots between them, and a package and > before them", "nothing", "anything"]);
    SpaceInId "call/space-in-id" "Whether whitespace may stand inside the braces." .open(REFUSED);
    UnknownFunction "call/unknown" "What calling an unknown subroutine, or an unknown or unparsable function, gives."
        .open(&["an error", "NaN", "false"]);
    Recursion "call/recursion" "Whether a function may be called while it is running." .open(&["it may", "an error"]);
}
"Calling subroutines" {
    Abs "subroutine/abs" "abs gives a number without its sign.";
    Avg "subroutine/avg" "avg gives the mean of its arguments.";
    Ceil "subroutine/ceil" "ceil gives the least whole number that is not below its argument.";
    Clamp "subroutine/clamp" "clamp gives the bound that its value lies beyond, or else the value.";
    Cos "subroutine/cos" "cos gives the cosine of an angle in radians.";
    Exp "subroutine/exp" "exp raises e to the power of its argument.";
    Floor "subroutine/floor" "floor gives the greatest whole number that is not above its argument.";
    Log "subroutine/log" "log gives the logarithm of its second argument, to the base of its first.";
    Max "subroutine/max" "max gives the greatest of its arguments.";
    Min "subroutine/min" "min gives the least of its arguments.";
    Round "subroutine/round" "round gives the whole number nearest to its argument.";
    Sin "subroutine/sin" "sin gives the sine of an angle in radians.";
    Sqrt "subroutine/sqrt" "sqrt gives the square root of its argument.";
    Sum "subroutine/sum" "sum adds its arguments up.";
    Tan "subroutine/tan" "tan gives the tangent of an angle in radians.";
    ClampReversed "subroutine/clamp-reversed" "clamp gives a bound that its value lies beyond, even if min exceeds max."
        .guards("eval").focus(Edge);
    ExtremeBeforeNan "subroutine/extreme-before-nan" "A number from min or max is the extreme, even one before a NaN."
        .focus(Edge);
    HugeRounding "subroutine/huge-rounding" "round, floor and ceil leave a whole number as it is, even beyond 2^63."
        .focus(Edge);
    HugeSum "subroutine/huge-sum" "A sum of whole numbers is their sum, even beyond 2^63." .focus(Edge);
    AbsOfLeast "subroutine/abs-of-least-integer" "abs of -2^63 is positive." .focus(Edge);
    EmptyCall "subroutine/no-arguments" "What avg, max, min and sum give for no argument: one is required, or it is 0."
        .open(&["a syntax error", "0", "an error when it is reached"]);
    ClampBeyondBoth "subroutine/clamp-beyond-both" "What clamp gives for a value below min and above max."
        .open(&["min", "max"]);
    ExtremeOfNan "subroutine/extreme-of-nan" "When a NaN among numbers makes min or max give NaN."
        .open(&["if it is last", "always", "never", "if it is first"]);
    ExtremeOfZeros "subroutine/extreme-of-zeros" "Which of 0.0 and -0.0 min and max choose."
        .open(&["the earlier", "the other"]);
    RoundTie "subroutine/round-tie" "Which way round takes a half."
        .open(&["up", "away from zero", "to the even number"]);
    RoundNan "subroutine/round-nan" "What round, floor and ceil give for NaN." .open(&["0", "NaN", "an error"]);
    RoundInfinity "subroutine/round-infinity" "What round, floor and ceil give for an infinity."
        .open(&["the nearest 64-bit integer", "the infinity", "an error"]);
    Domain "subroutine/domain" "What sqrt, log, sin, cos and tan give where they are not defined."
        .open(&["as in IEEE 754", "NaN", "an error"]);
    Summation "subroutine/summation" "How sum and avg round as they add."
        .open(&["with Kahan's compensation", "as + does"]);
    AverageOverflow "subroutine/average-overflow" "What avg gives for numbers whose sum is too large for a double."
        .open(&["an infinity", "their mean"]);
    ArgumentOrder "subroutine/argument-order" "In which order sum and avg add more than 12 numbers, if it may show."
        .frees(FREES_ANSWER);
    CosLastBit "last-bit/cos" "The last bit of an inexact cosine." .frees(FREES_LAST_BIT);
    ExpLastBit "last-bit/exp" "The last bit of an inexact exp." .frees(FREES_LAST_BIT);
    LogBaseLastBit "last-bit/log-base" "The last bit of the natural logarithm of log's base." .frees(FREES_LAST_BIT);
    LogValueLastBit "last-bit/log-value" "The last bit of the natural logarithm of log's value." .frees(FREES_LAST_BIT);
    LogLastBit "last-bit/log" "The last bit of the quotient of those logarithms." .frees(FREES_LAST_BIT);
    SinLastBit "last-bit/sin" "The last bit of an inexact sine." .frees(FREES_LAST_BIT);
    TanLastBit "last-bit/tan" "The last bit of an inexact tangent." .frees(FREES_LAST_BIT);
}
"Value Interpretation" {
    Unconverted "convert/none" "A value that has the type that is needed is used as it is." .focus(Broad);
    NumberToBoolean "convert/number-to-boolean" "A number is true if it is above zero." .focus(Broad);
    BooleanToNumber "convert/boolean-to-number" "As a number, true is 1 and false is 0." .focus(Broad);
    BooleanToString "convert/boolean-to-string" "As a string, a boolean is true or false." .focus(Broad);
    StringToNumber "convert/string-to-number" "A string is the number that it spells, or else NaN." .focus(Broad);
    StringToBoolean "convert/string-to-boolean" "A string is true if it is true, or spells a number above zero."
        .focus(Broad);
    TrueCase "convert/true-case" "No string but true itself is true by its letters: True and TRUE are false."
        .focus(Edge);
    NegatedTruth "convert/negated-truth" "A negated number is true only if it is above zero, so -0 and -NaN are false."
        .focus(Edge);
    LongDigits "convert/long-digits" "Digits are a number, even if they do not fit in 64 bits."
        .focus(Edge);
    LooseNumber "convert/loose-number" "Whether strings such as +5, .5, 5., 1e3 and Infinity spell numbers."
        .open(&["they do not", "they do", "they do, even amid whitespace"]);
    NumberText "convert/number-text" "How a number is spelt as a string." .frees(FREES_SPELLING);
}
"Limits (the documentation has none)" {
    Length "limit/length" "How long a definition, or its list of parameters, may be." .frees(FREES_FAILURE);
    Nesting "limit/nesting" "How deep an expression may nest." .frees(FREES_FAILURE);
    CallDepth "limit/call-depth" "How many calls may be in progress at one time." .frees(FREES_FAILURE);
    Work "limit/work" "How much work one call may take." .frees(FREES_FAILURE);
}
}

impl Rule {
    /// Whether meeting the rule means that a library function gave an inexact result, whose last bit may differ.
    pub fn is_last_bit(self) -> bool {
        self.info().standing == Standing::Frees(FREES_LAST_BIT)
    }
}
