//! Reads `@TABLE`, and expands its variables and symmetries into plain transitions.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::words::{RuleLine, Word, exactly};
use crate::rule::{Diagram, MOORE, StateSet, Transition};
use crate::system::memory;

/// This many transitions take up to 330 MB, and about a second to make.
const MOST_TRANSITIONS: usize = 1 << 20;

struct Neighbourhood {
    name: &'static str,
    /// The cell and then its neighbours clockwise, by their places among the nine in reading order.
    order: &'static [usize],
    symmetries: &'static [&'static str],
}

static NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        order: &[4, 1, 5, 7, 3],
        symmetries: &["rotate4", "rotate4reflect", "reflect_horizontal"],
    },
    Neighbourhood {
        name: "Moore",
        order: MOORE,
        symmetries: &[
            "rotate4",
            "rotate4reflect",
            "reflect_horizontal",
            "rotate8",
            "rotate8reflect",
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        order: &[4, 1, 5, 8, 7, 3, 0],
        symmetries: &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    },
    Neighbourhood { name: "oneDimensional", order: &[4, 3, 5], symmetries: &["reflect"] },
];

#[derive(Default)]
struct TransitionTable<'a> {
    states: Option<usize>,
    neighbourhood: Option<&'static Neighbourhood>,
    symmetries: Option<&'a str>,
    /// Where two transitions disagree, Golly's order decides: that of the variables' names.
    variables: BTreeMap<&'a str, Vec<u8>>,
    transitions: Vec<Transition>,
}

/// The first line is the section's heading.
pub fn read(lines: &[RuleLine]) -> Result<Diagram> {
    let mut table = TransitionTable::default();
    for line in &lines[1..] {
        let words = line.words();
        if let Some(&first) = words.first() {
            table.take(first, &words)?;
        }
    }
    let start = lines[0].place;
    let (states, neighbourhood, _) = table.settings().ok_or_else(|| {
        start.error("the table lacks one of n_states, neighborhood and symmetries")
    })?;
    Diagram::of_table(states as u16, neighbourhood.order, &table.transitions).context(start)
}

impl<'a> TransitionTable<'a> {
    fn settings(&self) -> Option<(usize, &'static Neighbourhood, &'a str)> {
        Some((self.states?, self.neighbourhood?, self.symmetries?))
    }

    fn take(&mut self, first: Word<'a>, words: &[Word<'a>]) -> Result<()> {
        let value = || exactly(2, words, "one value").map(|words| words[1]);
        let has_begun = !(self.transitions.is_empty() && self.variables.is_empty());
        match (first.text.to_ascii_lowercase().as_str(), self.settings()) {
            ("n_states" | "neighborhood" | "symmetries", _) if has_begun => {
                return Err(
                    first.error("this comes too late; put it before the variables and transitions")
                );
            }
            ("n_states", _) => self.states = Some(value()?.number(2..=256, "a number of states")?),
            ("neighborhood", _) => {
                let name = value()?;
                let known =
                    NEIGHBOURHOODS.iter().find(|it| it.name.eq_ignore_ascii_case(name.text));
                self.neighbourhood = Some(known.ok_or_else(|| {
                    name.unexpected("vonNeumann, Moore, hexagonal or oneDimensional")
                })?);
                self.symmetries = None;
            }
            ("symmetries", _) => {
                let own = self
                    .neighbourhood
                    .ok_or_else(|| first.error("put the neighborhood before its symmetries"))?;
                let name = value()?;
                let all = [&["none", "permute"], own.symmetries].concat();
                let known = all.iter().copied().find(|it| it.eq_ignore_ascii_case(name.text));
                self.symmetries =
                    Some(known.ok_or_else(|| {
                        name.unexpected(format_args!("one of {}", all.join(", ")))
                    })?);
            }
            (_, None) => {
                return Err(
                    first.unexpected("n_states, neighborhood and symmetries before anything else")
                );
            }
            ("var", Some((states, ..))) => {
                exactly(words.len().max(3), words, "a name and its states, as in var a={1,2}")?;
                let mut all = Vec::new();
                for &word in &words[2..] {
                    let new = Vec::from_iter(
                        self.values(word, states)?.into_iter().filter(|it| !all.contains(it)),
                    );
                    all.extend(new);
                }
                self.variables.insert(words[1].text, all);
            }
            (_, Some((states, neighbourhood, symmetries))) => {
                let cells = neighbourhood.order.len();
                let is_number = |word: &&Word| word.text.bytes().all(|it| it.is_ascii_digit());
                let numbers = words.iter().take_while(is_number);
                let digits =
                    Vec::from_iter(numbers.clone().flat_map(|it| it.characters()).take(cells + 2));
                let is_compact = states <= 10 && digits.len() > numbers.count();
                let words = if is_compact { &digits } else { words };
                // As in Golly, whatever follows the new state is a comment.
                let words = &words[..words.len().min(cells + 1)];
                let words = exactly(cells + 1, words, format!("{cells} cells and the new state"))?;
                self.take_transition(words, states, symmetries)?;
            }
        }
        Ok(())
    }

    fn values(&self, word: Word, states: usize) -> Result<Vec<u8>> {
        match self.variables.get(word.text) {
            Some(values) => Ok(values.clone()),
            None => Ok(vec![word.number(0..=states - 1, "a variable, or a state")? as u8]),
        }
    }

    /// A variable that appears twice is *bound*: there is a transition for each of its values.
    fn take_transition(&mut self, words: &[Word], states: usize, symmetries: &str) -> Result<()> {
        let values =
            words.iter().map(|&word| self.values(word, states)).collect::<Result<Vec<_>>>()?;
        let is_bound = |name: &str| words.iter().filter(|word| word.text == name).count() > 1;
        let bound =
            words.iter().filter_map(|word| Some((word.text, self.variables.get(word.text)?.len())));
        let bound = BTreeMap::from_iter(bound.filter(|(name, _)| is_bound(name)));
        let &output = words.last().expect("it was counted");
        let last = words.len() - 1;
        if values[last].len() > 1 && !bound.contains_key(output.text) {
            return Err(output.unexpected("a state, or a variable that is among the cells too"));
        }
        let too_many = || {
            words[0].error(format_args!("with this line the table expands to over {MOST_TRANSITIONS} transitions; use fewer variables twice in a line, or write it as a @TREE"))
        };
        let choices = bound.values().fold(1usize, |choices, &count| choices.saturating_mul(count));
        if choices > MOST_TRANSITIONS {
            return Err(too_many());
        }
        let free =
            Vec::from_iter(values.iter().map(|values| StateSet::from_iter(values.iter().copied())));
        for choice in 0..choices {
            let chosen = |n: usize| {
                let earlier: usize = bound.range(..words[n].text).map(|(_, count)| count).product();
                values[n][choice / earlier % values[n].len()]
            };
            let input = |n: usize| {
                if bound.contains_key(words[n].text) {
                    StateSet::from_iter([chosen(n)])
                } else {
                    free[n]
                }
            };
            for neighbours in images((1..last).map(input).collect(), symmetries) {
                if self.transitions.len() == MOST_TRANSITIONS {
                    return Err(too_many());
                }
                memory::grow(&mut self.transitions, 1, "the rule's table")?;
                let mut inputs = Vec::new();
                memory::reserve(&mut inputs, last as u128, "the rule's table")?;
                inputs.extend([input(0)].into_iter().chain(neighbours));
                self.transitions.push(Transition { inputs, output: chosen(last) });
            }
        }
        Ok(())
    }
}

/// The ways in which these symmetries can arrange the neighbours.
fn images(mut ring: Vec<StateSet>, symmetries: &str) -> Vec<Vec<StateSet>> {
    let count = ring.len();
    if symmetries == "permute" || symmetries == "reflect" {
        ring.sort_unstable();
        return std::iter::successors(Some(ring), |last| next_permutation(last)).collect();
    }
    let turns = symmetries.chars().find_map(|it| it.to_digit(10)).unwrap_or(1) as usize;
    let directions = if symmetries.contains("reflect") { &[1, count - 1][..] } else { &[1] };
    let image = |direction: usize, turn: usize| {
        (0..count).map(|n| ring[(direction * n + turn * count / turns) % count]).collect()
    };
    directions
        .iter()
        .flat_map(|&direction| (0..turns).map(move |turn| image(direction, turn)))
        .collect()
}

/// The next arrangement in the order of a dictionary, which passes over those that are alike.
fn next_permutation(items: &[StateSet]) -> Option<Vec<StateSet>> {
    let mut next = items.to_vec();
    let rise = next.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = next.iter().rposition(|item| *item > next[rise])?;
    next.swap(rise, larger);
    next[rise + 1..].reverse();
    Some(next)
}
