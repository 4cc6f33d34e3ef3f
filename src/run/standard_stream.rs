//! The name that stands for standard input or output.

pub const STANDARD_STREAM: &str = "-";
