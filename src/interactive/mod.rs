//! The loops that talk to a person. They open no files: a `Host` does that for them.

mod console;
mod display;
pub mod go;
mod host;
mod prompt;
mod request;
mod timeline;
#[cfg(all(unix, feature = "extras"))]
pub mod watch;

pub use crate::system::terminal::is_screen;
pub use console::Console;
pub use display::wants_colour;
#[cfg(all(unix, feature = "extras"))]
pub use display::{terminal_charset, terminal_size};
pub use host::{Follower, Host};
pub use prompt::{FIRST_SIZE, Prompt};
