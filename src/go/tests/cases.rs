//! Positions whose outcome under each rule is known.

use super::*;

const KO: &str = "A2 B2 B1 C1 E5 A1";

/// Plays the moves in turn, going on after two passes, and gives the verdict on the last.
fn play(game: &mut Game, moves: &str) -> Result<(), Illegal> {
    let mut verdict = Ok(());
    for word in moves.split(' ') {
        assert_eq!(verdict, Ok(()), "before {word} in {moves}");
        game.resume();
        verdict = game.play(game.state.to_move, game.shape().parse_move(word).unwrap());
    }
    verdict
}

/// Whether the last move is legal under simple ko, situational superko and positional superko.
fn legality(side: u64, moves: &str) -> [bool; 3] {
    [Ko::Simple, Ko::Situational, Ko::Positional].map(|ko| {
        let verdict = play(&mut game(flat(side), RuleSet::Chinese, ko), moves);
        assert!(matches!(verdict, Ok(()) | Err(Illegal::Ko(_))), "{verdict:?}");
        verdict.is_ok()
    })
}

fn points(shape: BoardShape, names: &str) -> Vec<Point> {
    let point = |name| shape.points().find(|&point| shape.name(Move::Play(point)) == name).unwrap();
    names.split_whitespace().map(point).collect()
}

fn result(game: &Game, dead: &str, seki: &str) -> anyhow::Result<String> {
    let agreement =
        Agreement { dead: points(game.shape(), dead), seki: points(game.shape(), seki) };
    Ok(game.count(&agreement)?.outcome.to_string())
}

#[test]
fn a_ko_is_not_retaken_at_once_but_may_be_filled_after_a_pass() {
    assert_eq!(legality(5, &format!("{KO} B1")), [false; 3]);
    assert_eq!(legality(5, &format!("{KO} pass B1")), [true; 3]);
}

#[test]
fn two_passes_lift_only_the_simple_ko() {
    assert_eq!(legality(5, &format!("{KO} pass pass B1")), [true, false, false]);
}

#[test]
fn a_snapback_is_no_ko() {
    let mut game = game(flat(5), RuleSet::Chinese, Ko::Positional);
    assert_eq!(play(&mut game, "A2 A3 B2 B3 pass C2 pass C1 pass A1 B1 A1"), Ok(()));
    assert_eq!(game.state.prisoners, PerColour([1, 3]));
}

#[test]
fn suicide_of_one_stone_is_never_legal_nor_called_ko() {
    for set in [RuleSet::Chinese, RuleSet::NewZealand, RuleSet::TrompTaylor] {
        assert_eq!(
            play(&mut game(flat(5), set, Ko::Positional), "A2 A1 B1 A1"),
            Err(Illegal::Suicide)
        );
    }
}

#[test]
fn sending_two_and_taking_one_breaks_only_positional_superko() {
    assert_eq!(legality(5, "B1 A2 D1 B2 C2 E5 A1 C1 B1"), [true, true, false]);
}

#[test]
fn the_cycle_on_2x2_breaks_both_superkos() {
    assert_eq!(legality(2, "A1 B2 B1 A2 A1 B1 A1"), [true, false, false]);
}

#[test]
fn a_suicide_that_repeats_the_board_breaks_superko() {
    let moves = "A2 pass B2 pass C1 A1 pass B1";
    let verdict = |set: RuleSet, ko| play(&mut game(flat(5), set, ko), moves);
    assert_eq!(verdict(RuleSet::TrompTaylor, Ko::Positional), Err(Illegal::Ko(Ko::Positional)));
    assert_eq!(verdict(RuleSet::TrompTaylor, Ko::Simple), Ok(()));
    assert_eq!(verdict(RuleSet::Japanese, Ko::Simple), Err(Illegal::Suicide));
}

#[test]
fn a_forced_move_replaces_a_stone_and_is_undone_whole() {
    let mut game = game(flat(3), RuleSet::Chinese, Ko::Positional);
    play(&mut game, "A1 C3 A2").unwrap();
    let before = stones(&game);
    let a1 = points(flat(3), "A1")[0];
    assert_eq!(game.force(Colour::White, Move::Play(a1)), Some(Illegal::Occupied));
    assert_eq!(game.board().stone(a1), Some(Colour::White));
    game.undo();
    assert_eq!(stones(&game), before);
}

#[test]
fn a_dead_stone_is_worth_one_more_point_by_territory_than_by_area() {
    let walls: Vec<_> = (1..8).map(|row| format!("D{row} E{row}")).collect();
    for (set, expected) in [(RuleSet::Chinese, "B+6.5"), (RuleSet::Japanese, "B+7.5")] {
        let mut game = Game::new(flat(7), set.into(), Score(50));
        play(&mut game, &format!("{} pass A1", walls.join(" "))).unwrap();
        assert_eq!(result(&game, "A1", "").unwrap(), expected);
        assert!(result(&game, "B1", "").unwrap_err().to_string().contains("no stone at B1"));
        assert!(result(&game, "D1", "D7").unwrap_err().to_string().contains("both"));
    }
}

#[test]
fn eyes_in_seki_count_by_area_but_not_by_territory() {
    let rows = format!(".X.O.X.XOXXXOXXXXOOOOXOOOOO.OXXXXXO.{}", ".OX...XO.".repeat(5));
    let stone = |symbol| "XO".find(symbol).map(|side| Colour::BOTH[side]);
    let position: Vec<_> = flat(9).points().zip(rows.chars().map(stone)).collect();
    for (set, seki, expected) in [
        (RuleSet::Chinese, "B9 D9 F9", "B+7"),
        (RuleSet::Japanese, "B9 D9 F9", "B+3"),
        (RuleSet::Japanese, "", "B+5"),
    ] {
        let mut game = Game::new(flat(9), set.into(), Score(0));
        game.set_up(&position);
        assert_eq!(result(&game, "", seki).unwrap(), expected);
    }
}

#[test]
fn white_is_paid_for_handicap_stones_as_each_rule_set_says() {
    use RuleSet::*;
    for (set, expected) in [
        (Chinese, "W+4"),
        (Aga, "W+3"),
        (NewZealand, "Draw"),
        (Japanese, "Draw"),
        (TrompTaylor, "Draw"),
    ] {
        let mut game = Game::new(flat(9), set.into(), Score(0));
        game.handicap = 4;
        assert_eq!(result(&game, "", "").unwrap(), expected, "{set}");
    }
}

#[test]
fn handicap_stones_go_on_the_customary_points() {
    for (side, expected) in [
        (19, "D4 Q16"),
        (19, "D4 Q16 D16"),
        (19, "D4 Q16 D16 Q4 K10"),
        (19, "D4 Q16 D16 Q4 D10 Q10"),
        (19, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"),
        (13, "D4 K10 D10 K4"),
        (12, "C3 K10"),
        (9, "C3 G7 C7 G3 C5 G5 E5"),
    ] {
        let expected = points(flat(side), expected);
        assert_eq!(flat(side).handicap_points(expected.len()).unwrap(), expected);
    }
    assert_eq!(flat(5).handicap_points(1).unwrap(), []);
    for (side, stones) in [(6, 2), (7, 5), (8, 5), (19, 10)] {
        assert!(flat(side).handicap_points(stones).is_err(), "{stones} on {side}");
    }
}

#[test]
fn every_point_s_name_reads_back() {
    for play in plays(flat(52)).chain([Move::Pass]) {
        assert_eq!(flat(52).parse_move(&flat(52).name(play).to_lowercase()), Some(play));
    }
    for word in ["", "D", "4", "I4", "D4x", "AA1", "D-1", "é4"] {
        assert_eq!(flat(19).parse_move(word), None, "{word}");
    }
}

#[test]
fn komi_is_exact() {
    for (typed, shown) in [
        ("6.5", "6.5"),
        ("7.00", "7"),
        ("+.25", "0.25"),
        ("-0.5", "-0.5"),
        ("10", "10"),
        ("0", "0"),
    ] {
        assert_eq!(typed.parse::<Score>().unwrap().to_string(), shown);
    }
    for typed in ["", ".", "-", "6,5", "1e3", "0.125", "--1", "99999999999"] {
        assert!(typed.parse::<Score>().is_err(), "{typed}");
    }
}
