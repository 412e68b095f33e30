//! A case: an operation, a formula and its context.

use super::extension;
use super::setup::Setup;
use crossroll_engine::ocf::Context;
use crossroll_engine::{Data, Map, Text};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use std::sync::{Arc, LazyLock};

/// In the order in which they build on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Parse,
    Check,
    Evaluate,
    Roll,
}

impl Operation {
    pub const ALL: [Operation; 4] = [Self::Parse, Self::Check, Self::Evaluate, Self::Roll];
    pub const NAMES: [&str; 4] = ["parse", "check", "evaluate", "roll"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|operation| operation.name() == name)
    }
}

/// A published case without its name and expectations. Its context is known to be valid.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Map")]
pub struct Case {
    pub operation: Operation,
    pub text: Text,
    pub(super) setup: Arc<Setup>,
}

impl Case {
    /// `context` has the case's other keys, such as `fields` and `faces`.
    pub fn new(operation: Operation, text: &str, context: Map) -> Result<Self, String> {
        if let Some((key, _)) = context.iter().find(|(key, _)| !extension::is_for(key, operation)) {
            return Err(format!("`{key}` means nothing to {}", operation.name()));
        }
        Ok(Self { operation, text: text.into(), setup: Arc::new(Setup::read(context)?) })
    }

    /// A case with no context.
    pub fn bare(operation: Operation, text: &str) -> Self {
        static EMPTY: LazyLock<[Arc<Setup>; 2]> = LazyLock::new(|| {
            let no_faces = [("faces", Data::list::<Data>([]))].into_iter().collect();
            [Map::default(), no_faces].map(|context| Arc::new(Setup::read(context).expect("an empty context is valid")))
        });
        Self { operation, text: text.into(), setup: EMPTY[usize::from(operation == Operation::Roll)].clone() }
    }

    pub fn context(&self) -> &Map {
        &self.setup.written
    }

    /// The context as the built-in engine takes it.
    pub fn engine_context(&self) -> &Context {
        &self.setup.context
    }

    pub fn faces(&self) -> &[i64] {
        &self.setup.faces
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), ..self.clone() }
    }

    /// The same formula under another operation, without the keys that mean nothing to that one.
    pub(super) fn with_operation(&self, operation: Operation) -> Self {
        let kept = |key: &str| match key {
            "faces" => operation == Operation::Roll,
            "expect" | "rootTypes" => operation == Operation::Check,
            "passOn" => false,
            _ => operation != Operation::Parse && extension::is_for(key, operation),
        };
        let context = self.context().iter().filter(|(key, _)| kept(key)).cloned().collect();
        Self::new(operation, &self.text, context).expect("no key depends on those that were dropped")
    }
}

impl TryFrom<Map> for Case {
    type Error = String;

    fn try_from(mut entries: Map) -> Result<Self, String> {
        let mut given =
            Operation::ALL.into_iter().filter_map(|operation| Some((operation, entries.remove(operation.name())?)));
        match (given.next(), given.next()) {
            (Some((operation, Data::String(text))), None) => Self::new(operation, &text, entries),
            (Some((operation, _)), None) => {
                Err(format!("`{}` must be a string: put the formula in quotes", operation.name()))
            }
            (Some((first, _)), Some((second, _))) => {
                Err(format!("`{}` beside `{}`: a case has one operation", second.name(), first.name()))
            }
            (None, _) => Setup::read(entries).and(Err("a case needs one of parse, check, evaluate and roll".into())),
        }
    }
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1 + self.context().len()))?;
        map.serialize_entry(self.operation.name(), &self.text)?;
        self.context().iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}
