//! The person's terminal.

use std::env;
use std::io::IsTerminal;

/// Whether this is a terminal whose cursor can be moved.
pub fn is_screen(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}
