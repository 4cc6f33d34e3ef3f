//! Numbered things, joined into parts: a union-find.

pub struct Links(Vec<usize>);

impl Links {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn leader(&mut self, mut n: usize) -> usize {
        while self.0[n] != n {
            self.0[n] = self.0[self.0[n]];
            n = self.0[n];
        }
        n
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one] = other;
    }

    /// The part that each thing is in, and the number of parts.
    pub fn parts(&mut self) -> (Vec<usize>, usize) {
        let things = self.0.len();
        let (mut numbers, mut count) = (vec![None; things], 0);
        let number = |n| {
            let number = *numbers[self.leader(n)].get_or_insert(count);
            count = count.max(number + 1);
            number
        };
        let parts = (0..things).map(number).collect();
        (parts, count)
    }
}
