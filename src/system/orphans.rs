//! Ends the children of a program that have left its process group, as a daemon does.
//!
//! Linux can hand such orphans to us in place of `init`, and then they are our children to kill.

use std::collections::BTreeSet;
use std::fs;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

use crate::system::signals::before_ending;

/// The orphans are killed when this is dropped, or a signal ends the process.
pub struct Orphans {
    /// A shell may have left us children of its own, as it does with `> >(tee log)`.
    inherited: BTreeSet<i32>,
}

impl Orphans {
    pub fn adopt() -> Self {
        let inherited = children();
        let _ = set_child_subreaper(Some(getpid()));
        let spared = inherited.clone();
        before_ending(move || kill_children(&spared));
        Self { inherited }
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        kill_children(&self.inherited);
    }
}

/// Each round makes orphans of the next generation. A child that may not be killed is left alone.
fn kill_children(spared: &BTreeSet<i32>) {
    loop {
        let all = children();
        let others = all.difference(spared).filter_map(|&id| Pid::from_raw(id));
        let killed = Vec::from_iter(others.filter(|&id| kill_process(id, Signal::KILL).is_ok()));
        if killed.is_empty() {
            return;
        }
        for id in killed {
            let _ = waitpid(Some(id), WaitOptions::empty());
        }
    }
}

fn children() -> BTreeSet<i32> {
    let ours = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let status = fs::read(entry.path().join("stat")).ok()?;
        // The name in brackets may hold anything. The state follows it, and then the parent.
        let status = String::from_utf8_lossy(&status);
        let parent = status.rsplit_once(") ")?.1.split(' ').nth(1)?;
        (parent == ours).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
