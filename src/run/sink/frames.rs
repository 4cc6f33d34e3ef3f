//! The frames as one picture or animation: which box it shows, and which inputs may share it.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, anyhow};

use super::interface::Sink;
use crate::pattern::Pattern;
use crate::run::failure::Failure;
use crate::run::item::{Item, Provenance};
use crate::run::runner::Runner;
use crate::run::schedule::Schedule;
use crate::run::target::Target;
use crate::view::{Framing, Layout, Look, Picture, PictureFormat};
use crate::world::{Rect, WriteError};

pub struct Frames {
    format: PictureFormat,
    look: Look,
    schedule: Schedule,
    has_several_origins: bool,
    /// The box that all the frames show, once that is known.
    framing: Option<Framing>,
    picture: Option<Picture>,
}

impl Frames {
    pub fn new(
        format: PictureFormat,
        look: Look,
        schedule: Schedule,
        has_several_origins: bool,
    ) -> Self {
        Self { format, look, schedule, has_several_origins, framing: None, picture: None }
    }
}

impl Sink for Frames {
    fn admit(&mut self, runner: &mut Runner, item: &Item) -> Result<(), Failure> {
        let target = Target::Picture(self.format);
        runner.output().check_suits(target).map_err(Failure::Fatal)?;
        let framing = fixed_framing(&item.pattern, self.schedule.crop.window)
            .filter(|_| !self.schedule.crop.trims);
        if self.has_several_origins || item.provenance.in_stream {
            target.check_holds_several().map_err(Failure::Fatal)?;
            if framing.is_none() || self.framing.is_some_and(|first| Some(first) != framing) {
                return Err(Failure::Fatal(anyhow!(
                    "{}: several inputs make one animation only if they are finite grids of one size; \
                     choose the box for all of them with --window X,Y,WxH",
                    item.provenance.origin,
                )));
            }
        }
        self.framing = framing;
        Ok(())
    }

    /// Finds the box for an animation on the plane. Running it twice spares keeping every frame.
    fn begin(
        &mut self,
        runner: &mut Runner,
        start: &Item,
        generations: u64,
    ) -> Result<(), Failure> {
        if self.framing.is_some() || self.schedule.every.is_none() {
            return Ok(());
        }
        let mut hull = None;
        let crop = self.schedule.crop;
        runner.step(self.schedule, start.pattern.try_clone()?, generations, |_, simulation| {
            let live = match crop.window {
                Some(window) => simulation.pattern()?.cells.view(window).summary(),
                None => simulation.summary(),
            };
            hull = hull.into_iter().chain(live.live_box).reduce(Rect::hull);
            Ok(ControlFlow::Continue(()))
        })?;
        self.framing = hull.map(if crop.trims { Framing::Exactly } else { Framing::Around });
        Ok(())
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        _: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let picture = match &mut self.picture {
            Some(picture) => picture,
            none => {
                let trimmed = || self.schedule.crop.rect_in(frame).map(Framing::Exactly);
                let framing =
                    self.framing.or_else(trimmed).unwrap_or_else(|| Framing::Around(frame.frame()));
                let layout =
                    Layout::new(self.format, framing, self.look.scale).map_err(Failure::Input)?;
                none.insert(Picture::new(layout, self.look))
            }
        };
        runner.try_write(|out| picture.draw(out, frame)).map(ControlFlow::Continue)
    }

    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        self.picture.map_or(Ok(()), |picture| runner.try_write(|out| picture.finish(out)))
    }
}

/// Draws one pattern, at the scale that suits it.
pub fn write_picture(
    out: &mut dyn Write,
    format: PictureFormat,
    pattern: &Pattern,
) -> Result<(), WriteError> {
    let framing = fixed_framing(pattern, None).unwrap_or_else(|| Framing::Around(pattern.frame()));
    let layout = format.check_available().and_then(|()| Layout::new(format, framing, None));
    let mut picture = Picture::new(layout.map_err(WriteError::Refused)?, Look::default());
    picture.draw(out, pattern)?;
    picture.finish(out)
}

/// Returns the box to show, if it is the same in every generation.
fn fixed_framing(pattern: &Pattern, window: Option<Rect>) -> Option<Framing> {
    let whole_grid = || pattern.space.is_finite().then(|| pattern.frame());
    window.or_else(whole_grid).map(Framing::Exactly)
}
