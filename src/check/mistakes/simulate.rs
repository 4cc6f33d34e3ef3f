//! Runs a program that has a mistake: on an engine if one can, and otherwise cell by cell.

use super::Question;
use super::board::Board;
use super::edges::{Edges, Side};
use super::mistake::{Mistake, Output, Update};
use crate::engine::Simulation;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Orientation, Space, Stop};

/// A mistake that no engine can run is tried only if it takes at most this many cell updates.
pub const MOST_UPDATES: u128 = 1 << 25;

/// The cell updates of the right run, counting all that a pattern on the plane could reach.
pub fn updates(question: &Question) -> u128 {
    let size = question.start.frame().size;
    let generations = u128::from(question.generations());
    let reach = if question.start.space.is_finite() { 0 } else { 2 * generations };
    let area = (u128::from(size.width) + reach).saturating_mul(u128::from(size.height) + reach);
    area.saturating_mul(generations.max(1))
}

/// Gives `None` if the mistake cannot be made with this start.
pub fn run(mistake: Mistake, question: &Question) -> Result<Option<Pattern>, Stop> {
    let Question { start, right, settings, .. } = question;
    let asked = question.generations();
    let generations = mistake.length.map_or(asked, |length| length.instead_of(asked));
    let rule = mistake.counting.map_or(start.rule, |counting| counting.rule(start.rule));
    let space = match (mistake.edges.map(Edges::topology), start.space) {
        (None, space) => Some(space),
        _ if mistake.edges == Some(Edges::Endless) => Some(Space::Plane),
        (Some(Some(topology)), Space::Finite(size, _)) => Some(Space::Finite(size, topology)),
        _ => None,
    };
    let result = if let (Some(space), None) = (space, mistake.update) {
        let steps_rightly = rule == start.rule && space == start.space;
        let (from, generations) = match generations.checked_sub(asked) {
            Some(more) if steps_rightly => (right, more),
            _ => (start, generations),
        };
        let mut simulation =
            Simulation::new(Pattern { space, rule, ..from.try_clone()? }, *settings);
        simulation.advance(generations)?;
        let result = simulation.pattern()?;
        match space.is_finite() == start.space.is_finite() {
            true => result.try_clone()?,
            false => Pattern { cells: result.cells.to_grids(start.frame())?, ..*start },
        }
    } else {
        let Some(edges) = mistake.edges.or(Side::of(start.space).map(Edges::all)) else {
            return Ok(None);
        };
        let board = Board::of(&start.view().to_grid()?)?;
        let board = step_by_cells(board, Stepper { rule, edges }, mistake.update, generations)?;
        Pattern { cells: board.to_grid()?.into(), ..*start }
    };
    Ok(Some(match mistake.output {
        None => result,
        Some(Output::Transposed) => result.oriented(Orientation::DIAGONAL)?,
        Some(Output::UpsideDown) => result.oriented(Orientation::FLIP_Y)?,
        Some(Output::Mirrored) => result.oriented(Orientation::FLIP_X)?,
        Some(Output::Inverted) => {
            let mut grid = result.view().to_grid()?;
            grid.invert();
            Pattern { cells: grid.into(), ..result }
        }
    }))
}

#[derive(Clone, Copy)]
pub struct Stepper {
    pub rule: Rule,
    pub edges: Edges,
}

impl Stepper {
    #[inline]
    pub fn next(&self, board: &Board, x: usize, y: usize) -> bool {
        let by_rule = || self.rule.next(self.edges.neighbourhood(board, x, y));
        self.edges.fixed_state(board, x, y).unwrap_or_else(by_rule)
    }
}

fn step_by_cells(
    mut board: Board,
    stepper: Stepper,
    update: Option<Update>,
    generations: u64,
) -> Result<Board, Stop> {
    let mut other = Board::empty(board.to_grid()?.size())?;
    for generation in 0..generations {
        match update {
            Some(Update::InPlace) => step_in_place(board.places(), &mut board, stepper),
            Some(Update::InPlaceAfterFirst) if generation > 0 => {
                step_in_place(board.places(), &mut board, stepper)
            }
            Some(Update::InPlaceByColumns) => {
                let height = board.height;
                let places = (0..board.width).flat_map(|x| (0..height).map(move |y| (x, y)));
                step_in_place(places, &mut board, stepper)
            }
            _ => {
                let keeps_old =
                    matches!(update, Some(Update::NeverCleared | Update::SwappedUncleared));
                for (x, y) in board.places() {
                    let row = if update == Some(Update::SharedRow) { board.height - 1 } else { y };
                    other.set(x, y, stepper.next(&board, x, row) || keeps_old && other.at(x, y));
                }
                std::mem::swap(&mut board, &mut other);
                if update == Some(Update::NeverCleared) {
                    other.cells.copy_from_slice(&board.cells);
                }
            }
        }
    }
    Ok(board)
}

fn step_in_place(
    places: impl Iterator<Item = (usize, usize)>,
    board: &mut Board,
    stepper: Stepper,
) {
    for (x, y) in places {
        board.set(x, y, stepper.next(board, x, y));
    }
}
