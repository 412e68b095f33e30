//! A list of fields or nodes that a supplement inserts into.

use foldhash::HashMap;
use serde_json::Value;

/// A linked list, so that thousands of insertions stay linear.
#[derive(Default)]
pub struct Lineup {
    /// The first link is a head that holds nothing. A `next` of 0 ends the list.
    links: Vec<Link>,
    by_id: HashMap<String, usize>,
    last: usize,
}

#[derive(Default)]
pub struct Link {
    pub value: Value,
    /// The pointer of a contributed value in its supplement.
    pub origin: Option<String>,
    next: usize,
}

impl Lineup {
    pub fn new(items: impl Iterator<Item = (Option<String>, Value)>) -> Self {
        let mut lineup = Self { links: vec![Link::default()], ..Self::default() };
        items.for_each(|(id, value)| _ = lineup.insert(lineup.last, id, value, None));
        lineup
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn last(&self) -> usize {
        self.last
    }

    pub fn at(&mut self, place: usize) -> &mut Link {
        &mut self.links[place]
    }

    /// Gives the place of the new value.
    pub fn insert(&mut self, after: usize, id: Option<String>, value: Value, origin: Option<String>) -> usize {
        let place = self.links.len();
        let next = std::mem::replace(&mut self.links[after].next, place);
        self.links.push(Link { value, origin, next });
        if let Some(id) = id {
            self.by_id.entry(id).or_insert(place);
        }
        if after == self.last {
            self.last = place;
        }
        place
    }

    pub fn into_links(mut self) -> impl Iterator<Item = Link> {
        let mut next = self.links[0].next;
        std::iter::from_fn(move || {
            let link = (next != 0).then(|| std::mem::take(&mut self.links[next]))?;
            next = link.next;
            Some(link)
        })
    }
}
