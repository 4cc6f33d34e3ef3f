//! Names the objects that a pattern leaves, as a census counts them.
//!
//! `split` cuts a cluster into the smallest objects that evolve alone. `soup` remembers the clusters
//! of ordinary soups, since the same few turn up all the time.

pub mod soup;
pub mod split;
