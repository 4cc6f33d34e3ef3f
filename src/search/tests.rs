//! The search is held to brute force, on every grid of a few small sizes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Answers, Goal, Limits, Outcome, Question};
use crate::engine::{EngineChoice, Settings};
use crate::format::UNKNOWN_STATE;
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleString};
use crate::world::{Cells, Point, Rect, Size, Space, Symmetry, Topology, mix};

/// The live cells, each as its row and column.
type Live = BTreeSet<(i64, i64)>;

fn all_grids(region: Rect) -> impl Iterator<Item = Live> {
    (0..1u32 << region.size.cells()).map(move |bits| {
        let live = (0..).zip(region.cells()).filter(|(bit, _)| bits >> bit & 1 == 1);
        live.map(|(_, cell)| (cell.y, cell.x)).collect()
    })
}

/// One generation, straight from the rule's table. On the plane the rule has no B0.
fn step(live: &Live, rule: Rule, space: Space) -> Live {
    let is_alive = |cell| match space {
        Space::Finite(size, edges) => {
            edges.cell_at(size, cell).is_some_and(|it| live.contains(&(it.y, it.x)))
        }
        _ => live.contains(&(cell.y, cell.x)),
    };
    let region = match space {
        Space::Finite(size, _) => Rect::new(Point::ORIGIN, size),
        _ => Rect::around(live.iter().map(|&(y, x)| Point::new(x, y))).unwrap_or_default().grown(1),
    };
    let nine = |cell| Rect::new(cell, Size::new(1, 1)).grown(1).cells();
    let lives = |&cell: &Point| {
        rule.next(nine(cell).fold(0, |all, it| 2 * all + usize::from(is_alive(it))))
    };
    region.cells().filter(lives).map(|cell| (cell.y, cell.x)).collect()
}

fn question(
    live: &Live,
    state: u8,
    rule: Rule,
    space: Space,
    region: Rect,
    goal: Goal,
) -> Question {
    let mut cells = Cells::default();
    live.iter().for_each(|&(y, x)| cells.set(Point::new(x, y), state).unwrap());
    let given = Pattern { cells, space, rule, generation: 0 };
    Question { given, region, goal, symmetry: Symmetry::default(), most_cells: None }
}

fn all_answers(question: &Question, seeks_fewest: bool) -> BTreeSet<Live> {
    let limits = Limits { deadline: None, settings: Settings::of(EngineChoice::Auto) };
    let mut answers = Answers::new(question, seeks_fewest, limits).unwrap();
    let mut all = BTreeSet::new();
    while let Outcome::Found(pattern) = answers.next().unwrap() {
        let live = question.region.cells().filter(|&cell| pattern.cells.is_alive(cell));
        assert!(all.insert(live.map(|cell| (cell.y, cell.x)).collect()));
    }
    all
}

fn space_of(suffix: &str) -> Space {
    RuleString::space_of(suffix).unwrap()
}

#[test]
fn every_small_grid_has_just_the_parents_that_brute_force_finds() {
    for (suffix, generations) in
        [(":P3,3", 1), (":T3,3", 1), (":P4,2", 2), (":T2,3", 1), (":K3*,2", 1)]
    {
        let space = space_of(suffix);
        let region = space.extent();
        let mut parents = BTreeMap::<_, BTreeSet<_>>::new();
        for grid in all_grids(region) {
            let child = (0..generations).fold(grid.clone(), |it, _| step(&it, Rule::LIFE, space));
            parents.entry(child).or_default().insert(grid);
        }
        for grid in all_grids(region) {
            let asked = question(&grid, 1, Rule::LIFE, space, region, Goal::Parent { generations });
            assert_eq!(
                all_answers(&asked, false),
                parents.remove(&grid).unwrap_or_default(),
                "{suffix} {grid:?}"
            );
        }
    }
}

#[test]
fn parents_match_brute_force_under_any_rule_symmetry_or_population_limit() {
    let region = Rect::new(Point::ORIGIN, Size::new(3, 3));
    for (rule, seed) in Rule::samples(6).zip(0..) {
        let space =
            [":P3,3", ":T3,3", ""].map(space_of)[seed as usize % if rule.has_b0() { 2 } else { 3 }];
        let child = step(&all_grids(region).nth(mix(1, seed) as usize % 512).unwrap(), rule, space);
        let expected =
            BTreeSet::from_iter(all_grids(region).filter(|it| step(it, rule, space) == child));
        let those = |keeps: &dyn Fn(&Live) -> bool| {
            BTreeSet::from_iter(expected.iter().filter(|it| keeps(it)).cloned())
        };
        let asked = || question(&child, 1, rule, space, region, Goal::Parent { generations: 1 });
        let fewest = expected.iter().map(Live::len).min().unwrap();
        assert_eq!(all_answers(&asked(), false), expected, "{rule}");
        assert_eq!(all_answers(&asked(), true), those(&|it| it.len() == fewest), "{rule}");
        let limited = Question { most_cells: Some(4), ..asked() };
        assert_eq!(all_answers(&limited, false), those(&|it| it.len() <= 4), "{rule}");
        let half_turn = Question { symmetry: Symmetry::ALL[1].1, ..asked() };
        let is_symmetric = |it: &Live| it.iter().all(|&(y, x)| it.contains(&(2 - y, 2 - x)));
        assert_eq!(all_answers(&half_turn, false), those(&is_symmetric), "{rule}");
    }
}

#[test]
fn a_small_box_has_just_the_periodic_patterns_that_brute_force_finds() {
    let mut found = 0;
    for (rule, size, period, (x, y)) in [
        ("B3/S23", Size::new(4, 3), 1, (0, 0)),
        ("B3/S23", Size::new(4, 3), 2, (0, 0)),
        ("B3/S23", Size::new(3, 3), 4, (0, 0)),
        ("B2/S", Size::new(3, 4), 1, (1, 0)),
        ("B2/S", Size::new(4, 3), 2, (0, 0)),
        ("B2/S", Size::new(3, 4), 2, (2, 0)),
        ("B2-a/S12", Size::new(3, 3), 4, (0, 0)),
        ("B3/S23:T4,3", Size::new(4, 3), 4, (0, 0)),
    ] {
        let RuleString { rule, space } = rule.parse().unwrap();
        let region = Rect::new(Point::ORIGIN, size);
        let is_answer = |first: &Live| {
            let phases =
                std::iter::successors(Some(first.clone()), |it| Some(step(it, rule, space)));
            let phases = Vec::from_iter(phases.take(period as usize + 1));
            let is_back = |age: i64| {
                let moved = |&(row, column): &(i64, i64)| {
                    (row + y * age / period, column + x * age / period)
                };
                x * age % period == 0 && phases[age as usize] == first.iter().map(moved).collect()
            };
            let is_inside =
                phases.iter().flatten().all(|&(y, x)| region.contains(Point::new(x, y)));
            !first.is_empty() && is_inside && (1..=period).find(|&age| is_back(age)) == Some(period)
        };
        let goal = Goal::Periodic { period: period as u64, shift: Point::new(x, y) };
        let whole = all_grids(region).last().unwrap();
        let answers =
            all_answers(&question(&whole, UNKNOWN_STATE, rule, space, region, goal), false);
        assert_eq!(answers, all_grids(region).filter(is_answer).collect(), "{rule} {period}");
        found += answers.len();
    }
    assert!(found > 50, "{found}");
}

#[test]
fn what_is_no_answer_fails_the_forward_run() {
    let settings = Settings::of(EngineChoice::Auto);
    let region = Rect::new(Point::ORIGIN, Size::new(3, 3));
    let space = Space::Finite(region.size, Topology::Bounded);
    let blinker = Live::from([(1, 0), (1, 1), (1, 2)]);
    let is_answer = |goal| {
        let asked = question(&blinker, 1, Rule::LIFE, space, region, goal);
        asked.is_answer(&asked.given, settings).unwrap()
    };
    assert_eq!([1, 2].map(|generations| is_answer(Goal::Parent { generations })), [false, true]);
    let periodic = |period| is_answer(Goal::Periodic { period, shift: Point::ORIGIN });
    assert_eq!([1, 2, 4].map(periodic), [false, true, false]);
}
