//! Go at a terminal: the players' prompt, and a second screen that follows the game.

mod prompt;
mod request;
mod screen;
mod table;
mod watch;

pub use prompt::{Host, Prompt};
pub use screen::Look;
pub use table::Table;
pub use watch::Watcher;
