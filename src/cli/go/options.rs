//! The flags that the Go commands share, and how a game is read under them.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::messages::{Messages, Verbosity};
use crate::go::{BoardShape, Ko, Options, Record, RecordSource, RuleSet, Score};
use crate::run::{Origin, Reporter, STANDARD_STREAM, check_not_strict, open};
use crate::world::{Size, Topology, parse_count};

#[derive(clap::Args)]
pub struct GameArgs {
    /// The board: N lines each way, or W columns and H rows [default: the input's, else 19]
    ///
    /// A side is at most 25 for a list of points, and 52 in SGF.
    #[arg(long, value_name = "WxH", value_parser = size, allow_hyphen_values = true)]
    size: Option<Size>,

    /// Join opposite edges, making a torus
    #[arg(short, long)]
    wrap: bool,

    /// The rule set [default: the input's, else chinese]
    #[arg(long, value_name = "R", ignore_case = true)]
    rules: Option<RulesName>,

    /// Which repetitions are forbidden, in place of the rule set's choice
    #[arg(long, value_name = "RULE", ignore_case = true, hide_short_help = true)]
    ko: Option<KoName>,

    /// The points given to White [default: the input's, else the rule set's]
    ///
    /// The rule sets give 7.5, but japanese 6.5 and nz 7, and all give 0.5 with a handicap.
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    komi: Option<Score>,

    /// Give Black N stones on the star points; White then moves first
    ///
    /// If the input sets out stones of its own, none are added, and N bears only on the count.
    #[arg(long, value_name = "N", value_parser = handicap, allow_hyphen_values = true)]
    handicap: Option<usize>,

    /// Stop after N moves of the input
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    moves: Option<u64>,

    /// Replay illegal moves as recorded, with a note for each
    ///
    /// A stone replaces one that was there, and a move off the board counts as a pass.
    #[arg(long)]
    lenient: bool,

    /// Refuse input that would get a note
    #[arg(long, conflicts_with = "lenient", hide_short_help = true)]
    strict: bool,

    /// Write no notes or hints
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RulesName {
    /// Area count, positional superko, no suicide
    Chinese,
    /// Territory count, simple ko, no suicide
    #[value(alias = "korean")]
    Japanese,
    /// Area count, situational superko, no suicide
    Aga,
    /// Area count, situational superko, suicide allowed
    #[value(alias = "new-zealand")]
    Nz,
    /// Area count with every stone alive, positional superko, suicide allowed
    TrompTaylor,
    /// Area count, positional superko, suicide allowed
    #[value(alias = "goe")]
    Ing,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KoName {
    /// Only retaking a ko at once
    Simple,
    /// Any earlier board
    Positional,
    /// Any earlier board with the same side to move
    Situational,
}

fn size(text: &str) -> Result<Size> {
    BoardShape::new(text.parse()?, Topology::Bounded).map(BoardShape::size)
}

fn handicap(text: &str) -> Result<usize> {
    text.parse::<u16>().map(usize::from).ok().context("expected a number of stones, such as 4")
}

impl GameArgs {
    pub fn verbosity(&self) -> Verbosity {
        if self.quiet { Verbosity::Quiet } else { Verbosity::Normal }
    }

    pub fn options(&self) -> Options {
        let rules = self.rules.map(|name| match name {
            RulesName::Chinese => RuleSet::Chinese,
            RulesName::Japanese => RuleSet::Japanese,
            RulesName::Aga => RuleSet::Aga,
            RulesName::Ing => RuleSet::Ing,
            RulesName::Nz => RuleSet::NewZealand,
            RulesName::TrompTaylor => RuleSet::TrompTaylor,
        });
        let ko = self.ko.map(|name| match name {
            KoName::Simple => Ko::Simple,
            KoName::Positional => Ko::Positional,
            KoName::Situational => Ko::Situational,
        });
        let moves = self.moves.map(|moves| moves.try_into().unwrap_or(usize::MAX));
        let Self { size, wrap, komi, handicap, lenient, .. } = *self;
        Options { size, wrap, rules, ko, komi, handicap, moves, lenient }
    }

    /// Passes on a record's notes, or under `--strict` fails with the first.
    pub fn report(&self, record: &Record, name: &str, messages: &Messages) -> Result<()> {
        for note in record.notes() {
            check_not_strict(self.strict, note)?;
            messages.note(&format_args!("{name}: {note}"));
        }
        Ok(())
    }

    /// The first game in a file, for `play` and `watch`, and all that the file holds.
    /// `moves` stops it earlier than the flags do.
    pub fn load(
        &self,
        path: &Path,
        moves: Option<usize>,
        messages: &Messages,
    ) -> Result<(Record, RecordSource)> {
        ensure!(path != STANDARD_STREAM, "standard input is for the moves; name the game's file");
        let source = read_source(path)?;
        let name = path.display().to_string();
        let options = Options { moves: moves.or(self.options().moves), ..self.options() };
        let (record, has_more) = source.first_game(&options).context(name.clone())?;
        self.report(&record, &name, messages).context(name.clone())?;
        if has_more {
            messages.note(&format_args!("{name}: playing the first of several games"));
        }
        Ok((record, source))
    }
}

/// Reads all of a file or of standard input. An error names it.
pub fn read_source(path: &Path) -> Result<RecordSource> {
    (open(path).and_then(|input| RecordSource::read(input).context("cannot read")))
        .with_context(|| Origin::file(path).to_string())
}
