//! The rules that a sweep goes through: those of `--rule`, and then the lines of `--rules`.
//!
//! The file of `--rules` is read as it is needed, so it may be of any length. The inputs are read
//! again for each rule, since the rule says how many states their cells may have.

use std::collections::HashSet;
use std::iter;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::guard::{file_read_as, protect_rule};
use super::item::{Entries, InputAttempt};
use super::origin::{Origin, open};
use super::reread::Rereader;
use crate::format::{rule_choice, rule_list};
use crate::rule::RuleChoice;

pub struct RuleSweep {
    from_flags: Vec<RuleChoice>,
    pub file: Option<Arc<Path>>,
    pub(super) inputs: Rereader,
}

impl RuleSweep {
    pub fn new(from_flags: Vec<RuleChoice>, file: Option<Arc<Path>>) -> Self {
        Self { from_flags, file, inputs: Rereader::default() }
    }

    pub fn reads_a_pipe(&self) -> bool {
        self.file.as_ref().is_some_and(|path| file_read_as(path).is_none())
    }

    /// The entries that `under` gives for each rule. A bad rule is one entry, for its error.
    pub fn entries(
        &self,
        under: impl Fn(RuleChoice) -> Result<Entries> + Send + 'static,
    ) -> Entries {
        let passes = self.rules().map(move |rule| rule.and_then(&under));
        let mut number = 0;
        let entries = passes.flat_map(move |pass| {
            number += u64::from(pass.is_ok());
            let is_first = number == 1 && pass.is_ok();
            let entries = pass.unwrap_or_else(|it| Box::new(iter::once(InputAttempt::of(Err(it)))));
            entries.map(move |entry| (is_first, entry))
        });
        // What was said of an input under the first rule is not said again.
        let mut errors = HashSet::new();
        Box::new(entries.filter_map(move |(is_first, mut entry)| {
            let error = entry.item.as_ref().err().map(|error| format!("{error:#}"));
            if is_first {
                errors.extend(error);
                return Some(entry);
            }
            entry.notes.clear();
            error.is_none_or(|error| !errors.contains(&error)).then_some(entry)
        }))
    }

    fn rules(&self) -> impl Iterator<Item = Result<RuleChoice>> + Send + use<> {
        let of_file = self.file.clone().into_iter().flat_map(|path| {
            let mut lines = open(&path).map(rule_list::read).map_err(Some);
            let lines = iter::from_fn(move || match &mut lines {
                Ok(lines) => lines.next(),
                Err(error) => error.take().map(Err),
            });
            lines.map(move |line| {
                let rule = line.and_then(|(text, place)| {
                    protect_rule(&text).and_then(|()| rule_choice(&text)).context(place)
                });
                rule.with_context(|| Origin::file(&path))
            })
        });
        self.from_flags.clone().into_iter().map(Ok).chain(of_file)
    }
}
