//! JSON Schemas of the formats, generated from the types that read and write them.

use crate::language::Language;
use crate::protocol::{Greeting, Header, Hello, Line};
use crate::report::Report;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// One line, in either direction
    Protocol,
    /// One line of a recording
    Recording,
    Fixture,
    Result,
    Certificate,
    Known,
}

pub fn of<L: Language>(format: Format) -> Value {
    let mut generator = SchemaGenerator::default();
    let mut line = |keys: &[&str]| {
        let outcomes: Vec<_> = keys.iter().map(|key| json!({ "required": [key] })).collect();
        json!({ "allOf": [generator.subschema_for::<Line<L::Case, L::Answer>>()], "anyOf": outcomes })
    };
    let mut schema = match format {
        Format::Protocol => {
            let mut exchange = line(&["case", "answer", "unsupported", "crash"]);
            exchange["required"] = json!(["id"]);
            json_schema!({ "anyOf": [generator.subschema_for::<Hello>(), generator.subschema_for::<Greeting>(), exchange] })
        }
        Format::Recording => {
            let mut entry = line(&["answer", "unsupported", "crash"]);
            entry["required"] = json!(["case"]);
            json_schema!({ "anyOf": [generator.subschema_for::<Header>(), entry] })
        }
        Format::Fixture => crate::suite::FixtureFile::<Fixture<L>>::json_schema(&mut generator),
        Format::Result => Report::json_schema(&mut generator),
        Format::Certificate => {
            json_schema!({ "allOf": [generator.subschema_for::<Report>()], "required": ["certificate"] })
        }
        Format::Known => crate::known::File::json_schema(&mut generator),
    };
    let name = clap::ValueEnum::to_possible_value(&format).map(|value| value.get_name().to_owned());
    schema.insert("title".into(), format!("Crossroll {} ({})", name.unwrap_or_default(), L::NAME).into());
    schema.insert("$schema".into(), json!(generator.settings().meta_schema));
    schema.insert("$defs".into(), generator.take_definitions(true).into());
    schema.into()
}

/// A case with its name and expectations.
struct Fixture<L>(L);

impl<L: Language> JsonSchema for Fixture<L> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Fixture".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (mut case, answer) = (L::Case::json_schema(generator), L::Answer::json_schema(generator));
        if let (Some(Value::Object(keys)), Some(Value::Object(more))) =
            (case.get_mut("properties"), answer.get("properties"))
        {
            keys.extend(more.clone().into_iter().chain([("name".into(), json!({ "type": "string" }))]));
        }
        case
    }
}
