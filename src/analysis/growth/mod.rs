//! Proves that a pattern grows for ever. Here an *engine* is a gun or a puffer, as players say, and
//! not one of `crate::engine`.
//!
//! `guns` is the proof for one small engine among objects that it never touches. `forecast` is that
//! for a pattern of any size, as parts that move and streams that lengthen between them, and
//! `trails` then tells its engines from what they have left behind. Both give the types of `proved`.
//! `endless` is a stream without its ends, `output` says what the engines emit, and `code` gives
//! them the names that Catagolue does. `replicators` proves nothing, but spots growth that is not
//! worth waiting for.

pub mod code;
mod endless;
pub mod forecast;
pub mod guns;
pub mod output;
pub mod proved;
mod replicators;
pub mod trails;
