//! Plain JSON data that is cheap to clone.

use ecow::{EcoString, EcoVec};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;

/// A string that is stored inline when short, and shared when long.
pub type Text = EcoString;

/// A list whose clones share their elements.
pub type List<T> = EcoVec<T>;

/// Plain JSON. Numbers are doubles and compare by value; maps compare whatever their order.
///
/// It reads from and writes to any serde format.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Data {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    String(Text),
    List(List<Data>),
    Map(Map),
}

impl Data {
    /// The value under `key`, if this is a map that has it.
    pub fn get(&self, key: &str) -> Option<&Data> {
        match self {
            Data::Map(map) => map.get(key),
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list; else none.
    pub fn as_list(&self) -> &[Data] {
        if let Data::List(items) = self { items } else { &[] }
    }

    /// The entries, if this is a map; else none.
    pub fn as_map(&self) -> &[(Text, Data)] {
        if let Data::Map(map) = self { &map.0 } else { &[] }
    }

    /// The string under `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The items of the list under `key`.
    pub fn items(&self, key: &str) -> &[Data] {
        self.get(key).map_or(&[], Data::as_list)
    }

    /// The entries of the map under `key`.
    pub fn entries(&self, key: &str) -> std::slice::Iter<'_, (Text, Data)> {
        self.get(key).map_or(&[][..], Data::as_map).iter()
    }

    /// Whether `key` holds true.
    pub fn is_set(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Data::Bool(true)))
    }

    /// The value at a JSON Pointer.
    pub fn pointer(&self, pointer: &str) -> Option<&Data> {
        pointer.split('/').skip(1).try_fold(self, |data, step| match data {
            Data::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => data.get(&crate::pointer::unescape(step)),
        })
    }

    /// A map of these entries.
    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Data)>) -> Self {
        Data::Map(entries.into_iter().collect())
    }

    /// A list of these items.
    pub fn list<T: Into<Data>>(items: impl IntoIterator<Item = T>) -> Self {
        Data::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! data_from {
    ($($source:ty => $convert:expr),*) => {$(
        impl From<$source> for Data {
            fn from(value: $source) -> Self {
                $convert(value)
            }
        }
    )*};
}

data_from!(
    bool => Data::Bool,
    f64 => Data::Number,
    i64 => |n| Data::Number(n as f64),
    Text => Data::String,
    &str => |s: &str| Data::String(s.into()),
    Map => Data::Map
);

/// As `==`. Names are so short that a loop is done before a call to `memcmp` would have begun.
#[inline]
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b)
}

/// Up to this many names, scanning them is quicker than building an index.
pub(crate) const MOST_SCANNED: usize = 32;

/// A small map that keeps its keys in order. Lookups scan it, which beats hashing at the sizes formulas see.
#[derive(Clone, Debug)]
pub struct Map<V = Data>(List<(Text, V)>);

impl<V> Map<V> {
    /// The value under `key`.
    #[inline]
    pub fn get(&self, key: &str) -> Option<&V> {
        self.0.iter().find(|(name, _)| same_name(name, key)).map(|(_, value)| value)
    }

    /// The entries, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, (Text, V)> {
        self.0.iter()
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<V: Clone> Map<V> {
    /// Sets `key`, in its old place if it has one and otherwise at the end.
    pub fn insert(&mut self, key: &str, value: V) {
        match self.0.iter().position(|(name, _)| name.as_str() == key) {
            Some(at) => self.0.make_mut()[at].1 = value,
            None => self.0.push((key.into(), value)),
        }
    }

    /// Removes `key`, and gives the value it had.
    pub fn remove(&mut self, key: &str) -> Option<V> {
        let at = self.0.iter().position(|(name, _)| name.as_str() == key)?;
        Some(self.0.remove(at).1)
    }
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self(List::new())
    }
}

impl<V: PartialEq> PartialEq for Map<V> {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        let mut by_key = None;
        self.iter().zip(other.iter()).all(|((key, ours), (beside, theirs))| {
            let index = || other.iter().rev().map(|(key, value)| (key, value)).collect::<foldhash::HashMap<_, _>>();
            let theirs = match key == beside {
                true => Some(theirs),
                false if other.len() <= MOST_SCANNED => other.get(key),
                false => by_key.get_or_insert_with(index).get(key).copied(),
            };
            theirs == Some(ours)
        })
    }
}

impl<K: Into<Text>, V: Clone> FromIterator<(K, V)> for Map<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

impl<V: Serialize> Serialize for Map<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Data::Null => serializer.serialize_unit(),
            Data::Bool(value) => serializer.serialize_bool(*value),
            // Comparing bits leaves -0.0 a float, so that its sign is written.
            Data::Number(n) if n.abs() < 1e16 && (*n as i64 as f64).to_bits() == n.to_bits() => {
                serializer.serialize_i64(*n as i64)
            }
            Data::Number(n) => serializer.serialize_f64(*n),
            Data::String(text) => serializer.serialize_str(text),
            Data::List(items) => serializer.collect_seq(items),
            Data::Map(map) => map.serialize(serializer),
        }
    }
}

struct MapVisitor<V>(PhantomData<V>);

impl<'de, V: Clone + Deserialize<'de>> Visitor<'de> for MapVisitor<V> {
    type Value = Map<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Map<V>, A::Error> {
        std::iter::from_fn(|| access.next_entry::<Text, V>().transpose()).collect()
    }
}

impl<'de, V: Clone + Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MapVisitor(PhantomData))
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON data")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Data, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Data, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Data, E> {
        Ok(Data::Number(value as f64))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Data, E> {
        if value.is_finite() { Ok(value.into()) } else { Err(E::custom("a number must be finite")) }
    }

    fn visit_str<E>(self, value: &str) -> Result<Data, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Data, A::Error> {
        std::iter::from_fn(|| access.next_element::<Data>().transpose()).collect::<Result<_, _>>().map(Data::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Data, A::Error> {
        MapVisitor(PhantomData).visit_map(access).map(Data::Map)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}
