//! The keys of a case as types, for its JSON Schema.
//!
//! `setup` reads them by hand, which is quicker and names a mistake better. A test holds the two together.

#![expect(dead_code, reason = "only their schemas are used")]

use super::{Case, Operation};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

type By<T> = BTreeMap<String, T>;
type Picks = By<Vec<Value>>;

impl JsonSchema for Case {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Case".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = Keys::json_schema(generator);
        schema.insert("oneOf".into(), Operation::NAMES.iter().map(|name| json!({ "required": [name] })).collect());
        schema
    }
}

/// One operation with its formula, and what the formula can read.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields, rename_all = "camelCase")]
struct Keys {
    parse: Option<String>,
    check: Option<String>,
    evaluate: Option<String>,
    roll: Option<String>,
    /// In ruleset order.
    fields: Option<By<Field>>,
    /// Each root's data, or only their names.
    roots: Option<Either<Map<String, Value>, Vec<String>>>,
    root_types: Option<By<Type>>,
    character: Option<Either<bool, Character>>,
    /// The owner's picks, by choice.
    picks: Option<Picks>,
    /// The picks of granted content, by content and choice.
    granted: Option<By<Picks>>,
    activation: Option<bool>,
    /// The type that the place expects.
    expect: Option<Type>,
    faces: Option<Vec<f64>>,
    /// An extension: the ruleset's packs in load order, each as `{manifest, rules, content}`.
    packs: Option<Vec<Map<String, Value>>>,
    /// The ID of the formula's pack; by default the last.
    r#in: Option<String>,
    /// Saved values, by qualified field ID.
    inputs: Option<Map<String, Value>>,
    /// An extension: a JSON Pointer to the formula of that pack in whose place this one is checked.
    at: Option<String>,
    /// An extension: parse it as a change passes it on.
    pass_on: Option<bool>,
    /// An extension: check it as a parameter, which may give null.
    nullable: Option<bool>,
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
enum Either<A, B> {
    First(A),
    Second(B),
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Field {
    #[schemars(extend("enum" = crossroll_engine::ocf::FieldType::ALL))]
    r#type: String,
    value: Option<Value>,
    tags: Option<Vec<String>>,
}

/// A name such as `list<int>`, or an object type.
#[derive(JsonSchema)]
#[schemars(untagged, deny_unknown_fields)]
enum Type {
    Named(Option<String>),
    Object { object: By<Type>, open: Option<bool> },
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields, rename_all = "camelCase")]
struct Character {
    copies: Option<Vec<Copy>>,
    picks: Option<Vec<Counted>>,
    grants: Option<Vec<Counted>>,
    choices: Option<Vec<String>>,
    content_picks: Option<By<Picks>>,
    rules_picks: Option<Picks>,
    content: Option<By<Content>>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Copy {
    #[schemars(flatten)]
    counted: Counted,
    id: Option<String>,
    equipped: Option<bool>,
    quantity: Option<f64>,
    templates: Option<Vec<String>>,
}

/// A pick or grant.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Counted {
    r#type: String,
    item: Option<String>,
    state: Option<Map<String, Value>>,
    #[schemars(flatten)]
    content: Content,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Content {
    tags: Option<Vec<String>>,
    fields: Option<Map<String, Value>>,
}
