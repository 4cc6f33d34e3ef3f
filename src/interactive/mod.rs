//! The loops that talk to a person. They open no files: a `Host` does that for them.

mod prompt;
mod request;
mod timeline;

pub use prompt::{Console, Host, Prompt};
