//! Walking, editing and comparing JSON by pointer.

use crossroll_engine::pointer::{escape, unescape};
use serde_json::Value;

fn children(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Array(items) => items.iter().enumerate().map(|(n, item)| (n.to_string(), item)).collect(),
        Value::Object(map) => map.iter().map(|(key, item)| (escape(key).into(), item)).collect(),
        _ => Vec::new(),
    }
}

/// Every value below `root` with its pointer, level by level.
pub fn places(root: &Value) -> Vec<(String, &Value)> {
    let (mut places, mut next) = (vec![(String::new(), root)], 0);
    while let Some((pointer, value)) = places.get(next).cloned() {
        places.extend(children(value).into_iter().map(|(step, child)| (format!("{pointer}/{step}"), child)));
        next += 1;
    }
    places.split_off(1)
}

pub fn last_step(pointer: &str) -> &str {
    pointer.rsplit('/').next().unwrap_or_default()
}

/// Whether one pointer is the other, or leads into it.
pub fn are_nested(one: &str, other: &str) -> bool {
    one.split('/').zip(other.split('/')).all(|(one, other)| one == other)
}

/// Puts a value at `pointer`, or with none removes what is there. The last step may be a new key, or `-` to append.
pub fn edit(root: &mut Value, pointer: &str, value: Option<Value>) -> Option<()> {
    let (parent, step) = pointer.rsplit_once('/')?;
    let key = unescape(step);
    match (root.pointer_mut(parent)?, value) {
        (Value::Object(map), Some(value)) => _ = map.insert(key, value),
        (Value::Object(map), None) => _ = map.shift_remove(&key)?,
        (Value::Array(items), Some(value)) if key == "-" => items.push(value),
        (Value::Array(items), value) => {
            let position = key.parse().ok().filter(|&position: &usize| position < items.len())?;
            items.splice(position..=position, value);
        }
        _ => return None,
    }
    Some(())
}

/// The pointers at which `theirs` departs from `ours`.
///
/// Numbers compare by value, and an absent key is as good as an empty one. An object in a list is a record, to which an
/// engine may add keys of its own.
pub fn differences(ours: &Value, theirs: &Value) -> Vec<String> {
    fn compare(ours: &Value, theirs: &Value, at: String, is_record: bool, found: &mut Vec<String>) {
        match (ours, theirs) {
            _ if ours == theirs => {}
            (Value::Number(ours), Value::Number(theirs)) if ours.as_f64() == theirs.as_f64() => {}
            (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
                for (n, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                    compare(ours, theirs, format!("{at}/{n}"), true, found);
                }
            }
            (Value::Object(our_keys), Value::Object(their_keys)) => {
                let surplus = their_keys.keys().filter(|key| !is_record && !our_keys.contains_key(*key));
                for key in our_keys.keys().chain(surplus).filter(|key| !is_empty(&ours[key]) || !is_empty(&theirs[key]))
                {
                    compare(&ours[key], &theirs[key], format!("{at}/{}", escape(key)), false, found);
                }
            }
            _ => found.push(at),
        }
    }
    let mut found = Vec::new();
    compare(ours, theirs, String::new(), false, &mut found);
    found
}

pub fn is_empty(value: &Value) -> bool {
    value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|map| map.is_empty())
}
