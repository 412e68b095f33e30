//! The functions of BetonQuest's quest packages.
//!
//! Parse a package's [`Definitions`], then call one of them:
//!
//! ```
//! use crossroll_engine::betonquest::{Definitions, Value};
//!
//! let package = Definitions::parse([
//!     ("double", "f(value) = value * 2"),
//!     ("reward", "f(base, bonus: 10) = {double}(base) + bonus"),
//! ]);
//! assert!(package.lint().is_empty());
//!
//! let output = package.call("reward", &[Value::Text("4".into())])?;
//! assert_eq!((output.number, output.value.to_string(), output.boolean), (18.0, "18.0".into(), true));
//! # Ok::<(), crossroll_engine::betonquest::Error>(())
//! ```
//!
//! BetonQuest's documentation decides. Where it is silent, this engine does what BetonQuest's Java engine does, under
//! an open [`Rule`]. Use an [`Engine`] to follow another reading of such a rule, or to hear which rules a call applies.
//!
//! Definitions are untrusted. The [`limits`] keep any text from making the engine panic, overflow its stack or exhaust
//! memory.

mod convert;
mod definitions;
mod engine;
mod error;
mod eval;
pub mod limits;
mod lint;
mod rules;
mod subroutine;
mod syntax;
mod value;

pub use definitions::Definitions;
pub use engine::{Engine, Settings};
pub use error::{Error, ErrorKind};
pub use lint::{Lint, LintKind};
pub use rules::{FREES_ANSWER, FREES_FAILURE, FREES_SPELLING, Observer, Rule, RuleSet};
pub use subroutine::Subroutine;
pub use syntax::{Expression, Function, Operator, Parameter, Shape};
pub use value::{Output, Value};
