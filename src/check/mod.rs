//! `--expect`: compares results with golden files, and says how they differ and why.
//!
//! | Module | Its job |
//! |---|---|
//! | `golden_file` | Finds the files, and reads each grid in the way that has the result's size. |
//! | `golden`, `compare` | Lay a golden grid on a result, and find the cells that differ. |
//! | `picture`, `mistakes` | Draw the difference, and name a usual mistake that explains it. |
//! | `frames` | Compares the frames of one run with one file. |
//! | `single` | Checks one file while the frames are being run, in constant memory. |
//! | `grading` | Keeps the frames and checks many files, so that the pattern runs only once. |

mod compare;
mod frames;
mod golden;
mod golden_file;
mod grading;
mod mistakes;
mod picture;
mod single;

pub use self::golden_file::files_in;
pub use self::grading::Grading;
pub use self::single::Expectation;
