//! Reads pictures as grids. A decoder gives the `Pixels` of each frame, and then either the
//! picture's legend or its tones say which cells live.

#[cfg_attr(not(feature = "extras"), path = "no_decoders.rs")]
mod decoders;
mod drawn;
mod pixels;
mod tones;

use anyhow::{Result, bail};

pub use self::pixels::Pixels;
use self::tones::Tones;
pub use self::tones::{PictureOptions, Tone};
use super::input::{Input, PNG_SIGNATURE};
use super::{Declarations, Document, Format, ReadOptions};
use crate::pattern::Legend;
use crate::system::memory;
use crate::world::{Point, Rect};

/// Reads the pictures of one input. They are taken to be frames that share their two tones.
#[derive(Default)]
pub struct PictureReader {
    /// The GIF that has frames still to be read.
    animation: Option<decoders::Gif>,
    tones: Tones,
}

impl PictureReader {
    pub fn goes_on(&self) -> bool {
        self.animation.is_some()
    }

    /// Reads a PNG, or the next frame of a GIF.
    pub fn read(&mut self, input: &mut Input, options: ReadOptions) -> Result<Document> {
        let mut animation = match self.animation.take() {
            Some(animation) => animation,
            None => {
                let file = whole_file(input)?;
                if file.starts_with(PNG_SIGNATURE) {
                    let (pixels, legend) = decoders::png(&file)?;
                    return self.document(&pixels, legend.as_ref(), None, options);
                }
                decoders::Gif::new(file)?
            }
        };
        let (pixels, legend) = animation.next_frame()?;
        let document = self.document(pixels, legend, None, options)?;
        self.animation = animation.with_next_frame()?;
        Ok(document)
    }

    /// Turns pixels into cells. `usual` is the tone that lives by the format's own convention.
    pub fn document(
        &mut self,
        pixels: &Pixels,
        legend: Option<&Legend>,
        usual: Option<Tone>,
        options: ReadOptions,
    ) -> Result<Document> {
        let mut declared = Declarations::default();
        let own = legend.map(|legend| drawn::cells(pixels, legend, &mut declared, options));
        let (cells, size) = match own {
            Some(Ok(grid)) => grid,
            // A picture that was changed since it was drawn is read like any other, if the user says how.
            Some(Err(error)) if !options.picture.is_given() => bail!(error),
            _ => {
                declared = Declarations::default();
                let foreground = options.picture.foreground.or(usual);
                let options = PictureOptions { foreground, ..options.picture };
                self.tones.cells(pixels, options, &mut declared.notes)?
            }
        };
        declared.annotations.lose("colours and scale");
        let frame = Some(Rect::new(Point::ORIGIN, size));
        Ok(Document { frame, ..declared.into_document(Format::Picture, cells) })
    }
}

fn whole_file(input: &mut Input) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    while let bytes @ [_, ..] = input.peek_bytes(1)? {
        let length = bytes.len();
        memory::grow(&mut file, length, "the picture's file")?;
        file.extend_from_slice(bytes);
        input.skip_data(length);
    }
    Ok(file)
}
