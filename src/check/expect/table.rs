//! Holds a run to a table of generations and populations.
//!
//! The pattern is run again to each generation that the table has, so no frame need be kept, and no
//! row goes unchecked because it falls between two frames.

use std::io::Read;

use anyhow::Result;

use crate::check::verdicts::Fault;
use crate::engine::{Settings, Simulation};
use crate::format::Notation;
use crate::format::populations::{self, PopulationRow};
use crate::pattern::{Crop, Generation, Pattern};
use crate::run::{InputPlan, Origin, Runner, hash_of_text};
use crate::view::printable;
use crate::world::{Space, Topology};

pub struct Table {
    /// These are in the order of their generations.
    rows: Vec<PopulationRow>,
    /// Its rows are of several inputs, each of which is held only to its own.
    has_several_sources: bool,
    /// A hash is of the text in this notation.
    notation: Notation,
}

/// One way to run the pattern, to be held to some rows.
struct Attempt<'a> {
    start: &'a Pattern,
    space: Space,
    /// Each row is compared with the generation so much later than its own.
    shift: i128,
}

impl Table {
    pub fn read(source: Box<dyn Read + Send>, input: &InputPlan) -> Result<Self> {
        let mut rows = populations::read(source)?;
        rows.sort_by_key(|row| row.generation);
        let has_several_sources = rows.iter().any(|row| row.source != rows[0].source);
        Ok(Self { rows, has_several_sources, notation: input.notation(Notation::default())? })
    }

    /// Compares the rows from the start's generation to the `last`.
    pub fn fault(
        &self,
        start: &Pattern,
        last: Generation,
        crop: Crop,
        [input, file]: [&Origin; 2],
        runner: &mut Runner,
    ) -> Result<Option<Fault>> {
        let source = input.source();
        let is_own = |row: &&PopulationRow| {
            !self.has_several_sources || row.source.as_deref() == Some(&source)
        };
        let own = self.rows.iter().filter(is_own);
        let is_in_run =
            |row: &&PopulationRow| (start.generation..=last).contains(&row.generation.into());
        let (rows, others): (Vec<_>, Vec<_>) = own.partition(is_in_run);
        let [input, name] = [input, file].map(|origin| printable(&origin.to_string()).into_owned());
        let span = format!("generations {} to {last}", start.generation);
        if rows.is_empty() {
            let explanation = format!("{input}: {name} has no row for its {span}.\n");
            return Ok(Some(Fault { explanation, ..Fault::default() }));
        } else if !others.is_empty() {
            let count = others.len();
            let note = format_args!("{name}: the run has {span}; rows left unchecked: {count}");
            runner.reporter()?.note(&note);
        }
        let settings = runner.settings;
        let first_wrong =
            |space, shift| self.first_wrong(&rows, Attempt { start, space, shift }, crop, settings);
        let Some((row, difference)) = runner.search(|| first_wrong(start.space, 0))? else {
            return Ok(None);
        };
        let mut guesses = vec![
            (start.space, 1, "one generation more"),
            (start.space, -1, "one generation fewer"),
        ];
        if let Space::Finite(size, _) = start.space {
            guesses.push((Space::Finite(size, Topology::Torus), 0, "edges that wrap (--wrap)"));
            let words = "dead edges (--bounded, in place of --wrap)";
            guesses.push((Space::Finite(size, Topology::Bounded), 0, words));
        }
        let fits = |&&(space, shift, _): &&(Space, i128, &str)| {
            matches!(first_wrong(space, shift), Ok(None))
        };
        // A row or two could agree by chance.
        let fitting = runner.search(|| Ok(guesses.iter().filter(|_| rows.len() > 2).find(fits)))?;
        let diagnosis = fitting.map(|(.., words)| format!("The table would match with {words}."));
        let PopulationRow { generation, line, .. } = row;
        let mut explanation = format!(
            "{input}: generation {generation} does not match line {line} of {name}.\n{difference} in {name}.\n"
        );
        explanation.extend(diagnosis.iter().map(|sentence| format!("{sentence}\n")));
        Ok(Some(Fault {
            generation: Some((*generation).into()),
            wrong_cells: None,
            diagnosis,
            explanation,
        }))
    }

    /// Gives the first row that differs, and the start of a sentence that says how.
    fn first_wrong<'a>(
        &self,
        rows: &[&'a PopulationRow],
        Attempt { start, space, shift }: Attempt,
        crop: Crop,
        settings: Settings,
    ) -> Result<Option<(&'a PopulationRow, String)>> {
        let goal =
            |row: &PopulationRow| Generation::from(row.generation).saturating_add_signed(shift);
        let length = rows.last().map_or(0, |row| goal(row).saturating_sub(start.generation));
        let pattern = Pattern { space, ..start.try_clone()? };
        let mut simulation = Simulation::new(pattern, settings).planning(length as u64);
        for &row in rows {
            simulation.advance(goal(row).saturating_sub(simulation.generation()) as u64)?;
            let found = simulation.counted_summary(crop.window)?.population;
            let wanted = row.population;
            if found != wanted.into() {
                return Ok(Some((
                    row,
                    format!("The population is {found} in the result and {wanted}"),
                )));
            }
            let Some(wanted) = &row.hash else { continue };
            let found = hash_of_text(simulation.pattern()?, crop, &self.notation)?.to_string();
            if !found.eq_ignore_ascii_case(wanted) {
                let wanted = printable(wanted);
                return Ok(Some((row, format!("The hash is {found} in the result and {wanted}"))));
            }
        }
        Ok(None)
    }
}
