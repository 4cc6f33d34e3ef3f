//! Writes RLE as Golly does, with the position that puts every cell back where it was.
//!
//! A run starts or ends wherever a word differs from itself shifted by one. Its text comes from a
//! table, and so does that of all the runs which end in the next eight cells. So few branches depend
//! on the cells.

use std::io::Write;

use super::read::opens_a_pattern;
use super::write_states;
use crate::format::Subject;
use crate::format::lines::{is_unprintable, without_indent};
use crate::format::subject::BATCH;
use crate::rule::{Family, RuleFile};
use crate::world::{Point, Rect, Size, Space, View, WriteError};

const LINE: usize = 70;
/// Room for the runs of one word, with the longest counts before and after them.
const WORD_ROOM: usize = 256;

/// The text of a short run, with its length in the last byte. A run of 0 has none.
type RunTexts = [[u8; 4]; 100];

static DEAD: RunTexts = run_texts(b'b');
static ALIVE: RunTexts = run_texts(b'o');
static ROWS: RunTexts = run_texts(b'$');

const fn run_texts(letter: u8) -> RunTexts {
    let mut all = [[0; 4]; 100];
    let mut count = 1;
    while count < 100 {
        let tens = b'0' + count / 10;
        let units = b'0' + count % 10;
        all[count as usize] = match count {
            1 => [letter, 0, 0, 1],
            2..10 => [units, letter, 0, 2],
            _ => [tens, units, letter, 3],
        };
        count += 1;
    }
    all
}

/// The runs from the start of a live one up to the last such start in the eight cells after it.
#[derive(Clone, Copy)]
struct Stretch {
    text: [u8; 8],
    length: u8,
    cells: u8,
}

/// This is indexed by those eight cells.
static STRETCHES: [Stretch; 256] = {
    let mut all = [Stretch { text: [0; 8], length: 0, cells: 0 }; 256];
    let mut index = 0;
    while index < 256 {
        let cells = index << 1 | 1;
        let stretch = &mut all[index];
        let last_start = (cells & !(cells << 1)).ilog2() as u8;
        while stretch.cells < last_start {
            let rest = cells >> stretch.cells;
            let count = (rest.trailing_ones() + rest.trailing_zeros()) as u8;
            stretch.text[stretch.length as usize] = b'0' + count;
            stretch.length += 1 + (count > 1) as u8;
            stretch.text[stretch.length as usize - 1] = if rest & 1 == 1 { b'o' } else { b'b' };
            stretch.cells += count;
        }
        index += 1;
    }
    all
};

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    let Subject { view, space, generation, .. } = *subject;
    let Rect { corner, mut size } = view.window();
    // A header as large as a finite grid is enough to line the cells up with it.
    let (position, is_implied) = match space {
        Space::Plane => (corner, corner == Point::ORIGIN),
        Space::Tube(_) => (corner, false),
        Space::Finite(..) => (Size::default().centring(size), true),
    };
    if !is_implied || generation > 0 {
        write!(out, "#CXRLE Pos={position}")?;
        if generation > 0 {
            write!(out, " Gen={generation}")?;
        }
        writeln!(out)?;
    }
    if !space.is_finite() && size.cells() == 1 && view.summary().population == 0 {
        size = Size::default();
    }
    subject.credits.write_tagged(out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", size.width, size.height, subject.rule_string())?;
    match subject.rule.states() {
        2 => write_runs(out, view)?,
        _ => write_states::write_runs(out, subject.cells, view.window(), LINE)?,
    }
    if let Family::File(RuleFile { text: Some(text), .. }) = subject.rule.family() {
        writeln!(out)?;
        for line in text.lines() {
            let line = line.replace(|it| it != '\t' && is_unprintable(it), " ");
            // A rule's description may quote a pattern, which must not be read as the next one.
            let is_quotation = opens_a_pattern(without_indent(line.as_bytes()));
            writeln!(out, "{}{}", if is_quotation { "# " } else { "" }, line.trim_end())?;
        }
    }
    Ok(())
}

fn write_runs(out: &mut dyn Write, view: View) -> Result<(), WriteError> {
    let batch = view.size().cells().min(BATCH as u128) as usize;
    let mut buffer = vec![0; batch + WORD_ROOM];
    let text = buffer.as_mut_slice();
    let mut between_rows = Cursor { end: 0, line_end: LINE };
    let mut row = 0;
    view.for_each_live_row::<WriteError>(|y, pieces| {
        // A local copy of the cursor stays in registers.
        let mut cursor = between_rows;
        let text = &mut *text;
        cursor.run(text, &ROWS, y - row);
        // The last live run is held back, as the next piece may carry it on.
        let mut live = 0..0;
        for &(x, bits) in pieces {
            if cursor.end >= batch {
                out.write_all(&text[..cursor.end])?;
                cursor = Cursor { end: 0, line_end: cursor.line_end - cursor.end };
            }
            let mut starts = bits & !(bits << 1);
            while starts != 0 {
                let mut bit = starts.trailing_zeros();
                starts &= starts - 1;
                if x + u64::from(bit) != live.end {
                    cursor.run(text, &ALIVE, live.end - live.start);
                    cursor.run(text, &DEAD, x + u64::from(bit) - live.end);
                    let stretch = &STRETCHES[usize::from((bits >> bit >> 1) as u8)];
                    if cursor.end + usize::from(stretch.length) <= cursor.line_end {
                        cursor.put(text, &stretch.text, stretch.length.into());
                        starts &= !(0x1ff << bit);
                        bit += u32::from(stretch.cells);
                    }
                    live.start = x + u64::from(bit);
                }
                live.end = x + u64::from(bit + (bits >> bit).trailing_ones());
            }
        }
        cursor.run(text, &ALIVE, live.end - live.start);
        between_rows = cursor;
        row = y;
        Ok(())
    })?;
    between_rows.put(text, b"!", 1);
    out.write_all(&text[..between_rows.end])?;
    Ok(out.write_all(b"\n")?)
}

/// Where the text in the buffer ends, and where its last line must end.
#[derive(Clone, Copy)]
struct Cursor {
    end: usize,
    line_end: usize,
}

impl Cursor {
    #[inline(always)]
    fn run(&mut self, text: &mut [u8], run_texts: &RunTexts, count: u64) {
        if count < run_texts.len() as u64 {
            let short = &run_texts[count as usize];
            self.put(text, short, short[3].into());
        } else {
            let (long, length) = long_run(count, run_texts[1][0]);
            self.put(text, &long, length);
        }
    }

    /// Keeps the first `length` of `bytes`. Copying them all is quicker.
    #[inline(always)]
    fn put<const N: usize>(&mut self, text: &mut [u8], bytes: &[u8; N], length: usize) {
        if self.end + length > self.line_end {
            std::hint::cold_path();
            text[self.end] = b'\n';
            self.end += 1;
            self.line_end = self.end + LINE;
        }
        text[self.end..self.end + N].copy_from_slice(bytes);
        self.end += length;
    }
}

#[cold]
fn long_run(mut count: u64, letter: u8) -> ([u8; 21], usize) {
    let mut bytes = [letter; 21];
    let digits = count.ilog10() as usize + 1;
    for digit in bytes[..digits].iter_mut().rev() {
        *digit = b'0' + (count % 10) as u8;
        count /= 10;
    }
    (bytes, digits + 1)
}
