//! Several results as one, with each cause once; and one result against another.

use super::{Change, EngineReport, Finding, Report, ShardRecord};
use crate::json;
use crate::ledger::{MAX_OCCURRENCES, unused_name};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

/// Shards are first joined into their jobs. A job with a shard missing is merged all the same, and is a problem.
pub fn merge(reports: Vec<Report>) -> Report {
    let (mut whole, mut jobs) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for report in reports {
        match report.shard.clone() {
            Some(ShardRecord { shard, job }) => jobs.entry((job, shard.count)).or_default().push((shard.index, report)),
            None => whole.push(report),
        }
    }
    whole.extend(jobs.into_iter().map(|((job, count), shards)| join(&job, count, shards)));
    whole.into_iter().reduce(|all, next| absorb(all, next, false)).unwrap_or_default()
}

fn join(job: &str, count: u64, mut shards: Vec<(u64, Report)>) -> Report {
    let times = |index| shards.iter().filter(|(other, _)| *other == index).count();
    let problems: Vec<_> = (1..=count)
        .filter_map(|index| match times(index) {
            0 => Some(format!("shard {index}/{count} of {job} is missing")),
            1 => None,
            _ => Some(format!("shard {index}/{count} of {job} is given twice")),
        })
        .collect();
    shards.sort_by_key(|(index, _)| *index);
    shards.dedup_by_key(|(index, _)| *index);
    let joined = shards.into_iter().map(|(_, report)| report).reduce(|all, next| absorb(all, next, true));
    let mut joined = Report { shard: None, ..joined.unwrap_or_default() };
    joined.problems.extend(problems);
    joined.note_idle_engines();
    joined
}

fn absorb(mut all: Report, next: Report, same_job: bool) -> Report {
    if all.command != next.command {
        all.command = "report".into();
    }
    if !all.language.split(' ').any(|language| language == next.language) {
        all.language = format!("{} {}", all.language, next.language);
    }
    // Neither says anything about the sum.
    (all.certificate, all.fixed) = (None, None);
    all.totals.add(&next.totals);
    let names: HashMap<_, _> =
        next.engines.into_iter().map(|engine| (engine.name.clone(), add_engine(&mut all, engine, same_job))).collect();
    let rename = |name: &mut String| *name = names.get(name).unwrap_or(name).clone();

    let key = |finding: &Finding| (finding.engine.clone(), finding.id.clone());
    let positions: HashMap<_, _> = all.findings.iter().map(key).zip(0..).collect();
    for mut finding in next.findings {
        rename(&mut finding.engine);
        finding.others.iter_mut().for_each(|other| rename(&mut other.engine));
        match positions.get(&key(&finding)) {
            Some(&position) => add_finding(&mut all.findings[position], finding),
            None => all.findings.push(finding),
        }
    }
    all.findings.iter_mut().for_each(|finding| finding.change = None);
    for mut pair in next.agreement {
        pair.engines.iter_mut().for_each(rename);
        match all.agreement.iter_mut().find(|other| other.engines == pair.engines) {
            Some(other) => (other.cases, other.agree) = (other.cases + pair.cases, other.agree + pair.agree),
            None => all.agreement.push(pair),
        }
    }
    match (&mut all.hunts[..], &next.hunts[..]) {
        ([hunt], [part]) if same_job => {
            hunt.lanes.iter_mut().zip(&part.lanes).for_each(|(lane, made)| *lane += made);
            (hunt.seconds, hunt.interrupted) = (hunt.seconds.max(part.seconds), hunt.interrupted || part.interrupted);
            hunt.added_to_corpus = hunt.added_to_corpus.into_iter().chain(part.added_to_corpus).reduce(|a, b| a + b);
        }
        _ => all.hunts.extend(next.hunts),
    }
    next.coverage.into_iter().for_each(|(rule, tally)| all.coverage.entry(rule).or_default().add(tally));
    add_new(&mut all.stale, next.stale);
    add_new(&mut all.left_out, next.left_out);
    add_new(&mut all.notes, next.notes);
    add_new(&mut all.objections, next.objections);
    add_new(&mut all.problems, next.problems);
    all.rank();
    all
}

fn add_new<T: Eq + Hash>(all: &mut Vec<T>, next: Vec<T>) {
    let old: HashSet<_> = all.iter().collect();
    let new: Vec<_> = next.into_iter().filter(|item| !old.contains(item)).collect();
    all.extend(new);
}

/// Gives the engine's name in the merged result. Shards may have started one engine from different paths.
fn add_engine(all: &mut Report, mut engine: EngineReport, same_job: bool) -> String {
    let greeted = |engine: &EngineReport| {
        (engine.name.split('#').next().map(str::to_owned), engine.version.clone(), engine.source.clone())
    };
    let is_same =
        |other: &EngineReport| if same_job { other.name == engine.name } else { greeted(other) == greeted(&engine) };
    let Some(other) = all.engines.iter_mut().find(|other| is_same(other)) else {
        engine.name = unused_name(&engine.name, |name| all.engines.iter().any(|other| other.name == name));
        all.engines.push(engine.clone());
        return engine.name;
    };
    other.totals.add(&engine.totals);
    for area in engine.areas {
        match other.areas.iter_mut().find(|other| other.name == area.name) {
            Some(other) => other.totals.add(&area.totals),
            None => other.areas.push(area),
        }
    }
    engine.unsupported.into_iter().for_each(|(why, count)| *other.unsupported.entry(why).or_default() += count);
    other.name.clone()
}

/// The witness that stays is one that fails the run, if either does; and of those the plainer.
fn add_finding(kept: &mut Finding, mut other: Finding) {
    let rank = |finding: &Finding| (!finding.fails(), !finding.silent, json::to_string(&finding.case).len());
    if rank(&other) < rank(kept) {
        std::mem::swap(kept, &mut other);
    }
    kept.count += other.count;
    kept.occurrences.append(&mut other.occurrences);
    kept.occurrences.sort_by(|a, b| (&a.place.file, a.place.line).cmp(&(&b.place.file, b.place.line)));
    kept.occurrences.truncate(MAX_OCCURRENCES);
}

/// Marks each finding as new or unchanged, and lists the baseline's that are gone.
///
/// Results of one engine each are compared whatever its name. An engine that only the baseline has is not fixed.
pub fn compare(report: &mut Report, baseline: Report) {
    let one_each = report.engines.len() == 1 && baseline.engines.len() == 1;
    let key = |finding: &Finding| ((!one_each).then(|| finding.engine.clone()), finding.id.clone());
    let mut gone: BTreeMap<_, _> = baseline.findings.into_iter().map(|finding| (key(&finding), finding)).collect();
    for finding in &mut report.findings {
        finding.change = Some(if gone.remove(&key(finding)).is_some() { Change::Unchanged } else { Change::New });
    }
    let was_run = |finding: &Finding| one_each || report.engines.iter().any(|engine| engine.name == finding.engine);
    let fixed = gone.into_values().filter(was_run).map(|finding| Finding { change: Some(Change::Fixed), ..finding });
    report.fixed = Some(fixed.collect());
    report.rank();
}
