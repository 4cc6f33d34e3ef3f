//! Writes the runs of a pattern with more than two states: `.`, `A` to `X`, and then `pA` to `yO`.

use std::io::Write;

use crate::world::{Cells, Rect, Run, WriteError};

struct LineWrapper<'a> {
    out: &'a mut dyn Write,
    line: String,
    longest: usize,
}

impl LineWrapper<'_> {
    fn push(&mut self, count: u64, symbol: &str) -> Result<(), WriteError> {
        let start = self.line.len();
        match count {
            0 => return Ok(()),
            1 => {}
            _ => self.line += &count.to_string(),
        }
        self.line += symbol;
        if self.line.len() > self.longest {
            writeln!(self.out, "{}", self.line.drain(..start).as_str())?;
        }
        Ok(())
    }
}

fn letters(state: u8) -> String {
    let high = (state - 1) / 24;
    let low = (state - 1) % 24;
    (high > 0)
        .then(|| char::from(b'o' + high))
        .into_iter()
        .chain([char::from(b'A' + low)])
        .collect()
}

pub fn write_runs(
    out: &mut dyn Write,
    cells: &Cells,
    window: Rect,
    longest: usize,
) -> Result<(), WriteError> {
    let mut lines = LineWrapper { out, line: String::new(), longest };
    let symbols = Vec::from_iter([".".into()].into_iter().chain((1..=u8::MAX).map(letters)));
    // The last run is held back, as the next may carry it on.
    let mut held = Run { x: 0, y: 0, length: 0, state: 0 };
    cells.for_each_run(window, |run| {
        let end = if run.y == held.y { held.x + held.length } else { 0 };
        if (run.y, run.x, run.state) == (held.y, end, held.state) {
            held.length += run.length;
            return Ok(());
        }
        lines.push(held.length, &symbols[usize::from(held.state)])?;
        lines.push(run.y - held.y, "$")?;
        held = run;
        lines.push(run.x - end, ".")
    })?;
    lines.push(held.length, &symbols[usize::from(held.state)])?;
    lines.push(1, "!")?;
    Ok(writeln!(lines.out, "{}", lines.line)?)
}
