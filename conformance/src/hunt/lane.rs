//! One lane of a hunt: a stream of cases that depends only on the seed, the lane's number and the starting corpus.

use super::LANES;
use super::novelty::Novelty;
use crate::engines::Profile;
use crate::language::{Language, Trail};
use arbitrary::Unstructured;

/// How many cases a lane keeps to mutate, and how large they may be.
const POOL: usize = 64;
const POOL_SIZE: u64 = 25_000;
/// How many cases in a row share one choice of features.
const SWARM: u64 = 48;
/// Fewer random bytes than this may not last a case.
const RESERVE: usize = 2048;

/// What all the lanes of a hunt share.
pub struct Plan<L: Language> {
    pub seed: u64,
    /// Fixtures and the saved corpus. Each is sent once, and then mutated.
    pub corpus: Vec<L::Case>,
    /// What each engine is sent. A case is made only if it is for one of them.
    pub profiles: Vec<Profile>,
}

pub struct Lane<L: Language> {
    random: SplitMix,
    entropy: Vec<u8>,
    /// How much of `entropy` is unread.
    unread: usize,
    features: u64,
    /// The lane's next position in the list of the corpus and then the language's listed cases.
    listed: usize,
    attempts: u64,
    /// How many cases it has made.
    pub made: u64,
    pub novelty: Novelty,
    /// The latest cases that reached a new pair of rules.
    pub pool: Vec<L::Case>,
    kept: usize,
}

impl<L: Language> Lane<L> {
    pub fn new(seed: u64, number: usize) -> Self {
        let random = SplitMix(SplitMix(seed).draw() ^ SplitMix(!(number as u64)).draw());
        let (entropy, novelty) = (vec![0; 8 * RESERVE], Novelty::new(L::rules()));
        Self {
            random,
            entropy,
            unread: 0,
            features: 0,
            listed: number,
            attempts: 0,
            made: 0,
            novelty,
            pool: Vec::new(),
            kept: 0,
        }
    }

    pub fn next(&mut self, plan: &Plan<L>) -> (L::Case, Trail) {
        loop {
            let is_wanted = |case: &L::Case| plan.profiles.iter().any(|profile| profile.takes::<L>(case));
            let Some(case) = self.attempt(plan).filter(is_wanted) else { continue };
            let Some(trail) = Some(L::trail(&case)).filter(|trail| L::is_fair(&case, trail)) else { continue };
            if self.novelty.add(&trail.rules) && L::size(&case) <= POOL_SIZE {
                match self.pool.get_mut(self.kept % POOL) {
                    Some(oldest) => *oldest = case.clone(),
                    None => self.pool.push(case.clone()),
                }
                self.kept += 1;
            }
            self.made += 1;
            return (case, trail);
        }
    }

    fn attempt(&mut self, plan: &Plan<L>) -> Option<L::Case> {
        if self.unread < RESERVE {
            self.entropy.chunks_exact_mut(8).for_each(|bytes| bytes.copy_from_slice(&self.random.draw().to_le_bytes()));
            self.unread = self.entropy.len();
        }
        if self.attempts.is_multiple_of(SWARM) {
            // With most features off, the few that are on meet each other often, and a frequent fault is often absent.
            let [a, b, density] = [(); 3].map(|()| self.random.draw());
            self.features = [a & b, a, a | b, u64::MAX][density as usize % 4];
        }
        self.attempts += 1;

        let mut u = Unstructured::new(&self.entropy[self.entropy.len() - self.unread..]);
        let listed_len = plan.corpus.len() + L::listed_len();
        // Listed cases take most turns until each has had one, and then come round again with other contexts.
        let listed_turns = if self.listed < listed_len { 12 } else { 2 };
        let case = match self.random.draw() % 16 {
            turn if turn < listed_turns => {
                self.listed += LANES;
                let position = (self.listed - LANES) % listed_len;
                match position.checked_sub(plan.corpus.len()) {
                    Some(position) => L::listed(&mut u, position, plan.seed),
                    None => Some(plan.corpus[position].clone()).filter(|_| self.listed - LANES < listed_len),
                }
            }
            turn if turn % 4 == 3 => {
                let [case, other] = [(); 2].map(|()| {
                    let from = if self.random.draw().is_multiple_of(3) { &plan.corpus } else { &self.pool };
                    from.get(self.random.draw() as usize % from.len().max(1))
                });
                L::mutated(&mut u, case?, other?)
            }
            _ => L::fresh(&mut u, self.features),
        };
        self.unread = u.len();
        case
    }
}

/// Written out here because a seed must give the same cases whatever version of any library we are built with.
pub struct SplitMix(u64);

impl SplitMix {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
