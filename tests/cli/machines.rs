//! The manual's recipe for a census on several machines, over an sshd of the test's own.

use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use crate::harness::sh;

/// The `life` of the far side. The first time round, one shard is killed with part of its output written.
const FAR_LIFE: &str = r#"#!/bin/sh
echo "$SSH_CONNECTION" >>"$HOME/logins"
case "$*" in *1010..1019*)
    if mkdir "$HOME/killed" 2>/dev/null; then "$REAL" "$@" | head -n 2; kill -9 $$; fi
esac
exec "$REAL" "$@"
"#;

/// A shell that stops the sshd when its own input closes, which it does however the test ends.
struct Sshd(Child);

impl Sshd {
    /// Listens on 127.0.0.1, and leaves the client's settings in `ssh_config`.
    fn start(folder: &Path) -> Self {
        let home = folder.display();
        let real = env!("CARGO_BIN_EXE_life");
        // Under root, sshd wants the empty folder that its service would have made.
        sh(format!(
            "cd '{home}' && mkdir bin && mv \"$OLDPWD/life\" bin && chmod +x bin/life &&
             ssh-keygen -qt ed25519 -N '' -f host && ssh-keygen -qt ed25519 -N '' -f client &&
             echo box $(cat host.pub) >known && if [ $(id -u) = 0 ]; then mkdir -p /run/sshd; fi"
        ))
        .file("life", FAR_LIFE)
        .prints("");
        // Another program may take the free port before sshd does.
        for _ in 0..5 {
            let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
            let server = format!(
                "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nPidFile none\nUsePAM no\n\
                 AuthorizedKeysFile {home}/client.pub\nAuthenticationMethods publickey\n\
                 StrictModes no\nPermitUserRC no\nDisableForwarding yes\n\
                 SetEnv HOME={home} PATH={home}/bin:/usr/bin:/bin REAL={real}\n"
            );
            let client = format!(
                "HostName 127.0.0.1\nPort {port}\nHostKeyAlias box\nBatchMode yes\n\
                 IdentityFile {home}/client\nIdentitiesOnly yes\nIdentityAgent none\n\
                 UserKnownHostsFile {home}/known\nStrictHostKeyChecking yes\nUpdateHostKeys no\n"
            );
            for (name, text) in [("sshd_config", &*server), ("ssh_config", &client), ("log", "")] {
                fs::write(folder.join(name), text).unwrap();
            }
            let script = "trap '' INT HUP; PATH=$PATH:/usr/sbin
                \"$(command -v sshd)\" -Def sshd_config 2>log & read _; kill $! 2>/dev/null; wait";
            let mut shell = Command::new("sh");
            shell.args(["-c", script]).current_dir(folder).stdin(Stdio::piped());
            let sshd = Self(shell.spawn().unwrap());
            for _ in 0..1500 {
                thread::sleep(Duration::from_millis(20));
                let log = fs::read_to_string(folder.join("log")).unwrap();
                if log.contains("Server listening") {
                    return sshd;
                } else if log.ends_with('\n') {
                    break;
                }
            }
        }
        panic!("sshd does not start: {:?}", fs::read_to_string(folder.join("log")));
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        // Waiting closes the shell's input first.
        let _ = self.0.wait();
    }
}

/// The manual's own lines, with four shards of ten soups.
#[test]
#[ignore = "needs parallel, ssh and sshd"]
fn the_manual_s_recipe_resumes_a_killed_shard_and_gives_the_bytes_of_a_single_run() {
    let page = include_str!("../../man/life-census.1").replace("\\-", "-").replace("\\e", "\\");
    let recipe = page.split("\n.EX\n").find(|block| block.contains("--sshloginfile")).unwrap();
    let recipe = recipe.split_once(".EE").unwrap().0;
    // The merge takes the shards by name, and the first sample is right only if that is their order.
    let shards = recipe.split_once(" | ").unwrap().0;
    sh(format!("{shards} | sed s/$/.out/ | sort -c")).prints("");
    let recipe = recipe.replace(shards, "seq 100 103").replace("00000", "0").replace("99999", "9");

    let folder = TempDir::new().unwrap();
    let _sshd = Sshd::start(folder.path());
    let home = folder.path().display();
    let outcome = sh(format!(
        "export HOME=$PWD PARALLEL_HOME=$PWD PARALLEL_SSH='ssh -F {home}/ssh_config'\n\
         unset PARALLEL; echo 2/box >machines\n\
         {recipe}test -s shards/101.out && test ! -e total.csv || exit 1\n\
         {recipe}cat total.csv; grep -c '^127.0.0.1 ' '{home}/logins'"
    ))
    .run();
    let single =
        "life census -q --infinite --random 16 --seed 1000..1039 --columns +sample --to csv";
    let single = sh(single).output();
    assert!(single.contains(",1000\n") && single.contains(",102"), "{single}");
    assert_eq!(outcome.stdout, single + "5\n", "{}", outcome.stderr);
}
