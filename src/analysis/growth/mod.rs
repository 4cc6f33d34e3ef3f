//! Proves that a pattern grows for ever.
//!
//! `guns` does so for one small gun or puffer among objects that it never touches. `glider_streams`
//! does so for a pattern of any size, as parts that move and streams that lengthen between them.
//! `trails` then tells the guns and puffers from what they have left behind. `output` says what
//! they emit, and `code` gives them the names that Catagolue does.

pub mod code;
pub mod glider_streams;
pub mod guns;
pub mod output;
pub mod parts;
mod replicators;
pub mod trails;
