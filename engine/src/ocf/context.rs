//! What a formula can read: fields, roots, the character and the owner's picks.

use super::limits::MAX_INT;
use super::ruleset::Basis;
use super::ruleset::names::{Kind, Names};
use super::{Code, Formula, Type, Value};
use crate::data::{MOST_SCANNED, same_name};
use crate::{Data, List, Map, Text};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

/// Everything that a formula's place provides, for both checking and evaluating.
///
/// ```
/// use crossroll_engine::Data;
/// use crossroll_engine::ocf::{Context, Field, FieldType, Formula, Type, Value};
///
/// let mut context = Context::new();
/// context.add_field(Field::new("level", FieldType::Integer).with_value(&5.into())?);
/// context.add_root("item", Data::map([("bonus", 2.into())]), Type::Dyn);
///
/// let formula = Formula::parse("level + item.bonus")?;
/// assert_eq!(formula.evaluate(&context)?, Value::Int(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub(super) fields: Vec<Field>,
    pub(super) roots: Vec<Root>,
    /// A digest of the names above, in order. Contexts that share it put the same name in the same slot.
    pub(super) layout: u64,
    /// The position of each field, once there are too many to scan.
    by_id: OnceLock<foldhash::HashMap<Text, usize>>,
    /// The character, where the place has one.
    pub character: Option<Character>,
    /// The owner's picks by choice, where the place has an owner.
    pub picks: Option<Map<List<Data>>>,
    /// The picks of content that the owner grants, by content and choice.
    pub granted: Option<Map<Map<List<Data>>>>,
    /// Whether the place is an activation condition.
    pub activation: bool,
    /// Whether the place lets its formula give null, as a parameter does.
    pub nullable: bool,
    /// In a ruleset: its names, and the position of the formula's pack. Fields are then found by their local IDs.
    scope: Option<(Arc<Names>, usize)>,
    /// In a ruleset: the types of roots that many places share, and that take long to build.
    pub(super) root_types: foldhash::HashMap<Basis, Type>,
}

#[derive(Clone, Debug)]
pub(super) struct Root {
    pub name: Text,
    pub data: Data,
    pub ty: Type,
    /// At a place in a pack: whether the spec is unclear that the place binds it.
    pub is_unsure: Option<bool>,
}

/// Whether a field of a ruleset has its value. One that has not yet knows its own position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum State {
    Ready,
    Pending(usize),
    Underway(usize),
    Failed(Code),
}

/// Where a name is found in a [`Context`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Root(usize),
    Field(usize),
    Unknown,
}

impl Context {
    /// A context with no fields, roots, character or owner.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a field after the others, and gives its position.
    pub fn add_field(&mut self, field: Field) -> usize {
        self.extend_layout(0xfe, &field.id);
        self.by_id.take();
        self.fields.push(field);
        self.fields.len() - 1
    }

    /// Binds a root to its data, for evaluating, and its type, for checking. Gives its position.
    pub fn add_root(&mut self, name: &str, data: Data, ty: Type) -> usize {
        self.extend_layout(0xff, name);
        self.roots.push(Root { name: name.into(), data, ty, is_unsure: None });
        self.roots.len() - 1
    }

    /// Changes the value of the field at a position that [`add_field`](Self::add_field) gave.
    pub fn set_field(&mut self, position: usize, value: &Data) -> Result<(), FieldError> {
        self.fields[position].set(value)
    }

    /// Changes the data of the root at a position that [`add_root`](Self::add_root) gave.
    pub fn set_root(&mut self, position: usize, data: Data) {
        self.roots[position].data = data;
    }

    /// The name, data and type of each root.
    pub fn roots(&self) -> impl Iterator<Item = (&str, &Data, &Type)> {
        self.roots.iter().map(|root| (root.name.as_str(), &root.data, &root.ty))
    }

    /// Takes all but the fields from another context.
    pub fn furnish(&mut self, place: &Context) {
        place.roots.iter().for_each(|root| _ = self.add_root(&root.name, root.data.clone(), root.ty.clone()));
        (self.character, self.picks, self.granted) =
            (place.character.clone(), place.picks.clone(), place.granted.clone());
        (self.activation, self.nullable) = (place.activation, place.nullable);
    }

    /// Starts afresh in a pack. The fields and the character stay.
    pub(super) fn enter(&mut self, names: &Arc<Names>, pack: usize) {
        self.roots.clear();
        (self.picks, self.granted, self.activation, self.nullable) = (None, None, false, false);
        self.scope = Some((names.clone(), pack));
    }

    pub(super) fn add_placed_root(&mut self, name: &str, ty: Type, is_unsure: bool) {
        self.roots.push(Root { name: name.into(), data: Data::Null, ty, is_unsure: Some(is_unsure) });
    }

    #[inline]
    pub(super) fn scope(&self) -> Option<(&Names, usize)> {
        self.scope.as_ref().map(|(names, pack)| (&**names, *pack))
    }

    /// FNV-1a. `mark` is a byte that UTF-8 never uses, so it also separates the names.
    fn extend_layout(&mut self, mark: u8, name: &str) {
        let bytes = name.bytes().chain([mark]);
        self.layout = bytes.fold(self.layout, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }

    #[inline]
    pub(super) fn find(&self, head: &str, path: &str) -> Slot {
        match self.roots.iter().position(|root| same_name(&root.name, head)) {
            Some(position) => Slot::Root(position),
            None => match self.scope() {
                Some((names, pack)) => names.find(pack, Kind::Field, path).map(|found| found.position.0),
                None if self.fields.len() > MOST_SCANNED => self.look_up(path),
                None => self.fields.iter().position(|field| field.id.as_str() == path),
            }
            .map_or(Slot::Unknown, Slot::Field),
        }
    }

    #[inline(never)]
    fn look_up(&self, id: &str) -> Option<usize> {
        let index = || self.fields.iter().enumerate().rev().map(|(at, field)| (field.id.clone(), at)).collect();
        self.by_id.get_or_init(index).get(id).copied()
    }
}

/// A character, as far as formulas see it.
#[derive(Clone, Debug, Default)]
pub struct Character {
    /// What `copy` is bound to, for each copy.
    pub copies: Vec<Map>,
    /// What `pick` is bound to, for each saved pick of content.
    pub picks: Vec<Map>,
    /// What `grant` is bound to, for each active grant.
    pub grants: Vec<Map>,
    /// The content types of the character's choices. Only display hints have them.
    pub choices: Option<List<Text>>,
    /// Picks by content and choice.
    pub content_picks: Map<Map<List<Data>>>,
    /// Picks of the rules' own choices.
    pub rules_picks: Map<List<Data>>,
    /// The ruleset's content, by ID.
    pub content: Map<Content>,
}

/// The definition of one content item.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// Its tags.
    pub tags: List<Text>,
    /// Its item fields.
    pub fields: Map,
}

/// A field of the ruleset, with its value.
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) id: Text,
    pub(super) declared: FieldType,
    pub(super) tags: List<Value>,
    /// A decimal is kept as given, and rounded when read.
    pub(super) value: Value,
    pub(super) state: State,
    /// Whether it is a ruleset's field and no input.
    pub(super) is_derived: bool,
}

/// A value that does not fit its field's type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the value of the {} field `{id}` must be {expected}", declared.name())]
pub struct FieldError {
    id: Text,
    declared: FieldType,
    expected: &'static str,
}

impl Field {
    /// A field with no tags, holding its type's empty value.
    pub fn new(id: &str, declared: FieldType) -> Self {
        let value = match declared {
            FieldType::Integer => Value::Int(0),
            FieldType::Decimal => Value::Decimal(0.0),
            FieldType::Boolean => Value::Bool(false),
            FieldType::String | FieldType::Enum | FieldType::Id => Value::String(Text::new()),
            FieldType::Dice => Value::Dice(super::Dice::default()),
            FieldType::Set => Value::List(List::new()),
        };
        Self { id: id.into(), declared, tags: List::new(), value, state: State::Ready, is_derived: false }
    }

    /// Sets the value. A dice field takes an int or formula text, such as `2d6 + 1`.
    pub fn with_value(mut self, value: &Data) -> Result<Self, FieldError> {
        self.set(value).map(|()| self)
    }

    /// Sets the tags that field aggregates see.
    pub fn with_tags(self, tags: impl IntoIterator<Item = Text>) -> Self {
        Self { tags: tags.into_iter().map(Value::String).collect(), ..self }
    }

    pub(super) fn set(&mut self, data: &Data) -> Result<(), FieldError> {
        let number = if let Data::Number(n) = *data { Some(n).filter(|n| n.is_finite()) } else { None };
        let int = number.filter(|n| n.fract() == 0.0 && n.abs() <= MAX_INT as f64).map(|n| Value::Int(n as i64));
        let string = |data: &Data| data.as_str().map(|text| Value::String(text.into()));
        let (value, expected) = match (self.declared, data) {
            (FieldType::Integer, _) => (int, "a whole number within 2^53 - 1"),
            (FieldType::Decimal, _) => (number.map(Value::Decimal), "a number"),
            (FieldType::Boolean, Data::Bool(value)) => (Some(Value::Bool(*value)), ""),
            (FieldType::Boolean, _) => (None, "true or false"),
            (FieldType::String | FieldType::Enum | FieldType::Id, _) => (string(data), "a string"),
            (FieldType::Set, Data::List(items)) => {
                (items.iter().map(string).collect::<Option<_>>().map(Value::List), "a list of strings")
            }
            (FieldType::Set, _) => (None, "a list of strings"),
            (FieldType::Dice, _) => {
                let written = data.as_str().and_then(|text| Formula::parse(text).ok()?.evaluate(&Context::new()).ok());
                (written.or(int).and_then(Value::into_dice).map(Value::Dice), "dice notation, such as 2d6 + 1")
            }
        };
        self.value = value.ok_or_else(|| FieldError { id: self.id.clone(), declared: self.declared, expected })?;
        Ok(())
    }
}

crate::variants::with_all! {
    /// The type that a field is declared with.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum FieldType {
        Integer,
        Decimal,
        Boolean,
        String,
        Enum,
        Id,
        Dice,
        Set,
    }
}

impl FieldType {
    /// The name that declarations use.
    pub fn name(self) -> &'static str {
        ["integer", "decimal", "boolean", "string", "enum", "id", "dice", "set"][self as usize]
    }

    /// The type that reading such a field gives.
    pub fn formula_type(self) -> Type {
        match self {
            FieldType::Integer => Type::Int,
            FieldType::Decimal => Type::Decimal,
            FieldType::Boolean => Type::Bool,
            FieldType::String | FieldType::Enum | FieldType::Id => Type::String,
            FieldType::Dice => Type::Dice,
            FieldType::Set => Type::list(Type::String),
        }
    }
}

impl FromStr for FieldType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|declared| declared.name() == name);
        known.ok_or_else(|| format!("{name:?} is not a field type: use {}", Self::ALL.map(Self::name).join(", ")))
    }
}
