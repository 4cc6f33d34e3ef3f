//! Parses a line that was typed at Life's prompt.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::format::rule_choice;
use crate::rule::RuleChoice;
use crate::world::{Point, parse_count};

pub const HELP: &str = "\
Enter        run one generation
N            run N generations: 50, 1e6
back [N]     go back one generation, or N
toggle X,Y   flip the cell in column X and row Y, as the rulers number them
paste X,Y P  add a file or a pattern, its top left at X,Y: paste 3,4 glider
clear        kill every cell
rule [RULE]  show the rule, or change it: B36/S23, HighLife
random       start again on a random grid of this size
load FILE    start again on the grid or pattern in FILE
save FILE    write the grid to FILE: .txt, .cells, .rle, .lif, .mc or .pbm
wrap         switch between dead edges and a torus
help         show this list
quit         leave; so do q, Ctrl-D and Ctrl-C";

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Advance(u64),
    Back(u64),
    Toggle(Point),
    Paste(Point, String),
    Clear,
    ShowRule,
    Rule(RuleChoice),
    Random,
    Load(PathBuf),
    Save(PathBuf),
    Wrap,
    Help,
    Quit,
}

impl Request {
    pub fn parse(line: &str) -> Result<Self> {
        let (line, word, rest) = split(line);
        let found = || format!("found '{line}'");
        let alone = |request| {
            ensure!(rest.is_empty(), "{}; type {word} with nothing after it", found());
            Ok(request)
        };
        match word.to_lowercase().as_str() {
            "" => Ok(Self::Advance(1)),
            "back" if rest.is_empty() => Ok(Self::Back(1)),
            "back" => parse_count(rest).map(Self::Back).with_context(found),
            "toggle" => rest.parse().map(Self::Toggle).with_context(found),
            "paste" => paste(rest).with_context(found),
            "clear" => alone(Self::Clear),
            "rule" if rest.is_empty() => Ok(Self::ShowRule),
            "rule" => rule_choice(rest).map(Self::Rule),
            "load" => path(word, rest, "grid.txt").map(Self::Load),
            "save" => path(word, rest, "grid.txt").map(Self::Save),
            "random" => alone(Self::Random),
            "wrap" => alone(Self::Wrap),
            "help" | "?" => alone(Self::Help),
            "quit" | "q" | "exit" => alone(Self::Quit),
            _ if line.starts_with(|first: char| first.is_ascii_digit()) => {
                parse_count(line).map(Self::Advance).with_context(found)
            }
            _ => match line.strip_prefix('-').map(parse_count) {
                Some(Ok(count)) => bail!("{}; to go backwards, type: back {count}", found()),
                _ => bail!("{}; type a number of generations, help or quit", found()),
            },
        }
    }
}

/// Reads `X,Y SOURCE` or `X,Y,SOURCE`. The source may hold blanks and commas of its own.
fn paste(text: &str) -> Result<Request> {
    const EXPECTED: &str = "expected X,Y and then a pattern or a file, as in: paste 3,4 glider";
    let (x, rest) = text.split_once(',').context(EXPECTED)?;
    let (y, source) = rest.trim_start().split_once([',', ' ', '\t']).context(EXPECTED)?;
    let source = path("paste", source.trim_start(), "3,4 grid.txt").ok().context(EXPECTED)?;
    Ok(Request::Paste(format!("{x},{y}").parse()?, source.to_string_lossy().into()))
}

/// Gives the trimmed line, its first word and the rest. Commands are read as they are typed, and
/// not through `format`'s decoder, so a script's byte order mark is dropped here.
pub fn split(line: &str) -> (&str, &str, &str) {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (line, word, rest.trim_start())
}

/// Takes all of `text` as a file's name. Quotes and `~/` mean what they do in a shell.
pub fn path(command: &str, text: &str, example: &str) -> Result<PathBuf> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let name = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
    ensure!(!name.is_empty(), "{command} needs a file's name, as in: {command} {example}");
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(in_home.unwrap_or_else(|| name.into()))
}
