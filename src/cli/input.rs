//! The flags that say what to read and how, and the plan that follows from them.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;

use super::formats::FormatName;
use super::messages::Messages;
use super::pictures::PictureArgs;
use super::placing::PlacingArgs;
use super::space::SpaceArgs;
use super::usage::CommandName;
use super::values;
use crate::engine::{Settings, Simulation};
use crate::format::{BlankLines, Format, Notation, ReadOptions, Symbol};
use crate::run::{
    Densities, InputPlan, Origin, Purpose, Reporter, STANDARD_STREAM, Seeds, SoupIds, Source,
    fresh_seed, given_pattern,
};
use crate::system::memory;
use crate::world::{Density, Grid, Size};

#[derive(Clone, Copy, ValueEnum)]
enum BlankLinesName {
    /// Each is a row of dead cells, first and last too
    Rows,
    /// They mean nothing, as in a double-spaced grid
    Skip,
    /// Each block of rows between them is a grid
    Split,
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// Grids or patterns to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Start from a pattern that 'life patterns' lists
    ///
    /// Case, blanks and punctuation in its name do not matter. P may also be a file in the folders of
    /// LIFE_PATTERNS, an apgcode or the
    /// runs of RLE, and the option may be repeated. The pattern lies on the plane at 0,0, under its
    /// own rule. It is written as RLE, or as text once it is finite.
    #[arg(short, long, value_name = "P", conflicts_with_all = ["random", "from"])]
    pub pattern: Vec<String>,

    /// Read the input as this format
    ///
    /// The formats are those of --to, less the pictures and reports, and also mcell and coordinates:
    /// a bare list of the live cells, x first. Without this option the content decides, whatever the
    /// file's name, and that is how PNG, GIF and PPM are known. Gzip is undone either way.
    #[arg(long, value_name = "F", ignore_case = true, hide_short_help = true)]
    #[arg(hide_possible_values = true, conflicts_with = "random")]
    pub from: Option<FormatName>,

    /// Start from a random grid in place of input
    ///
    /// It has W columns and H rows; one number means a square. The same size, seed and density
    /// give the same grid on every machine and in every release.
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    pub random: Option<Size>,

    /// Start from the Catagolue soup of this id
    ///
    /// It lies on the plane, and is the very soup that apgsearch makes. A range of numbers in braces,
    /// as in 'k_abc{0..999}', gives a soup for each. The option may be repeated.
    #[arg(long, value_name = "ID", hide_short_help = true)]
    #[arg(conflicts_with_all = ["random", "from", "pattern", "seed", "density"])]
    soup: Vec<SoupIds>,

    /// The random grid's seed, or A..B for one grid a seed
    ///
    /// A seed is a whole number below 2^64, and a range includes both its ends. Without this
    /// option a fresh seed is drawn and named on standard error.
    #[arg(long, value_name = "S", value_parser = values::seeds, allow_hyphen_values = true)]
    pub seed: Option<Seeds>,

    /// The chance that a random cell lives [default: 0.5]
    ///
    /// Give it as a fraction, such as 0.3, or as a percentage, such as 30%. A..B:STEP gives a grid
    /// for each density, both ends included and counted in decimal, with the seeds changing fastest.
    #[arg(long, value_name = "P", value_parser = values::densities, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    density: Option<Densities>,

    /// Make the random grid symmetric
    ///
    /// S is C1 (none), C2 or C4 (half or quarter turns), D2+ (left to right), D2x (x and y
    /// swapped), D4+, D4x or D8. Cells that the symmetry maps onto each other all copy the first of
    /// them, in reading order, from the ordinary random grid. C4, D8 and the x kinds need a square. With --soup, S is as Catagolue
    /// names it: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1,
    /// D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256.
    #[arg(long, value_name = "S", hide_short_help = true)]
    symmetry: Option<String>,

    #[command(flatten)]
    placing: PlacingArgs,

    /// The symbol for a live cell
    ///
    /// It is written for each live cell, and accepted as one on input. It may be several
    /// characters, such as yes or [], with or without separators between the cells.
    #[arg(long, value_name = "C", value_parser = values::symbol, hide_short_help = true)]
    pub alive: Option<Symbol>,

    /// The symbol for a dead cell
    ///
    /// It is written for each dead cell, and accepted as one on input.
    #[arg(long, value_name = "C", value_parser = values::symbol, hide_short_help = true)]
    pub dead: Option<Symbol>,

    /// What a blank line in a text grid means
    ///
    /// Without this option the rows around it tell, as life-text(5) describes.
    #[arg(long, value_name = "HOW", ignore_case = true, hide_short_help = true)]
    blank_lines: Option<BlankLinesName>,

    #[command(flatten)]
    picture: PictureArgs,

    /// Refuse untidy input
    ///
    /// Whatever would get a note on how it was read, such as a short row or a title, is an error.
    #[arg(long, hide_short_help = true)]
    pub strict: bool,
}

impl InputArgs {
    /// Whether reading would wait for somebody to type a grid.
    pub fn is_only_a_terminal(&self) -> bool {
        self.names_no_grid() && io::stdin().is_terminal()
    }

    pub fn names_no_grid(&self) -> bool {
        self.files.is_empty()
            && self.pattern.is_empty()
            && self.soup.is_empty()
            && self.random.is_none()
    }

    pub fn plan(
        &self,
        space: &SpaceArgs,
        purpose: Purpose,
        settings: Settings,
        messages: &Messages,
    ) -> Result<InputPlan> {
        let Self { alive, dead, from, .. } = *self;
        let from = from.map(Format::from);
        let blank_lines = self.blank_lines.map(|name| match name {
            BlankLinesName::Rows => BlankLines::Rows,
            BlankLinesName::Skip => BlankLines::Skip,
            BlankLinesName::Split => BlankLines::Split,
        });
        let options = ReadOptions {
            alive,
            dead,
            from,
            rule_overridden: true,
            keeps_states: space.keep_states,
            blank_lines,
            size: space.size,
            picture: self.picture.options(),
            ..ReadOptions::default()
        };
        let source = self.source()?;
        ensure!(
            self.placing.standard_input_uses() + usize::from(source.reads_standard_input()) <= 1,
            "the input and --paste cannot both be standard input; name a file for one of them",
        );
        ensure!(
            space.rules.as_ref().is_none_or(|path| path != STANDARD_STREAM)
                || self.placing.standard_input_uses() == 0 && !source.reads_standard_input(),
            "the rules and a grid cannot both be standard input; name a file for one of them",
        );
        let mut input = InputPlan {
            arrangement: self.placing.arrangement(space.flagged_placement()),
            sweeps_orientations: self.placing.sweeps_orientations()?,
            has_soups_on_plane: false,
            pastes: Arc::new([]),
            takes_first_pattern: false,
            shows_marks: true,
            source,
            options,
            density: self
                .density
                .and_then(|all| Density::new(all.all().next()?))
                .unwrap_or(Density::HALF),
            is_strict: self.strict,
            rule: None,
            rule_sweep: space.rule_sweep()?,
            purpose,
            settings,
        };
        if !space.sweeps_rules() {
            input = input.under(space.choice()?)?;
            for text in &self.pattern {
                given_pattern(text, input.options)
                    .context(Origin::Pattern(text.as_str().into()))?;
            }
        }
        input.pastes = self.placing.pastes(input.options, self.strict, messages)?.into();
        // These would fail for every input, so they are refused once, before the first.
        match input.source {
            Source::Files(_) if alive.is_none() || dead.is_none() => {
                Notation::check_symbols(alive, dead)?
            }
            _ => input.notation(Notation::default()).map(|_| ())?,
        }
        if let Source::Soups { size, seeds, .. } = input.source {
            memory::check(Grid::bytes_for(size), format_args!("a {size} grid"))?;
            if purpose == Purpose::Run {
                Simulation::check_room(size, settings)?;
            }
            if let (Seeds::One(seed), None) = (seeds, self.seed) {
                messages.note(&format_args!("seed {seed}"));
            }
        }
        Ok(input)
    }

    fn source(&self) -> Result<Source> {
        let is_command =
            |path: &&PathBuf| CommandName::of(path.as_os_str()).is_some() && !path.exists();
        if let Some(name) = self.files.iter().find(is_command) {
            bail!("a command's name comes first, as in: life {} [OPTIONS]", name.display());
        }
        let symmetry = self.symmetry.as_deref().unwrap_or("C1");
        let bad_symmetry = |why| anyhow!("--symmetry: found '{symmetry}'; {why}");
        if !self.soup.is_empty() {
            ensure!(
                self.files.is_empty(),
                "--soup takes the place of input, so it cannot go with a file; put a range in quotes, as in --soup 'k_abc{{0..9}}'"
            );
            let symmetry = symmetry.parse().map_err(bad_symmetry)?;
            return Ok(Source::Catagolue { ids: self.soup.clone(), symmetry });
        }
        let Some(size) = self.random else {
            ensure!(self.seed.is_none(), "--seed chooses a random grid; add --random WxH");
            ensure!(self.density.is_none(), "--density shapes a random grid; add --random WxH");
            ensure!(self.symmetry.is_none(), "--symmetry shapes a random grid; add --random WxH");
            if !self.pattern.is_empty() {
                ensure!(
                    self.files.is_empty(),
                    "--pattern takes the place of input, so it cannot go with a file; to join the two, use --paste X,Y,SOURCE"
                );
                return Ok(Source::Patterns(
                    self.pattern.iter().map(|text| text.as_str().into()).collect(),
                ));
            }
            let standard_input = self.files.is_empty().then(|| Path::new(STANDARD_STREAM));
            let paths = self.files.iter().map(PathBuf::as_path).chain(standard_input);
            return Ok(Source::Files(paths.map(Into::into).collect()));
        };
        if let Some(name) = self.files.first().map(|path| path.display()) {
            bail!(
                "--random takes the place of input, so it cannot go with '{name}'; give only one"
            );
        }
        let seeds = self.seed.map_or_else(|| fresh_seed().map(Seeds::One), Ok)?;
        let densities = self.density.unwrap_or(Densities::One(0.5));
        let symmetry = values::symmetry(symmetry).map_err(bad_symmetry)?;
        symmetry.check_size(size)?;
        Ok(Source::Soups { size, seeds, densities, symmetry })
    }
}
