//! The type of each root at a place.

use super::content::Holder;
use super::names::Kind;
use super::walk::{Place, Site, at};
use super::{Ruleset, formula_text};
use crate::ocf::{Character, Context, FieldType, Formula, Shape, Type};
use crate::{Data, List, Map, Text};
use std::sync::Arc;

/// Shapes that no declaration changes. A key with no type is `dyn`, and `[name]` is a list of another shape.
#[rustfmt::skip]
const SHAPES: &[(&str, &str)] = &[
    ("action", "item self step:step"),
    ("step", "id:string tags:list<string>"),
    ("character", "id:string inventory:list<dyn> features:list<dyn> creating:bool applied:[applied]"),
    ("applied", "id:string source:string active:bool state appliedBy:string"),
    ("change", "by:decimal requested:decimal taken:decimal reason:string clamped:bool tags:list<string> from:string character:string applied:list<string>"),
    ("batch", "adjustments:[adjustment]"),
    ("adjustment", "field:string by:decimal requested:decimal taken:decimal reason:string clamped:bool tags:list<string> from:string"),
    ("choice", "path owner:string id:string slot picks:list<dyn>"),
    ("field", "id:string value:int"),
    ("incoming", "amount:decimal field:string tags:list<string> taken:decimal rolled:decimal"),
    ("owner", "id:string item"),
    ("part", "total tag"),
    ("pick", "id:string value"),
    ("run", "result:string data"),
    ("view of a field", "id:string type:string tags:list<string>"),
    ("field parameter", "id:string type:string tags:list<string> value"),
    ("item", "id:string type:string tags:list<string>"),
    ("self", "id:string equipped:bool quantity:int templates:list<string>"),
    ("roll in an effect", "item self tags:list<string>"),
    ("roll in a band", "total:int faces:list<int> kept:list<int> empty:bool value bounded rolls:[whole_roll]"),
    ("whole roll", "total:int kept:list<int> items"),
    ("roll step", "total:int faces:list<int> kept:list<int> empty:bool band:string bandSet:string bandValue dice items bounds unbounded bounded rolls:[whole_roll]"),
    ("choice step", "value values paths added:list<string>"),
    ("action step", "result:string data"),
    ("changes step", "added:list<string>"),
    ("allocate step", "amounts"),
];

/// A view with this many fields is not typed, so that nesting them is bounded work.
const MAX_VIEW_FIELDS: usize = 2000;

type Keys = Vec<(Text, Type)>;

/// All that a root's type depends on: the root, the pack, the address of one declaration, and one fact of the place.
pub type Basis = (&'static str, usize, usize, bool);

fn basis(root: &'static str, place: &Place, pack: usize) -> Option<Basis> {
    let (declaration, fact) = match root {
        "links" | "situational" => (None, false),
        "item" | "base" | "prior" => (place.item.sure_type().map(|(kind, _)| kind), place.has("fieldView")),
        "steps" | "flags" | "participants" if !place.has("anyAction") => (place.action, place.in_each),
        _ => return None,
    };
    Some((root, pack, declaration.map_or(0, |declaration| std::ptr::from_ref(declaration).addr()), fact))
}

fn keys_of(shape: &str) -> Option<Keys> {
    let (_, keys) = SHAPES.iter().find(|(name, _)| *name == shape)?;
    let named =
        |name: &str| name.parse().unwrap_or_else(|_| keys_of(&name.replace('_', " ")).map_or(Type::Dyn, closed));
    let key = |word: &str| match word.split_once(':') {
        Some((key, listed)) if listed.starts_with('[') => {
            (key.into(), Type::list(named(listed.trim_matches(['[', ']']))))
        }
        Some((key, name)) => (key.into(), named(name)),
        None => (word.into(), Type::Dyn),
    };
    Some(keys.split(' ').map(key).collect())
}

fn shape(name: &str) -> Keys {
    keys_of(name).unwrap_or_default()
}

fn closed(keys: Keys) -> Type {
    Type::object(keys.into_iter().collect(), false)
}

fn joined(mut keys: Keys, more: impl IntoIterator<Item = (Text, Type)>) -> Keys {
    keys.extend(more);
    keys
}

/// The type of reading an item field, state key or parameter.
fn declared(declaration: &Data) -> Type {
    match (declaration.text("type"), declaration.text("of")) {
        (Some("list"), Some("integer")) => Type::list(Type::Int),
        (Some("list"), _) => Type::list(Type::String),
        (name, _) => name.and_then(|name| name.parse().ok()).map_or(Type::Dyn, FieldType::formula_type),
    }
}

fn all_declared<'d>(declarations: impl Iterator<Item = &'d (Text, Data)>) -> impl Iterator<Item = (Text, Type)> {
    declarations.map(|(name, declaration)| (name.clone(), declared(declaration)))
}

/// Every step of an action or step, however deep, and whether it lies within one that runs for each participant.
fn steps_in<'d>(holder: &'d Data, within_each: bool, out: &mut Vec<(&'d Data, bool)>) {
    let branches = holder.items("cases").iter().chain(holder.get("else"));
    for step in branches.chain([holder]).flat_map(|branch| branch.items("steps")) {
        out.push((step, within_each));
        steps_in(step, within_each || step.get("each").is_some(), out);
    }
}

/// Dotted IDs as objects within objects.
fn nested(fields: &[(&str, Type)]) -> Keys {
    let mut heads: Vec<_> = fields.iter().map(|(id, _)| id.split('.').next().unwrap_or(id)).collect();
    heads.sort_unstable();
    heads.dedup();
    let key = |head: &str| {
        let below: Vec<_> = fields
            .iter()
            .filter_map(|(id, ty)| Some((id.strip_prefix(head)?.strip_prefix('.')?, ty.clone())))
            .collect();
        let own = fields.iter().find(|(id, _)| *id == head).map(|(_, ty)| ty.clone());
        (head.into(), own.filter(|_| below.is_empty()).unwrap_or_else(|| closed(nested(&below))))
    };
    heads.into_iter().map(key).collect()
}

impl Ruleset {
    /// Makes `context`, which is one of this ruleset's, that of a site. Only the roots that `text` names get their types.
    pub fn place(&self, site: &Site, text: &str, context: &mut Context) {
        self.furnish(&site.place, site.spot.pack, text, context);
    }

    fn furnish(&self, place: &Place, pack: usize, text: &str, context: &mut Context) {
        let mut element = Type::Dyn;
        if let Some(list) = place.for_each.and_then(formula_text).filter(|_| place.roots().any(|(root, _)| root == "x"))
        {
            let mut outside = *place;
            outside.bind("-x -i");
            self.furnish(&outside, pack, &list, context);
            element = Formula::parse(&list)
                .and_then(|list| list.check(context))
                .map_or(Type::Dyn, |list| list.element().clone());
        }
        context.enter(&self.names, pack);
        for (root, is_unsure) in place.roots() {
            let ty = match root {
                _ if !text.contains(root) => Type::Dyn,
                "x" => element.clone(),
                _ => {
                    let build = || self.root_type(root, place, pack);
                    basis(root, place, pack)
                        .map_or_else(build, |basis| context.root_types.entry(basis).or_insert_with(build).clone())
                }
            };
            context.add_placed_root(root, ty, is_unsure);
        }
        let choices = place.has("choices").then(List::new);
        context.character = place.has("character").then(|| Character { choices, ..Character::default() });
        (context.picks, context.granted) =
            (place.has("owner").then(Map::default), place.has("owner").then(Map::default));
        (context.activation, context.nullable) = (place.has("activation"), place.has("nullable"));
    }

    fn root_type(&self, root: &str, place: &Place, pack: usize) -> Type {
        let action = place.action.filter(|action| !place.has("anyAction") && action.get("use").is_none());
        let values = place
            .step
            .map_or(place.choice.and_then(|choice| at(choice, "from.values")), |step| at(step, "options.values"));
        let known = match root {
            "item" if place.has("fieldView") => Some(closed(shape("view of a field"))),
            "item" | "base" | "prior" => Some(self.item_type(place.item, pack)),
            "self" => Some(self.copy_type(place.own, place)),
            "entry" => Some(self.copy_type(place.item, place)),
            "amount" | "picks" | "slot" | "i" => Some(Type::Int),
            "options" => Some(Type::list(if values.is_some() { Type::Dyn } else { Type::String })),
            "value" => values.map(|values| match values.as_list() {
                [_, ..] if values.as_list().iter().all(|value| value.as_str().is_some()) => Type::String,
                [_, ..]
                    if values.as_list().iter().all(|value| matches!(value, Data::Number(n) if n.fract() == 0.0)) =>
                {
                    Type::Int
                }
                _ => Type::Dyn,
            }),
            "picked" => {
                let picked = place.step.map(|step| self.picked(step, pack)).unwrap_or_default();
                Some(Type::object([("id".into(), Type::String)].into_iter().chain(picked).collect(), true))
            }
            "params" => {
                let template = place
                    .owner
                    .item
                    .map(|(item, _)| item)
                    .filter(|_| place.action.is_none() && !place.has("anyAction"));
                let typed = |(name, param): &(Text, Data)| match (param.text("type"), param.text("of")) {
                    (Some("id"), Some("field")) => (name.clone(), closed(shape("field parameter"))),
                    _ => (name.clone(), declared(param)),
                };
                action.or(template).map(|holder| closed(holder.entries("params").map(typed).collect()))
            }
            "steps" | "flags" => action.map(|action| {
                let mut steps = Vec::new();
                steps_in(action, false, &mut steps);
                closed(if root == "steps" { self.steps(&steps, place, pack) } else { flags(&steps) })
            }),
            "participants" => action.map(|action| {
                closed(
                    action
                        .entries("participants")
                        .map(|(role, view)| (role.clone(), Type::list(self.view(view, pack))))
                        .collect(),
                )
            }),
            "participant" => action
                .and_then(|action| action.get("participants")?.get(place.step?.text("each")?))
                .map(|view| self.view(view, pack)),
            "links" => {
                let slots = self
                    .rules_seen(pack)
                    .flat_map(|(rules, pack)| rules.entries("links").map(move |slot| (slot, pack)));
                Some(closed(slots.map(|((slot, view), pack)| (slot.clone(), self.view(view, pack))).collect()))
            }
            "situational" => {
                let choices = self.rules_seen(pack).flat_map(|(rules, _)| rules.items("situational"));
                Some(closed(choices.filter_map(|choice| Some((choice.text("id")?.into(), declared(choice)))).collect()))
            }
            "roll" if place.has("bands") => Some(closed(joined(shape("roll in a band"), [self.tallies(pack)]))),
            "roll" => Some(Type::object(shape("roll in an effect").into_iter().collect(), true)),
            _ => keys_of(root).map(closed),
        };
        known.unwrap_or_default()
    }

    fn item_type(&self, holder: Holder, pack: usize) -> Type {
        let fields = self.item_fields(holder, pack).map(|(name, declaration)| (name.into(), declared(declaration)));
        if holder.sure_type().is_some() { closed(joined(shape("item"), fields)) } else { Type::Dyn }
    }

    /// A computed value is hidden from field effects, and from the computed values up to its own.
    fn copy_type(&self, holder: Holder, place: &Place) -> Type {
        let mut keys =
            joined(shape("self"), all_declared(self.layers(holder).flat_map(|layer| layer.entries("state"))));
        let mut computed: Vec<_> = self.layers(holder).collect();
        computed.reverse();
        let computed: Vec<_> = computed.into_iter().flat_map(|layer| layer.entries("computed")).collect();
        let own = computed
            .iter()
            .position(|(_, declaration)| place.computed.is_some_and(|own| std::ptr::eq(own, declaration)));
        let (shown, hidden) = computed.split_at(own.unwrap_or(if place.has("computed") { computed.len() } else { 0 }));
        keys.extend(all_declared(shown.iter().copied()));
        let hidden = hidden.iter().map(|(name, _)| name.clone()).collect();
        Type::Object(Arc::new(Shape { keys: keys.into_iter().collect(), open: true, hidden }))
    }

    fn view(&self, declaration: &Data, pack: usize) -> Type {
        let fields = match declaration.text("fields") {
            Some(name) => self.declaration(pack, Kind::ViewSet, name).map(|(set, _)| set),
            None => Some(declaration.get("fields").unwrap_or(&Data::Null)),
        };
        let Some(fields) = fields.filter(|fields| fields.as_list().is_empty()) else { return Type::Dyn };
        let fields: Vec<_> =
            fields.as_map().iter().take(MAX_VIEW_FIELDS).map(|(id, field)| (id.as_str(), declared(field))).collect();
        if fields.len() == MAX_VIEW_FIELDS || fields.iter().any(|(id, _)| id.len() > 256) {
            return Type::Dyn;
        }
        closed(joined(vec![("id".into(), Type::String)], nested(&fields)))
    }

    fn tallies(&self, pack: usize) -> (Text, Type) {
        let names = self.rules_seen(pack).flat_map(|(rules, _)| rules.items("rollTallies")).filter_map(Data::as_str);
        ("tallies".into(), closed(names.map(|name| (name.into(), Type::Int)).collect()))
    }

    /// What a choice step over content or copies has picked.
    fn picked(&self, step: &Data, pack: usize) -> Keys {
        let holder = |source| {
            at(step, source)
                .map(|query| query.text("type").map(|name| self.holder_of_type(pack, name)).unwrap_or_default())
        };
        let mut place = Place::default();
        place.bind("+computed");
        let item = holder("options.content")
            .or(holder("options.copies"))
            .map(|holder| ("item".into(), self.item_type(holder, pack)));
        item.into_iter()
            .chain(holder("options.copies").map(|holder| ("self".into(), self.copy_type(holder, &place))))
            .collect()
    }

    fn steps(&self, steps: &[(&Data, bool)], place: &Place, pack: usize) -> Keys {
        let result = |step: &Data| match step.text("kind") {
            Some("roll") => closed(joined(shape("roll step"), [self.tallies(pack)])),
            Some("choice") => {
                let is_many = step.get("repeat").or(at(step, "options.pending")).is_some();
                let picked = ("picked".into(), if is_many { Type::list(Type::String) } else { Type::String });
                closed(joined(joined(shape("choice step"), [picked]), self.picked(step, pack)))
            }
            kind => keys_of(&format!("{} step", kind.unwrap_or_default())).map_or(Type::Dyn, closed),
        };
        let key = |&(step, within_each): &(&Data, bool)| {
            let ty = match (step.get("each").is_some(), place.in_each) {
                (true, true) => Type::Dyn,
                _ if within_each => Type::Dyn,
                (true, false) => Type::list(result(step)),
                _ => result(step),
            };
            Some((step.text("id")?.into(), ty))
        };
        steps.iter().filter_map(key).collect()
    }
}

fn flags(steps: &[(&Data, bool)]) -> Keys {
    let setters = steps
        .iter()
        .flat_map(|(step, _)| step.items("cases").iter().chain(step.get("else")).chain(step.items("options")));
    setters.flat_map(|setter| setter.entries("flags")).map(|(name, _)| (name.clone(), Type::Dyn)).collect()
}
