//! Puts a rule together from the sections of its file.

use anyhow::Result;

use super::words::Line;
use super::{table, tree};
use crate::format::Place;
use crate::world::{Rgb, Rule, RuleFile, RuleString};

/// The lines of the first section with one of these names, its heading first.
fn section<'a>(lines: &'a [Line], names: &[&str]) -> Option<&'a [Line]> {
    let is_heading = |line: &Line| line.text.trim_start().starts_with('@');
    let is_named =
        |line: &Line| line.text.split_whitespace().next().is_some_and(|it| names.contains(&it));
    let rest = &lines[lines.iter().position(is_named)?..];
    Some(&rest[..1 + rest[1..].iter().position(is_heading).unwrap_or(rest.len() - 1)])
}

/// The name after `@RULE`.
pub fn name_in(lines: &[Line]) -> Result<&str> {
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

/// `keeps_text` says that the lines came after a pattern.
pub fn read(lines: &[Line], name: &str, keeps_text: bool) -> Result<Rule> {
    name_in(lines)?;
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
        read_colour(line, &mut colours)?;
    }
    let text = || {
        lines
            .iter()
            .fold(String::new(), |text, line| text + &line.text + "\n")
            .trim_end()
            .to_owned()
    };
    Ok(Rule::of_file(RuleFile { name: name.into(), diagram, colours, text: keeps_text.then(text) }))
}

/// Words may follow the numbers, and as in Golly a line that starts with one is a comment.
fn read_colour(line: &Line, colours: &mut [Option<Rgb>]) -> Result<()> {
    let words = line.words();
    let numbers = words.iter().take_while(|word| word.text.bytes().all(|it| it.is_ascii_digit()));
    let numbers =
        numbers.map(|word| word.number(0..=255, "a number")).collect::<Result<Vec<_>>>()?;
    match numbers[..] {
        [] => {}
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
        _ => {
            return Err(words[0].error(
                "expected a state and its red, green and blue, or six numbers for a gradient",
            ));
        }
    }
    Ok(())
}
