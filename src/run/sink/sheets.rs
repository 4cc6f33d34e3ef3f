//! Each frame as numbers for a spreadsheet, in a file whose name ends in .csv or .tsv.

use std::ops::ControlFlow;

use super::grids::{Grids, Headings};
use super::interface::Sink;
use crate::format::{Format, Notation, Separator};
use crate::pattern::{Crop, Pattern};
use crate::run::failure::Failure;
use crate::run::item::{Item, Provenance};
use crate::run::runner::Runner;
use crate::run::target::Sheet;

pub struct Sheets {
    sheet: Sheet,
    grids: Grids,
}

impl Sheets {
    pub fn new(sheet: Sheet, headings: Headings, crop: Crop) -> Self {
        Self { sheet, grids: Grids::new(Some(Format::Text), None, headings, crop) }
    }
}

impl Sink for Sheets {
    fn admit(&mut self, runner: &mut Runner, item: &Item) -> Result<(), Failure> {
        self.grids.admit(runner, item)
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let mut input = input.clone();
        input.style.notation = notation(self.sheet, &input.style.notation);
        self.grids.write(runner, frame, &input)
    }
}

/// Chooses the notation for the sheet, given the input's `own` notation.
pub fn notation(sheet: Sheet, own: &Notation) -> Notation {
    let delimiter = match (sheet, own.separator) {
        (Sheet::Tsv, _) => '\t',
        // In much of the world, that is what a spreadsheet expects of CSV.
        (Sheet::Csv, Separator::Field { delimiter: ';', .. }) => ';',
        (Sheet::Csv, _) => ',',
    };
    Notation::of('1', '0', Separator::Field { delimiter, padded: false })
}
