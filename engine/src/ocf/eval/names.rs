//! Names, members and `has`, and reading context data as values.

use super::{Element, Evaluator, Scope};
use crate::ocf::binding::{Nesting, Site, no_such_key, unknown_name};
use crate::ocf::context::{Slot, State};
use crate::ocf::error::{Fault, Outcome};
use crate::ocf::limits::MAX_INT;
use crate::ocf::rules::for_name;
use crate::ocf::syntax::{Kind, Name, NodeId, Span};
use crate::ocf::{Code, Engine, Field, HOST_NAMES, Observer, Rule, Value};
use crate::{Data, List, Map};

/// Something that a path has reached. It becomes a value only if the path ends there and is read.
#[derive(Clone, Copy)]
enum Place<'a> {
    Data(&'a Data),
    Map(&'a Map),
    /// The root `pick` or `grant`.
    Counted(&'a Map),
    Value(&'a Value),
    Position(usize),
    Text(&'a str),
    Tags(&'a List<Value>),
    FieldValue(&'a Field),
    /// The root `f`.
    Field(&'a Field),
}

impl<'a> Place<'a> {
    /// What is under `key`. The outer `None` means that this is no object.
    #[inline(always)]
    fn get(self, key: &str) -> Option<Option<Place<'a>>> {
        match self {
            Place::Data(Data::Map(map)) | Place::Map(map) | Place::Counted(map) | Place::Value(Value::Object(map)) => {
                Some(map.get(key).map(Place::Data))
            }
            Place::Field(field) => Some(match key {
                "id" => Some(Place::Text(&field.id)),
                "type" => Some(Place::Text(field.declared.name())),
                "tags" => Some(Place::Tags(&field.tags)),
                "value" => Some(Place::FieldValue(field)),
                _ => None,
            }),
            _ => None,
        }
    }

    fn is_closed(self) -> bool {
        matches!(self, Place::Counted(_) | Place::Field(_))
    }

    fn is_falsy(self) -> bool {
        let empty = [Data::Null, false.into(), 0.into(), "".into(), Data::List(List::new())];
        matches!(self, Place::Data(data) if empty.contains(data))
    }
}

impl<'a, O: Observer> Evaluator<'a, '_, O> {
    #[inline(never)]
    pub fn name(&mut self, id: NodeId, name: Name, scope: &Scope) -> Outcome<Value> {
        let mut place = self.head(id, name, scope)?;
        if !matches!(place, Place::FieldValue(_)) {
            for key in self.site.formula.keys(name) {
                place = self.step(place, key)?;
            }
        }
        self.read(place)
    }

    #[inline(never)]
    pub fn member(&mut self, object: NodeId, key: Span, scope: &Scope) -> Outcome<Value> {
        let object = self.node(object, scope)?;
        let place = self.step(Place::Value(&object), key)?;
        self.read(place)
    }

    pub fn has(&mut self, id: NodeId, scope: &Scope) -> Outcome<bool> {
        let formula = self.site.formula;
        let present = match formula.node(id).kind {
            Kind::Name(name) => match self.head(id, name, scope).map_err(Fault::inside_has)? {
                Place::FieldValue(field)
                    if field.state == State::Ready || self.engine.reading(Rule::HasFailedField) == 1 =>
                {
                    Ok(true)
                }
                Place::FieldValue(field) => self.unready(field).map(|()| true),
                root => self.present(root, formula.keys(name)),
            },
            Kind::Member { object, key } => match self.node(object, scope) {
                Ok(object) => self.present(Place::Value(&object), [key].into_iter()),
                Err(fault) => match (self.engine.reading(Rule::HasFailedObject), fault.code) {
                    (1.., Code::NoSuchKey) | (2.., Code::IndexOutOfRange) | (3, _) => Ok(false),
                    _ => Err(fault),
                },
            },
            _ => Err(Fault::mismatch(Rule::HasPath)),
        };
        self.engine.apply(Rule::Has);
        present
    }

    fn present(&mut self, mut place: Place, keys: impl Iterator<Item = Span>) -> Outcome<bool> {
        for key in keys {
            let text = self.site.formula.str(key);
            self.engine.apply_if(Rule::OwnKeys, || HOST_NAMES.contains(&text));
            place = match place.get(text) {
                Some(Some(inner)) => inner,
                None if self.engine.reading(Rule::HasThroughValue) == 1 => return Err(Fault::mismatch(Rule::Has)),
                _ if place.is_closed() && self.engine.reading(Rule::ClosedWhenRead) == 2 => {
                    return Err(Fault::new(Code::UnknownName, Rule::ClosedRoot));
                }
                _ => return Ok(false),
            };
        }
        self.engine.apply_if(Rule::HasNull, || place.is_falsy());
        Ok(true)
    }

    /// The root that a name starts at, or the field that it names whole.
    #[inline(always)]
    fn head<'p>(&mut self, id: NodeId, name: Name, scope: &Scope<'p>) -> Outcome<Place<'p>>
    where
        'a: 'p,
    {
        let Site { formula, context, .. } = self.site;
        if scope.nesting != Nesting::Outside {
            if scope.nesting == Nesting::Filter {
                self.engine.test_filter_name(self.site, id, name)?;
            }
            if let Some(root) = self.bound_root(formula.str(name.head()), scope) {
                self.engine.apply_if(Rule::InnerRoot, || formula.slot(id, name, context) != Slot::Unknown);
                return Ok(root);
            }
        }
        self.engine.apply(Rule::UnknownName);
        self.engine.apply_if(Rule::OwnNames, || HOST_NAMES.contains(&formula.str(name.head())));
        let slot = formula.slot(id, name, context);
        if context.scope().is_some() {
            self.engine.test_in_pack(self.site, name, slot)?;
        }
        let (rule, place) = match slot {
            Slot::Root(position) => (Rule::RootName, Place::Data(&context.roots[position].data)),
            Slot::Field(position) => (Rule::FieldName, Place::FieldValue(&context.fields[position])),
            Slot::Unknown => return Err(unknown_name(formula, name)),
        };
        self.engine.apply(rule);
        Ok(place)
    }

    #[inline]
    fn bound_root<'p>(&mut self, head: &str, scope: &Scope<'p>) -> Option<Place<'p>> {
        match (head, scope.outer) {
            ("x", Some(Element::Item { value, .. })) => Some(Place::Value(value)),
            ("i", Some(Element::Item { position, .. })) if self.engine.knows(Rule::Position) => {
                self.engine.apply(Rule::Position);
                Some(Place::Position(position))
            }
            ("copy", Some(Element::Copy(copy))) => Some(Place::Map(copy)),
            ("f", Some(Element::Field(field))) => Some(Place::Field(field)),
            _ => scope.counted.filter(|(source, _)| source.root() == head).map(|(_, map)| Place::Counted(map)),
        }
    }

    #[inline(always)]
    fn step<'p>(&mut self, place: Place<'p>, key: Span) -> Outcome<Place<'p>> {
        let formula = self.site.formula;
        let text = formula.str(key);
        self.engine.apply(Rule::Member);
        self.engine.apply(Rule::NoSuchKey);
        self.engine.apply_if(Rule::OwnKeys, || HOST_NAMES.contains(&text));
        match place.get(text) {
            Some(Some(inner)) => Ok(inner),
            None if matches!(place, Place::Data(data) if self.engine.fails_on_the_way(data)) => {
                Err(Fault::new(Code::Overflow, Rule::WholeData))
            }
            None if self.engine.reading(Rule::NotAnObject) == 0 => {
                Err(Fault::mismatch(for_name(text, Rule::OwnKeys, Rule::Member)))
            }
            _ if place.is_closed() && self.engine.reading(Rule::ClosedWhenRead) > 0 => {
                Err(Fault::new(Code::UnknownName, Rule::ClosedRoot))
            }
            _ => Err(no_such_key(formula, key, Rule::OwnKeys, Rule::NoSuchKey)),
        }
    }

    #[inline(always)]
    fn read(&mut self, place: Place) -> Outcome<Value> {
        Ok(match place {
            Place::Data(data) => return self.engine.read(data),
            Place::Map(map) | Place::Counted(map) => return self.engine.read_object(map),
            Place::Value(value) => value.clone(),
            Place::Position(position) => Value::Int(position as i64),
            Place::Text(text) => Value::String(text.into()),
            Place::Tags(tags) => Value::List(tags.clone()),
            Place::FieldValue(field) => return self.field_value(field),
            Place::Field(field) => return self.whole_field(field),
        })
    }

    #[inline(always)]
    pub fn field_value(&mut self, field: &Field) -> Outcome<Value> {
        if field.state != State::Ready {
            self.unready(field)?;
        }
        Ok(match field.value {
            Value::Decimal(value) => Value::Decimal(self.engine.round(value, Rule::SixPlacesField)),
            ref value => value.clone(),
        })
    }

    #[cold]
    fn whole_field(&mut self, field: &Field) -> Outcome<Value> {
        let value = self.read(Place::FieldValue(field))?.to_data();
        let tags = Data::list(field.tags.iter().map(Value::to_data));
        let entries =
            [("id", field.id.clone().into()), ("type", field.declared.name().into()), ("tags", tags), ("value", value)];
        Ok(Value::Object(entries.into_iter().collect()))
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Context data as a value.
    #[inline]
    pub(super) fn read(&mut self, data: &Data) -> Outcome<Value> {
        Ok(match data {
            Data::Null => Value::Null,
            Data::Bool(value) => Value::Bool(*value),
            Data::Number(number) => return self.read_number(*number),
            Data::String(text) => Value::String(text.clone()),
            Data::List(items) => return self.read_list(items),
            Data::Map(map) => return self.read_object(map),
        })
    }

    /// Whether a path that runs into data that is no object fails on reading it.
    #[cold]
    fn fails_on_the_way(&mut self, data: &Data) -> bool {
        self.read(data).is_err() && self.reading(Rule::HugeData) == 0
    }

    #[inline]
    fn read_number(&mut self, number: f64) -> Outcome<Value> {
        self.apply(Rule::WholeData);
        if number.abs() <= MAX_INT as f64 {
            let whole = number as i64;
            self.apply_if(Rule::WideInt, || i32::try_from(whole).is_err());
            Ok(if whole as f64 == number {
                Value::Int(whole)
            } else {
                Value::Decimal(self.round(number, Rule::SixPlacesData))
            })
        } else if number.is_finite() && self.reading(Rule::HugeData) == 1 {
            Ok(Value::Decimal(number))
        } else {
            Err(Fault::new(Code::Overflow, Rule::WholeData))
        }
    }

    #[inline(never)]
    pub(super) fn read_list(&mut self, items: &[Data]) -> Outcome<Value> {
        let mut values = List::with_capacity(items.len());
        for item in items {
            values.push(self.read(item)?);
        }
        Ok(Value::List(values))
    }

    fn read_object(&mut self, map: &Map) -> Outcome<Value> {
        match self.reading_if(Rule::ObjectDecimals, || map.iter().any(|(_, data)| changes_when_read(data))) {
            0 => Ok(Value::Object(map.clone())),
            reading => self.read_entries(map, reading == 2).map(Value::Object),
        }
    }

    #[cold]
    fn read_entries(&mut self, map: &Map, strictly: bool) -> Outcome<Map> {
        let entry = |(key, data): &(crate::Text, Data)| match self.read(data) {
            Ok(value) => Ok((key.clone(), value.to_data())),
            Err(fault) if strictly => Err(fault),
            Err(_) => Ok((key.clone(), data.clone())),
        };
        map.iter().map(entry).collect()
    }
}

fn changes_when_read(data: &Data) -> bool {
    match data {
        Data::Number(number) => number.abs() > MAX_INT as f64 || crate::ocf::round_six(*number) != *number,
        Data::List(items) => items.iter().any(changes_when_read),
        Data::Map(map) => map.iter().any(|(_, data)| changes_when_read(data)),
        _ => false,
    }
}
