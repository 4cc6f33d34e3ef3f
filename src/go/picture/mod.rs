//! A game as a picture: a wooden board in SVG, alone or in a page that steps through the game.
//!
//! ImageMagick draws gradients black and knows little CSS, so there are only plain shapes here, each
//! with its flat colours in its own attributes. It also outlines in black whatever the root does not
//! give `stroke="none"`.

mod board;
mod caption;
mod figures;
mod frame;
mod markup;
mod numbered;
mod page;

use std::io::{self, Write};

pub use self::numbered::{MoveRange, write_numbered};
pub use self::page::write_page;
use super::Record;

pub fn write_svg(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let footer = caption::footer(record, frame::width(record));
    let moves = record.game().turns().len();
    frame::write(out, record, moves, &footer, |out| markup::write_marked_position(out, record))
}
