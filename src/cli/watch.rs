//! `life watch`: finds the pattern and the terminal for the viewer.

use std::ffi::OsString;
use std::io;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::messages::Messages;
use super::session::GridArgs;
use super::{theme, usage, values};
use crate::interactive::watch::{Playback, Presentation, Viewer};
use crate::run::{Item, Timings};
use crate::system::terminal::full_screen::FullScreen;
use crate::system::terminal::{self, is_screen};
use crate::view::{FrameRate, Theme};
use crate::world::{Size, parse_count};

const EXAMPLES: &str = "\
Examples:
  life watch --wrap                   a random torus that fills the screen
  life watch -p 'Gosper glider gun'   a pattern on the plane
  life -p acorn -g 1e6 | life watch   go on from where the filter stopped";

const KEYS: &str = "Space pauses, q quits, and ? lists the other keys.";

/// Animate a pattern in the terminal
#[derive(clap::Parser)]
#[command(name = "life watch", before_help = EXAMPLES, after_help = KEYS)]
#[command(override_usage = "life watch [OPTIONS] [FILE]")]
#[command(mut_arg("seed", |seed| seed.help("The random grid's seed").long_help(None)))]
pub struct Args {
    /// Advance N generations, and then pause
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(aliases = ["steps", "generations"])]
    gens: Option<u64>,

    /// Start at F frames a second, from 0.01 to 50 [default: 10]
    #[arg(long, value_name = "F", value_parser = values::frame_rate, allow_negative_numbers = true)]
    fps: Option<FrameRate>,

    #[command(flatten)]
    grid: GridArgs,

    /// The colours to start with
    #[arg(long, value_name = "NAME", value_parser = theme::parser(), ignore_case = true)]
    #[arg(default_value = Theme::DEFAULT.name, hide_short_help = true)]
    theme: &'static Theme,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { gens, fps, grid, theme }) = usage::parse::<Args>(arguments)? else {
        return Ok(());
    };
    ensure!(
        is_screen(io::stdout()),
        "watch needs a full-screen terminal as its standard output; for a file or a pipe use \
         'life --gens N --every 1'",
    );
    let files = grid.open(screenful(), messages)?;
    let Item { pattern, provenance } = files.first_grid()?;
    let mut screen = FullScreen::open().context("the terminal")?;
    let viewer = Viewer::new(
        pattern,
        provenance.style,
        Presentation {
            theme,
            playback: Playback { rate: fps.unwrap_or(FrameRate::DEFAULT), generations: gens },
        },
        files.settings,
        &mut screen,
        &Instant::now,
        &files,
    );
    viewer.run().context("the terminal")?;
    drop(screen);
    messages.details(files.settings.monitor, Timings::default());
    Ok(())
}

/// The grid that fills the screen in half blocks, within its border and above the status line.
fn screenful() -> Size {
    let (columns, rows) = terminal::size();
    Size::new(columns.saturating_sub(2).max(1) as u64, 2 * rows.saturating_sub(3).max(1) as u64)
}
