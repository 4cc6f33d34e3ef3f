//! Runs the parts of a soup that are changing, each in a `Square` that is read from around it.
//!
//! The edges of a square go stale by a cell a generation, so after a round its middle 52x52 cells
//! are right. That is enough for an area of 40x40 and all the cells that it can change.

use super::area::Area;
use super::bitmap::{Bitmap, live_box};
use super::history::{Event, History};
use crate::engine::kernel::{Circuit, Cpu, Job, Square, Vector};
use crate::rule::Rule;
use crate::world::{Stop, low_bits};

/// The generations in a round.
pub const ROUND: usize = 6;
/// The greatest width and height of an area that one window can run.
const LONGEST_SIDE: usize = 64 - 4 * ROUND;

#[derive(Default)]
pub struct Windows {
    /// Areas that cover every cell which differs from a round ago. Each fits in a window.
    pub changed: Vec<Area>,
    /// During a round, these are the areas that it runs, and their windows afterwards.
    running: Vec<Area>,
    squares: Vec<Square>,
}

impl Windows {
    /// Notes that cells have changed in this area, using as few windows as is easy.
    #[inline(always)]
    pub fn add(&mut self, area: Area) {
        if area.longest_side() > LONGEST_SIDE {
            return self.add_halves(area);
        }
        let fits = |other: &&mut Area| other.hull(area).longest_side() <= LONGEST_SIDE;
        match self.changed.iter_mut().find(fits) {
            Some(other) => *other = other.hull(area),
            None => self.changed.push(area),
        }
    }

    /// Advances all the cells by one round.
    #[inline(always)]
    pub fn run_round<V: Vector>(
        &mut self,
        proof: V::Proof,
        cells: &mut Bitmap,
        stepper: &Stepper,
        history: &mut History,
    ) -> Result<(), Stop> {
        history.add(|| Event::RoundBegan)?;
        std::mem::swap(&mut self.changed, &mut self.running);
        self.changed.clear();
        if self.squares.len() < self.running.len() {
            self.squares.resize(self.running.len(), Square::EMPTY);
        }
        // Windows may overlap, so all of them are read before any is written.
        for (area, square) in self.running.iter().zip(&mut self.squares) {
            cells.read::<V>(proof, area.left - 2 * ROUND, area.top - 2 * ROUND, square);
            stepper.advance::<V>(proof, square, ROUND);
        }
        for index in 0..self.running.len() {
            let area = self.running[index].grown(ROUND);
            if let Some(changed) = write::<V>(proof, &mut self.squares[index], area, cells) {
                let corner = (area.left - ROUND, area.top - ROUND);
                history.add_changes(changed, corner, &self.squares[index])?;
                self.add(changed);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn add_halves(&mut self, area: Area) {
        area.halves().into_iter().for_each(|half| self.add(half));
    }
}

/// Advances a square under the soup's rule.
pub struct Stepper {
    circuit: Circuit,
    pub cpu: Cpu,
}

impl Stepper {
    pub fn new(rule: Rule, cpu: Cpu) -> Self {
        Self { circuit: Circuit::new(rule, cpu), cpu }
    }

    /// Under Conway's rule the square stays in registers. The larger circuits are not worth a copy
    /// of their code at each call.
    #[inline(always)]
    pub fn advance<V: Vector>(&self, proof: V::Proof, square: &mut Square, generations: usize) {
        match &self.circuit {
            Circuit::Conway => {
                let mut copy = *square;
                copy.advance::<V>(proof, &Circuit::Conway, generations as u64);
                *square = copy;
            }
            circuit => self.cpu.run(Advance { circuit, square, generations }),
        }
    }
}

struct Advance<'a> {
    circuit: &'a Circuit,
    square: &'a mut Square,
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        self.square.advance::<V>(proof, self.circuit, self.generations as u64);
    }
}

/// Copies into `area` the cells of a square that starts `ROUND` cells before it, and gives the part
/// that this has changed. It leaves just the changes in the square.
#[inline(always)]
fn write<V: Vector>(
    proof: V::Proof,
    square: &mut Square,
    area: Area,
    cells: &mut Bitmap,
) -> Option<Area> {
    let x = area.left - ROUND;
    let y = area.top - ROUND;
    let columns = V::splat(proof, low_bits(area.width()) << ROUND);
    let above = Square::first_rows::<V>(proof, ROUND);
    let to_bottom = Square::first_rows::<V>(proof, ROUND + area.height());
    let mut any = V::splat(proof, 0);
    for (down, vector) in V::over(proof, &mut square.0).iter_mut().enumerate() {
        let inside = (columns & to_bottom[down]).and_not(above[down]);
        *vector = (*vector ^ cells.vector(proof, x, y + down)) & inside;
        cells.toggle_vector(proof, x, y + down, *vector);
        any = any | *vector;
    }
    live_box(proof, square, any, (x, y))
}

/// The job of finding the cells of an area that live at any time in a round.
pub struct AllPhases<'a> {
    pub cells: &'a Bitmap,
    pub any_phase: &'a mut Bitmap,
    pub area: Area,
    pub stepper: &'a Stepper,
}

impl Job for AllPhases<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        const INNER: usize = 64 - 2 * ROUND;
        let Self { cells, any_phase, area, stepper } = self;
        for left in (area.left..area.right).step_by(INNER) {
            for top in (area.top..area.bottom).step_by(INNER) {
                let mut phase = Square::EMPTY;
                cells.read::<V>(proof, left - ROUND, top - ROUND, &mut phase);
                if phase.0.iter().fold(0, |any, row| any | row) == 0 {
                    continue;
                }
                let mut any = phase;
                for _ in 1..ROUND {
                    stepper.advance::<V>(proof, &mut phase, 1);
                    any.0.iter_mut().zip(&phase.0).for_each(|(any, row)| *any |= row);
                }
                write::<V>(proof, &mut any, Area::new(left, top, INNER, INNER), any_phase);
            }
        }
    }
}
