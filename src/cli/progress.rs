//! One line on the terminal that says how a long run is getting on.
//!
//! A run draws it between its slices. A search has no slices, so a thread draws it meanwhile.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::Simulation;
use crate::interactive::is_screen;
use crate::world::Generation;

/// A shorter run shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(250);

/// A population that takes longer to count is left out from then on.
const CHEAP: Duration = Duration::from_millis(10);

/// Erases its line when dropped.
pub struct Progress {
    line: Arc<Mutex<Line>>,
    has_searched: bool,
    counts_cells: bool,
    /// The time and generation at the last few drawings, oldest first.
    readings: Vec<(Instant, Generation)>,
}

struct Line {
    /// When it is next drawn, if ever.
    due: Option<Instant>,
    is_shown: bool,
    /// When the search under way began, and how many grids were done by then.
    search: Option<(Instant, u64)>,
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        let due = is_wanted.then(|| Instant::now() + PATIENCE);
        let line = Arc::new(Mutex::new(Line { due, is_shown: false, search: None }));
        Self { line, has_searched: false, counts_cells: true, readings: Vec::new() }
    }

    /// Shows how far a run has come, if that is due.
    pub fn follow(&mut self, simulation: &mut Simulation, goal: Generation) {
        let mut line = lock(&self.line);
        if !line.is_due() {
            return;
        }
        let (now, generation) = (Instant::now(), simulation.generation());
        let mut text = format!("generation {generation} of {goal}");
        if self.counts_cells {
            text += &format!(", population {}", simulation.summary().population);
            self.counts_cells = now.elapsed() < CHEAP;
        }
        self.readings.push((now, generation));
        if let Some(&[first, _, middle, _, last]) = self.readings.last_chunk() {
            text.extend(seconds_left([first, middle, last], goal).map(time_left));
            self.readings.remove(0);
        }
        line.show(&text);
    }

    /// Likewise for a sweep, in which several grids are under way.
    pub fn count(&mut self, grids_done: u64) {
        let mut line = lock(&self.line);
        if line.is_due() {
            line.show(&format!("grids done: {grids_done}"));
        }
    }

    /// Keeps the line going through work that says nothing and does not know its own length.
    pub fn during_search<T>(&mut self, grids_done: u64, search: impl FnOnce() -> T) -> T {
        if !std::mem::replace(&mut self.has_searched, true) && is_screen(io::stderr()) {
            let line = Arc::downgrade(&self.line);
            // Without the thread there is only no news.
            let _ = thread::Builder::new().spawn(move || follow_searches(&line));
        }
        lock(&self.line).search = Some((Instant::now(), grids_done));
        let found = search();
        lock(&self.line).search = None;
        found
    }

    /// For the next pattern, whose pace has nothing to do with the last one's.
    pub fn start_over(&mut self) {
        self.readings.clear();
        self.counts_cells = true;
    }

    pub fn erase(&mut self) {
        if std::mem::take(&mut lock(&self.line).is_shown) {
            write_to_terminal("\r\x1b[K");
        }
    }

    /// Stays away for a while, as data may reach the terminal late, through a pipe.
    pub fn give_way(&mut self) {
        self.erase();
        let mut line = lock(&self.line);
        line.due = line.due.map(|_| Instant::now() + PATIENCE);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}

impl Line {
    fn is_due(&mut self) -> bool {
        let is_due = self.due.is_some_and(|due| due <= Instant::now());
        if is_due && !is_screen(io::stderr()) {
            self.due = None;
            return false;
        }
        is_due
    }

    fn show(&mut self, text: &str) {
        // With wrapping off, a narrow terminal cuts the line short, and it can still be erased.
        write_to_terminal(&format!("\r\x1b[?7l{text}\x1b[K\x1b[?7h"));
        (self.is_shown, self.due) = (true, Some(Instant::now() + INTERVAL));
    }
}

fn lock(line: &Mutex<Line>) -> MutexGuard<'_, Line> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends once the `Progress` is gone.
fn follow_searches(line: &Weak<Mutex<Line>>) {
    loop {
        thread::sleep(INTERVAL);
        let Some(line) = line.upgrade() else { return };
        let mut line = lock(&line);
        if let Some((start, grids_done)) = line.search
            && line.is_due()
        {
            line.show(&match (grids_done, start.elapsed().as_secs()) {
                (0, seconds) => format!("searching for {seconds} s"),
                (done, 0) => format!("grids done: {done}"),
                (done, seconds) => {
                    format!("grids done: {done}, and the next has taken {seconds} s")
                }
            });
        }
    }
}

fn write_to_terminal(text: &str) {
    // The run matters more than the news of it.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Known only if the pace is steady. A run that would take over a year is hoping for a cycle.
fn seconds_left(readings: [(Instant, Generation); 3], goal: Generation) -> Option<u64> {
    let [early, late] = [0, 1].map(|index| {
        let ((then, from), (now, to)) = (readings[index], readings[index + 1]);
        (to - from) as f64 / (now - then).as_secs_f64()
    });
    let seconds = (goal - readings[2].1) as f64 / early.midpoint(late);
    (early.max(late) < 1.5 * early.min(late) && seconds < 365.0 * 86400.0)
        .then(|| seconds.ceil() as u64)
}

fn time_left(seconds: u64) -> String {
    let units = [(86400, "days"), (3600, "h"), (60, "min")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2 * length).unwrap_or((1, "s"));
    format!(", {} {unit} left", (seconds + length / 2) / length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_told_only_at_a_steady_pace() {
        let start = Instant::now();
        let told = |generations: [Generation; 3], goal| {
            let readings =
                [0, 1, 2].map(|at| (start + Duration::from_secs(at as u64), generations[at]));
            seconds_left(readings, goal).map(time_left)
        };
        assert_eq!(told([0, 100, 200], 1000).unwrap(), ", 8 s left");
        assert_eq!(told([0, 100, 200], 60_200).unwrap(), ", 10 min left");
        assert_eq!(told([0, 100, 400], 1000), None);
        assert_eq!(told([7, 7, 7], 1000), None);
        assert_eq!(told([0, 100, 200], 1 << 60), None);
    }
}
