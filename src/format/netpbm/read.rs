//! Reads one Netpbm image: as cells where its format says which live, and otherwise as a picture.

use anyhow::{Result, bail, ensure};

use super::bitmap;
use super::scanner::{ImageHeader, ImageKind, Scanner};
use crate::format::input::Input;
use crate::format::picture::{PictureOptions, PictureReader, Pixels, Tone};
use crate::format::values::{PIECE, ValueGrid};
use crate::format::{Declarations, Document, Format, ReadOptions};
use crate::world::{Cells, Grid, Point, Rect};

pub fn read(
    input: &mut Input,
    options: ReadOptions,
    pictures: &mut PictureReader,
) -> Result<Document> {
    let mut scanner = Scanner { input, declared: Declarations::default(), legend: None };
    let header = scanner.read_header()?;
    let (format, usual) = match header.kind {
        ImageKind::Bitmap => (Format::Pbm, Some(Tone::Dark)),
        ImageKind::Grey => (Format::Pgm, Some(Tone::Light)),
        ImageKind::Colour => (Format::Picture, None),
    };
    let PictureOptions { cell_size, foreground, threshold } = options.picture;
    let is_as_usual = cell_size.is_none() && foreground.is_none_or(|tone| Some(tone) == usual);
    let cells = match header.kind {
        ImageKind::Bitmap if is_as_usual => bitmap::read(&mut scanner, header)?.into(),
        ImageKind::Grey if is_as_usual && threshold.is_none() => {
            read_values(&mut scanner, header, options.states.unwrap_or(2))?
        }
        _ => {
            let pixels = read_pixels(&mut scanner, header)?;
            scanner.end_image(header)?;
            let document = pictures.document(&pixels, scanner.legend.as_ref(), usual, options)?;
            return Ok(Document { format, ..document });
        }
    };
    scanner.end_image(header)?;
    if format == Format::Pgm && scanner.declared.credits.lines().next().is_some() {
        scanner.declared.annotations.lose("comments");
    }
    let frame = Some(Rect::new(Point::ORIGIN, header.size));
    Ok(Document { frame, ..scanner.declared.into_document(format, cells) })
}

/// Reads a PGM whose values are dead and alive, or states.
fn read_values(scanner: &mut Scanner, header: ImageHeader, states: u16) -> Result<Cells> {
    let mut grid = ValueGrid::new(header.size, states)?;
    let mut numbers = Vec::new();
    while let count @ 1.. = grid.next_piece() {
        let y = grid.next_cell().y as u64;
        let pushed = if header.is_raw && header.most == 255 {
            let bytes = scanner.input.peek_bytes(count)?.get(..count);
            let pushed = grid.push_bytes(bytes.ok_or_else(|| header.cut_off(y))?);
            scanner.input.skip_data(count);
            pushed
        } else {
            read_numbers(scanner, header, count, y, &mut numbers)?;
            grid.push(numbers.iter().map(|&number| number.into()))
        };
        if let Err(bad) = pushed {
            let remedy = "split light from dark with --threshold 0.5";
            bail!(bad.error(&format!("pixel {}", bad.at), remedy));
        }
    }
    Ok(grid.finish())
}

fn read_pixels(scanner: &mut Scanner, header: ImageHeader) -> Result<Pixels> {
    let mut pixels = Pixels::with_room_for(header.size)?;
    if header.kind == ImageKind::Bitmap {
        add_bitmap(&bitmap::read(scanner, header)?, &mut pixels);
        return Ok(pixels);
    }
    let channels = if header.kind == ImageKind::Colour { 3 } else { 1 };
    let width = header.size.width as usize;
    let mut numbers = Vec::new();
    for y in 0..header.size.height {
        for x in (0..width).step_by(PIECE) {
            read_numbers(scanner, header, channels * PIECE.min(width - x), y, &mut numbers)?;
            numbers.chunks_exact(channels).for_each(|pixel| pixels.push(pixel, header.most));
        }
    }
    Ok(pixels)
}

/// A set bit is black.
fn add_bitmap(grid: &Grid, pixels: &mut Pixels) {
    for y in 0..grid.height() {
        (0..grid.width()).for_each(|x| pixels.push(&[u16::from(!grid.is_alive(x, y))], 1));
    }
}

/// Replaces `numbers` with the next `count` of row `y`.
fn read_numbers(
    scanner: &mut Scanner,
    header: ImageHeader,
    count: usize,
    y: u64,
    numbers: &mut Vec<u16>,
) -> Result<()> {
    let most = header.most;
    numbers.clear();
    if !header.is_raw {
        let expected = format!("a value from 0 to {most}");
        for _ in 0..count {
            ensure!(scanner.skip_comments()?.is_some(), header.cut_off(y));
            numbers.push(scanner.read_number(0..=most.into(), &expected)? as u16);
        }
        scanner.input.mark_data();
        return Ok(());
    }
    let length = if most > 255 { 2 * count } else { count };
    let bytes = scanner.input.peek_bytes(length)?.get(..length).ok_or_else(|| header.cut_off(y))?;
    match most > 255 {
        true => numbers.extend(bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair))),
        false => numbers.extend(bytes.iter().map(|&byte| u16::from(byte))),
    }
    scanner.input.skip_data(length);
    let highest = numbers.iter().copied().max().unwrap_or(0);
    let row = y + 1;
    ensure!(
        highest <= most,
        "row {row}: found {highest}, and the header says that white is {most}; mend the header"
    );
    Ok(())
}
