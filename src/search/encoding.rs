//! Turns a question into clauses, with a literal for each cell of each generation.

use std::io::Write;

use anyhow::Result;

use super::clauses::{Clauses, Literal, WHAT};
use super::counter::Counter;
use super::question::{Goal, Question};
use super::transition::Transition;
use crate::system::memory;
use crate::world::{Point, Rect, Size, Space, Symmetry, Topology, WriteError};

/// Past this many cells in all the generations, the variables could not all be numbered.
const MOST_CELLS: u128 = 1 << 26;

/// The cells of one generation. Those beyond the region are dead, or on a finite grid are those
/// that its edges join them to.
#[derive(Clone)]
pub struct Phase {
    pub region: Rect,
    /// They are in reading order.
    pub cells: Vec<Literal>,
    space: Space,
}

impl Phase {
    fn at(&self, cell: Point) -> Literal {
        let cell = match self.space {
            Space::Finite(size, topology) => topology.cell_at(size, cell),
            Space::Plane | Space::Tube(_) => Some(cell).filter(|&it| self.region.contains(it)),
        };
        cell.map_or(Literal::FALSE, |cell| self.cells[index(self.region, cell)])
    }
}

fn index(region: Rect, cell: Point) -> usize {
    let Point { x, y } = cell - region.corner;
    (y as u64 * region.size.width + x as u64) as usize
}

pub struct Encoding {
    pub clauses: Clauses,
    /// This is the generation that is sought.
    pub first: Phase,
}

struct Encoder<'a> {
    question: &'a Question,
    clauses: Clauses,
}

pub fn encode(question: &Question) -> Result<Encoding> {
    question.check()?;
    let mut transitions = [0, 1].map(|age| Transition::of(question.rule_at(age)));
    let mut encoder = Encoder { question, clauses: Clauses::default() };
    encoder.check_room(&mut transitions[0])?;
    let mut phases = Vec::new();
    for age in 0..question.generations() {
        memory::grow(&mut phases, 1, WHAT)?;
        phases.push(encoder.unknown_phase(age)?);
    }
    let last = match question.goal {
        Goal::Parent { generations } => encoder.target(generations)?,
        Goal::Periodic { shift, .. } => encoder.require_return(&phases, shift)?,
    };
    for (age, (before, after)) in phases.iter().zip(phases[1..].iter().chain([&last])).enumerate() {
        let transition = &mut transitions[age % 2];
        transition.start_generation();
        for cell in encoder.widened(before.region, 1).hull(after.region).cells() {
            transition.add(cell, |it| before.at(it), after.at(cell), &mut encoder.clauses)?;
        }
    }
    let first = phases.swap_remove(0);
    let mut clauses = encoder.clauses;
    if let Some(most) = question.most_cells.filter(|&most| most < first.cells.len() as u64) {
        let too_many = most as usize + 1;
        let population = Counter::of_all(&first.cells, too_many, &mut clauses)?;
        clauses.add([!population.at_least(too_many)])?;
    }
    Ok(Encoding { clauses, first })
}

/// Writes the clauses for another solver, with comments that give each cell's variable.
pub fn write_dimacs(question: &Question, out: &mut dyn Write) -> Result<(), WriteError> {
    let Encoding { clauses, first } = encode(question).map_err(WriteError::Refused)?;
    let Rect { corner, size } = first.region;
    writeln!(
        out,
        "c The answer is {size}, from {corner}. These are its cells' variables, row by row."
    )?;
    for row in first.cells.chunks(size.width as usize) {
        let numbers = row.iter().filter_map(|cell| Some(format!(" {}", cell.variable()? + 1)));
        writeln!(out, "c row{}", String::from_iter(numbers))?;
    }
    Ok(clauses.write_dimacs(out)?)
}

impl Encoder<'_> {
    /// All the cells that can be alive so many generations after those of a region.
    fn widened(&self, region: Rect, generations: u64) -> Rect {
        if self.question.given.space.is_finite() { region } else { region.grown(generations) }
    }

    /// A parent may spread before it shrinks to the target, but what repeats stays in its box.
    fn region_at(&self, age: u64) -> Rect {
        match self.question.goal {
            Goal::Parent { .. } => self.widened(self.question.region, age),
            Goal::Periodic { .. } => self.question.region,
        }
    }

    /// Refuses a search that is too large, from what the clauses of a small block of cells cost.
    fn check_room(&self, transition: &mut Transition) -> Result<()> {
        let block = Rect::new(Point::ORIGIN, Size::new(8, 8));
        let mut sample = Clauses::default();
        let cells = block.cells().map(|_| sample.new_variable()).collect();
        let before =
            Phase { region: block, cells, space: Space::Finite(block.size, Topology::Torus) };
        for cell in block.cells() {
            transition.add(cell, |it| before.at(it), before.at(cell), &mut sample)?;
        }
        let generations = self.question.generations();
        let size = self.region_at(generations.min(1 << 32) / 2).size;
        let cells = size.cells().saturating_mul(generations.into());
        let what = format!(
            "a search of {} cells in each of {} generations",
            self.question.region.size,
            generations + 1
        );
        memory::check(cells.saturating_mul(sample.solver_bytes() / block.size.cells()), &what)?;
        anyhow::ensure!(cells <= MOST_CELLS, "{what} has more than {MOST_CELLS} cells in all");
        Ok(())
    }

    /// A variable for each cell, of which those that the symmetry maps to each other share one.
    fn unknown_phase(&mut self, age: u64) -> Result<Phase> {
        let Question { ref given, symmetry, .. } = *self.question;
        // Later generations are symmetric only if the rule and the edges are.
        let has_plain_edges = |it: Topology| matches!(it, Topology::Bounded | Topology::Torus);
        let keeps_symmetry = given.rule.symmetries().turns().count() == 8
            && !matches!(given.space, Space::Finite(_, topology) if !has_plain_edges(topology));
        let symmetry = if age == 0 || keeps_symmetry { symmetry } else { Symmetry::default() };
        let region = self.region_at(age);
        let mut cells = Vec::new();
        memory::reserve(&mut cells, region.size.cells(), WHAT)?;
        for cell in region.cells() {
            let earlier = symmetry.images(cell, region).find_map(|it| cells.get(index(region, it)));
            cells.push(earlier.copied().unwrap_or_else(|| self.clauses.new_variable()));
        }
        Ok(Phase { region, cells, space: given.space })
    }

    /// The cells that a parent must become.
    fn target(&mut self, age: u64) -> Result<Phase> {
        let region = self.region_at(age);
        let mut cells = Vec::new();
        memory::reserve(&mut cells, region.size.cells(), WHAT)?;
        for cell in region.cells() {
            let known = self.question.known(cell).map(Literal::constant);
            cells.push(known.unwrap_or_else(|| self.clauses.new_variable()));
        }
        Ok(Phase { region, cells, space: self.question.given.space })
    }

    /// Requires the first phase to have the known cells, not to be empty and not to come back early.
    /// Gives that phase as it comes back.
    fn require_return(&mut self, phases: &[Phase], shift: Point) -> Result<Phase> {
        let first = &phases[0];
        let region = first.region;
        for cell in region.cells() {
            if let Some(is_alive) = self.question.known(cell) {
                self.clauses.add([first.at(cell).is(is_alive)])?;
            }
            // A cell that the shift would carry out of the box must be dead.
            if !first.space.is_finite() && !region.contains(cell + shift) {
                self.clauses.add([!first.at(cell)])?;
            }
        }
        self.clauses.add(first.cells.iter().copied())?;
        for (age, by) in self.question.earlier_returns() {
            let mut differences = Vec::new();
            for cell in region.cells() {
                let pair = [phases[age as usize].at(cell), first.at(cell - by)];
                let differs = self.clauses.new_variable();
                self.clauses.add([!differs, pair[0], pair[1]])?;
                self.clauses.add([!differs, !pair[0], !pair[1]])?;
                differences.push(differs);
            }
            self.clauses.add(differences)?;
        }
        Ok(Phase { cells: region.cells().map(|cell| first.at(cell - shift)).collect(), ..*first })
    }
}
