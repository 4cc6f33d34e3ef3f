//! The job of `life info`: a record for each input that says what it is.

use anyhow::Result;

use super::answers::{ask_each, write_rows};
use super::columns::{ReportPlan, RowSubject, input_value};
use super::input::{InputPlan, Item, Provenance};
use super::reporter::Audience;
use super::runner::{Runner, Timings};
use super::source::Source;
use crate::analysis::{Analyst, Description, Kind, Measures, built_in_name, speed, would_fly};
use crate::pattern::Pattern;
use crate::view::{Report, ReportFormat, Value};
use crate::world::{Space, Topology};

/// The usual columns of CSV and JSON.
const FOR_PROGRAMS: &str =
    "source population width height kind lifespan period dx dy final_population apgcode";
/// The usual lines of one input's list, which are all that can be asked for.
const LIST: &str = "source name kind population width height lifespan final_population period \
    dx dy speed heat volatility mod min_population max_population apgcode";
/// The columns of a table, which merges three pairs of the list's fields to be narrower.
const TABLE: &str = "source name kind population size lifespan final_population period \
    dx,dy speed heat volatility mod range apgcode";
const MEASURES: [&str; 5] = ["heat", "volatility", "mod", "min_population", "max_population"];

const SHIP_HINT: &str = "this spaceship runs into the dead edges of its grid; \
    let it fly with --infinite, or keep the edges with --bounded";

struct Answer {
    description: Description,
    name: Option<&'static str>,
    measures: Option<Measures>,
    is_wrecked_ship: bool,
}

/// Says what each input is, as far as can be proved in `cap` generations.
pub fn info(mut runner: Runner, input: &InputPlan, cap: u64, plan: ReportPlan) -> Result<Timings> {
    let is_for_reading = plan.format == ReportFormat::Table;
    let is_unasked = |column: &str| is_for_reading && !plan.asks_for(column);
    let report_of = |usual: &'static str| -> Result<Report> {
        let usual = Vec::from_iter(usual.split(' '));
        let optional = Vec::from_iter(LIST.split(' ').filter(|name| !usual.contains(name)));
        let mut report = plan.report(&usual, &optional, RowSubject::OneInput, input)?;
        report.hide_while_empty(is_unasked);
        Ok(report)
    };
    let list = report_of(LIST)?;
    let mut report = report_of(if is_for_reading { TABLE } else { FOR_PROGRAMS })?;
    let wants_name = report.names().any(|name| name == "name");
    let wants_measures = report.names().any(|name| MEASURES.contains(&name));
    let chose_edges =
        input.arrangement.placement.kind.is_some() || matches!(input.source, Source::Soups { .. });

    let question = |analyst: &mut Analyst, pattern: &Pattern| {
        let description = analyst.describe(pattern, cap)?;
        let name = wants_name.then(|| built_in_name(pattern, description.apgcode.as_deref()));
        let measures = wants_measures.then(|| analyst.measure(pattern, &description));
        let is_wrecked_ship = !chose_edges
            && matches!(pattern.space, Space::Finite(_, Topology::Bounded))
            && matches!(description.fate.kind, Kind::Dies | Kind::Settles)
            && would_fly(pattern, input.settings.monitor)?;
        let name = name.transpose()?.flatten();
        let measures = measures.transpose()?.flatten();
        Ok(Answer { description, name, measures, is_wrecked_ship })
    };
    let shown = |column: &str, answer: &Answer, input: &Provenance| match is_unasked(column)
        && goes_without_saying(column, answer.description.fate.kind)
    {
        true => Value::Null,
        false => answer.value(column, input).into_owned(),
    };
    // A table holds its first row back, so it can still become a list if no other comes.
    let mut only = None;
    let mut has_rows = false;
    ask_each(&mut runner, input, question, |runner, Item { provenance, .. }, answer| {
        if answer.description.fate.kind == Kind::Unknown {
            runner.reporter()?.check_failed(Some(&format_args!(
                "{}: nothing is proved by generation {cap}; a larger --gens may tell",
                provenance.origin,
            )));
        } else if answer.is_wrecked_ship && !provenance.declares_grid {
            runner.reporter()?.hint(Audience::Anyone, SHIP_HINT);
        }
        write_rows(runner, |out| report.write_named(out, |name| shown(name, &answer, provenance)))?;
        only = (is_for_reading && !has_rows).then(|| (answer, provenance.clone()));
        has_rows = true;
        Ok(())
    })?;
    if let Some((answer, provenance)) = only {
        runner.write(|out| list.write_list(out, |name| shown(name, &answer, &provenance)))?;
    } else if has_rows {
        runner.write(|out| report.finish(out))?;
    }
    runner.finish()
}

/// Whether the kind already tells a reader the column's value.
fn goes_without_saying(column: &str, kind: Kind) -> bool {
    match column {
        "lifespan" => matches!(kind, Kind::StillLife | Kind::Oscillator | Kind::Spaceship),
        "final_population" => kind != Kind::Settles,
        "dx" | "dy" | "dx,dy" => kind != Kind::Spaceship,
        _ => kind == Kind::StillLife && (column == "range" || MEASURES.contains(&column)),
    }
}

impl Answer {
    fn value<'a>(&'a self, column: &str, input: &'a Provenance) -> Value<'a> {
        let Description { start, fate, final_population, apgcode } = &self.description;
        let size = start.live_box.unwrap_or_default().size;
        let measures = self.measures.as_ref();
        match column {
            "name" => self.name.into(),
            "kind" => fate.kind.to_string().into(),
            "population" => start.population.into(),
            "width" => size.width.into(),
            "height" => size.height.into(),
            "size" => format!("{}x{}", size.width, size.height).into(),
            "lifespan" => fate.lifespan.into(),
            "final_population" => (*final_population).into(),
            "period" => fate.period.into(),
            "dx" => fate.displacement.map(|by| by.x).into(),
            "dy" => fate.displacement.map(|by| by.y).into(),
            "dx,dy" => fate.displacement.map(|by| format!("{},{}", by.x, by.y)).into(),
            "speed" => speed(*fate, input.rule).into(),
            "heat" => measures.map(|it| Value::Decimal(it.heat.to_string())).into(),
            "volatility" => {
                measures.and_then(|it| Some(Value::Decimal(it.volatility?.to_string()))).into()
            }
            "mod" => measures.and_then(|it| it.modulus).into(),
            "min_population" => measures.map(|it| it.min_population).into(),
            "max_population" => measures.map(|it| it.max_population).into(),
            "range" => {
                measures.map(|it| format!("{}..{}", it.min_population, it.max_population)).into()
            }
            "apgcode" => apgcode.as_deref().into(),
            _ => input_value(input, column),
        }
    }
}
