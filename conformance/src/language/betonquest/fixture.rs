//! Splits a fixture's entries into a case and its expectation.

use super::{Answer, Case};
use crossroll_engine::Map;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn split(entries: Map<Value>) -> Result<(Case, Answer), String> {
    let (expected, case): (Vec<_>, Vec<_>) = entries.iter().partition(|(key, _)| Answer::KEYS.contains(&key.as_str()));
    if entries.get("string").is_some_and(|string| !string.is_string()) {
        return Err("`string` must be a string: put it in quotes".into());
    }
    let (case, answer): (Case, Answer) = (read(&case)?, read(&expected)?);
    if answer == Answer::default() {
        Err("a case needs one of error, number, string and boolean".into())
    } else if answer.error.is_some() && expected.len() > 1 {
        Err("`error` beside a result: a case expects one of the two".into())
    } else if answer.error.is_some() && answer.flaw().is_some() {
        Err("`error` must be parse or eval".into())
    } else {
        Ok((case, answer))
    }
}

fn read<T: DeserializeOwned>(entries: &[&(crossroll_engine::Text, Value)]) -> Result<T, String> {
    let object = entries.iter().map(|(key, value)| (key.to_string(), value.clone())).collect();
    serde_json::from_value(Value::Object(object)).map_err(|error| error.to_string())
}
