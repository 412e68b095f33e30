use super::*;

fn eval(arguments: &[&str]) -> Ran {
    Sandbox::new().plain(&[&["eval"], arguments].concat())
}

#[test]
fn it_takes_fields_roots_and_faces() {
    assert_eq!(eval(&["-w * n", "--field", "w=2.0", "--field", "n=3"]).stdout, "-6 (decimal)\n");
    assert_eq!(eval(&["item.s + s", "--root", r#"item={"s":"a"}"#, "--field", "s=b"]).stdout, "\"ab\" (string)\n");
    assert_eq!(
        eval(&["d - 2dF", "--field", "d:dice=2d20kh", "--faces", "4,17,-1,0"]).stdout,
        "18 [4 dropped, 17] [-1, 0]\n"
    );
    assert_eq!(eval(&["[1 / 2]", "--operation", "check"]).stdout, "list<decimal>\n");
    eval(&["n", "--field", "n:integer=x"]).refused("must be a whole number");
}

#[test]
fn a_caret_points_at_a_syntax_error() {
    assert_eq!(eval(&["1 +\n'😀' + * 2"]).stdout, "formula-syntax\n  '😀' + * 2\n         ^ expected a value\n");
}

#[test]
fn explain_lists_the_rules_applied() {
    assert!(eval(&["1 / 128", "--explain"]).stdout.contains("ocf/decimal/ties-away"));
    assert!(!eval(&["1 / 127", "--explain"]).stdout.contains("ocf/decimal/ties-away"));
}

#[test]
fn engines_answer_side_by_side() {
    let ran = eval(&["ceil(0.5)", "--engine", &scripted("--rewrite ceil=>floor")]);
    assert_eq!(
        (ran.code, ran.stdout.as_str()),
        (1, "crossroll  1 (int)\nscripted   0 (int)  wrong ocf/function/ceil\n")
    );
}
