//! Go at a terminal: the players' prompt, and a second screen that follows the game.

mod draw;
mod prompt;
mod request;
mod save;
mod session;
mod watch;

pub use prompt::play;
pub use save::{Saver, back_up};
pub use session::Session;
pub use watch::watch;
