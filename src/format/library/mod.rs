//! The built-in patterns, which also give objects their names. The list is parsed on first use.

pub mod folders;
mod spelling;

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};

use self::spelling::is_same_name;
use super::{Document, Format, ReadOptions, Reader};
use crate::rule::{Rule, RuleString};

#[derive(Debug)]
pub struct BuiltInPattern {
    pub name: &'static str,
    aliases: &'static str,
    /// One of the words of `life info`.
    pub kind: &'static str,
    /// The period of the whole pattern, of its ash or of its growth.
    pub period: Option<u64>,
    pub rule: Rule,
    pub about: &'static str,
    /// Only a pattern that repeats has an apgcode.
    pub apgcode: Option<&'static str>,
    /// The runs, without a header.
    pub rle: &'static str,
}

static ENTRIES: LazyLock<Vec<BuiltInPattern>> = LazyLock::new(|| {
    let rows = include_str!("patterns.tsv").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| BuiltInPattern::parse(row).expect("the tests read every row")).collect()
});

pub fn all() -> impl Iterator<Item = &'static BuiltInPattern> {
    ENTRIES.iter()
}

/// The pattern with this name or alias, whatever the case, blanks and punctuation.
pub fn find(name: &str) -> Option<&'static BuiltInPattern> {
    all().find(|entry| entry.is_called(name))
}

pub fn with_apgcode(apgcode: &str) -> Option<&'static BuiltInPattern> {
    static BY_APGCODE: LazyLock<HashMap<&str, &BuiltInPattern>> =
        LazyLock::new(|| all().filter_map(|entry| Some((entry.apgcode?, entry))).collect());
    BY_APGCODE.get(apgcode).copied()
}

impl BuiltInPattern {
    fn parse(row: &'static str) -> Option<Self> {
        let [name, aliases, kind, period, rule, about, apgcode, rle] =
            Vec::from_iter(row.split('\t')).try_into().ok()?;
        let period = period.parse().ok();
        let rule = rule.parse::<RuleString>().ok()?.rule;
        let apgcode = Some(apgcode).filter(|code| !code.is_empty());
        Some(Self { name, aliases, kind, period, rule, about, apgcode, rle })
    }

    /// Its name, and then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.split_terminator(','))
    }

    /// Whether it is called `word`, or one of its names, its kind, period, rule or description holds
    /// `word` in any case.
    pub fn mentions(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        let holds = |field: &str| field.to_lowercase().contains(&word);
        let period = self.period.map(|period| period.to_string()).unwrap_or_default();
        self.is_called(&word)
            || self.names().any(holds)
            || [self.kind, &period, &self.rule.to_string(), self.about].into_iter().any(holds)
    }

    fn is_called(&self, name: &str) -> bool {
        self.names().any(|known| is_same_name(known, name))
    }

    /// The pattern on the plane, with its name and its rule, and the corner of its box at 0,0.
    pub fn document(&self) -> Result<Document> {
        let Self { name, rule, rle, .. } = self;
        let text = format!("#N {name}\nx = 0, y = 0, rule = {rule}\n{rle}\n");
        let options = ReadOptions { from: Some(Format::Rle), ..ReadOptions::default() };
        Reader::new(Box::new(text.as_bytes()), options).next().context("found no pattern")?
    }
}
