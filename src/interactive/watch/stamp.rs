//! Choosing a pattern from the library, and turning and placing it.

use anyhow::{Result, ensure};

use super::camera::ScreenPoint;
use super::{Overlay, Viewer};
use crate::format::library::{self, BuiltInPattern};
use crate::pattern::Pattern;
use crate::system::terminal::full_screen::KeyCode;
use crate::view::{cut, printable};
use crate::world::{Orientation, Point, Size, Space};

pub const KEYS: &str = " arrows move, r turns, x y flip, Enter or a click stamps, Esc ends";

const MENU_ROWS: usize = 10;
const MENU_COLUMNS: usize = 44;

/// The patterns that match what has been typed.
#[derive(Default)]
pub struct Menu {
    typed: String,
    chosen: usize,
}

impl Menu {
    /// Lists the pattern with exactly the typed name first, and then those whose names contain it.
    fn matches(&self) -> Vec<&'static BuiltInPattern> {
        let named = library::find(&self.typed);
        let word = self.typed.to_lowercase();
        let mut matches = Vec::from_iter(library::all().filter(|entry| entry.mentions(&word)));
        matches.sort_by_key(|entry| {
            (
                named.is_none_or(|it| it.name != entry.name),
                !entry.name.to_lowercase().contains(&word),
            )
        });
        matches
    }

    /// The list is always of one size, so that it keeps still as it is narrowed.
    pub fn list(&self) -> String {
        let matches = self.matches();
        let first = self.chosen.saturating_sub(MENU_ROWS - 1);
        let line = |index: usize| {
            let text = match matches.get(index) {
                Some(BuiltInPattern { name, kind, .. }) => {
                    let mark = if index == self.chosen { '>' } else { ' ' };
                    format!("{mark} {:29} {kind}", cut(name, 29).replace('…', "~"))
                }
                None if index == 0 => "nothing matches; Backspace rubs out".into(),
                None => String::new(),
            };
            format!("{text:MENU_COLUMNS$}\n")
        };
        (first..first + MENU_ROWS).map(line).collect()
    }

    pub fn question(&self) -> String {
        format!(" Pattern (arrows and Enter choose, Esc cancels): {}_", printable(&self.typed))
    }
}

/// A pattern that is not placed yet.
pub struct Stamp {
    entry: &'static BuiltInPattern,
    orientation: Orientation,
    centre: Point,
}

impl Stamp {
    /// The pattern as it would be placed.
    pub fn pattern(&self) -> Result<Pattern> {
        let cells = self.entry.document()?.cells;
        let rule = self.entry.rule;
        let upright = Pattern { cells, space: Space::Plane, rule, generation: 0 };
        let turned = upright.oriented(self.orientation)?;
        let frame = turned.frame();
        let by = self.centre + Size::default().centring(frame.size) - frame.corner;
        Ok(Pattern { cells: turned.cells.translated(by)?, ..turned })
    }
}

impl Viewer<'_> {
    pub(super) fn choose_pattern(&mut self, mut menu: Menu, key: KeyCode) {
        let matches = menu.matches();
        match key {
            KeyCode::Esc => return,
            KeyCode::Enter | KeyCode::Tab if !matches.is_empty() => {
                let entry = matches[menu.chosen];
                let centre = self.camera.cell_at(self.camera.middle());
                self.stamp = Some(Stamp { entry, orientation: Orientation::UPRIGHT, centre });
                self.tracker = None;
                let BuiltInPattern { name, rule, .. } = entry;
                let warning = || Overlay::Notice(format!("{name} is made for the rule {rule}"));
                self.overlay = (*rule != self.rule).then(warning);
                return;
            }
            KeyCode::Up => menu.chosen = menu.chosen.saturating_sub(1),
            KeyCode::Down => menu.chosen = (menu.chosen + 1).min(matches.len().saturating_sub(1)),
            KeyCode::Backspace => (_, menu.chosen) = (menu.typed.pop(), 0),
            KeyCode::Char(symbol) => {
                menu = Menu { typed: format!("{}{symbol}", menu.typed), chosen: 0 }
            }
            _ => {}
        }
        self.overlay = Some(Overlay::Choosing(menu));
    }

    /// Handles a key for the stamp. Returns false if there is no stamp or the key does not apply to
    /// it.
    pub(super) fn steer_stamp(&mut self, key: KeyCode) -> Result<bool> {
        use KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};
        let Some(Stamp { orientation, centre, .. }) = &mut self.stamp else { return Ok(false) };
        let dot = 1 << self.camera.zoom.shrink(self.charset);
        let mut step = |right: i64, down: i64| {
            let moved = |at: i64, by: i64| (at + by * dot).clamp(-Point::FURTHEST, Point::FURTHEST);
            *centre = Point::new(moved(centre.x, right), moved(centre.y, down));
            if !self.camera.window().contains(*centre) {
                self.camera.centre = *centre;
            }
        };
        match key {
            Char('h') | Left => step(-1, 0),
            Char('l') | Right => step(1, 0),
            Char('k') | Up => step(0, -1),
            Char('j') | Down => step(0, 1),
            Char('r') => *orientation = orientation.then(Orientation::QUARTER_TURN),
            Char('x') => *orientation = orientation.then(Orientation::FLIP_X),
            Char('y') => *orientation = orientation.then(Orientation::FLIP_Y),
            Enter => self.place_stamp(None)?,
            Esc | Char('q') => self.stamp = None,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Places the stamp where it is, or centred on a click. The stamp can then be placed again.
    pub(super) fn place_stamp(&mut self, click: Option<ScreenPoint>) -> Result<()> {
        let Some(stamp) = &mut self.stamp else { return Ok(()) };
        let centre = click.map_or(stamp.centre, |position| self.camera.cell_at(position));
        ensure!(centre.is_in_range(), "that is beyond the end of the plane; click further in");
        stamp.centre = centre;
        let pattern = stamp.pattern()?;
        let corner = pattern.frame().corner;
        self.cached_summary = None;
        Ok(self.player.timeline.paste(pattern.cells, corner)?)
    }
}
