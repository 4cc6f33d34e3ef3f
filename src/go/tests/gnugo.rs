//! Random games, with every point of every position also judged by GNU Go.

use std::collections::BTreeSet;
use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

fn referee(side: u64, set: RuleSet, ko: Ko, flag: &str, turns: usize) {
    let path = format!("{}:/usr/games", env::var("PATH").unwrap_or_default());
    let mut gnugo = Command::new("gnugo");
    gnugo
        .env("PATH", path)
        .args(["--mode", "gtp", flag])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut gnugo = gnugo.spawn().expect("gnugo");
    let mut commands = gnugo.stdin.take().unwrap();
    let mut replies = BufReader::new(gnugo.stdout.take().unwrap()).lines();
    let mut ask = |command: String| -> BTreeSet<String> {
        writeln!(commands, "{command}").unwrap();
        let reply: Vec<_> =
            replies.by_ref().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        reply
            .join(" ")
            .strip_prefix('=')
            .expect(&command)
            .split_whitespace()
            .map(String::from)
            .collect()
    };

    let shape = flat(side);
    let names = |moves: &mut dyn Iterator<Item = Move>| {
        moves.map(|play| shape.name(play)).collect::<BTreeSet<_>>()
    };
    let mut game = game(shape, set, ko);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(side);
    ask(format!("boardsize {side}"));
    for turn in 0..turns {
        game.resume();
        let colour = game.state.to_move;
        let legal: Vec<_> = plays(shape)
            .filter(|&play| game.play(colour, play).is_ok() && game.undo().is_some())
            .collect();
        let context = format!("{side}x{side}, {flag}, turn {turn}");
        assert_eq!(
            names(&mut legal.iter().copied()),
            ask(format!("all_legal {colour}")),
            "{context}"
        );
        let play =
            if legal.is_empty() { Move::Pass } else { legal[rng.random_range(0..legal.len())] };
        game.play(colour, play).unwrap();
        ask(format!("play {colour} {}", shape.name(play)));
        for colour in Colour::BOTH {
            let mut own = shape
                .points()
                .filter(|&point| game.board().stone(point) == Some(colour))
                .map(Move::Play);
            assert_eq!(names(&mut own), ask(format!("list_stones {colour}")), "{context}");
            let prisoners = BTreeSet::from([game.state.prisoners[colour].to_string()]);
            assert_eq!(prisoners, ask(format!("captures {colour}")), "{context}");
        }
    }
    ask("quit".into());
    gnugo.wait().unwrap();
}

#[test]
#[ignore = "needs gnugo"]
fn random_games_agree_with_gnu_go() {
    for (side, turns) in [(2, 40), (3, 150), (4, 300), (5, 300), (9, 400), (19, 450)] {
        referee(side, RuleSet::Japanese, Ko::Simple, "--japanese-rules", turns);
        referee(side, RuleSet::Chinese, Ko::Positional, "--positional-superko", turns);
        referee(side, RuleSet::Aga, Ko::Situational, "--situational-superko", turns);
        // GNU Go misses a repetition that suicide makes, so it cannot judge suicide under superko.
        referee(side, RuleSet::NewZealand, Ko::Simple, "--allow-suicide", turns);
    }
}
