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
mod simd;

pub use aligned::Aligned;
pub use conway::Conway;
pub use simd::{Cpu, Job, MOST_LANES, Simd, Vector};

/// Rows `1..=rows()` are to be advanced; row 0 lies above them and one more below.
pub trait Strip<V> {
    fn rows(&self) -> usize;

    /// The cells of row `y`, between their western and eastern neighbours.
    fn read(&self, y: usize) -> [V; 3];

    /// Never called before row `y` has been read for the last time, so it may be overwritten.
    fn write(&mut self, y: usize, next: V);
}

/// A rule, ready to run.
pub trait Circuit {
    fn sweep<V: Vector>(&self, strip: &mut impl Strip<V>);
}
