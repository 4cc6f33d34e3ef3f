//! `--expect`: each frame is held to the next grid of a golden file.
//!
//! One file is read as the frames come, in constant memory. For several, the frames are kept, and
//! the files are then checked one by one, so the pattern runs once however many there are.

mod check;
mod golden_file;
mod grading;
mod single;

pub use self::golden_file::files_in;
pub use self::grading::Grading;
pub use self::single::Expectation;
