//! The colours of a rule's states: its own where it has them, and otherwise the theme's.

use super::theme::{Rgb, Theme, blend};
use crate::rule::{Family, Rule};

/// Players of History and Super know their first states by these colours.
const MARKS: [Rgb; 6] =
    [[0, 255, 0], [0, 0, 128], [216, 255, 216], [255, 0, 0], [255, 255, 0], [96; 3]];

/// A colour for each state. A rule of two states has none of its own, unless its file gives them.
pub fn state_colours(rule: Rule, theme: &Theme) -> Option<Vec<Rgb>> {
    let own = match rule.family() {
        Family::File(file) => file.colours.clone(),
        Family::Marked(..) => [None].into_iter().chain(MARKS.map(Some)).collect(),
        _ => Vec::new(),
    };
    let last = (rule.states() - 1) as u8;
    let usual = |state: u8| match (state, rule.family()) {
        (0, _) => theme.ground,
        (1, _) => theme.live,
        (_, Family::File(_) | Family::Marked(..)) => hue(state),
        _ => blend(
            theme.trail,
            blend(theme.live, theme.trail, 1, 2),
            last - state,
            (last - 2).max(1),
        ),
    };
    let colour =
        |state: u8| own.get(usize::from(state)).copied().flatten().unwrap_or_else(|| usual(state));
    (last > 1 || own.iter().any(Option::is_some)).then(|| (0..=last).map(colour).collect())
}

/// Each is a golden angle round the colour wheel from the last, which keeps neighbours apart.
fn hue(state: u8) -> Rgb {
    [0, 120, 240].map(|primary: u32| {
        let distance = ((u32::from(state) * 137 + primary) % 360).abs_diff(180).clamp(60, 120);
        (64 + (distance - 60) * 191 / 60) as u8
    })
}
