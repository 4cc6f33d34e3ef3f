//! A game as a picture: a wooden board in SVG, alone or in a page that keeps itself up to date.

mod board;
mod caption;

use std::io::{self, Write};

use super::Record;

/// A small board is centred in this width, which the caption needs.
const NARROWEST: i32 = 480;

/// This defines the gradients, the figures and the style of each class.
const STYLE: &str = include_str!("style.svg");

/// The picture goes at the marker.
const PAGE: &str = include_str!("page.html");
const MARKER: &str = "<!-- picture -->\n";

pub fn write_svg(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (board_width, board_height) = board::extent(record.game().shape());
    let width = board_width.max(NARROWEST);
    let footer = caption::footer(record, width);
    let footer_top = caption::HEADER_HEIGHT + board_height;
    let height = footer_top + caption::height(&footer);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    caption::write_title(out, record)?;
    out.write_all(STYLE.as_bytes())?;
    writeln!(out, r#"<rect class="table" width="{width}" height="{height}"/>"#)?;
    caption::write_header(out, record, width)?;
    let left = (width - board_width) / 2;
    writeln!(out, r#"<g transform="translate({left} {})">"#, caption::HEADER_HEIGHT)?;
    board::write(out, record)?;
    writeln!(out, "</g>")?;
    caption::write_footer(out, &footer, width, footer_top)?;
    writeln!(out, "</svg>")
}

pub fn write_page(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (before, after) = PAGE.split_once(MARKER).expect("the page has its marker");
    out.write_all(before.as_bytes())?;
    write_svg(out, record)?;
    out.write_all(after.as_bytes())
}
