//! Settles an ordinary soup quickly, which is nearly all the work of a census or of a sweep of `info`.
//!
//! `Soup` gives the ash as clusters that never meet, and the same few turn up all the time. Each is
//! taken apart and proved once, as any other ash is, and after that it is looked up by its rows.

use super::lifespan::Ash;
use super::objects::ash::Attempt;
use super::objects::object::Object;
use super::objects::orbit_cache::OrbitCache;
use super::proofs::Question;
use super::work::{Work, if_proved};
use crate::engine::{CellList, Cluster, EngineChoice, Settings, Soup, SoupAsh, TooLarge};
use crate::pattern::Pattern;
use crate::world::{Point, QuickMap, Space, Stop, remember};

/// The table starts afresh when it has so many clusters, so that memory stays flat.
const MOST_CLUSTERS: usize = 4096;
/// A cluster is given so much work for its proof.
const WORK: u64 = 1_000_000;

/// Settles soups of one rule.
#[derive(Default)]
pub struct Soups {
    soup: Option<Soup>,
    /// The objects of each cluster, with its corner at the origin.
    clusters: QuickMap<Vec<u64>, Vec<Object>>,
}

impl Soups {
    /// Gives the ash, and for `Question::Fate` any lifespan. It is `None` if the pattern is no small
    /// soup, or takes more than this method to prove.
    pub fn settle(
        &mut self,
        pattern: &Pattern,
        cap: u64,
        question: Question,
        orbit_cache: &mut OrbitCache,
        settings: Settings,
    ) -> Result<Option<(Ash, Option<u64>)>, Stop> {
        if pattern.space != Space::Plane || settings.choice != EngineChoice::Auto {
            return Ok(None);
        }
        let live = pattern.cells.summary().live_box;
        let Some(live) = live.filter(|live| {
            live.size.width.max(live.size.height) <= Soup::LONGEST_SIDE
                && live.corner.x.abs().max(live.corner.y.abs()) < Point::FURTHEST / 2
        }) else {
            return Ok(None);
        };
        let soup = match &mut self.soup {
            Some(soup) => soup,
            none => none.insert(Soup::new(pattern.rule, settings)?),
        };
        let settled = soup.settle(pattern.cells.view(live), cap, question == Question::Fate)?;
        let Some(SoupAsh { generation, lifespan, mut clusters }) = settled else { return Ok(None) };
        let mut objects = Vec::with_capacity(64);
        loop {
            let Cluster { rows, corner, age } = match clusters.next_cluster() {
                Ok(Some(cluster)) => cluster,
                Ok(None) => break,
                Err(TooLarge) => return Ok(None),
            };
            let placed = |object: &Object| Object {
                origin: object.origin + corner,
                birth: Some(-age),
                ..object.clone()
            };
            if let Some(known) = self.clusters.get(rows) {
                objects.extend(known.iter().map(placed));
                continue;
            }
            let work = Work { left: WORK, monitor: settings.monitor };
            let mut attempt =
                Attempt { orbit_cache, longest_period: Soup::LONGEST_PERIOD, work, states: None };
            let Some(found) = if_proved(attempt.ash(&CellList::of_rows(rows)?))? else {
                return Ok(None);
            };
            objects.extend(found.iter().map(placed));
            if self.clusters.len() == MOST_CLUSTERS {
                self.clusters.clear();
            }
            remember(&mut self.clusters, rows.to_vec(), found)?;
        }
        Ok(Some((Ash { objects, generation, corner: Point::ORIGIN }, lifespan)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Analyst, Detail, Finding};
    use crate::rule::{Rule, RuleString};
    use crate::world::{Cells, Density, Grid, Size, soup};

    fn on_plane(grid: Grid, rule: Rule) -> Pattern {
        let cells = Cells::from(grid).translated(Point::new(-70, 3)).unwrap();
        Pattern { cells, space: Space::Plane, rule, generation: 5 }
    }

    fn settles_quickly(pattern: &Pattern, cap: u64) -> bool {
        let cache = &mut OrbitCache::new(pattern.rule);
        let settings = Settings::of(EngineChoice::Auto);
        Soups::default().settle(pattern, cap, Question::Fate, cache, settings).unwrap().is_some()
    }

    #[test]
    fn a_soup_has_the_objects_and_the_lifespan_that_the_general_proof_finds() {
        for (rule, count) in [("B3/S23", 40), ("B3/S2-i34q", 40), ("B36/S23", 15)] {
            let rule = rule.parse::<RuleString>().unwrap().rule;
            let mut analysts =
                [EngineChoice::Auto, EngineChoice::Tiles].map(|it| Analyst::new(Settings::of(it)));
            let soups =
                (0..count).map(|seed| soup(Size::new(16, 16), seed, Density::HALF).unwrap());
            let quick =
                soups.map(|grid| on_plane(grid, rule)).filter(|it| settles_quickly(it, 100_000));
            let mut compared = 0;
            for soup in quick {
                let [found, expected] = analysts.each_mut().map(|analyst| {
                    let mut codes = analyst.census(&soup, 100_000, Detail::Codes).unwrap().codes;
                    codes.sort();
                    let description = analyst.describe(&soup, 100_000).unwrap();
                    (codes, description.fate, description.final_population)
                });
                assert_eq!(found, expected, "{soup:?}");
                let Finding { fate, end, .. } = analysts[0].examine(&soup, 100_000).unwrap();
                let mut run = analysts[1].run_to(&soup, fate.lifespan.unwrap()).unwrap();
                if let Some(end) = end {
                    assert_eq!(&end.pattern(&soup).unwrap(), run.pattern().unwrap());
                    compared += 1;
                }
            }
            assert!(compared > count * 4 / 5, "{rule}: {compared}");
        }
    }

    #[test]
    fn what_goes_on_changing_or_is_too_wide_to_follow_is_left_to_the_general_proof() {
        let r_pentomino = ".OO/OO./.O.";
        let lwss = ".O..O/O..../O...O/OOOO.";
        let switch_engine = "......O./....O.OO/....O.O./....O.../..O...../O.O.....";
        let blocks = format!("{0}/{0}", "OO.".repeat(20));
        for (picture, cap, is_quick) in [
            (r_pentomino, 1000, false),
            (r_pentomino, 2000, true),
            (lwss, 99, true),
            ("OOOOOOOOOO", 999, true),
            (switch_engine, 99_999, false),
            (&blocks, 99, false),
        ] {
            let pattern = on_plane(Grid::drawn(picture), Rule::LIFE);
            assert_eq!(settles_quickly(&pattern, cap), is_quick, "{picture}");
        }
    }
}
