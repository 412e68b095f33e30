use super::*;

const FAULTS: &str = "--rewrite ceil(=>round( --rewrite trunc(=>floor(";

/// Runs a command whole, and in shards that `report` merges.
fn whole_and_merged(sandbox: &Sandbox, command: &[&str], count: u32) -> (Ran, Ran) {
    let files: Vec<_> = (1..=count).map(|index| format!("{index}.json")).collect();
    for (index, file) in (1..).zip(&files) {
        let shard = sandbox.plain(&[command, &["--shard", &format!("{index}/{count}"), "--json", file]].concat());
        assert!(shard.code < 2, "{}", shard.stderr);
    }
    let report: Vec<_> = ["report"].into_iter().chain(files.iter().map(String::as_str)).collect();
    (sandbox.run(command), sandbox.run(&report))
}

#[test]
fn the_shards_of_a_hunt_add_up_to_it() {
    let engine = scripted(FAULTS);
    let (whole, merged) =
        whole_and_merged(&Sandbox::new(), &["hunt", "--seed", "7", "--cases", "30001", "--engine", &engine], 4);
    assert_eq!((merged.code, merged.ids()), (1, whole.ids()));
    for part in ["/totals", "/coverage", "/engines", "/hunts/0/lanes"] {
        assert_eq!(merged.json.pointer(part), whole.json.pointer(part), "{part}");
    }
}

#[test]
fn the_shards_of_a_run_add_up_to_it() {
    let (whole, merged) = whole_and_merged(&Sandbox::new(), &["run", "--engine", &scripted(FAULTS)], 3);
    let counts = |ran: &Ran| ran.findings().iter().map(|finding| finding["count"].as_u64().unwrap()).sum::<u64>();
    assert_eq!((merged.code, merged.ids(), counts(&merged)), (1, whole.ids(), counts(&whole)));
    assert_eq!(merged.json["engines"], whole.json["engines"]);
}

#[test]
fn a_shard_may_be_empty_but_not_missing_doubled_or_of_another_job() {
    let sandbox = Sandbox::counting_to(1);
    let (_, merged) = whole_and_merged(&sandbox, &["run", "cases.yaml"], 3);
    assert_eq!((merged.code, merged.totals()), (0, json!({ "cases": 1, "pass": 1 })));
    sandbox.run(&["report", "1.json", "3.json"]).refused("shard 2/3 of the run of 1 case");
    sandbox.run(&["report", "1.json", "2.json", "2.json", "3.json"]).refused("is given twice");
    sandbox.plain(&["run", "--shard", "2/3", "--json", "2.json"]);
    sandbox.run(&["report", "1.json", "2.json", "3.json"]).refused("is missing");

    for (seed, shard) in [("1", "1/2"), ("2", "2/2")] {
        sandbox.plain(&["hunt", "--cases", "100", "--seed", seed, "--shard", shard, "--json", &format!("{seed}.json")]);
    }
    sandbox.run(&["report", "1.json", "2.json"]).refused("shard 2/2 of the hunt with --seed 1");
}

#[test]
fn a_shard_that_cannot_be_is_refused() {
    let sandbox = Sandbox::new();
    ["0/2", "3/2", "2"].iter().for_each(|shard| sandbox.run(&["run", "--shard", shard]).refused("expected I/N"));
    sandbox.run(&["hunt", "--shard", "1/2"]).refused("--seed");
    sandbox.run(&["hunt", "--shard", "1/65", "--seed", "1"]).refused("at most 64 shards");
}
