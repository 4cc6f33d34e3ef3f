//! Recognises the line that another program prints above each generation.
//!
//! | Line | Is a heading |
//! |---|---|
//! | A few words, with a number beside one of `WORDS` | `Generation 3`, `# gen 1`, `After 4 steps:` |
//! | One other word, and then one number | `--- t=2 ---`, `Level 5` |
//! | Neither, or a word of `OTHER_COUNTS` | no: `Population: 5`, `# row 2` |

use crate::pattern::Generation;

/// Where a grid has several headings, the one whose word comes first here gives its generation.
const WORDS: [&str; 15] = [
    "generation",
    "gen",
    "génération",
    "generación",
    "generazione",
    "geração",
    "step",
    "iteration",
    "iter",
    "tick",
    "turn",
    "round",
    "frame",
    "cycle",
    "epoch",
];
const OTHER_COUNTS: [&str; 22] = [
    "population",
    "pop",
    "living",
    "cell",
    "count",
    "total",
    "score",
    "size",
    "width",
    "height",
    "row",
    "line",
    "column",
    "col",
    "seed",
    "live",
    "alive",
    "dead",
    "true",
    "false",
    "off",
    "yes",
];
const LONGEST: usize = 120;

#[derive(Clone, Copy)]
pub struct PrintedHeading {
    pub generation: Generation,
    pub rank: usize,
}

impl PrintedHeading {
    pub fn has_known_word(&self) -> bool {
        self.rank < WORDS.len()
    }

    pub fn of(text: &[u8]) -> Option<Self> {
        if text.len() > LONGEST || !text.iter().any(u8::is_ascii_alphabetic) {
            return None;
        }
        let text = str::from_utf8(text).ok()?.trim().to_lowercase();
        let runs = runs(&text);
        // A longer comment is prose, such as "# this is a block by generation 4".
        let most_words = if text.starts_with(['#', '/']) { 3 } else { 6 };
        if text.starts_with('!')
            || runs.iter().filter(|run| number(run).is_none()).count() > most_words
        {
            return None;
        }
        let rank_in = |list: &[&str], word: &str| {
            list.iter()
                .copied()
                .position(|known| known == word || Some(known) == word.strip_suffix('s'))
        };
        let known = runs
            .iter()
            .enumerate()
            .filter_map(|(at, word)| Some((rank_in(&WORDS, word)?, at)))
            .min();
        if let Some((rank, at)) = known {
            let after = runs.get(at + 1).and_then(|run| number(run));
            let generation =
                after.or_else(|| runs[..at].iter().rev().find_map(|run| number(run)))?;
            return Some(Self { generation, rank });
        }
        let [word, digits] = runs[..] else { return None };
        let gap = text.split_once(word)?.1.split_once(digits)?.0;
        let is_word = word.chars().count() > 2 && word.chars().any(|it| !"ox".contains(it))
            || matches!(word, "t" | "g" | "n" | "i");
        let is_other = rank_in(&OTHER_COUNTS, word).is_some();
        let is_parted = !gap.is_empty() && gap.trim_matches([' ', '=', ':', '#']).is_empty();
        let generation = number(digits)
            .filter(|_| is_word && !is_other && is_parted && number(word).is_none())?;
        Some(Self { generation, rank: usize::MAX })
    }
}

/// Splits the text into words and numbers. A number may have commas between its thousands.
fn runs(mut text: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    while let Some(start) = text.find(|it: char| it.is_alphabetic() || it.is_ascii_digit()) {
        text = &text[start..];
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let mut end = digits(text);
        while end > 0 && text[end..].strip_prefix(',').is_some_and(|rest| digits(rest) == 3) {
            end += 4;
        }
        if end == 0 {
            end = text.find(|it: char| !it.is_alphabetic()).unwrap_or(text.len());
        }
        runs.push(&text[..end]);
        text = &text[end..];
    }
    runs
}

fn number(run: &str) -> Option<Generation> {
    let digits = run.starts_with(|it: char| it.is_ascii_digit()).then(|| run.replace(',', ""))?;
    digits.parse::<u64>().ok().map(Generation::from)
}
