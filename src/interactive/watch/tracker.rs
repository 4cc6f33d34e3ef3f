//! Keeps the camera on the action: a whole ship, a puffer's head, or what gliders leave behind.
//!
//! The camera moves only when its subject leaves the screen, and never zooms back in, so that an
//! oscillator cannot shake the picture.

use super::action::{action_in, grown};
use super::camera::Camera;
use crate::engine::Settings;
use crate::pattern::Pattern;
use crate::view::Zoom;
use crate::world::{Point, Rect, Size, Stop, Summary};

/// The camera goes no further out than this for the sake of scattered action.
const LEGIBLE: Zoom = Zoom(2);
/// Action this many cells beyond the screen, or from the tip of the pattern, is noticed.
const REACH: u64 = 32;
/// Action is sought no further than this from the middle of the screen, which bounds the cost.
const FURTHEST_SEARCH: u64 = 384;
/// An active edge of the pattern that has moved this far from the start counts as a puffer's head.
const LONG_WAY: i128 = 128;
/// A crowd has this many cells, and fills this part of a square around it. It is shown whole.
const CROWD: u128 = 1000;
const CROWD_DENSITY: f64 = 1.0 / 64.0;

pub struct Tracker {
    /// The box of the first generation.
    start: Rect,
    /// The side of the pattern on which a head was last seen, as an index into `sides`.
    heading: Option<usize>,
    /// The cell that the camera is gliding to.
    aim: Option<Point>,
    settings: Settings,
}

impl Tracker {
    /// Points the camera at where the pattern began.
    pub fn new(start: Rect, camera: &mut Camera, settings: Settings) -> Self {
        camera.fit(start, Zoom::CLOSEST);
        Self { start, heading: None, aim: None, settings }
    }

    /// Gives up the move that is under way.
    pub fn halt(&mut self) {
        self.aim = None;
    }

    /// A short move is spread over several frames if the camera `may_glide`.
    pub fn track(
        &mut self,
        camera: &mut Camera,
        pattern: &Pattern,
        summary: Summary,
        may_glide: bool,
    ) -> Result<(), Stop> {
        let Some(whole) = summary.live_box else { return Ok(()) };
        let mut goal = Camera { centre: self.aim.unwrap_or(camera.centre), ..*camera };
        let subject = if goal.shows(whole) {
            Some(whole)
        } else if self.is_one_thing(whole, summary.population) {
            goal.fit(whole, goal.zoom);
            Some(whole)
        } else {
            let action = self.action(&goal, pattern, whole)?;
            action.inspect(|&action| frame_legibly(&mut goal, action))
        };
        let closer = |from: i64, to: i64| {
            (i128::from(to) + (i128::from(from) - i128::from(to)) * 3 / 4) as i64
        };
        let centre = Point::new(
            closer(camera.centre.x, goal.centre.x),
            closer(camera.centre.y, goal.centre.y),
        );
        let gliding = Camera { centre, ..goal };
        let keeps_subject = subject.is_none_or(|subject| gliding.shows(subject));
        *camera =
            if may_glide && goal.zoom == camera.zoom && keeps_subject { gliding } else { goal };
        self.aim = Some(goal.centre);
        Ok(())
    }

    /// Whether the pattern has kept its size, as a ship does, or is a crowd.
    fn is_one_thing(&self, whole: Rect, population: u128) -> bool {
        let Size { width, height } = whole.size;
        let first = self.start.size;
        let is_kept = |now: u64, first: u64| now <= first + first / 4 + 8;
        let density = population as f64 / (width.max(height) as f64).powi(2);
        is_kept(width, first.width) && is_kept(height, first.height)
            || population >= CROWD && density >= CROWD_DENSITY
    }

    /// What to show of a pattern that is scattered. With `None`, the camera stays where it is.
    fn action(
        &mut self,
        camera: &Camera,
        pattern: &Pattern,
        whole: Rect,
    ) -> Result<Option<Rect>, Stop> {
        let tip = |side: usize| {
            let on_side = pattern.cells.view(sides(whole)[side].0).summary().live_box;
            on_side.map(|cells| Rect::spanning(cells.corner, cells.corner))
        };
        let travel = |side: usize| sides(whole)[side].1 - sides(self.start)[side].1;
        // The head that was last followed is tried first, so that the camera does not flip between
        // two.
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&side| (Some(side) != self.heading, -travel(side)));
        for side in order.into_iter().filter(|&side| travel(side) >= LONG_WAY) {
            if let Some(tip) = tip(side)
                && let Some(head) = action_in(pattern, grown(tip, REACH), self.settings)?
            {
                self.heading = Some(side);
                return Ok(Some(head.hull(tip)));
            }
        }
        let limit = grown(Rect::spanning(camera.centre, camera.centre), FURTHEST_SEARCH);
        if let Some(near) =
            grown(camera.window(), REACH).overlap(limit).and_then(|it| it.overlap(whole))
            && let Some(action) = action_in(pattern, near, self.settings)?
        {
            return Ok(Some(action));
        }
        let is_blank = pattern.cells.view(camera.window()).summary().population == 0;
        Ok(if is_blank { tip(order[0]).map(|tip| grown(tip, 4)) } else { None })
    }
}

/// Brings the action into sight with room to spare. If it is too large, a move would gain nothing.
fn frame_legibly(camera: &mut Camera, action: Rect) {
    if camera.shows(action) {
        return;
    }
    let mut wider = *camera;
    wider.fit(grown(action, 2 + action.size.width.min(action.size.height) / 8), camera.zoom);
    if wider.zoom <= camera.zoom.max(LEGIBLE) {
        *camera = wider;
    } else if camera.zoom < LEGIBLE || camera.window().overlap(action).is_none() {
        *camera = Camera { zoom: camera.zoom.max(LEGIBLE), ..wider };
    }
}

/// The outermost cells on each side of a box, and how far out they are.
fn sides(cells: Rect) -> [(Rect, i128); 4] {
    let (first, last) = (cells.corner, cells.last());
    let top_right = Point::new(last.x, first.y);
    let bottom_left = Point::new(first.x, last.y);
    [
        (Rect::spanning(first, bottom_left), -i128::from(first.x)),
        (Rect::spanning(top_right, last), last.x.into()),
        (Rect::spanning(first, top_right), -i128::from(first.y)),
        (Rect::spanning(bottom_left, last), last.y.into()),
    ]
}
