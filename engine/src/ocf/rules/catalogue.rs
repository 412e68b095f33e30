//! Every rule of OCF formulas, by section of the spec. IDs are permanent: results and known lists store them.

use crate::Focus::{Broad, Corner, Edge};
use crate::Version;
use crate::catalogue::catalogue;

const V0_2: Version = Version::new(0, 2);
const LIMIT: &str = "safety-limit-exceeded";
const OVERFLOW: &str = "overflow";

catalogue! { "ocf/";
"Lexical structure" {
    Whitespace "text/whitespace" "Space, tab, CR and LF separate tokens; no other character does." .focus(Corner);
    Layout "text/layout" "Whitespace may stand before or after any token." .focus(Corner);
    Operators "text/operators" "Only the listed operators and brackets are tokens." .focus(Broad);
    Identifier "text/identifier" "An identifier is ASCII letters, digits and underscores, and starts with no digit.";
    Keywords "text/keywords" "true, false and null are literals, in lower case only.";
    ReservedWords "text/reserved-words" "A reserved word is no identifier.";
    Integer "text/integer" "An integer is ASCII digits, with no sign, separator, prefix or exponent.";
    LeadingZero "text/leading-zero" "An integer has no leading zero; a decimal may." .focus(Corner);
    IntegerRange "text/integer-range" "An integer literal is at most 2^53 - 1." .focus(Edge);
    DecimalLiteral "text/decimal" "A decimal has digits on both sides of its point, and no exponent.";
    StringLiteral "text/string" "A string stands between two single or two double quotes.";
    Escapes "text/escapes" "A backslash escapes a backslash, a quote, n, r or t, and nothing else." .focus(Corner);
    UnicodeEscape "text/unicode-escape" "A backslash and u take exactly four hexadecimal digits." .focus(Corner);
    UnicodeText "text/unicode" "A string holds any Unicode text, exactly as written." .focus(Corner);
    WordAfterNumber "text/word-after-number" "Whether a word may touch the number or dice before it, as in 5in[1]."
        .open(&["only after a decimal", "always", "never"]);
    HugeDecimal "text/huge-decimal" "The error for a decimal literal too large for a double."
        .open(&["formula-syntax", "overflow"]);
    RawControl "text/raw-control" "Whether a string may hold a line break or other control character unescaped."
        .open(&["it may", "no line break", "no control character"]);
    SurrogatePair "text/surrogate-pair" "What two escapes that form a UTF-16 surrogate pair mean."
        .open(&["one character", "formula-syntax"]).focus(Edge);
    LoneSurrogate "text/lone-surrogate" "What half of a surrogate pair means. Ours refuses it." .frees("the answer");
}
"ID literals" {
    IdLiteral "id/literal" "An ID literal is @ and segments joined by . or -, after an optional pack and colon.";
    IdTrailing "id/trailing" "A trailing . or - is not part of an ID." .focus(Corner);
    IdValue "id/value" "An ID literal is a string: outside a pack, the ID as written.";
    IdResolved "id/resolved" "In a pack, an ID literal is the qualified ID of what it names, or else unknown-name." .focus(Corner);
    IdUnloaded "id/unloaded" "A qualified ID of a pack that is not loaded is kept as written." .focus(Corner);
    IdArgument "id/argument" "An argument that names content or a content type resolves as an ID literal does." .focus(Edge);
    IdOrder "id/order" "What an ID is that names content in a dependency, and a field or the like in a nearer pack."
        .open(&["each kind is looked for in every pack in turn", "each pack is searched for every kind in turn"]);
    IdEnd "id/end" "Where an ID ends in a run of ID characters such as @a--1, @A:b or @a:1."
        .open(&["the whole run must be one ID", "the longest ID", "the longest ID, with any pack name",
            "the longest ID whose colon comes before no digit"]);
}
"Grammar" {
    Expression "grammar/expression" "A formula is exactly one expression." .focus(Broad);
    Grouping "grammar/grouping" "Parentheses group one expression, and leave no trace in the tree.";
    UnarySyntax "grammar/unary" "Unary - and ! repeat, and bind tighter than any binary operator but not postfix.";
    BinarySyntax "grammar/binary" "A binary operator stands between two operands.";
    Precedence "grammar/precedence" "From loosest to tightest: ||, &&, relations, + and -, then * / %." .focus(Corner);
    LeftAssociative "grammar/left-associative" "Binary operators of one level group from the left." .focus(Corner);
    ConditionalSyntax "grammar/conditional" "A conditional groups from the right, and cannot be a bare then-branch.";
    CallSyntax "grammar/call" "A call is a bare name and arguments between commas, with none trailing.";
    MethodCall "grammar/no-methods" "Only a bare name can be called.";
    ListSyntax "grammar/list" "A list is items between commas, with none trailing.";
    IndexSyntax "grammar/index" "An index is one expression in brackets after an operand.";
    DottedName "grammar/dotted-name" "An identifier and the segments after it are one name, even across parentheses.";
    MemberSyntax "grammar/member" "A dot and an identifier after anything but a name select a member.";
    ReservedSegment "grammar/reserved-segment" "A reserved word or keyword is no path segment.";
    MemberOfInteger "grammar/member-of-integer" "Whether 1.a is a member of an integer."
        .open(&["it is", "formula-syntax; such a member prints as (1).a"]);
}
"Dice notation" {
    DiceLiteral "notation/dice" "Dice are a count, d and sides, then modifiers, with no whitespace.";
    DiceSides "notation/sides" "Sides are an integer from 1, % for 100, or F." .focus(Corner);
    ZeroBased "notation/zero-based" "z follows numeric sides only." .focus(Corner);
    ComputedCountSyntax "notation/computed-count" "Dice directly after a closing parenthesis take it as their count.";
    LiteralCount "notation/literal-count" "An integer literal in parentheses is stored as a plain count." .focus(Corner);
    KeepNotation "notation/keep-drop" "kh, kl, dh and dl take a count, 1 by default." .focus(Corner);
    ExplodeNotation "notation/explode" "! and !! take an optional comparison, read greedily." .focus(Corner);
    CompareNotation "notation/compare" "r, ro, cs and cf need a comparison; a bare integer means =." .focus(Corner);
    ClampNotation "notation/clamp" "min and max need an integer." .focus(Corner);
    ModifierOrder "notation/modifier-order" "Modifiers are stored in the order they apply." .focus(Edge);
    ModifierOnce "notation/modifier-once" "Each kind of modifier appears at most once.";
    OneKeep "notation/one-keep" "A term has at most one keep or drop modifier.";
    FateExplode "notation/fate-explode" "Fate dice cannot explode.";
    ExplodeThenOperator "notation/explode-then-operator" "What 1d6!<a means, with no integer after the comparison."
        .open(&["formula-syntax", "dice, then an operator"]);
    ThreeMarks "notation/three-marks" "Which explosion takes the comparison in 1d6!!!1, as 1d6!!1! prints in application order."
        .open(&["the plain one", "the compounding one"]);
    ExplodeAtHighest "notation/explode-at-highest" "Whether 1d6!6 is stored as written."
        .open(&["as written", "as 1d6!"]);
}
"The tree" {
    PrintSpacing "print/spacing" "Canonical text has one space around binary operators, ? and :, and after commas.";
    PrintLiteral "print/literal" "Names, integers, IDs and keywords print as they are written." .focus(Broad);
    PrintParentheses "print/parentheses" "Parentheses are printed exactly where the tree needs them." .focus(Corner);
    PrintPostfix "print/postfix" "An operator's result is parenthesized before a member or index." .focus(Corner);
    PrintConditional "print/conditional" "A conditional is parenthesized as a test or then-branch, not as an else."
        .focus(Corner);
    PrintIdMember "print/id-member" "Round trips are exact, so a member must not join the ID literal before it."
        .focus(Edge);
    PrintString "print/string" "Strings print in single quotes, escaping only what they must.";
    PrintDecimal "print/decimal" "A decimal prints with its shortest round-trip digits and always a point.";
    PrintExponent "print/no-exponent" "Very large and very small decimals are written out in full." .focus(Corner);
    PrintDice "print/dice" "Dice print with their modifiers in application order, and = left out.";
    RoundTrip "print/round-trip" "Parsing a tree's canonical text gives the same tree." .focus(Broad);
    PrintInvisible "print/invisible" "How a control or invisible character with no short escape prints."
        .frees("whether such a character is escaped, and the case of its digits");
    PrintBothExplosions "print/both-explosions" "In application order, 1d6!!1! would print as text for another tree."
        .open(&["the compounding modifier first", "application order all the same"]);
}
"Six places" {
    SixPlacesLiteral "decimal/literal" "A decimal literal is rounded to six places when parsed." .focus(Corner);
    SixPlacesResult "decimal/result" "An operator's decimal result is rounded to six places." .focus(Corner);
    SixPlacesSum "decimal/sum" "An aggregate's decimal sum is rounded at each step." .focus(Corner);
    SixPlacesData "decimal/data" "Context data that is not whole is rounded when read." .focus(Corner);
    SixPlacesField "decimal/field" "A decimal field's value is rounded when read." .focus(Corner);
    TiesAway "decimal/ties-away" "A double exactly between two six-place decimals rounds away from zero." .focus(Edge);
    ExactValue "decimal/exact-value" "Rounding is decided on the double's exact value, not a scaled or printed one."
        .focus(Edge);
    NoNegativeZero "decimal/no-negative-zero" "A decimal zero is never negative." .focus(Corner);
    LargeExact "decimal/large-sums" "Near 9e9, rounding a double and exact six-place arithmetic disagree."
        .open(&["round the double", "exact"]);
}
"Types" {
    Literal "type/literal" "A literal has the type and value that it spells." .focus(Broad);
    WideInt "type/wide-int" "Ints reach 2^53 - 1 in both directions, well past 32 bits." .focus(Corner);
    ListLiteral "type/list" "A list literal holds its items in order.";
    FieldType "type/field" "A field has the formula type that its declared type maps to.";
    Assignable "type/assignable" "An int is accepted as a decimal or as dice, and dyn as anything; nothing else converts."
        .focus(Corner);
    DynOperand "type/dyn" "The checker accepts dyn wherever some type would do." .focus(Corner);
    MixedList "type/mixed-list" "The type of a list whose items have no common type."
        .open(&["type-mismatch, unless a dyn comes first", "list<dyn>", "type-mismatch, dyn items aside",
            "type-mismatch, unless any item is dyn"]);
    WidenedList "type/widened-list" "The type of a list of ints with decimals or dice."
        .open(&["the wider type", "list<dyn>", "type-mismatch", "decimal for numbers, else dyn"]);
    JoinedLists "type/joined-lists" "The type of + on lists with different element types."
        .open(&["a list of the common type", "type-mismatch", "list<dyn>", "a list of the common type, else list<dyn>"]);
    DynList "type/dyn-list" "The type of + on list<dyn>, which [] is, and another list."
        .open(&["list<dyn>", "the other list's type"]);
    CommonLists "type/common-lists" "The common type of branches or items that are lists with different element types."
        .open(&["a list of the common type", "none", "list<dyn>", "a list of the common type, else list<dyn>"]);
    CommonDynList "type/common-dyn-list" "The common type of branches or items that are list<dyn> and another list."
        .open(&["list<dyn>", "the other list's type"]);
    DynItem "type/dyn-item" "The type of a list literal with dyn and other items." .open(&["list<dyn>", "the others'"]);
    ListAssignable "type/list-assignable" "Whether list<int> is accepted as list<decimal> or list<dice>."
        .open(&["it is", "it is not"]);
    JoinedObjects "type/joined-objects" "The common type of two different object types."
        .open(&["the first if their keys match, else dyn", "dyn", "type-mismatch"]);
    ObjectName "type/object-name" "How an object type is named." .frees("the name of an object type");
    Widening "type/widening" "Whether an int becomes the decimal or dice that its conditional or list checks as."
        .open(&["it stays an int", "in conditionals", "in conditionals and lists"]);
}
"Operators" {
    Add "operator/add" "+ adds numbers, giving an int only for two ints.";
    Subtract "operator/subtract" "- subtracts numbers, giving an int only for two ints.";
    Multiply "operator/multiply" "* multiplies numbers, giving an int only for two ints.";
    Divide "operator/divide" "/ divides numbers, and always gives a decimal.";
    Remainder "operator/remainder" "% takes two ints.";
    RemainderSign "operator/remainder-sign" "A remainder has the sign of the dividend." .focus(Corner);
    Negate "operator/negate" "Unary - negates an int, a decimal or dice.";
    Not "operator/not" "! negates a bool.";
    JoinStrings "operator/join-strings" "+ joins two strings.";
    JoinLists "operator/join-lists" "+ joins two lists.";
    Order "operator/order" "<, <=, > and >= compare two numbers or two strings.";
    StringOrder "operator/string-order" "Strings are ordered by code point, whatever the locale." .focus(Corner);
    AstralOrder "operator/astral-order" "Code point order puts U+FFFF before U+10000; UTF-16 order does not." .focus(Edge);
    Equal "operator/equal" "== and != take any two values.";
    EqualKinds "operator/equal-kinds" "Values of different kinds are unequal." .focus(Corner);
    EqualNumbers "operator/equal-numbers" "An int and a decimal compare by value." .focus(Corner);
    CloseNumbers "operator/close-numbers" "Numbers compare exactly, however close they are." .focus(Edge);
    EqualStrings "operator/equal-strings" "Strings are equal only if their code points are." .focus(Corner);
    EqualLists "operator/equal-lists" "Lists compare element by element." .focus(Corner);
    DiceCompared "operator/dice-compared" "Dice cannot be compared.";
    Membership "operator/in" "in tests whether a list has an equal element.";
    Logic "operator/logic" "&& and || take two bools.";
    ShortCircuit "operator/short-circuit" "&& and || skip their right side when the left decides." .focus(Corner);
    Conditional "operator/conditional" "A conditional tests a bool, and evaluates only the chosen branch.";
    Branches "operator/branches" "Branches have one type, or are int with decimal or dice, or one is dyn." .focus(Corner);
    Index "operator/index" "A list is indexed by an int, from 0.";
    DynBranch "operator/dyn-branch" "The type of a conditional with one dyn branch." .open(&["dyn", "the other branch's"]);
    DynDecimal "operator/dyn-decimal" "The type of arithmetic on dyn and a decimal." .open(&["dyn", "decimal"]);
    DynJoin "operator/dyn-join" "The type of + on dyn and a string or list."
        .open(&["dyn", "string or list<dyn>", "string or dyn", "the other side's"]);
    DynDiceSum "operator/dyn-dice-sum" "The type of + or - on dyn and dice." .open(&["dyn", "dice"]);
    DynDiceProduct "operator/dyn-dice-product" "The type of * on dyn and dice." .open(&["dice", "dyn"]);
    DynRemainder "operator/dyn-remainder" "The type of % with a dyn side." .open(&["int", "dyn"]);
    DynMisfit "operator/dyn-misfit" "Arithmetic on dyn and a type that no value could match, as in dyn + true."
        .open(&["type-mismatch", "accepted"]);
    DynOrder "operator/dyn-order" "Ordering dyn against what is neither a number nor a string."
        .open(&["accepted, except dice", "type-mismatch", "accepted"]);
    DiceInListChecked "operator/dice-in-list-checked" "Whether the checker sees dice inside a list or search that compares."
        .open(&["only a dice operand of in, with a typed list", "all of them", "only a dice value searched for",
            "only a dice operand of in", "none"]);
    DiceInList "operator/dice-in-list" "When dice inside a list, or searched for in one, are an error."
        .open(&["when a comparison reaches them", "always", "as a value searched for, or when reached",
            "when reached, with no early stop"]);
    EqualObjects "operator/equal-objects" "How two whole objects compare." .frees("the answer");
}
"Names" {
    RootName "name/root" "A name whose first segment is a bound root selects inside it.";
    FieldName "name/field" "Any other name is the whole ID of a field.";
    UnknownName "name/unknown" "A name that is neither a bound root nor a field is unknown-name."
        .guards("unknown-name").focus(Broad);
    OwnNames "name/own-names" "Only the context makes a name a root or a field, whatever the name." .focus(Edge);
    Member "name/member" "A member selects a key of an object.";
    NoSuchKey "name/no-such-key" "A key that the data lacks is no-such-key." .guards("no-such-key").focus(Broad);
    OwnKeys "name/own-keys" "Only the data gives an object a key, whatever the key's name." .focus(Edge);
    ClosedRoot "name/closed" "A closed object type rejects a key that it does not declare.";
    OpenRoot "name/open" "An open object type gives dyn for a key that it does not declare.";
    OwnTypedKeys "name/own-typed-keys" "Only its declaration gives an object type a key, whatever the key's name."
        .focus(Edge);
    WholeData "name/whole-data" "A whole number in context data is an int; any other is a decimal." .focus(Broad);
    NotAnObject "name/not-an-object" "The error for a path through a value that is no object."
        .open(&["type-mismatch", "no-such-key, or unknown-name when checking"]);
    ClosedWhenRead "name/closed-when-read" "Evaluating a key that the closed root f, pick or grant does not have."
        .open(&["no-such-key, or false in has", "unknown-name, or false in has", "unknown-name, in has too"]);
    HugeData "name/huge-data" "What a whole number beyond 2^53 - 1 in context data is."
        .open(&["overflow, also for a path through it", "a decimal", "overflow, only if it is read"]);
    ObjectDecimals "name/object-decimals" "Whether the numbers inside an object that is returned whole are read."
        .open(&["they stay as they are", "they are rounded", "they are rounded and tested for overflow"]);
}
"Functions" {
    UnknownFunction "function/unknown" "A function outside the standard library is unknown-function.";
    OwnFunctions "function/own-names" "The host language's names are not functions." .focus(Edge);
    Arity "function/arity" "A call with the wrong number of arguments is wrong-arity.";
    NeedsCharacter "function/needs-character" "A function that reads the character is bound only where there is one.";
    MinMax "function/min-max" "min and max take one or more numbers, and give an int only if all are ints.";
    Floor "function/floor" "floor gives the nearest int at or below a number.";
    Ceil "function/ceil" "ceil gives the nearest int at or above a number.";
    Round "function/round" "round gives the nearest int.";
    RoundHalf "function/round-half" "round takes a half away from zero." .focus(Corner);
    Trunc "function/trunc" "trunc gives the int towards zero.";
    Abs "function/abs" "abs keeps its argument's type.";
    Size "function/size" "size takes a list or a string.";
    SizeCodePoints "function/size-code-points" "A string's size is its number of code points." .focus(Edge);
    ToString "function/string" "string gives the text of an int, a string or a bool.";
    Count "function/count" "count gives the number of equal elements.";
    IndexOf "function/index-of" "indexOf gives the first position of an equal element, or -1.";
    Has "function/has" "has tells whether a path is present, without reading its value.";
    HasNull "function/has-null" "A key whose value is null, false, 0 or empty is present." .focus(Corner);
    HasUnknown "function/has-unknown" "A name that is neither a root nor a field is unknown-name even inside has.";
    HasPath "function/has-path" "has takes only a name or member.";
    HasClosedMember "function/has-closed-member" "A closed object type rejects a member that it lacks even inside has.";
    HasChoice "function/has-choice" "hasChoice tests the character's choices, and is bound only in display hints.";
    CountEquipped "function/count-equipped" "countEquipped counts the equipped copies of a type.";
    CountState "function/count-state" "countState counts the copies whose state key is true.";
    SumState "function/sum-state" "sumState adds an integer state key over the copies of a type.";
    FieldOf "function/field-of" "fieldOf takes a literal pattern that names each family once, and a key for each.";
    PatternMissing "function/pattern-missing" "fieldOf or fieldId with no arguments is an error, as any bad call is.";
    KeysOf "function/keys-of" "keysOf takes a literal family name.";
    NoFamilies "function/no-families" "Outside a pack, a family evaluates to unknown-name.";
    CountNull "function/count-null" "count finds nulls, though its stated equivalent skips them."
        .open(&["it finds them", "it skips them"]);
    HasThroughValue "function/has-through-value" "has on a path through a value that is no object."
        .open(&["false", "the path's error"]);
    HasThroughValueChecked "function/has-through-type" "Checking has on a path through a type that is no object."
        .open(&["an error in a name, but not in a member", "accepted", "an error"]);
    HasFailedObject "function/has-failed-object" "has on a member of an expression that fails."
        .open(&["its error", "false for no-such-key", "false for no-such-key and index-out-of-range", "false"]);
    StateNotBool "function/state-not-bool" "countState on a state value that is no bool."
        .open(&["it is not counted", "type-mismatch"]);
    StateNotInt "function/state-not-int" "sumState on a state value that is no int." .frees("the answer");
    Placeholder "function/placeholder" "Which braces in a pattern are placeholders."
        .open(&["a lower-case letter, then letters and digits", "any word", "any text", "any text; stray braces are refused"]);
    NoPlaceholder "function/no-placeholder" "The error for a missing pattern, or one with no placeholder."
        .open(&["type-mismatch", "wrong-arity"]);
    DynExtreme "function/dyn-min-max" "The type of min or max on dyn and a decimal." .open(&["dyn", "decimal"]);
    KeysOfType "function/keys-of-type" "The type of keysOf outside a pack." .open(&["dyn", "list<dyn>", "unknown-name"]);
}
"Reading dice values" {
    DiceValue "dice/value" "Dice notation gives one unrolled term.";
    ComputedCount "dice/computed-count" "A computed count is an int that is not negative.";
    DiceSum "dice/sum" "Adding dice keeps every term as written; subtracting or negating flips signs and the flat part.";
    DiceProduct "dice/product" "Dice times an int that is not negative scales each count and the flat part.";
    Bounds "dice/bounds" "maxOf and minOf show every die's highest or lowest face, with no rerolls or explosions.";
    BoundsNegative "dice/bounds-negative" "In maxOf and minOf, a negative term shows the opposite face." .focus(Corner);
    BoundsModifiers "dice/bounds-modifiers" "In maxOf and minOf, clamps, keeps and success counts apply." .focus(Corner);
    DieOf "dice/die-of" "dieOf gives bare, positive dice of the first term's kind; with no term, no dice.";
    CountOf "dice/count-of" "countOf gives the first term's count, or 0.";
    DieOfNothing "dice/die-of-nothing" "Whether dieOf tests its count when there is no die." .open(&["it does", "it does not"]);
}
"Aggregates" {
    OverList "aggregate/list" "A list function evaluates its list once, then binds x to each element." .focus(Broad);
    OverCopies "aggregate/copies" "A copy function binds copy to each of the character's copies." .focus(Corner);
    OverFields "aggregate/fields" "A field function binds f to each field, in ruleset order." .focus(Corner);
    CountKept "aggregate/count" "A counting aggregate gives the number of elements for which its bool condition holds.";
    Sum "aggregate/sum" "A sum adds numbers, and is a decimal if any of them is.";
    Extreme "aggregate/extreme" "The highest or lowest of some numbers is a decimal if any of them is.";
    Filter "aggregate/filter" "filterList keeps the elements for which its condition holds, in order.";
    MapEach "aggregate/map" "mapList gives a value for each element, in order.";
    Sort "aggregate/sort" "sortList orders by keys that are all numbers or all strings.";
    SortStrings "aggregate/sort-strings" "sortList orders strings as < does, whatever the locale." .focus(Corner);
    SortAstral "aggregate/sort-astral" "sortList orders strings by code point, not by UTF-16 unit." .focus(Edge);
    SortStable "aggregate/sort-stable" "Equal keys keep their order." .focus(Edge);
    ConditionFirst "aggregate/condition-first" "A value is evaluated only where the condition holds." .focus(Corner);
    NothingKept "aggregate/empty" "With nothing kept, a sum, highest or lowest is the int 0." .focus(Corner);
    NullSkipped "aggregate/null-skipped" "List functions skip null elements." .focus(Corner);
    NoNesting "aggregate/no-nesting" "No aggregate is bound in another's per-element arguments.";
    InnerRoot "aggregate/inner-root" "An aggregate's root hides any other of that name, in its arguments only." .focus(Edge);
    StaticFilter "aggregate/static-filter" "A field function's condition reads only f.id, f.type and f.tags.";
    FilterScanned "aggregate/filter-scanned" "When evaluating, how a field condition's forbidden read is noticed."
        .open(&["before any field is tried", "only if it is reached"]);
    FilterUnknown "aggregate/filter-unknown" "The error for an unknown name or key in a field function's condition."
        .open(&["type-mismatch for a name only", "type-mismatch for neither", "type-mismatch for a key too, when evaluating"]);
    FilterCalls "aggregate/filter-calls" "Whether a field function's condition may call what reads the character."
        .open(&["unknown-function", "type-mismatch", "it may"]);
    FilterUntried "aggregate/filter-untried" "Whether a condition that is no bool fails when there are no fields."
        .open(&["it does not", "it does"]);
    MappedNull "aggregate/mapped-null" "Whether mapList keeps a null value." .open(&["it does", "it does not"]);
    DynFiltered "aggregate/dyn-filtered" "The type of filterList or sortList on dyn." .open(&["list<dyn>", "dyn"]);
}
"Additions since 0.1" {
    Position "added/position" "List functions bind i to the element's position, counting skipped nulls."
        .since(V0_2).focus(Corner);
    OverPicks "added/count-picks" "countPicks binds the closed root pick to each saved pick." .since(V0_2).focus(Corner);
    OverGrants "added/count-grants" "countGrants binds the closed root grant to each active grant."
        .since(V0_2).focus(Corner);
    NestedCount "added/nested-count" "countPicks and countGrants may stand inside a copy, field or list aggregate."
        .since(V0_2).focus(Edge);
    InsideCount "added/inside-count" "No aggregate at all is bound in the argument of countPicks or countGrants."
        .since(V0_2);
    OwnerPicks "added/owner-picks" "picksOf with one literal gives the owner's picks; a missing choice is no-such-key."
        .since(V0_2);
    ContentPicks "added/content-picks" "picksOf with two literals gives some content's picks, or none." .since(V0_2);
    RulesPicks "added/rules-picks" "picksOf on rules, bare or qualified, gives a rules-level choice's picks." .since(V0_2);
    GrantedPicks "added/granted-picks" "grantedPicksOf gives the saved picks of granted content, or none." .since(V0_2);
    OwnChoices "added/own-choices" "Only saved picks give content a choice, whatever its name." .since(V0_2).focus(Edge);
    OwnContent "added/own-content" "Only the ruleset has content and gives it a field, whatever the name."
        .since(V0_2).focus(Edge);
    NeedsOwner "added/needs-owner" "The owner's picks are bound only where there is an owner." .since(V0_2);
    Activation "added/activation" "countGrants and content picks are not bound in an activation condition." .since(V0_2);
    ItemField "added/item-field" "itemField reads a literal field of some content, else its default or no-such-key."
        .since(V0_2);
    ItemTags "added/item-tags" "itemTags gives some content's tags; unknown content is no-such-key." .since(V0_2);
    HalfOwner "added/half-owner" "Whether a case that gives only picks, or only granted, binds both functions."
        .since(V0_2).open(&["only when checking", "always", "never"]);
    UnusedDefault "added/unused-default" "Whether itemField evaluates a default that it does not need."
        .since(V0_2).open(&["it does not", "it does"]);
    FieldId "added/field-id" "Whether fieldId is bound outside a pack."
        .since(V0_2).open(&["as fieldOf is, and checks as string", "it is not", "it checks as dyn"]);
}
"Evaluation and errors" {
    DivisionByZero "error/division-by-zero" "/ or % by zero is division-by-zero." .guards("division-by-zero").focus(Broad);
    IndexRange "error/index-out-of-range" "An index outside the list, a negative one too, is index-out-of-range."
        .guards("index-out-of-range").focus(Broad);
    IntOverflow "overflow/int" "An operator's int result is exact, or overflow." .guards(OVERFLOW).focus(Broad);
    DecimalOverflow "overflow/decimal" "A decimal result that is not finite is overflow." .guards(OVERFLOW).focus(Broad);
    RoundingOverflow "overflow/rounding" "Rounding to an int beyond 2^53 - 1 is overflow." .guards(OVERFLOW).focus(Broad);
    SumOverflow "overflow/sum" "An aggregate's int sum is exact, or overflow." .guards(OVERFLOW).focus(Broad);
    FlatOverflow "overflow/dice-sum" "The flat part of a sum of dice is an int, so exact or overflow."
        .guards(OVERFLOW).focus(Broad);
    ScaledOverflow "overflow/dice-product" "The flat part of dice times an int is an int, so exact or overflow."
        .guards(OVERFLOW).focus(Broad);
    BoundsOverflow "overflow/bounds" "maxOf and minOf give an int, so exact or overflow." .guards(OVERFLOW).focus(Broad);
    TotalOverflow "overflow/total" "A roll's total is an int, so exact or overflow." .guards(OVERFLOW).focus(Broad);
    ExactSum "overflow/exact-sum" "An int sum is exact or overflow, even if it passes 2^53 on the way." .focus(Edge);
    ExactTotal "overflow/exact-total" "A dice total is exact or overflow, even if it passes 2^53 on the way."
        .focus(Edge);
    UnexpectedError "error/unexpected" "An error is given only where the spec calls for it." .focus(Broad);
    PartialOverflow "overflow/partial" "Whether a running total may pass 2^53 - 1 on the way to its result."
        .open(&["it may", "overflow, adding the flat part first", "overflow, adding the flat part last"]).focus(Edge);
    ErrorOrder "error/order" "Which of two errors that both apply is given." .frees("the choice among them");
}
"Safety limits" {
    LengthLimit "limit/length" "A formula has at most 4,096 characters, however many bytes." .guards(LIMIT).focus(Broad);
    DepthLimit "limit/depth" "A tree is at most 64 deep; a chain of operators counts." .guards(LIMIT).focus(Broad);
    LiteralDiceLimit "limit/literal-dice" "A literal count over 1,000 is refused when parsing." .guards(LIMIT).focus(Broad);
    GroupedDiceLimit "limit/grouped-dice" "A literal count in parentheses is a literal count: (1001)d6 is 1001d6."
        .guards(LIMIT).focus(Broad);
    ComputedDiceLimit "limit/computed-dice" "A computed count is at most 1,000." .guards(LIMIT).focus(Broad);
    ScaledDiceLimit "limit/scaled-dice" "Dice times an int have at most 1,000 in a term." .guards(LIMIT).focus(Broad);
    DieOfLimit "limit/die-of" "dieOf gives at most 1,000 dice." .guards(LIMIT).focus(Broad);
    RerollLimit "limit/rerolls" "Each term may reroll 100 times." .guards(LIMIT).focus(Broad);
    ExplosionLimit "limit/explosions" "Each term may explode 100 times." .guards(LIMIT).focus(Broad);
    LengthUnit "limit/length-unit" "What a character is, for the length limit." .open(&["a UTF-16 unit", "a code point"]);
    LeafDepth "limit/leaf-depth" "The depth of a leaf." .open(&["1", "0"]);
    TextNesting "limit/text-nesting" "Whether parentheses count towards the depth limit." .open(&["no", "yes"]);
    DeepText "limit/deep-text" "How deep parentheses may nest around a shallow tree. Ours stops at 255." .frees("the answer");
    ValueSize "limit/value-size" "The spec does not bound the size of values. Ours does." .frees("the answer");
}
"Rolling dice values" {
    RollTotal "roll/total" "The total is the flat part plus each term's kept faces times its sign.";
    RollValue "roll/value" "Only dice and ints can be rolled; an int rolls to itself." .focus(Broad);
    FaceRange "roll/face-range" "A face that is missing, or not on the die, is invalid-face." .guards("invalid-face").focus(Broad);
    FateFaces "roll/fate" "A Fate die shows -1, 0 or 1." .focus(Corner);
    ZeroFaces "roll/zero-based" "A zero-based die shows 0 to one less than its sides." .focus(Corner);
    Reroll "roll/reroll" "r replaces a face for as long as it matches; the new face goes last." .focus(Corner);
    RerollOnce "roll/reroll-once" "ro replaces a matching face once." .focus(Corner);
    Explode "roll/explode" "! adds a die for each matching face, to be processed in its turn." .focus(Corner);
    Compound "roll/compound" "!! adds a new face into the die for as long as that face matches." .focus(Corner);
    BothExplosions "roll/both-explosions" "With both ! and !!, each applies, in that order." .focus(Edge);
    Clamp "roll/clamp" "min, then max, clamp each face after rerolls and explosions." .focus(Corner);
    KeepDrop "roll/keep-drop" "Keep or drop takes the highest or lowest dice, or all if there are too few." .focus(Corner);
    KeepTies "roll/keep-ties" "Among equal faces, the die rolled first is the one kept, or dropped." .focus(Edge);
    Successes "roll/successes" "With cs, a term is its kept successes less its kept failures." .focus(Corner);
    FailuresAlone "roll/failures-alone" "Without cs, cf leaves the total alone." .focus(Corner);
    OnceCounted "roll/once-counted" "Whether ro counts towards the reroll limit." .open(&["it does", "it does not"]);
    RerollAfterOnce "roll/reroll-after-once" "Whether r is tested again after ro." .open(&["it is", "it is not"]);
    CompoundRerolled "roll/compound-rerolled" "Whether a face added by !! can be rerolled."
        .open(&["it cannot", "it is replaced unseen", "it is listed as rerolled"]);
    ReplacementFlag "roll/replacement-flag" "Whether the replacement of an exploded die is marked exploded."
        .open(&["it is", "it is not"]);
    TiePlace "roll/tie-place" "The place of a rerolled die in a tie." .open(&["that of the die it replaced", "that of its face"]);
    OldFaceClamped "roll/old-face-clamped" "Whether a face that was rerolled away is clamped." .open(&["it is not", "it is"]);
    BothFlags "roll/both-flags" "How a die that is both a success and a failure is marked."
        .open(&["as both", "as a success", "as a failure"]);
    LoneFailureFlag "roll/lone-failure-flag" "Whether cf marks failures when there is no cs." .open(&["it does not", "it does"]);
    TermOrder "roll/term-order" "When a later term takes its initial faces."
        .open(&["after the terms before it finish", "before any reroll or explosion"]);
    HugeFace "roll/huge-face" "What a compounded die shows once its sum is past 2^53 - 1." .frees("the faces");
    LimitOrFace "roll/limit-or-face" "Whether the face of a reroll or explosion past the limit is requested."
        .open(&["it is not", "it is"]);
}
"Packs" {
    OwnFirst "pack/own-first" "A pack's own name hides a dependency's." .focus(Corner);
    DependencySeen "pack/dependency" "A name that a pack lacks is looked for in its dependencies." .focus(Corner);
    DependantsHidden "pack/others-hidden" "A pack sees no name of a pack that it does not depend on." .focus(Edge);
    RulesetFields "pack/all-fields" "A field function goes over every pack's fields in load order, by qualified ID." .focus(Edge);
    MissingDependency "pack/missing-dependency" "Every dependency must be loaded." .guards("missing-dependency").focus(Broad);
    DuplicateId "pack/duplicate-id" "A pack declares each ID once.";
    UnknownReference "pack/unknown-reference" "A literal that names content, a choice, a type or an item field is tested on loading.";
    TwoDependencies "pack/two-dependencies" "What a name is that two dependencies have." .open(&["the nearer one's", "unknown"]);
    IndirectDependency "pack/indirect-dependency" "Whether a pack sees its dependencies' dependencies."
        .open(&["it does", "it does not"]);
    DependencyOrder "pack/dependency-order" "Whether a dependency may be loaded after the pack that needs it."
        .open(&["it may", "missing-dependency"]);
    RulesetSize "pack/size" "The spec does not bound a ruleset or its expansion. Ours does." .frees("the answer");
}
"Families" {
    FamilyExpansion "family/expansion" "A key with placeholders is one entry for each combination of keys, the first slowest.";
    InvalidFamily "family/invalid" "An unknown family in a key, or a family or key that comes twice, is invalid-family.";
    FamilyName "family/name" "A family that the pack does not see is unknown-name." .focus(Broad);
    FamilyKeys "family/keys-of" "keysOf gives a family's keys in order: ints if all are whole numbers, else strings." .focus(Corner);
    FamilyField "family/field-of" "fieldOf reads the field that its pattern names for its keys." .focus(Corner);
    FamilyFieldId "family/field-id" "fieldId gives that field's qualified ID, and reads no value." .since(V0_2).focus(Corner);
    FamilyPattern "family/pattern" "Every field of a pattern exists, and for fieldOf they share a type." .focus(Corner);
    FamilyKey "family/key" "A key that is not in its family is no-such-key." .guards("no-such-key").focus(Broad);
    FamilyAdded "family/added" "Keys that a later pack adds come last, and their fields are in that pack." .since(V0_2).focus(Edge);
    ActivationPattern "family/activation" "Whether checking refuses, in an activation condition, a pattern with a field that is no input."
        .open(&["for fieldOf", "for fieldId too", "never"]);
    KeySpelling "family/key-spelling" "Whether '2' and 2 are the same key." .open(&["they are", "they are not"]);
}
"Fields" {
    InputValue "field/input" "An input field holds its saved value, else its default, else its type's empty value.";
    DerivedValue "field/derived" "Any other field holds its formula's value, else its default, else the empty value.";
    FieldValueType "field/value-type" "A formula's value takes its field's type, or is type-mismatch." .focus(Broad);
    FieldRounding "field/rounding" "An integer field rounds by its own mode, else the ruleset's, else down." .focus(Corner);
    FieldBounds "field/bounds" "min and max are numbers, and clamp a field after it is rounded." .focus(Corner);
    FieldLimits "field/limits" "A field's limits never change its value." .focus(Corner);
    SetSorted "field/set" "A set is sorted, and has each member once." .focus(Corner);
    TagFormula "field/tags" "A computed tag is a string or strings, and one that fails fails its field." .focus(Corner);
    Circular "field/circular" "The fields of a loop are circular-formula." .focus(Edge);
    DeclarationOrder "field/order" "A field may read one that is declared later; the order of declaration changes no value." .focus(Broad);
    InheritedError "field/inherited-error" "Reading a field that failed gives its error." .focus(Corner);
    ActivationInputs "field/activation" "An activation condition reads only input fields, as they are saved." .focus(Edge);
    UnreadDependency "field/unread-dependency" "Whether a field fails with one that it depends on but does not come to read."
        .open(&["it does not", "it does"]);
    HasFailedField "field/has-failed" "has on a field that failed." .open(&["its error", "true"]);
    OddBounds "field/odd-bounds" "Clamping to bounds that cross, or an integer to one that is not whole." .frees("the answer");
}
"Places" {
    PlaceRoots "place/roots" "A place binds only its own roots and functions, and types them by the declarations around it.";
    PlaceType "place/type" "A formula must have the type that its place expects.";
    NullBranch "place/null-branch" "As the result of a parameter's formula, a null branch takes the other's type." .focus(Corner);
    ComputedHidden "place/computed" "self hides a computed value from field effects, and from itself and earlier ones." .focus(Edge);
    DecimalForInteger "place/decimal-for-integer" "Whether an integer field takes a decimal formula or effect, which it would round."
        .open(&["it does", "type-mismatch"]);
    PlaceUnsettled "place/unsettled" "A root that the spec does not clearly bind at a place, or a part of one that it leaves untyped."
        .frees("the answer");
}
"Formulas that a change passes on" {
    PassedPath "passed/path" "Each whole path from one of the action's roots is replaced by its value, as a literal." .focus(Corner);
    PassedHas "passed/has" "has of such a path is replaced by true or false." .focus(Corner);
    PassedId "passed/id" "An ID literal is replaced by its qualified ID, as a string." .focus(Corner);
    PassedMap "passed/map" "A path whose value is a map cannot be passed on.";
    PassedAbsent "passed/absent" "What a path becomes that names something absent." .open(&["null", "its error"]);
    PassedFailing "passed/failing" "What a path becomes that fails in another way, or a formula that grows past a limit."
        .frees("the answer");
}
"The case format" {
    DefaultIds "case/default-ids" "Each runner chooses the IDs that a case leaves out of a copy, pick or grant."
        .frees("an answer that depends on them");
    MissingValue "case/missing-value" "What a field with no value evaluates to. Ours gives its type's empty value."
        .frees("the answer");
}
}
