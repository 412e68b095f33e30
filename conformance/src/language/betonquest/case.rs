//! A case: the functions of a package, and a call of one of them.

use crossroll_engine::betonquest::{Definitions, Engine, Error, Function, Observer, Output, Value};
use crossroll_engine::{Map, Text};
use schemars::JsonSchema;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Definitions, by ID.
    #[schemars(with = "BTreeMap<String, String>")]
    pub functions: Map<Text>,
    /// The ID of the function to call.
    #[schemars(with = "String")]
    pub call: Text,
    /// A number with no point or exponent is a 64-bit integer, and any other a double.
    #[serde(default, serialize_with = "write_arguments", deserialize_with = "read_arguments")]
    #[schemars(with = "Vec<Scalar>")]
    pub args: Vec<Value>,
}

/// An argument as JSON has it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "each of `args` must be a number, a string or a boolean")]
#[schemars(inline)]
enum Scalar {
    Boolean(bool),
    Integer(i64),
    Double(f64),
    Text(#[schemars(with = "String")] Text),
}

fn write_arguments<S: Serializer>(arguments: &[Value], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(arguments.iter().map(|argument| match argument {
        Value::Boolean(boolean) => Scalar::Boolean(*boolean),
        Value::Integer(integer) => Scalar::Integer(*integer),
        Value::Double(double) => Scalar::Double(*double),
        Value::Numeral(text) | Value::Text(text) => Scalar::Text(text.clone()),
    }))
}

fn read_arguments<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Value>, D::Error> {
    let value = |scalar| match scalar {
        Scalar::Boolean(boolean) => Ok(Value::Boolean(boolean)),
        Scalar::Integer(integer) => Ok(Value::Integer(integer)),
        Scalar::Double(double) if double.is_finite() => Ok(Value::Double(double)),
        Scalar::Double(_) => Err(D::Error::custom("each number in `args` must be finite")),
        Scalar::Text(text) => Ok(Value::Text(text)),
    };
    Vec::deserialize(deserializer)?.into_iter().map(value).collect()
}

/// The argument that a word stands for: a JSON number, boolean or string, or else the word itself as a string.
pub fn argument(word: &str) -> Value {
    let list = format!("[{word}]");
    let read = read_arguments(&mut serde_json::Deserializer::from_str(&list)).unwrap_or_default();
    match read.as_slice() {
        [value] if word.trim() == word && !word.ends_with(']') => value.clone(),
        _ => Value::Text(word.into()),
    }
}

impl Case {
    /// A call of the only function, `f`.
    pub fn single(definition: &str, args: Vec<Value>) -> Self {
        Self { functions: [("f", definition.into())].into_iter().collect(), call: "f".into(), args }
    }

    /// A function must have a parameter, so this one has `a`, which is 0.
    pub fn of_expression(expression: &str) -> Self {
        Self::single(&format!("f(a) = {expression}"), vec![Value::Integer(0)])
    }

    /// With a function replaced, or added before the others so that callees come first.
    pub fn with_function(&self, id: &str, definition: &str) -> Self {
        let mut case = self.clone();
        match self.functions.get(id) {
            Some(_) => case.functions.insert(id, definition.into()),
            None => {
                let others = self.functions.iter().cloned();
                case.functions = [(Text::from(id), definition.into())].into_iter().chain(others).collect();
            }
        }
        case
    }

    /// The called function, if it parses.
    pub(super) fn called(&self) -> Option<Function> {
        Function::parse(self.functions.get(&self.call)?).ok()
    }

    pub fn define<O: Observer>(&self, engine: &mut Engine<O>) -> Definitions {
        engine.define(self.functions.iter().map(|(id, text)| (id.as_str(), text.as_str())))
    }

    pub fn solve<O: Observer>(&self, engine: &mut Engine<O>) -> Result<Output, Error> {
        let definitions = self.define(engine);
        engine.call(&definitions, &self.call, &self.args)
    }

    /// False if each function names only those before it. It goes by the text, which need not parse.
    pub(super) fn may_recurse(&self) -> bool {
        let functions = self.functions.iter().as_slice();
        let names_later =
            |at: usize| ids_in(&functions[at].1).any(|id| functions[at..].iter().any(|(later, _)| later == id));
        (0..functions.len()).any(names_later)
    }
}

/// Whatever stands between braces.
pub(super) fn ids_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0.trim()))
}
