use super::options::until_hang_up;
use crate::engines::Profile;
use crate::json;
use crate::language::Language;
use crate::language::registry::in_language;
use crate::protocol::{self, Hello, Line, MAX_LINE, Reply};
use anyhow::{Context, Result, bail, ensure};
use crossroll_engine::{RuleInfo, Version};
use serde::de::IgnoredAny;
use std::io::{self, BufRead, BufReader, Read, Write};

/// Be the built-in engine, speaking the protocol on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  crossroll run --engine 'crossroll serve --spec-version 0.1'")]
pub struct Serve {
    /// The spec version to follow [default: the newest]
    #[arg(long, value_name = "VERSION")]
    spec_version: Option<Version>,
    /// Take another reading of an open rule, numbered as `crossroll rules` does. `all=N` takes the Nth of every rule,
    /// or its last. Repeatable
    #[arg(long, value_name = "RULE=N")]
    reading: Vec<String>,
}

impl Serve {
    /// The language is the one that it is greeted in.
    pub fn execute(self) -> Result<u8> {
        let mut input = BufReader::with_capacity(1 << 16, io::stdin().lock());
        let mut line = Vec::new();
        if !next_line(&mut input, &mut line, &mut Vec::new())? {
            return Ok(0);
        }
        let hello: Hello = json::from_slice(protocol::without_bom(&line))
            .context(r#"the first line must be {"crossroll":1,"language":…}"#)?;
        ensure!(hello.crossroll == protocol::VERSION, "protocol {} needs a newer Crossroll", hello.crossroll);
        until_hang_up(in_language!(hello.language.as_str(), L => self.serve::<L>(input))).map(|()| 0)
    }

    fn serve<L: Language>(&self, mut input: BufReader<impl Read>) -> Result<()> {
        let spec = self.spec_version.unwrap_or(L::NEWEST);
        let readings = self.reading.iter().map(|text| readings::<L>(text)).collect::<Result<Vec<_>>>()?;
        let (settings, mut line, mut replies) = (L::settings(spec, &readings.concat()), Vec::new(), Vec::new());
        json::write_line(&mut replies, &Profile::built_in::<L>(spec).greeting());
        while next_line(&mut input, &mut line, &mut replies)? {
            json::write_line(&mut replies, &reply::<L>(&line, &settings));
        }
        Ok(())
    }
}

/// Reads the next line that is not blank. The replies so far go out in one write, before any read that may block.
fn next_line(input: &mut BufReader<impl Read>, line: &mut Vec<u8>, replies: &mut Vec<u8>) -> Result<bool> {
    loop {
        if !input.buffer().contains(&b'\n') {
            io::stdout().write_all(replies)?;
            replies.clear();
        }
        line.clear();
        let length = input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', line)?;
        ensure!(length <= MAX_LINE, "a request is longer than {} MiB", MAX_LINE >> 20);
        if length == 0 || !line.trim_ascii().is_empty() {
            return Ok(length > 0);
        }
    }
}

fn readings<L: Language>(text: &str) -> Result<Vec<(&'static RuleInfo, usize)>> {
    let parsed = text.split_once('=').and_then(|(id, number)| Some((id, number.parse::<usize>().ok()?)));
    let (id, number) = parsed.with_context(|| format!("expected RULE=N, not `{text}`"))?;
    if id == "all" {
        return Ok(L::every_reading(number));
    }
    match L::rules().iter().find(|rule| rule.id == id && !rule.readings().is_empty()) {
        Some(rule) if number < rule.readings().len() => Ok(vec![(rule, number)]),
        Some(rule) => bail!("{id} has the readings 0 to {}", rule.readings().len() - 1),
        None => bail!("`{id}` is no rule with readings; `crossroll rules --open` lists them"),
    }
}

fn reply<L: Language>(request: &[u8], settings: &L::Settings) -> Line<(), L::Answer> {
    match json::from_slice::<Line<L::Case, IgnoredAny>>(request) {
        Ok(Line { id, case: Some(case), .. }) => Line::new(id, None, Reply::Answer(L::answer(&case, settings))),
        unread => {
            let id = json::from_slice::<Line<IgnoredAny, IgnoredAny>>(request).ok().and_then(|line| line.id);
            Line::new(
                id,
                None,
                Reply::Unsupported(unread.err().map_or("a request with no `case`".into(), |error| error.to_string())),
            )
        }
    }
}
