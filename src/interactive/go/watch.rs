//! A screen that follows a game. It sets no mode in the terminal, so an interrupt leaves none.

use std::io::{self, Write};

use super::screen::{Look, screen};
use crate::go::Record;

pub struct Watcher<W> {
    out: W,
    look: Look,
    /// Each frame takes the place of the last, rather than following it.
    in_place: bool,
    board: String,
    shown: String,
}

impl<W: Write> Watcher<W> {
    pub fn new(out: W, look: Look, in_place: bool) -> Self {
        Self { out, look, in_place, board: String::new(), shown: String::new() }
    }

    pub fn show(&mut self, record: &Record) -> io::Result<()> {
        self.board = screen(record, record.count().as_ref(), self.look);
        self.draw(self.board.clone())
    }

    /// Says why there is no new board, under the last one. `words` are printable.
    pub fn excuse(&mut self, words: &str) -> io::Result<()> {
        self.draw(format!("{}{words}\n", if self.in_place { &self.board } else { "" }))
    }

    fn draw(&mut self, frame: String) -> io::Result<()> {
        if frame == self.shown {
            return Ok(());
        }
        // Writing over the old frame, and clearing only what is left of it, does not flicker.
        let text = match self.in_place {
            true => format!("\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n")),
            false => format!("{frame}\n"),
        };
        self.shown = frame;
        self.out.write_all(text.as_bytes())?;
        self.out.flush()
    }
}
