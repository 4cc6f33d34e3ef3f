//! Draws a game for a terminal. The names and captures go beside the board, so 19x19 fits 80 by 24.

use std::io;

use crate::go::{Colour, Count, Counting, Point, Record, draw_board};
use crate::system::terminal::{is_screen, wants_colour};
use crate::view::{cut, printable, wrapped};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Plain,
    Coloured,
}

impl Palette {
    pub fn for_stdout() -> Self {
        if wants_colour() && is_screen(io::stdout()) { Self::Coloured } else { Self::Plain }
    }
}

/// This is brown on the colour of wood, from the part of the 256 colours that no theme changes.
const WOOD: &str = "\x1b[48;5;179m\x1b[38;5;94m";
const STONE_COLOURS: [&str; 2] = ["\x1b[38;5;16m", "\x1b[38;5;231m"];
const RESET: &str = "\x1b[0m";

const PANEL_WIDTH: i32 = 32;
const MOST_COMMENT_LINES: usize = 10;

/// With a count, dead stones are `x` and `o`, and territory is marked.
pub fn draw_game(record: &Record, count: Option<&Count>, palette: Palette) -> String {
    let plain = draw_board(record, |text, _, symbol| text.push(symbol));
    let width = plain.lines().map(str::len).max().unwrap_or_default() + 1;
    let painted =
        draw_board(record, |text, point, symbol| match (mark(record, count, point), palette) {
            (None, _) => text.push(symbol),
            (Some((_, symbol, _)), Palette::Plain) => text.push(symbol),
            (Some((colour, _, symbol)), Palette::Coloured) => {
                *text += &format!("{}{symbol}{WOOD}", STONE_COLOURS[colour as usize]);
            }
        });
    let (on, off) = if palette == Palette::Coloured { (WOOD, RESET) } else { ("", "") };
    let board: Vec<_> = (painted.lines().zip(plain.lines()))
        .map(|(line, plain)| format!("{on}{line}{}{off}", " ".repeat(width - plain.len())))
        .collect();

    let panel = panel(record, count);
    let blank = " ".repeat(width);
    let mut text = String::new();
    for row in 0..board.len().max(panel.len()) {
        let aside = panel.get(row).map_or("", String::as_str);
        text += format!("{}  {aside}", board.get(row).unwrap_or(&blank)).trim_end();
        text.push('\n');
    }
    text + &printable(&record.status_line()) + "\n"
}

/// The side whose stone or territory is on a point, with its plain symbol and its coloured one.
fn mark(record: &Record, count: Option<&Count>, point: Point) -> Option<(Colour, char, char)> {
    let Some(colour) = record.game().board().stone(point) else {
        let count = count?;
        let owner =
            Colour::BOTH.into_iter().find(|&side| count.territory[side].contains(&point))?;
        return Some((owner, if owner == Colour::Black { 'b' } else { 'w' }, '▪'));
    };
    Some(if count.is_some_and(|count| count.dead.contains(&point)) {
        (colour, colour.symbol().to_ascii_lowercase(), '×')
    } else {
        (colour, colour.symbol(), '●')
    })
}

fn panel(record: &Record, count: Option<&Count>) -> Vec<String> {
    let game = record.game();
    let mut lines = vec![String::new()];
    for colour in Colour::BOTH {
        let name = record.player(colour).map(|name| format!(": {}", printable(&name)));
        lines.push(cut(&format!("{colour}{}", name.unwrap_or_default()), PANEL_WIDTH));
        lines.push(format!("  {} captured", game.state.prisoners[colour]));
        if let Some(count) = count {
            let territory = count.territory[colour].len();
            let stones = count.stones[colour];
            let kind = match game.rules.set.terms().counting {
                Counting::Area => "stones",
                Counting::Territory => "prisoners",
            };
            lines.push(format!("  territory {territory}, {kind} {stones}"));
            lines.push(format!("  {} points in all", count.score[colour]));
        }
    }
    lines.push(record.rules_line());
    if let Some(comment) = record.comment() {
        lines.push(String::new());
        lines.extend(wrapped(&comment, PANEL_WIDTH, MOST_COMMENT_LINES));
    }
    lines
}
