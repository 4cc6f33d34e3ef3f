//! What other programs give when they make one of the usual mistakes.

use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Grid, Orientation, Space, Stop, Topology};

/// Mistakes that no engine can run are tried only if they take at most this many cell updates.
const MOST_UPDATES: u128 = 1 << 25;

/// A mistake, in words that follow "with", and the generation that it leads to.
pub struct Mistake {
    pub name: &'static str,
    pub result: Pattern,
    /// It is worth naming only if no common mistake has the same result.
    pub is_rare: bool,
}

/// A way to get a finite grid's generation wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stepping {
    Joined { sides: bool, ends: bool },
    InPlace,
    FrozenBorder,
    DeadBorder,
}

const STEPPINGS: [(Stepping, &str); 5] = [
    (Stepping::Joined { sides: true, ends: false }, "edges joined on one axis only, left to right"),
    (Stepping::Joined { sides: false, ends: true }, "edges joined on one axis only, top to bottom"),
    (
        Stepping::InPlace,
        "cells updated in place, so that later ones see their neighbours' new states",
    ),
    (Stepping::FrozenBorder, "a frozen border, whose cells never change"),
    (Stepping::DeadBorder, "a border that is forced dead"),
];

/// Runs `start` with each mistake. The correct run leads to `result`. If that is the first
/// of several frames, `interval` is the time to the next. Mistakes that cannot run are omitted.
pub fn mistakes<'a>(
    start: &'a Pattern,
    result: &'a Pattern,
    interval: Option<u64>,
    settings: Settings,
) -> impl Iterator<Item = Mistake> + 'a {
    let run = move |from: &Pattern, space, rule, generations| {
        let mut simulation =
            Simulation::new(Pattern { space, rule, ..from.try_clone()? }, settings);
        simulation.advance(generations)?;
        simulation.pattern()?.try_clone()
    };
    let age = (result.generation - start.generation) as u64;
    let &Pattern { space, rule, .. } = start;
    let turned = move |orientation| result.try_clone()?.oriented(orientation);
    type Guess<'a> = Box<dyn FnOnce() -> Result<Pattern, Stop> + 'a>;
    let mut guesses: Vec<(&str, Guess)> = vec![
        ("x and y swapped", Box::new(move || turned(Orientation::DIAGONAL))),
        ("the rows in reverse order", Box::new(move || turned(Orientation::FLIP_Y))),
    ];
    guesses.push(match interval.filter(|_| age == 0) {
        Some(1) => (
            "frames starting at generation 1, and not at 0",
            Box::new(move || run(start, space, rule, 1)),
        ),
        Some(interval) => (
            "the frame of generation 0 left out",
            Box::new(move || run(start, space, rule, interval)),
        ),
        None => ("one generation more", Box::new(move || run(result, space, rule, 1))),
    });
    if age > 0 {
        guesses.push(("one generation fewer", Box::new(move || run(start, space, rule, age - 1))));
    }
    // Under another rule a pattern may well explode, so only small ones are tried.
    let size = start.frame().size;
    let reach = if space.is_finite() { 0 } else { 2 * u128::from(age) };
    let area = (u128::from(size.width) + reach).saturating_mul(u128::from(size.height) + reach);
    // These mistakes are simulated on an array of cells with two states.
    let updates = if rule.is_plain() { area.saturating_mul(age.into()) } else { 0 };
    if (1..=256 * MOST_UPDATES).contains(&updates) {
        guesses.push((
            "each cell counting itself as a neighbour",
            Box::new(move || run(start, space, rule.counting_itself(), age)),
        ));
    }
    if let Space::Finite(size, own) = space {
        for (topology, name) in [
            (Topology::Torus, "edges that wrap (--wrap)"),
            (Topology::Bounded, "dead edges (--bounded, in place of --wrap)"),
        ] {
            if topology != own {
                guesses.push((
                    name,
                    Box::new(move || run(start, Space::Finite(size, topology), rule, age)),
                ));
            }
        }
        for (stepping, name) in
            STEPPINGS.into_iter().filter(|_| (1..=MOST_UPDATES).contains(&updates))
        {
            let wraps = own == Topology::Torus;
            guesses.push((
                name,
                Box::new(move || {
                    Ok(Pattern::finite(
                        stepping.run(start.view().to_grid()?, rule, wraps, age)?,
                        own,
                        rule,
                    ))
                }),
            ));
        }
    }
    guesses.into_iter().filter_map(|(name, guess)| {
        Some(Mistake {
            name,
            result: guess().ok()?,
            is_rare: STEPPINGS.iter().any(|it| it.1 == name),
        })
    })
}

impl Stepping {
    fn run(self, mut grid: Grid, rule: Rule, wraps: bool, generations: u64) -> Result<Grid, Stop> {
        let (width, height) = (grid.width(), grid.height());
        let (sides, ends) =
            if let Self::Joined { sides, ends } = self { (sides, ends) } else { (wraps, wraps) };
        // The indices before, at and after this one, where there are any.
        let around = |at: usize, side: usize, is_joined: bool| {
            let before = at.checked_sub(1);
            let after = Some(at + 1).filter(|&next| next < side);
            [before.or(is_joined.then_some(side - 1)), Some(at), after.or(is_joined.then_some(0))]
        };
        for _ in 0..generations {
            let old = grid.try_clone()?;
            for y in 0..height {
                let rows = around(y, height, ends);
                for x in 0..width {
                    let seen = if self == Self::InPlace { &grid } else { &old };
                    let mut neighbourhood = 0;
                    for row in rows {
                        for column in around(x, width, sides) {
                            let is_alive =
                                column.zip(row).is_some_and(|(x, y)| seen.is_alive(x, y));
                            neighbourhood = 2 * neighbourhood + usize::from(is_alive);
                        }
                    }
                    let is_border = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
                    match self {
                        Self::FrozenBorder if is_border => {}
                        Self::DeadBorder if is_border => grid.set(x, y, false),
                        _ => grid.set(x, y, rule.next(neighbourhood)),
                    }
                }
            }
        }
        Ok(grid)
    }
}
