//! The flags of `life search`, as typed.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::formats::TargetName;
use crate::cli::options::MessageArgs;
use crate::cli::values;
use crate::format::Symbol;
use crate::world::{Point, Size, Symmetry, parse_count};

const EXAMPLES: &str = "\
Examples:
  life search --parent -p glider                  what becomes a glider?
  life search --period 4 --move 1,1 --size 4      find a glider from nothing";

const DETAILS: &str = "\
In a text grid or RLE, ? is a cell that may be either. Every answer is run forward before it is \
written.

The exit status is 0 if there is an answer, 1 if it is proved that there is none, and 2 for bad \
usage, bad input or a search that was cut short.";

/// Find a grid that leads to this one, or a pattern that repeats
#[derive(clap::Parser)]
#[command(name = "life search", before_help = EXAMPLES, after_long_help = DETAILS)]
#[command(override_usage = "life search --parent | --period P [OPTIONS] [FILE]")]
pub struct Args {
    /// The grid to reach, or with --period the box and its known cells
    pub(super) file: Option<PathBuf>,

    /// Find a grid that becomes the input
    #[arg(long, conflicts_with_all = ["period", "shift"])]
    pub(super) parent: bool,

    /// With --parent, go back N generations [default: 1]
    #[arg(short, long, value_name = "N", value_parser = values::interval, allow_hyphen_values = true)]
    #[arg(conflicts_with = "period", aliases = ["steps", "generations"])]
    pub(super) gens: Option<NonZeroU64>,

    /// Let a parent on the plane lie this far around the live cells
    ///
    /// The default is one more than --gens. The parent leaves nothing else behind.
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "period", hide_short_help = true)]
    pub(super) margin: Option<u64>,

    /// Find a pattern that has exactly this period
    ///
    /// It is not empty, and it stays inside its box for a whole period. The box is that of the input
    /// or of --size, and lies on the plane unless an option gives it edges.
    #[arg(long, value_name = "P", value_parser = values::interval, allow_hyphen_values = true)]
    pub(super) period: Option<NonZeroU64>,

    /// With --period, move this far right and down in each period
    #[arg(long = "move", value_name = "DX,DY", allow_hyphen_values = true)]
    pub(super) shift: Option<Point>,

    /// Use a grid or a box of W columns and H rows
    ///
    /// The input is centred in it, with dead cells around. If --period has no FILE, and standard
    /// input is a terminal or empty, every cell is unknown.
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    pub(super) size: Option<Size>,

    /// Join opposite edges, making a torus
    #[arg(short, long, conflicts_with_all = ["bounded", "infinite"])]
    pub(super) wrap: bool,

    /// Keep the cells beyond the edge dead for ever
    #[arg(long, conflicts_with = "infinite", hide_short_help = true)]
    pub(super) bounded: bool,

    /// Search on the plane, which has no edges
    #[arg(long, hide_short_help = true)]
    pub(super) infinite: bool,

    /// Search under this rule, which has two states and range 1
    #[arg(short, long, value_name = "RULE")]
    pub(super) rule: Option<String>,

    /// Take a pattern that 'life patterns' lists in place of FILE
    #[arg(short, long, value_name = "P", conflicts_with = "file", hide_short_help = true)]
    pub(super) pattern: Option<String>,

    /// Make the answer symmetric in its box
    ///
    /// S is C2, C4, D2+, D2x, D4+, D4x or D8, as for a random grid.
    #[arg(long, value_name = "S", value_parser = values::symmetry, hide_short_help = true)]
    pub(super) symmetry: Option<Symmetry>,

    /// Allow at most N live cells in the answer
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    pub(super) max_population: Option<u64>,

    /// Find an answer with the fewest live cells
    ///
    /// This can take far longer than finding any. With --count, all the answers have that number.
    #[arg(long)]
    pub(super) fewest: bool,

    /// Find up to N different answers [default: 1]
    ///
    /// The same pattern in another place or phase counts as different.
    #[arg(long, value_name = "N", value_parser = values::interval, allow_hyphen_values = true)]
    pub(super) count: Option<NonZeroU64>,

    /// Give up after S seconds, and keep the answers so far
    #[arg(long, value_name = "S", value_parser = values::seconds, allow_hyphen_values = true)]
    pub(super) timeout: Option<Duration>,

    /// Write the clauses for another SAT solver, and do not solve them
    ///
    /// Comments at the top give the variable of each cell of the answer.
    #[arg(long, conflicts_with_all = ["fewest", "count", "timeout", "to"], hide_short_help = true)]
    pub(super) dimacs: bool,

    /// The symbol for a live cell
    #[arg(long, value_name = "C", value_parser = values::symbol, hide_short_help = true)]
    pub(super) alive: Option<Symbol>,

    /// The symbol for a dead cell
    #[arg(long, value_name = "C", value_parser = values::symbol, hide_short_help = true)]
    pub(super) dead: Option<Symbol>,

    /// The format to write, as in life(1)
    #[arg(short, long, value_name = "F", ignore_case = true)]
    #[arg(hide_short_help = true, hide_possible_values = true)]
    pub(super) to: Option<TargetName>,

    /// Write to FILE, whose ending chooses the format
    #[arg(short, long, value_name = "FILE", hide_short_help = true)]
    pub(super) output: Option<PathBuf>,

    #[command(flatten)]
    pub(super) messages: MessageArgs,

    /// Refuse a search that needs more memory than this
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    pub(super) max_memory: Option<u64>,
}
