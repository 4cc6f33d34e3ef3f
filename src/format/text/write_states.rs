//! Writes a grid of more than two states as digits, or past ten states as numbers.

use std::io::{BufWriter, Write};

use crate::format::Subject;
use crate::format::notation::{Notation, Separator};
use crate::world::{Run, WriteError};

/// `endings` has what follows each row but the last, and what follows the last.
pub fn write_states(
    out: &mut dyn Write,
    subject: &Subject,
    notation: &Notation,
    endings: [&[u8]; 2],
) -> Result<(), WriteError> {
    let window = subject.view.window();
    let has_numbers = subject.rule.states() > 10;
    let separator = match notation.separator {
        Separator::None if !has_numbers => String::new(),
        Separator::None | Separator::Blank => " ".into(),
        Separator::Field { delimiter, padded } => {
            format!("{delimiter}{}", if padded { " " } else { "" })
        }
    };
    let dead = if has_numbers {
        '0'
    } else {
        notation.dead.as_char().filter(|it| !it.is_whitespace()).unwrap_or('.')
    };
    let texts = (0..subject.rule.states())
        .map(|state| if state == 0 { dead.into() } else { state.to_string() });
    let texts: Vec<String> = texts.collect();
    let mut out = BufWriter::new(out);
    let (mut x, mut y) = (0, 0);
    // Writes cells in this state up to, but not including, the position `to`, which is (y, x).
    let mut fill = |state: u8, to: (u64, u64)| {
        while (y, x) < to {
            out.write_all(texts[usize::from(state)].as_bytes())?;
            x += 1;
            if x < window.size.width {
                out.write_all(separator.as_bytes())?;
            } else {
                (x, y) = (0, y + 1);
                out.write_all(endings[usize::from(y == window.size.height)])?;
            }
        }
        Ok::<_, WriteError>(())
    };
    subject.cells.for_each_run(window, |Run { x, y, length, state }| {
        fill(0, (y, x)).and_then(|()| fill(state, (y, x + length)))
    })?;
    fill(0, (window.size.height, 0))?;
    out.into_inner().map(drop).map_err(|error| error.into_error().into())
}
