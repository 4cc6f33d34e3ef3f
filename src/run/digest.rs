//! A SHA-256 hash, which is written as `sha256sum` writes it.

use std::fmt::{self, Display};

#[derive(Clone, Copy)]
pub struct Digest(pub [u8; 32]);

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
