//! Takes the place of `gzip.rs` in a build without the feature `extras`.

use std::io::{self, Read, Write};

fn missing(remedy: &str) -> io::Error {
    io::Error::other(format!("gzip needs the feature 'extras', which this build lacks; {remedy}"))
}

pub fn inflated<'a>(_: impl Read, _: u64) -> io::Result<Box<dyn Read + Send + 'a>> {
    Err(missing("pipe the file through gzip -dc"))
}

pub enum Deflater {}

impl Deflater {
    pub fn new() -> io::Result<Self> {
        Err(missing("pipe the output through gzip"))
    }

    pub fn write(&mut self, _: &[u8], _: &mut dyn Write) -> io::Result<usize> {
        match *self {}
    }

    pub fn finish(self, _: &mut dyn Write) -> io::Result<()> {
        match self {}
    }
}
