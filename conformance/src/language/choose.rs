//! Choices that cannot fail: when the input runs out, each is the first and plainest.

use arbitrary::{Arbitrary, Unstructured};

pub trait Choose {
    /// A number from 0 to one less than `count`.
    fn below(&mut self, count: usize) -> usize;

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }
}

impl Choose for Unstructured<'_> {
    fn below(&mut self, count: usize) -> usize {
        // Nearly every choice fits one byte, and a hunt makes millions a second.
        match (count, u8::arbitrary(self).map_or(0, usize::from)) {
            (..=256, byte) => (byte * count) >> 8,
            (_, byte) => (self.int_in_range(0..=count as u64 - 1).unwrap_or(0) as usize + byte) % count,
        }
    }
}

/// Reads one number as a series of choices. Counting it up makes every combination once.
pub struct Odometer {
    left: usize,
    /// How many combinations the choices so far have.
    pub combinations: usize,
}

impl Odometer {
    pub fn at(position: usize) -> Self {
        Self { left: position, combinations: 1 }
    }
}

impl Choose for Odometer {
    fn below(&mut self, count: usize) -> usize {
        let choice = self.left % count;
        (self.left, self.combinations) = (self.left / count, self.combinations * count);
        choice
    }
}
