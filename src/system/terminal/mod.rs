//! The user's terminal: its size, what it can show, and how to reach it past a pipe.

#[cfg(all(unix, feature = "extras"))]
pub(super) mod ctrl_c_key;
#[cfg(feature = "extras")]
pub mod editor;
#[cfg(feature = "extras")]
pub mod full_screen;
#[cfg(feature = "extras")]
#[cfg_attr(unix, path = "keyboard/unix.rs")]
#[cfg_attr(windows, path = "keyboard/windows.rs")]
mod keyboard;

/// Without the crate that edits lines there is never an editor.
#[cfg(not(feature = "extras"))]
pub mod editor {
    pub enum Editor {}

    impl Editor {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn end_at_ctrl_c(&self) {}

        pub fn ask(&mut self, _: &str) -> std::io::Result<Option<String>> {
            match *self {}
        }
    }
}

use std::env;
use std::fs::File;
use std::io::{self, IsTerminal, Write};

/// Whether this is a terminal whose cursor can be moved.
pub fn is_screen(stream: impl IsTerminal) -> bool {
    // A Windows console has to be asked to obey escape sequences.
    #[cfg(all(windows, feature = "extras"))]
    if stream.is_terminal() && !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The columns and rows that the terminal reports, or else `COLUMNS` and `LINES`, or else 80 by 24.
pub fn size() -> (usize, usize) {
    #[cfg(all(windows, feature = "extras"))]
    if let Ok((columns, rows)) = crossterm::terminal::size() {
        return (columns.into(), rows.into());
    }
    #[cfg(all(unix, feature = "extras"))]
    if let Ok(size) = crossterm::terminal::window_size()
        && size.columns > 0
        && size.rows > 0
    {
        return (size.columns.into(), size.rows.into());
    }
    let side = |name| env::var(name).ok()?.parse::<u16>().ok().filter(|&side| side > 0);
    (side("COLUMNS").unwrap_or(80).into(), side("LINES").unwrap_or(24).into())
}

/// Windows has no locale in the environment, and its console takes any character.
pub fn shows_unicode() -> bool {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
    cfg!(windows) || locale.to_ascii_lowercase().replace('-', "").contains("utf8")
}

pub fn wants_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The colours that a terminal can show, and that its user wants.
#[cfg(feature = "extras")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    None,
    /// The terminal has xterm's palette of 256 colours.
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

/// Opens the terminal for reading, even when the standard streams are redirected.
pub fn open_keyboard() -> io::Result<File> {
    File::options().read(true).write(true).open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
}

/// Opens the terminal for writing, or else standard error. On Windows a console that is opened as
/// a file would take UTF-8 for its own code page, so that is the second choice there.
pub fn open_display() -> Box<dyn Write> {
    let name = match cfg!(windows) {
        true if io::stderr().is_terminal() => return Box::new(io::stderr()),
        true => "CONOUT$",
        false => "/dev/tty",
    };
    match File::options().write(true).open(name) {
        Ok(terminal) => Box::new(terminal),
        Err(_) => Box::new(io::stderr()),
    }
}
