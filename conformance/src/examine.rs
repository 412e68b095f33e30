//! From replies to verdicts.

use crate::engines::Engine;
use crate::json;
use crate::language::{Language, Laws};
use crate::protocol::Reply;
use crate::verdict::{Cause, Verdict};
use crossroll_engine::Version;

/// What a fixture asks of an answer.
pub struct Expectation<L: Language> {
    pub answer: L::Answer,
    /// The spec version that its file states.
    pub since: Version,
    /// Whether it lies in a folder named `open`, and so binds nobody.
    pub open: bool,
}

pub enum Outcome<L: Language> {
    Pass,
    Unsupported(String),
    Skipped,
    Failed(Box<Failure<L>>),
}

/// A case that an engine did not pass.
pub struct Failure<L: Language> {
    pub cause: Cause,
    pub case: L::Case,
    pub expected: L::Answer,
    pub actual: Reply<L::Answer>,
    /// For a broken law, the follow-up case and the engine's answer to it.
    pub note: Option<String>,
}

impl<L: Language> Clone for Failure<L> {
    fn clone(&self) -> Self {
        let Self { cause, case, expected, actual, note } = self;
        Self {
            cause: *cause,
            case: case.clone(),
            expected: expected.clone(),
            actual: actual.clone(),
            note: note.clone(),
        }
    }
}

impl<L: Language> Failure<L> {
    /// How many of the two answers are errors. A wrong value makes a plainer witness than a wrong error.
    pub fn errors(&self) -> u8 {
        u8::from(L::is_error(&self.expected)) + u8::from(self.actual.answer().is_some_and(L::is_error))
    }

    /// Whether its cause would also spoil any larger case that meets its rule. A guard fails only in its own way.
    pub fn spreads(&self) -> bool {
        self.cause.rule.guards.is_none() && !L::is_error(&self.expected)
    }
}

impl<L: Language> Outcome<L> {
    pub fn into_failure(self) -> Option<Failure<L>> {
        if let Outcome::Failed(failure) = self { Some(*failure) } else { None }
    }
}

/// A case to ask, with its fixture's expectation if it has one. Without, the spec's answer is expected.
pub type Question<'a, L> = (&'a <L as Language>::Case, Option<&'a Expectation<L>>);

/// Judges one reply of an engine that follows `spec`.
pub fn assess<L: Language>((case, expectation): Question<L>, reply: Reply<L::Answer>, spec: Version) -> Outcome<L> {
    let reply = match reply.answer().and_then(|answer| L::malformed(case, answer)) {
        Some(problem) => Reply::failed(Verdict::Protocol, format!("{problem}: {}", json::to_string(&reply.answer()))),
        None => reply,
    };
    let cause = match (&reply, expectation) {
        (Reply::Skipped, _) => return Outcome::Skipped,
        (Reply::Unsupported(why), _) => return Outcome::Unsupported(why.clone()),
        (Reply::Failed(breakdown), _) => Some(L::suspect(case, spec, breakdown.verdict)),
        (Reply::Answer(actual), None) => L::judge(case, spec, actual),
        (Reply::Answer(actual), Some(expectation)) => unmet(case, expectation, actual, spec),
    };
    let Some(cause) = cause else { return Outcome::Pass };
    let expected =
        expectation.map_or_else(|| L::answer(case, &L::settings(spec, &[])), |expectation| expectation.answer.clone());
    Outcome::Failed(Box::new(Failure { cause, case: case.clone(), expected, actual: reply, note: None }))
}

/// The fixture decides the verdict; our engine only helps to name the rule.
fn unmet<L: Language>(
    case: &L::Case,
    expectation: &Expectation<L>,
    actual: &L::Answer,
    spec: Version,
) -> Option<Cause> {
    if L::satisfies(actual, &expectation.answer) {
        return None;
    }
    let cause = L::judge(case, spec, actual)
        .unwrap_or_else(|| Cause::wrong(L::suspect(case, spec, Verdict::Wrong).rule, "fixture"));
    Some(match (expectation.open, cause.verdict) {
        (true, _) => Cause::new(Verdict::Unspecified, cause.rule),
        (false, Verdict::Wrong) => cause,
        (false, _) => Cause::wrong(cause.rule, "fixture"),
    })
}

/// Asks an engine, and judges its replies. `laws` tells for each position which laws to test there.
pub fn examine<L: Language>(
    engine: &Engine<L>,
    questions: &[Question<L>],
    laws: impl Fn(usize) -> Laws,
) -> Vec<Outcome<L>> {
    let spec = engine.profile.spec;
    let replies = engine.ask(&questions.iter().map(|(case, _)| *case).collect::<Vec<_>>());
    let mut followed = Vec::new();
    let mut outcomes = Vec::with_capacity(questions.len());
    for (position, (&question, reply)) in questions.iter().zip(replies).enumerate() {
        let follow_up =
            reply.answer().and_then(|answer| Some((L::follow_up(question.0, answer, laws(position))?, answer.clone())));
        let outcome = assess(question, reply, spec);
        // A failure needs no second charge.
        if !matches!(&outcome, Outcome::Failed(failure) if failure.cause.verdict.fails()) {
            followed.extend(follow_up.map(|(case, answer)| (position, case, answer)));
        }
        outcomes.push(outcome);
    }
    let replies = engine.ask(&followed.iter().map(|(_, case, _)| case).collect::<Vec<_>>());
    for ((position, follow_up, answer), reply) in followed.into_iter().zip(replies) {
        let binds = questions[position].1.is_none_or(|expectation| !expectation.open);
        if let Some(failure) = unlawful(questions[position].0, answer, &follow_up, reply, spec).filter(|_| binds) {
            outcomes[position] = Outcome::Failed(Box::new(failure));
        }
    }
    outcomes
}

fn unlawful<L: Language>(
    case: &L::Case,
    answer: L::Answer,
    follow_up: &L::Case,
    reply: Reply<L::Answer>,
    spec: Version,
) -> Option<Failure<L>> {
    let law = reply.answer().map(|followed| L::broken_law(case, &answer, followed));
    if matches!(law, Some(None)) {
        return None;
    }
    let note = format!("then {} gives {}", json::to_string(follow_up), json::to_string(&reply.to_value()));
    // If the follow-up is wrong by itself, that is the simpler fault, and the one to name.
    assess::<L>((follow_up, None), reply, spec).into_failure().filter(|failure| failure.cause.verdict.fails()).or_else(
        || {
            let expected = L::answer(case, &L::settings(spec, &[]));
            Some(Failure {
                cause: law??,
                case: case.clone(),
                expected,
                actual: Reply::Answer(answer),
                note: Some(note),
            })
        },
    )
}

/// Examines one case by the spec and every law.
pub fn examine_one<L: Language>(engine: &Engine<L>, case: &L::Case) -> Outcome<L> {
    examine(engine, &[(case, None)], |_| Laws::All).pop().unwrap_or(Outcome::Skipped)
}
