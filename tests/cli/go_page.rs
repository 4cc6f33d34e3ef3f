//! The page that steps through a game, and the marks that pictures show.

use crate::harness::{rows, sh};

#[test]
fn a_page_reads_back_as_its_whole_record() {
    let record = "(;SZ[3]PB[</pre><script>&#60;&lt;]C[é\u{202e}\x1b\t\\]\n(;B[cc\\])]\
                  ;B[aa](;W[bb]ZZ[<!--])(;W[cc]C[other]))";
    let sgf = sh("life go --to sgf").stdin(record).output();
    sh("life go -o g.html && life go g.html --to sgf").stdin(record).prints(&sgf);
    let page = sh("life go --to html").stdin(record).output();
    assert_eq!(
        ["<script", "</pre", "<!--", "\x1b"].map(|it| page.matches(it).count()),
        [1, 1, 0, 0]
    );
    sh("life go --to sgf").stdin(page.replace('\n', "\r\n")).prints(&sgf);
}

#[test]
fn a_game_is_taken_up_from_its_page() {
    let line = "echo B2 | life go play --size 3 --board g.html >said &&
                echo A1 | life go play g.html --board h.html >said && life go h.html --to text";
    sh(line).prints(rows(".../.X./O.."));
}

#[test]
fn a_page_without_a_whole_record_is_refused() {
    let page = sh("life go --to html").stdin("D4 Q16").output();
    sh("life go").stdin(&page[..page.find(";W[").unwrap()]).is_refused(&["line ", "cut short"]);
    sh("life go").stdin("<!DOCTYPE html>\n<p>Go</p>").is_refused(&["no record"]);
}
