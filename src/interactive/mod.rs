//! The loops that talk to a person. They open no files: a `Host` does that for them.

mod console;
pub mod go;
mod prompt;
mod request;
mod timeline;

pub use console::Console;
pub use prompt::{FIRST_SIZE, Host, Prompt, Style};
