//! An answer: a result in its three forms, or an error.

use crossroll_engine::Text;
use crossroll_engine::betonquest::{Error, Output, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In a fixture, the forms that are left out are not compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// `parse` if the called definition does not parse, and `eval` for any other error.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub error: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Written>")]
    pub number: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub string: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boolean: Option<bool>,
}

/// A double that compares by value, with NaN equal to NaN.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Number(pub f64);

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.0.is_nan() && other.0.is_nan()
    }
}

/// A JSON number, or Java's text for a double, which can also be NaN, Infinity or -Infinity.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`number` must be a number, or the text of one")]
#[schemars(inline)]
enum Written {
    Text(#[schemars(with = "String")] Text),
    Number(f64),
}

impl TryFrom<Written> for Number {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(number) => Ok(Number(number)),
            Written::Text(text) => text.parse().map(Number).map_err(|_| format!("`number` is {text:?}, which is none")),
        }
    }
}

impl From<Number> for Written {
    fn from(number: Number) -> Self {
        Written::Text(Value::Double(number.0).to_string().into())
    }
}

impl From<&Result<Output, Error>> for Answer {
    fn from(result: &Result<Output, Error>) -> Self {
        match result {
            Ok(Output { value, number, boolean }) => Self {
                error: None,
                number: Some(Number(*number)),
                string: Some(value.to_string().into()),
                boolean: Some(*boolean),
            },
            Err(error) => Self { error: Some(error.kind.code().into()), ..Self::default() },
        }
    }
}

impl Answer {
    pub const KEYS: [&str; 4] = ["error", "number", "string", "boolean"];

    /// Whether it has everything that `expected` asks for.
    pub fn satisfies(&self, expected: &Answer) -> bool {
        let has_string = || self.string == expected.string || self.has_other_digits(expected);
        self.agrees_but_for_string(expected) && (expected.string.is_none() || has_string())
    }

    /// Whether it is `expected` with the number spelt in any way at all.
    pub(super) fn respells(&self, expected: &Answer) -> bool {
        self.agrees_but_for_string(expected) && self.spells(expected.number)
    }

    fn agrees_but_for_string(&self, expected: &Answer) -> bool {
        self.error == expected.error
            && (expected.number.is_none() || self.number == expected.number)
            && (expected.boolean.is_none() || self.boolean == expected.boolean)
    }

    /// Versions of Java differ in the digits that they give one double in exponent form.
    fn has_other_digits(&self, expected: &Answer) -> bool {
        let has_exponent = |answer: &Answer| answer.string.as_ref().is_some_and(|string| string.contains('E'));
        [self, expected].into_iter().all(|answer| has_exponent(answer) && answer.spells(self.number))
    }

    fn spells(&self, number: Option<Number>) -> bool {
        number.is_some() && self.string.as_ref().and_then(|string| string.parse().ok()).map(Number) == number
    }

    /// What keeps an engine's answer from being one.
    pub(super) fn flaw(&self) -> Option<String> {
        let lacks = [self.number.is_none(), self.string.is_none(), self.boolean.is_none()];
        match self.error.as_deref() {
            Some("parse" | "eval") => None,
            Some(_) => Some("an `error` that is neither parse nor eval".into()),
            None => {
                let (key, _) = Self::KEYS[1..].iter().zip(lacks).find(|(_, lacks)| *lacks)?;
                Some(format!("an answer with neither `error` nor `{key}`"))
            }
        }
    }
}
