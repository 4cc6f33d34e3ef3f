//! The diagnoser, which names the mistake behind wrong answers.
//!
//! A mistake is named only if it gives exactly the cells of every answer, right and wrong. The
//! candidates come in rounds, with the likeliest first, and the first round that has a fit is the
//! last.
//!
//! | Module | Its job |
//! |---|---|
//! | `mistake`, `counting`, `edges` | Say how a program differs from the right one, in types and in words. |
//! | `simulate`, `board` | Run a program that has a mistake. |
//! | `usual` | Lists the mistakes that are worth trying blind. |
//! | `work_out` | Finds the rule, the neighbours and the edges from the cells of one generation. |

mod board;
mod counting;
mod edges;
mod mistake;
mod simulate;
#[cfg(test)]
mod tests;
mod usual;
mod work_out;

use std::cell::RefCell;
use std::collections::HashMap;

use self::mistake::Mistake;
use super::golden::Golden;
use crate::engine::Settings;
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::Stop;

/// If more mistakes than this fit, the answers are too small to tell anything.
const MOST_NAMED: usize = 3;
/// Some rule or other fits any answer that has fewer live cells than this.
const LEAST_POPULATION: u128 = 8;

/// A start and the right result. It remembers what each mistake gives, since a whole class may
/// have answered it.
pub struct Question {
    pub start: Pattern,
    pub right: Pattern,
    /// If the result is the first of several frames, this is the time to the next.
    interval: Option<u64>,
    settings: Settings,
    predictions: RefCell<HashMap<Mistake, Option<Pattern>>>,
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub question: &'a Question,
    pub answer: &'a Golden,
}

/// The mistakes that fit, of which there is at least one.
pub struct Diagnosis {
    mistakes: Vec<Mistake>,
    /// These words follow "with".
    pub words: String,
}

impl Question {
    pub fn new(start: Pattern, right: Pattern, interval: Option<u64>, settings: Settings) -> Self {
        Self { start, right, interval, settings, predictions: RefCell::default() }
    }

    pub fn generations(&self) -> u64 {
        (self.right.generation - self.start.generation) as u64
    }
}

impl Trial<'_> {
    fn is_explained_by(self, mistake: Mistake) -> bool {
        let Self { question, answer } = self;
        let fits = |prediction: &Option<Pattern>| {
            prediction.as_ref().is_some_and(|it| answer.matches(it).unwrap_or(false))
        };
        let mut predictions = question.predictions.borrow_mut();
        if let Some(known) = predictions.get(&mistake) {
            return fits(known);
        }
        let prediction = simulate::run(mistake, question).ok().flatten();
        let is_explained = fits(&prediction);
        let bytes = prediction.as_ref().map_or(0, |it| it.cells.bytes());
        if predictions.len() < 1024 && 1024 * bytes < memory::room().into() {
            predictions.insert(mistake, prediction);
        }
        is_explained
    }

    /// Whether one answer alone says enough to trust a mistake that was fitted to it. A single wrong
    /// cell is more likely a typing error than a rule.
    fn is_evidence_for(self, mistake: Mistake) -> bool {
        let wrong_cells = self.answer.wrong_cells(&self.question.right).unwrap_or(0);
        wrong_cells >= 2 * mistake.size(self.question) as u128
            && self.answer.document.cells.summary().population >= LEAST_POPULATION
    }
}

impl Diagnosis {
    /// What the program should answer, if the diagnosis is true.
    pub fn predict(&self, question: &Question) -> Result<Option<Pattern>, Stop> {
        simulate::run(self.mistakes[0], question)
    }
}

/// The first trial is a wrong one. All have the same rule and edges.
pub fn diagnose(trials: &[Trial]) -> Option<Diagnosis> {
    let first = trials.first()?;
    let question = first.question;
    let is_trusted = |&mistake: &Mistake| trials.len() > 1 || first.is_evidence_for(mistake);
    let trusted = |mistakes: Vec<Mistake>| mistakes.into_iter().filter(is_trusted).collect();
    let rounds: [&dyn Fn() -> Vec<Mistake>; 6] = [
        &|| usual::common(question),
        &|| usual::rare(question),
        &|| trusted(usual::in_pairs(question)),
        &|| trusted(work_out::mistakes(trials)),
        &|| trusted(usual::small_changes_of_rule(question)),
        &|| if trials.len() > 1 { usual::fixed_lengths(question) } else { Vec::new() },
    ];
    let fitting = |round: &&dyn Fn() -> Vec<Mistake>| {
        let mut mistakes = round();
        mistakes.retain(|&mistake| trials.iter().all(|trial| trial.is_explained_by(mistake)));
        Some(mistakes).filter(|mistakes| !mistakes.is_empty())
    };
    let mut mistakes = rounds.iter().find_map(fitting)?;
    let smallest = mistakes.iter().map(|it| it.size(question)).min();
    mistakes.retain(|it| Some(it.size(question)) == smallest);
    let words = Vec::from_iter(mistakes.iter().map(|it| it.words(question))).join(", or with ");
    (mistakes.len() <= MOST_NAMED).then_some(Diagnosis { mistakes, words })
}

/// Joins words as a sentence would: `a, b and c`.
fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
