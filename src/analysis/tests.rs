//! The proofs at their boundaries, held to what happens when the cells are simply stepped.

use std::rc::Rc;

use super::cycles::search::SearchOutcome;
use super::objects::ash::{Attempt, Group};
use super::objects::encounters::encounters;
use super::objects::hull::{Hull, Velocity};
use super::objects::isolated::repetition;
use super::objects::meeting::Apart;
use super::objects::object::Object;
use super::objects::orbit_cache::OrbitCache;
use super::work::{OVERHEAD, Work, if_proved};
use crate::engine::{CellList, EngineChoice, Monitor, Settings};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Grid, Point, Rect, Stop};

const BLOCK: &str = "OO/OO";
const GLIDER: &str = ".O./..O/OOO";
const MOST_WORK: u64 = 1 << 22;

fn drawn(picture: &str, x: i64, y: i64) -> Vec<Point> {
    CellList::of(Grid::drawn(picture).view()).unwrap().moved(Point::new(x, y)).collect()
}

fn attempt(orbit_cache: &mut OrbitCache) -> Attempt<'_> {
    let work = Work { left: MOST_WORK, monitor: Monitor::new(false) };
    Attempt { orbit_cache, longest_period: 64, work, states: None }
}

fn objects(cells: Vec<Point>) -> Vec<Object> {
    let groups =
        attempt(&mut OrbitCache::new(Rule::LIFE)).clusters(&CellList::collect(cells).unwrap());
    groups.unwrap().iter().filter_map(Group::object).collect()
}

#[test]
fn two_objects_are_proved_apart_exactly_if_they_never_disturb_each_other() {
    let far = 1 << 59;
    let orbit_cache = &mut OrbitCache::new(Rule::LIFE);
    for other in [BLOCK, "OOO", "OOO/O../.O.", "OOO/..O/.O.", GLIDER] {
        for (x, y) in (-9..20).flat_map(|x| [(x, 4), (x, 9)]) {
            let cells = [drawn(GLIDER, far, far), drawn(other, far + x, far + y)];
            let objects = cells.map(objects).concat();
            let at = |time| {
                CellList::collect(objects.iter().flat_map(|one| one.cells_at(time))).unwrap()
            };
            let is_apart = (0..80).all(|time| at(time).next(Rule::LIFE).unwrap() == at(time + 1));
            let claim = Apart { objects: &objects, from: 0, engine_until: None, rule: Rule::LIFE };
            let proof = if_proved(claim.prove(&mut attempt(orbit_cache).work)).unwrap();
            assert_eq!(proof.is_some(), is_apart, "{other} at {x},{y}");
        }
    }
}

#[test]
fn hulls_are_within_reach_from_and_until_the_very_generation() {
    let cell = |x, y, velocity| Hull::new(Rect::around([Point::new(x, y)]).unwrap(), 0, velocity);
    let [rest, east, west] = [0, 2, -2].map(|x| Velocity::new(Point::new(x, 0), 7));
    let far = 7 << 56;
    assert_eq!(cell(0, 0, east).encounter(&cell(5, 2, rest), 0), Some(11..25));
    assert_eq!(cell(0, 0, west).encounter(&cell(-6, -2, rest), 0), Some(14..29));
    assert_eq!(cell(0, 0, east).encounter(&cell(1 << 57, 0, rest), 0), Some(far - 7..far + 8));
    assert_eq!(cell(0, 0, east).encounter(&cell(5, 3, rest), 0), None);
    assert_eq!(cell(0, 0, east).encounter(&cell(5, 2, rest), 25), None);

    // A rake goes east from the origin, and its ships fly south-east and fill a wedge.
    let ship = cell(0, 0, Velocity::new(Point::new(1, 1), 4));
    for step in [1, 10] {
        let misses = |x, y| cell(x, y, rest).misses_stream(&ship, 0, Point::new(step, 0), 2 * step);
        for (x, y, step_x, step_y) in
            [(1 << 59, -2, 0, -1), (1 << 59, (1 << 59) + 4, 0, 1), (-2, 0, -1, 0)]
        {
            assert!(!misses(x, y) && misses(x + step_x, y + step_y), "{x},{y}");
        }
    }
}

#[test]
fn ships_of_different_periods_can_have_one_velocity() {
    let velocity = |x, y, period| Velocity::new(Point::new(x, y), period);
    assert!(velocity(-2, 0, 4) == velocity(-10, 0, 20) && velocity(0, 0, 15) == velocity(0, 0, 1));
    assert!(velocity(2, 1, 6) != velocity(1, 0, 3));
}

#[test]
fn a_gun_is_proved_to_grow_only_if_its_gliders_stay_out_of_reach_of_a_distant_block() {
    let gun = "........................O.........../......................O.O.........../\
               ............OO......OO............OO/...........O...O....OO............OO/\
               OO........O.....O...OO............../OO........O...O.OO....O.O.........../\
               ..........O.....O.......O.........../...........O...O..................../\
               ............OO......................";
    let far = 1 << 50;
    let grows = |lane: &i64| {
        let cells = [drawn(gun, 0, 0), drawn(BLOCK, far + lane, far)].concat();
        let orbit_cache = &mut OrbitCache::new(Rule::LIFE);
        if_proved(attempt(orbit_cache).growth(&CellList::collect(cells).unwrap()))
            .unwrap()
            .is_some_and(|(engine, _)| engine.period == 30)
    };
    // On each axis the hulls are within reach over 7.75 cells, which makes 16 diagonal lanes.
    let blocked: Vec<_> = (4..24).filter(|lane| !grows(lane)).collect();
    assert_eq!(blocked, Vec::from_iter(6..22));
}

#[test]
fn the_work_of_finding_encounters_grows_with_the_objects_and_not_with_their_pairs() {
    let pair = |n: i64| [drawn(BLOCK, n % 2, 4 * n), drawn(GLIDER, 20, 9 * n)].concat();
    let objects = objects((0..2000).flat_map(pair).collect());
    let mut work = Work { left: objects.len() as u64, monitor: Monitor::new(false) };
    assert_eq!(if_proved(encounters(&objects, 0, &mut work)).unwrap(), Some(Vec::new()));
}

#[test]
fn the_orbit_cache_charges_the_same_whether_it_remembers_or_has_had_to_forget() {
    let mut orbit_cache = OrbitCache::new(Rule::LIFE);
    let glider = CellList::collect(drawn(GLIDER, 0, 0)).unwrap();
    let [first, remembered, forgotten] = [1 << 30, 1000, 1000].map(|budget| {
        let mut work = Work { left: 100, monitor: Monitor::new(false) };
        let orbit = orbit_cache.orbit(&glider, 4, &mut work).unwrap().unwrap();
        assert_eq!(work.left, 100 - 4 * (5 + OVERHEAD));
        memory::with_budget(budget, || orbit_cache.trim());
        orbit
    });
    assert!(Rc::ptr_eq(&first, &remembered) && !Rc::ptr_eq(&first, &forgotten));
}

#[test]
fn a_cancelled_proof_is_an_error_and_no_verdict() {
    let mut orbit_cache = OrbitCache::new(Rule::LIFE);
    let mut attempt = attempt(&mut orbit_cache);
    attempt.work.monitor.cancel();
    let outcome = if_proved(attempt.ash(&CellList::collect(drawn(BLOCK, 0, 0)).unwrap()));
    assert!(matches!(outcome, Err(Stop::Cancelled)));
}

#[test]
fn only_what_comes_back_whole_within_the_cap_is_a_repetition() {
    let settings = Settings::of(EngineChoice::Auto);
    let find =
        |picture, cap| repetition(Grid::drawn(picture).view(), Rule::LIFE, cap, settings).unwrap();
    assert_eq!(find(GLIDER, 4), SearchOutcome::Found { period: 4, shift: Point::new(1, 1) });
    for (picture, cap) in [(GLIDER, 3), (".OO/OO./.O.", 2000), ("OO", 9)] {
        assert!(matches!(find(picture, cap), SearchOutcome::GaveUp { .. }), "{picture}");
    }
}
