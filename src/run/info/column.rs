//! The columns of `life info`: their names, their order in each layout, and their values.

use self::Column::*;
use crate::analysis::{self, Description, Exponent, Measures, speed};
use crate::rule::RuleRange;
use crate::run::item::Provenance;
use crate::view::Value;
use crate::world::Point;

/// All that has been found out about one input.
pub struct Answer {
    pub description: Description,
    pub name: Option<&'static str>,
    pub measures: Option<Measures>,
    pub exponent: Option<Exponent>,
    pub rules: Option<RuleRange>,
    pub is_wrecked_ship: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Source,
    Name,
    Kind,
    Class,
    Emits,
    Growth,
    MinRule,
    MaxRule,
    Population,
    Width,
    Height,
    Size,
    Lifespan,
    FinalPopulation,
    Period,
    Dx,
    Dy,
    Displacement,
    Speed,
    Heat,
    Volatility,
    Mod,
    MinPopulation,
    MaxPopulation,
    PopulationRange,
    Apgcode,
}

/// The usual columns of CSV and JSON.
pub const FOR_PROGRAMS: &[Column] =
    &[Source, Population, Width, Height, Kind, Lifespan, Period, Dx, Dy, FinalPopulation, Apgcode];

/// The usual lines of one input's list. Any of them can be asked for in any layout.
pub const LIST: &[Column] = &[
    Source,
    Name,
    Kind,
    Class,
    Growth,
    Population,
    Width,
    Height,
    Lifespan,
    FinalPopulation,
    Period,
    Dx,
    Dy,
    Speed,
    Emits,
    Heat,
    Volatility,
    Mod,
    MinPopulation,
    MaxPopulation,
    Apgcode,
];

/// The columns of a table, which merges three pairs of the list's fields to be narrower.
pub const TABLE: &[Column] = &[
    Source,
    Name,
    Kind,
    Class,
    Growth,
    Population,
    Size,
    Lifespan,
    FinalPopulation,
    Period,
    Displacement,
    Speed,
    Heat,
    Volatility,
    Mod,
    PopulationRange,
    Apgcode,
    Emits,
];

/// No layout has these unless they are asked for.
pub const ON_REQUEST: &[Column] = &[MinRule, MaxRule];

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Source => "source",
            Name => "name",
            Kind => "kind",
            Class => "class",
            Emits => "emits",
            Growth => "growth",
            MinRule => "min_rule",
            MaxRule => "max_rule",
            Population => "population",
            Width => "width",
            Height => "height",
            Size => "size",
            Lifespan => "lifespan",
            FinalPopulation => "final_population",
            Period => "period",
            Dx => "dx",
            Dy => "dy",
            Displacement => "dx,dy",
            Speed => "speed",
            Heat => "heat",
            Volatility => "volatility",
            Mod => "mod",
            MinPopulation => "min_population",
            MaxPopulation => "max_population",
            PopulationRange => "range",
            Apgcode => "apgcode",
        }
    }

    /// Gives `None` for a column that any report may have, such as `rule`.
    pub fn named(name: &str) -> Option<Self> {
        LIST.iter().chain(TABLE).chain(ON_REQUEST).copied().find(|column| column.name() == name)
    }

    /// Whether it comes from `Measures`, which cost another run and are made only if they are shown.
    pub fn is_measure(self) -> bool {
        matches!(self, Heat | Volatility | Mod | MinPopulation | MaxPopulation | PopulationRange)
    }

    /// Whether the kind or the class already tells a reader this column's value.
    pub fn is_implied_by(self, description: &Description) -> bool {
        use analysis::Kind::{Oscillator, Settles, Spaceship, StillLife};
        let kind = description.fate.kind;
        let is_moving = description.displacement().is_some_and(|by| by != Point::ORIGIN);
        match self {
            Lifespan => matches!(kind, StillLife | Oscillator | Spaceship),
            FinalPopulation => kind != Settles,
            Dx | Dy | Displacement => !is_moving,
            _ => kind == StillLife && self.is_measure(),
        }
    }

    pub fn value<'a>(self, answer: &'a Answer, input: &'a Provenance) -> Value<'a> {
        let Description { start, fate, final_population, apgcode, output } = &answer.description;
        let displacement = answer.description.displacement();
        let size = start.live_box.unwrap_or_default().size;
        let measures = answer.measures.as_ref();
        match self {
            Source => input.origin.source().into(),
            Name => answer.name.into(),
            Kind => fate.kind.to_string().into(),
            Class => words(output.iter().flat_map(|it| &it.classes).map(ToString::to_string)),
            Emits => words(
                output
                    .iter()
                    .flat_map(|it| &it.emits)
                    .map(|(code, count)| format!("{code}*{count}")),
            ),
            Growth => answer.exponent.map(|it| it.to_string()).into(),
            MinRule => answer.rules.map(|range| range.min.to_string()).into(),
            MaxRule => answer.rules.map(|range| range.max.to_string()).into(),
            Population => start.population.into(),
            Width => size.width.into(),
            Height => size.height.into(),
            Size => format!("{}x{}", size.width, size.height).into(),
            Lifespan => fate.lifespan.into(),
            FinalPopulation => (*final_population).into(),
            Period => fate.period.into(),
            Dx => displacement.map(|by| by.x).into(),
            Dy => displacement.map(|by| by.y).into(),
            Displacement => displacement.map(|by| format!("{},{}", by.x, by.y)).into(),
            Speed => displacement
                .zip(fate.period)
                .and_then(|(by, time)| speed(by, time, input.rule))
                .into(),
            Heat => measures.map(|it| Value::Decimal(it.heat.to_string())).into(),
            Volatility => {
                measures.and_then(|it| Some(Value::Decimal(it.volatility?.to_string()))).into()
            }
            Mod => measures.and_then(|it| it.modulus).into(),
            MinPopulation => measures.map(|it| it.min_population).into(),
            MaxPopulation => measures.map(|it| it.max_population).into(),
            PopulationRange => {
                measures.map(|it| format!("{}..{}", it.min_population, it.max_population)).into()
            }
            Apgcode => apgcode.as_deref().into(),
        }
    }
}

/// Several things in one field, which have blanks between them.
fn words(all: impl Iterator<Item = String>) -> Value<'static> {
    all.reduce(|earlier, word| format!("{earlier} {word}")).into()
}
