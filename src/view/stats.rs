//! The population and the live cells' box, one CSV row a grid.

use std::io::{self, Write};

use super::escape::csv_field;
use crate::world::{Generation, Rect, Summary};

/// The header waits for the first row, so a run that fails at once writes nothing.
#[derive(Default)]
pub struct StatsTable {
    has_header: bool,
}

impl StatsTable {
    pub fn write_row(
        &mut self,
        out: &mut dyn Write,
        source: &str,
        generation: Generation,
        summary: Summary,
    ) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            writeln!(out, "source,generation,population,x,y,width,height")?;
        }
        let (source, population) = (csv_field(source), summary.population);
        let Rect { corner, size } = summary.live_box.unwrap_or_default();
        writeln!(
            out,
            "{source},{generation},{population},{},{},{},{}",
            corner.x, corner.y, size.width, size.height,
        )
    }
}
