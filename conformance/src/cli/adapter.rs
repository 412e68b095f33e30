use super::options::print;
use crate::{json, output};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// The modules that the Node adapters import. They are written out in place, so that an adapter is one file.
const NODE_MODULES: [(&str, &str); 4] = [
    ("./answer.mjs", include_str!("../../adapters/node/answer.mjs")),
    ("./context.mjs", include_str!("../../adapters/node/context.mjs")),
    ("./ruleset.mjs", include_str!("../../adapters/node/ruleset.mjs")),
    ("./serve.mjs", include_str!("../../adapters/node/serve.mjs")),
];

/// Write a ready adapter, which lets Crossroll talk to an engine
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  crossroll adapter opencharacter --module packages/engine/dist/index.js --out adapter.mjs\n  \
    crossroll adapter betonquest --out Adapter.java"
)]
pub struct Adapter {
    kind: Kind,
    /// For opencharacter: the engine's package name, or the path of its module [default: @opencharacter/engine]
    #[arg(long, value_name = "PATH|PACKAGE")]
    module: Option<String>,
    /// The file to write, which must not exist yet [default: stdout]
    #[arg(long, short, visible_alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// For @opencharacter/engine, complete
    Opencharacter,
    /// A starter for any engine in JavaScript
    Node,
    /// A starter for any engine in Python
    Python,
    /// For BetonQuest's jar or classes, complete. Name the file Adapter.java
    #[value(alias = "java")]
    Betonquest,
}

impl Adapter {
    pub fn execute(self) -> Result<u8> {
        ensure!(
            self.module.is_none() || self.kind == Kind::Opencharacter,
            "only the opencharacter adapter takes --module"
        );
        let template = match self.kind {
            Kind::Opencharacter => include_str!("../../adapters/node/opencharacter.mjs"),
            Kind::Node => include_str!("../../adapters/node/starter.mjs"),
            Kind::Python => include_str!("../../adapters/python/starter.py"),
            Kind::Betonquest => include_str!("../../adapters/java/Adapter.java"),
        };
        // A path is made absolute, so that the adapter works from any folder.
        let module = match &self.module {
            Some(module)
                if module.starts_with('.') || Path::new(module).is_absolute() || Path::new(module).is_file() =>
            {
                ensure!(Path::new(module).is_file(), "--module {module} is no file");
                Some(std::path::absolute(module)?.display().to_string())
            }
            package => package.clone(),
        };
        let text = bundled(template, module.as_deref());
        match &self.out {
            Some(path) => {
                ensure!(!path.is_file(), "{} exists, and may hold your edits; remove it first", path.display());
                output::write_file(path, |out| Ok(out.write_all(text.as_bytes())?))?;
            }
            None => print(|out| out.write_all(text.as_bytes()))?,
        }
        Ok(0)
    }
}

fn bundled(source: &str, module: Option<&str>) -> String {
    let imported = |line: &str| NODE_MODULES.iter().find(|(name, _)| line.ends_with(&format!("from '{name}';")));
    let line = |line: &str| match (imported(line), module) {
        (Some((_, source)), _) => format!("\n{}", bundled(source, module)),
        (_, Some(module)) if line.starts_with("const MODULE =") => {
            format!("const MODULE = {};\n", json::to_string(&module))
        }
        _ => format!("{line}\n"),
    };
    source.lines().map(line).collect()
}
