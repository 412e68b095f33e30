//! Findings as fixtures in the published format, ready to send to an engine's maintainers.

use super::{Finding, Report};
use crate::verdict::Verdict;
use crate::{json, output};
use anyhow::Result;
use serde_json::Value;
use std::fmt::Write;
use std::path::Path;

/// Writes `findings.yaml`, and `open/findings.yaml` for what the spec leaves open.
pub fn write(report: &Report, folder: &Path) -> Result<()> {
    // An engine of an older spec was judged by it, and expects what that spec gives.
    let spec = report.engines.iter().map(|engine| &engine.spec_version).min().map_or("0.1.0", String::as_str);
    for (open, file, description) in [
        (false, "findings.yaml", "Cases on which an engine contradicts the spec"),
        (true, "open/findings.yaml", "Cases on which engines differ and the spec does not decide"),
    ] {
        let wanted = |finding: &&Finding| !finding.case.is_null() && (finding.verdict == Verdict::Unspecified) == open;
        let cases: String = report.findings.iter().filter(wanted).map(commented).collect();
        let path = folder.join(file);
        if !cases.is_empty() || !open || path.exists() {
            let empty = if cases.is_empty() { " []" } else { "" };
            output::write_file(&path, |out| {
                Ok(write!(out, "description: {description}\nspecVersion: {spec}\ncases:{empty}\n{cases}")?)
            })?;
        }
    }
    Ok(())
}

fn commented(finding: &Finding) -> String {
    let mut text = format!("  # {}\n", super::text::visible(finding.rule_text.as_deref().unwrap_or_default()));
    _ = writeln!(
        text,
        "  # {}",
        super::text::brief(&format!("{} gives {}", finding.engine, json::to_string(&finding.actual)))
    );
    text.extend(finding.note.iter().map(|note| format!("  # {}\n", super::text::brief(note))));
    text + &case(&finding.id, &finding.case, &finding.expected)
}

/// One item of a fixture file's `cases`.
pub fn case(name: &str, case: &Value, expected: &Value) -> String {
    let mut text = format!("  - name: {}\n", yaml(&name.into()));
    for (key, value) in [case, expected].into_iter().filter_map(Value::as_object).flatten() {
        _ = writeln!(text, "    {key}: {}", yaml(value));
    }
    text
}

/// JSON is YAML, once the characters that YAML does not allow in a file are escaped.
pub fn yaml(value: &Value) -> String {
    let escape = |character: char| match character {
        '\u{7f}'.. if character.escape_debug().len() > 1 => {
            character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect::<String>()
        }
        _ => character.into(),
    };
    json::to_string(value).chars().map(escape).collect()
}
