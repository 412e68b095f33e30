//! The readers take any bytes, and what they accept can be judged, written, and read again the same.

use crate::engines::recording::{self, Opened, Recording};
use crate::examine::assess;
use crate::json;
use crate::language::Language;
use crate::protocol::{self, Line, Reply};
use crate::report::{export, text};
use crate::suite::{Item, Source, read_fixture};
use serde::de::IgnoredAny;
use serde_json::Value;
use std::io::Cursor;

pub fn fixtures<L: Language>(input: &[u8]) {
    let Ok(input) = str::from_utf8(input) else { return };
    for item in read_fixture::<L>(input).0 {
        let [case, expected] = halves(&item);
        let written = format!("cases:\n{}", export::case("a", &case, &expected));
        let (again, problems) = read_fixture::<L>(&written);
        assert_eq!(again.iter().map(halves).collect::<Vec<_>>(), [[case, expected]], "{written}{problems:?}");
        L::explain(&item.case, L::NEWEST);
    }
}

fn halves<L: Language>(item: &Item<L>) -> [Value; 2] {
    let Source::Fixture(expectation) = &item.source else { panic!("a fixture file holds fixtures") };
    [json::to_value(&item.case), json::to_value(&expectation.answer)]
}

pub fn recordings<L: Language>(input: &[u8]) {
    let Ok(Opened::Recording(mut recording)) = Recording::read::<L>(Cursor::new(input.to_vec()), "input".into()) else {
        return;
    };
    while let Ok(Some((_, line))) = recording.next_line() {
        let Ok((case, reply)) = recording::read_entry::<L>(&line) else { continue };
        let mut written = Vec::new();
        recording::write_entry::<L>(&mut written, &case, reply.clone());
        let again = recording::read_entry::<L>(&written).expect("what we write can be read");
        assert_eq!((json::to_value(&again.0), &again.1), (json::to_value(&case), &reply));
        judge::<L>(&case, reply);
    }
}

pub fn replies<L: Language>(input: &[u8]) {
    let Ok((id, _, reply)) = protocol::read_line::<IgnoredAny, L::Answer>(input) else { return };
    let mut written = Vec::new();
    json::write_line(&mut written, &Line::<(), _>::new(id, None, reply.clone()));
    let again = protocol::read_line::<IgnoredAny, L::Answer>(&written).expect("what we write can be read");
    assert_eq!((again.0, &again.2), (id, &reply));
    L::OPERATIONS.iter().for_each(|operation| judge::<L>(&L::probe(operation), reply.clone()));
}

fn judge<L: Language>(case: &L::Case, reply: Reply<L::Answer>) {
    let Some(failure) = assess::<L>((case, None), reply, L::NEWEST).into_failure() else { return };
    for (_, line) in text::difference(&json::to_value(&failure.expected), &failure.actual.to_value()) {
        assert!(!line.contains(char::is_control), "a terminal would obey {line:?}");
    }
}
