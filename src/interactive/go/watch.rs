//! `life go watch`: draws a game again whenever its file has changed.

use std::io::{self, Write};
use std::path::Path;
use std::thread;

use anyhow::Result;

use super::draw::Palette;
use super::follower::{FileFollower, Load, POLL_INTERVAL};
use crate::run::Output;
use crate::system::terminal::is_screen;

/// Runs until the user leaves or the output fails.
pub fn watch(path: &Path, load: Load) -> Result<()> {
    let mut game = FileFollower::new(path, load, Palette::for_stdout());
    let in_place = is_screen(io::stdout());
    #[cfg(feature = "extras")]
    if in_place && io::IsTerminal::is_terminal(&io::stdin()) {
        use crate::system::{interrupt, terminal::full_screen::FullScreen};
        if super::review::review(&mut FullScreen::open()?, game)? {
            interrupt::end_as_by_ctrl_c();
        }
        return Ok(());
    }
    let mut output = Output::stdout()?;
    let mut shown = String::new();
    loop {
        game.refresh();
        let frame = match &game.trouble {
            None => game.board.clone(),
            // On a screen, the last good board stays above any message.
            Some(trouble) => format!("{}{trouble}\n", if in_place { &game.board } else { "" }),
        };
        if frame != shown {
            output.write(|out| show(out, &frame, in_place))?;
            output.flush()?;
            shown = frame;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

fn show(out: &mut dyn Write, frame: &str, in_place: bool) -> io::Result<()> {
    // Writing over the old frame, and clearing only what is left of it, does not flicker.
    match in_place {
        true => write!(out, "\x1b[H{}\x1b[J", frame.replace('\n', "\x1b[K\n")),
        false => writeln!(out, "{frame}"),
    }
}
