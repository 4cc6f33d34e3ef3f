//! Finds the first generation at which a pattern has entered its cycle, or has settled.
//!
//! A pattern that has settled stays so. The search therefore steps through the span in strides
//! until the test passes, goes back one stride, and searches that stride in the same way.

use crate::analysis::work::push;
use crate::engine::{Settings, Simulation};
use crate::world::Stop;

/// How many generations the search advances between two tests.
#[derive(Clone, Copy)]
pub enum Stride {
    /// Each round cuts the span that is left into this many parts, which must be at least two.
    Parts(u64),
    /// Every generation is tested. The search never goes back, so it keeps no copies.
    One,
}

/// Returns the first generation at which `has_settled` holds, given that it holds at `high`.
///
/// The `runs` advance together, and generations are counted from where they are now.
pub fn first_settled<const N: usize>(
    mut runs: [Simulation; N],
    mut high: u64,
    stride: Stride,
    settings: Settings,
    has_settled: impl Fn(&mut [Simulation; N], u64) -> Result<bool, Stop>,
) -> Result<u64, Stop> {
    if high == 0 || has_settled(&mut runs, 0)? {
        return Ok(0);
    }
    // The runs are at this generation, which has not settled.
    let mut low = 0;
    while high - low > 1 {
        let step = match stride {
            Stride::Parts(parts) => (high - low).div_ceil(parts),
            Stride::One => 1,
        };
        while step < high - low {
            let mut checkpoints = Vec::new();
            for run in &mut runs {
                // A single step that passes the test ends the search, so it is never undone.
                if step > 1 {
                    push(&mut checkpoints, run.pattern()?.try_clone()?)?;
                }
                run.advance(step)?;
            }
            if has_settled(&mut runs, low + step)? {
                high = low + step;
                for (run, checkpoint) in runs.iter_mut().zip(checkpoints) {
                    *run = Simulation::new(checkpoint, settings);
                }
            } else {
                low += step;
            }
        }
    }
    Ok(high)
}
