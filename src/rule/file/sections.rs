//! Puts a rule together from the sections of its file.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::words::RuleLine;
use super::{table, tree};
use crate::rule::{Rgb, Rule, RuleFile, RuleString};
use crate::world::Place;

/// Where a rule is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    /// In a folder that is searched for every pattern, so its name is enough to find it.
    Installed,
    /// Anywhere else, so its text must travel with each result.
    WithPattern,
}

/// The lines of the first section with one of these names, its heading first.
fn section<'a>(lines: &'a [RuleLine], names: &[&str]) -> Option<&'a [RuleLine]> {
    let is_heading = |line: &RuleLine| line.text.trim_start().starts_with('@');
    let is_named =
        |line: &RuleLine| line.text.split_whitespace().next().is_some_and(|it| names.contains(&it));
    let rest = &lines[lines.iter().position(is_named)?..];
    Some(&rest[..1 + rest[1..].iter().position(is_heading).unwrap_or(rest.len() - 1)])
}

/// The name after `@RULE`.
pub fn name_in(lines: &[RuleLine]) -> Result<&str> {
    let start = lines.first().map_or(Place::line(1), |line| line.place);
    let heading = section(lines, &["@RULE"]).map(|lines| &lines[0]);
    let heading = heading
        .ok_or_else(|| start.error("found no @RULE; a rule file starts with @RULE and its name"))?;
    let name = heading
        .text
        .split_whitespace()
        .nth(1)
        .filter(|name| RuleString::file_name_in(name) == Some(name));
    name.ok_or_else(|| {
        heading.place.error("expected a name of letters, digits, _, -, + and . after @RULE")
    })
}

pub fn read(lines: &[RuleLine], name: &str, home: Home) -> Result<Rule> {
    // Each pattern of a stream brings the same rule, which may be slow to compile.
    static LATEST: Mutex<Option<&RuleFile>> = Mutex::new(None);
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    name_in(lines)?;
    let text = (home == Home::WithPattern).then(|| text_to_carry(lines, name));
    if let Some(file) = latest().filter(|file| text.is_some() && file.text == text) {
        return Ok(Rule::of_kept_file(file));
    }
    let diagram = match section(lines, &["@TABLE", "@TREE"]) {
        Some(lines) if lines[0].text.contains("@TABLE") => table::read(lines)?,
        Some(lines) => tree::read(lines)?,
        None => {
            return Err(lines[lines.len() - 1]
                .place
                .error("the file ends with no @TABLE or @TREE, so it defines no rule"));
        }
    };
    let mut colours = vec![None; diagram.states.into()];
    for line in section(lines, &["@COLORS"]).into_iter().flat_map(|lines| &lines[1..]) {
        read_colour(line, &mut colours);
    }
    let file = RuleFile { name: name.into(), diagram, colours, text }.keep();
    *latest() = Some(file);
    Ok(Rule::of_kept_file(file))
}

/// The file as it is written after a pattern. It opens with the name that the pattern gives, and
/// does not end in comments, which would be taken for those of the next pattern.
fn text_to_carry(lines: &[RuleLine], name: &str) -> String {
    let mut body = Vec::from_iter(lines.iter().map(|line| line.text.trim_end()));
    if let Some(heading) = body.iter().position(|it| it.split_whitespace().next() == Some("@RULE"))
    {
        body.remove(heading);
    }
    while body.pop_if(|line| line.is_empty() || line.trim_start().starts_with('#')).is_some() {}
    format!("@RULE {name}\n{}", body.join("\n"))
}

/// Reads a line of colours. Words may follow the numbers. Colours change no cell, so as in Golly a
/// line of any other form is passed over.
fn read_colour(line: &RuleLine, colours: &mut [Option<Rgb>]) {
    let words = line.words();
    let numbers = words.iter().map_while(|word| word.text.parse::<u8>().ok());
    match Vec::from_iter(numbers.map(usize::from))[..] {
        [r, g, b, red, green, blue, ..] => {
            let steps = (colours.len() - 2).max(1);
            for (step, colour) in colours[1..].iter_mut().enumerate() {
                *colour = Some(
                    [(r, red), (g, green), (b, blue)]
                        .map(|(from, to)| ((from * (steps - step) + to * step) / steps) as u8),
                );
            }
        }
        // A file may share its colours with a rule of more states.
        [state, red, green, blue, ..] => colours
            .iter_mut()
            .skip(state)
            .take(1)
            .for_each(|it| *it = Some([red, green, blue].map(|it| it as u8))),
        _ => {}
    }
}
