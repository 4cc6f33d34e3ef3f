//! What `life completions` says in a build without `extras`.

use std::ffi::OsString;

use anyhow::{Result, bail};

use super::messages::Messages;

pub fn run(_: &[OsString], _: &Messages) -> Result<()> {
    bail!("this build cannot write completions; build life with its default feature, extras")
}
