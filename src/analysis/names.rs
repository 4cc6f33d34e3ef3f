//! Gives an object its apgcode.

use crate::engine::CellList;
use crate::format::apgcode::{Encoder, Kind};
use crate::system::memory;
use crate::world::{Point, Stop};

/// The apgcode of an object, given an encoder that has seen each of its phases.
pub fn code(phases: Encoder, period: u64, shift: Point, population: u64) -> String {
    phases.code(match (period, shift) {
        (1, Point::ORIGIN) => Kind::StillLife { population },
        (_, Point::ORIGIN) => Kind::Oscillator { period },
        _ => Kind::Spaceship { period },
    })
}

/// Shows the encoder a phase, after making sure of the byte that it takes for five cells of the box.
pub fn add_phase(encoder: &mut Encoder, cells: &CellList) -> Result<(), Stop> {
    let bytes = cells.summary().live_box.unwrap_or_default().size.cells() / 5;
    memory::reserve(&mut Vec::<u8>::new(), bytes, "this apgcode")?;
    encoder.add_phase(cells);
    Ok(())
}
