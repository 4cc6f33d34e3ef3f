//! Results as a picture: which box is drawn, and which results may share a file.

use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Result, ensure};

use super::formats::{Target, check_holds_several};
use super::input::Provenance;
use super::output::Output;
use crate::view::{FrameRate, Framing, Layout, Picture, PictureFormat};
use crate::world::{Pattern, Rect, Space};

/// Every result is a frame of one picture.
pub struct Frames {
    format: PictureFormat,
    scale: Option<NonZeroU32>,
    rate: FrameRate,
    pub has_several_origins: bool,
    /// What all the frames show, once that is known.
    framing: Option<Framing>,
    picture: Option<Picture>,
}

impl Frames {
    pub fn new(
        format: PictureFormat,
        scale: Option<NonZeroU32>,
        rate: Option<FrameRate>,
    ) -> Result<Self> {
        format.check_available()?;
        let rate = rate.unwrap_or(FrameRate::DEFAULT);
        Ok(Self { format, scale, rate, has_several_origins: false, framing: None, picture: None })
    }

    /// Refuses an input whose frames could not share a box with those of the other inputs.
    pub fn admit(
        &mut self,
        pattern: &Pattern,
        window: Option<Rect>,
        input: &Provenance,
    ) -> Result<()> {
        let has_company = self.has_several_origins || input.in_stream;
        if has_company {
            check_holds_several(self.format)?;
        }
        let framing = fixed_framing(pattern, window);
        let fits = framing.is_some() && self.framing.is_none_or(|first| Some(first) == framing);
        ensure!(
            !has_company || fits,
            "{}: several inputs make one GIF only if they are finite grids of one size; choose \
             the box for all of them with --window X,Y,WxH",
            input.origin,
        );
        self.framing = framing;
        Ok(())
    }

    /// Whether the box depends on where the admitted pattern goes.
    pub fn lacks_box(&self) -> bool {
        self.framing.is_none()
    }

    /// Takes the box that holds the live cells of every frame to come.
    pub fn cover(&mut self, live_box: Option<Rect>) {
        self.framing = live_box.map(Framing::Around);
    }

    pub fn write(&mut self, output: &mut Output, pattern: &Pattern) -> Result<()> {
        let picture = match &mut self.picture {
            Some(picture) => picture,
            none => {
                let framing = self.framing.unwrap_or_else(|| Framing::Around(pattern.frame()));
                let layout = Layout::new(self.format, framing, self.scale)?;
                none.insert(Picture::new(layout, self.rate))
            }
        };
        output.try_write(|out| Ok(picture.draw(out, &pattern.cells)?))
    }

    pub fn finish(self, output: &mut Output) -> Result<()> {
        self.picture.map_or(Ok(()), |picture| output.try_write(|out| Ok(picture.finish(out)?)))
    }

    pub fn target(&self) -> Target {
        self.format.into()
    }
}

/// Draws one pattern into a file, at the scale that suits it.
pub fn save(path: &Path, format: PictureFormat, pattern: &Pattern) -> Result<()> {
    let mut frames = Frames::new(format, None, None)?;
    frames.framing = fixed_framing(pattern, None);
    let mut output = Output::create(path)?;
    output.check_suits(format)?;
    frames.write(&mut output, pattern)?;
    frames.finish(&mut output)?;
    output.finish()
}

/// The box, where it is the same in every generation.
fn fixed_framing(pattern: &Pattern, window: Option<Rect>) -> Option<Framing> {
    window
        .or_else(|| (pattern.space != Space::Plane).then(|| pattern.frame()))
        .map(Framing::Exactly)
}
