//! What every language's rule catalogue is made of.

use std::fmt;
use std::str::FromStr;

/// One rule of a language's spec.
#[derive(Debug, PartialEq, Eq)]
pub struct RuleInfo {
    /// A permanent ID, such as `ocf/decimal/ties-away`.
    pub id: &'static str,
    /// The section of the spec that states the rule, or leaves it open.
    pub section: &'static str,
    /// The first spec version that has the rule.
    pub since: Version,
    /// The rule in one sentence.
    pub text: &'static str,
    /// Whether the spec settles it.
    pub standing: Standing,
    /// How much it says about a case that the case met the rule.
    pub focus: Focus,
    /// The error code that the rule gives when it is broken, if it is a guard.
    pub guards: Option<&'static str>,
}

/// Whether the spec settles a rule.
#[derive(Debug, PartialEq, Eq)]
pub enum Standing {
    /// The spec's text or its published cases decide.
    Stated,
    /// The spec is silent or contradicts itself. Any of these readings is permitted; ours is the first.
    Readings(&'static [&'static str]),
    /// Open, with too many readings to list: this part of the answer is free.
    Frees(&'static str),
}

/// How narrow a rule is. Of the rules that a diverging case met, the narrowest is the likeliest cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Focus {
    /// Most cases meet it.
    Broad,
    /// One operator, function or kind of token.
    Plain,
    /// A special situation inside one or more of those.
    Corner,
    /// A boundary that only a deliberate case reaches.
    Edge,
}

impl RuleInfo {
    pub(crate) const fn new(id: &'static str, section: &'static str, text: &'static str) -> Self {
        let since = Version::new(0, 1);
        Self { id, section, since, text, standing: Standing::Stated, focus: Focus::Plain, guards: None }
    }

    pub(crate) const fn focus(self, focus: Focus) -> Self {
        Self { focus, ..self }
    }

    pub(crate) const fn since(self, since: Version) -> Self {
        Self { since, ..self }
    }

    pub(crate) const fn guards(self, code: &'static str) -> Self {
        Self { guards: Some(code), ..self }
    }

    pub(crate) const fn open(self, readings: &'static [&'static str]) -> Self {
        Self { standing: Standing::Readings(readings), ..self }
    }

    pub(crate) const fn frees(self, part: &'static str) -> Self {
        Self { standing: Standing::Frees(part), ..self }
    }

    /// Whether the spec leaves the rule open.
    pub fn is_open(&self) -> bool {
        self.standing != Standing::Stated
    }

    /// The permitted readings, ours first. Empty unless the rule is open and they can be listed.
    pub fn readings(&self) -> &'static [&'static str] {
        match self.standing {
            Standing::Readings(readings) => readings,
            _ => &[],
        }
    }
}

/// A spec version. Patch releases change no rule, so only the first two numbers are kept.
///
/// ```
/// use crossroll_engine::Version;
/// assert_eq!("0.2.1".parse(), Ok(Version::new(0, 2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    major: u16,
    minor: u16,
}

impl Version {
    /// The version `major.minor`.
    pub const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor }
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut numbers = text.split('.').map(str::parse);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor))) => Ok(Self { major, minor }),
            _ => Err(format!("{text:?} is not a spec version such as 0.1.0")),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.0", self.major, self.minor)
    }
}
