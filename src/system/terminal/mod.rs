//! The user's terminal: its size, what it can show, and how to reach it past a pipe.

#[cfg(feature = "extras")]
pub mod full_screen;

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal};

/// Whether this is a terminal whose cursor can be moved.
pub fn is_screen(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The columns and rows that the terminal reports, or else `COLUMNS` and `LINES`, or else 80 by 24.
pub fn size() -> (usize, usize) {
    #[cfg(feature = "extras")]
    if let Ok(size) = crossterm::terminal::window_size()
        && size.columns > 0
        && size.rows > 0
    {
        return (size.columns.into(), size.rows.into());
    }
    let side = |name| env::var(name).ok()?.parse::<u16>().ok().filter(|&side| side > 0);
    (side("COLUMNS").unwrap_or(80).into(), side("LINES").unwrap_or(24).into())
}

pub fn locale_is_utf8() -> bool {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
    locale.to_ascii_lowercase().replace('-', "").contains("utf8")
}

pub fn wants_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The colours that a terminal can show, and that its user wants.
#[cfg(feature = "extras")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    None,
    /// These are xterm's 256.
    Indexed,
    True,
}

#[cfg(feature = "extras")]
pub fn colours() -> Colours {
    match env::var("COLORTERM").as_deref() {
        _ if !wants_colour() => Colours::None,
        Ok("truecolor" | "24bit") => Colours::True,
        _ => Colours::Indexed,
    }
}

/// Opens the controlling terminal, which is there even when the standard streams are redirected.
pub fn open_controlling() -> io::Result<File> {
    File::options().read(true).write(true).open("/dev/tty")
}
