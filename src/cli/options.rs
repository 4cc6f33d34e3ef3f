//! The flags for messages and resources, which most commands share.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::messages::{Messages, Verbosity};
use super::values;
use crate::engine::{EngineChoice, Monitor, Settings, Simd};
use crate::system::limits;

#[derive(clap::Args)]
pub struct MessageArgs {
    /// Print no notes, hints or progress
    ///
    /// A fresh seed goes unnamed too. Errors are still reported.
    #[arg(short, long, overrides_with = "verbose", hide_short_help = true)]
    quiet: bool,

    /// Report the engines, why they ran, and timings on standard error
    #[arg(short, long, hide_short_help = true)]
    verbose: bool,
}

impl MessageArgs {
    pub fn verbosity(&self) -> Verbosity {
        match (self.quiet, self.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// The fastest for the job
    Auto,
    /// The rule as a textbook states it, one cell at a time
    Reference,
    /// One bit a cell, with vector instructions and threads
    Dense,
    /// Squares of cells that sleep while nothing near them changes
    Tiles,
    /// HashLife, which leaps over what it has seen before; for the plane only
    Hash,
}

#[derive(clap::Args)]
pub struct ResourceArgs {
    /// The engine that runs the generations
    ///
    /// Every engine gives the same cells. The environment variable LIFE_SIMD (portable, neon, avx2
    /// or avx512) caps the vector instructions that are used.
    #[arg(long, value_name = "E", default_value = "auto", ignore_case = true)]
    #[arg(hide_short_help = true)]
    engine: EngineName,

    /// Use at most N threads [default: one a core]
    ///
    /// A small job uses fewer. The result is the same for any number.
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    threads: Option<NonZeroUsize>,

    /// Refuse a job that needs more memory than this
    ///
    /// SIZE is in bytes, or ends in K, M, G or T, each 1024 times the last. The default is 4G, or
    /// less where the machine, the process's cgroup or its ulimit allows less.
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    max_memory: Option<u64>,
}

impl ResourceArgs {
    pub fn settings(&self, messages: &Messages) -> Result<Settings> {
        let choice = match self.engine {
            EngineName::Auto => EngineChoice::Auto,
            EngineName::Reference => EngineChoice::Reference,
            EngineName::Dense => EngineChoice::Dense,
            EngineName::Tiles => EngineChoice::Tiles,
            EngineName::Hash => EngineChoice::Hash,
        };
        messages.set_budget(self.max_memory.unwrap_or_else(limits::budget), true);
        settings(choice, self.threads, messages)
    }
}

/// The settings of a command that has an option for the memory, but none for the engine.
pub fn budget_settings(max_memory: Option<u64>, messages: &Messages) -> Result<Settings> {
    ResourceArgs { engine: EngineName::Auto, threads: None, max_memory }.settings(messages)
}

/// The settings of a command that has no option for the engine or the memory.
pub fn default_settings(threads: Option<NonZeroUsize>, messages: &Messages) -> Result<Settings> {
    messages.set_budget(limits::budget(), false);
    settings(EngineChoice::Auto, threads, messages)
}

fn settings(
    choice: EngineChoice,
    threads: Option<NonZeroUsize>,
    messages: &Messages,
) -> Result<Settings> {
    Ok(Settings {
        choice,
        simd: widest_simd_allowed()?,
        threads: limits::threads(threads),
        monitor: Monitor::new(messages.is_verbose()),
    })
}

fn widest_simd_allowed() -> Result<Simd> {
    let cap = std::env::var_os("LIFE_SIMD").unwrap_or_default();
    Ok(match cap.to_string_lossy().to_ascii_lowercase().as_str() {
        "portable" => Simd::Portable,
        "neon" => Simd::Neon,
        "avx2" => Simd::Avx2,
        "avx512" | "" => Simd::Avx512,
        _ => bail!(
            "LIFE_SIMD: found '{}'; expected one of: portable, neon, avx2, avx512",
            cap.display()
        ),
    })
}
