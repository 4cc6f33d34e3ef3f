//! Reads a table of generations and populations, under any headings or none.
//!
//! A line is a row of a spreadsheet, bare numbers, a JSON object, or words such as
//! `Generation 3: 45 alive`. Each value gets a name, from its heading or the word before it, and the
//! names tell which value is which.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::csv::{CsvField, SEPARATORS, fields, next_row};
use super::input::Input;
use crate::system::memory;
use crate::world::{Place, character_count, excerpt};

/// Parts of the usual names, with the surest first.
const GENERATION_NAMES: [&str; 6] = ["gen", "turn", "step", "tick", "iter", "round"];
const POPULATION_NAMES: [&str; 5] = ["pop", "live", "living", "cell", "count"];

pub struct PopulationRow {
    pub line: u64,
    pub generation: u64,
    pub population: u64,
    /// These two are columns of our own `--stats`.
    pub source: Option<String>,
    pub hash: Option<String>,
}

struct NamedValue {
    /// The name is in lower case.
    name: String,
    value: CsvField,
}

pub fn read(source: Box<dyn Read + Send>) -> Result<Vec<PopulationRow>> {
    let mut source = Input::new(source);
    let mut headings: Vec<String> = Vec::new();
    let mut rows = Vec::new();
    while let Some((start, line)) = next_row(&mut source)? {
        let fields = columns(&line, start);
        let has_number = fields.iter().any(|field| field.count().is_some());
        let starts_with_digit = line.trim_start().starts_with(|it: char| it.is_ascii_digit());
        let fits_headings = has_number && fields.len() == headings.len();
        let is_ours = fits_headings && headings.iter().any(|name| name == "source");
        let values = if let Some(values) = named_in_words(&line, start).filter(|_| !is_ours) {
            values
        } else if fits_headings {
            under_headings(&headings, fields)
        } else if starts_with_digit || has_number && !line.contains(char::is_alphabetic) {
            fields.into_iter().map(|value| NamedValue { name: String::new(), value }).collect()
        } else {
            if !has_number && fields.len() > 1 && line.contains(char::is_alphabetic) {
                headings = fields.iter().map(|field| field.text.to_lowercase()).collect();
            }
            continue;
        };
        let row = row_of(&values, &line, start)?;
        memory::grow(&mut rows, 1, "the table").context(start)?;
        rows.push(row);
        source.mark_data();
    }
    ensure!(!rows.is_empty(), "found no row of a generation and its population, such as 4,17");
    Ok(rows)
}

fn columns(line: &str, start: Place) -> Vec<CsvField> {
    match SEPARATORS.into_iter().chain(['|']).find(|&separator| line.contains(separator)) {
        Some(separator) => fields(line, separator, start),
        None => words(line, start),
    }
}

fn words(line: &str, start: Place) -> Vec<CsvField> {
    let mut words = Vec::new();
    let mut place = start;
    for word in line.split(|it: char| it.is_whitespace() || "{}()[]\",;:=|#".contains(it)) {
        let text = word.trim_end_matches('.');
        words.extend((!text.is_empty()).then(|| CsvField { text: text.into(), place }));
        place.column += character_count(word.as_bytes()) + 1;
    }
    words
}

/// The column with no heading is an index, as pandas writes one.
fn under_headings(headings: &[String], fields: Vec<CsvField>) -> Vec<NamedValue> {
    let has_index = headings.iter().filter(|name| !name.is_empty()).count() > 1;
    let all = headings.iter().cloned().zip(fields).map(|(name, value)| NamedValue { name, value });
    all.filter(|it| !(has_index && it.name.is_empty())).collect()
}

/// Names each value by the word before it, if the line has a generation and another number.
fn named_in_words(line: &str, start: Place) -> Option<Vec<NamedValue>> {
    let mut values = Vec::new();
    let mut name = String::new();
    for value in words(line, start) {
        let name = std::mem::replace(&mut name, value.text.to_lowercase());
        if value.count().is_some() || name == "source" || name == "hash" {
            values.push(NamedValue { name, value });
        }
    }
    let is_generation = |it: &NamedValue| {
        it.name.chars().all(char::is_alphabetic)
            && GENERATION_NAMES.iter().any(|part| it.name.starts_with(part))
    };
    let numbers = values.iter().filter(|it| it.value.count().is_some()).count();
    (numbers > 1 && values.iter().any(is_generation)).then_some(values)
}

fn row_of(values: &[NamedValue], line: &str, start: Place) -> Result<PopulationRow> {
    let named = |parts: &[&str], other: Option<usize>| {
        let has = |part, at: usize| Some(at) != other && values[at].name.contains(part);
        parts.iter().find_map(|part| (0..values.len()).find(|&at| has(part, at)))
    };
    let generation = named(&GENERATION_NAMES, None);
    let population = named(&POPULATION_NAMES, generation);
    let mut others = (0..values.len()).filter(|&at| {
        ![generation, population].contains(&Some(at)) && !values[at].value.text.is_empty()
    });
    let are_named = generation.is_some() && population.is_some();
    let both = generation.or_else(|| others.next()).zip(population.or_else(|| others.next()));
    let (generation, population) =
        both.filter(|_| are_named || others.next().is_none()).ok_or_else(|| {
            start.error(format_args!(
                "found '{}', expected a generation and its population; where there are more columns, head those two generation and population",
                excerpt(line.trim())
            ))
        })?;
    let number = |at: usize| {
        let field = &values[at].value;
        field.count().ok_or_else(|| field.unlike("a whole number in plain digits, below 2^64"))
    };
    let text = |name| values.iter().find(|it| it.name == name).map(|it| it.value.text.clone());
    Ok(PopulationRow {
        line: start.line,
        generation: number(generation)?,
        population: number(population)?,
        source: text("source"),
        hash: text("hash"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &'static str) -> Result<Vec<(u64, u64)>> {
        let rows = read(Box::new(text.as_bytes()))?;
        Ok(rows.iter().map(|row| (row.generation, row.population)).collect())
    }

    #[test]
    fn any_headings_or_none_give_the_same_rows() {
        for text in [
            "1,40\n2,35\n",
            "1 40\r\n\r\n2\t35",
            "\u{feff}completed_turns,alive_cells\n1,40\n2,35\n",
            "Zeit;Zellen\n1;40.0\n2;35.0\n",
            "Live cells,Generation\n40,1\n35,2\n",
            ",step,dead cells,live cells\n0,1,9,40\n1,2,14,35\n",
            "| t | n |\n|---|---|\n| 1 | 40 |\n| 2 | 35 |\n",
            "Game of Life\nGeneration 1: 40 alive\nGeneration 2: 35 alive\nDone in 3 ms\n",
            "source,generation,population,x\n\"gen 7,a\",1,40,-3\n\"gen 7,a\",2,35,0\n",
            "{\"source\":\"7\",\"generation\":1,\"population\":40,\"x\":0}\n{\"population\":35,\"generation\":2}\n",
        ] {
            assert_eq!(rows(text).unwrap(), [(1, 40), (2, 35)], "{text}");
        }
    }

    #[test]
    fn a_row_that_cannot_be_read_is_never_skipped() {
        for (text, place) in [
            ("1,40\n2,3S\n", "line 2, column 3"),
            ("turn,alive\n1,40\n2,\n", "line 3"),
            ("1,40\n2\n", "line 2"),
            ("1,40,7\n", "line 1"),
            ("turn,alive\n", "no row"),
        ] {
            let error = format!("{:#}", rows(text).unwrap_err());
            assert!(error.contains(place), "{text}: {error}");
        }
    }
}
