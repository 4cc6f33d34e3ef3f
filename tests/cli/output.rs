//! Where the output goes, and what is left when it cannot get there.

use crate::harness::{GLIDER, sh};

const CORNER: &str = "OO\nO.\n";
const BLOCK: &str = "OO\nOO\n";

#[test]
fn the_output_may_be_the_input_and_keeps_its_permissions() {
    sh("chmod 640 g; life -g 1 g -o g; cat g; ls -A; ls -l g | cut -c 1-10")
        .file("g", CORNER)
        .prints(format!("{BLOCK}g\n-rw-r-----\n"));
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    for inputs in ["bad", "-q good bad"] {
        sh(format!("life {inputs} -o kept; echo $?; cat kept; ls -A"))
            .file("good", sh("life --random 400 --seed 1").output())
            .file("bad", "O?\n")
            .file("kept", CORNER)
            .prints_and_says(format!("2\n{CORNER}bad\ngood\nkept\n"), &["bad: line 1"]);
    }
    let outcome = sh("life good gone -o new; ls -A").file("good", CORNER).run();
    assert_eq!(outcome.stdout, "good\n");
    assert!(outcome.stderr.contains("new: not written"), "{outcome:?}");
    sh("life -o new; ls -A").stdin("O?\n").prints_and_says("", &["line 1"]);
}

/// Each way to write the file `kept`, with more than a kilobyte for it.
fn writers() -> impl Iterator<Item = String> {
    let soup = "--random 100 --seed 1";
    [
        format!("life {soup} -o kept"),
        format!("life {soup} --to svg -o kept"),
        "life --random 5 --seed 1..200 --stats -o kept".into(),
        "life info --random 5 --seed 1..200 -o kept".into(),
        "echo D4 | life go --to svg -o kept".into(),
    ]
    .into_iter()
}

#[test]
fn a_write_that_fails_halfway_leaves_the_output_file_as_it_was() {
    // Without `extras` the signal is not caught, and ends the run.
    let trap = if cfg!(feature = "extras") { "" } else { "trap '' XFSZ;" };
    for writer in writers() {
        for link in ["cp", "ln"] {
            sh(format!(
                "{link} kept twin; ({trap} ulimit -f 1; {writer}); echo $?; cat kept twin; ls -A"
            ))
            .file("kept", CORNER)
            .prints_and_says(format!("2\n{CORNER}{CORNER}kept\ntwin\n"), &["kept: cannot write"]);
        }
    }
}

#[test]
fn a_failed_save_at_the_prompt_is_told_and_leaves_the_file_as_it_was() {
    sh("(trap '' XFSZ; ulimit -f 1; echo save kept | life play --random 60 --seed 1 2>&1) | grep -c 'kept: cannot write'; cat kept; ls -A")
        .file("kept", CORNER)
        .prints(format!("1\n{CORNER}kept\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_file_or_folder_is_refused() {
    // Root may write anywhere, unless it gives that up.
    let as_user =
        r#"[ "$(id -u)" = 0 ] && user="setpriv --bounding-set=-dac_override --inh-caps=-all";"#;
    for (locked, why) in [(".", "its folder"), ("kept", "denied")] {
        for writer in writers() {
            sh(format!("{as_user} chmod a-w {locked}; $user sh -c '{writer}'; echo $?; chmod u+w .; cat kept; ls -A"))
                .file("kept", CORNER)
                .prints_and_says(format!("2\n{CORNER}kept\n"), &["kept: cannot write", why]);
        }
    }
}

#[test]
fn a_kill_in_mid_write_leaves_the_output_file_as_it_was() {
    let killed = |signal: &str, then: &str| {
        let run = "life --random 64 --seed 1 -w -g 2^62 --every 1 -o kept";
        let written = "until [ -s .life-$!-0.tmp ] || ! kill -0 $!; do sleep 0.01; done";
        let line = format!(
            "ln kept twin; {run} & {written}; kill -{signal} $!; wait $!; echo $?; cat kept; {then}"
        );
        sh(line).file("kept", CORNER).run().stdout
    };
    assert_eq!(killed("KILL", ""), format!("137\n{CORNER}"));
    if cfg!(all(target_os = "linux", feature = "extras")) {
        assert_eq!(killed("TERM", "ls -A"), format!("143\n{CORNER}kept\ntwin\n"));
    }
}

#[test]
fn a_file_with_another_name_may_grow_or_shrink() {
    for new in ["O\n", GLIDER] {
        sh("ln g twin; life -o g; cat twin; ls -A")
            .file("g", CORNER)
            .stdin(new)
            .prints(format!("{new}g\ntwin\n"));
    }
}

#[test]
#[ignore = "needs setfacl and setfattr"]
fn a_file_keeps_its_access_list_and_attributes_and_gains_none() {
    let same_after = |setup: &str| {
        let show = "getfacl -cn g; getfattr -d g";
        sh(format!("{setup}; ({show}) > was; life -g 1 g -o g; ({show}) | diff was - && cat g"))
            .file("g", CORNER)
            .prints(BLOCK);
    };
    same_after("chmod 600 g; setfacl -m u:12345:rw g; setfattr -n user.origin -v lab g");
    same_after("chmod 640 g; setfacl -d -m u:12345:rw .");
}

#[cfg(target_os = "linux")]
#[test]
fn another_user_s_file_in_a_sticky_folder_is_written_and_stays_theirs() {
    // Only root can stage another user's file, and it then gives up its own powers.
    let stage = r#"[ "$(id -u)" = 0 ] && chown 12345 . g &&
        user="setpriv --bounding-set=-dac_override,-fowner,-chown --inh-caps=-all""#;
    let owner = "ls -n g | cut -d' ' -f3";
    sh(format!("chmod 1777 .; chmod 666 g; {stage}; was=$({owner}); $user life -g 1 g -o g; [ $was = $({owner}) ] && cat g; ls -A"))
        .file("g", CORNER)
        .prints(format!("{BLOCK}g\n"));
}

#[test]
#[ignore = "needs the right to mount"]
fn a_mounted_file_is_written_even_in_a_read_only_folder() {
    for folder in ["true", "mount --bind d d; mount -o remount,bind,ro d"] {
        for output in ["-o d/g", "-O d/{name}"] {
            let inside = format!("{folder}; mount --bind g d/g; life -g 1 d/g {output}");
            sh(format!("mkdir d; touch d/g; unshare -rm sh -c '{inside}'; cat g; ls -A d"))
                .file("g", CORNER)
                .prints(format!("{BLOCK}g\n"));
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_file_is_synced_before_it_takes_its_name_and_its_folder_after() {
    let calls = |flags: &str| {
        let trace = "strace -f -qq -o calls -e trace=/sync,/^rename";
        sh(format!("{trace} life {flags}; grep -oE '[a-z]*sync[a-z]*|rename' calls"))
            .file("old", CORNER)
            .output()
    };
    for flags in ["-p block -o new", "-p block -o old", "-p block -O new"] {
        assert_eq!(calls(flags), "fdatasync\nrename\nfsync\n", "{flags}");
    }
    if cfg!(feature = "extras") {
        assert!(calls("--random 4 --seed 1..200 -O {n}").ends_with("rename\nrename\nsyncfs\n"));
    }
}

#[test]
#[ignore = "needs strace"]
fn a_failure_in_mid_copy_leaves_a_whole_result_and_names_it() {
    for output in ["-o g", "-O g"] {
        let failing = "strace -f -qq -o /dev/null -e inject=ftruncate:error=EIO";
        let named = "sed -n 's/.*the whole result is in //p'";
        sh(format!("ln g twin; cat $({failing} life -g 1 g {output} 2>&1 | {named})"))
            .file("g", CORNER)
            .prints(BLOCK);
    }
}

#[test]
fn links_are_written_through() {
    sh("ln -s g link; life -g 1 link -o link; test -L link && cat g")
        .file("g", CORNER)
        .prints(BLOCK);
    sh("ln g twin; life -g 1 twin -o twin; cat g; ls -A")
        .file("g", CORNER)
        .prints(format!("{BLOCK}g\ntwin\n"));
    sh("mkdir d; ln -s new d/link; life -o d/link; cat d/new").stdin(CORNER).prints(CORNER);
}

#[test]
fn pipes_and_open_files_are_written_through() {
    sh("mkfifo p; cat p & life g -o p; wait").file("g", CORNER).prints(CORNER);
    sh("life -o -").stdin(CORNER).prints(CORNER);
    sh("echo log > f; life -o /dev/stdout >> f; cat f").stdin("O\n").prints("log\nO\n");
}

#[test]
fn an_output_that_cannot_be_made_is_refused_before_the_run() {
    sh("life -w -g 2^62 -o nowhere/g").stdin(GLIDER).is_refused(&["nowhere/g", "no such folder"]);
    sh("life -o .").stdin(GLIDER).is_refused(&["folder"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let endless = "-w -g 2^62 --every 1";
    sh(format!("(life g {endless}; echo $? > status) | head -n 1; cat status"))
        .file("g", GLIDER)
        .prints("!generation 0\n0\n");
    sh(format!("(life gone g {endless}; echo $? > status) | head -n 1; cat status"))
        .file("g", GLIDER)
        .prints_and_says("!generation 0, g\n2\n", &["gone"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for line in [
        "",
        "--stats -o /dev/full",
        "--to svg",
        "--help",
        "info --bounded",
        "census --bounded",
        "-g 1 --expect g",
        "go play",
        "go watch g",
    ] {
        sh(format!("life {line} > /dev/full"))
            .file("g", GLIDER)
            .stdin(GLIDER)
            .is_refused(&["cannot write", "No space"]);
    }
    sh("life gone 2> /dev/full; echo $?").prints("2\n");
}
