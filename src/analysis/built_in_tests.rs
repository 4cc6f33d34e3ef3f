//! Proves what the list of built-in patterns says of each.

use super::{Analyst, name_of_object};
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::format::library::{self, BuiltInPattern};
use crate::pattern::Pattern;
use crate::rule::RuleString;
use crate::world::{Point, Space};

/// `Analyst` proves nothing of these, so their populations are held to those that bgolly gives.
const UNPROVED: [&str; 2] = ["spacefiller", "replicator"];

fn pattern_of(entry: &BuiltInPattern) -> Pattern {
    let document = entry.document().unwrap();
    let cells = document.cells;
    let rule = document.rule.unwrap();
    Pattern { cells, space: Space::Plane, rule, generation: 0 }
}

#[test]
fn each_kind_period_apgcode_and_lifespan_is_proved() {
    let mut analyst = Analyst::new(Settings::of(EngineChoice::Auto));
    for entry in library::all().filter(|entry| !UNPROVED.contains(&entry.name)) {
        let BuiltInPattern { name, kind, period, apgcode, about, .. } = *entry;
        let found = analyst.describe(&pattern_of(entry), 40_000).unwrap();
        assert_eq!(
            (found.fate.kind.to_string().as_str(), found.fate.period, found.apgcode.as_deref()),
            (kind, period, apgcode),
            "{name}"
        );
        let stated = about.split_once("lasts ").and_then(|(_, rest)| rest.split([' ', ';']).next());
        let lifespan = found.fate.lifespan.filter(|&lifespan| lifespan > 0);
        assert_eq!(stated.map(|digits| digits.parse().unwrap()), lifespan, "{name}");
    }
}

#[test]
fn the_rest_grow_in_step_with_their_periods() {
    // The cells gained in each of six steps. A step is a period, or else 12 generations.
    let gains = |name: &str, start: u64| {
        let entry = library::find(name).unwrap();
        assert_eq!((entry.kind, entry.apgcode), ("grows", None), "{name}");
        let mut run = Simulation::new(pattern_of(entry), Settings::of(EngineChoice::Auto));
        run.advance(start).unwrap();
        [(); 6].map(|()| {
            let before = run.summary().population as i64;
            run.advance(entry.period.unwrap_or(12)).unwrap();
            run.summary().population as i64 - before
        })
    };
    let [spacefiller, replicator] = UNPROVED;
    assert_eq!(gains(spacefiller, 4), [50, 58, 66, 74, 82, 90]);
    // It has 12 cells. After 12n generations there are 2^k copies, where n has k ones in binary.
    assert_eq!(gains(replicator, 0), [12, 0, 24, -24, 24, 0]);
}

#[test]
fn each_name_finds_its_own_pattern_at_the_origin() {
    assert!(library::all().count() >= 70);
    let other_rule = "B/S".parse::<RuleString>().unwrap().rule;
    for entry in library::all() {
        for name in entry.names() {
            let loosely = name.to_uppercase().replace([' ', '-', '\''], "_");
            assert_eq!(library::find(&loosely).unwrap().name, entry.name);
        }
        let Pattern { cells, rule, .. } = pattern_of(entry);
        assert_eq!(cells.summary().live_box.unwrap().corner, Point::ORIGIN, "{}", entry.name);
        if let Some(apgcode) = entry.apgcode {
            assert_eq!(name_of_object(apgcode, rule), Some(entry.name));
            assert_eq!(name_of_object(apgcode, other_rule), None);
        }
    }
}
