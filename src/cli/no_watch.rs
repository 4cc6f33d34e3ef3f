//! Stands in for `watch` in a build that cannot drive a terminal.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::messages::Messages;

pub fn run(_: &[OsString], _: &Messages) -> Result<()> {
    bail!("watch needs a Unix terminal and a build with the feature 'extras'; try 'life play'")
}
