//! Counts true literals in unary, as Bailleux and Boufkhad do. Unit propagation then sees all that
//! follows from a bound on the count.

use super::clauses::{Clauses, Literal, WHAT};
use crate::system::memory::{self, OutOfMemory};

/// The literal at index n says that the count is above n. Larger counts are not told apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Counter(Vec<Literal>);

impl Counter {
    pub fn of(literal: Literal) -> Self {
        Self(Vec::from_iter(Some(literal).filter(|&it| it != Literal::FALSE)))
    }

    pub fn at_least(&self, count: usize) -> Literal {
        match count.checked_sub(1) {
            None => Literal::TRUE,
            Some(index) => self.0.get(index).copied().unwrap_or(Literal::FALSE),
        }
    }

    /// The sum of two counts, as far as `cap`.
    pub fn plus(
        &self,
        other: &Self,
        cap: usize,
        clauses: &mut Clauses,
    ) -> Result<Self, OutOfMemory> {
        if self.0.is_empty() || other.0.is_empty() {
            return Ok(Self([&self.0[..], &other.0].concat()));
        }
        let digits = cap.min(self.0.len() + other.0.len());
        let sum = Self((0..digits).map(|_| clauses.new_variable()).collect());
        for one in 0..=self.0.len().min(digits) {
            for two in 0..=other.0.len().min(digits - one) {
                clauses.add([
                    !self.at_least(one),
                    !other.at_least(two),
                    sum.at_least(one + two),
                ])?;
                clauses.add([
                    self.at_least(one + 1),
                    other.at_least(two + 1),
                    !sum.at_least(one + two + 1),
                ])?;
            }
        }
        Ok(sum)
    }

    /// Counts any number of literals, as far as `cap`.
    pub fn of_all(
        literals: &[Literal],
        cap: usize,
        clauses: &mut Clauses,
    ) -> Result<Self, OutOfMemory> {
        /// Each literal costs about this much in a solver, for each unit of the cap.
        const BYTES: u128 = 400;
        memory::check(BYTES * literals.len() as u128 * cap.min(literals.len()) as u128, WHAT)?;
        let (left, right) = match *literals {
            [] => return Ok(Self::of(Literal::FALSE)),
            [only] => return Ok(Self::of(only)),
            _ => literals.split_at(literals.len() / 2),
        };
        Self::of_all(left, cap, clauses)?.plus(&Self::of_all(right, cap, clauses)?, cap, clauses)
    }
}
