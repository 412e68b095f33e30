//! Recordings: an engine's replies, saved as JSON Lines and read back as a stream.

use super::Profile;
use crate::json;
use crate::language::{Language, registry};
use crate::protocol::{self, Header, Hello, Line, MAX_LINE, Reply};
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

pub struct Recording {
    pub profile: Profile,
    reader: Box<dyn BufRead + Send + Sync>,
    line_number: u64,
}

pub enum Opened {
    Recording(Recording),
    /// A recording of another language.
    Foreign(&'static str),
    /// No recording at all.
    Other,
}

/// A line of a recording that is yet to be parsed, and its number.
pub type RawLine = (u64, Vec<u8>);

impl Recording {
    /// Reads the header.
    pub fn open<L: Language>(path: &Path) -> Result<Opened> {
        Self::read::<L>(BufReader::with_capacity(1 << 16, File::open(path)?), path.display().to_string())
    }

    pub fn read<L: Language>(reader: impl BufRead + Send + Sync + 'static, source: String) -> Result<Opened> {
        let mut recording =
            Self { profile: Profile::built_in::<L>(L::NEWEST), reader: Box::new(reader), line_number: 0 };
        let (_, first) = recording.next_line()?.context("it is empty")?;
        let first: serde_json::Value = json::from_slice(&first).context("its first line is not JSON")?;
        if first.get("crossroll").is_none() && first.get("case").is_none() {
            return Ok(Opened::Other);
        }
        let Header { hello, greeting } = serde_json::from_value(first).context("its first line is no header")?;
        ensure!(
            hello.crossroll == protocol::VERSION,
            "it is in format {}, which needs a newer Crossroll",
            hello.crossroll
        );
        if hello.language != L::NAME {
            let known = registry::NAMES.into_iter().find(|name| *name == hello.language);
            return known.map(Opened::Foreign).with_context(|| format!("it records the language {:?}", hello.language));
        }
        recording.profile = Profile { recorded: true, ..Profile::declared::<L>(greeting, source)? };
        Ok(Opened::Recording(recording))
    }

    /// The next line that is not blank.
    pub fn next_line(&mut self) -> Result<Option<RawLine>> {
        loop {
            let mut line = Vec::with_capacity(256);
            self.line_number += 1;
            match self.reader.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? {
                0 => return Ok(None),
                length if length > MAX_LINE => bail!("line {} is longer than {} MiB", self.line_number, MAX_LINE >> 20),
                _ if self.line_number == 1 => line = protocol::without_bom(&line).to_vec(),
                _ => {}
            }
            if !line.trim_ascii().is_empty() {
                return Ok(Some((self.line_number, line)));
            }
        }
    }
}

pub fn read_entry<L: Language>(line: &[u8]) -> Result<(L::Case, Reply<L::Answer>), String> {
    let (_, case, reply) = protocol::read_line(line).map_err(|error| error.to_string().replace("at line 1 ", "at "))?;
    Ok((case.ok_or("a line with no `case`")?, reply))
}

pub fn write_header<L: Language>(out: &mut Vec<u8>, profile: &Profile) {
    let hello = Hello { crossroll: protocol::VERSION, language: L::NAME.into() };
    json::write_line(out, &Header { hello, greeting: profile.greeting() });
}

pub fn write_entry<L: Language>(out: &mut Vec<u8>, case: &L::Case, reply: Reply<L::Answer>) {
    json::write_line(out, &Line::new(None, Some(case), reply));
}
