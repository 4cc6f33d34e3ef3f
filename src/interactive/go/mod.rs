//! Go at a terminal: the players' prompt, and a second screen that follows the game.

mod copies;
mod draw;
mod follower;
mod prompt;
mod request;
#[cfg(feature = "extras")]
mod review;
mod save;
mod series;
mod session;
mod unsaved;
mod watch;

pub use prompt::play;
pub use save::{Saver, format_of_name};
pub use series::play_match;
pub use session::Session;
pub use unsaved::Unsaved;
pub use watch::watch;
