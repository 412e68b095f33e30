//! The `functions` sections of real quest packages.

mod files;

use super::Case;
use super::case::ids_in;
use crate::check::{Checked, Diagnostic, Part, Source};
use crate::language::MAX_CONTENT_CASES;
use anyhow::Result;
use crossroll_engine::betonquest::{Definitions, Function, Lint, LintKind, Rule, Shape, Value};
use crossroll_engine::pointer::escape;
use crossroll_engine::{Data, Map, Text};
pub use files::recognises;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How many others a function may reach, for a hunt to start from it.
const MAX_REACHED: usize = 64;

/// The functions of all the files in one package.
#[derive(Default)]
struct Package {
    name: String,
    functions: BTreeMap<Text, Definition>,
    /// Whether it takes more functions from templates, which lie elsewhere.
    has_templates: bool,
}

struct Definition {
    text: Text,
    /// A position in [`Checked::sources`]. A file that is only read for what it defines has none.
    source: Option<usize>,
}

pub fn check(paths: &[PathBuf]) -> Result<Checked> {
    let mut checked =
        Checked { subject: paths[0].display().to_string(), checked: (0, "function"), ..Default::default() };
    let packages = read(paths, &mut checked)?;
    packages.iter().for_each(|package| package.check(&packages, &mut checked));
    Ok(checked)
}

/// A call of each function, with the functions that it may reach.
pub fn cases(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let packages = read(paths, &mut Checked::default())?;
    Ok(packages
        .iter()
        .flat_map(|package| package.functions.keys().filter_map(|id| package.case(id)))
        .take(MAX_CONTENT_CASES)
        .collect())
}

fn read(paths: &[PathBuf], checked: &mut Checked) -> Result<Vec<Package>> {
    let mut packages = BTreeMap::<PathBuf, Package>::new();
    for file in files::find(paths)? {
        let source = Source::read(&file.path)?;
        let data = source.data()?;
        let position = file.is_wanted.then_some(checked.sources.len());
        checked.sources.extend(file.is_wanted.then_some(source));
        let package = packages.entry(file.package).or_insert(Package { name: file.package_name, ..Default::default() });
        package.add(&data, position, checked);
    }
    Ok(packages.into_values().collect())
}

fn pointer(id: &str) -> String {
    format!("/functions/{}", escape(id))
}

impl Package {
    fn add(&mut self, file: &Data, source: Option<usize>, checked: &mut Checked) {
        let mut report = |code: &str, pointer: String, part, message: String| {
            let diagnostic =
                |source| Diagnostic { code: code.into(), message, source, pointer, part, ..Default::default() };
            checked.diagnostics.extend(source.map(diagnostic));
        };
        let templates = file.get("package").and_then(|package| package.get("templates"));
        self.has_templates |= matches!(templates, Some(Data::List(names)) if !names.is_empty());
        let entries = match file.get("functions") {
            None | Some(Data::Null) => return,
            Some(Data::Map(entries)) => entries,
            Some(_) => {
                return report(
                    "shape",
                    "/functions".into(),
                    Part::Key,
                    "`functions` must map IDs to definitions".into(),
                );
            }
        };
        for (id, value) in entries.iter() {
            let Data::String(text) = value else {
                let message = "a definition must be a string, such as 'f(a) = a + 1'".into();
                report("shape", pointer(id), Part::Key, message);
                continue;
            };
            if self.functions.insert(id.clone(), Definition { text: text.clone(), source }).is_some() {
                report("duplicate-id", pointer(id), Part::Key, format!("another file of the package defines `{id}`"));
            }
        }
        checked.checked.0 += source.map_or(0, |_| entries.len() as u64);
    }

    fn check(&self, all: &[Package], checked: &mut Checked) {
        // A function of another package is given to the lints under the ID that it is called by.
        let own = self.functions.iter().map(|(id, definition)| (id.as_str(), definition.text.as_str()));
        let foreign = own.clone().flat_map(|(_, text)| ids_in(text)).filter_map(|id| {
            let (name, local) = id.split_once('>')?;
            Some((id, named(all, name)?.functions.get(local)?.text.as_str()))
        });
        let definitions = Definitions::parse(own.chain(BTreeMap::from_iter(foreign)));
        let mut lints = definitions.lint();
        if self.has_templates {
            let is_unknown_id = |lint: &Lint| {
                let text = self.functions.get(&lint.function).map(|definition| &definition.text[lint.range.clone()]);
                lint.rule == Rule::UnknownFunction && text.is_some_and(|text| text.starts_with('{'))
            };
            lints.retain(|lint| !is_unknown_id(lint));
        }
        for (id, _) in self.functions.iter().filter(|(_, definition)| definition.source.is_some()) {
            let Some(Ok(function)) = definitions.get(id) else { continue };
            for call in function.expressions() {
                let Shape::Call(callee) = call.shape() else { continue };
                let (name, local) = callee.split_once('>').map_or((None, callee), |(name, local)| (Some(name), local));
                let why = match name.map(|name| named(all, name)) {
                    _ if definitions.get(callee).is_some() => continue,
                    None if !self.has_templates => continue,
                    Some(None) => "calls into packages that were not given",
                    Some(Some(package)) if !package.has_templates => {
                        let message = format!("the package `{}` has no function `{local}`", package.name);
                        let (kind, rule) = (LintKind::UnknownName, Rule::UnknownFunction);
                        lints.push(Lint { kind, rule, function: id.clone(), range: call.token_range(), message });
                        continue;
                    }
                    _ => "calls of functions that a template may define",
                };
                *checked.unchecked.entry(why.into()).or_default() += 1;
            }
        }
        checked.diagnostics.extend(lints.into_iter().filter_map(|lint| self.diagnostic(lint)));
    }

    fn diagnostic(&self, lint: Lint) -> Option<Diagnostic> {
        let code = match lint.kind {
            LintKind::Syntax => "syntax",
            LintKind::UnknownName => "unknown-name",
            LintKind::ArgumentCount => "argument-count",
            LintKind::Misread | LintKind::Risk => "misread",
        };
        let rule = lint.rule.info();
        Some(Diagnostic {
            is_warning: lint.kind == LintKind::Risk,
            code: code.into(),
            message: lint.message,
            help: (!rule.is_open()).then(|| format!("{} ({})", rule.text, rule.id)),
            source: self.functions.get(&lint.function)?.source?,
            pointer: pointer(&lint.function),
            part: Part::Text(lint.range),
        })
    }

    fn case(&self, id: &str) -> Option<Case> {
        let (mut reached, mut waiting) = (Map::<Text>::default(), vec![id]);
        while let Some(next) = waiting.pop() {
            if let Some(definition) = self.functions.get(next).filter(|_| reached.get(next).is_none()) {
                if reached.len() > MAX_REACHED {
                    return None;
                }
                reached.insert(next, definition.text.clone());
                waiting.extend(ids_in(&definition.text));
            }
        }
        let count = Function::parse(&self.functions[id].text).map_or(1, |function| function.required());
        // A script passes every argument as a string.
        let args = (1..=count).map(|nth| Value::Text(nth.to_string().into())).collect();
        Some(Case { functions: reached.iter().rev().cloned().collect(), call: id.into(), args })
    }
}

fn named<'p>(packages: &'p [Package], name: &str) -> Option<&'p Package> {
    packages.iter().find(|package| package.name == name)
}
