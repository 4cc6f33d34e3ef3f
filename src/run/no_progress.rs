//! A build without `extras` shows no progress line.

use crate::engine::Simulation;
use crate::pattern::Generation;

pub struct Progress;

impl Progress {
    pub fn new(_is_wanted: bool) -> Self {
        Self
    }

    pub fn start_run(&mut self) {}
    pub fn show_run(&mut self, _: &mut Simulation, _goal: Generation) {}
    pub fn show_count(&mut self, _grids_done: u64) {}
    pub fn show_text(&mut self, _: std::fmt::Arguments) {}
    pub fn erase(&mut self) {}
    pub fn give_way(&mut self) {}

    pub fn during_search<T>(&mut self, _grids_done: u64, search: impl FnOnce() -> T) -> T {
        search()
    }
}
