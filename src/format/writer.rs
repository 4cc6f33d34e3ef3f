//! Writes a pattern in the chosen format, unless it would be absurdly large in it.

use std::io::Write;

use anyhow::{Result, anyhow, ensure};

use super::limits::{MOST_COLUMNS, MOST_ROWS};
use super::notation::Separator;
use super::{
    Credits, Format, Notation, Subject, json, life105, life106, macrocell, pbm, rle, text,
};
use crate::system::memory;
use crate::world::{Grid, LONGEST_SIDE, Rule, WriteError};

pub fn write(out: &mut dyn Write, format: Format, subject: &Subject) -> Result<(), WriteError> {
    check_states(format, subject.rule).map_err(WriteError::Refused)?;
    check_size(format, subject).map_err(WriteError::Refused)?;
    check_sides(format, subject).map_err(WriteError::Refused)?;
    match format {
        Format::Text => text::write(out, &Subject { credits: &Credits::default(), ..*subject }),
        Format::Cells => text::write(out, &Subject { notation: &Notation::default(), ..*subject }),
        Format::Csv => {
            let commas = Separator::Field { delimiter: ',', padded: false };
            write(
                out,
                Format::Text,
                &Subject { notation: &Notation::of('1', '0', commas), ..*subject },
            )
        }
        Format::Json => json::write(out, subject),
        Format::Rle | Format::MCell => rle::write(out, subject),
        Format::Life105 => life105::write(out, subject),
        Format::Life106 | Format::Coordinates => life106::write(out, subject.view),
        Format::Macrocell => macrocell::write(out, subject),
        Format::Pbm => pbm::write(out, subject),
        Format::Apgcode => {
            Err(WriteError::Refused(anyhow!("an apgcode needs the period, which takes an engine")))
        }
    }
}

/// Refuses a format that has only two states, under a rule with more.
pub fn check_states(format: Format, rule: Rule) -> Result<()> {
    let name = match format {
        Format::Cells => "a .cells file",
        Format::Life105 => "Life 1.05",
        Format::Life106 | Format::Coordinates => "Life 1.06",
        Format::Pbm => "PBM",
        Format::Apgcode => "an apgcode",
        _ => return Ok(()),
    };
    let states = rule.states();
    ensure!(
        states == 2,
        "{name} holds only two states, and {rule} has {states}; write it with --to rle, mc or text"
    );
    Ok(())
}

/// Refuses a grid whose sides are too long to be read back.
fn check_sides(format: Format, subject: &Subject) -> Result<()> {
    let size = subject.view.size();
    match format {
        Format::Text | Format::Cells | Format::Json => ensure!(
            size.width <= MOST_COLUMNS && size.height <= MOST_ROWS,
            "text cannot hold a {size} grid, as it has at most {MOST_COLUMNS} columns and {MOST_ROWS} rows; write part of it with --window or all of it with --to rle",
        ),
        Format::Rle | Format::Macrocell if subject.space.is_finite() => ensure!(
            size.width.max(size.height) <= LONGEST_SIDE,
            "a rule's suffix cannot name a {size} grid, as a side is at most {LONGEST_SIDE}; write part of it with --window",
        ),
        _ => {}
    }
    Ok(())
}

/// Refuses a file larger than the memory budget, because a small quadtree could fill any disk.
fn check_size(format: Format, subject: &Subject) -> Result<()> {
    let (size, most) = (subject.view.size(), u128::from(memory::budget()));
    if subject.space.is_finite() && Grid::bytes_for(size) <= most {
        return Ok(());
    }
    let population = || subject.view.summary().population;
    let (name, bytes, other) = match format {
        Format::Text | Format::Cells | Format::Csv | Format::Json => {
            ("text", size.cells() + u128::from(size.height), "rle or --to mc")
        }
        Format::Pbm => ("PBM", size.cells() / 8 + u128::from(size.height), "rle or --to mc"),
        Format::Rle | Format::MCell => ("RLE", population(), "mc"),
        Format::Life105 => ("Life 1.05", population().saturating_mul(2), "mc"),
        Format::Life106 | Format::Coordinates => {
            ("Life 1.06", population().saturating_mul(8), "mc")
        }
        Format::Macrocell | Format::Apgcode => return Ok(()),
    };
    ensure!(
        bytes <= most,
        "as {name}, this {size} pattern would pass the memory budget of {}; write less of it with --window or all of it with --to {other}, or raise --max-memory",
        memory::Bytes(memory::budget().into()),
    );
    Ok(())
}
