//! Takes the place of `hash.rs` in a build without the feature `extras`.

use super::digest::Digest;
use crate::format::Notation;
use crate::pattern::{Crop, Pattern};
use crate::world::Stop;

pub fn hash_of_text(_: &Pattern, _: Crop, _: &Notation) -> Result<Digest, Stop> {
    Err(Stop::refused(
        "the column 'hash' needs the feature 'extras', which this build lacks; pipe the grid to sha256sum",
    ))
}

pub fn hash_of_bytes(_: &[u8]) -> Result<Digest, Stop> {
    Err(Stop::refused("--soup needs the feature 'extras', which this build lacks; use --random 16"))
}
