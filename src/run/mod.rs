//! Takes patterns from an input, through a job, to an output: in order, and on all the cores.
//!
//! The filter, `--expect`, `info` and `census` are each a job for the one `Runner`, so they all
//! cancel, show progress, report a bad input and time themselves alike.

mod ahead;
mod answers;
mod catagolue;
mod census;
mod census_merge;
mod columns;
mod digest;
mod failure;
mod filter;
mod foreign;
mod frame;
mod guard;
#[cfg_attr(not(feature = "extras"), path = "no_hash.rs")]
mod hash;
mod info;
mod input;
mod item;
mod named_pattern;
mod orientations;
mod origin;
mod output;
mod paste;
mod paste_source;
#[cfg_attr(not(feature = "extras"), path = "no_progress.rs")]
mod progress;
mod ranges;
mod reporter;
mod reread;
mod rewrite;
mod rule_sweep;
mod runner;
mod schedule;
mod seeds;
mod ships;
mod sink;
mod source;
mod standard_stream;
mod sweep;
mod target;
mod template;

pub use self::named_pattern::given_pattern;
pub use catagolue::SoupIds;
pub use census::{CensusLayout, census};
pub use census_merge::merge;
pub use columns::{ReportPlan, RowSubject, Shared, input_text};
pub use failure::Failure;
pub use filter::filter;
pub use guard::{Role, protect, protect_rule};
pub use hash::hash_of_text;
pub use info::info;
pub use input::{InputPlan, Purpose};
pub use item::{Item, Provenance};
pub use origin::{Origin, STANDARD_STREAM, open};
pub use output::{Output, OutputError};
pub use paste::Paste;
pub use paste_source::{load_grids, load_stamp};
pub use progress::Progress;
pub use ranges::{Densities, Places};
pub use reporter::{Audience, Reporter, check_not_strict};
pub use rewrite::{annotations, check_no_loss, loss};
pub use rule_sweep::RuleSweep;
pub use runner::{Runner, Timings};
pub use schedule::{Schedule, StopCondition};
pub use seeds::{Seeds, fresh_seed};
pub use ships::ShipOptions;
pub use sink::{
    EachFile, Frames, Grids, Headings, Sheets, Sink, Stats, sheet_notation, write_pattern,
    write_picture,
};
pub use source::Source;
pub use sweep::{Event, Feed, Sweep, one_by_one};
pub use target::{Target, check_report_name, ending, is_compressed, report_format_of};
pub use template::{Field, Template, Values};
