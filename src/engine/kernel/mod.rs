//! Applies the rule with logic gates on vectors, one cell to a bit.
//!
//! An engine lays its cells out so that it can hand over a [`Strip`]: a column
//! of vectors, each with the vectors of its western and eastern neighbours. A
//! [`Circuit`] sweeps down the strip and gives the next generation. It knows
//! nothing of edges or layout, and the engine knows nothing of the rule.
//!
//! All of it is written once, generic over [`Vector`], and always inlined into
//! the one thin entry point that [`Cpu::run`] has for each instruction set.
//! Only a `LookupTable` needs more instructions, and has entry points of its own.

mod aligned;
mod conway;
mod diagram;
mod isotropic;
mod simd;
mod square;
mod sum;
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]
mod table;
#[cfg(test)]
mod tests;
mod totalistic;

use std::cmp;

pub use aligned::{Aligned, VECTOR_BYTES};
use conway::Conway;
use diagram::DiagramCircuit;
pub use isotropic::Scratch;
use isotropic::{Factors, Isotropic};
use simd::bytes::ByteCpu;
pub use simd::{Cpu, Job, MOST_LANES, Portable, Simd, Vector, prefetch};
pub use square::Square;
use table::LookupTable;
use totalistic::Totalistic;

use crate::rule::{Family, Rule};

/// Rows `1..=rows()` are to be advanced; row 0 lies above them and one more below.
pub trait Strip<V> {
    fn rows(&self) -> usize;

    /// The cells of row `y`, between their western and eastern neighbours.
    fn read(&self, y: usize) -> [V; 3];

    /// Stores the next generation of row `y`. The old row is never read again, so it may be
    /// overwritten.
    fn write(&mut self, y: usize, next: V);
}

struct PackedRows<'a, V>(&'a mut [V]);

impl<V: Vector> Strip<V> for PackedRows<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.0.len() - 2
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        let cells = self.0[y];
        [cells.shift_up(1), cells, cells.shift_down(1)]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.0[y] = next;
    }
}

/// A rule, in the quickest form that can hold it.
#[derive(Clone)]
pub enum Circuit {
    Conway,
    Totalistic(Totalistic),
    Isotropic(Isotropic),
    Table(Box<LookupTable>),
    Diagram(DiagramCircuit),
}

impl Circuit {
    /// Builds the quickest circuit for a rule. It may be run only on the given CPU path.
    pub fn new(rule: Rule, cpu: Cpu) -> Self {
        let next = |neighbourhood| rule.next(neighbourhood);
        // The engines for the other families run no circuit.
        if rule == Rule::LIFE || !rule.is_plain() && rule.family() != Family::Generations {
            Self::Conway
        } else if let Some(rule) = Totalistic::new(next) {
            Self::Totalistic(rule)
        } else {
            Self::of_any_rule(next, cpu)
        }
    }

    fn of_any_rule(next: impl Fn(usize) -> bool + Copy, cpu: Cpu) -> Self {
        let diagram = || Self::Diagram(DiagramCircuit::new(next));
        let bytes = ByteCpu::all(cpu).first().copied();
        let isotropic = (!bytes.is_some_and(ByteCpu::is_direct)).then(|| Isotropic::new(next));
        let fixed = match (isotropic.flatten(), bytes) {
            (Some(rule), _) => Self::Isotropic(rule),
            (None, Some(cpu)) => Self::Table(Box::new(LookupTable::new(next, cpu))),
            (None, None) => return diagram(),
        };
        // A diagram takes long to find, and is seldom quicker unless some cells do not matter.
        let matters = |cell: usize| (0..512).any(|cells| next(cells) != next(cells ^ 1 << cell));
        if (0..9).all(matters) { fixed } else { cmp::min_by_key(fixed, diagram(), Self::cost) }
    }

    /// The effort of one generation of a `Square`.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Conway => 30,
            Self::Totalistic(_) => 55,
            Self::Isotropic(_) => 130,
            Self::Table(table) if table.is_direct() => 70,
            Self::Table(_) => 180,
            Self::Diagram(diagram) => 60 + 7 * diagram.nodes() as u64,
        }
    }

    /// The effort of as many cells in a long `Strip`, which a table must interleave first.
    pub fn strip_cost(&self) -> u64 {
        self.cost() + if matches!(self, Self::Table(_)) { 80 } else { 0 }
    }

    /// Gets ready to sweep packed rows, which takes as long as sweeping two of them.
    #[inline(always)]
    pub fn packed<'a, V: Vector>(
        &'a self,
        proof: V::Proof,
        scratch: &'a Scratch<V>,
    ) -> Packed<'a, V> {
        let factors = match self {
            Self::Isotropic(rule) => Some(rule.factors(proof, scratch)),
            _ => None,
        };
        Packed { circuit: self, proof, factors }
    }

    #[inline(always)]
    pub fn sweep<V: Vector>(&self, proof: V::Proof, strip: &mut impl Strip<V>) {
        match self {
            Self::Conway => sum::sweep(strip, Conway),
            Self::Totalistic(rule) => rule.sweep(proof, strip),
            Self::Isotropic(rule) => rule.factors(proof, &Scratch::new(proof)).sweep(strip),
            Self::Table(table) => table.sweep(proof, strip),
            Self::Diagram(diagram) => diagram.sweep(proof, strip),
        }
    }
}

/// A circuit for rows in which a cell's neighbours are the bits on either side.
pub struct Packed<'a, V: Vector> {
    circuit: &'a Circuit,
    proof: V::Proof,
    factors: Option<Factors<'a, V>>,
}

impl<V: Vector> Packed<'_, V> {
    /// Sweeps these vectors as a strip.
    #[inline(always)]
    pub fn sweep(&self, rows: &mut [u64]) {
        let Self { circuit, proof, factors } = self;
        match (factors, circuit) {
            (Some(factors), _) => factors.sweep(&mut PackedRows(V::over(*proof, rows))),
            (None, Circuit::Isotropic(_)) => unreachable!("it has factors"),
            (None, Circuit::Table(table)) => table.sweep_packed(rows),
            (None, _) => circuit.sweep(*proof, &mut PackedRows(V::over(*proof, rows))),
        }
    }
}
