//! The rule as logic gates on vectors, one cell to a bit.
//!
//! An engine lays its cells out so that it can hand over a [`Strip`]: a column
//! of vectors, each with the vectors of its western and eastern neighbours. A
//! [`Circuit`] sweeps down the strip and gives the next generation. It knows
//! nothing of edges or layout, and the engine knows nothing of the rule.
//!
//! All of it is written once, generic over [`Vector`], and always inlined into
//! the one thin entry point that [`Cpu::run`] has for each instruction set.

mod aligned;
mod conway;
mod diagram;
mod simd;
mod square;
mod sum;
mod totalistic;

pub use aligned::Aligned;
use conway::Conway;
use diagram::Diagram;
pub use simd::{Cpu, Job, MOST_LANES, Simd, Vector};
pub use square::Square;
use totalistic::Totalistic;

use crate::world::Rule;

/// Rows `1..=rows()` are to be advanced; row 0 lies above them and one more below.
pub trait Strip<V> {
    fn rows(&self) -> usize;

    /// The cells of row `y`, between their western and eastern neighbours.
    fn read(&self, y: usize) -> [V; 3];

    /// Never called before row `y` has been read for the last time, so it may be overwritten.
    fn write(&mut self, y: usize, next: V);
}

/// A rule, in the quickest form that can hold it.
#[derive(Clone)]
pub enum Circuit {
    Conway,
    Totalistic(Totalistic),
    Diagram(Diagram),
}

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        let next = |neighbourhood| rule.next(neighbourhood);
        if rule == Rule::LIFE {
            return Self::Conway;
        }
        Totalistic::new(next).map_or_else(|| Self::Diagram(Diagram::new(next)), Self::Totalistic)
    }

    /// The effort of one generation of a `Square`.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Conway => 30,
            Self::Totalistic(_) => 55,
            Self::Diagram(diagram) => 60 + 7 * diagram.nodes() as u64,
        }
    }

    #[inline(always)]
    pub fn sweep<V: Vector>(&self, proof: V::Proof, strip: &mut impl Strip<V>) {
        match self {
            Self::Conway => sum::sweep(strip, Conway),
            Self::Totalistic(rule) => rule.sweep(proof, strip),
            Self::Diagram(diagram) => diagram.sweep(proof, strip),
        }
    }
}
