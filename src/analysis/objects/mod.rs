//! Takes cells apart into still lifes, oscillators and spaceships, and proves that they never meet.
//!
//! An `object` is periodic, so its cells are known for all time, and a `hull` is a moving box that
//! always holds it. `ash` finds the objects among some cells, with the help of `orbit_cache`.
//! `encounters` finds the pairs whose hulls cross, and `meeting` checks those cell by cell.
//! `isolated` runs one large object on the fast engines, and `identity` compares objects.

pub mod ash;
pub mod disjoint_sets;
pub mod encounters;
pub mod hull;
pub mod identity;
pub mod isolated;
pub mod meeting;
pub mod object;
pub mod on_finite_grid;
pub mod orbit_cache;
pub mod split;
