//! What `play` and `watch` share: one game from a file, and a terminal to show it on.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::options::{GameArgs, read_source};
use crate::cli::messages::Messages;
use crate::go::{Record, Source};
use crate::interactive::go::Look;
use crate::interactive::{is_screen, wants_colour};
use crate::run::Reporter;
use crate::run::STANDARD_STREAM;

/// The file's first game, and all that the file holds.
pub fn take_up(path: &Path, args: &GameArgs, messages: &Messages) -> Result<(Record, Source)> {
    ensure!(path != STANDARD_STREAM, "standard input is for the moves; name the game's file");
    let (source, options, name) = (read_source(path)?, args.options(), path.display().to_string());
    let mut games = source.games(&options);
    let record = games.next().context("there is no game").flatten().context(name.clone())?;
    args.report(&record, &name, messages).context(name.clone())?;
    if games.next().is_some() {
        messages.note(&format_args!("{name}: playing the first of several games"));
    }
    drop(games);
    Ok((record, source))
}

/// What suits standard output.
pub fn look() -> Look {
    if wants_colour() && is_screen(io::stdout()) { Look::Coloured } else { Look::Plain }
}
