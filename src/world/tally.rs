//! How many of each object have been seen. The order of adding does not change the counts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};

/// This stands in place of an apgcode for whatever cannot be named.
pub const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub struct Tally {
    by_code: BTreeMap<String, Entry>,
}

#[derive(Default)]
pub struct Entry {
    pub name: Option<String>,
    pub count: u64,
}

impl Tally {
    /// An object keeps the first name that it is given.
    pub fn add(&mut self, code: &str, name: Option<&str>, count: u64) -> Result<()> {
        let entry = match self.by_code.get_mut(code) {
            Some(entry) => entry,
            None => self.by_code.entry(code.into()).or_default(),
        };
        entry.count = (entry.count.checked_add(count))
            .with_context(|| format!("the total of {code} passes 2^64 - 1; check the counts"))?;
        if entry.name.is_none() {
            entry.name = name.map(Into::into);
        }
        Ok(())
    }

    pub fn absorb(&mut self, other: Self) -> Result<()> {
        (other.by_code.iter())
            .try_for_each(|(code, entry)| self.add(code, entry.name.as_deref(), entry.count))
    }

    /// The most frequent first, and ties by apgcode.
    pub fn ranked(self) -> Vec<(String, Entry)> {
        let mut entries = Vec::from_iter(self.by_code);
        entries.sort_by_key(|(_, entry)| Reverse(entry.count));
        entries
    }
}
