//! `life go watch` on the whole screen, where keys step through the game.

use anyhow::Result;

use super::follower::{FileFollower, POLL_INTERVAL};
use crate::system::terminal::full_screen::{Event, KeyCode, KeyEvent, KeyModifiers, Screen};

/// Runs until the user leaves, and says whether that was by Ctrl-C.
pub fn review(screen: &mut dyn Screen, mut game: FileFollower) -> Result<bool> {
    let mut shown = Vec::new();
    loop {
        game.refresh();
        let lines = lines_of(&game, screen.size().1);
        if lines != shown {
            screen.draw(&Vec::from_iter(lines.iter().enumerate()))?;
            shown = lines;
        }
        let moves = game.stop.unwrap_or(game.length);
        let wanted = match screen.next_event(POLL_INTERVAL)? {
            Some(Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. })) => {
                match code {
                    KeyCode::Char('c') => return Ok(true),
                    KeyCode::Char('z') => screen.suspend()?,
                    _ => {}
                }
                shown.clear();
                continue;
            }
            Some(Event::Key(KeyEvent { code, .. })) => match code {
                KeyCode::Left => moves.saturating_sub(1),
                KeyCode::Right => moves + 1,
                KeyCode::Up => moves.saturating_sub(10),
                KeyCode::Down => moves + 10,
                KeyCode::Home => 0,
                KeyCode::End => game.length,
                KeyCode::Char('q') => return Ok(false),
                _ => continue,
            },
            Some(Event::Resize(..)) => {
                shown.clear();
                continue;
            }
            _ => continue,
        };
        game.stop = Some(wanted).filter(|&wanted| wanted < game.length);
    }
}

/// A line for each row of the screen, which clears what it does not cover.
fn lines_of(game: &FileFollower, rows: usize) -> Vec<String> {
    let place = match game.stop {
        Some(stop) => format!("{stop} of {} moves", game.length),
        None => "Following".into(),
    };
    let keys = format!("{place}. Arrows step, Home starts, End follows, q quits.");
    let lines = game.board.lines().chain([game.trouble.as_ref().unwrap_or(&keys).as_str()]);
    lines.chain(std::iter::repeat("")).take(rows).map(|line| format!("{line}\x1b[K")).collect()
}
