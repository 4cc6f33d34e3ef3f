//! What a pattern is, found by running it.

mod cycle;

pub use cycle::apgcode;
