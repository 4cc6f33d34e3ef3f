//! The interface of a sink.

use std::ops::ControlFlow;

use crate::pattern::Pattern;
use crate::run::failure::Failure;
use crate::run::item::{Item, Provenance};
use crate::run::runner::Runner;

/// Takes frames of type `F`. For each input, `admit` and `begin` are called once, and then `write`
/// for each frame.
pub trait Sink<F = Pattern> {
    /// Refuses, before any work is spent on it, an input whose results would not suit the output.
    fn admit(&mut self, _: &mut Runner, _: &Item) -> Result<(), Failure> {
        Ok(())
    }

    /// Prepares for a run of so many generations from `start`.
    fn begin(&mut self, _: &mut Runner, _start: &Item, _generations: u64) -> Result<(), Failure> {
        Ok(())
    }

    /// Takes a frame, and says whether it wants the rest of this input's frames.
    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &F,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure>;

    /// Takes all the frames of a run that was done ahead of its turn.
    fn write_all(
        &mut self,
        runner: &mut Runner,
        frames: &[F],
        input: &Provenance,
    ) -> Result<(), Failure> {
        for frame in frames {
            if self.write(runner, frame, input)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Writes whatever had to wait for the last input.
    fn finish(self: Box<Self>, _: &mut Runner) -> Result<(), Failure> {
        Ok(())
    }
}
