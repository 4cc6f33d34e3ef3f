//! Writes a pattern in the chosen format, unless it would be absurdly large in it.

use std::io::Write;

use anyhow::{Result, anyhow, bail, ensure};

use super::lif::{life105, life106};
use super::limits::{MOST_COLUMNS, MOST_ROWS};
use super::notation::Separator;
use super::rule_file::needs_its_text;
use super::{Format, Heading, Notation, Subject, json, macrocell, netpbm, npy, rle, text};
use crate::pattern::{Pattern, PatternView};
use crate::rule::{LONGEST_SIDE, Rule};
use crate::system::memory;
use crate::world::{Grid, Size, Stop, WriteError};

pub fn write(out: &mut dyn Write, format: Format, subject: &Subject) -> Result<(), WriteError> {
    check_rule(format, subject.rule).map_err(WriteError::Refused)?;
    let heading = Heading::default();
    let subject = &with_parity(format, subject, &heading).map_err(WriteError::Refused)?;
    check_size(format, subject).map_err(WriteError::Refused)?;
    check_sides(format, subject).map_err(WriteError::Refused)?;
    check_annotations(subject).map_err(WriteError::Refused)?;
    let is_headed =
        matches!(format, Format::Text | Format::Cells | Format::Csv | Format::SizedList);
    if let Some(heading) = subject.heading.filter(|_| is_headed) {
        text::write_heading(out, heading, subject.generation)?;
    }
    out.write_all(subject.annotations.map_or(&[], |lines| &lines.above))?;
    write_cells(out, format, subject)?;
    out.write_all(subject.annotations.map_or(&[], |lines| &lines.below))?;
    // In a stream, a blank line follows each grid.
    Ok(out.write_all(if is_headed && subject.heading.is_some() { b"\n" } else { b"" })?)
}

/// Writes views of one size as one NumPy array.
pub fn write_stack<'a>(
    out: &mut dyn Write,
    subjects: impl ExactSizeIterator<Item = Subject<'a>> + Clone,
) -> Result<(), WriteError> {
    let mut size = Size::default();
    for subject in subjects.clone() {
        with_parity(Format::Npy, &subject, &Heading::default()).map_err(WriteError::Refused)?;
        check_size(Format::Npy, &subject).map_err(WriteError::Refused)?;
        size = subject.view.size();
    }
    npy::write_stack(out, size, subjects)
}

fn write_cells(out: &mut dyn Write, format: Format, subject: &Subject) -> Result<(), WriteError> {
    const LINE_ENDS: [&[u8]; 2] = [b"\n"; 2];
    match format {
        Format::Text | Format::Picture => {
            text::write_rows(out, subject, subject.notation, LINE_ENDS)
        }
        Format::Cells => {
            if subject.annotations.is_none() {
                subject.credits.write_labelled(out, "!")?;
            }
            text::write_rows(out, subject, &Notation::default(), LINE_ENDS)
        }
        Format::Csv => {
            let commas = Separator::Field { delimiter: ',', padded: false };
            text::write_rows(out, subject, &Notation::of('1', '0', commas), LINE_ENDS)
        }
        Format::SizedList => life106::write_sized_list(out, subject.view),
        Format::EmptyList if subject.view.summary().population == 0 => Ok(out.write_all(b"[]\n")?),
        Format::Json | Format::EmptyList => json::write(out, subject),
        Format::Rle | Format::MCell => rle::write(out, subject),
        Format::Life105 => life105::write(out, subject),
        Format::Life106 | Format::Coordinates => life106::write(out, subject.view),
        Format::Macrocell => macrocell::write(out, subject),
        Format::Pbm => netpbm::write_pbm(out, subject),
        Format::Pgm => netpbm::write_pgm(out, subject),
        Format::Npy => npy::write(out, subject),
        Format::Apgcode => {
            Err(WriteError::Refused(anyhow!("an apgcode needs the period, which takes an engine")))
        }
    }
}

/// Returns the cells to write. A format that cannot hold marks gets the cells without them.
pub fn as_shown(format: Format, pattern: &Pattern) -> Result<PatternView<'_>, Stop> {
    if format.keeps_marks() { Ok(PatternView::Whole(pattern)) } else { pattern.counted() }
}

/// Refuses to keep a file's annotations if they would be wrong for the new pattern, or would change
/// how it is read.
fn check_annotations(subject: &Subject) -> Result<()> {
    let Some(annotations) = subject.annotations else { return Ok(()) };
    let size = subject.view.size();
    ensure!(
        annotations.size.is_none_or(|stated| stated == size),
        "its size line would not be true of a {size} grid; give the output another name"
    );
    ensure!(
        annotations.below.is_empty() || !needs_its_text(subject.rule),
        "the words after its pattern would become a part of the rule; give the output another name"
    );
    Ok(())
}

/// Refuses a format in which patterns under this rule would not read back.
pub fn check_rule(format: Format, rule: Rule) -> Result<()> {
    check_states(format, rule)?;
    let name = match format {
        Format::Macrocell => "macrocell",
        Format::Life105 => "Life 1.05",
        _ => return Ok(()),
    };
    ensure!(
        !needs_its_text(rule),
        "{name} can only name a rule, and the name {rule} would not find this one; write it with --to rle, which carries the rule, or put {rule}.rule in a folder of LIFE_RULES under a name that is not built in"
    );
    Ok(())
}

/// Where the background flashes, the cells of an odd generation mean the opposite of those of an
/// even one. So text then gets a heading, and a format with no room for the generation is refused.
fn with_parity<'a>(
    format: Format,
    subject: &Subject<'a>,
    heading: &'a Heading,
) -> Result<Subject<'a>> {
    let Subject { rule, space, generation, .. } = *subject;
    let is_odd = generation % 2 == 1;
    if space.is_finite() || rule.has_live_background(is_odd) == rule.has_live_background(false) {
        return Ok(*subject);
    }
    match format {
        Format::Rle | Format::MCell | Format::Macrocell => Ok(*subject),
        Format::Text | Format::Cells | Format::Csv | Format::SizedList => {
            Ok(Subject { heading: subject.heading.or(Some(heading)), ..*subject })
        }
        _ => bail!(
            "under {rule} the background is alive in odd generations, and this format cannot say that {generation} is one; write it with --to rle, or stop at an even generation"
        ),
    }
}

/// Refuses a format that has only two states, under a rule with more.
fn check_states(format: Format, rule: Rule) -> Result<()> {
    let name = match format {
        Format::Cells => "a .cells file",
        Format::Life105 => "Life 1.05",
        Format::Life106 | Format::Coordinates => "Life 1.06",
        Format::SizedList => "a list of cells",
        Format::Pbm => "PBM",
        Format::Apgcode => "an apgcode",
        _ => return Ok(()),
    };
    let states = rule.states();
    ensure!(
        states == 2,
        "{name} holds only two states, and {rule} has {states}; write it with --to rle, mc, text, pgm or npy"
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
    let size = subject.view.size();
    let most = u128::from(memory::budget());
    if subject.space.is_finite() && Grid::bytes_for(size) <= most {
        return Ok(());
    }
    let population = || subject.view.summary().population;
    let (name, bytes, other) = match format {
        Format::Text
        | Format::Picture
        | Format::Cells
        | Format::Csv
        | Format::Json
        | Format::EmptyList => ("text", size.cells() + u128::from(size.height), "rle or --to mc"),
        Format::Pbm => ("PBM", size.cells() / 8 + u128::from(size.height), "rle or --to mc"),
        Format::Pgm => ("PGM", size.cells(), "rle or --to mc"),
        Format::Npy => ("an array", size.cells(), "rle or --to mc"),
        Format::Rle | Format::MCell => ("RLE", population(), "mc"),
        Format::Life105 => ("Life 1.05", population().saturating_mul(2), "mc"),
        Format::Life106 | Format::Coordinates | Format::SizedList => {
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
