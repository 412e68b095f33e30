//! Families of cases that are listed rather than drawn, so that none is left to luck.

use super::choose::Odometer;

/// Makes one member from its choices. It must make the same number of the same choices every time.
pub type Family<T> = fn(&mut Odometer) -> Option<T>;

/// Two tiers of families, each with the position at which it ends.
pub struct Listing<T>([Vec<(Family<T>, usize)>; 2]);

impl<T> Listing<T> {
    /// Boundaries come first: each is likelier to find something.
    pub fn new(boundaries: &[Family<T>], small: &[Family<T>]) -> Self {
        Self([boundaries, small].map(|families| {
            let ends = families.iter().scan(0, |end, family| {
                let mut choices = Odometer::at(0);
                family(&mut choices);
                *end += choices.combinations;
                Some((*family, *end))
            });
            ends.collect()
        }))
    }

    pub fn positions(&self) -> usize {
        self.0.iter().map(|tier| len(tier)).sum()
    }

    /// The member at `position`; some combinations make none. Each tier is shuffled, so a short hunt samples all of it.
    pub fn get(&self, position: usize, shuffle: u64) -> Option<T> {
        /// Larger than any tier, and so coprime to its length.
        const PRIME: u64 = 2_654_435_761;
        let [boundaries, small] = &self.0;
        let (families, position) =
            position.checked_sub(len(boundaries)).map_or((boundaries, position), |rest| (small, rest));
        let position = ((position as u64 * PRIME + shuffle % PRIME) % len(families) as u64) as usize;
        let nth = families.partition_point(|&(_, end)| end <= position);
        let start = nth.checked_sub(1).map_or(0, |before| families[before].1);
        families.get(nth)?.0(&mut Odometer::at(position - start))
    }
}

fn len<T>(tier: &[(Family<T>, usize)]) -> usize {
    tier.last().map_or(0, |&(_, end)| end)
}
