//! What a proof of growth finds: the engines, their output and the ash around them.

use super::output::Output;
use crate::analysis::arithmetic::lcm;
use crate::analysis::objects::object::Object;
use crate::engine::CellList;
use crate::world::{Point, Rect};

pub struct Growth {
    pub engines: Vec<GrowthEngine>,
    /// The other objects, with `None` for what was not taken apart. Only a census asks for them.
    pub ash: Vec<Option<Object>>,
    /// This is `None` if it was not asked for, or some of it could not be made out.
    pub output: Option<Output>,
    /// The cells are those of this generation, and their origin is at `corner`.
    pub generation: u64,
    pub corner: Point,
}

/// A gun or a puffer. Those that move together, or that a wick joins, are one.
pub struct GrowthEngine {
    pub period: u64,
    /// In this multiple of the period, all that it has emitted comes back too.
    pub full_period: u64,
    /// Its box leaves out its trails.
    pub place: Rect,
    /// Its cells and those of its trails go on alone as they do in the pattern.
    pub cells: CellList,
}

/// The periods all divide that of one proof, so this cannot overflow.
pub fn common_period(engines: &[GrowthEngine]) -> u64 {
    engines.iter().map(|engine| engine.period as i64).try_fold(1, lcm).unwrap_or(1) as u64
}
