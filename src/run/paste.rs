//! The cells that are pasted onto every input, and where they go.

use std::iter;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::item::{Item, Provenance};
use super::ranges::Places;
use crate::pattern::PasteMode;
use crate::world::{Cells, Point};

pub struct Paste {
    places: Places,
    /// If the source holds several grids, they are swept too.
    grids: Vec<Cells>,
    mode: PasteMode,
    /// These name the columns of x, y and the grid's number, if they are swept.
    columns: [Option<&'static str>; 3],
}

/// The value that a paste has in each of its ranges, in the order of its columns.
type Choice = [i64; 3];

impl Paste {
    /// The first swept paste has the columns `paste_x` and so on, and the second `paste2_x`.
    pub fn new(places: Places, grids: Vec<Cells>, mode: PasteMode, earlier: &[Self]) -> Self {
        let number = match earlier.iter().filter(|paste| paste.columns().next().is_some()).count() {
            0 => String::new(),
            count => (count + 1).to_string(),
        };
        let ranges = [("x", places.is_swept), ("y", places.is_swept), ("n", grids.len() > 1)];
        let columns = ranges
            .map(|(name, is_swept)| is_swept.then(|| &*format!("paste{number}_{name}").leak()));
        Self { places, grids, mode, columns }
    }

    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.columns.into_iter().flatten()
    }

    fn ranges(&self) -> [RangeInclusive<i64>; 3] {
        [self.places.x.clone(), self.places.y.clone(), 1..=self.grids.len() as i64]
    }

    /// Adds the swept values to what is known of a grid.
    fn record(&self, choice @ [x, y, number]: Choice, provenance: &mut Provenance) {
        let values = self.columns.into_iter().zip(choice);
        provenance.swept.extend(values.filter_map(|(name, value)| Some((name?, value.into()))));
        let which = match self.columns {
            [None, _, None] => return,
            [.., None] => format!("paste {x},{y}"),
            _ => format!("paste {x},{y} of grid {number}"),
        };
        provenance.origin = provenance.origin.clone().swept(which);
    }
}

/// The item with the pastes on it, in every way that their ranges allow. The first x changes fastest.
pub fn each_pasting(
    item: Box<Item>,
    pastes: &Arc<[Paste]>,
) -> impl Iterator<Item = Result<Box<Item>>> + Send + use<> {
    let pastes = Arc::clone(pastes);
    let ranges = Vec::from_iter(pastes.iter().flat_map(Paste::ranges));
    let first = Vec::from_iter(ranges.iter().map(|range| *range.start()));
    let all = iter::successors(Some(first), move |last| {
        // As on an odometer, the values before the one that advances start again.
        let advancing = last.iter().zip(&ranges).position(|(value, range)| value < range.end())?;
        let restarted = ranges[..advancing].iter().map(|range| *range.start());
        Some(restarted.chain([last[advancing] + 1]).chain(last[advancing + 1..].to_vec()).collect())
    });
    all.map(move |values: Vec<i64>| {
        let chosen = pastes.iter().zip(values.as_chunks().0.iter().copied());
        let mut item = item.try_clone().with_context(|| item.provenance.origin.clone())?;
        let Item { pattern, provenance } = &mut *item;
        chosen.clone().for_each(|(paste, choice)| paste.record(choice, provenance));
        let pasted = chosen.into_iter().try_for_each(|(paste, [x, y, number])| {
            pattern.paste(&paste.grids[number as usize - 1], Point::new(x, y), paste.mode)
        });
        pasted.and_then(|()| pattern.check_cells()).with_context(|| provenance.origin.clone())?;
        Ok(item)
    })
}
