//! What is written of a record reads back as the same game.

use super::{Options, Record, RecordSource, write_diagram};
use crate::go::{Move, Point, RuleSet};

fn read(text: &str) -> Record {
    read_with(text, Options::default())
}

fn read_with(text: &str, options: Options) -> Record {
    RecordSource::read(text.as_bytes()).unwrap().games(&options).next().unwrap().unwrap()
}

fn written(record: &Record) -> String {
    let mut bytes = Vec::new();
    record.write_sgf(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_move_taken_back_leaves_no_trace() {
    let mut record = read("(;SZ[3];B[aa])");
    let before = written(&record);
    record.play(Move::Play(Point::new(1, 1))).unwrap();
    record.record_count(Default::default()).unwrap();
    record.undo().unwrap();
    assert_eq!(written(&record), before);
}

#[test]
fn a_record_saved_after_each_undo_resumes_there_with_its_comments() {
    let mut record = read("(;SZ[3]B[aa];AW[cc]W[ca](;B[bb]C[good];C[end])(;B[ab]))");
    for moves in (0..3).rev() {
        record.undo().unwrap();
        let resumed = read(&written(&record));
        assert_eq!(resumed.game().turns().len(), moves);
        let stones = |record: &Record| {
            let board = record.game().board();
            board.shape().points().map(|point| board.stone(point)).collect::<Vec<_>>()
        };
        assert_eq!(stones(&resumed), stones(&record));
        assert!(written(&record).contains("C[good];C[end]"));
    }
    assert_eq!(record.undo(), None);
}

#[test]
fn a_game_that_was_written_reads_back_as_the_same_game() {
    let lenient = Options { lenient: true, ..Options::default() };
    let stopping = |moves| Options { moves: Some(moves), ..lenient };
    let japanese = Options { rules: Some(RuleSet::Japanese), ..lenient };
    for (text, options) in [
        ("(;B[bc];W[cc];B[];W[]TW[aa][bc](;W[tt][bd]\n[cd])", lenient),
        ("(;B[aa]W[ba]B[bb]W[ab]TB[ba]SZ[3](;B[][tt][cc])(;W[cc]))", lenient),
        ("(;B[aa]W[ba]B[bb]W[ab]TB[ba]SZ[3])", lenient),
        ("(;SZ[3]AB[aa]AE[aa:bb]AB[bb])", lenient),
        ("(;SZ[3];B[aa][bb];W[cc])", stopping(1)),
        ("(;SZ[3]AB[aa]LIFE[ko:B2];W[cc])", stopping(0)),
        ("(;PB[\\\n]RE[\\ ])", lenient),
        ("(;RU[Japa\nnese])", japanese),
        ("..\nBlack: \x1b$ é];", lenient),
        ("pass pass pass", lenient),
        ("C3 resign D3", lenient),
        ("XO.\ncaptures: Black 4294967295, White 0\npasses: 255\nC1", lenient),
    ] {
        let state = |record: &Record| {
            let mut diagram = Vec::new();
            write_diagram(&mut diagram, record).unwrap();
            (String::from_utf8(diagram).unwrap(), record.game().state)
        };
        let record = read_with(text, options);
        for copy in [written(&record), state(&record).0] {
            assert_eq!(state(&read_with(&copy, lenient)), state(&record), "{text}\n{copy}");
        }
    }
}

#[test]
fn each_of_a_node_s_moves_is_written_in_a_node_of_its_own() {
    let record = read("(;SZ[3];C[last]B[aa]W[bb][tt]N[first];B[cc])");
    assert!(written(&record).ends_with("\n;B[aa]N[first];W[bb];C[last]W[];B[cc])\n"));
}
