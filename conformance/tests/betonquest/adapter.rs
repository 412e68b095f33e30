//! The Java adapter, on a mock that has BetonQuest's interface. Its functions give their last argument back.

use super::*;

/// Each type's name below `org.betonquest.betonquest`, and its declaration with `#` for its simple name.
const TYPES: &[(&str, &str)] = &[
    ("api.QuestException", "class # extends Exception { public #(String message) { super(message); } }"),
    ("api.function.FunctionAssignment", "interface # { Number asNumber(); String asString(); boolean asBoolean(); }"),
    (
        "api.function.FunctionProvider",
        "interface # {
            MathFunction getFunction(String id) throws QuestException;
            MathFunction getSubRoutine(String name) throws QuestException;
        }",
    ),
    (
        "api.function.MathFunction",
        "interface # { FunctionAssignment evaluate(FunctionProvider p, List<FunctionAssignment> a) throws QuestException; }",
    ),
    (
        "lib.function.token.FunctionTokenizer",
        "class # { public List<String> tokenize(String t) { return List.of(t); } }",
    ),
    (
        "lib.function.FunctionParser",
        r#"class # {
            public MathFunction parseMathFunction(List<String> tokens) throws QuestException {
                String text = tokens.get(0);
                System.out.println("noise");
                if (text.endsWith("+")) throw new QuestException("syntax");
                if (text.contains("{g}")) return (p, a) -> p.getFunction("g").evaluate(p, a);
                if (text.contains("sum")) return (p, a) -> p.getSubRoutine("sum").evaluate(p, a);
                return (p, a) -> a.get(a.size() - 1);
            }
        }"#,
    ),
];

const SOURCE: &str = r#"record #(TYPE value) implements FunctionAssignment {
    public Number asNumber() { return (Object) value instanceof Number number ? number : Double.NaN; }
    public String asString() { return "" + value; }
    public boolean asBoolean() { return asString().equals("true"); }
}"#;

const SUBROUTINE: &str = "class # implements MathFunction {
    public FunctionAssignment evaluate(FunctionProvider p, List<FunctionAssignment> a) { return a.get(0); }
}";

const CASES: &str = r#"cases:
  - { functions: { f: 'f(a) = a' }, call: f, args: [-9223372036854775807], string: '-9223372036854775807' }
  - { functions: { f: 'f(a) = a' }, call: f, args: [5.0], string: '5.0', number: 5 }
  - { functions: { f: 'f(a) = a' }, call: f, args: [1e300], number: 1e300 }
  - { functions: { f: 'f(a) = a' }, call: f, args: [true], boolean: true }
  - { functions: { f: 'f(a) = a' }, call: f, args: [", é😀\"\\\n\u2028"], string: ", é😀\"\\\n\u2028" }
  - { functions: { f: 'f(a) = a +' }, call: f, args: [1], error: parse }
  - { functions: { f: 'f(a) = {g}(a)', g: 'f(a) = sum(a)' }, call: f, args: [2], number: 2 }
  - { functions: { f: 'f(a) = {g}(a)' }, call: f, args: [2], error: eval }
  - { functions: { f: 'f(a: 1) = a' }, call: f, args: [], number: 1 }
"#;

fn mock() -> Vec<(String, String)> {
    let sources = [("Number", "Number"), ("String", "String"), ("Boolean", "boolean")]
        .map(|(kind, held)| (format!("lib.function.assignment.{kind}SourceAssignment"), SOURCE.replace("TYPE", held)));
    let subroutines = crossroll_engine::betonquest::Subroutine::ALL.iter();
    let subroutines = subroutines.map(|one| (format!("function.subroutine.{one:?}SubRoutine"), SUBROUTINE.into()));
    let types = TYPES.iter().map(|&(name, body)| (name.to_owned(), body.to_owned())).chain(sources).chain(subroutines);
    let file = |(name, body): (String, String)| {
        let (root, (package, simple)) = ("org.betonquest.betonquest", name.rsplit_once('.').unwrap());
        let imports = format!("import java.util.*; import {root}.api.*; import {root}.api.function.*;");
        (format!("{simple}.java"), format!("package {root}.{package}; {imports} public {}", body.replace('#', simple)))
    };
    types.map(file).collect()
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_adapter_is_clean_and_speaks_the_protocol() {
    let mock = mock();
    let folder =
        folder(&mock.iter().map(|(name, text)| (&**name, &**text)).chain([("f.yaml", CASES)]).collect::<Vec<_>>());
    let javac = |arguments: &[&str]| {
        assert!(Command::new("javac").args(arguments).current_dir(&folder).status().unwrap().success())
    };
    assert_eq!(crossroll(&folder, "adapter java --out Adapter.java").0, 0);
    javac(&["-Xlint:all", "-Werror", "-d", "linted", "Adapter.java"]);
    javac(&["-d", "mock"].into_iter().chain(mock.iter().map(|(name, _)| &**name)).collect::<Vec<_>>());
    let peer = concat!(env!("CARGO_MANIFEST_DIR"), "/../benches/Peer.java");
    javac(&["-Xlint:all", "-Werror", "-cp", "mock", "-d", "linted", "Adapter.java", peer]);

    let (_, found) = result(&folder, "run f.yaml --timeout 10s --engine 'java -cp mock Adapter.java'");
    assert_eq!((&found["totals"]["pass"], &found["totals"]["crash"]), (&8.into(), &1.into()), "{found}");
    let (code, printed) = crossroll(&folder, "run f.yaml --timeout 10s --engine 'java -cp linted Adapter'");
    assert!(code == 2 && printed.contains("The classpath must hold"), "{printed}");
}
