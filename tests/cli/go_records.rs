//! The record formats of Tygem, WBaduk and Pandanet.

use crate::harness::{Shell, sh};

const GIB: &str = r"\HS
\[GAMEBLACKNAME=Ann (2K)\]
\[GAMEWHITENAME=Bo]b(1D)\]
\[GAMEDATE=2020- 6- 4- 1-26-14\]
\[GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:5,TCNT:3\]
\HE
\GS
2 1 0
INI 0 1 3 &4
STO 0 2 2 16 13
SKI 0 3
STO 0 4 2 2 5
\GE
";

const NGF: &str = "Friendly\n19\nBo]b   1D*\nAnn   2K\nhere\n3\n0\n0.5\n20200604 [01:26]\n5\n\
                   White wins by 3.5!\n3\nPMABWROOR\nPMACBAAAA\nPMADWDGGD\n";

const UGF: &str = "[Header]\nLang=SJIS\nCrypt=0,PLAIN\nDate=2020/06/04,01:26:14\nRule=JPN\nSize=19\n\
                   Hdcp=3,0.50\nWinner=W,3.50\nCoordinateType=IGS\nPlayerB=Ann,2k,,\nPlayerW=Bo]b,1d,,\n\
                   [Data]\nDD,B1,0,0\nPP,B1,0,0\nDP,B1,0,0\nQF,W1,1,0\nYA,B1,2,0\nCN,W1,3,0\n";

fn converted(record: impl AsRef<[u8]>) -> Shell {
    sh(r"life go --to sgf >g.sgf && tr -d '\n' <g.sgf").stdin(record)
}

#[test]
fn each_format_gives_the_same_game() {
    for record in [GIB, NGF, UGF] {
        let sgf = converted(record.replace('\n', "\r\n")).output();
        for part in r"SZ[19] PB[Ann] BR[2k] PW[Bo\]b] WR[1d] DT[2020-06-04] KM[0.5] HA[3] RE[W+3.5] AB[dp][pd][dd] ;W[qn];B[];W[cf])".split(' ') {
            assert!(sgf.contains(part), "{part} is not in {sgf}");
        }
    }
}

#[test]
fn results_komi_and_rows_are_read_in_each_spelling() {
    for (record, part) in [
        (GIB.replace("GRLT:1", "GRLT:3"), "RE[B+R]"),
        (
            GIB.replace("GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:35,DUM:0,GONGJE:5", "GAMETAG=S0,W8"),
            "RE[W+T]",
        ),
        (NGF.replace("wins by 3.5", "loses on time"), "RE[B+T]"),
        (NGF.replace("White wins by 3.5!", "흑 2집반승"), "RE[B+2.5]"),
        (NGF.replace("3\n0\n0.5", "0\n0\n6"), "KM[6.5]"),
        (UGF.replace("W,3.50", "B,C"), "RE[B+R]"),
        (UGF.replace("=IGS", "=JPN"), ";W[qf]"),
        (format!("{UGF}[ReviewComment]\n.Comment,2\nBo [1d]: hi\n"), r";W[qn]C[Bo [1d\]: hi]"),
    ] {
        let sgf = converted(record).output();
        assert!(sgf.contains(part), "{part} is not in {sgf}");
    }
}

#[cfg(feature = "extras")]
#[test]
fn names_are_read_in_the_servers_charsets() {
    let names: [(&str, &[u8], &str); 4] = [
        (GIB, b"\xb9\xd9\xb5\xcf", "바둑"),
        (GIB, b"\xce\xa7\xc6\xe5", "围棋"),
        (NGF, b"\xce\xa7\xc6\xe5", "围棋"),
        (UGF, b"\x95\x5c\x8e\xa6", "表示"),
    ];
    for (record, bytes, name) in names {
        let (before, after) = record.split_once("Ann").unwrap();
        let sgf = converted([before.as_bytes(), bytes, after.as_bytes()].concat()).output();
        assert!(sgf.contains(&format!("PB[{name}]")), "{name} is not in {sgf}");
    }
}

#[test]
fn a_broken_record_gets_its_place() {
    for (record, words) in [
        (GIB.replace("16 13", "16 x"), ["line 10, column 14", "a row"]),
        (GIB.replace("16 13", "19 13"), ["line 10, column 1", "19x19"]),
        (GIB.replace("1 3 &4", "1 12 &4"), ["line 9, column 9", "9 handicap points"]),
        (GIB.replace(r"\GS", ""), ["line 13", "header"]),
        (NGF.replace("\n19\n", "\nbig\n"), ["line 2, column 1", "size"]),
        (NGF.replace("WROOR", "WZOOZ"), ["line 13", "19x19"]),
        (UGF.replace("QF,W1", "QF,X1"), ["line 16, column 4", "W1 for White"]),
        (UGF.replace("Crypt=0", "Crypt=1"), ["line 3, column 7", "encrypted"]),
    ] {
        converted(record).is_refused(&words);
    }
}

#[test]
fn a_record_that_is_cut_short_gets_a_note() {
    for (record, note) in
        [(GIB.replace(r"\GE", ""), "cut short"), (NGF.replace("PMADWDGGD", ""), "holds 2")]
    {
        sh("life go >board").stdin(record).prints_and_says("", &[note]);
    }
}

#[test]
fn a_servers_record_is_not_replaced_by_its_conversion() {
    for record in [GIB, UGF] {
        sh("cp game before; life go game --to sgf -o game; echo $?; cmp game before")
            .file("game", record)
            .prints_and_says("2\n", &["would lose its server's own fields"]);
    }
}
