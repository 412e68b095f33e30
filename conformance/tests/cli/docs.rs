//! Runs the `crossroll` commands that the manual shows, each page's in order, in a folder that has what they name.
//!
//! Our own engine stands in for the reader's, and hunts are cut short. Where a page shows what a command prints, and
//! that does not depend on the reader's engine, it must be what is printed.

use super::*;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// GNU parallel, for one list of arguments.
const PARALLEL: &str = r#"all="$*"; for n in ${all##*:::}; do $(echo "${all%:::*}" | sed "s/{}/$n/g") || exit; done"#;
const RULES: &str =
    "fields:\n  dex.mod:\n    type: integer\n\n\n\n\n\n  armor:\n    type: integer\n    formula: 10 + dex.mood\n";

fn furnished() -> Sandbox {
    let serve = "exec crossroll serve";
    let mut sandbox = Sandbox::new()
        .with("node_modules/@opencharacter/spec/package.json", "{}")
        .with("node_modules/@opencharacter/spec/tests/cases/formulas/a.yaml", "cases: [{ evaluate: '1', value: 1 }]")
        .with("packs/my-homebrew/pack.yaml", "id: my-homebrew")
        .with("packs/my-homebrew/rules/core.yaml", RULES)
        .with("plugins/BetonQuest/QuestPackages/town/package.yml", "functions: { price: 'f(a) = a' }")
        .with("fuzz/artifacts/six_places/crash-1a2b", "1 / 3")
        .with("known.json", r#"{"crossroll":1,"language":"ocf","known":[]}"#);
    for (program, script) in [("node", serve), ("python3", serve), ("java", serve), ("parallel", PARALLEL)] {
        sandbox = sandbox.with(&format!("bin/{program}"), &format!("#!/bin/sh\n{script}"));
        fs::set_permissions(sandbox.path(&format!("bin/{program}")), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let result = format!("{ROOT}/conformance/tests/stored/result-1.json");
    for (link, target) in [
        ("bin/crossroll", CROSSROLL),
        ("examples", &format!("{ROOT}/examples")),
        ("my-pack", &format!("{ROOT}/examples/sheetdemon/river-ferry")),
        ("today.json", &result),
        ("yesterday.json", &result),
        ("shard-0.json", &result),
    ] {
        symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox
}

/// Each command in a page's `sh` and `console` blocks, with what is shown below it.
fn in_blocks(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands = Vec::<(&str, Vec<&str>)>::new();
    for (kind, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        for line in block.lines() {
            match (kind, line.strip_prefix("$ ")) {
                ("sh", _) => commands.push((line, Vec::new())),
                ("console", Some(command)) => commands.push((command, Vec::new())),
                ("console", None) => commands.last_mut().unwrap().1.push(line),
                _ => {}
            }
        }
    }
    commands.retain(|(command, _)| command.trim_start_matches("parallel ").starts_with("crossroll "));
    commands
}

/// Those in the running text that are whole: they have arguments, and none is a placeholder.
fn in_text(page: &str) -> impl Iterator<Item = &str> {
    let is_placeholder = |word: &str| word.len() > 2 && word.chars().all(|letter| letter.is_ascii_uppercase());
    let quoted = page.split("```").step_by(2).flat_map(|text| text.split('`').skip(1).step_by(2));
    quoted
        .filter(|text| text.starts_with("crossroll ") && text.split(' ').count() > 2)
        .filter(move |text| !text.split(|character: char| !character.is_alphabetic()).any(is_placeholder))
}

fn try_out(sandbox: &Sandbox, command: &str, shown: &[&str]) {
    let mut line = command.replace("NAME", "betonquest").replace("--cases 4000000", "--cases 64");
    if command.starts_with("crossroll hunt") {
        line += " --cases 64";
    }
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    let output =
        Command::new("sh").args(["-c", &line]).env("PATH", path).current_dir(sandbox.path("")).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let is_done = match command.contains("--artifact") {
        // No input is known that our engine fails on.
        true => printed.contains("it does not fail in this build"),
        false => matches!(output.status.code(), Some(0 | 1)),
    };
    assert!(is_done && (command.contains("--engine") || printed.contains(&shown.join("\n"))), "{command}\n{printed}");
}

#[test]
fn the_manuals_commands_work() {
    let pages = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().unwrap() == "md").chain([Path::new(ROOT).join("README.md")]);
    let mut tried = 0;
    for page in pages.map(|path| fs::read_to_string(path).unwrap()) {
        let sandbox = furnished();
        tried += in_blocks(&page).iter().map(|(command, shown)| try_out(&sandbox, command, shown)).count();
        tried += in_text(&page).map(|command| try_out(&furnished(), command, &[])).count();
    }
    assert!(tried > 25, "only {tried} commands were found");
}
