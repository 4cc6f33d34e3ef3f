//! What all the golden files of one command have in common.

use crate::run::{InputPlan, Schedule};

pub struct ExpectPlan {
    pub input: InputPlan,
    pub schedule: Schedule,
    pub content: Content,
}

/// What a golden file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Grids,
    Populations,
}
