//! Reading and writing with the usual options, for the formats' tests.

use anyhow::Result;

use super::{Credits, Document, Format, Notation, ReadOptions, Reader, Subject, write};
use crate::world::Pattern;

pub fn read_all(bytes: &[u8]) -> Result<Vec<Document>> {
    let options = ReadOptions { alive: None, dead: None, from: None, rule_overridden: false };
    Reader::new(Box::new(bytes), options).collect()
}

pub fn written(format: Format, pattern: &Pattern) -> Vec<u8> {
    written_with(format, pattern, &Credits::default())
}

pub fn written_with(format: Format, pattern: &Pattern, credits: &Credits) -> Vec<u8> {
    let notation = Notation::default();
    let subject = Subject::of(pattern, credits, &notation);
    let mut bytes = Vec::new();
    write(&mut bytes, format, &subject).unwrap();
    bytes
}
