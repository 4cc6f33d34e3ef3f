//! Follows a game's file, and draws the game at its end or at an earlier move.

use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::draw::{Palette, draw_game};
use crate::go::Record;
use crate::view::{explanation, printable};

pub const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Some file systems keep time this coarsely, so a file this new can change and keep its timestamp.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

/// Reads the game up to the given move, or to its end.
pub type Load<'a> = &'a dyn Fn(Option<usize>) -> Result<Record>;

pub struct FileFollower<'a> {
    path: &'a Path,
    load: Load<'a>,
    palette: Palette,
    /// The number of moves to show, or `None` to follow the end of the game.
    pub stop: Option<usize>,
    /// The moves in the whole game.
    pub length: usize,
    /// The last board that could be read.
    pub board: String,
    /// Why the file cannot be read now.
    pub trouble: Option<String>,
    /// The file's time and size, and `stop`, at the last load. This is `None` if the file could
    /// change without its time or size changing.
    loaded: Option<(SystemTime, u64, Option<usize>)>,
}

impl<'a> FileFollower<'a> {
    pub fn new(path: &'a Path, load: Load<'a>, palette: Palette) -> Self {
        let board = String::new();
        Self { path, load, palette, stop: None, length: 0, board, trouble: None, loaded: None }
    }

    pub fn refresh(&mut self) {
        let stamp = self.path.metadata().and_then(|it| Ok((it.modified()?, it.len(), self.stop)));
        let is_settled =
            |time: SystemTime| time.elapsed().is_ok_and(|it| it >= TIMESTAMP_RESOLUTION);
        match stamp {
            Ok(stamp) if self.loaded == Some(stamp) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let name = self.path.to_string_lossy();
                self.loaded = None;
                self.trouble = Some(format!("Waiting for {}", printable(&name)));
            }
            _ => {
                self.loaded = stamp.ok().filter(|&(time, ..)| is_settled(time));
                self.trouble = self.draw().err().map(|error| explanation(&error));
            }
        }
    }

    fn draw(&mut self) -> Result<()> {
        let mut record = (self.load)(None)?;
        self.length = record.game().turns().len();
        self.stop.take_if(|stop| *stop >= self.length);
        if self.stop.is_some() {
            drop(record);
            record = (self.load)(self.stop)?;
        }
        self.board = draw_game(&record, record.count().as_ref(), self.palette);
        Ok(())
    }
}
