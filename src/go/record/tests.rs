use super::{Options, Record, Source};
use crate::go::{Move, Point};

fn read(text: &str) -> Record {
    Source::read(text.as_bytes()).unwrap().games(&Options::default()).next().unwrap().unwrap()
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
    record.settle(Default::default()).unwrap();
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
