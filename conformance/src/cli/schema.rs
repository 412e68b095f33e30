use super::options::print;
use crate::json;
use crate::language::Language;
use crate::schema::{self, Format};
use anyhow::Result;

/// Print the JSON Schema of a format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll schema fixture > fixture.schema.json")]
pub struct Schema {
    format: Format,
}

impl Schema {
    pub fn execute<L: Language>(self) -> Result<u8> {
        print(|out| writeln!(out, "{}", json::to_string_pretty(&schema::of::<L>(self.format)))).map(|()| 0)
    }
}
