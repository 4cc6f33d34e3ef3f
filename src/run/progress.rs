//! The line on the terminal that says how a long run is getting on. `indicatif` draws it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::engine::Simulation;
use crate::pattern::Generation;
use crate::system::terminal::is_screen;

/// A shorter run shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(250);

/// A population that takes longer than this to count is left out from then on.
const CHEAP: Duration = Duration::from_millis(10);

/// The line is erased when this is dropped.
pub struct Progress {
    /// When the line is next updated. This is `None` if no progress is shown.
    due: Option<Instant>,
    /// The bar has a thread, so it is made only when it is first needed.
    bar: Option<ProgressBar>,
    news: Arc<Mutex<News>>,
    counts_cells: bool,
    /// The time and the generation at the last few updates, oldest first.
    readings: Vec<(Instant, Generation)>,
}

/// What the line says. The bar's thread reads it at every tick.
#[derive(Default)]
struct News {
    text: String,
    search: Option<SearchClock>,
    is_on_screen: bool,
}

struct SearchClock {
    start: Instant,
    shown_from: Instant,
    grids_done: u64,
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        let due = (is_wanted && is_screen(io::stderr())).then(|| Instant::now() + DELAY);
        Self { due, bar: None, news: Arc::default(), counts_cells: true, readings: Vec::new() }
    }

    /// Forgets the pace of the last pattern, which says nothing about the next.
    pub fn start_run(&mut self) {
        self.readings.clear();
        self.counts_cells = true;
    }

    /// Shows how far a run has come, if an update is due.
    pub fn show_run(&mut self, simulation: &mut Simulation, goal: Generation) {
        if !self.is_due() {
            return;
        }
        let now = Instant::now();
        let generation = simulation.generation();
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
        self.show(text);
    }

    /// Shows how far a sweep has come, if an update is due.
    pub fn show_count(&mut self, grids_done: u64) {
        self.show_text(format_args!("grids done: {grids_done}"));
    }

    pub fn show_text(&mut self, text: fmt::Arguments) {
        if self.is_due() {
            self.show(text.to_string());
        }
    }

    /// Keeps the line going through work that never pauses and does not know its own length.
    pub fn during_search<T>(&mut self, grids_done: u64, search: impl FnOnce() -> T) -> T {
        let Some(shown_from) = self.due else { return search() };
        lock(&self.news).search =
            Some(SearchClock { start: Instant::now(), shown_from, grids_done });
        self.bar();
        let found = search();
        lock(&self.news).search = None;
        found
    }

    pub fn erase(&mut self) {
        let Some(bar) = &self.bar else { return };
        let was_on_screen = std::mem::take(&mut *lock(&self.news)).is_on_screen;
        if was_on_screen {
            bar.force_draw();
        }
    }

    /// Erases the line and keeps it away for a while, since data may reach the terminal late,
    /// through a pipe.
    pub fn give_way(&mut self) {
        self.erase();
        self.due = self.due.map(|_| Instant::now() + DELAY);
    }

    fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    fn show(&mut self, text: String) {
        lock(&self.news).text = text;
        self.due = Some(Instant::now() + INTERVAL);
        self.bar().force_draw();
    }

    fn bar(&mut self) -> &ProgressBar {
        self.bar.get_or_insert_with(|| {
            let news = Arc::clone(&self.news);
            let write = move |_: &ProgressState, line: &mut dyn fmt::Write| {
                let _ = line.write_str(lock(&news).line());
            };
            let style = ProgressStyle::with_template("{news}").expect("a valid template");
            let bar = ProgressBar::no_length().with_style(style.with_key("news", write));
            bar.enable_steady_tick(INTERVAL);
            bar.with_finish(ProgressFinish::AndClear)
        })
    }
}

impl News {
    fn line(&mut self) -> &str {
        if let Some(search) = self.search.as_ref().filter(|it| it.shown_from <= Instant::now()) {
            self.text = match (search.grids_done, search.start.elapsed().as_secs()) {
                (0, seconds) => format!("searching for {seconds} s"),
                (done, 0) => format!("grids done: {done}"),
                (done, seconds) => {
                    format!("grids done: {done}, and the next has taken {seconds} s")
                }
            };
        }
        self.is_on_screen = !self.text.is_empty();
        &self.text
    }
}

fn lock(news: &Mutex<News>) -> MutexGuard<'_, News> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Estimates the time left, if the pace is steady. An estimate of over a year is left out, because
/// such a run can only end by finding a cycle.
fn seconds_left(readings: [(Instant, Generation); 3], goal: Generation) -> Option<u64> {
    let [early, late] = [0, 1].map(|index| {
        let (then, from) = readings[index];
        let (now, to) = readings[index + 1];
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
