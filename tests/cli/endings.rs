//! The ending of an output's name means its format.

use crate::harness::sh;

const CORNER: &str = "OO\nO.\n";

#[test]
fn csv_and_tsv_hold_numbers() {
    for (input, name, written) in [
        (CORNER, "a.csv", "1,1\n1,0\n"),
        (CORNER, "a.TSV", "1\t1\n1\t0\n"),
        ("1;1\n1;0\n", "a.csv", "1;1\n1;0\n"),
        ("1;1\n1;0\n", "a.tsv", "1\t1\n1\t0\n"),
        ("x = 2, y = 1, rule = B2/S/C3\nAB!\n", "a.csv", "1,2\n"),
    ] {
        for writer in ["life g -o", "life g -O"] {
            sh(format!("{writer} {name}; cat {name}")).file("g", input).prints(written);
        }
        sh(format!("echo save {name} | life play g > /dev/null 2>&1; cat {name}"))
            .file("g", input)
            .prints(written);
    }
}

#[test]
fn a_report_named_tsv_has_tabs() {
    for command in ["life --stats", "life info"] {
        sh(format!("{command} --columns source,population -o a.tsv; cat a.tsv"))
            .stdin(CORNER)
            .prints("source\tpopulation\n-\t3\n");
    }
}

#[test]
fn a_format_that_we_do_not_write_is_refused_with_a_way_to_make_it() {
    for (flags, remedy) in [
        ("-o a.mp4", "--to ppm | ffmpeg -i - a.mp4"),
        ("-o 'a b.JPG'", "--to png | convert - 'a b.JPG'"),
        ("-O {n}.xlsx", "--to csv | ssconvert"),
        ("-o a.rle.xz", "--to rle | xz > a.rle.xz"),
        ("-o a.docx", "end the name in .txt"),
        ("--stats -o a.xlsx", "--to csv | ssconvert"),
        ("info -o a.jpg", "for a report"),
        ("go -o a.mp4", ".sgf"),
        ("go -o a.rle", ".sgf"),
    ] {
        sh(format!("life {flags}; s=$?; ls -A; exit $s")).stdin(CORNER).is_refused(&[remedy]);
    }
    sh("life --to text -o a.jpg; cat a.jpg").stdin(CORNER).prints(CORNER);
    sh("life -o a.out; cat a.out").stdin(CORNER).prints(CORNER);
}
