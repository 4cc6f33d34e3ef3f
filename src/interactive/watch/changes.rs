//! The keys that change what is running: a new soup, another rule, and the edges.

use anyhow::Result;

use super::status::Trend;
use super::{Overlay, Viewer};
use crate::interactive::timeline::Edit;
use crate::pattern::Pattern;
use crate::rule::RuleString;
use crate::world::{Cells, Point, Rect, Size, Space};

/// Each of these rules turns a soup into something worth watching, and none has B0.
const RULES: [&str; 12] = [
    "Life",
    "HighLife",
    "Day & Night",
    "2x2",
    "Morley",
    "Pedestrian Life",
    "Diamoeba",
    "Anneal",
    "Coral",
    "Maze",
    "Walled Cities",
    "Seeds",
];

const SOUP_ON_THE_PLANE: Size = Size::new(32, 32);

impl Viewer<'_> {
    /// Keeps the rule and the space.
    pub(super) fn new_soup(&mut self) -> Result<()> {
        let Pattern { space, rule, .. } = *self.player.timeline.present()?;
        let (grid, seed) = self.host.random(match space {
            Space::Finite(size, _) => size,
            Space::Plane => SOUP_ON_THE_PLANE,
            Space::Tube(tube) => tube.section(Rect::new(Point::ORIGIN, SOUP_ON_THE_PLANE)).size,
        })?;
        let corner = if let Space::Tube(tube) = space {
            tube.section(Rect::default()).corner
        } else {
            Point::ORIGIN
        };
        let soup =
            Pattern { cells: Cells::from(grid).translated(corner)?, space, rule, generation: 0 };
        self.start = soup.frame();
        self.player.restart(soup);
        self.cached_summary = None;
        self.scene = None;
        self.trend = Trend::default();
        self.style.credits = Default::default();
        self.follow();
        self.overlay = Some(Overlay::Notice(format!("seed {seed}")));
        Ok(())
    }

    /// Goes so many places along the list of rules. From a rule that is not in it, goes to Life.
    pub(super) fn change_rule(&mut self, places: isize) -> Result<()> {
        let present = self.player.timeline.present()?.rule;
        let is_present = |name: &&str| name.parse().is_ok_and(|it: RuleString| it.rule == present);
        let next = |at: usize| (at as isize + places).rem_euclid(RULES.len() as isize) as usize;
        let name = RULES[RULES.iter().position(is_present).map_or(0, next)];
        let rule = name.parse::<RuleString>()?.rule;
        self.player.timeline.set_rule(rule)?;
        self.overlay = Some(Overlay::Notice(format!("{name}, {rule}")));
        Ok(())
    }

    pub(super) fn toggle_wrapping(&mut self) -> Result<()> {
        let space = self.player.timeline.present()?.space.rewrapped()?;
        self.player.timeline.edit(Edit::Space(space))?;
        self.overlay = Some(Overlay::Notice(space.name()));
        Ok(())
    }
}
