//! `--help` and completions.

use super::*;

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.plain(&["--help"]).stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn each_command_has_an_example_and_is_completed() {
    let sandbox = Sandbox::new();
    let (commands, script) = (commands(&sandbox), sandbox.plain(&["completions", "fish"]).stdout);
    assert!(commands.contains(&"hunt".into()));
    for command in commands {
        let help = sandbox.plain(&[&command, "--help"]).stdout;
        let examples = help.split_once("Example").map(|(_, examples)| examples).unwrap_or_default();
        assert!(examples.contains(&format!("crossroll {command}")), "{help}");
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
    }
}
