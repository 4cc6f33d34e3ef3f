//! Reads a file that lists rules, one to a line, as they are asked for.

use std::io::Read;
use std::iter;

use anyhow::{Result, anyhow};

use super::input::Input;
use super::lines::take_line;
use crate::world::Place;

/// The text of each rule, with its place. A `#` at the start of a line or after a blank begins a
/// comment. A file with no rules is an error, since a sweep of nothing would pass every check.
/// Nothing comes after an error.
pub fn read(source: Box<dyn Read + Send>) -> impl Iterator<Item = Result<(String, Place)>> + Send {
    let mut input = Some(Input::new(source));
    let mut rules = iter::from_fn(move || {
        let next = next_rule(input.as_mut()?);
        input.take_if(|_| !matches!(next, Ok(Some(_))));
        next.transpose()
    });
    let first =
        rules.next().unwrap_or_else(|| Err(anyhow!("found no rules; put one on each line")));
    iter::once(first).chain(rules)
}

fn next_rule(input: &mut Input) -> Result<Option<(String, Place)>> {
    let mut line = Vec::new();
    while input.peek_line(0)?.is_some() {
        let place = take_line(input, &mut line)?;
        input.mark_data();
        let line = String::from_utf8_lossy(&line);
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        // A spreadsheet puts quotation marks round a rule that has commas.
        let text = Vec::from_iter(words).join(" ").trim_matches(['"', '\u{feff}']).to_owned();
        // The column `rule` of a report can be read back with its header.
        if !["", "rule", "min_rule", "max_rule"].contains(&text.as_str()) {
            return Ok(Some((text, place)));
        }
    }
    Ok(None)
}
