//! Which languages exist.

use super::Language;
use crossroll_engine::RuleInfo;

/// The first is the default.
pub const NAMES: [&str; 1] = [super::ocf::Ocf::NAME];

/// Evaluates `$job` with `$L` standing for the language of that name. An unknown name is an error.
macro_rules! in_language {
    ($name:expr, $L:ident => $job:expr) => {
        match $name {
            "ocf" => {
                type $L = $crate::language::ocf::Ocf;
                $job
            }
            other => Err(anyhow::anyhow!("unknown language {other:?}")),
        }
    };
}
pub(crate) use in_language;

/// The rules of every language.
pub fn rules() -> impl Iterator<Item = &'static RuleInfo> {
    NAMES.into_iter().flat_map(|name| in_language!(name, L => anyhow::Ok(L::rules()))).flatten()
}
