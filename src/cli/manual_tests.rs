//! Keeps the options in the manual the same as clap's. `BLESS=1 cargo test options_in` rewrites them.

use std::fmt::Write;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory};

use super::groups::grouped;

/// Compares the lines between `.\" Options of NAME` and `.\" End` with the command's options,
/// less those that the manual describes in the same words under `parent`. It also refuses help text
/// that clap would not print as it is written.
pub fn check(page: &str, command: Command, parent: Option<Command>) {
    let texts = [command.get_about(), command.get_before_help(), command.get_after_help()];
    let options = command.get_arguments().map(Arg::get_long_help);
    for text in texts.into_iter().chain(options).flatten().map(ToString::to_string) {
        assert!(!text.contains("{n}"), "clap prints {{n}} as a line break, in: {text}");
    }
    let path = format!("{}/man/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap();
    let opening = format!(".\\\" Options of {}, written by the tests\n", command.get_name());
    let (before, rest) = text.split_once(&opening).expect(&opening);
    let (found, after) = rest.split_once(".\\\" End\n").expect("an end marker");
    let inherited = parent.map(entries).unwrap_or_default();
    let mut own = entries(command);
    own.retain(|entry| !inherited.contains(entry));
    let mut wanted = String::new();
    for group in own.chunk_by(|one, other| one.0 == other.0) {
        // The few options that a command adds to its parent's need no headings.
        if let Some(heading) = group[0].0.as_ref().filter(|_| inherited.is_empty()) {
            writeln!(wanted, ".SS {heading}").unwrap();
        }
        wanted.extend(group.iter().map(|(_, entry)| entry.as_str()));
    }
    if env::var_os("BLESS").is_some() {
        fs::write(&path, format!("{before}{opening}{wanted}.\\\" End\n{after}")).unwrap();
    } else {
        assert_eq!(found, wanted, "{page} is out of date: BLESS=1 cargo test options_in");
    }
}

/// Each option's heading and text. Only the version is left out of a command's groups.
fn entries(command: Command) -> Vec<(Option<String>, String)> {
    let command = grouped(command);
    let mut options = Vec::from_iter(command.get_arguments().filter(|it| !it.is_positional()));
    options.sort_by_key(|option| option.get_help_heading().is_none());
    let has_groups = options.first().is_some_and(|first| first.get_help_heading().is_some());
    for option in options.iter().filter(|it| has_groups && it.get_id() != "version") {
        assert!(option.get_help_heading().is_some(), "{} is in no group", option.get_id());
    }
    Vec::from_iter(options.into_iter().map(|it| (it.get_help_heading().map(Into::into), entry(it))))
}

fn entry(option: &Arg) -> String {
    let short = option.get_short().map(|short| format!("\\fB\\-{short}\\fR, "));
    let mut roff = format!(
        ".TP\n{}\\fB\\-\\-{}\\fR",
        short.unwrap_or_default(),
        escaped(option.get_long().unwrap())
    );
    let takes_value = option.get_action().takes_values();
    if takes_value {
        let (before, after) = if option.is_require_equals_set() { ("[=", "]") } else { (" ", "") };
        write!(roff, "{before}\\fI{}\\fR{after}", option.get_value_names().unwrap()[0]).unwrap();
    }
    roff += "\n";
    for paragraph in option.get_long_help().or(option.get_help()).unwrap().to_string().split("\n\n")
    {
        roff += &sentences(paragraph);
    }
    let values = option.get_possible_values();
    if takes_value && !values.is_empty() && !option.is_hide_possible_values_set() {
        roff += ".RS\n";
        for value in values.iter().filter(|value| !value.is_hide_set()) {
            let is_default =
                option.get_default_values().iter().any(|default| default == value.get_name());
            let help = format!(
                "{}{}",
                value.get_help().unwrap(),
                if is_default { " (the default)" } else { "" }
            );
            write!(roff, ".TP 12\n.B {}\n{}", escaped(value.get_name()), sentences(&help)).unwrap();
        }
        roff += ".RE\n";
    }
    roff
}

/// A paragraph as lines short enough for `mandoc -Tlint`, none of which roff takes for a request.
fn sentences(paragraph: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in escaped(paragraph).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 78 => write!(line, " {word}").unwrap(),
            _ => lines.push(format!("{}{word}", if word.starts_with('.') { "\\&" } else { "" })),
        }
    }
    lines.join("\n") + if paragraph.ends_with('.') { "\n" } else { ".\n" }
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace('^', "\\(ha")
}

#[test]
fn the_options_in_the_manual_are_current() {
    use super::{answers, check as check_command, filter, patterns, search};
    let parent = || Some(filter::Args::command());
    check("life.1", filter::Args::command(), None);
    check("life-info.1", answers::InfoArgs::command(), parent());
    check("life-census.1", answers::CensusArgs::command(), parent());
    check("life-check.1", check_command::Args::command(), None);
    check("life-patterns.1", patterns::Args::command(), None);
    check("life-search.1", search::Args::command(), None);
    #[cfg(feature = "extras")]
    check("life-watch.1", super::watch::Args::command(), parent());
}
