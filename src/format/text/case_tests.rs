//! A row for each shape of text, with what it must be read as or be asked about.
//!
//! In the table `/` ends a line. A grid is its rows, and `|` parts the grids of a stream. A list on
//! the plane is `@x,y` and then the rows of its live cells' box. `?` comes before words that a
//! refusal must hold.

use crate::format::testing::read_with;
use crate::format::{BlankLines, Document, Format, ReadOptions, Symbol};
use crate::world::Rect;

/// The options, the text, and the outcome.
const CASES: &[(&str, &str, &str)] = &[
    // Symbols
    ("", "...../.000./.....", "...../.OOO./....."),
    ("", "-0-/000", ".O./OOO"),
    ("", "1 1 1/1 1 1", "OOO/OOO"),
    ("", " 1/1 ", ".O/O."),
    ("", "no yes/yes yes", ".O/OO"),
    ("", "0 0/255 255/0 0", "../OO/.."),
    ("", "0.0/1.0", "./O"),
    ("", "1./.1", "O./.O"),
    ("", "OOOOO/OXXXO/OOOOO", "?--alive 'X'"),
    ("", "O O O/O X O/O O O", "?--alive 'X'"),
    ("", ".-./---", "?--alive '-'"),
    ("", "⬛⬜/⬜⬜", "?--alive '⬜'"),
    ("", "⬛⬛", "?--alive '⬛'"),
    ("", "[\"XO\", \"OO\"]", "?--alive 'O'"),
    ("", "DAD/AAD", "?--alive"),
    ("alive=X", "OOO/OXX", ".../.OO"),
    ("alive=A", "DAD/DDD/AAD", ".O./.../OO."),
    ("alive=⬜", "⬛⬜/⬜⬜", ".O/OO"),
    ("alive=⬜", "⬛⬛", ".."),
    ("alive=X", "[[\"X\", \"O\", \"O\"]]", "O.."),
    ("dead=O", "XO/OO", "O./.."),
    ("alive=X dead=O", ".O/OO", ".O/OO"),
    ("alive=OO dead=..", ".O../..../....", ".O../..../...."),
    ("alive=[] dead=..", ".O../....", ".O../...."),
    ("alive=@", "3/.O./.O./.O.", ".O./.O./.O."),
    // Blanks
    ("", "  ██/██  ", "?--alive '██' --dead '  '"),
    ("", "OO  /OO  /  OO/  OO", "OO../OO../..OO/..OO"),
    ("", "  *  /    */* * *", "?--alive '* ' --dead '  '"),
    ("alive=*_ dead=__", "  *  /    */* * *", ".O./..O/OOO"),
    ("dead=_", "* * *", "O.O.O"),
    ("", "/ * /***", "?--blank-lines rows"),
    ("blank=rows", "/ * /***", ".../.O./OOO"),
    ("", "/.O./OOO", ".O./OOO"),
    ("", ".O ./..O./OOO.", "?line 1, column 1: found a blank"),
    // Blank lines
    ("", ".O//OO//O./", ".O/OO/O."),
    ("", ".../xxx//.x./.x.", ".../OOO|.O./.O."),
    ("", "Before:/O./OO//After:/OO/.O", "O./OO|OO/.O"),
    ("", "0,1,0//0,0,1/1,1,1", ".O./..O/OOO"),
    ("", "0,1,0/1,1,1/,,/,,", ".O./OOO"),
    ("", "Title,,/,,/0,1,0/1,1,1", ".O./OOO"),
    ("", "0,1,0/1,1,1/,,/0,0,0/1,0,1", ".O./OOO|.../O.O"),
    ("", ",x,/,,/x,x,", ".O./.../OO."),
    ("", ",0,1,0,,/,1,1,0,,", ".O./OO."),
    ("", "1,1,1,/1,1,1,", "OOO/OOO"),
    ("", "1, 1, /1, 1, ", "OO/OO"),
    ("", "1\t1\t/1\t1\t", "OO/OO"),
    ("", "x;x;/x;x;", "OO/OO"),
    ("", "x,x,/x,x,/,,", "OO./OO./..."),
    ("", "x,x,,/x,x,,", "OO../OO.."),
    ("", ",x,/,x,", ".O./.O."),
    ("", "O//..O", "O../.../..O"),
    ("", "!c/O.//.O", "O./../.O"),
    ("", "3 2/O.//.O", "O./../.O"),
    ("", "O./OO//.O./OO.", "?--blank-lines split"),
    ("", "[0, 1, 0]/[1, 1, 0]//[0, 0, 0]/[1, 0, 1]", ".O./OO.|.../O.O"),
    ("", "[0, 1, 0]//[1, 1, 0]", ".O./OO."),
    // Lists of cells
    ("", "10 10/10 11/11 11", "@10,10 O./OO"),
    ("", "0 1/1 1/2 1", "@0,1 OOO"),
    ("", "0 1/1 1", ".O/OO"),
    ("", "0 0/0 1/1 0/1 1", "?--from coordinates"),
    ("", "[[0,0],[1,0],[0,1],[1,1]]", "?--from text"),
    ("", "!generation 0/0,0/0,1/1,0/1,1", "../.O/O./OO"),
    ("from=text", "0 0/0 1/1 0/1 1", "../.O/O./OO"),
    ("from=list", "0 0/0 1/1 0/1 1", "@0,0 OO/OO"),
    ("", "x,y/0,0/1,0", "@0,0 OO"),
    ("", "row,col/2,5/2,6", "@5,2 OO"),
    ("", "1 2/3 2/Population: 2", "@1,2 O.O"),
    ("", "3 2/2/0 1/2 0", "..O/O.."),
    ("", "3 2 2 0 1 2 0", "..O/O.."),
    ("", "3/2/2/0/1/2/0", "..O/O.."),
    ("", "3 2/0", ".../..."),
    ("", "3 2/3/0 1/2 0", "?2 of the 3 cells"),
    ("", "3 2/2/0 1/3 0", "?outside the 3x2 grid"),
    ("", "4, 6/1,2/1,3", "?--size 4x6"),
    ("size=4x6", "4, 6/1,2/1,3", "@1,2 O/O"),
    ("from=list", "2, 3/1,2", "@1,2 O./.O"),
    ("", "[]", "@"),
    // Sizes
    ("", "3x2/.O", ".O./..."),
    ("", "rows = 2/cols = 3/.O", ".O./..."),
    ("", "width: 2, height: 3/.O/O.", ".O/O./.."),
    ("", "4 2/.O./OOO", ".O../OOO."),
    ("", "2 3/.O", "?--size 3x2"),
    ("size=3x2", "2 3/.O", ".O./..."),
    ("", "2x1/.O./OOO", "?2 by 1"),
    ("", "rows = 1/.O./OOO", "?but the grid is 3x2"),
    ("", "2 3 9/.O./OOO", ".O./OOO"),
    ("", "2 3/0 1 0/1 1 1/1", ".O./OOO"),
    ("", "0 1 0/1 1 1/7", ".O./OOO"),
    ("", "2 3/010/111/10", ".O./OOO"),
    ("", "[[0,1,0]]/1", ".O."),
    ("", "010/111/121", "?line 3, column 2"),
    ("", "0 1 0/1 1 1/0 1 2", "?line 3, column 5"),
    ("", "x,,/,x,/,,7", "?line 3, column 3"),
    // Words and numbers around the rows
    ("", ".O./OOO/Population: 4/Thanks for playing!", ".O./OOO"),
    ("", "Glider/======/.O./OOO", ".O./OOO"),
    ("", ".O./Population: 4/OOO", "?line 2, column 1"),
    ("", "Step 1/.O/Alive: 1//Step 2/OO/Alive: 2/Done after 2 steps", ".O|OO"),
    ("", "true false/true flase", "?flase"),
    ("", "###/#qq/###", "?line 2, column 2"),
    ("", "########/# a glider/########/.O./OOO", ".O./OOO"),
    ("", ".O./#../OOO", "?line 2, column 1"),
    ("", ",0,1,2/0,0,1,0/1,1,1,1", ".O./OOO"),
    ("", ",0,1/0,0,1/1,1,1", ".O/OO"),
    ("", "0,1,2/0,1,0/1,1,1", ".O./OOO"),
    ("", "\"\",\"V1\",\"V2\"/\"1\",0,1/\"2\",1,1", ".O/OO"),
    ("", "A,B,C/0,1,0/1,1,1", ".O./OOO"),
    ("", "  012/0 .O./1 OOO", ".O./OOO"),
    ("", "0 .O./1 OOO", ".O./OOO"),
    ("", "0 0 1/1 1 1/2 1 0", ".O/OO/O."),
    ("", "1: . O/2: O O", ".O/OO"),
    ("", "  | 0 1 2/--+------/0 | . O ./1 | O O O", ".O./OOO"),
    ("", "          1/01234567890/.O........O", ".O........O"),
    ("", "1: . O/2: O O/4: O O", "?line 1"),
    ("", "%%%%/%.O%/%%%%/%%%%/%..%/%%%%", ".O|.."),
    ("", "3 3/# #/###/# #", "O.O/OOO/O.O"),
    ("", "3 2/###/###", "OOO/OOO"),
    ("", "9 9/1/1 2/2 2", "?correct any count"),
    ("", "3/5 1/2 0/1 0", "@1,0 OO.../....O"),
    ("", "# row col/1 2/1 3", "@2,1 OO"),
    ("", "1 2/2 2/# x/3 2", "@1,2 OOO"),
    ("", ",1,/,,1/1,1,1", ".O./..O/OOO"),
    ("", ",1,1/,1,", ".OO/.O."),
    ("", "   0  1/0  1  0/1  1  1", "O./OO"),
    ("", "  0 1/  1 1", ".O/OO"),
    ("", "     [,1] [,2]/[1,]    0    1/[2,]    1    1", ".O/OO"),
    ("", "Row 0: .O/Row 1: OO", ".O/OO"),
    ("", "  1 2  3/1 0 0  0/2 0 0  0", ".../..."),
    ("", "[0 1 0; 1 1 0]", ".O./OO."),
    ("", "[0 1 0/ 1 1 0]", "?several lines"),
    ("", "{\"grid\":[[0,1,0]]}", "?JSON object"),
    ("", ".O./.O./.O. <- last row", "?line 3"),
    ("", "Board: .O./.O./.O.", "?line 1"),
    ("", "#NAME?\t1\t0/0\t1\t0", "?line 1"),
    ("", "010/110/10", ".O./OO."),
    ("", "0 1 0/1 1 0/3 cells alive", ".O./OO."),
    ("", "True,True//True,True", "OO/OO"),
    ("", "3 1/True/False/True", "O/./O"),
    ("", "Gen 0/True/False/Gen 1/True/True", "O/.|O/O"),
    ("", "2/3/Generation 0/.O./.O.", ".O./.O."),
    ("", "|- - -|/|- - -|", ".../..."),
    ("", "Board/-----/-X-/XX-/-----", ".O./OO."),
    ("", "#########/# Title #/#########/.#./##.", ".O./OO."),
    ("", "3/1/#/./#", "O/./O"),
    // More states
    ("states=3", "   0  1  2/0  0  2  0/1  0  0  1", ".2./..O"),
    ("states=3", "  212/  221", "2O2/22O"),
    ("states=3", "2 3/.12/2..", ".O2/2.."),
    ("states=3", "grid = [[0,1,2],/[2,0,0]]", ".O2/2.."),
    ("states=3", "[[[0,1],[2,0]],[[1,1],[0,2]]]", ".O/2.|OO/.2"),
    ("states=3", "[[0,1,0],/[0,0,1],", "?cut short"),
    ("states=3", "0,1,2/1,0,0/2,0,1", ".O2/O../2.O"),
    ("states=3", ",0,1,2/0,2,0,1/1,0,0,2", "2.O/..2"),
    ("states=3", "2 2/0 1/2 0", "22/.O/2."),
    ("states=3", "1./2.", "O./2."),
    ("states=3", "*2/.1", "O2/.O"),
];

fn options(flags: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for (name, value) in flags.split(' ').filter_map(|flag| flag.split_once('=')) {
        let symbol = Symbol::new(&value.replace('_', " "));
        match name {
            "alive" => options.alive = symbol,
            "dead" => options.dead = symbol,
            "size" => options.size = Some(value.parse().unwrap()),
            "states" => options.states = Some(value.parse().unwrap()),
            "blank" => options.blank_lines = Some(BlankLines::Rows),
            "from" if value == "list" => options.from = Some(Format::Coordinates),
            "from" => options.from = Some(Format::Text),
            _ => panic!("no option is called {name}"),
        }
    }
    options
}

fn drawn(document: &Document) -> String {
    let rows = |Rect { corner, size }| {
        let cell = |x, y| b".O23456789"[usize::from(document.cells.state(corner.offset(x, y)))];
        let row = |y| String::from_iter((0..size.width).map(|x| char::from(cell(x, y))));
        Vec::from_iter((0..size.height).map(row)).join("/")
    };
    match (document.frame, document.cells.summary().live_box) {
        (Some(frame), _) => rows(frame),
        (None, Some(live)) => format!("@{} {}", live.corner, rows(live)),
        (None, None) => "@".into(),
    }
}

#[test]
fn each_shape_is_read_or_asked_about() {
    let mut failures = String::new();
    for &(flags, text, expected) in CASES {
        let saved = text.replace('/', "\n") + "\n";
        let outcome = match read_with(saved.as_bytes(), options(flags)) {
            Ok(all) => Vec::from_iter(all.iter().map(drawn)).join("|"),
            Err(error) => format!("?{error:#}"),
        };
        let is_right = match expected.strip_prefix('?') {
            Some(words) => outcome.starts_with('?') && outcome.contains(words),
            None => outcome == expected,
        };
        if !is_right {
            failures += &format!("{flags} {text:?} gave {outcome:?}, and not {expected:?}\n");
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}
