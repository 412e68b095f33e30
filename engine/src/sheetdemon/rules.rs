//! Every rule of SheetDemon packs, by section of Part A. IDs are permanent: results store them.

use crate::Focus::{Broad, Corner, Edge};
use crate::catalogue::catalogue;

/// What an inferred check frees: another engine may give an error there, a warning, or nothing.
pub const FREES_DIAGNOSTIC: &str = "any diagnostic at that pointer";
/// What an inferred computation frees: the parts that [`Answer::inferred`](super::Answer::inferred) lists for it.
pub const FREES_PART: &str = "the part of the answer that rests on it";
/// What a limit or a refusal of our own frees.
pub const FREES_FAILURE: &str = "whether there is a result";

const SCHEMA: &str = "SCHEMA";
const DUPLICATE: &str = "DUPLICATE_ID";
const UNKNOWN: &str = "UNKNOWN_REF";
const TYPE: &str = "TYPE";
const LIMIT: &str = "LIMIT";

impl crate::RuleInfo {
    /// An inferred check, which gives a warning with this code.
    const fn warns(self, code: &'static str) -> Self {
        self.guards(code).frees(FREES_DIAGNOSTIC)
    }
}

catalogue! { "sheetdemon/";
"A1" {
    SchemaVersion "identity/schema-version" "schemaVersion is the integer 1; a later one is refused." .guards(SCHEMA);
    EngineRange "identity/engine-range" "engine is a semver range." .guards(SCHEMA);
    EngineVersion "identity/engine-version" "A pack whose range leaves out the engine is refused." .guards(SCHEMA);
    PackId "identity/pack-id" "A pack ID is handle/slug, each 1 to 64 of a-z, 0-9 and -." .guards(SCHEMA);
    PackVersion "identity/pack-version" "A pack's version is exactly MAJOR.MINOR.PATCH." .guards(SCHEMA);
    ForkId "identity/fork-id" "A fork's ID differs from its origin's." .guards(SCHEMA).focus(Corner);
    IdPattern "id/pattern" "An ID is a small letter and up to 63 small letters, digits or underscores." .guards(SCHEMA);
    IdUnique "id/unique" "No ID occurs twice in one namespace." .guards(DUPLICATE);
    OtherId "id/unlisted" "Item properties and roster rules have IDs like the listed kinds." .warns(SCHEMA);
    OtherUnique "id/unlisted-unique" "Properties, roles and roster rules do not repeat." .warns(DUPLICATE);
    InlineProse "strings/inline-prose" "Text for people is given by key, never in place." .guards(SCHEMA);
}
"A2" {
    Json "archive/json" "pack.json is a JSON document." .guards(SCHEMA).focus(Broad);
    Zip "archive/zip" "An archive is a readable zip with pack.json at its root." .guards(SCHEMA);
    ArchivePath "archive/path" "No entry or asset path leads out of the archive." .guards(SCHEMA);
    StrayEntry "archive/stray-entry" "An entry that no asset declares is ignored." .warns(SCHEMA);
    AssetRef "asset/reference" "asset:ID names a declared asset." .guards(UNKNOWN);
    AssetPresent "asset/present" "An archive holds a file for each declared asset." .guards(UNKNOWN);
    AssetSize "asset/declared-size" "An asset's file has the declared size." .guards(SCHEMA);
    AssetHash "asset/hash" "An asset's file has the declared SHA-256." .guards(SCHEMA);
    AssetMime "asset/mime" "An asset is declared as SVG, PNG or WebP." .guards(SCHEMA);
    AssetContent "asset/content" "An asset's file starts as its MIME type does." .warns(TYPE);
    AssetSpelling "asset/spelling" "A hash is 64 hex digits, and a path starts with assets/." .warns(SCHEMA);
    PackBytes "limit/pack-bytes" "pack.json has at most 1 MiB." .guards(LIMIT);
    AssetCount "limit/asset-count" "A pack has at most 64 assets." .guards(LIMIT);
    AssetBytes "limit/asset-bytes" "An asset has at most 256 KiB." .guards(LIMIT);
    TotalBytes "limit/total-bytes" "The assets have at most 4 MiB together." .guards(LIMIT);
    TotalWithPack "limit/total-with-pack" "pack.json does not count towards the 4 MiB." .warns(LIMIT);
}
"A3" {
    ValueKind "shape/kind" "A key holds the kind of JSON value that Part A shows for it." .guards(SCHEMA).focus(Broad);
    RequiredKey "shape/required-key" "An object has the keys that make it what it is." .guards(SCHEMA).focus(Broad);
    UsualKey "shape/usual-key" "A name, a licence, a kind, a mode, a scope or a section's ID may be left out."
        .warns(SCHEMA);
    NullKey "shape/null" "An optional key that is null counts as absent." .frees(FREES_DIAGNOSTIC);
    UnknownKey "shape/unknown-key" "A key that we do not know is ignored." .warns(SCHEMA);
    InferredKey "shape/inferred-key" "What a key holds whose shape Part A does not show." .warns(SCHEMA);
    OpenList "shape/open-list" "Which field types and severities exist." .warns(SCHEMA);
    DiagnosticForm "shape/diagnostic" "Codes and pointers that Part A does not name follow those that it does."
        .frees("the code and pointer of a diagnostic, where Part A names none");
    License "pack/license" "license is one of six." .guards(SCHEMA);
    Icon "pack/icon" "An icon is glyph:NAME or asset:ID." .guards(SCHEMA);
    Price "pack/price" "price is null." .guards(SCHEMA);
    BaseKeys "pack/base-keys" "A base pack makes none of a supplement's contributions." .guards(SCHEMA);
    EmptyContribution "pack/empty-contribution" "An empty list in a base pack is no contribution." .warns(SCHEMA);
    DefaultLocale "strings/default-locale" "strings has the default locale." .guards(UNKNOWN);
    StringKey "strings/complete" "The default locale has every key that the pack uses." .guards(UNKNOWN);
    LocaleFallback "strings/fallback" "Another locale falls back key by key, with a warning." .guards(UNKNOWN);
    Completeness "strings/completeness" "Completeness is the share of the default locale's keys, rounded down."
        .frees("a percentage other than 100");
    StrayString "strings/stray" "A key that only other locales have is ignored." .warns(UNKNOWN);
}
"A4" {
    SomeSheet "sheet/at-least-one" "A base pack has a sheet." .guards(SCHEMA);
    SheetKind "sheet/kind" "A sheet is single, roster or member." .guards(SCHEMA);
    SheetRef "sheet/reference" "A character or a role names a declared sheet." .guards(UNKNOWN);
    Admission "sheet/admission" "An operation on a character refuses a pack that fails lint, or a sheet that it lacks."
        .frees(FREES_FAILURE);
    FieldRef "field/reference" "A field or column that is named is declared." .guards(UNKNOWN);
    Category "field/category" "category is one of seven." .guards(SCHEMA);
    SummaryCount "field/summary-count" "At most four fields of a sheet are in its summary." .guards(LIMIT);
    HeaderCount "field/header-count" "At most four fields of a sheet are in its header." .guards(LIMIT);
    HeaderResource "field/header-resource" "Only a resource is in the header." .guards(SCHEMA);
    HeaderCategory "field/header-category" "The category resources is enough for the header." .warns(SCHEMA);
    OptionScalars "field/option-scalars" "An option's data is an object of scalars." .guards(SCHEMA);
    FittingValue "field/fitting-value" "Defaults, entries and bounds fit their type and each other." .warns(TYPE);
    FittingField "field/fitting-use" "A resource or table is named where one is drawn or adjusted." .warns(TYPE);
    Stored "value/stored" "A field has its stored value, or else its default." .focus(Broad);
    Blank "value/blank" "A field with neither is 0, false, empty text or null, by its type." .frees(FREES_PART);
    Computed "value/computed" "A computed field or property has its formula's value.";
    Cycle "value/cycle" "A value that depends on itself reads itself as null." .guards(TYPE).frees(FREES_PART);
    Resource "value/resource" "A resource starts full, never exceeds its max, and takes that from max or maxFormula."
        .frees(FREES_PART);
    Table "value/table" "A table is a list of rows, whose columns are computed like fields." .frees(FREES_PART);
    BoundFormula "value/bound-formula" "A field's min or max may be a formula." .frees(FREES_PART);
    OptionData "sx/optiondata" "optiondata gives a datum of an enum's selected option." .guards(TYPE);
    OptionKey "sx/optiondata-key" "Options are told apart by id or value; a datum that one lacks is null."
        .guards(UNKNOWN).frees(FREES_PART);
}
"A5" {
    NodeType "layout/node-type" "A node is of one of sixteen types." .guards(SCHEMA);
    MembersNode "layout/members-node" "Only a roster has a members node." .guards(SCHEMA);
    Nesting "layout/nesting" "tabs holds just tab nodes, which stand nowhere else; leaves hold nothing." .warns(SCHEMA);
    Widget "layout/widget" "widget is one of eleven." .guards(SCHEMA);
    SpanShape "layout/span-shape" "span gives size classes from 1 to 12 columns each." .guards(SCHEMA);
    Condition "layout/condition" "visibleWhen and readOnlyWhen are booleans." .guards(TYPE);
    Unplaced "layout/unplaced-field" "A field with no node is a warning." .guards(SCHEMA);
    ShownCurrency "layout/shown-currency" "A currency that an inventory node shows counts as having a node."
        .frees("the warning that the field has no node");
    RepeatedNode "layout/repeated-node" "Two nodes of one pack may have the same generated ID." .warns(DUPLICATE);
    SizeClass "layout/size-class" "Widths under 600 are compact, under 840 medium, and the rest expanded.";
    DocumentOrder "layout/order" "Nodes are resolved in document order." .focus(Broad);
    ExplicitId "layout/explicit-id" "A node's own ID comes before a generated one.";
    ContentId "layout/content-id" "A field, resource, table or roll node is named by its type and its subject.";
    SingletonId "layout/singleton-id" "An inventory, effects or members node is named by its type.";
    StructuralId "layout/structural-id" "A structural node is named by its parent and its position.";
    RootId "layout/root-id" "A root with no ID is root, and a section with none is structural." .frees(FREES_PART);
    Span "layout/span" "A node has its span for the size class.";
    DefaultSpan "layout/default-span" "A node with no span for the size class has 12.";
    CompactSpan "layout/compact-span" "Which span resolveLayout gives on compact, where renderers ignore spans."
        .open(&["the declared one", "12"]);
    Visible "layout/visible" "A node is hidden while its visibleWhen is false.";
    ReadOnly "layout/read-only" "A node is read-only while its readOnlyWhen is true.";
    InheritHidden "layout/inherit-hidden" "All below a hidden node is hidden." .focus(Corner);
    InheritReadOnly "layout/inherit-read-only" "All below a read-only node is read-only." .focus(Corner);
    FieldFlags "layout/field-flags" "What a node takes from a field that is hidden, readOnly or computed."
        .open(&["hidden and readOnly", "nothing", "those, and computed as read-only"]);
}
"A6" {
    ItemTypeRef "item/type-reference" "An item type that is named is declared." .guards(UNKNOWN);
    PropertyRef "item/property-reference" "A property that is named belongs to the item's type." .guards(UNKNOWN);
    PlaceRef "item/place-reference" "A container or slot that is named is declared." .guards(UNKNOWN);
    CurrencyType "item/currency-type" "A currency is an integer field." .guards(TYPE);
    CurrencyDelta "item/currency-delta" "A currency has deltaEdit." .guards(SCHEMA);
    ItemProps "item/props" "An item's props come before its template's, and those before the defaults.";
    Equipped "item/equipped" "An item's template modifies the sheet only while it is equipped.";
    EquippedOrder "item/modifier-order" "Items come before effects, and count once whatever their qty."
        .frees(FREES_PART);
    Capacity "item/capacity" "A container holds what its capacityFormula gives.";
    SlotAccepts "item/slot-accepts" "A new op puts an item only in a slot that accepts its type." .guards(TYPE);
    SlotCapacity "item/slot-capacity" "A new op puts no more items in a slot than its max." .guards(LIMIT);
    SlotUnchecked "item/slot-unchecked" "Computing a sheet does not check slots." .focus(Corner);
}
"A7" {
    EffectKind "effect/kind" "An effect is a buff, a debuff, a condition or neutral." .guards(SCHEMA);
    EffectRef "effect/reference" "An effect that is applied is declared." .guards(UNKNOWN);
    ConditionList "effect/condition-list" "The effects with condition set make up the list of toggles.";
    TargetShape "effect/target-shape" "A target is FIELD, RESOURCE.max, tag:TAG or roll:ROLL." .guards(SCHEMA);
    TargetResource "effect/target-resource" "Only a resource's max is a target." .guards(TYPE);
    UnusedTag "effect/unused-tag" "A target may name a tag that nothing carries." .warns(UNKNOWN);
    Op "effect/op" "op is add, mul, set, min or max." .guards(SCHEMA);
    DiceValue "effect/dice-value" "A modifier's value is dice only with rollPerUse." .guards(TYPE);
    DurationKind "effect/duration-kind" "A duration is permanent, until_removed, or a count of some unit."
        .guards(SCHEMA);
    TableDuration "effect/table-duration" "No pack has a duration that ends with a character's turn." .guards(SCHEMA);
    StackKind "effect/stack-kind" "stack is none, sum or highest." .guards(SCHEMA);
    TargetField "modifier/field" "A field's ID targets its value.";
    TargetMax "modifier/max" "RESOURCE.max targets its maximum.";
    TargetTag "modifier/tag" "A tag targets each field, resource maximum and roll that carries it.";
    TargetRoll "modifier/roll" "roll:ID targets that roll.";
    Add "modifier/add" "The adds are summed, first of all.";
    Mul "modifier/mul" "The muls are multiplied in after the adds.";
    Set "modifier/set" "A set replaces what the adds and muls gave.";
    SetPriority "modifier/set-priority" "Of several sets, the last of the highest priority wins." .focus(Corner);
    Floor "modifier/min" "min is a floor, applied after set.";
    Cap "modifier/max-op" "max is a cap, applied after set.";
    FloorOverCap "modifier/floor-over-cap" "Which wins where a floor is above a cap." .open(&["the cap", "the floor"]);
    OwnBounds "modifier/own-bounds" "The field's own min and max apply after every modifier." .focus(Corner);
    Scale "modifier/scale" "Last, the value is rounded to its scale." .focus(Corner);
    Rounding "modifier/rounding" "Which way a value is rounded to its scale."
        .open(&["to the nearest, ties away from zero", "down", "towards zero", "to the nearest, ties to even",
            "to the nearest, ties up", "up"]);
    PerUse "modifier/per-use" "Dice with rollPerUse are an extra term of a roll, and change no number." .focus(Corner);
    OddModifier "modifier/odd" "On dice, ops act on the flat part. On other values that are no numbers, only set acts."
        .frees(FREES_PART);
    Param "effect/param" "param.ID is the instance's value, or else the default." .guards(UNKNOWN);
    Stacks "effect/stacks" "What effect.stacks is." .open(&["the instance's stacks, or 1", "the live instances"]);
    UntilRemoved "duration/until-removed" "An until_removed effect stays live.";
    Timed "duration/timed" "A timed effect is live until its count has passed on the clock.";
    NoClock "duration/no-clock" "Outside a game, a timed effect stays live." .focus(Corner);
    LastTick "duration/last-tick" "Whether an effect is live when exactly its count has passed."
        .open(&["it is not", "it is"]);
    Permanent "duration/permanent" "A permanent effect is already in the stored values, so it is not applied."
        .frees(FREES_PART);
    OtherDuration "duration/other" "An effect with no duration, or one that ends with a turn, stays live."
        .frees(FREES_PART);
    StackNone "stack/none" "Under none, just the last live instance applies.";
    StackSum "stack/sum" "Under sum, every live instance applies.";
    StackHighest "stack/highest" "Under highest, just the instance with the largest first param applies.";
    StackTie "stack/tie" "Of instances that tie for highest, the earliest applies." .focus(Edge);
    StackDefault "stack/default" "How an effect stacks that does not say." .open(&["as none", "as sum"]);
    AdHoc "effect/ad-hoc" "An instance with no effect_id brings its own modifiers.";
}
"A8" {
    RosterKeys "roster/keys" "Only a roster has members." .guards(SCHEMA);
    RoleRef "roster/role-reference" "A role that is named is declared." .guards(UNKNOWN);
    MemberKind "roster/member-kind" "A role's sheet is of the kind member, and only rosters call members." .warns(TYPE);
    RosterScope "roster/scope" "roster.ID is a field of the member's roster." .guards(UNKNOWN);
    Members "roster/members" "members gives a roster's members, or those of one role.";
    SharedInventory "roster/shared-inventory" "Under sharedInventory, members take no item ops." .guards(SCHEMA);
    Derive "roster/derive" "deriveFrom seeds fields by formulas in the scope of another member.";
    DeriveSource "roster/derive-source" "The source is the role's first member, with its modifiers; none seeds nothing."
        .frees(FREES_PART);
    RosterRule "roster/rule" "A rule is shown while its when holds, and blocks nothing.";
}
"A9" {
    LookupMode "lookup/mode" "mode is band or exact." .guards(SCHEMA);
    LookupEntry "lookup/entry" "An entry is a key and a value." .guards(SCHEMA);
    LookupRef "lookup/reference" "A lookup that is named is declared." .guards(UNKNOWN);
    LookupCall "lookup/call" "A lookup is read by lookup(\"ID\", key), lookup(ID, key) or ID(key)." .warns(UNKNOWN);
    RepeatedKey "lookup/repeated-key" "Of entries with one key, the last counts." .guards(DUPLICATE).frees(FREES_PART);
    Band "lookup/band" "band gives the value of the greatest key that is not above the input.";
    Exact "lookup/exact" "exact gives the value of the key that equals the input.";
    MissDefault "lookup/miss-default" "A miss gives the default." .focus(Corner);
    MissNull "lookup/miss-null" "A miss with no default gives null." .focus(Corner);
    RollRef "roll/reference" "A roll that is named is declared." .guards(UNKNOWN);
    RollScope "roll/scope" "A roll's scope is sheet, item:TYPE or row:TABLE." .guards(SCHEMA);
    RollTable "roll/table" "row: names a table." .guards(TYPE);
    Placement "roll/placement" "placement is header or section, and section by default." .guards(SCHEMA);
    Action "roll/action" "An onResult action is one of four." .guards(SCHEMA);
    ActionOps "roll/ops" "Each action whose when holds becomes an op, with the roll as its cause.";
    MigrationRange "migration/range" "from is a semver range." .guards(SCHEMA);
    MigrationMatch "migration/match" "A migration applies if its range has the character's pinned version.";
    RenameField "migration/rename-field" "renameFields moves a stored value to a new ID.";
    RenameColumn "migration/rename-column" "renameColumns does so in each row of a table.";
    DropField "migration/drop-field" "dropFields removes stored values.";
    MigrationOrder "migration/order" "Migrations run as listed: fields, columns, then drops. A rename overwrites."
        .frees(FREES_PART);
    MigrationTarget "migration/target" "A rename leads to a declared field or column." .warns(UNKNOWN);
}
"A4 to A9" {
    WellFormed "sx/well-formed" "A formula closes its brackets and quotes, and its operators have operands."
        .guards(SCHEMA);
    Name "sx/name" "A bare name is a declared field in scope." .guards(UNKNOWN);
    Scope "sx/scope" "item, row, param, effect, result, roster and it exist only in their scopes." .guards(UNKNOWN);
    Arithmetic "sx/arithmetic" "+, - and * compute with numbers, * first.";
    Comparison "sx/comparison" "Comparisons give booleans.";
    If "sx/if" "if gives its second argument or its third, by its first.";
    Max "sx/max" "max gives its greatest argument.";
    Sum "sx/sum" "sum adds up its second argument, with it as each element in turn.";
    Count "sx/count" "count gives the number of elements.";
    Dice "sx/dice" "NdM is dice, to which numbers and other dice can be added.";
    UnknownForm "sx/unknown-form" "A form, function or member that we do not know gives null."
        .guards(SCHEMA).frees(FREES_PART);
    LooseName "sx/loose-name" "A name may mean a sibling column or property, or whatever an unknown form makes of it."
        .guards(UNKNOWN).frees(FREES_PART);
    LooseType "sx/loose-type" "Null and operands of the wrong type give null, and only true holds as a condition."
        .guards(TYPE).frees(FREES_PART);
    Logic "sx/logic" "and, or, not, &&, ||, ! and ?: work as in most languages." .frees(FREES_PART);
    Division "sx/division" "/ keeps its fraction, % has the dividend's sign, and a zero divisor gives null."
        .frees(FREES_PART);
    Precision "sx/precision" "Numbers are doubles." .frees(FREES_PART);
    Library "sx/library" "min, floor, ceil, round, abs, clamp, any, all, and other uses of sum, count and max."
        .frees(FREES_PART);
    Accessor "sx/accessor" ".mod is half of the excess over 10, rounded down; .current and .value are the value."
        .frees(FREES_PART);
}
"A10" {
    Range "dependency/range" "A dependency or extends gives a semver range." .guards(SCHEMA);
    Lock "dependency/lock" "A lock has the root pack first, every supplement in order, and every dependency.";
    LockMissing "dependency/missing" "A lock is refused if no pack meets a required dependency." .guards(UNKNOWN);
    LockChoice "dependency/choice" "Dependencies come last, breadth first, each once at the highest version allowed."
        .frees(FREES_PART);
    LockConflict "dependency/conflict" "Ranges for one pack that no one version meets are refused."
        .guards(UNKNOWN).frees(FREES_FAILURE);
    NotAlone "supplement/not-alone" "A supplement is a pack with extends, and is never used alone." .guards(SCHEMA);
    OwnContent "supplement/own-content" "A supplement has none of a base pack's lists." .guards(SCHEMA);
    NothingElse "supplement/nothing-else" "A supplement has no other contribution, and so removes nothing."
        .guards(SCHEMA);
    Trusted "supplement/trusted" "A supplement that is linted alone is trusted about what its base declares."
        .frees(FREES_DIAGNOSTIC);
    BorrowedString "supplement/borrowed-string" "A supplement may use a string of its base." .warns(UNKNOWN);
    TakenId "supplement/taken-id" "A supplement takes no ID that exists." .guards(DUPLICATE);
    TakenNode "supplement/taken-node" "An added node takes no ID that the sheet has, explicit or generated."
        .guards(DUPLICATE);
    OverrideExists "override/exists" "An override names a field of that sheet." .guards(UNKNOWN);
    OverrideType "override/type" "An override keeps the field's type." .guards(TYPE);
    Override "override/in-place" "An override keeps the field's position, and is a warning." .guards(DUPLICATE);
    OverrideValueType "override/value-type" "An override may change a computed field's valueType." .warns(TYPE);
    OverrideKeys "override/omitted-keys" "What becomes of the keys that an override leaves out."
        .open(&["they go, but for formula, valueType, options and columns", "they stay", "they go"]);
    AllowedSheet "supplement/allowed-sheet" "A supplement touches only sheets in extends.sheets." .guards(UNKNOWN);
    NoChain "supplement/no-chain" "No supplement extends another." .guards(SCHEMA);
    SameLocale "supplement/default-locale" "A supplement has its base's default locale." .guards(SCHEMA);
    BasePresent "merge/base-present" "The base is there, and is the pack that extends names." .guards(UNKNOWN);
    BaseVersion "merge/base-version" "The base's version is in the range, if one is given." .guards(UNKNOWN);
    MergedClean "merge/lints-clean" "The merged pack lints without error.";
    MergedIdentity "merge/identity" "The merged pack has the base's identity, and extends nothing." .focus(Broad);
    MergeOrder "merge/order" "Each supplement is applied to the result of the one before." .focus(Corner);
    AllOrNothing "merge/all-or-nothing" "A merge stops at the first supplement that fails, with its errors alone.";
    FieldAnchor "merge/field-anchor" "Added fields follow the field that after names, in order." .guards(UNKNOWN);
    SectionAnchor "merge/section-anchor" "An added node follows the root's child that after names." .guards(UNKNOWN);
    NoAnchor "merge/no-anchor" "Without after, fields and nodes go last.";
    ShiftedAnchor "merge/shifted-anchor" "An anchor such as root/2 counts positions as they were before the supplement."
        .frees(FREES_PART);
    Append "merge/append" "Added lookups, rolls, effects and templates go last, in order.";
    MergeStrings "merge/strings" "Strings are merged by locale and key.";
    StringCollision "merge/string-collision" "The base's string wins a collision, with a warning." .guards(DUPLICATE);
    MetadataStrings "merge/metadata-strings" "The strings of a supplement's own metadata are left out." .focus(Corner);
    AssetCollision "merge/asset-collision" "Assets are merged by ID, and a collision is an error." .guards(DUPLICATE);
    KeptValues "supplement/kept-values" "Stored values that no field claims are left as they are." .focus(Corner);
}
"A11" {
    OwnLimit "limit/own" "The engine declines input beyond its own limits on nesting, size and work."
        .guards(LIMIT).frees(FREES_FAILURE);
}
}

impl Rule {
    /// Whether breaking the rule is a warning: it is inferred, or Part A calls for one.
    ///
    /// Two open rules give errors, since they leave no result: [`Rule::OwnLimit`] and [`Rule::LockConflict`].
    pub fn is_warning(self) -> bool {
        match self {
            Rule::LocaleFallback | Rule::Unplaced | Rule::Override | Rule::StringCollision => true,
            Rule::OwnLimit | Rule::LockConflict => false,
            _ => self.info().is_open(),
        }
    }

    /// Whether Part A names the rule's code. Otherwise the code rests on [`Rule::DiagnosticForm`].
    pub fn states_code(self) -> bool {
        use Rule::*;
        self.states_pointer()
            || matches!(self, PackBytes | AssetCount | AssetBytes | TotalBytes | SummaryCount | HeaderCount)
            || matches!(self, TakenId | TakenNode | OverrideExists | OverrideType | AllowedSheet | SectionAnchor)
    }

    /// Whether Part A names the rule's exact pointer. Otherwise the pointer rests on [`Rule::DiagnosticForm`].
    pub fn states_pointer(self) -> bool {
        use Rule::*;
        matches!(self, OwnContent | NoChain | SameLocale | BasePresent | BaseVersion | StringCollision)
    }
}
