//! `--rotate all`: an input in each of its different orientations.

use anyhow::Result;

use super::item::Item;
use crate::pattern::Arrangement;
use crate::world::Orientation;

/// A report's columns for an orientation. Given to `--flip` and `--rotate`, their values make it again.
pub const COLUMNS: [&str; 2] = ["flip", "rotate"];

/// Places the item in the four turns, and then in those of its mirror image. A result that is the
/// same as an earlier one is left out.
pub fn each_orientation(
    item: &Item,
    arrangement: &Arrangement,
    place: fn(Box<Item>, &Arrangement) -> Result<Box<Item>>,
) -> std::vec::IntoIter<Result<Box<Item>>> {
    let mut all = Vec::<Result<Box<Item>>>::new();
    for (flips, quarters) in (0..8).map(|number| (number >= 4, number % 4)) {
        let angle = 90 * quarters as u64;
        // With a turn in each, even one that does nothing, all are centred in the same way.
        let turn = Orientation::quarter_turns(quarters);
        let turns = flips.then_some(Orientation::FLIP_X).into_iter().chain([turn]).collect();
        let turned = || {
            let mut item = item.try_clone()?;
            let provenance = &mut item.provenance;
            let flip = if flips { "flip x, " } else { "" };
            provenance.origin = provenance.origin.clone().swept(format!("{flip}rotate {angle}"));
            provenance
                .swept
                .extend(COLUMNS.into_iter().zip([flips.then_some("x").into(), angle.into()]));
            let item = place(item, &Arrangement { turns, ..arrangement.clone() })?;
            for earlier in all.iter().flatten().map(|earlier| &earlier.pattern) {
                if earlier.space == item.pattern.space
                    && earlier.cells.is_same_as(&item.pattern.cells)?
                {
                    return Ok(None);
                }
            }
            anyhow::Ok(Some(item))
        };
        let turned = turned().transpose();
        all.extend(turned);
    }
    all.into_iter()
}
