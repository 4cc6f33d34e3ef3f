//! Getting names and many files onto the disk, and telling one disk from another.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Whether `sync_all_files` works in this build.
pub const CAN_SYNC_ALL_FILES: bool = cfg!(all(target_os = "linux", feature = "extras"));

/// Syncs every file and folder of the file system that holds `file`.
#[cfg(all(target_os = "linux", feature = "extras"))]
pub fn sync_all_files(file: &File) -> io::Result<()> {
    Ok(rustix::fs::syncfs(file)?)
}

#[cfg(not(all(target_os = "linux", feature = "extras")))]
pub fn sync_all_files(_: &File) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// Makes the names in a folder outlast a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows opens no folder, a drop box cannot be read, and some file systems sync only files.
    let Ok(folder) = File::open(folder) else { return Ok(()) };
    folder.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The number of the file system, where the system tells it.
pub fn device(found: &Metadata) -> Option<u64> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::dev(found));
    #[cfg(not(unix))]
    return None.filter(|_| found.is_file());
}

/// Whether the file may be known by other names too.
pub fn may_have_links(found: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(found) > 1;
    #[cfg(not(unix))]
    return found.is_file();
}
