//! The formula language of the Open Character Format, spec 0.1 to 0.4.
//!
//! Parse a [`Formula`], describe its place in a [`Context`], then check it and evaluate it:
//!
//! ```
//! use crossroll_engine::ocf::{Context, Field, FieldType, Formula, Type, Value};
//!
//! let mut context = Context::new();
//! let score = context.add_field(Field::new("abilities.str.score", FieldType::Integer));
//!
//! let mut modifier = Formula::parse("floor((abilities.str.score - 10) / 2)")?;
//! assert_eq!(modifier.check(&context)?, Type::Int);
//!
//! modifier.resolve(&context); // optional: look the names up once
//! for (value, expected) in [(16, 3), (9, -1)] {
//!     context.set_field(score, &value.into())?;
//!     assert_eq!(modifier.evaluate(&context)?, Value::Int(expected));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Formulas are untrusted. Within the [`limits`], no text or tree can make the engine panic, overflow its stack or
//! exhaust memory. Use an [`Engine`] to follow an older spec version or another reading of an open [`Rule`], or to
//! hear which rules a formula applies.

mod binding;
mod check;
mod context;
mod decimal;
mod dice;
mod engine;
mod error;
mod eval;
mod families;
mod functions;
pub mod limits;
mod rules;
pub mod ruleset;
mod syntax;
mod types;
mod value;

pub use context::{Character, Content, Context, Field, FieldError, FieldType};
pub use decimal::round_six;
pub use dice::{Compare, Dice, Die, Face, Modifier, ModifierKind, Roll, Term};
pub use engine::{Engine, Settings};
pub use error::{Code, Codes, Error};
pub use functions::Function;
pub use rules::{HOST_NAMES, Observer, Rule, RuleSet};
pub use syntax::{Expression, Formula, Operator, RESERVED_WORDS, TreeError, is_invisible, quote};
pub use types::{Shape, Type};
pub use value::Value;
