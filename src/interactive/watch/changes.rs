//! The keys that change what is running: a new soup, another rule, and the edges.

use anyhow::{Result, bail};

use super::status::Trend;
use super::{Overlay, Viewer};
use crate::interactive::timeline::Edit;
use crate::world::{Pattern, RuleString, Size, Space, Topology};

/// Each of these makes something worth watching of a soup, and none has B0.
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
        })?;
        let soup = Pattern { cells: grid.into(), space, rule, generation: 0 };
        self.start = soup.frame();
        self.player.restart(soup);
        (self.cached_summary, self.scene, self.trend) = (None, None, Trend::default());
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
        let (size, edges) = match self.player.timeline.present()?.space {
            Space::Finite(size, Topology::Bounded) => (size, Topology::Torus),
            Space::Finite(size, _) => (size, Topology::Bounded),
            Space::Plane => bail!("the plane has no edges to join; start again with --size WxH"),
        };
        self.player.timeline.edit(Edit::Space(Space::Finite(size, edges)))?;
        self.overlay = Some(Overlay::Notice(format!("{size} {}", edges.name())));
        Ok(())
    }
}
