//! What `life check` is asked to do.

use std::time::Duration;

use super::command::CommandLine;
use super::notation::StartNotation;
use super::starts::Sizes;
use crate::engine::Settings;
use crate::format::ReadOptions;
use crate::rule::Rule;
use crate::run::Template;
use crate::world::Topology;

pub struct CheckPlan {
    pub command: CommandLine,
    pub timeout: Duration,
    pub rule: Rule,
    pub topology: Topology,
    /// A program that cannot be told how many generations to run is taken to run so many.
    pub fixed_generations: Option<u64>,
    pub sizes: Sizes,
    pub notation: StartNotation,
    /// The program's answers are read with these.
    pub options: ReadOptions,
    pub keeps_starts_in: Option<Template>,
    pub settings: Settings,
}
