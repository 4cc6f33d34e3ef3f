//! The flags that choose the space and the rule.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::values;
use crate::pattern::{Placement, SpaceKind};
use crate::rule::RuleChoice;
use crate::run::{Role, RuleSweep, protect};
use crate::world::{Point, Size};

#[derive(clap::Args)]
pub struct SpaceArgs {
    /// Join opposite edges, making a torus
    ///
    /// What leaves by one edge comes back by the opposite one. All eight neighbours of a cell
    /// count, even where a side of 1 or 2 makes some of them the same cell.
    #[arg(short, long, alias = "torus", conflicts_with_all = ["bounded", "infinite"])]
    wrap: bool,

    /// Keep the cells beyond the edge dead for ever
    ///
    /// This is the default for text, pictures, arrays and --random, where saying so silences the hint about a
    /// pattern with no room to move.
    #[arg(long, conflicts_with = "infinite", hide_short_help = true)]
    bounded: bool,

    /// Run on the plane, which has no edges
    ///
    /// This is the default for RLE, Life 1.05 and 1.06, macrocell and apgcodes. Text from the plane
    /// is the box around the live cells.
    #[arg(long, conflicts_with_all = ["size", "at"], hide_short_help = true)]
    infinite: bool,

    /// Centre the input in a grid of W columns and H rows
    ///
    /// The corner of an input of w columns and h rows goes to (W/2 - w/2, H/2 - h/2), where Golly
    /// puts it. If the input is no grid, w and h come from its header, or else from the box of its
    /// live cells. One number means a square. Live cells that do not fit are an error, and are never cropped.
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, hide_short_help = true)]
    pub size: Option<Size>,

    /// With --size, put the input's top-left corner here
    ///
    /// X counts columns to the right and Y rows down, from 0,0 at the top left. Either may be
    /// negative, so long as every live cell fits.
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, hide_short_help = true)]
    at: Option<Point>,

    /// Run this rule, such as B36/S23 or HighLife
    ///
    /// The default is the input's, else B3/S23. life(5) has the notations, among them those of
    /// Generations and Larger than Life. RULE may also be the name of one of Golly's rule files, or
    /// a path that ends in .rule, .table or .tree. A suffix such as :T30,20 sets the space and its size, and must
    /// agree with --wrap, --bounded, --infinite and --size. If the option is repeated, every
    /// input is run under each rule in turn.
    #[arg(short, long, value_name = "RULE")]
    rule: Vec<String>,

    /// Run every input under each rule in FILE
    ///
    /// FILE has a rule on each line, and # starts a comment. A bad line is reported and costs only
    /// its own results. The rules come after any of --rule.
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub rules: Option<PathBuf>,

    /// A rule file is compiled only once the memory budget is known.
    #[arg(skip)]
    compiled_rules: OnceCell<Vec<RuleChoice>>,

    /// Make the marks of History and Super rules count
    ///
    /// They are always run, and kept in RLE, macrocell and pictures. Without this option, counts,
    /// checks and the other formats see only the odd states, which are the live ones.
    #[arg(long, hide_short_help = true)]
    pub keep_states: bool,
}

impl SpaceArgs {
    fn choices(&self) -> Result<&[RuleChoice]> {
        if let Some(choices) = self.compiled_rules.get() {
            return Ok(choices);
        }
        let choices = self.rule.iter().map(|text| compiled_rule(text)).collect::<Result<_>>()?;
        Ok(self.compiled_rules.get_or_init(|| choices))
    }

    pub fn sweeps_rules(&self) -> bool {
        self.rule.len() > 1 || self.rules.is_some()
    }

    /// The rule that all the inputs run under, if there is one.
    pub fn choice(&self) -> Result<Option<RuleChoice>> {
        Ok(self.choices()?.first().copied().filter(|_| !self.sweeps_rules()))
    }

    pub fn rule_sweep(&self) -> Result<Option<Arc<RuleSweep>>> {
        self.rules.iter().try_for_each(|path| protect(path, Role::Rule))?;
        let file = self.rules.as_deref().map(Arc::from);
        let listed = self.choices()?.to_vec();
        Ok(self.sweeps_rules().then(|| RuleSweep::new(listed, file).into()))
    }

    /// What the flags ask for, whatever the rule's suffix does.
    pub fn flagged_placement(&self) -> Placement {
        let kind = SpaceKind::of_flags(self.wrap, self.bounded, self.infinite);
        Placement { kind, size: self.size, corner: self.at }
    }

    pub fn placement(&self) -> Result<Placement> {
        let choices = self.choices()?;
        match self.sweeps_rules() {
            true => Ok(self.flagged_placement()),
            false => self.flagged_placement().with_suffix(choices.first().and_then(|it| it.space)),
        }
    }
}

/// The value of `--rule`. This must wait until the memory budget has been set.
pub fn compiled_rule(text: &str) -> Result<RuleChoice> {
    values::rule(text).map_err(|why| anyhow!("--rule: found '{text}'; {why}"))
}
