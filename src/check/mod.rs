//! Tests other Life programs: holds their answers to our results, and says how they differ and why.
//!
//! | Module | Its job |
//! |---|---|
//! | `expect` | `--expect`, whose answers are in golden files. |
//! | `program` | `life check`, which gets the answers by running the program. |
//! | `golden_file` | Reads the grids of an answer, in the way that has the result's size. |
//! | `golden`, `compare`, `picture` | Lay such a grid on a result, and find and draw the cells that differ. |
//! | `mistakes` | Names the mistake that explains them. |
//! | `verdicts` | Writes reports, as rows, JUnit or TAP. |

mod compare;
mod expect;
mod golden;
mod golden_file;
mod mistakes;
mod picture;
mod program;
mod verdicts;

pub use self::expect::{Content, ExpectPlan, GoldenFiles};
pub use self::program::{CheckPlan, CommandLine, Sizes, StartNotation, check_program};
pub use self::verdicts::VerdictFormat;
