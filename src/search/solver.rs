//! The SAT solver, which is BatSat. Of the solvers in pure Rust it was the fastest on our clauses.

use anyhow::Result;
use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};

use super::clauses::{Clauses, Literal};
use super::question::Goal;

pub struct Solver(BasicSolver);

impl Solver {
    /// It gives up whenever `must_stop` says so.
    pub fn new(goal: Goal, must_stop: impl Fn() -> bool + 'static) -> Result<Self> {
        // A grid is many small problems side by side. Rare restarts and a long memory of recent
        // conflicts let the solver finish one before it turns to the next. The box of a pattern that
        // repeats is smaller and more tightly knit, so it needs less of both.
        let (restart_first, var_decay) = match goal {
            Goal::Parent { .. } => (5000, 0.9995),
            Goal::Periodic { .. } => (1500, 0.997),
        };
        let options = SolverOpts { restart_first, var_decay, ..SolverOpts::default() };
        let mut callbacks = BasicCallbacks::new();
        callbacks.set_stop(must_stop);
        Ok(Self(BasicSolver::new(options, callbacks)))
    }

    fn translated(&mut self, literal: Literal) -> Option<Lit> {
        Some(Lit::new(self.0.var_of_int(literal.variable()? as u32), literal.is_positive()))
    }

    /// Takes over the new clauses, and says whether all so far can hold along with `assumption`,
    /// which is not the constant false. Gives `None` if it was stopped.
    pub fn solve(&mut self, clauses: &mut Clauses, assumption: Literal) -> Option<bool> {
        self.0.var_of_int(clauses.variables as u32);
        let mut own = Vec::new();
        for clause in clauses.iter() {
            own.clear();
            own.extend(clause.iter().filter_map(|&literal| self.translated(literal)));
            self.0.add_clause_reuse(&mut own);
        }
        clauses.clear();
        let assumption = self.translated(assumption);
        let outcome = self.0.solve_limited(assumption.as_slice());
        (outcome != lbool::UNDEF).then_some(outcome == lbool::TRUE)
    }

    /// The value of a literal in the latest solution.
    pub fn value(&self, literal: Literal) -> bool {
        let is_true = |variable: usize| self.0.get_model()[variable] == lbool::TRUE;
        literal.variable().is_none_or(is_true) == literal.is_positive()
    }
}
