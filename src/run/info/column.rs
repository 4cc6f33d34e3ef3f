//! The columns of `life info`: their names, their order in each layout, and their values.

use self::Column::*;
use crate::analysis::{self, Description, Measures, speed};
use crate::run::input::Provenance;
use crate::view::Value;

/// All that has been found out about one input.
pub struct Answer {
    pub description: Description,
    pub name: Option<&'static str>,
    pub measures: Option<Measures>,
    pub is_wrecked_ship: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Source,
    Name,
    Kind,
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
    Population,
    Width,
    Height,
    Lifespan,
    FinalPopulation,
    Period,
    Dx,
    Dy,
    Speed,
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
];

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Source => "source",
            Name => "name",
            Kind => "kind",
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
        LIST.iter().chain(TABLE).copied().find(|column| column.name() == name)
    }

    /// Whether it comes from `Measures`, which cost another run and are made only if they are shown.
    pub fn is_measure(self) -> bool {
        match self {
            Heat | Volatility | Mod | MinPopulation | MaxPopulation | PopulationRange => true,
            Source | Name | Kind | Population | Width | Height | Size | Lifespan
            | FinalPopulation | Period | Dx | Dy | Displacement | Speed | Apgcode => false,
        }
    }

    /// Whether the kind already tells a reader this column's value.
    pub fn is_implied_by(self, kind: analysis::Kind) -> bool {
        use analysis::Kind::{Oscillator, Settles, Spaceship, StillLife};
        match self {
            Lifespan => matches!(kind, StillLife | Oscillator | Spaceship),
            FinalPopulation => kind != Settles,
            Dx | Dy | Displacement => kind != Spaceship,
            _ => kind == StillLife && self.is_measure(),
        }
    }

    pub fn value<'a>(self, answer: &'a Answer, input: &'a Provenance) -> Value<'a> {
        let Description { start, fate, final_population, apgcode } = &answer.description;
        let size = start.live_box.unwrap_or_default().size;
        let measures = answer.measures.as_ref();
        match self {
            Source => input.origin.source().into(),
            Name => answer.name.into(),
            Kind => fate.kind.to_string().into(),
            Population => start.population.into(),
            Width => size.width.into(),
            Height => size.height.into(),
            Size => format!("{}x{}", size.width, size.height).into(),
            Lifespan => fate.lifespan.into(),
            FinalPopulation => (*final_population).into(),
            Period => fate.period.into(),
            Dx => fate.displacement.map(|by| by.x).into(),
            Dy => fate.displacement.map(|by| by.y).into(),
            Displacement => fate.displacement.map(|by| format!("{},{}", by.x, by.y)).into(),
            Speed => speed(*fate, input.rule).into(),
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
