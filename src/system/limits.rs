//! How much memory the machine has for this process, and so how many threads it can afford.
//!
//! On Linux the limits are read from files, which is quick and shows nested cgroups. On other
//! systems, crates query them.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;

use super::memory::DEFAULT_BUDGET;

/// The address space that a thread takes: its stack, and the heap that glibc sets aside for it.
const THREAD_BYTES: u64 = 66 << 20;

/// The code and its libraries take about this much, where the system does not say.
const USUAL_PROGRAM_BYTES: u64 = 14 << 20;

/// The default budget, or less where the machine, a cgroup or `ulimit` allows less.
pub fn budget() -> u64 {
    let budget = budget_from(read, address_space());
    #[cfg(all(not(target_os = "linux"), feature = "extras"))]
    let budget = sysinfo::System::new().map_or(budget, |mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        // The amount is 0 if the system does not report it.
        std::num::NonZero::new(system.total_memory()).map_or(budget, |it| budget.min(it.get()))
    });
    budget
}

/// The threads that were asked for, or fewer where `ulimit` leaves no room for them.
pub fn threads(wanted: Option<NonZeroUsize>) -> Option<NonZeroUsize> {
    wanted.into_iter().chain(most_threads(address_space())).min()
}

/// The most that the process may map, if `ulimit` sets a limit.
fn address_space() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        #[cfg(all(target_os = "macos", feature = "extras"))]
        {
            use rustix::process::{Resource, getrlimit};
            [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
        }
        #[cfg(not(all(target_os = "macos", feature = "extras")))]
        ulimit(read)
    });
    *LIMIT
}

/// What is left of that, beside the code and all else that is mapped by now.
pub fn address_space_left() -> Option<u64> {
    let limit = address_space()?;
    let status = read(Path::new("/proc/self/status")).unwrap_or_default();
    let mapped = status.lines().find_map(|line| line.strip_prefix("VmSize:"));
    let kilobytes = mapped.and_then(|it| it.trim_end_matches("kB").trim().parse::<u64>().ok());
    Some(limit.saturating_sub(kilobytes.map_or(USUAL_PROGRAM_BYTES, |it| it << 10)))
}

fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

fn most_threads(address_space: Option<u64>) -> Option<NonZeroUsize> {
    let count = usize::try_from(address_space? / 2 / THREAD_BYTES).ok()?;
    NonZeroUsize::new(count.max(1))
}

/// The lower of `ulimit -v` and `-d`. Half is for the budget, and half for the program and its threads.
#[cfg_attr(target_os = "macos", allow(dead_code, reason = "macOS has no such file"))]
fn ulimit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let soft_limit = |line: &str| {
        let limits =
            line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        limits.split_whitespace().next()?.parse::<u64>().ok()
    };
    read(Path::new("/proc/self/limits"))?.lines().filter_map(soft_limit).min()
}

fn budget_from(read: impl Fn(&Path) -> Option<String>, address_space: Option<u64>) -> u64 {
    let installed = read(Path::new("/proc/meminfo")).and_then(|text| installed_memory(&text));
    let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
    let mut least = installed
        .into_iter()
        .chain(address_space.map(|bytes| bytes / 2))
        .fold(DEFAULT_BUDGET, u64::min);
    for (mount, group, file) in groups.lines().filter_map(memory_group) {
        // A group is bound by every group above it.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read(&Path::new(mount).join(group).join(file));
            least = least.min(limit.and_then(|text| text.trim().parse().ok()).unwrap_or(u64::MAX));
        }
    }
    least
}

fn installed_memory(meminfo: &str) -> Option<u64> {
    let total = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    total.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

/// For a line of `/proc/self/cgroup` that bears on memory: the mount, the group, the limit's file.
fn memory_group(line: &str) -> Option<(&str, &str, &str)> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    if controllers.is_empty() {
        return Some(("/sys/fs/cgroup", group, "memory.max"));
    }
    let version_1 = ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
    controllers.split(',').any(|name| name == "memory").then_some(version_1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget_with(files: &[(&str, &str)]) -> u64 {
        let read =
            |path: &Path| Some(files.iter().find(|(name, _)| path == Path::new(name))?.1.into());
        budget_from(read, ulimit(read))
    }

    #[test]
    fn the_machine_can_only_lower_the_default() {
        assert_eq!(budget_with(&[]), DEFAULT_BUDGET);
        assert_eq!(budget_with(&[("/proc/meminfo", "MemTotal: 99000000 kB\n")]), DEFAULT_BUDGET);
        assert_eq!(budget_with(&[("/proc/meminfo", "MemTotal:   2048 kB\n")]), 2 << 20);
    }

    #[test]
    fn a_ulimit_is_shared_between_the_budget_and_the_threads() {
        for (data, space, budget, threads) in [
            ("unlimited", "unlimited", DEFAULT_BUDGET, 0),
            ("unlimited", "1073741824", 512 << 20, 7),
            ("2000", "1073741824", 1000, 1),
        ] {
            let limits = format!(
                "Max data size  {data}  unlimited  bytes\nMax address space  {space}  unlimited  bytes\n"
            );
            assert_eq!(budget_with(&[("/proc/self/limits", &limits)]), budget);
            assert_eq!(most_threads(ulimit(|_| Some(limits.clone()))), NonZeroUsize::new(threads));
        }
    }

    #[test]
    fn the_tightest_cgroup_of_either_version_binds() {
        let version_2 = [
            ("/proc/self/cgroup", "0::/a/b\n"),
            ("/sys/fs/cgroup/a/b/memory.max", "max\n"),
            ("/sys/fs/cgroup/a/memory.max", "5000\n"),
        ];
        assert_eq!(budget_with(&version_2), 5000);
        let version_1 = [
            ("/proc/self/cgroup", "5:cpu:/x\n4:memory:/unmounted\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"),
        ];
        assert_eq!(budget_with(&version_1), 7000);
    }
}
