//! Handles the keys and the mouse in the viewer.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};

use super::camera::ScreenPoint;
use super::player::Speed;
use super::{Overlay, Viewer};
use crate::interactive::timeline::Edit;
use crate::pattern::Generation;
use crate::system::terminal::full_screen::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crate::view::{Theme, Zoom};

pub const HELP: &str = "\
space         pause, or run
n  b          one generation on, or back
N  B          a hundred frames on, or back
r             back to the start
+  -          faster, slower

arrows  hjkl  pan; so does a right-button drag
i  o          zoom in, out; so does the wheel
f             fit the pattern to the screen
F             follow the action, or stop
t             the next theme

R             a new random soup
u  U          the next rule, or the last
w             wrap the edges, or stop
p             stamp a pattern from the library

click         zoom in to the cells, then flip one
drag          draw, or rub out
s             save to a file
?  q          this help; quit";

/// How many frames `N` and `B` move by.
const LONG_STEP: u64 = 100;

/// What the mouse is doing while a button is down.
#[derive(Clone, Copy)]
pub enum Drag {
    Pan { from: ScreenPoint },
    Draw { alive: bool },
}

impl Viewer<'_> {
    /// Gives `Break` when the person quits.
    pub(super) fn handle(&mut self, event: Event) -> Result<ControlFlow<()>> {
        match event {
            Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. }) => match code {
                KeyCode::Char('c') => return Ok(ControlFlow::Break(())),
                KeyCode::Char('z') => self.screen.suspend()?,
                KeyCode::Char('l') => self.resize(),
                _ => {}
            },
            Event::Key(KeyEvent { code, .. }) => match (self.overlay.take(), code) {
                (Some(Overlay::Saving(name)), _) => self.type_name(name, code)?,
                (Some(Overlay::Help), KeyCode::Char('?' | 'q')) => {}
                (Some(Overlay::Choosing(menu)), _) => self.choose_pattern(menu, code),
                _ if self.steer_stamp(code)? => {}
                (_, KeyCode::Char('q')) => return Ok(ControlFlow::Break(())),
                _ => self.handle_key(code)?,
            },
            Event::Mouse(mouse) => self.handle_mouse(mouse)?,
            Event::Resize(..) => self.resize(),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn handle_key(&mut self, key: KeyCode) -> Result<()> {
        use KeyCode::{Char, Down, Enter, Left, Right, Up};
        let middle = self.camera.middle();
        let long_step = LONG_STEP * self.player.speed.stride;
        let across = 2 * (middle.0 / 8).max(1);
        let down = (middle.1 / 4).max(1);
        match key {
            Char(' ') => self.player.pause_or_run(),
            Char('n') | Enter => self.player.step(1),
            Char('N') => self.player.step(long_step),
            Char('b') => self.rewind(1)?,
            Char('B') => self.rewind(long_step.into())?,
            Char('r') => {
                self.rewind(Generation::MAX)?;
                if self.tracker.is_some() {
                    self.follow();
                }
            }
            Char('+' | '=') => self.player.change_speed(Speed::faster),
            Char('-' | '_') => self.player.change_speed(Speed::slower),
            Char('h') | Left => self.manual_camera().pan((-across, 0)),
            Char('l') | Right => self.manual_camera().pan((across, 0)),
            Char('k') | Up => self.manual_camera().pan((0, -down)),
            Char('j') | Down => self.manual_camera().pan((0, down)),
            Char('i') => self.manual_camera().zoom_about(middle, -1),
            Char('o') => self.manual_camera().zoom_about(middle, 1),
            Char('f') => self.fit(),
            Char('F') if self.tracker.is_some() => self.tracker = None,
            Char('F') => self.follow(),
            Char('t') => {
                let mut later = Theme::ALL.iter().skip_while(|&theme| theme != self.theme);
                self.theme = later.nth(1).unwrap_or(Theme::DEFAULT);
                self.overlay = Some(Overlay::Notice(format!("theme {}", self.theme.name)));
            }
            Char('R') => self.new_soup()?,
            Char('u') => self.change_rule(1)?,
            Char('U') => self.change_rule(-1)?,
            Char('w') => self.toggle_wrapping()?,
            Char('p') => {
                self.player.pause();
                self.overlay = Some(Overlay::Choosing(Default::default()));
            }
            Char('s') => {
                self.player.pause();
                self.overlay = Some(Overlay::Saving(String::new()));
            }
            Char('?') => self.overlay = Some(Overlay::Help),
            _ => {}
        }
        Ok(())
    }

    fn rewind(&mut self, generations: Generation) -> Result<()> {
        self.cached_summary = None;
        self.scene = None;
        self.player.rewind(generations)
    }

    fn type_name(&mut self, mut name: String, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Esc => return Ok(()),
            KeyCode::Enter if name.trim().is_empty() => return Ok(()),
            KeyCode::Enter => {
                let name = name.trim();
                ensure!(name != "-", "cannot save to the screen; name a file");
                // Saving may write a note over the screen, so the next frame is drawn in full.
                self.shown.clear();
                self.host.save(Path::new(name), self.player.timeline.present()?, &self.style)?;
                self.overlay = Some(Overlay::Notice(format!("saved {name}")));
                return Ok(());
            }
            KeyCode::Backspace => drop(name.pop()),
            KeyCode::Char(symbol) => name.push(symbol),
            _ => {}
        }
        self.overlay = Some(Overlay::Saving(name));
        Ok(())
    }

    fn handle_mouse(&mut self, mouse: MouseEvent) -> Result<()> {
        let position = (mouse.column.into(), mouse.row.into());
        if usize::from(mouse.row) >= self.camera.rows {
            return Ok(());
        }
        match (mouse.kind, self.drag.take()) {
            (MouseEventKind::ScrollUp, _) => self.manual_camera().zoom_about(position, -1),
            (MouseEventKind::ScrollDown, _) => self.manual_camera().zoom_about(position, 1),
            (MouseEventKind::Down(MouseButton::Left), _) => self.click(position)?,
            (MouseEventKind::Down(_), _) => self.drag = Some(Drag::Pan { from: position }),
            (MouseEventKind::Drag(_), Some(Drag::Pan { from })) => {
                // Columns go in pairs, as a cell may be two wide.
                let right = (position.0 - from.0) / 2 * 2;
                let down = position.1 - from.1;
                self.manual_camera().pan((-right, -down));
                self.drag = Some(Drag::Pan { from: (from.0 + right, position.1) });
            }
            (MouseEventKind::Drag(_), Some(Drag::Draw { alive })) => {
                self.draw_at(position, alive)?
            }
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, position: ScreenPoint) -> Result<()> {
        if let Some(Overlay::Help | Overlay::Saving(_) | Overlay::Choosing(_)) = self.overlay.take()
        {
            return Ok(());
        }
        if self.stamp.is_some() {
            return self.place_stamp(Some(position));
        }
        self.player.pause();
        if self.manual_camera().zoom == Zoom::CLOSEST {
            let was_alive =
                self.player.timeline.present()?.cells.is_alive(self.camera.cell_at(position));
            return self.draw_at(position, !was_alive);
        }
        // A character holds several cells, and the mouse cannot tell them apart.
        self.camera.zoom_about(position, Zoom::CLOSEST.0 - self.camera.zoom.0);
        self.overlay =
            Some(Overlay::Notice("click a cell to flip it; f fits the pattern again".into()));
        Ok(())
    }

    fn draw_at(&mut self, position: ScreenPoint, alive: bool) -> Result<()> {
        self.drag = Some(Drag::Draw { alive });
        let cell = self.camera.cell_at(position);
        let pattern = self.player.timeline.present()?;
        if self.space.extent().contains(cell) && pattern.cells.is_alive(cell) != alive {
            self.player.timeline.edit(Edit::Toggle(cell))?;
            self.cached_summary = None;
        }
        Ok(())
    }
}
