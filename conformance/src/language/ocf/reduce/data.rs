//! Reductions of a case's context, which is plain JSON.

use crate::language::text;
use crossroll_engine::ocf::Formula;
use crossroll_engine::{Data, Map};

pub fn size(data: &Data) -> u64 {
    100 + match data {
        Data::Null | Data::Bool(false) => 0,
        Data::Bool(true) => 1,
        Data::Number(number) => text::size(&number.to_string()),
        Data::String(string) => 100 + text::size(string) + string.len() as u64,
        Data::List(items) => 100 + items.iter().map(size).sum::<u64>(),
        Data::Map(map) => 100 + map.iter().map(|(_, value)| 200 + size(value)).sum::<u64>(),
    }
}

pub fn reductions(data: Data) -> Box<dyn Iterator<Item = Data>> {
    match data {
        Data::Null | Data::Bool(false) => Box::new(std::iter::empty()),
        Data::Bool(true) => Box::new([false.into()].into_iter()),
        Data::Number(number) => {
            let places = [1.0, 1e1, 1e3, 1e7].map(|scale| (number * scale).trunc() / scale);
            let signed = [1.0, 0.5, 0.1].map(|magnitude: f64| magnitude.copysign(number));
            let fraction = (number.fract() * 1e7).round() / 1e7;
            let plain = [0.0, 1.0, 2.0, 0.5, 1e-7, number.abs(), fraction, number.fract(), number - 1.0];
            let plain = plain.into_iter().chain(signed).chain(places);
            Box::new(
                plain.filter(move |other| other.is_finite() && *other != number).map(|other| Data::Number(other + 0.0)),
            )
        }
        Data::String(string) => {
            // The formula of a field in a pack.
            let formula = Formula::parse(&string).ok();
            let parts =
                formula.iter().flat_map(|formula| formula.expression().children()).map(|part| &string[part.range()]);
            let simpler =
                ["a", "1", "1d6", "integer", "int"].into_iter().chain(parts).filter(|other| *other != string.as_str());
            Box::new(Vec::from_iter(simpler.map(Data::from)).into_iter())
        }
        Data::List(items) => {
            let (whole, len) = (items.clone(), items.len());
            let shorter = text::deletions(len)
                .take(60)
                .map(move |run| Data::List([&whole[..run.start], &whole[run.end..]].concat().into()));
            let simpler = (0..len.min(24)).flat_map(move |position| {
                let items = items.clone();
                reductions(items[position].clone()).map(move |item| {
                    let mut items = items.clone();
                    items.make_mut()[position] = item;
                    Data::List(items)
                })
            });
            Box::new(shorter.chain(simpler))
        }
        Data::Map(map) => {
            let entries: Vec<_> = map.iter().cloned().collect();
            let without =
                |(key, _): &(_, _)| Data::Map(map.iter().filter(|(other, _)| other != key).cloned().collect());
            let fewer: Vec<_> = entries.iter().map(without).collect();
            let simpler = entries.into_iter().flat_map(move |(key, value)| {
                let map = map.clone();
                reductions(value).map(move |value| {
                    let mut map: Map = map.clone();
                    map.insert(&key, value);
                    Data::Map(map)
                })
            });
            Box::new(fewer.into_iter().chain(simpler))
        }
    }
}
