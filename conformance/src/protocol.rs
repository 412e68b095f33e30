//! The lines that pass between Crossroll and an engine, and that recordings are made of.

use crate::json;
use crate::verdict::Verdict;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The version of the protocol and of recordings.
pub const VERSION: u64 = 1;

/// The longest line that is read from an engine or a recording.
pub const MAX_LINE: usize = 16 << 20;

/// Crossroll's first line.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Hello {
    pub crossroll: u64,
    pub language: String,
}

/// An engine's first line.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Greeting {
    pub name: String,
    #[serde(default)]
    pub version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spec_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operations: Option<Vec<String>>,
}

/// A recording's first line.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Header {
    #[serde(flatten)]
    pub hello: Hello,
    #[serde(flatten)]
    pub greeting: Greeting,
}

/// A request (`id` and `case`), a reply (`id` and an outcome) or a line of a recording (`case` and an outcome).
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Line<C, A> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<String>,
    /// With `crash`, in a recording: that it was really a `timeout` or a `protocol` fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// What came of asking an engine about one case.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply<A> {
    Answer(A),
    Unsupported(String),
    Failed(Box<Breakdown>),
    /// The case was not run.
    Skipped,
}

/// A crash, a time-out or a protocol fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    pub verdict: Verdict,
    pub message: String,
    /// The tail of the process's stderr, if the process was lost.
    pub stderr: Option<String>,
}

impl<A> Reply<A> {
    pub fn failed(verdict: Verdict, message: String) -> Self {
        Reply::Failed(Box::new(Breakdown { verdict, message, stderr: None }))
    }

    pub fn answer(&self) -> Option<&A> {
        if let Reply::Answer(answer) = self { Some(answer) } else { None }
    }

    /// Whether it cost the engine its process.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Reply::Failed(breakdown) if breakdown.stderr.is_some())
    }
}

impl<A: Serialize> Reply<A> {
    /// The reply as results show it: an answer, or `{"crash": message}` and the like.
    pub fn to_value(&self) -> Value {
        match self {
            Reply::Answer(answer) => json::to_value(answer),
            Reply::Unsupported(why) => json!({ "unsupported": why }),
            Reply::Failed(breakdown) => json!({ breakdown.verdict.name(): breakdown.message }),
            Reply::Skipped => Value::Null,
        }
    }
}

impl<C, A> Line<C, A> {
    pub fn new(id: Option<u64>, case: Option<C>, reply: Reply<A>) -> Self {
        let line = Self { id, case, answer: None, unsupported: None, crash: None, verdict: None };
        match reply {
            Reply::Answer(answer) => Self { answer: Some(answer), ..line },
            Reply::Unsupported(why) => Self { unsupported: Some(why), ..line },
            Reply::Failed(breakdown) => {
                let verdict = Some(breakdown.verdict).filter(|&verdict| verdict != Verdict::Crash);
                Self { crash: Some(breakdown.message), verdict, ..line }
            }
            Reply::Skipped => line,
        }
    }
}

/// A line that was read: its ID, its case and its outcome.
pub type Read<C, A> = (Option<u64>, Option<C>, Reply<A>);

/// Reads a line. An answer of the wrong shape is the engine's fault, not an unreadable line.
pub fn read_line<C: DeserializeOwned, A: DeserializeOwned>(text: &[u8]) -> Result<Read<C, A>, serde_json::Error> {
    let line = match json::from_slice::<Line<C, A>>(text) {
        Ok(line) => line,
        Err(error) => {
            #[derive(Deserialize)]
            struct Envelope<C> {
                id: Option<u64>,
                case: Option<C>,
            }
            let Envelope { id, case } = json::from_slice(text)?;
            return Ok((id, case, Reply::failed(Verdict::Protocol, format!("a reply of the wrong shape: {error}"))));
        }
    };
    let reply = match (line.answer, line.unsupported, line.crash) {
        (_, _, Some(message)) => {
            let recorded = line.verdict.filter(|verdict| matches!(verdict, Verdict::Timeout | Verdict::Protocol));
            Reply::failed(recorded.unwrap_or(Verdict::Crash), message)
        }
        (_, Some(why), _) => Reply::Unsupported(why),
        (Some(answer), ..) => Reply::Answer(answer),
        _ => Reply::failed(Verdict::Protocol, "a reply with no `answer`, `unsupported` or `crash`".into()),
    };
    Ok((line.id, line.case, reply))
}

/// Skips the byte order mark that some editors and runtimes put first.
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}
