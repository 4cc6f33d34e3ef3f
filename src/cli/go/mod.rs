//! `life go`: the board game, as a filter and at a prompt.

mod filter;
mod options;

use std::ffi::OsString;

use anyhow::Result;

use super::messages::Messages;

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    filter::run(arguments, messages)
}
