//! A formula in conjunctive normal form, which is what a SAT solver reads.

use std::io::{self, Write};
use std::ops::Not;

use crate::system::memory::{self, OutOfMemory};

pub const WHAT: &str = "this search";

/// A variable, its negation, or a constant. Variables are numbered from 1, as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(i32);

impl Literal {
    pub const TRUE: Self = Self(i32::MAX);
    pub const FALSE: Self = Self(-i32::MAX);
    /// This ends each clause.
    const END: Self = Self(0);

    pub fn constant(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// The literal that says that this one has the value.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    /// The index of its variable, from 0, unless it is a constant.
    pub fn variable(self) -> Option<usize> {
        (self.0.abs() != Self::TRUE.0).then(|| self.0.unsigned_abs() as usize - 1)
    }

    #[cfg_attr(not(feature = "extras"), allow(dead_code, reason = "there is no solver"))]
    pub fn is_positive(self) -> bool {
        self.0 > 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

#[derive(Default)]
pub struct Clauses {
    pub variables: usize,
    literals: Vec<Literal>,
}

impl Clauses {
    pub fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        Literal(self.variables as i32)
    }

    /// Requires one of these to be true. Constants are worked out here, so no clause holds any.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Result<(), OutOfMemory> {
        let start = self.literals.len();
        for literal in clause.into_iter().filter(|&it| it != Literal::FALSE).chain([Literal::END]) {
            if literal == Literal::TRUE {
                self.literals.truncate(start);
                break;
            }
            memory::grow(&mut self.literals, 1, WHAT)?;
            self.literals.push(literal);
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.literals.split_inclusive(|&it| it == Literal::END).map(|it| &it[..it.len() - 1])
    }

    /// Forgets the clauses so far, once a solver has them. The variables stay.
    #[cfg_attr(not(feature = "extras"), allow(dead_code, reason = "there is no solver"))]
    pub fn clear(&mut self) {
        self.literals = Vec::new();
    }

    /// Roughly the memory that a solver takes for them, with room to learn as much again.
    pub fn solver_bytes(&self) -> u128 {
        (16 * self.literals.len() + 80 * self.iter().count() + 300 * self.variables) as u128
    }

    pub fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "p cnf {} {}", self.variables, self.iter().count())?;
        self.literals.iter().try_for_each(|&literal| match literal {
            Literal::END => writeln!(out, "0"),
            Literal(number) => write!(out, "{number} "),
        })
    }
}
