//! Reads a list of the live cells: two whole numbers for each.

use anyhow::{Context, Error, Result, bail, ensure};

use super::{BodyReader, Content, Taken};
use crate::format::Format;
use crate::format::input::Input;
use crate::format::text::plan::ListPlan;
use crate::format::text::token::{self, is_gap};
use crate::world::{BadInput, Cells, Place, Point, Size, TreeBuilder, quoted};

const REMEDY: &str = "a live cell is two whole numbers within 2^62 of 0, such as -1 4 or (2, 3)";

pub struct ListBody {
    plan: ListPlan,
    builder: TreeBuilder,
    /// The numbers of the cell that is being read.
    numbers: Vec<i64>,
    /// The size and the count, once a sized list has given them.
    stated: Option<(Size, u64)>,
    count: u64,
}

impl ListBody {
    pub fn new(plan: ListPlan) -> Self {
        Self { plan, builder: TreeBuilder::new(), numbers: Vec::new(), stated: None, count: 0 }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn add_number(&mut self, word: &[u8]) -> Result<()> {
        let number = parse(word).map_err(Error::msg)?;
        ensure!(self.numbers.len() < 2 || self.plan.is_sized, "found a third number; {REMEDY}");
        self.numbers.push(number);
        match (self.stated, &self.numbers[..]) {
            (None, &[width, height, count]) => {
                let size = Size::new(width.unsigned_abs(), height.unsigned_abs());
                self.stated = Some((size, count.unsigned_abs()));
                self.numbers.clear();
            }
            (Some((size, count)), &[x, y]) => {
                ensure!(
                    self.count < count,
                    "found more cells than the {count} that the list opens with; correct the count"
                );
                let is_inside = |at: i64, side: u64| u64::try_from(at).is_ok_and(|at| at < side);
                ensure!(
                    is_inside(x, size.width) && is_inside(y, size.height),
                    "found the cell {x} {y}, which lies outside the {size} grid; count from 0, and give the sides in the order of the coordinates"
                );
                self.end_cell()?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn end_cell(&mut self) -> Result<()> {
        let [first, second] = self.numbers[..] else { bail!("found only one number; {REMEDY}") };
        self.numbers.clear();
        self.count += 1;
        let cell = self.cell(first, second);
        Ok(self.builder.add(cell, 1)?)
    }

    fn cell(&self, first: i64, second: i64) -> Point {
        if self.plan.is_y_first { Point::new(second, first) } else { Point::new(first, second) }
    }

    /// Consumes the buffered lines that hold only two short numbers and a separator, as most lines
    /// do.
    fn take_plain_lines(&mut self, input: &mut Input) -> Result<bool> {
        let place = input.place();
        let bytes = input.peek_bytes(1)?;
        let mut taken = 0;
        // Cells that follow one another in a row are added together.
        let mut start = Point::ORIGIN;
        let mut bits = 0;
        while let Some((first, middle)) = short_number(&bytes[taken..], b" ,\t")
            && let Some((second, end)) = short_number(&bytes[taken + middle..], b"\n")
        {
            let cell = self.cell(first, second);
            if cell.y != start.y || !(0..64).contains(&(cell.x - start.x)) {
                self.builder.add(start, bits).context(place)?;
                start = cell;
                bits = 0;
            }
            bits |= 1 << (cell.x - start.x);
            taken += middle + end;
        }
        self.builder.add(start, bits).context(place)?;
        input.skip_bytes(taken);
        Ok(taken > 0)
    }
}

/// The number that `text` starts with if one of `ends` follows it, and their length together.
fn short_number(text: &[u8], ends: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(text.first() == Some(&b'-'));
    let mut value = 0;
    for (digits, &byte) in text[sign..].iter().take(16).enumerate() {
        if !byte.is_ascii_digit() {
            let number = if sign == 1 { -value } else { value };
            return (digits > 0 && ends.contains(&byte)).then_some((number, sign + digits + 1));
        }
        value = 10 * value + i64::from(byte - b'0');
    }
    None
}

fn parse(word: &[u8]) -> Result<i64, String> {
    let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
    number.ok_or_else(|| format!("found {}; {REMEDY}", quoted(word)))
}

impl BodyReader for ListBody {
    fn is_complete(&self, _: Place) -> bool {
        self.stated.is_some_and(|(_, count)| self.count == count) && self.numbers.is_empty()
    }

    fn take_line(&mut self, input: &mut Input, _: usize) -> Result<Taken> {
        if !self.plan.is_sized && self.take_plain_lines(input)? {
            input.mark_data();
            return Ok(Taken::Cells);
        }
        let mut is_first = true;
        while let Some((line, place)) = input.peek_next()? {
            let text = line.text;
            let is_cut = line.is_cut;
            let end = if is_cut { text.len() - token::LONGEST } else { text.len() };
            let mut at = 0;
            while at < end {
                let word = text[at..].split(|&byte| is_gap(byte)).next().unwrap_or_default();
                if let (Err(message), true) = (parse(word), is_first && !word.is_empty()) {
                    let place = place.after(&text[..at]);
                    return Ok(Taken::Refused(BadInput { place, message }));
                } else if !word.is_empty() {
                    self.add_number(word).with_context(|| place.after(&text[..at]))?;
                    is_first = false;
                }
                at = text.len().min(at + word.len().max(1));
            }
            if !is_cut && !self.plan.is_sized {
                self.end_cell().with_context(|| place.after(text))?;
            }
            input.consume(at, is_cut);
            if !is_first {
                input.mark_data();
            }
            if !is_cut {
                break;
            }
        }
        Ok(Taken::Cells)
    }

    fn finish(self, _: usize, end: Place) -> Result<Content> {
        let cells = Cells::from(self.builder.finish().context(end)?);
        let Some((size, count)) = self.stated else {
            return Ok(Content::new(Format::Coordinates, cells, None));
        };
        if self.count < count {
            return Err(end.error(format_args!(
                "found {} of the {count} cells that the list opens with, so it may have been cut short; correct the count",
                self.count
            )));
        }
        let cells = cells.placed(size, Point::ORIGIN).context(end)?;
        Ok(Content::new(Format::SizedList, cells, Some(size)))
    }
}
