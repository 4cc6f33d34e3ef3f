//! How many of each object have been seen. The order of adding does not change the counts.

use anyhow::{Context, Result};

use super::hashing::{QuickMap, remember};

/// This stands in place of an apgcode for whatever cannot be named.
pub const UNKNOWN: &str = "unknown";

#[derive(Default)]
pub struct Tally {
    by_code: QuickMap<String, TallyRow>,
}

pub struct TallyRow {
    pub name: Option<String>,
    /// The first source that left the object.
    pub sample: Option<String>,
    pub count: u64,
}

impl Tally {
    /// Counts one object. The sample is asked for only if it is the first of its kind.
    pub fn count(&mut self, code: &str, sample: impl FnOnce() -> String) -> Result<()> {
        let Some(entry) = self.by_code.get_mut(code) else {
            return self.add(code.into(), None, Some(sample()), 1);
        };
        entry.count += 1;
        Ok(())
    }

    /// An object keeps the first name and the first sample that it is given.
    pub fn add(
        &mut self,
        code: String,
        name: Option<String>,
        sample: Option<String>,
        count: u64,
    ) -> Result<()> {
        let Some(entry) = self.by_code.get_mut(&code) else {
            return Ok(remember(&mut self.by_code, code, TallyRow { name, sample, count })?);
        };
        entry.count = (entry.count.checked_add(count))
            .with_context(|| format!("the total of {code} passes 2^64 - 1; check the counts"))?;
        entry.name = entry.name.take().or(name);
        entry.sample = entry.sample.take().or(sample);
        Ok(())
    }

    /// Adds a later tally.
    pub fn absorb(&mut self, other: Self) -> Result<()> {
        (other.by_code.into_iter()).try_for_each(|(code, TallyRow { name, sample, count })| {
            self.add(code, name, sample, count)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.by_code.is_empty()
    }

    pub fn named(mut self, name_of: impl Fn(&str) -> Option<&'static str>) -> Self {
        self.by_code
            .iter_mut()
            .for_each(|(code, entry)| entry.name = name_of(code).map(Into::into));
        self
    }

    /// The most frequent first, and ties by apgcode.
    pub fn ranked(self) -> Vec<(String, TallyRow)> {
        let mut entries = Vec::from_iter(self.by_code);
        entries
            .sort_unstable_by(|one, other| (other.1.count, &one.0).cmp(&(one.1.count, &other.0)));
        entries
    }
}
