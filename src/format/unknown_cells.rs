//! Reads a text grid or RLE in which `?` is a cell that may be dead or alive.
//!
//! The text is read twice, with each `?` as a dead cell and then as a live one. So such a file may
//! have any shape that the readers know.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::input::Input;
use super::lines::take_line;
use super::text::usual_state;
use super::{Document, ReadOptions, Reader};

/// The state that an unknown cell is given.
pub const UNKNOWN_STATE: u8 = 2;

const SEPARATORS: &str = " \t,;[]|";

/// Reads an input that holds one pattern of two states.
pub fn read(mut source: Box<dyn Read + Send>, options: ReadOptions) -> Result<Document> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).context("cannot read")?;
    let only = |bytes: &[u8]| {
        let mut reader = Reader::new(Box::new(bytes), options);
        let mut document = reader.next().context("it holds no grid")??;
        ensure!(
            reader.next().transpose()?.is_none(),
            "it holds several grids, and a search takes one"
        );
        document.drop_hidden_marks()?;
        Ok(document)
    };
    let lines = lines_of(&bytes)?;
    let is_rle = lines.iter().any(|line| is_runs(line) && line.contains(['$', '!']));
    let has_cells = |line: &str| if is_rle { is_runs(line) } else { is_row(line, options) };
    if !lines.iter().any(|line| line.contains('?') && has_cells(line)) {
        return only(&bytes);
    }
    let symbols = match is_rle {
        true => ["b".into(), "o".into()],
        false => symbols(lines.iter().filter(|line| has_cells(line)), options),
    };
    let [least, most] = symbols.map(|symbol| {
        let filled = |line: &String| match has_cells(line) {
            true => line.replace('?', &symbol) + "\n",
            false => format!("{line}\n"),
        };
        only(String::from_iter(lines.iter().map(filled)).as_bytes())
    });
    let least = least?;
    let mut most = most?;
    most.notation.dead = least.notation.dead;
    let all = most.cells.try_clone()?;
    let live = all.summary().live_box.unwrap_or_default();
    all.view(live).for_each_live_cell(|x, y| match live.corner.offset(x, y) {
        cell if least.cells.is_alive(cell) => Ok(()),
        cell => most.cells.set(cell, UNKNOWN_STATE),
    })?;
    Ok(most)
}

/// The decoded lines, of which a picture or an array has none.
fn lines_of(bytes: &[u8]) -> Result<Vec<String>> {
    let mut input = Input::new(Box::new(bytes));
    let mut lines = Vec::new();
    let mut line = Vec::new();
    while !input.peek_bytes(1)?.is_empty() && !input.is_binary() {
        take_line(&mut input, &mut line)?;
        lines.push(String::from_utf8_lossy(&line).into_owned());
    }
    Ok(lines)
}

fn is_runs(line: &str) -> bool {
    let runs = line.split('!').next().unwrap_or_default();
    !runs.is_empty() && runs.chars().all(|it| it.is_ascii_digit() || "bo?$ \t".contains(it))
}

fn is_row(line: &str, options: ReadOptions) -> bool {
    let is_cell = |it: char| it == '?' || options.has_chosen(it) || usual_state(it).is_some();
    line.chars().all(|it| is_cell(it) || SEPARATORS.contains(it))
}

/// The symbols of a dead cell and of a live one, as the user or the rows give them.
fn symbols<'a>(
    rows: impl Iterator<Item = &'a String> + Clone,
    options: ReadOptions,
) -> [String; 2] {
    let used = |state: u8| {
        rows.clone().flat_map(|row| row.chars()).find(|&it| usual_state(it) == Some(state))
    };
    let has_digits = used(0) == Some('0') || used(1) == Some('1');
    let usual = if has_digits { ['0', '1'] } else { ['.', 'O'] };
    [0, 1].map(|state| match [options.dead, options.alive][state] {
        Some(symbol) => symbol.as_str().into(),
        None => used(state as u8).unwrap_or(usual[state]).into(),
    })
}
