//! Where a pack holds formulas, as one table: what each place binds, and the type that it expects.
//!
//! A row says that an object holds something at a path. In a path, `*` is any key and `[]` any item. A row with the
//! empty path changes the place for all of the object. Of two rows that reach the same formula, the first counts.

use Expected::*;
use Holds::*;

/// The context roots. No field ID may start with one.
#[rustfmt::skip]
pub const ROOTS: [&str; 36] = [
    "action", "amount", "applier", "base", "batch", "change", "character", "choice", "copy", "entry", "f", "field", "flags", "grant", "i",
    "incoming", "item", "links", "options", "owner", "params", "part", "participant", "participants", "pick", "picked", "picks", "prior",
    "roll", "run", "self", "situational", "slot", "steps", "value", "x",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// Any of these types, between bars.
    Is(&'static str),
    /// The type that the object's own `type` declares.
    Declared,
    /// The same, where only numbers, booleans and dice are written as formulas.
    DeclaredDefault,
    /// The type of the field that an effect targets.
    Target,
    /// The type of the item field that the key names; again only numbers, booleans and dice are formulas.
    ItemField,
    /// The type of the parameter that the key names, in the action that the object uses.
    Parameter,
}

#[derive(Clone, Copy)]
pub enum Holds {
    Formula(Expected),
    /// An object with rows of its own.
    Object(&'static str),
    /// A literal that looks like a formula.
    Literal,
    /// The ID of a field.
    FieldId,
    /// Only what the row binds.
    Nothing,
}

pub struct Row {
    pub object: &'static str,
    pub path: &'static str,
    pub holds: Holds,
    /// A path that the object must have, or `path=value|value`; or nothing.
    pub only_if: &'static str,
    /// Words that change the place: `root` binds a root, `-root` unbinds it, and `?root` binds one that the spec does not
    /// clearly bind here. `+flag` and `!flag` set and clear one of [`FLAGS`].
    pub binds: &'static str,
    /// The path of the query whose content type `item`, and `self` if the row binds it, now have. Where there is no such query, they are `dyn`.
    pub over: Option<&'static str>,
}

/// What a place provides beside its roots. `computed` lets `self` show its computed values, and `nullable` lets the
/// formula give null. `anyAction` makes the action's roots `dyn`, and `bands` closes `roll`.
pub const FLAGS: [&str; 9] =
    ["character", "owner", "activation", "choices", "nullable", "computed", "anyAction", "bands", "fieldView"];

const fn row(object: &'static str, path: &'static str, holds: Holds) -> Row {
    Row { object, path, holds, only_if: "", binds: "", over: None }
}

const fn formula(object: &'static str, path: &'static str, types: &'static str) -> Row {
    row(object, path, Formula(Is(types)))
}

const fn object(object: &'static str, path: &'static str, held: &'static str) -> Row {
    row(object, path, Object(held))
}

const fn within(object: &'static str, only_if: &'static str, binds: &'static str) -> Row {
    row(object, "", Nothing).only_if(only_if).binds(binds)
}

impl Row {
    const fn only_if(self, only_if: &'static str) -> Self {
        Self { only_if, ..self }
    }

    const fn binds(self, binds: &'static str) -> Self {
        Self { binds, ..self }
    }

    const fn over(self, over: &'static str) -> Self {
        Self { over: Some(over), ..self }
    }
}

/// What every place starts from.
pub const EVERYWHERE: &str = "character links +character";
/// The rows of this object hold for every object, after its own.
pub const EVERY_OBJECT: &str = "any";
pub const CONDITIONS: [&str; 10] =
    ["when", "where", "available", "showWhen", "check", "eligible", "activeWhen", "effectsWhen", "while", "becomes"];

const AT_LOAD: &str = "-links !character !owner";
const IN_ACTION: &str = "steps flags params situational action ?participants ?participant +anyAction +computed";
const IN_ROLL: &str = "steps flags params situational participants participant roll action +anyAction +computed";
const PASSED_ON: &str = "item self action batch ?run -situational -roll -part -picked -x -i";
const CANDIDATE: &str = "item -self action picks";
const COPY_CANDIDATE: &str = "item self action picks";

#[rustfmt::skip]
pub static TABLE: &[Row] = &[
    object("rules", "fields.*", "field"),
    object("rules", "contentTypes.*", "type").binds("item self"),
    object("rules", "templateFields.*", "declaration").binds("item -links !character"),
    object("rules", "situational.[]", "situational"),
    object("rules", "resultBands.*", "bands").binds("roll steps flags params situational participants participant +anyAction +bands"),
    object("rules", "actions.[]", "action").binds("item self +owner"),
    object("rules", "effects.[]", "effect").binds("+owner"),
    object("rules", "followUps.[]", "followUp").binds("+owner"),
    object("rules", "standardCopies.[]", "query").binds(AT_LOAD),
    object("rules", "immuneTo.[]", "immunity").binds("+owner"),
    object("rules", "choices.[]", "choice").binds("?item ?self +owner"),
    object("rules", "extendChoices.*.*.options.[]", "option").binds("?item ?self ?slot +owner"),
    object("rules", "constraints.[]", "constraint"),
    object("rules", "display", "display").binds("+choices"),
    row("rules", "creation.[].random", Literal),

    row("field", "formula", Formula(Declared)),
    formula("field", "min", "decimal"), formula("field", "max", "decimal"),
    formula("field", "limits.min", "decimal"), formula("field", "limits.max", "decimal"),
    formula("field", "overflow.[].by", "decimal").binds("?incoming ?change ?batch"),
    formula("field", "overflow.[].reset", "decimal").binds("?incoming ?change ?batch"),
    formula("field", "overflow.[].when", "bool").binds("?incoming ?change ?batch"),

    row("declaration", "default", Formula(DeclaredDefault)),
    row("declaration", "formula", Formula(Declared)),
    formula("declaration", "min", "decimal"), formula("declaration", "max", "decimal"),
    formula("declaration", "where", "bool").binds("item +character").over("none"),

    object("type", "fields.*", "declaration").binds("-self -links !character"),
    formula("type", "copies.max", "int").binds("?item ?self"), formula("type", "copies.perItem", "int").binds("?self"),
    object("type", "", "content"),
    within("item", "type=template", "base"),
    row("item", "fields.*", Formula(ItemField)).only_if("type=template").binds("prior params -self -links !character"),
    formula("item", "fields.*.formula", "string").only_if("type=template").binds("prior params -self -links !character"),
    row("item", "fields.*", Formula(ItemField)).binds("-self -links !character"),
    object("item", "params.*", "declaration").binds("params"),
    object("item", "appliesTo.[]", "query").binds(AT_LOAD), object("item", "appliesTo", "query").binds(AT_LOAD),
    object("item", "", "content"),

    object("content", "state.*", "declaration").binds("-self -links !character"),
    within("content", "", "+owner"),
    object("content", "computed.*", "computed"),
    object("content", "followUps.[]", "followUp").binds("+computed"),
    object("content", "actions.[]", "action"),
    object("content", "standardCopies.[]", "query").binds(AT_LOAD),
    object("content", "immuneTo.[]", "immunity"),
    object("content", "keepsTemplates.[]", "kept").binds("+activation"),
    object("content", "auras.[]", "aura"),
    object("content", "", "option"),
    row("computed", "formula", Formula(Declared)),

    object("option", "effects.[]", "effect"),
    object("option", "grants.[]", "grant"),
    object("option", "choices.[]", "choice"),
    formula("option", "prerequisites.[]", "bool"), object("option", "prerequisites.[]", "any"),

    formula("aura", "size", "decimal"),
    object("aura", "effects.[]", "effect").binds("applier"), object("aura", "immuneTo.[]", "immunity").binds("applier"),
    within("immunity", "", "+activation"),
    formula("immunity", "where", "bool").binds("item entry").over(""),
    formula("immunity", "query.where", "bool").binds("item entry").over("query"),
    object("kept", "copies", "query"), object("kept", "content", "query").binds("owner"),
    formula("kept", "params.*", "dyn"),
    formula("query", "where", "bool").binds("item ?links").over(""),

    formula("grant", "forEach", "list<dyn>").binds("+activation"),
    within("grant", "forEach", "x i"),
    formula("grant", "available", "bool"), formula("grant", "effectsWhen", "bool"),
    within("grant", "", "+activation"),
    formula("grant", "item.formula", "string"), object("grant", "item.query", "query"),
    formula("grant", "state.*", "dyn"),
    object("grant", "choices.*.[]", "preset"), object("grant", "choices.*", "preset"),
    formula("preset", "option.formula", "dyn"), object("preset", "choices.*.[]", "preset"), object("preset", "choices.*", "preset"),

    within("choice", "slots", "slot"),
    formula("choice", "when", "bool").binds("+activation"), formula("choice", "activeWhen", "bool").binds("+activation"),
    formula("choice", "pick", "int"), formula("choice", "pick.min", "int"), formula("choice", "pick.max", "int"),
    formula("choice", "recommend", "string|decimal").binds("choice options"),
    formula("choice", "from.values.formula", "list<dyn>").binds("choice"),
    formula("choice", "from.where", "bool").only_if("from.values").binds("value choice"),
    formula("choice", "eligible", "bool").only_if("from.values").binds("value choice"),
    formula("choice", "eligible", "bool").binds("item choice").over("from"),
    object("choice", "from", "query").only_if("from.type").binds("choice"),
    object("choice", "from.options.[]", "option"),
    object("choice", "effects.[]", "effect").binds("pick"),

    within("effect", "target.rolls", IN_ROLL),
    within("effect", "target.incoming", "incoming situational batch +computed"),
    within("effect", "op=option|changes|action|params|tag", IN_ACTION),
    row("effect", "target", FieldId),
    formula("effect", "target.formula", "string").binds("+activation"),
    formula("effect", "target.fields.where", "bool").binds("item +fieldView"),
    formula("effect", "duration.amount", "dyn"),
    formula("effect", "when", "bool").only_if("op=option").binds("picks"),
    formula("effect", "value.formula", "dyn").only_if("op=grant"), object("effect", "value.query", "query").only_if("op=grant"),
    object("effect", "value", "modifier").only_if("op=rollModifier"),
    object("effect", "value", "stepOption").only_if("op=option"),
    object("effect", "value.changes.[]", "change").only_if("op=action").binds("run"),
    object("effect", "value.changes.[]", "change"),
    formula("effect", "value.params.*", "dyn").only_if("op=action").binds("+nullable"),
    formula("effect", "value.participants.*", "list<dyn>").only_if("op=action"),
    object("effect", "value.*", "declaration").only_if("op=params"),
    formula("effect", "value.[].formula", "string|list<string>").only_if("op=tag"),
    row("effect", "value", Literal).only_if("op=grant|tag"),
    formula("effect", "value", "decimal").only_if("op=multiply"),
    formula("effect", "value", "int").only_if("target.tally"),
    formula("effect", "value", "dice").only_if("target.rolls op=add"),
    formula("effect", "value", "dice|decimal").only_if("target.rolls op=set"),
    formula("effect", "value", "int").only_if("target.rolls"),
    // The spec says dice, but its authors' own packs add part of `incoming.amount`, which is a decimal.
    formula("effect", "value", "dice|decimal").only_if("target.incoming op=add"),
    formula("effect", "value", "decimal").only_if("target.incoming"),
    row("effect", "value", Formula(Target)),
    object("effect", "then.[]", "change"), object("effect", "then.changes.[]", "change"), row("effect", "then.when", Literal),
    formula("modifier", "below", "decimal"), formula("modifier", "factor", "decimal"), formula("modifier", "value", "decimal"),
    formula("modifier", "at", "decimal"), formula("modifier", "count", "int"), formula("modifier", "steps", "int"),
    formula("modifier", "faces.[]", "int"),

    within("situational", "", "?steps ?flags ?params ?situational ?participants ?participant ?roll ?action ?item ?self +anyAction"),
    object("situational", "effects.[]", "effect"), object("situational", "changes.[]", "change").binds("batch ?incoming"),
    formula("bands", "total", "int"), formula("bands", "value", "dyn"),
    object("bands", "[]", "any"), object("bands", "bands.[]", "any"),
    within("constraint", "copies", "item self +computed").over("copies"),
    formula("constraint", "data.*", "dyn"), formula("constraint", "copies.where", "bool"),

    object("display", "groups.[]", "group"),
    formula("display", "fields.*.showWhen", "bool"),
    row("display", "fields.*.rolls.[].params.*", Literal),
    formula("display", "types.*.state.*.showWhen", "bool").binds("item self +computed").over("none"),
    formula("display", "contentTypes.*.state.*.showWhen", "bool").binds("item self +computed").over("none"),
    formula("group", "showWhen", "bool"),
    within("group", "", "item self +computed !choices").over("members"),
    formula("group", "members.where", "bool"),
    formula("group", "sectionBy", "int|string"), formula("group", "sortBy", "decimal|string"),

    within("followUp", "", "change"),
    formula("followUp", "params.*", "dyn").binds("+nullable"), formula("followUp", "create.params.*", "dyn").binds("+nullable"),
    formula("followUp", "character", "string"),
    object("followUp", "changes.[]", "change"),
    object("followUp", "on", "any"), object("followUp", "on.[]", "any"),

    within("action", "", "params situational participants steps flags +computed"),
    row("action", "params.*", Formula(Parameter)).only_if("use").binds("?steps ?flags +nullable"),
    object("action", "params.*", "declaration"),
    object("action", "steps.[]", "step"),

    within("step", "each", "participant"),
    object("step", "parts.[]", "part"),
    formula("step", "options.content.where", "bool").binds(CANDIDATE).over("options.content"),
    formula("step", "options.copies.where", "bool").binds(COPY_CANDIDATE).over("options.copies"),
    formula("step", "options.values.formula", "list<dyn>"),
    formula("step", "options.where", "bool").binds("value picks action"),
    formula("step", "options.values.where", "bool").binds("value picks action"),
    formula("step", "options.pending.entry", "string"), object("step", "options.pending.path", "path"),
    object("step", "options.[]", "stepOption"),
    formula("step", "prefer", "decimal").only_if("options.content").binds(CANDIDATE).over("options.content"),
    formula("step", "prefer", "decimal").only_if("options.copies").binds(COPY_CANDIDATE).over("options.copies"),
    formula("step", "prefer", "decimal").binds("value picks action"),
    formula("step", "recommend", "string").only_if("options.pending").binds("options choice"),
    formula("step", "recommend", "string|decimal").only_if("options.values").binds("options"),
    formula("step", "recommend", "string").only_if("kind=choice").binds("options"),
    formula("step", "recommend", "int").binds("field +nullable"), formula("step", "recommend.*", "int"),
    formula("step", "random", "bool"), formula("step", "repeat.min", "int"), formula("step", "repeat.max", "int"),
    formula("step", "repeat.while", "bool"),
    object("step", "changes.[]", "change").only_if("kind=choice").binds("picked"), object("step", "changes.[]", "change"),
    formula("step", "release.where", "bool").binds("change ?item ?self ?action").over("none"),
    formula("step", "budget", "int"), formula("step", "values.[]", "int"),
    formula("step", "limit", "int").binds("field"), formula("step", "cost", "int").binds("field amount"),
    formula("step", "fields.where", "bool").binds("item +fieldView"),
    object("step", "cases.[]", "case"), object("step", "else", "case"), object("step", "steps.[]", "step"),
    formula("step", "source", "string"), formula("step", "entry", "string"),
    formula("step", "params.*", "dyn").binds("+nullable"),
    formula("step", "participants.*", "list<dyn>"), formula("step", "situational.*", "dyn"),
    formula("step", "result", "string"), formula("step", "data.*", "dyn"),
    formula("case", "flags.*", "dyn"), object("case", "steps.[]", "step"),
    formula("part", "dice", "dice"), formula("part", "ifEmpty", "dice"), formula("part", "value", "decimal"), formula("part", "field", "string"),
    formula("stepOption", "when", "bool").binds("picks"),
    formula("stepOption", "flags.*", "dyn").binds("picked"), object("stepOption", "changes.[]", "change").binds("picked"),

    formula("change", "forEach", "list<dyn>"),
    within("change", "forEach", "x i"),
    within("change", "split", "part"),
    formula("change", "copies.where", "bool").binds(PASSED_ON).over("copies"),
    formula("change", "applied.where", "bool").binds(PASSED_ON).over("none"),
    formula("change", "when", "bool"),
    within("change", "copies", "item self action ?batch").over("none"),
    within("change", "applied", "item self action ?batch").over("none"),
    formula("change", "by", "decimal|dice"), formula("change", "value", "dyn"), formula("change", "params.*", "dyn").binds("+nullable"),
    formula("change", "option", "string|decimal"), formula("change", "source", "string"), formula("change", "template", "string"),
    formula("change", "appliedBy", "string"), formula("change", "active", "bool"), formula("change", "equipped", "bool"),
    formula("change", "state.*", "dyn"), formula("change", "state.*.formula", "dyn").binds("batch"),
    formula("change", "field.formula", "string"), formula("change", "entry.formula", "string"),
    object("change", "path", "path"), object("change", "entry", "added").only_if("type=addItem"),
    formula("path", "choice", "list<string>"), formula("path", "entry.formula", "string"),
    formula("added", "item", "string"), formula("added", "quantity", "int"), formula("added", "equipped", "bool"),
    formula("added", "state.*", "dyn"), object("added", "choices.*.[]", "preset"), object("added", "choices.*", "preset"),

    formula(EVERY_OBJECT, "tags.[].formula", "string|list<string>"),
    formula(EVERY_OBJECT, "when", "bool"), formula(EVERY_OBJECT, "where", "bool"), formula(EVERY_OBJECT, "available", "bool"),
    formula(EVERY_OBJECT, "showWhen", "bool"), formula(EVERY_OBJECT, "check", "bool"), formula(EVERY_OBJECT, "effectsWhen", "bool"),
    formula(EVERY_OBJECT, "while", "bool"), formula(EVERY_OBJECT, "becomes", "bool"),
];
