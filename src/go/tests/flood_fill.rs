//! Holds the rules to a plain version of them, which keeps whole boards and uses a flood fill.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

type Stones = Vec<Option<Colour>>;

/// The chain at a point, and whether it has a liberty.
fn flood(shape: BoardShape, board: &Stones, start: Point) -> (BTreeSet<Point>, bool) {
    let at = |point| board[shape.index(point)];
    let mut chain = BTreeSet::from([start]);
    let mut open = vec![start];
    let mut has_liberty = false;
    while let Some(point) = open.pop() {
        for neighbour in shape.neighbours(point) {
            has_liberty |= at(neighbour).is_none();
            if at(neighbour) == at(start) && chain.insert(neighbour) {
                open.push(neighbour);
            }
        }
    }
    (chain, has_liberty)
}

/// `history` is each board so far, with the side that was to move on it.
fn next_board(
    shape: BoardShape,
    rules: Rules,
    history: &[(Stones, Colour)],
    point: Point,
) -> Result<Stones, Illegal> {
    let (now, colour) = history.last().unwrap();
    if now[shape.index(point)].is_some() {
        return Err(Illegal::Occupied);
    }
    let mut board = now.clone();
    board[shape.index(point)] = Some(*colour);
    let opposing =
        shape.neighbours(point).filter(|&near| now[shape.index(near)] == Some(colour.opponent()));
    for start in opposing.chain([point]) {
        if let (chain, false) = flood(shape, &board, start) {
            chain.iter().for_each(|&stone| board[shape.index(stone)] = None);
        }
    }
    if board == *now || board[shape.index(point)].is_none() && !rules.set.terms().allows_suicide {
        return Err(Illegal::Suicide);
    }
    let is_banned = |(earlier, to_move): &(Stones, Colour)| {
        *earlier == board
            && (rules.ko == Ko::Positional || rules.ko == Ko::Situational && to_move != colour)
    };
    match history {
        [.., (before, _), _] if *before == board => Err(Illegal::Ko(Ko::Simple)),
        _ if history.iter().any(is_banned) => Err(Illegal::Ko(rules.ko)),
        _ => Ok(board),
    }
}

#[test]
fn chains_captures_ko_and_undo_agree_with_a_flood_fill() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut refusals = Vec::new();
    for case in 0..240 {
        let shape = shape(
            rng.random_range(1..6),
            rng.random_range(1..6),
            [Topology::Bounded, Topology::Torus][case % 2],
        );
        let set = [RuleSet::Chinese, RuleSet::NewZealand][case / 2 % 2];
        let mut game = game(shape, set, [Ko::Simple, Ko::Positional, Ko::Situational][case % 3]);
        let mut history = vec![(stones(&game), Colour::Black)];
        for _ in 0..250 {
            let (now, colour) = history.last().unwrap().clone();
            game.resume();
            match rng.random_range(0..20) {
                0 if game.undo().is_some() => drop(history.pop()),
                0 | 1 => {
                    game.play(colour, Move::Pass).unwrap();
                    history.push((now, colour.opponent()));
                }
                _ => {
                    let point = shape.points().nth(rng.random_range(0..now.len())).unwrap();
                    let expected = next_board(shape, game.rules, &history, point);
                    assert_eq!(
                        game.play(colour, Move::Play(point)).err(),
                        expected.clone().err(),
                        "case {case}"
                    );
                    match expected {
                        Ok(board) => history.push((board, colour.opponent())),
                        Err(reason) => refusals.push(reason),
                    }
                }
            }
            let (board, to_move) = history.last().unwrap();
            assert_eq!((&stones(&game), &game.state.to_move), (board, to_move), "case {case}");
            for stone in shape.points().filter(|&point| game.board().stone(point).is_some()) {
                let kept = (game.board().chain(stone).collect(), game.board().has_liberty(stone));
                assert_eq!(kept, flood(shape, board, stone), "case {case}");
            }
        }
    }
    for ko in [Ko::Simple, Ko::Positional, Ko::Situational] {
        assert!(refusals.contains(&Illegal::Ko(ko)), "no game met {ko} ko");
    }
}
