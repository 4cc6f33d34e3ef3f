//! Names the ash of an ordinary soup quickly, which is nearly all the work of a census.
//!
//! `Soup` gives the ash as clusters that never meet, and the same few turn up all the time. Each is
//! taken apart and proved once, as any other ash is, and after that it is looked up by its rows.

use super::split;
use crate::analysis::objects::ash::Attempt;
use crate::analysis::objects::orbit_cache::OrbitCache;
use crate::analysis::work::{WHAT, Work, if_proved};
use crate::engine::{CellList, EngineChoice, Monitor, Settings, Soup, SoupAsh, TooLarge};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Point, QuickMap, Space, Stop};

const GLIDER: &str = "xq4_153";
/// The table starts afresh when it has so many clusters, so that memory stays flat.
const MOST_CLUSTERS: usize = 4096;
/// A cluster is given so much work for its proof.
const WORK: u64 = 100_000;

#[derive(Default)]
pub struct SoupCensus {
    soup: Option<Soup>,
    clusters: QuickMap<Vec<u64>, Vec<String>>,
}

impl SoupCensus {
    /// The apgcodes of the ash, or `None` if it takes more than this method to prove them.
    pub fn codes(
        &mut self,
        pattern: &Pattern,
        cap: u64,
        orbit_cache: &mut OrbitCache,
        settings: Settings,
    ) -> Result<Option<Vec<String>>, Stop> {
        if (pattern.space, pattern.rule, settings.choice)
            != (Space::Plane, Rule::LIFE, EngineChoice::Auto)
        {
            return Ok(None);
        }
        let live = pattern.cells.summary().live_box;
        let Some(live) =
            live.filter(|live| live.size.width.max(live.size.height) <= Soup::LONGEST_SIDE)
        else {
            return Ok(None);
        };
        let soup = match &mut self.soup {
            Some(soup) => soup,
            none => none.insert(Soup::new(settings)?),
        };
        let Some(SoupAsh { gliders, mut clusters }) = soup.settle(pattern.cells.view(live), cap)?
        else {
            return Ok(None);
        };
        let mut codes = vec![GLIDER.to_owned(); gliders];
        loop {
            let rows = match clusters.next_rows() {
                Ok(Some(rows)) => rows,
                Ok(None) => return Ok(Some(codes)),
                Err(TooLarge) => return Ok(None),
            };
            if let Some(known) = self.clusters.get(rows) {
                codes.extend_from_slice(known);
                continue;
            }
            let Some(found) = prove(rows, orbit_cache, settings.monitor)? else { return Ok(None) };
            codes.extend_from_slice(&found);
            if self.clusters.len() == MOST_CLUSTERS {
                self.clusters.clear();
            }
            memory::attempt(WHAT, || self.clusters.try_reserve(1))?;
            self.clusters.insert(rows.to_vec(), found);
        }
    }
}

fn prove(
    rows: &[u64],
    orbit_cache: &mut OrbitCache,
    monitor: &'static Monitor,
) -> Result<Option<Vec<String>>, Stop> {
    let cells = CellList::collect(rows.iter().zip(0..).flat_map(|(&row, y)| {
        (0..64).filter(move |x| row >> x & 1 == 1).map(move |x| Point::new(x, y))
    }))?;
    let rule = orbit_cache.rule;
    let work = Work { left: WORK, monitor };
    let ash = Attempt { orbit_cache, longest_period: Soup::PERIOD, work }.ash(&cells);
    let Some(objects) = if_proved(ash)? else { return Ok(None) };
    let mut codes = Vec::new();
    for object in &objects {
        codes.extend_from_slice(split::codes(&object.orbit, rule, monitor)?);
    }
    Ok(Some(codes))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::analysis::Analyst;
    use crate::world::{Cells, Grid};

    fn on_plane(picture: &str) -> Pattern {
        let cells = Cells::from(Grid::drawn(picture));
        Pattern { cells, space: Space::Plane, rule: Rule::LIFE, generation: 0 }
    }

    fn quickly(census: &mut SoupCensus, pattern: &Pattern, cap: u64) -> Option<Vec<String>> {
        let orbit_cache = &mut OrbitCache::new(Rule::LIFE);
        census.codes(pattern, cap, orbit_cache, Settings::of(EngineChoice::Auto)).unwrap()
    }

    #[test]
    fn a_soup_has_the_objects_that_the_general_proof_finds() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(3);
        let mut census = SoupCensus::default();
        let mut general = Analyst::new(Settings::of(EngineChoice::Tiles));
        for _ in 0..60 {
            let mut row = || (0..16).map(|_| if rng.random() { 'O' } else { '.' }).collect();
            let picture = [(); 16].map(|()| -> String { row() }).join("/");
            let soup = on_plane(&picture);
            let mut found = quickly(&mut census, &soup, 100_000).expect(&picture);
            let mut expected: Vec<_> =
                general.census(&soup, 100_000).unwrap().into_iter().flatten().collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{picture}");
        }
    }

    #[test]
    fn what_goes_on_changing_or_is_too_wide_to_follow_is_left_to_the_general_proof() {
        let census = &mut SoupCensus::default();
        let r_pentomino = ".OO/OO./.O.";
        let lwss = ".O..O/O..../O...O/OOOO.";
        let pentadecathlon = "OOOOOOOOOO";
        let blocks = format!("{0}/{0}", "OO.".repeat(20));
        for (picture, cap) in
            [(r_pentomino, 1000), (lwss, 9999), (pentadecathlon, 999), (&blocks, 99)]
        {
            assert_eq!(quickly(census, &on_plane(picture), cap), None, "{picture}");
        }
        assert_eq!(quickly(census, &on_plane(r_pentomino), 2000).unwrap().len(), 25);
    }
}
