//! What a pattern that repeats does in the course of its period: its speed, heat and the like.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use super::arithmetic::gcd;
use super::cycles::search::{SearchOutcome, Verdict, first_return, holds_all_round};
use super::fate::{Fate, Kind};
use super::objects::identity::are_alike;
use super::work::Work;
use crate::engine::{CellList, EngineChoice, List, Monitor, Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Point, QuickMap, Stop, remember};

/// These limit the cells in one phase or in the rotor, and in all phases together. A larger pattern
/// is not measured.
const MOST_CELLS: u128 = 1 << 21;
const MOST_WORK: u128 = 1 << 26;
/// A generation costs at least as much as so many cells.
const LEAST_WORK: u128 = 128;
/// So many cells are stepped to see whether a pattern is a spaceship.
const SHIP_WORK: u128 = 1 << 16;

pub struct Measures {
    /// The mean number of cells that change in a generation.
    pub heat: Ratio,
    /// Of the cells that are ever alive, the share that change. A spaceship has none.
    pub volatility: Option<Ratio>,
    /// The generations until the pattern is back in any orientation. A pattern that depends on a
    /// grid's edges has none.
    pub modulus: Option<u64>,
    pub min_population: u128,
    pub max_population: u128,
}

/// It is shown with two decimals, and a half is rounded up.
#[derive(Clone, Copy)]
pub struct Ratio(u128, u128);

impl Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = (200 * self.0 + self.1) / (2 * self.1);
        write!(f, "{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

/// A speed in lowest terms, alike in every orientation.
pub fn speed(shift: Point, period: u64, rule: Rule) -> Option<String> {
    let period = i64::try_from(period).ok().filter(|_| shift != Point::ORIGIN)?;
    let common = gcd(period, gcd(shift.x, shift.y));
    let shift = Point::new(shift.x / common, shift.y / common);
    let period = period / common;
    let sides = |Point { x, y }| (x.abs().max(y.abs()), x.abs().min(y.abs()));
    let (far, near) = rule.symmetries().turns().map(|turn| sides(turn.of(shift))).min()?;
    let unless_1 = |prefix, n: i64| if n == 1 { String::new() } else { format!("{prefix}{n}") };
    let cells = unless_1("", far);
    let time = unless_1("/", period);
    Some(match near {
        0 => format!("{cells}c{time} orthogonal"),
        _ if near == far => format!("{cells}c{time} diagonal"),
        _ => format!("({far},{near})c{time}"),
    })
}

/// Goes once round the period of a pattern that repeats from the start, unless that is too much work.
pub fn measures(
    pattern: &Pattern,
    fate: Fate,
    runs_as_on_the_plane: bool,
    settings: Settings,
) -> Result<Option<Measures>, Stop> {
    let Some(period) = fate.displacement.and(fate.period) else { return Ok(None) };
    let population = pattern.cells.summary().population;
    let mut found = Measures {
        heat: Ratio(0, period.into()),
        volatility: (fate.kind != Kind::Spaceship).then_some(Ratio(0, 1)),
        modulus: runs_as_on_the_plane.then_some(period),
        min_population: population,
        max_population: population,
    };
    if fate.kind == Kind::StillLife {
        return Ok(Some(found));
    }
    let words = pattern.frame().size.cells().min(8 * pattern.cells.bytes()) / 64;
    let is_affordable = |cells: u128| {
        cells <= MOST_CELLS && cells + words + LEAST_WORK <= MOST_WORK / u128::from(period)
    };
    if !is_affordable(population) {
        return Ok(None);
    }
    let first = CellList::of(pattern.view())?;
    let symmetries = pattern.rule.symmetries();
    let mut before = first.try_clone()?;
    let mut rotor = QuickMap::default();
    let mut run = Simulation::of(pattern, Settings { choice: EngineChoice::Auto, ..settings })?;
    let is_done = holds_all_round(&mut run, period, |phase, age| {
        let population = phase.cells.summary().population;
        if !is_affordable(population) || rotor.len() as u128 > MOST_CELLS {
            return Ok(false);
        }
        let now = CellList::of(phase.view())?;
        for cell in changes(&before, &now) {
            found.heat.0 += 1;
            if found.volatility.is_some() {
                remember(&mut rotor, cell, ())?;
            }
        }
        // The mod divides the period.
        let may_be_mod = found.modulus.is_some_and(|least| age < least) && period % age == 0;
        if may_be_mod && are_alike(&first, &now, &symmetries)? {
            found.modulus = Some(age);
        }
        found.min_population = found.min_population.min(population);
        found.max_population = found.max_population.max(population);
        before = now;
        Ok(true)
    })?;
    let stator = first.iter().filter(|it| !rotor.contains_key(it)).count();
    let rotor = rotor.len();
    found.volatility =
        found.volatility.and(Some(Ratio(rotor as u128, (rotor + stator).max(1) as u128)));
    Ok(is_done.then_some(found))
}

/// The cells that are in only one of two lists in reading order.
fn changes(mut one: &[Point], mut other: &[Point]) -> impl Iterator<Item = Point> {
    let place = |cells: &[Point]| cells.first().map_or((i64::MAX, 0), |cell| (cell.y, cell.x));
    std::iter::from_fn(move || {
        loop {
            match place(one).cmp(&place(other)) {
                Ordering::Less => return one.split_off_first().copied(),
                Ordering::Greater => return other.split_off_first().copied(),
                Ordering::Equal => one.split_off_first().and(other.split_off_first())?,
            };
        }
    })
}

/// Whether a short look shows that these cells would be a spaceship on the plane.
pub fn would_fly(pattern: &Pattern, monitor: &'static Monitor) -> Result<bool, Stop> {
    let population = pattern.cells.summary().population;
    if pattern.rule.has_b0() || !pattern.rule.is_plain() || !(1..SHIP_WORK).contains(&population) {
        return Ok(false);
    }
    let first = CellList::of(pattern.view())?;
    let mut list = List { cells: first.try_clone()?, rule: pattern.rule };
    let mut work = Work { left: SHIP_WORK as u64, monitor };
    let search = first_return(&mut list, (SHIP_WORK / LEAST_WORK) as u64, &mut work, |list, _| {
        Ok(list.cells.shift_from(&first).map_or(Verdict::NotYet, Verdict::Back))
    })?;
    Ok(matches!(search, SearchOutcome::Found { shift, .. } if shift != Point::ORIGIN))
}
