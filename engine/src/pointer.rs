//! The steps of a JSON Pointer.

use std::borrow::Cow;

/// The step that leads to a key.
pub fn escape(key: &str) -> Cow<'_, str> {
    if key.contains(['~', '/']) { key.replace('~', "~0").replace('/', "~1").into() } else { key.into() }
}

/// The key that a step leads to.
pub fn unescape(step: &str) -> String {
    step.replace("~1", "/").replace("~0", "~")
}
