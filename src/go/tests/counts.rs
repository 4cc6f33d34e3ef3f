//! Counts of positions and games. Those of flat squares (OEIS A094777) and of whole games are
//! John Tromp's.

use super::*;

fn legal_positions(shape: BoardShape) -> usize {
    let is_legal = |code: &usize| {
        let stone =
            |point| Colour::BOTH.get(code / 3usize.pow(shape.index(point) as u32) % 3).copied();
        let mut board = Board::new(shape);
        board.overwrite(shape.points().map(|point| (point, stone(point))));
        shape.points().all(|point| stone(point).is_none() || board.has_liberty(point))
    };
    (0..3usize.pow(shape.size().cells() as u32)).filter(is_legal).count()
}

/// The ways to reach the end of the game, or to make `depth` more of these moves.
fn continuations(game: &mut Game, moves: &[Move], depth: usize) -> usize {
    if depth == 0 || game.ending().is_some() {
        return 1;
    }
    let mut count = 0;
    for &play in moves {
        if game.play(game.state.to_move, play).is_ok() {
            count += continuations(game, moves, depth - 1);
            game.undo();
        }
    }
    count
}

#[test]
fn legal_positions_are_as_many_as_known() {
    let sizes = [(1, 1), (1, 2), (1, 3), (1, 4), (2, 2), (2, 3), (2, 4), (3, 3)];
    let counts =
        |topology| sizes.map(|(width, height)| legal_positions(shape(width, height, topology)));
    assert_eq!(counts(Topology::Bounded), [1, 5, 15, 41, 57, 489, 4125, 12675]);
    assert_eq!(counts(Topology::Torus), [1, 5, 19, 57, 57, 593, 5273, 17767]);
}

#[test]
fn whole_tromp_taylor_games_are_as_many_as_known() {
    let games = [1, 2, 3].map(|length| {
        let shape = shape(1, length, Topology::Bounded);
        let moves: Vec<_> = plays(shape).chain([Move::Pass]).collect();
        continuations(&mut game(shape, RuleSet::TrompTaylor, Ko::Positional), &moves, usize::MAX)
    });
    assert_eq!(games, [1, 9, 907]);
}

#[test]
fn openings_without_passes_are_as_many_as_known() {
    for (side, expected) in
        [(2, &[4, 12, 24, 16, 32, 32, 16, 48][..]), (3, &[9, 72, 504, 2976, 14720])]
    {
        let moves: Vec<_> = plays(flat(side)).collect();
        let mut game = game(flat(side), RuleSet::Chinese, Ko::Positional);
        let found: Vec<_> =
            (1..=expected.len()).map(|depth| continuations(&mut game, &moves, depth)).collect();
        assert_eq!(found, expected);
    }
}
