//! Replaying and counting records of Go.

use std::collections::HashSet;
use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::process::{has_python_module, run};
use crate::race::{Side, Table};

const WORK: &str = "Go: replay and count 1000 records of 19x19";
const SIDE: usize = 19;

/// Prints what `life go --score` does.
const SGFMILL: &str = r#"
import sys
from sgfmill import sgf, sgf_moves
for name in sys.argv[1:]:
    game = sgf.Sgf_game.from_bytes(open(name, "rb").read())
    board, moves = sgf_moves.get_setup_and_moves(game)
    for colour, point in moves:
        board.play(*point, colour)
    margin = board.area_score() - game.get_komi()
    print(f"{name}: {'B' if margin > 0 else 'W'}+{abs(margin)}")
"#;

pub fn rows(table: &mut Table) {
    if !table.wants(WORK) {
        return;
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let names: Vec<_> = (0..1000).map(|number| format!("{number}.sgf")).collect();
    names.iter().for_each(|name| fs::write(name, record(&mut random)).unwrap());
    fs::write("count.py", SGFMILL).unwrap();
    let ours = format!("life go --score --dead-stones none {}", names.join(" "));
    let theirs = format!("python3 count.py {}", names.join(" "));
    let results = run(&ours).stdout;
    let peer = Side::new("sgfmill", || {
        let finished = run(&theirs);
        assert_eq!(finished.stdout, results, "the counts differ");
        finished.seconds
    });
    let peer = peer.only_if(has_python_module("sgfmill")).target(20.0);
    table.race(WORK, || run(&ours).seconds, vec![peer]);
}

/// From 150 to 300 legal moves, most of them near the one before, so that there are fights.
fn record(random: &mut Xoshiro256PlusPlus) -> String {
    let mut text = String::from("(;GM[1]FF[4]SZ[19]RU[Chinese]KM[7.5]PB[Black]PW[White]\n");
    let mut board = [None; SIDE * SIDE];
    let mut seen = HashSet::new();
    let mut last = 0;
    let length = random.random_range(150..=300);
    while seen.len() < length {
        let colour = ['B', 'W'][seen.len() % 2];
        let mut point = last;
        for _ in 0..2 {
            point = neighbours(point).nth(random.random_range(0..4)).unwrap_or(point);
            point = neighbours(point).nth(random.random_range(0..5)).unwrap_or(point);
        }
        if random.random_ratio(1, 8) {
            point = random.random_range(0..board.len());
        }
        if let Some(next) = played(board, colour, point).filter(|&next| seen.insert(next)) {
            let [column, row] = [point % SIDE, point / SIDE].map(|at| char::from(b'a' + at as u8));
            text += &format!(";{colour}[{column}{row}]");
            board = next;
            last = point;
        }
    }
    text + ")\n"
}

type Board = [Option<char>; SIDE * SIDE];

fn played(mut board: Board, colour: char, point: usize) -> Option<Board> {
    if board[point].replace(colour).is_some() {
        return None;
    }
    for neighbour in neighbours(point) {
        if board[neighbour].is_some_and(|stone| stone != colour) {
            smothered(&board, neighbour).into_iter().flatten().for_each(|at| board[at] = None);
        }
    }
    smothered(&board, point).is_none().then_some(board)
}

/// The chain at `point`, if it has no liberty.
fn smothered(board: &Board, point: usize) -> Option<Vec<usize>> {
    let mut chain = vec![point];
    let mut done = 0;
    while let Some(&stone) = chain.get(done) {
        for neighbour in neighbours(stone) {
            if Some(board[neighbour]?) == board[point] && !chain.contains(&neighbour) {
                chain.push(neighbour);
            }
        }
        done += 1;
    }
    Some(chain)
}

fn neighbours(point: usize) -> impl Iterator<Item = usize> {
    let (column, row) = (point % SIDE, point / SIDE);
    let around = [
        (column.wrapping_sub(1), row),
        (column + 1, row),
        (column, row.wrapping_sub(1)),
        (column, row + 1),
    ];
    around.into_iter().filter(|&(x, y)| x < SIDE && y < SIDE).map(|(x, y)| y * SIDE + x)
}
