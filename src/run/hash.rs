//! SHA-256. With that of a grid's text, in the `hash` column, a huge golden file can be one line.

use std::io::{self, Write};

use sha2::{Digest as _, Sha256};

use super::digest::Digest;
use crate::format::{self, Credits, Format, Notation, Subject};
use crate::pattern::{Crop, Pattern};
use crate::world::{Stop, WriteError};

pub fn hash_of_text(pattern: &Pattern, crop: Crop, notation: &Notation) -> Result<Digest, Stop> {
    let pattern = &*format::as_shown(Format::Text, pattern)?;
    let credits = Credits::default();
    let mut subject = Subject::of(pattern, &credits, notation);
    subject.view = subject.view.within(crop.rect_in(pattern).unwrap_or(subject.view.window()));
    let mut hasher = Hasher(Sha256::new());
    match format::write(&mut hasher, Format::Text, &subject) {
        Ok(()) => Ok(Digest(hasher.0.finalize().into())),
        Err(WriteError::Refused(reason)) => Err(Stop::refused(reason)),
        Err(WriteError::Output(cause)) => Err(Stop::refused(cause)),
    }
}

pub fn hash_of_bytes(bytes: &[u8]) -> Result<Digest, Stop> {
    Ok(Digest(Sha256::digest(bytes).into()))
}

struct Hasher(Sha256);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
