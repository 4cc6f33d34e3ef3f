//! Parses a line that was typed at the Go prompt.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::go::{BoardShape, Move, Point};
use crate::interactive::request::{path, split};

pub const HELP: &str = "\
D4           play on that point: its column's letter, then its row's number
pass         give up the turn; two in a row end the game
undo         take back the last move, and an engine's reply to it
hint         ask the engine what it would play in your place
resign       give up the game
save FILE    write the game: .sgf and .html keep every move, .svg is a picture
help         show this list
quit         leave; so do q and Ctrl-D

After two passes:
A1 C7        mark these stones' chains as dead, or as alive again
seki B9      mark them as in seki, whose eyes a territory count leaves out
resume       play on, to settle a dispute
Enter        count the game as it is marked";

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// A move, or stones to mark. An empty line has none.
    Points(Vec<Point>),
    Seki(Vec<Point>),
    Pass,
    Undo,
    Hint,
    Resign,
    Resume,
    Save(PathBuf),
    Help,
    Quit,
}

impl Request {
    pub fn parse(line: &str, shape: BoardShape) -> Result<Self> {
        let (line, word, rest) = split(line);
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("save", name) => Self::Save(path(word, name, "game.sgf")?),
            ("seki", stones) => match points(stones, shape)? {
                none if none.is_empty() => {
                    bail!("seki needs a stone of each chain, as in: seki B9 D9")
                }
                stones => Self::Seki(stones),
            },
            ("pass", "") => Self::Pass,
            ("undo", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("resign", "") => Self::Resign,
            ("resume", "") => Self::Resume,
            ("help" | "?", "") => Self::Help,
            ("quit" | "q" | "exit", "") => Self::Quit,
            ("pass" | "undo" | "hint" | "resign" | "resume" | "help" | "quit", _) => {
                bail!("found '{line}'; type {word} with nothing after it")
            }
            _ => match points(line, shape)? {
                // Commas alone must not be taken for Enter, which agrees to the count.
                none if none.is_empty() && !line.is_empty() => {
                    bail!("found '{line}'; type a point such as A1, or help")
                }
                points => Self::Points(points),
            },
        })
    }
}

fn points(text: &str, shape: BoardShape) -> Result<Vec<Point>> {
    let point = |word: &str| match shape.parse_move(word) {
        Some(Move::Play(point)) => Ok(point),
        _ if word.strip_prefix(['i', 'I']).is_some_and(|row| row.parse::<u8>().is_ok()) => {
            bail!("found '{word}'; there is no column I, and J comes after H")
        }
        _ => bail!("found '{word}'; type a point such as A1, or help"),
    };
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(point).collect()
}
