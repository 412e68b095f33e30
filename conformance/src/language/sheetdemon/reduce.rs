//! Smaller cases. A case is JSON, and is cut down as such.

use super::case::Operation;
use super::{Case, tree};
use crate::json;
use crate::language::text;
use serde_json::Value;
use std::cmp::Reverse;

/// Taking one of these away would only plant a new mistake, or leave what Part A shows.
const KEPT: &str = "operation schemaVersion engine pack version nameKey license defaultLocale strings layout root \
    id type kind labelKey sheetId sizeClass sheet field target op value formula expr scope mode role";
const FORMULAS: [&str; 8] =
    ["formula", "visibleWhen", "readOnlyWhen", "expr", "when", "delta", "value", "capacityFormula"];

pub fn size(case: &Case) -> u64 {
    serde_json::to_vec(case).map_or(0, |json| json.len() as u64)
}

impl Case {
    /// With a value put at a pointer into the case, or with none, removed from there.
    pub fn with(&self, pointer: &str, value: Option<Value>) -> Option<Case> {
        edited(json::to_value(self), pointer, value)
    }
}

fn edited(mut case: Value, pointer: &str, value: Option<Value>) -> Option<Case> {
    tree::edit(&mut case, pointer, value)?;
    serde_json::from_value(case).ok()
}

pub fn reductions(case: &Case) -> impl Iterator<Item = Case> + use<> {
    let whole = json::to_value(case);
    let mut places = tree::places(&whole);
    places.sort_by_cached_key(|(_, value)| Reverse(value.to_string().len()));
    let (mut bold, mut fine) = (Vec::new(), Vec::new());
    for (pointer, value) in places {
        let key = tree::last_step(&pointer);
        if !KEPT.split(' ').any(|kept| kept == key) {
            bold.push((pointer.clone(), None));
        }
        let children = value["children"].as_array().into_iter().flatten().filter(|_| key != "root");
        bold.extend(children.map(|child| (pointer.clone(), Some(child.clone()))));
        let is_formula = FORMULAS.contains(&key) || key == "input" && case.operation == Operation::Evaluate;
        if let Some(formula) = value.as_str().filter(|_| is_formula) {
            bold.extend(["1", "true", "false"].map(|plain| (pointer.clone(), Some(plain.into()))));
            fine.push((pointer, formula.to_owned()));
        }
    }
    let fine = fine.into_iter().flat_map(|(pointer, formula)| {
        text::reductions(formula).map(move |formula| (pointer.clone(), Some(formula.into())))
    });
    let edits = bold.into_iter().chain(fine);
    let swept = swept(case, &whole);
    swept.into_iter().chain(edits.filter_map(move |(pointer, value)| edited(whole.clone(), &pointer, value)))
}

/// Cuts that reach several places at once, since what a pack declares in one place it uses in others.
fn swept(case: &Case, whole: &Value) -> Vec<Case> {
    fn without(value: &mut Value, is_cut: &impl Fn(&str, &Value) -> bool) {
        match value {
            Value::Object(map) => {
                map.retain(|key, value| !is_cut(key, value));
                map.values_mut().for_each(|value| without(value, is_cut));
            }
            Value::Array(items) => {
                items.retain(|value| !is_cut("", value));
                items.iter_mut().for_each(|value| without(value, is_cut));
            }
            _ => {}
        }
    }
    let cut = |is_cut: &dyn Fn(&str, &Value) -> bool| {
        let mut whole = whole.clone();
        without(&mut whole, &is_cut);
        serde_json::from_value(whole).ok()
    };
    let groups =
        ["itemTypes itemTemplates effects lookups rolls migrations inventory", "children", "visibleWhen readOnlyWhen"];
    let mut cases = Vec::from(groups.map(|keys| cut(&|key, _| keys.split(' ').any(|cut| cut == key))));
    for (_, declared) in
        tree::places(&case.pack).into_iter().filter(|(at, _)| at.contains("/fields/") && at.ends_with("/id"))
    {
        cases.push(cut(&|key, value| key.is_empty() && (value["id"] == *declared || value["field"] == *declared)));
    }
    cases.into_iter().flatten().collect()
}
