//! Writes an `Image` as PNG or GIF, with a byte for each pixel that points into the palette.
//!
//! Both are encoded into memory first, so that a failure of the output keeps its own error.

use anyhow::Result;

use super::image::Image;
use super::palette::PaletteIndex;
use crate::pattern::Legend;
use crate::system::memory;

pub fn png(image: &Image, legend: &Legend) -> Result<Vec<u8>> {
    let size = image.size();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width.try_into()?, size.height.try_into()?);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(image.palette.as_flattened());
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Comment".into(), legend.to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels(image)?)?;
    writer.finish()?;
    Ok(file)
}

/// A GIF that loops for ever. Each frame is whole, so any one can be taken out by itself.
#[derive(Default)]
pub struct Gif {
    encoder: Option<gif::Encoder<Vec<u8>>>,
    /// A later frame whose colours differ from these is written with its own palette.
    first_palette: Vec<u8>,
}

impl Gif {
    /// The bytes of the next frame. The first comes with the file's header.
    pub fn frame(&mut self, image: &Image, legend: &Legend, delay: u16) -> Result<Vec<u8>> {
        let width = image.size().width.try_into()?;
        let height = image.size().height.try_into()?;
        let buffer = pixels(image)?.into();
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => {
                let mut encoder =
                    gif::Encoder::new(Vec::new(), width, height, image.palette.as_flattened())?;
                self.first_palette = image.palette.concat();
                encoder.set_repeat(gif::Repeat::Infinite)?;
                let comment = legend.to_string();
                encoder
                    .write_raw_extension(gif::Extension::Comment.into(), &[comment.as_bytes()])?;
                none.insert(encoder)
            }
        };
        let palette = Some(image.palette.concat()).filter(|it| *it != self.first_palette);
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay,
            buffer,
            palette,
            ..Default::default()
        })?;
        Ok(std::mem::take(encoder.get_mut()))
    }

    /// The bytes that end the file, if it has any frames.
    pub fn ending(self) -> Result<Vec<u8>> {
        Ok(self.encoder.map_or(Ok(Vec::new()), gif::Encoder::into_inner)?)
    }
}

fn pixels(image: &Image) -> Result<Vec<PaletteIndex>> {
    let mut pixels = Vec::new();
    // The encoders cannot handle a failed allocation, so their memory is first reserved and freed
    // here as a check.
    memory::reserve(&mut pixels, 2 * image.size().cells(), "the picture")?;
    image.for_each_row_of_pixels(|row, copies| {
        (0..copies).for_each(|_| pixels.extend_from_slice(row));
        anyhow::Ok(())
    })?;
    pixels.shrink_to_fit();
    Ok(pixels)
}
