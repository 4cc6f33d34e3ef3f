//! Decodes PNG and GIF into `Pixels`.

use std::fmt::Display;
use std::io::{BufRead, Cursor, ErrorKind};
use std::iter;
use std::ops::Range;

use anyhow::{Error, Result, anyhow, ensure};
use gif::DisposalMethod;

use super::pixels::{CLEAR, Pixels, Rgba};
use crate::pattern::Legend;
use crate::system::memory;
use crate::world::Size;

pub fn png(file: &[u8]) -> Result<(Pixels, Option<Legend>)> {
    let error = |error| match error {
        png::DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            cut_off("PNG")
        }
        _ => damaged("PNG", error),
    };
    let mut source = Cursor::new(file);
    let limits = png::Limits { bytes: memory::room().try_into().unwrap_or(usize::MAX) };
    let mut decoder = png::Decoder::new_with_limits(&mut source, limits);
    decoder.set_transformations(png::Transformations::EXPAND);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(error)?.size();
    let mut pixels = Pixels::with_room_for(Size::new(width.into(), height.into()))?;
    let mut reader = decoder.read_info().map_err(error)?;
    ensure!(
        reader.info().animation_control.is_none_or(|animation| animation.num_frames < 2),
        "found an animated PNG; pipe its frames in with: ffmpeg -i FILE -f image2pipe -c:v ppm -"
    );
    let length = reader.output_buffer_size().unwrap_or(usize::MAX);
    let mut bytes = memory::filled(0, length as u128, "decoding the picture")?;
    let layout = reader.next_frame(&mut bytes).map_err(error)?;
    reader.finish().map_err(error)?;
    let is_deep = layout.bit_depth == png::BitDepth::Sixteen;
    let count = layout.color_type.samples();
    let mut channels = [0; 4];
    for pixel in bytes[..layout.buffer_size()].chunks_exact(count << u8::from(is_deep)) {
        for (index, channel) in channels[..count].iter_mut().enumerate() {
            *channel = match is_deep {
                true => u16::from_be_bytes([pixel[2 * index], pixel[2 * index + 1]]),
                false => pixel[index].into(),
            };
        }
        pixels.push(&channels[..count], if is_deep { u16::MAX } else { u8::MAX.into() });
    }
    ensure!(
        pixels.colours.len() as u128 == pixels.size.cells(),
        damaged("PNG", "its frame is too small")
    );
    let texts = &reader.info().uncompressed_latin1_text;
    let legend = texts.iter().find_map(|chunk| Legend::parse(&chunk.text));
    drop(reader);
    check_nothing_follows(source, "PNG")?;
    Ok((pixels, legend))
}

/// A GIF's frames are patches, which are painted one over another.
pub struct Gif {
    decoder: gif::Decoder<Cursor<Vec<u8>>>,
    legend: Option<Legend>,
    canvas: Pixels,
    /// The patch that comes next, without its pixels.
    next: gif::Frame<'static>,
    /// The pixels that are put back once the last frame has been seen, by their place in the canvas.
    to_restore: Vec<Range<usize>>,
    covered: Vec<Rgba>,
}

impl Gif {
    pub fn new(file: Vec<u8>) -> Result<Self> {
        let legend = legend_in_gif(&file);
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let mut decoder = options.read_info(Cursor::new(file)).map_err(gif_error)?;
        let size = Size::new(decoder.width().into(), decoder.height().into());
        let mut canvas = Pixels::with_room_for(size)?;
        let next = decoder.next_frame_info().map_err(gif_error)?.cloned();
        let next = next.ok_or_else(|| damaged("GIF", "it has no frame"))?;
        canvas.colours.resize(size.cells() as usize, CLEAR);
        Ok(Self { decoder, legend, canvas, next, to_restore: Vec::new(), covered: Vec::new() })
    }

    pub fn next_frame(&mut self) -> Result<(&Pixels, Option<&Legend>)> {
        self.dispose_of_last_frame();
        let gif::Frame { left, top, width, height, dispose, .. } = self.next;
        let [left, top, width, height] = [left, top, width, height].map(usize::from);
        let mut patch = memory::filled(CLEAR, (width * height) as u128, "a frame")?;
        self.decoder.read_into_buffer(patch.as_flattened_mut()).map_err(gif_error)?;
        if dispose == DisposalMethod::Previous {
            memory::reserve(&mut self.covered, patch.len() as u128, "a frame")?;
        }
        for (y, row) in (top..).zip(patch.chunks_exact(width.max(1))) {
            let start = y * self.canvas.size.width as usize + left;
            let beneath = &mut self.canvas.colours[start..start + width];
            if dispose == DisposalMethod::Previous {
                self.covered.extend(&*beneath);
            }
            if matches!(dispose, DisposalMethod::Previous | DisposalMethod::Background) {
                self.to_restore.push(start..start + width);
            }
            for (pixel, &colour) in beneath.iter_mut().zip(row).filter(|(_, colour)| colour[3] > 0)
            {
                *pixel = colour;
            }
        }
        Ok((&self.canvas, self.legend.as_ref()))
    }

    /// Puts back what the last frame covered, or clears its place, as browsers do.
    fn dispose_of_last_frame(&mut self) {
        let colours = self.covered.drain(..).chain(iter::repeat(CLEAR));
        for (place, colour) in self.to_restore.drain(..).flatten().zip(colours) {
            self.canvas.colours[place] = colour;
        }
    }

    /// Gives itself back if it has another frame.
    pub fn with_next_frame(mut self) -> Result<Option<Self>> {
        match self.decoder.next_frame_info().map_err(gif_error)?.cloned() {
            Some(next) => Ok(Some(Self { next, ..self })),
            None => check_nothing_follows(self.decoder.into_inner(), "GIF").map(|()| None),
        }
    }
}

/// The decoder skips comments, so ours is sought in the file. It comes before the first frame.
fn legend_in_gif(file: &[u8]) -> Option<Legend> {
    const COMMENT: [u8; 2] = [0x21, 0xfe];
    /// The header, a palette and the request to loop all fit in this many bytes.
    const OPENING: usize = 1024;
    (0..file.len().min(OPENING)).find_map(|start| {
        let mut rest = file[start..].strip_prefix(&COMMENT)?;
        let mut text = Vec::new();
        while let [length @ 1..=255, after @ ..] = rest
            && text.len() < Legend::MOST_BYTES
        {
            let (block, after) = after.split_at_checked((*length).into())?;
            text.extend(block);
            rest = after;
        }
        Legend::parse(str::from_utf8(&text).ok()?)
    })
}

/// Refuses a second picture after the first, which would otherwise be lost. Padding is allowed.
fn check_nothing_follows(rest: impl BufRead, format: &str) -> Result<()> {
    let is_padding = |byte: u8| byte == 0 || byte.is_ascii_whitespace();
    ensure!(
        rest.bytes().all(|byte| byte.is_ok_and(is_padding)),
        "there is more after the end of the {format}; give each picture a file of its own"
    );
    Ok(())
}

fn gif_error(error: gif::DecodingError) -> Error {
    match error {
        gif::DecodingError::UnexpectedEof => cut_off("GIF"),
        gif::DecodingError::Io(cause) if cause.kind() == ErrorKind::UnexpectedEof => cut_off("GIF"),
        _ => damaged("GIF", error),
    }
}

fn cut_off(format: &str) -> Error {
    anyhow!("the {format} is cut off; copy the file again")
}

fn damaged(format: &str, cause: impl Display) -> Error {
    anyhow!(
        "the {format} is damaged: {}; copy or save it again",
        cause.to_string().trim_end_matches('.')
    )
}
