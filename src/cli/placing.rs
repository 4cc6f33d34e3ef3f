//! The flags that turn, move and add to the input's cells.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::messages::Messages;
use super::values;
use crate::format::ReadOptions;
use crate::pattern::{Arrangement, PasteMode, Placement};
use crate::run::{Paste, Places, STANDARD_STREAM, load_grids};
use crate::world::{Orientation, Point, parse_count};

#[derive(Clone, Copy, ValueEnum)]
enum Axis {
    /// Mirror left to right
    X,
    /// Mirror top to bottom
    Y,
    /// Swap x and y
    Diagonal,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Angle {
    #[value(name = "0")]
    None,
    #[value(name = "90")]
    Quarter,
    #[value(name = "180")]
    Half,
    #[value(name = "270", alias = "-90")]
    ThreeQuarters,
    All,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModeName {
    /// Its live cells are added
    Or,
    /// Its live cells flip those under them
    Xor,
    /// It replaces all that is in its live cells' box
    Copy,
}

#[derive(clap::Args)]
pub struct PlacingArgs {
    /// Mirror the input
    #[arg(long, value_name = "AXIS", ignore_case = true, hide_short_help = true)]
    flip: Vec<Axis>,

    /// Turn the input clockwise by 0, 90, 180 or 270 degrees
    ///
    /// A finite grid flips and turns whole. On the plane the live cells' box keeps its top-left
    /// corner, except under --flip diagonal. Shifted and twisted spaces refuse both. The ANGLE
    /// all gives a grid for each different orientation, mirror images included.
    #[arg(long, value_name = "ANGLE", hide_possible_values = true, allow_negative_numbers = true)]
    #[arg(hide_short_help = true)]
    rotate: Vec<Angle>,

    /// Add N dead cells on every side
    ///
    /// They go around a grid, or around the live cells' box, which makes a pattern finite. Shifted
    /// and twisted spaces refuse this.
    #[arg(long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(conflicts_with = "infinite", hide_short_help = true)]
    pad: Option<u64>,

    /// Move the cells right and down
    ///
    /// On a torus they wrap. To push a live cell over any other edge is an error.
    #[arg(long, value_name = "DX,DY", allow_hyphen_values = true, hide_short_help = true)]
    shift: Option<Point>,

    /// Add the cells of a file, or of a pattern as --pattern takes it
    ///
    /// The corner of their live box goes to X,Y, and edges count as for --shift. The option may be
    /// repeated. X and Y may be ranges A..B, which give a grid for each place, with x changing fastest.
    /// If SOURCE is a stream, such as the phases that --every 1 writes, its grids are a range too.
    #[arg(long, value_name = "X,Y,SOURCE", value_parser = values::paste, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
    paste: Vec<(Places, String)>,

    /// How a pasted pattern meets the cells under it
    #[arg(long, value_name = "MODE", default_value = "or", ignore_case = true, requires = "paste")]
    #[arg(hide_short_help = true)]
    paste_mode: ModeName,
}

impl PlacingArgs {
    pub fn arrangement(&self, placement: Placement) -> Arrangement {
        let flips = self.flip.iter().map(|axis| match axis {
            Axis::X => Orientation::FLIP_X,
            Axis::Y => Orientation::FLIP_Y,
            Axis::Diagonal => Orientation::DIAGONAL,
        });
        let turn = |&angle: &Angle| Orientation::quarter_turns(angle as usize);
        let turns = flips.chain(self.rotate.iter().map(turn).reduce(Orientation::then)).collect();
        Arrangement { turns, pad: self.pad, placement, shift: self.shift }
    }

    pub fn sweeps_orientations(&self) -> Result<bool> {
        let is_swept = self.rotate.contains(&Angle::All);
        ensure!(
            !is_swept || self.rotate.len() + self.flip.len() == 1,
            "--rotate all has every flip and turn; give no other",
        );
        Ok(is_swept)
    }

    /// How many of the pastes read standard input.
    pub fn standard_input_uses(&self) -> usize {
        self.paste.iter().filter(|(_, source)| source == STANDARD_STREAM).count()
    }

    pub fn pastes(
        &self,
        options: ReadOptions,
        is_strict: bool,
        messages: &Messages,
    ) -> Result<Vec<Paste>> {
        let mode = match self.paste_mode {
            ModeName::Or => PasteMode::Or,
            ModeName::Xor => PasteMode::Xor,
            ModeName::Copy => PasteMode::Copy,
        };
        let mut pastes = Vec::new();
        for (places, source) in &self.paste {
            let grids = load_grids(source, options, is_strict, messages)?;
            pastes.push(Paste::new(places.clone(), grids, mode, &pastes));
        }
        Ok(pastes)
    }
}
