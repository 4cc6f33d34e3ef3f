//! Reads and writes gzip. Members that follow one another are one stream, and each is checked.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::system::memory::Bytes;

/// Inflates `source`, and fails once that has given more than `limit` bytes.
pub fn inflated<'a>(
    source: impl Read + Send + 'a,
    limit: u64,
) -> io::Result<Box<dyn Read + Send + 'a>> {
    let source = BufReader::with_capacity(32 << 10, source.take(u64::MAX));
    Ok(Box::new(Inflater { member: Some(GzDecoder::new(source)), inflated: 0, limit }))
}

/// Reads one member at a time, because `MultiGzDecoder` refuses the zeros that may pad a member.
struct Inflater<R> {
    /// This is `None` after the last member.
    member: Option<GzDecoder<BufReader<Take<R>>>>,
    inflated: u64,
    limit: u64,
}

impl<R: Read> Read for Inflater<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(room).map_err(|error| with_offset(error, member.get_ref()))?;
            self.inflated += count as u64;
            if self.inflated > self.limit {
                return Err(io::Error::other(format!(
                    "the gzip data inflates to more than {}; \
                     pipe it through gzip -dc, or raise --max-memory",
                    Bytes(self.limit.into()),
                )));
            } else if count > 0 || room.is_empty() {
                return Ok(count);
            }
            let goes_on = has_another_member(member.get_mut())?;
            let ended = self.member.take().filter(|_| goes_on);
            self.member = ended.map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// Moves past the zero bytes with which tapes and archivers fill a block.
fn has_another_member<R: Read>(source: &mut BufReader<Take<R>>) -> io::Result<bool> {
    loop {
        match source.fill_buf()? {
            [] => return Ok(false),
            [0, ..] => source.consume(1),
            [0x1f, ..] => return Ok(true),
            _ => {
                return Err(io::Error::other(format!(
                    "byte {}: something else follows the gzip data; keep it in a file of its own",
                    offset(source) + 1,
                )));
            }
        }
    }
}

fn with_offset<R>(error: io::Error, source: &BufReader<Take<R>>) -> io::Error {
    let fault = match error.kind() {
        ErrorKind::UnexpectedEof => "is cut off",
        ErrorKind::InvalidInput | ErrorKind::InvalidData => "is corrupt, here or earlier",
        _ => return error,
    };
    let at = offset(source);
    io::Error::other(format!("byte {at}: the gzip data {fault}; copy or download the file again"))
}

/// How many compressed bytes have been used.
fn offset<R>(source: &BufReader<Take<R>>) -> u64 {
    u64::MAX - source.get_ref().limit() - source.buffer().len() as u64
}

/// A compressor that writes no name and no time, so the same data gives the same bytes.
pub struct Deflater(GzEncoder<Vec<u8>>);

impl Deflater {
    pub fn new() -> io::Result<Self> {
        Ok(Self(GzEncoder::new(Vec::new(), Compression::default())))
    }

    /// Compresses some of `bytes` and says how many. Whatever is ready goes to `out`.
    pub fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<usize> {
        let count = self.0.write(bytes)?;
        out.write_all(self.0.get_ref())?;
        self.0.get_mut().clear();
        Ok(count)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.0.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::format::testing::{Rng, SeedableRng};
    use crate::system::memory::DEFAULT_BUDGET;

    fn deflate(mut bytes: &[u8]) -> Vec<u8> {
        let mut deflater = Deflater::new().unwrap();
        let mut out = Vec::new();
        while !bytes.is_empty() {
            bytes = &bytes[deflater.write(bytes, &mut out).unwrap()..];
        }
        deflater.finish(&mut out).unwrap();
        out
    }

    fn inflate(bytes: &[u8], limit: u64) -> Result<Vec<u8>, String> {
        let mut out = Vec::new();
        inflated(bytes, limit).unwrap().read_to_end(&mut out).map_err(|error| error.to_string())?;
        Ok(out)
    }

    #[test]
    fn members_and_their_padding_read_as_one_stream() {
        let mut rng = Rng::seed_from_u64(1);
        let mut plain = Vec::new();
        let mut packed = Vec::new();
        for length in [5, 0, 200_000, 1] {
            let part: Vec<u8> = (0..length).map(|_| rng.random_range(0..40)).collect();
            packed.extend(deflate(&part));
            packed.extend(vec![0; length % 2 * 100]);
            plain.extend(part);
            assert_eq!(inflate(&packed, DEFAULT_BUDGET).as_ref(), Ok(&plain));
        }
    }

    #[test]
    fn a_cut_anywhere_is_an_error_at_that_byte() {
        let packed = deflate(b"x = 3, y = 3\nbo$2bo$3o!\n");
        for length in 2..packed.len() {
            let error = inflate(&packed[..length], DEFAULT_BUDGET).unwrap_err();
            assert!(error.starts_with(&format!("byte {length}: the gzip data is cut")), "{error}");
        }
    }

    #[test]
    fn a_flipped_bit_never_gives_other_data() {
        let plain = b"x = 3, y = 3\nbo$2bo$3o!\n";
        for bit in 0..8 * deflate(plain).len() {
            let mut packed = deflate(plain);
            packed[bit / 8] ^= 1 << (bit % 8);
            match inflate(&packed, DEFAULT_BUDGET) {
                Ok(read) => assert_eq!(read, plain, "bit {bit}"),
                Err(error) => assert!(error.contains("the gzip data is"), "bit {bit}: {error}"),
            }
        }
    }

    #[test]
    fn no_more_than_the_budget_is_inflated() {
        let packed = deflate(&[b'\n'; 1 << 20]);
        assert_eq!(inflate(&packed, 1 << 20).unwrap().len(), 1 << 20);
        assert!(inflate(&packed, (1 << 20) - 1).unwrap_err().contains("--max-memory"));
    }
}
