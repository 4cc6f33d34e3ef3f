//! Finds the rule that a name stands for, and loads each file only once.

use std::collections::BTreeMap;
use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Error, Result, anyhow};

use super::input::Input;
use super::limits::MOST_TEXT;
use super::lines::take_line;
use crate::rule::file::{self, Home, RuleLine};
use crate::rule::{Family, Rule, RuleChoice, RuleFile, RuleString};
use crate::system::memory;
use crate::world::{Place, steers_a_terminal};

const GOLLY_FOLDERS: [&str; 3] =
    ["/usr/share/golly/Rules", "/usr/local/share/golly/Rules", "/Applications/Golly/Rules"];

/// A `.table` or a `.tree` holds the body of that section alone.
const ENDINGS: [&str; 3] = ["rule", "table", "tree"];

/// A name that a rule file may have. It is looked up only at the pattern's end, which its rule may
/// follow.
#[derive(Debug)]
pub struct WantedRule {
    name: String,
    place: Place,
    /// The rule that the name stands for without a file, or why it stands for none.
    built_in: Result<Rule>,
    /// These are the lines after the pattern, from its `@RULE` on.
    lines: Vec<RuleLine>,
    bytes: usize,
}

impl WantedRule {
    pub fn new(name: &str, place: Place, built_in: Result<Rule>) -> Self {
        Self { name: name.into(), place, built_in, lines: Vec::new(), bytes: 0 }
    }

    /// Whether the lines after the pattern have come to this rule.
    pub fn has_begun(&self) -> bool {
        !self.lines.is_empty()
    }

    pub fn begins_with(&self, line: &[u8]) -> bool {
        line.trim_ascii()
            .strip_prefix(b"@RULE")
            .is_some_and(|name| name.trim_ascii() == self.name.as_bytes())
    }

    pub fn take_line(&mut self, input: &mut Input) -> Result<()> {
        read_line(input, &mut self.lines, &mut self.bytes)
    }

    /// `beside` is the folder of the pattern's file.
    pub fn find(self, beside: Option<&Path>) -> Result<Rule> {
        if self.has_begun() {
            return file::read(&self.lines, &self.name, Home::WithPattern);
        }
        // As in Golly, a notation such as W30 or LifeHistory is never a neighbouring file's name.
        let gives_way = self.built_in.is_err() || RuleString::is_name(&self.name);
        let neighbour = beside.filter(|_| gives_way).and_then(|it| file_in(it, &self.name));
        if let Some(path) = neighbour {
            return load_named(&path, &self.name, Home::WithPattern);
        }
        let places = "after the pattern, beside its file, in LIFE_RULES or among Golly's rules";
        self.built_in.or_else(|refusal| {
            installed(&self.name)?
                .ok_or_else(|| self.place.error(missing(refusal, &self.name, places)))
        })
    }
}

/// Whether a file that gave only this rule's name would be read under some other rule, or none.
pub fn needs_its_text(rule: Rule) -> bool {
    let Family::File(file @ RuleFile { text: Some(_), .. }) = rule.family() else { return false };
    let by_name = match file.name.parse::<RuleString>() {
        Ok(built_in) => Some(built_in.rule),
        Err(_) => installed(&file.name).ok().flatten(),
    };
    !by_name.is_some_and(|other| match other.family() {
        Family::File(other) => other.diagram == file.diagram,
        _ => other == rule,
    })
}

fn missing(refusal: Error, name: &str, places: &str) -> Error {
    anyhow!("{refusal} (there is no {name}.rule {places})")
}

fn read_line(input: &mut Input, lines: &mut Vec<RuleLine>, bytes: &mut usize) -> Result<()> {
    let mut text = Vec::new();
    let place = take_line(input, &mut text)?;
    *bytes += text.len() + 1;
    if *bytes > MOST_TEXT {
        return Err(place.error(format_args!(
            "found a rule of over {} MiB; write it as a smaller @TREE",
            MOST_TEXT >> 20
        )));
    }
    memory::grow(lines, 1, "the rule file").context(place)?;
    // Control characters are written back as blanks, so they must mean the same as those.
    let text = String::from_utf8_lossy(&text).replace(steers_a_terminal, " ");
    lines.push(RuleLine { text, place });
    Ok(())
}

fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    ENDINGS.iter().map(|ending| folder.join(format!("{name}.{ending}"))).find(|it| it.is_file())
}

/// The rule of this name in the folders that serve every pattern.
fn installed(name: &str) -> Result<Option<Rule>> {
    let listed = env::var_os("LIFE_RULES").unwrap_or_default();
    let listed = env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
    let own = env::home_dir().map(|home| home.join(".golly/Rules"));
    let mut folders = listed.chain(own).chain(GOLLY_FOLDERS.map(PathBuf::from));
    let path = folders.find_map(|folder| file_in(&folder, name));
    path.map(|path| load_named(&path, name, Home::Installed)).transpose()
}

/// A file that was found by a name keeps that name, so that it is found again.
fn load_named(path: &Path, name: &str, home: Home) -> Result<Rule> {
    static LOADED: Mutex<BTreeMap<(PathBuf, Home), Rule>> = Mutex::new(BTreeMap::new());
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (path.to_owned(), home);
    if let Some(&rule) = loaded.get(&key) {
        return Ok(rule);
    }
    let rule = load(path, Some(name), home)?;
    loaded.insert(key, rule);
    Ok(rule)
}

fn load(path: &Path, name: Option<&str>, home: Home) -> Result<Rule> {
    let read = || {
        let mut input = Input::new(Box::new(File::open(path).context("cannot read")?));
        let mut lines = Vec::new();
        let mut bytes = 0;
        while input.peek_line(0)?.is_some() {
            read_line(&mut input, &mut lines, &mut bytes)?;
        }
        if let Some(section @ ("table" | "tree")) = rule_ending(path) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let headings = [format!("@RULE {stem}"), format!("@{}", section.to_uppercase())];
            lines.splice(..0, headings.map(|text| RuleLine { text, place: Place::line(1) }));
        }
        file::read(&lines, name.map_or_else(|| file::name_in(&lines), Ok)?, home)
    };
    read().with_context(|| path.display().to_string())
}

/// The ending of this path, if it is one that rule files have.
pub fn rule_ending(path: &Path) -> Option<&'static str> {
    ENDINGS
        .into_iter()
        .find(|known| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(known)))
}

/// Reads a rule as the user gives it. Only here may it be the path of a rule file.
pub fn rule_choice(text: &str) -> Result<RuleChoice> {
    let is_path = |text: &str| rule_ending(Path::new(text)).is_some();
    let (front, suffix) =
        text.split_at(text.rfind(':').filter(|_| !is_path(text)).unwrap_or(text.len()));
    let rule = match text.parse::<RuleString>() {
        // A path is read afresh, as whoever types it again at a prompt has just changed the file.
        _ if is_path(front) => load(Path::new(front), None, Home::WithPattern)?,
        Ok(built_in) => built_in.rule,
        Err(refusal) => {
            let Some(name) =
                RuleString::file_name_in(text).filter(|name| name.parse::<RuleString>().is_err())
            else {
                return Err(refusal);
            };
            installed(name)?
                .ok_or_else(|| missing(refusal, name, "in LIFE_RULES or among Golly's rules"))?
        }
    };
    let space = (!suffix.is_empty()).then(|| RuleString::space_of(suffix)).transpose()?;
    Ok(RuleChoice { rule, space })
}
