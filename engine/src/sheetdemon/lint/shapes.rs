//! The shape of every object in a pack.

use super::index::Space;
use crate::sheetdemon::Rule;
use Need::{May, Must, Usual};
use Shape::*;

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    Bool,
    Integer,
    /// A whole number that is not negative.
    Natural,
    Text,
    OneOf(Rule, &'static [&'static str]),
    /// The ID that its object declares.
    Id(Space),
    Ref(Space),
    /// A version range, checked under this rule.
    Range(Rule),
    Sx(Yield),
    List(&'static Shape),
    Map(&'static Shape),
    Object(Kind),
    /// A shape that Part A does not show, so that nothing in it is an error.
    Guess(&'static Shape),
    /// A value with a check of its own, in `values.rs`.
    Special(Leaf),
}

/// What a formula has to give.
#[derive(Clone, Copy)]
pub enum Yield {
    Anything,
    /// A boolean, under this rule.
    Truth(Rule),
    /// No dice, unless the modifier is rolled at each use.
    Modifier,
}

#[derive(Clone, Copy)]
pub enum Leaf {
    PackId,
    Version,
    Icon,
    Price,
    AssetPath,
    Hash,
    Span,
    Bound,
    Choice,
    OptionData,
    Currency,
    Target,
    DurationKind,
    RollScope,
    Entry,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pack,
    Metadata,
    Author,
    Origin,
    Dependency,
    Extends,
    Asset,
    Sheet,
    /// A field, a column, an item's property or an effect's parameter, by the space of its ID.
    Field(Space),
    /// A field in an override, whose ID is not new.
    Override,
    Choice,
    Layout,
    Node,
    Inventory,
    Container,
    Slot,
    ItemType,
    Template,
    Effect,
    Modifier,
    Duration,
    Role,
    Derivation,
    RosterRule,
    Lookup,
    Roll,
    Action,
    Migration,
    AddFields,
    AddSection,
    OverrideField,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Must,
    /// Every example has the key, but Part A does not require it.
    Usual,
    May,
}

pub type Key = (&'static str, Need, Shape);

/// The lists that only a base pack has.
pub const BASE_LISTS: [&str; 7] = ["sheets", "itemTypes", "itemTemplates", "effects", "lookups", "rolls", "migrations"];
/// The lists that only a supplement has.
pub const CONTRIBUTIONS: [&str; 7] =
    ["addFields", "addSections", "addLookups", "addRolls", "addEffects", "addItemTemplates", "overrideFields"];
pub const CONTAINER_NODES: [&str; 6] = ["column", "row", "grid", "section", "tabs", "tab"];
pub const FIELD_TYPES: &[&str] = &[
    "integer", "decimal", "boolean", "dice", "computed", "enum", "resource", "table", "ref", "text", "longtext",
    "string",
];
pub const NODE_TYPES: &[&str] = &[
    "column",
    "row",
    "grid",
    "section",
    "tabs",
    "tab",
    "field",
    "resource",
    "table",
    "inventory",
    "roll",
    "effects",
    "members",
    "text",
    "divider",
    "spacer",
];
const WIDGETS: &[&str] =
    &["stepper", "slider", "toggle", "chips", "radio", "dropdown", "bar", "pips", "counter", "compact", "stat"];
const LICENSES: &[&str] = &["CC0-1.0", "CC-BY-4.0", "CC-BY-SA-4.0", "MIT", "OGL-1.0a", "all-rights-reserved"];
const CATEGORIES: &[&str] = &["stats", "resources", "items", "xp", "effects", "notes", "other"];
const ACTIONS: &[&str] = &["adjust_resource", "adjust_field", "set_field", "apply_effect"];

const STRING: Shape = Ref(Space::String);
const FIELD: Shape = Ref(Space::Field);
const FORMULA: Shape = Sx(Yield::Anything);
const FIELDS: Shape = List(&Object(Kind::Field(Space::Field)));
const MODIFIERS: Shape = List(&Object(Kind::Modifier));
const LABEL: Key = ("labelKey", May, STRING);
const DESCRIPTION: Key = ("descriptionKey", May, STRING);
const ICON: Key = ("icon", May, Special(Leaf::Icon));
const TAGS: Key = ("tags", May, List(&Text));
const TOUCHED: Key = ("sheet", Must, Text);

/// The keys of an object. One whose need or shape depends on its neighbours is finished in `objects.rs`.
#[rustfmt::skip]
pub fn keys(kind: Kind) -> &'static [Key] {
    match kind {
        Kind::Pack => &[
            ("schemaVersion", Must, Any), ("engine", Must, Range(Rule::EngineRange)),
            ("pack", Must, Object(Kind::Metadata)), ("defaultLocale", Must, Text), ("strings", Must, Map(&Map(&Text))),
            ("dependencies", May, List(&Object(Kind::Dependency))), ("extends", May, Object(Kind::Extends)),
            ("sheets", May, List(&Object(Kind::Sheet))), ("itemTypes", May, List(&Object(Kind::ItemType))),
            ("itemTemplates", May, List(&Object(Kind::Template))), ("effects", May, List(&Object(Kind::Effect))),
            ("lookups", May, List(&Object(Kind::Lookup))), ("rolls", May, List(&Object(Kind::Roll))),
            ("assets", May, Map(&Object(Kind::Asset))), ("migrations", May, List(&Object(Kind::Migration))),
            ("addFields", May, List(&Object(Kind::AddFields))), ("addSections", May, List(&Object(Kind::AddSection))),
            ("addLookups", May, List(&Object(Kind::Lookup))), ("addRolls", May, List(&Object(Kind::Roll))),
            ("addEffects", May, List(&Object(Kind::Effect))), ("addItemTemplates", May, List(&Object(Kind::Template))),
            ("overrideFields", May, List(&Object(Kind::OverrideField))), ("$schema", May, Any),
        ],
        Kind::Metadata => &[
            ("id", Must, Special(Leaf::PackId)), ("version", Must, Special(Leaf::Version)), ("nameKey", Usual, STRING),
            ("author", May, Object(Kind::Author)), ("gameSystem", May, Text),
            ("license", Usual, OneOf(Rule::License, LICENSES)), TAGS, DESCRIPTION, ("attributionKey", May, STRING),
            ("disclaimerKey", May, STRING), ICON, ("homepage", May, Text), ("forkedFrom", May, Object(Kind::Origin)),
            ("changelogKey", May, STRING), ("price", May, Special(Leaf::Price)),
        ],
        Kind::Author => &[("handle", Usual, Text), ("displayName", May, Text)],
        Kind::Origin => &[("id", Must, Special(Leaf::PackId)), ("version", Usual, Special(Leaf::Version))],
        Kind::Dependency => &[
            ("id", Must, Special(Leaf::PackId)), ("version", Usual, Range(Rule::Range)), ("optional", May, Bool),
        ],
        Kind::Extends => &[
            ("id", Must, Special(Leaf::PackId)), ("version", May, Range(Rule::Range)), ("sheets", May, List(&Text)),
        ],
        Kind::Asset => &[
            ("path", Must, Special(Leaf::AssetPath)), ("bytes", Must, Natural), ("sha256", Must, Special(Leaf::Hash)),
            ("mime", Must, OneOf(Rule::AssetMime, &["image/svg+xml", "image/png", "image/webp"])),
        ],
        Kind::Sheet => &[
            ("id", Must, Id(Space::Sheet)), LABEL, DESCRIPTION, ICON,
            ("kind", Usual, OneOf(Rule::SheetKind, &["single", "roster", "member"])), ("fields", Usual, FIELDS),
            ("layout", Must, Object(Kind::Layout)), ("inventory", May, Object(Kind::Inventory)),
            ("members", May, List(&Object(Kind::Role))), ("sharedInventory", May, Bool),
            ("rules", May, List(&Object(Kind::RosterRule))),
        ],
        Kind::Field(_) | Kind::Override => &[
            ("id", Must, Text), ("type", Must, OneOf(Rule::OpenList, FIELD_TYPES)), LABEL, ("default", May, Any),
            ("formula", May, FORMULA), ("valueType", May, OneOf(Rule::OpenList, FIELD_TYPES)),
            ("min", May, Special(Leaf::Bound)), ("max", May, Special(Leaf::Bound)), ("scale", May, Natural),
            ("category", May, OneOf(Rule::Category, CATEGORIES)), DESCRIPTION, TAGS, ("readOnly", May, Bool),
            ("hidden", May, Bool), ("summary", May, Bool), ("header", May, Bool), ("gmOnly", May, Bool),
            ("deltaEdit", May, Bool), ("options", May, List(&Special(Leaf::Choice))),
            ("columns", May, List(&Object(Kind::Field(Space::Column)))), ("maxFormula", May, Guess(&FORMULA)),
        ],
        Kind::Choice => &[
            ("id", May, Any), ("value", May, Any), LABEL, DESCRIPTION, ICON, ("data", May, Special(Leaf::OptionData)),
        ],
        Kind::Layout => &[("root", Must, Object(Kind::Node))],
        Kind::Node => &[
            ("type", Must, OneOf(Rule::NodeType, NODE_TYPES)), ("field", May, FIELD), ("id", May, Id(Space::Node)),
            ("children", May, List(&Object(Kind::Node))), ("span", May, Special(Leaf::Span)), LABEL, DESCRIPTION, ICON,
            ("visibleWhen", May, Sx(Yield::Truth(Rule::Condition))), ("widget", May, OneOf(Rule::Widget, WIDGETS)),
            ("readOnlyWhen", May, Sx(Yield::Truth(Rule::Condition))), ("collapsible", May, Bool),
            ("roll", May, Ref(Space::Roll)), ("columns", May, List(&Ref(Space::Column))), ("addRow", May, Bool),
            ("containers", May, List(&Ref(Space::Container))), ("showSlots", May, Bool),
            ("showCurrency", May, List(&FIELD)), ("textKey", May, STRING), ("style", May, Text),
        ],
        Kind::Inventory => &[
            ("enabled", May, Bool), ("containers", May, List(&Object(Kind::Container))),
            ("slots", May, List(&Object(Kind::Slot))), ("currencies", May, List(&Special(Leaf::Currency))),
            ("weightField", May, FIELD),
        ],
        Kind::Container => &[("id", Must, Id(Space::Container)), LABEL, DESCRIPTION, ("capacityFormula", May, FORMULA)],
        Kind::Slot => &[
            ("id", Must, Id(Space::Slot)), LABEL, DESCRIPTION, ("accepts", May, List(&Ref(Space::ItemType))),
            ("max", May, Natural),
        ],
        Kind::ItemType => &[
            ("id", Must, Id(Space::ItemType)), LABEL, DESCRIPTION, ICON, TAGS, ("stackable", May, Bool),
            ("properties", May, List(&Object(Kind::Field(Space::Property)))), ("rolls", May, List(&Ref(Space::Roll))),
        ],
        Kind::Template => &[
            ("id", Must, Id(Space::Template)), ("type", Must, Ref(Space::ItemType)), LABEL, DESCRIPTION, ICON, TAGS,
            ("properties", May, Map(&Any)), ("modifiersWhenEquipped", May, MODIFIERS),
        ],
        Kind::Effect => &[
            ("id", Must, Id(Space::Effect)), LABEL, DESCRIPTION, ICON, TAGS,
            ("kind", Usual, OneOf(Rule::EffectKind, &["buff", "debuff", "condition", "neutral"])),
            ("params", May, List(&Object(Kind::Field(Space::Param)))), ("modifiers", May, MODIFIERS),
            ("defaultDuration", May, Object(Kind::Duration)), ("condition", May, Bool),
            ("stack", May, OneOf(Rule::StackKind, &["none", "sum", "highest"])),
        ],
        Kind::Modifier => &[
            ("target", Must, Special(Leaf::Target)),
            ("op", Must, OneOf(Rule::Op, &["add", "mul", "set", "min", "max"])),
            ("value", Must, Sx(Yield::Modifier)), ("rollPerUse", May, Bool), ("priority", May, Integer),
        ],
        Kind::Duration => &[("kind", Must, Special(Leaf::DurationKind)), ("count", May, Natural)],
        Kind::Role => &[
            ("role", Must, Id(Space::Role)), ("sheet", Must, Ref(Space::Sheet)), LABEL, ("min", May, Natural),
            ("max", May, Natural), ("deriveFrom", May, Object(Kind::Derivation)),
        ],
        Kind::Derivation => &[("role", Must, Ref(Space::Role)), ("fields", Usual, Map(&FORMULA))],
        Kind::RosterRule => &[
            ("id", Usual, Id(Space::RosterRule)), ("when", Must, Sx(Yield::Truth(Rule::LooseType))),
            ("messageKey", Usual, STRING), ("severity", May, OneOf(Rule::OpenList, &["error", "warning", "info"])),
        ],
        Kind::Lookup => &[
            ("id", Must, Id(Space::Lookup)), LABEL, DESCRIPTION, ("keyType", May, OneOf(Rule::OpenList, FIELD_TYPES)),
            ("valueType", May, OneOf(Rule::OpenList, FIELD_TYPES)), ("default", May, Any),
            ("mode", Usual, OneOf(Rule::LookupMode, &["band", "exact"])),
            ("entries", Must, List(&Special(Leaf::Entry))),
        ],
        Kind::Roll => &[
            ("id", Must, Id(Space::Roll)), LABEL, DESCRIPTION, ICON, TAGS, ("scope", Usual, Special(Leaf::RollScope)),
            ("expr", Must, FORMULA), ("placement", May, OneOf(Rule::Placement, &["header", "section"])),
            ("onResult", May, List(&Object(Kind::Action))),
        ],
        Kind::Action => &[
            ("action", Must, OneOf(Rule::Action, ACTIONS)), ("field", May, FIELD), ("delta", May, FORMULA),
            ("when", May, Sx(Yield::Truth(Rule::LooseType))), ("confirmKey", May, STRING),
            ("value", May, Guess(&FORMULA)), ("effect", May, Ref(Space::Effect)),
        ],
        Kind::Migration => &[
            ("from", Must, Range(Rule::MigrationRange)), ("renameFields", May, Map(&Text)),
            ("renameColumns", May, Map(&Map(&Text))), ("dropFields", May, List(&Text)), ("noteKey", May, STRING),
        ],
        Kind::AddFields => &[TOUCHED, ("after", May, Text), ("fields", Must, FIELDS)],
        Kind::AddSection => &[TOUCHED, ("after", May, Text), ("node", Must, Object(Kind::Node))],
        Kind::OverrideField => &[TOUCHED, ("field", Must, Object(Kind::Override))],
    }
}
