//! The page that steps through a game, and the marks that pictures show.

use crate::harness::{Shell, rows, sh};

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

#[test]
fn a_picture_draws_the_marks_of_its_position_and_the_view_that_it_inherits() {
    let record =
        r"(;SZ[5]VW[aa:ed]TR[ee];B[cc]LB[aa:<b>][zz:off][bb:a\:b]TR[cc]SQ[ba:ca];CR[dd]MA[de][?])";
    let figures = ["label", "triangle", "square", "circle", "cross", "veil"];
    let counts = |svg: &str| figures.map(|name| svg.matches(&format!(r#"class="{name}""#)).count());
    let svg = |flags: &str| sh(format!("life go --to svg {flags}")).stdin(record).output();
    let last = svg("");
    assert_eq!(counts(&last), [2, 1, 2, 1, 1, 1]);
    assert!(last.contains(">&lt;b&gt;</text>") && last.contains(">a:b</text>"), "{last}");
    assert_eq!(counts(&svg("--moves 0")), [0, 1, 0, 0, 0, 1]);
    assert_eq!(counts(&svg("--numbers")), [2, 0, 2, 1, 1, 1]);
    assert_eq!(counts(&sh("life go --to svg").stdin("(;VW[aa];B[aa]VW[])").output()), [0; 6]);
}

#[test]
fn no_depth_of_variations_overflows_the_stack_of_a_page() {
    let record = format!("(;SZ[3]{}{})", "(;B[]".repeat(20_000), ")(;W[aa])".repeat(20_000));
    sh("life go --to html | grep -c '^<li'").stdin(record).prints("40001\n");
}

/// Opens the record's page with the `probe` script after it, and prints what that has seen.
fn in_browser(record: &str, probe: &str) -> Shell {
    let line = r#"life go -o g.html && cat probe >> g.html &&
        chromium --headless --disable-gpu --disable-background-networking --disable-component-update \
            $([ "$(id -u)" = 0 ] && echo --no-sandbox) --user-data-dir=profile \
            --dump-dom "file://$PWD/g.html" 2>said | grep -o 'seen: [^<]*'"#;
    sh(line).stdin(record).file("probe", probe)
}

#[test]
#[ignore = "needs chromium"]
fn the_page_steps_through_the_game_in_a_browser() {
    let record = r"(;SZ[5]PB[</script><b>x]C[start];B[ad];W[ae]C[<img src=x onerror=alert(1)>];B[be];C[end])";
    let probe = r#"<script>
        const seen = ["End", "ArrowLeft", "Home", "ArrowRight"].map(key => {
            dispatchEvent(new KeyboardEvent("keydown", { key }));
            const count = name => document.querySelectorAll(name).length;
            const counts = [".position .Black-stone", ".position .White-stone", "b, img"].map(count);
            return counts + " " + document.querySelector(".shown p").textContent.trim();
        });
        document.body.textContent = "seen: " + seen.join("/");
    </script>"#;
    let seen = "seen: 2,0,0 end/1,1,0 &lt;img src=x onerror=alert(1)&gt;/0,0,0 start/1,0,0 \n";
    in_browser(record, probe).prints(seen);
}

#[test]
#[ignore = "needs chromium"]
fn the_page_follows_variations_by_key_and_by_button() {
    let record = "(;SZ[5];B[ad](;W[ae];B[be]C[main])(;W[cc]LB[aa:x]VW[aa:dd];B[dd]C[side])(;AW[aa:ba]C[set]))";
    let probe = r##"<script>
        const seen = ["ArrowLeft", "ArrowLeft", "2", "End", "m", "click", "v", "End"].map(key => {
            if (key === "click") document.querySelector("#choices :nth-child(3)").click();
            else dispatchEvent(new KeyboardEvent("keydown", { key }));
            const count = name => document.querySelectorAll(name).length;
            const figures = [".Black-stone", ".White-stone", ".label", ".veil"];
            const counts = [...figures.map(it => ".position " + it), "#choices button"].map(count);
            return counts.join("") + document.querySelector(".shown p").textContent.trim();
        });
        document.body.textContent = "seen: " + seen.join(" ");
    </script>"##;
    let seen = "seen: 11000 10003 11111 21011side 10003 12001set 11000 20000main\n";
    in_browser(record, probe).prints(seen);
}
