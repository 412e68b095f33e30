//! Closed pipes, full disks and kills.

use super::*;
use std::process::Stdio;

fn files(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_closed_pipe_is_no_error_and_costs_no_result() {
    let sandbox = Sandbox::counting_to(3);
    for arguments in [&["record", "cases.yaml"][..], &["rules"], &["run", "cases.yaml", "--json", "result.json"]] {
        let (_, closed) = std::io::pipe().unwrap();
        let output = sandbox.command(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments:?}");
    }
    assert_eq!(sandbox.plain(&["report", "result.json"]).code, 0);
}

#[test]
fn a_full_disk_leaves_what_was_there() {
    let (sandbox, engine) = (Sandbox::counting_to(300), scripted("--rewrite 1=>2"));
    let old = r#"{"crossroll":1,"language":"ocf","known":[]}"#;
    let sandbox = sandbox.with("out/old", old);
    for arguments in [
        &["run", "cases.yaml", "--engine", &engine, "--json", "out/old"][..],
        &["run", "cases.yaml", "--engine", &engine, "--write-known", "out/old"],
        &["record", "cases.yaml", "--out", "out/old"],
        &["hunt", "--cases", "3000", "--corpus", "out"],
    ] {
        // Past this limit on a file's size, a write fails as it does on a full disk.
        let mut limited = Command::new("sh");
        limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, "sh", CROSSROLL]).args(arguments);
        let output = limited.current_dir(sandbox.path("")).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write"), "{arguments:?}");
        assert_eq!((output.status.code(), files(&sandbox, "out")), (Some(2), vec!["old".into()]));
        assert_eq!(sandbox.read("out/old"), old);
    }
}

#[test]
fn a_kill_leaves_what_was_there() {
    let sandbox = Sandbox::counting_to(1).with("out/old.jsonl", "old");
    let stalling = r#"sh -c 'read hello; echo "{\"name\":\"e\"}"; read request; touch asked; read never'"#;
    let arguments = ["record", "cases.yaml", "--engine", stalling, "--timeout", "10m", "--out", "out/old.jsonl"];
    let mut record = sandbox.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
    while !sandbox.path("asked").exists() {
        assert!(record.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    record.kill().unwrap();
    record.wait().unwrap();
    assert_eq!(sandbox.read("out/old.jsonl"), "old");
    // Where a file cannot be without a name, the draft stays behind, hidden.
    assert!(files(&sandbox, "out").iter().all(|name| name == "old.jsonl" || name.starts_with('.')));
}
