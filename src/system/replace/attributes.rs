//! Gives a draft all that a file has besides its content: its owner, its permissions and its
//! extended attributes, among which Linux keeps the access list.

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

/// Returns whether the draft now has all the attributes of the old file.
pub fn pass_on(old: &File, draft: &File) -> bool {
    old.metadata().is_ok_and(|found| found.nlink() == 1) && copy(old, draft).is_ok()
}

fn copy(old: &File, draft: &File) -> io::Result<()> {
    let wanted = old.metadata()?;
    let found = draft.metadata()?;
    // Only root may give a file away. So another user's file is written in place, which a sticky
    // folder allows too.
    if (wanted.uid(), wanted.gid()) != (found.uid(), found.gid()) {
        fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
    }
    let names = |file: &File| match file.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        listed => listed.map(Vec::from_iter),
    };
    // The draft may have inherited an access list from its folder, which the old file lacks.
    for name in [names(draft)?, names(old)?].concat() {
        match (old.get_xattr(&name)?, draft.get_xattr(&name)?) {
            (wanted, found) if wanted == found => {}
            (Some(value), _) => draft.set_xattr(&name, &value)?,
            (None, _) => draft.remove_xattr(&name)?,
        }
    }
    draft.set_permissions(wanted.permissions())
}
