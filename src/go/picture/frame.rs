//! Lays a picture out: the players, the board below them, and lines of text below that.

use std::io::{self, Write};

use super::board;
use super::caption::{self, CaptionLine};
use crate::go::Record;

/// A small board is centred in this width, which the caption needs.
const NARROWEST: i32 = 480;

pub fn width(record: &Record) -> i32 {
    board::extent(record.game().shape()).0.max(NARROWEST)
}

/// The players are shown as they stand after so many `moves`.
pub fn write(
    out: &mut dyn Write,
    record: &Record,
    moves: usize,
    footer: &[CaptionLine],
    write_stones: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let shape = record.game().shape();
    let width = width(record);
    let (board_width, board_height) = board::extent(shape);
    let footer_top = caption::HEADER_HEIGHT + board_height;
    let height = footer_top + caption::height(footer);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke="none" role="img">"#
    )?;
    caption::write_title(out, record, moves)?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#23211f"/>"##)?;
    caption::write_header(out, record, moves, width)?;
    let left = (width - board_width) / 2;
    writeln!(out, r#"<g transform="translate({left},{})">"#, caption::HEADER_HEIGHT)?;
    board::write_empty(out, shape)?;
    writeln!(out, r#"<g class="position">"#)?;
    write_stones(out)?;
    writeln!(out, "</g>\n</g>")?;
    caption::write_footer(out, footer, width, footer_top)?;
    writeln!(out, "</svg>")
}
