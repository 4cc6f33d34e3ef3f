//! What the keys and the mouse do.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::camera::Spot;
use super::{Overlay, Viewer, extent};
use crate::interactive::timeline::Edit;
use crate::view::Zoom;
use crate::world::Generation;

pub const HELP: &str = "\
space         pause, or run
n  b          one generation on, or back
N  B          a hundred frames on, or back
r             back to the start
+  -          faster, slower

arrows  hjkl  pan; so does a right-button drag
i  o          zoom in, out; so does the wheel
f             fit the pattern to the screen
F             follow the pattern, or stop

click         zoom in to the cells, then flip one
drag          draw, or rub out
s             save to a file
?             this help
q             quit";

/// The frames that `N` and `B` pass over.
const LEAP: u64 = 100;

/// What the mouse is doing while a button is down.
#[derive(Clone, Copy)]
pub enum Drag {
    Pan { from: Spot },
    Draw { alive: bool },
}

impl Viewer<'_> {
    /// Breaks when the person quits.
    pub(super) fn obey(&mut self, event: Event) -> Result<ControlFlow<()>> {
        match event {
            Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. }) => match code {
                KeyCode::Char('c') => return Ok(ControlFlow::Break(())),
                KeyCode::Char('z') => {
                    self.terminal.suspend()?;
                    self.resize();
                }
                KeyCode::Char('l') => self.resize(),
                _ => {}
            },
            Event::Key(KeyEvent { code, .. }) => match (self.overlay.take(), code) {
                (Some(Overlay::Saving(name)), _) => self.type_name(name, code)?,
                (Some(Overlay::Help), KeyCode::Char('?' | 'q')) => {}
                (_, KeyCode::Char('q')) => return Ok(ControlFlow::Break(())),
                _ => self.press(code)?,
            },
            Event::Mouse(mouse) => self.point(mouse)?,
            Event::Resize(..) => self.resize(),
            _ => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        use KeyCode::{Char, Down, Enter, Left, Right, Up};
        let (middle, leap) = (self.camera.middle(), LEAP * self.player.speed.stride());
        let (across, down) = (2 * (middle.0 / 8).max(1), (middle.1 / 4).max(1));
        match key {
            Char(' ') => self.player.pause_or_run(),
            Char('n') | Enter => self.player.step(1),
            Char('N') => self.player.step(leap),
            Char('b') => self.rewind(1)?,
            Char('B') => self.rewind(leap.into())?,
            Char('r') => self.rewind(Generation::MAX)?,
            Char('+' | '=') => self.player.change_speed(1),
            Char('-' | '_') => self.player.change_speed(-1),
            Char('h') | Left => self.steer().pan((-across, 0)),
            Char('l') | Right => self.steer().pan((across, 0)),
            Char('k') | Up => self.steer().pan((0, -down)),
            Char('j') | Down => self.steer().pan((0, down)),
            Char('i') => self.steer().zoom_about(middle, -1),
            Char('o') => self.steer().zoom_about(middle, 1),
            Char('f') => self.fit(),
            Char('F') if self.is_following => self.is_following = false,
            Char('F') => {
                self.is_following = true;
                self.fit();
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
        self.counted = None;
        self.player.rewind(generations)
    }

    fn type_name(&mut self, mut name: String, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::Esc => return Ok(()),
            KeyCode::Enter if name.trim().is_empty() => return Ok(()),
            KeyCode::Enter => {
                let name = name.trim();
                ensure!(name != "-", "cannot save to the screen; name a file");
                // A note on standard error would spoil the screen.
                self.terminal.forget();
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

    fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let spot = (mouse.column.into(), mouse.row.into());
        if usize::from(mouse.row) >= self.camera.rows {
            return Ok(());
        }
        match (mouse.kind, self.drag.take()) {
            (MouseEventKind::ScrollUp, _) => self.steer().zoom_about(spot, -1),
            (MouseEventKind::ScrollDown, _) => self.steer().zoom_about(spot, 1),
            (MouseEventKind::Down(MouseButton::Left), _) => self.click(spot)?,
            (MouseEventKind::Down(_), _) => self.drag = Some(Drag::Pan { from: spot }),
            (MouseEventKind::Drag(_), Some(Drag::Pan { from })) => {
                // Columns go in pairs, as a cell may be two wide.
                let (right, down) = ((spot.0 - from.0) / 2 * 2, spot.1 - from.1);
                self.steer().pan((-right, -down));
                self.drag = Some(Drag::Pan { from: (from.0 + right, spot.1) });
            }
            (MouseEventKind::Drag(_), Some(Drag::Draw { alive })) => self.draw_at(spot, alive)?,
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, spot: Spot) -> Result<()> {
        if let Some(Overlay::Help | Overlay::Saving(_)) = self.overlay.take() {
            return Ok(());
        }
        self.player.pause();
        if self.steer().zoom == Zoom::CLOSEST {
            let was_alive =
                self.player.timeline.present()?.cells.is_alive(self.camera.cell_at(spot));
            return self.draw_at(spot, !was_alive);
        }
        // A character holds several cells, and the mouse cannot tell them apart.
        self.camera.zoom_about(spot, Zoom::CLOSEST.0 - self.camera.zoom.0);
        self.overlay =
            Some(Overlay::Notice("click a cell to flip it; f fits the pattern again".into()));
        Ok(())
    }

    fn draw_at(&mut self, spot: Spot, alive: bool) -> Result<()> {
        self.drag = Some(Drag::Draw { alive });
        let (cell, pattern) = (self.camera.cell_at(spot), self.player.timeline.present()?);
        if extent(self.space).contains(cell) && pattern.cells.is_alive(cell) != alive {
            self.player.timeline.edit(Edit::Toggle(cell))?;
            self.counted = None;
        }
        Ok(())
    }
}
