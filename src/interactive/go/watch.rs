//! `life go watch`: polls a game's file, and draws the game again whenever it has changed.
//!
//! It sets no mode in the terminal, so there is nothing to restore when it is interrupted.

use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::draw::{Palette, draw_game};
use crate::go::Record;
use crate::system::terminal::is_screen;
use crate::view::{explanation, printable};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Some file systems keep time this coarsely, so a file this new can change and keep its timestamp.
const TIMESTAMP_RESOLUTION: Duration = Duration::from_secs(2);

/// Runs until the output fails. `load` reads the game that is in `path`.
pub fn watch(path: &Path, load: impl Fn() -> Result<Record>) -> Result<()> {
    let (palette, in_place) = (Palette::for_stdout(), is_screen(io::stdout()));
    let is_settled = |time: SystemTime| time.elapsed().is_ok_and(|age| age >= TIMESTAMP_RESOLUTION);
    let (mut board, mut shown, mut loaded_stamp) = (String::new(), String::new(), None);
    loop {
        let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len())));
        // On a screen, the last good board stays above any message.
        let message = |text: &str| format!("{}{text}\n", if in_place { &board } else { "" });
        let frame = match &stamp {
            Ok(stamp) if loaded_stamp == Some(*stamp) => shown.clone(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                loaded_stamp = None;
                message(&format!("Waiting for {}", printable(&path.to_string_lossy())))
            }
            _ => {
                loaded_stamp = stamp.ok().filter(|&(time, _)| is_settled(time));
                match load() {
                    Ok(record) => {
                        board = draw_game(&record, record.count().as_ref(), palette);
                        board.clone()
                    }
                    Err(error) => message(&explanation(&error)),
                }
            }
        };
        if frame != shown {
            show(&frame, in_place)?;
            shown = frame;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn show(frame: &str, in_place: bool) -> io::Result<()> {
    // Writing over the old frame, and clearing only what is left of it, does not flicker.
    let text = match in_place {
        true => format!("\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n")),
        false => format!("{frame}\n"),
    };
    io::stdout().write_all(text.as_bytes())?;
    io::stdout().flush()
}
