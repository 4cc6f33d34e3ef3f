//! Draws cells with the numbers of their columns above them and those of their rows beside them.

use anyhow::Result;

use super::characters::{Repertoire, Zoom, draw_to_fit};
use super::fit::width;
use crate::world::{Cells, Rect};

/// The numbers of the columns take this many lines at most.
const RULER_LINES: usize = 2;

/// Draws the whole window in the given room, and says how many cells wide a dot is. Where there is
/// room, each cell is the one of `symbols` for its state, and `gap` blanks follow it.
pub fn draw_with_rulers(
    (cells, window): (&Cells, Rect),
    (symbols, gap): (&[String], usize),
    (columns, rows): (usize, usize),
    charset: Repertoire,
) -> Result<(Vec<String>, u64)> {
    let Some(window) = window.overlap(Rect::PLANE) else { return Ok((Vec::new(), 1)) };
    let Rect { corner, size } = window;
    let last = window.last();
    let margin = corner.y.to_string().len().max(last.y.to_string().len()) + 1;
    let room = columns.saturating_sub(margin);
    let rows = rows.saturating_sub(RULER_LINES).max(1);
    let pitch = symbols.iter().map(|text| width(text)).fold(1, usize::max) + gap;

    if size.width <= (room / pitch) as u64 && size.height <= rows as u64 {
        let symbols = Vec::from_iter(
            symbols.iter().map(|text| text.to_owned() + &" ".repeat(pitch - width(text))),
        );
        let mut states = vec![0; size.cells() as usize];
        cells.copy_states(window, &mut states, size.width as usize)?;
        let line = |row: &[u8]| row.iter().map(|&state| &*symbols[usize::from(state)]).collect();
        let lines = (corner.y..=last.y).zip(states.chunks(size.width as usize).map(line));
        let ruler = ruler(corner.x..=last.x, 1, pitch, room);
        return Ok((framed(ruler, lines.collect()), 1));
    }

    // A character may begin above the window, at a row whose number is longer.
    let room = room.saturating_sub(1).max(1);
    let (lines, side) = draw_to_fit(cells.view(window), room, rows, charset)?;
    let zoom = Zoom(0).fitting(window, room, rows);
    let patch = zoom.patch(window);
    let ruler = ruler(patch.columns.map(|column| zoom.cell(column, 0).x), 1 << zoom.0, 1, room);
    Ok((framed(ruler, patch.rows.map(|row| zoom.cell(0, row).y).zip(lines).collect()), side))
}

/// The upper line has the whole number of the first column and of every tenth, each starting over
/// its column. The lower has every column's last digit, or if columns are `step` cells apart, ticks.
fn ruler(
    columns: impl Iterator<Item = i64>,
    step: i64,
    pitch: usize,
    room: usize,
) -> [String; RULER_LINES] {
    let mut numbers = String::new();
    let mut marks = String::new();
    for (place, x) in (0..).step_by(pitch).zip(columns) {
        let number = x.to_string();
        let is_due = place == 0 || x / step % 10 == 0 && place > numbers.len();
        let is_numbered = is_due && place + number.len() <= room;
        if is_numbered {
            numbers = format!("{numbers:place$}{number}");
        }
        let tick = if is_numbered { "|" } else { "" };
        marks += &format!("{:pitch$}", if step == 1 { &number[number.len() - 1..] } else { tick });
    }
    // Columns 0 to 9 need no upper line, because the last digit is their whole number.
    [if step == 1 && numbers == "0" { String::new() } else { numbers }, marks]
}

fn framed(ruler: [String; RULER_LINES], rows: Vec<(i64, String)>) -> Vec<String> {
    let margin = rows.iter().map(|(y, _)| y.to_string().len()).max().unwrap_or(0);
    let above = ruler.into_iter().filter(|line| !line.is_empty()).map(|line| (String::new(), line));
    let lines = above.chain(rows.into_iter().map(|(y, line)| (y.to_string(), line)));
    lines.map(|(number, line)| format!("{number:>margin$} {line}").trim_end().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Cells, Point};

    /// Draws a window whose first and last cells are alive.
    fn drawn(window: &str, look: ([&str; 2], usize), room: (usize, usize)) -> Vec<String> {
        let window: Rect = window.parse().unwrap();
        let mut cells = Cells::default();
        cells.toggle(window.corner).unwrap();
        cells.toggle(window.last()).unwrap();
        draw_with_rulers(
            (&cells, window),
            (&look.0.map(String::from), look.1),
            room,
            Repertoire::Ascii,
        )
        .unwrap()
        .0
    }

    #[test]
    fn numbers_stand_over_their_columns_on_both_sides_of_the_origin() {
        assert_eq!(
            drawn("-15,-1,27x2", ([".", "O"], 0), (80, 24)),
            [
                "   -15  -10       0         10",
                "   543210987654321012345678901",
                "-1 O..........................",
                " 0 ..........................O",
            ]
        );
    }

    #[test]
    fn symbols_of_unequal_width_stay_in_their_columns() {
        let lines = drawn("0,0,3x2", (["no", "yes"], 1), (80, 24));
        assert_eq!(lines, ["  0   1   2", "0 yes no  no", "1 no  no  yes"]);
    }

    #[test]
    fn a_reduced_picture_numbers_the_first_cell_of_each_character() {
        let lines = drawn("-8,-4,36x8", ([".", "O"], 0), (24, 24));
        let picture = ["-4 \"", " 0                  o"];
        assert_eq!(lines[..2], ["   -8  0         20", "   |   |         |"]);
        assert_eq!(lines[2..], picture);
    }

    #[test]
    fn the_rulers_stay_within_the_room() {
        for corner in [Point::ORIGIN, Point::new(-99, -99), Point::new(1 << 61, -1 << 61)] {
            for side in (2..90).chain([1_u64 << 40]) {
                let lines = drawn(&format!("{corner},{side}x{side}"), ([".", "O"], 0), (40, 20));
                assert!(
                    lines.len() <= 20 && lines.iter().all(|line| line.len() <= 40),
                    "{lines:?}"
                );
            }
        }
    }
}
