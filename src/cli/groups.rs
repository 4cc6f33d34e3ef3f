//! The tasks by which `--help` and the manual group each command's options, and their order.

use clap::Command;

/// Each heading comes with the long names of its options.
type Groups = &'static [(&'static str, &'static str)];

/// These are for the filter, and for every command that reads its input as the filter does.
const OF_THE_FILTER: Groups = &[
    ("Running", "gens every until-stable"),
    ("Choosing the start", "pattern random seed density symmetry soup"),
    ("Space and rule", "wrap bounded infinite size at rule rules keep-states"),
    ("Placing", "flip rotate pad shift paste paste-mode"),
    ("Reading", "from alive dead blank-lines cell-size foreground threshold strict"),
    ("Checking and counting", "expect stats merge each list columns"),
    ("Writing", "to output output-each window trim drop-ships follow"),
    ("Drawing", "scale fps theme"),
    ("Messages and resources", "quiet verbose engine threads max-memory"),
];

const OF_CHECK: Groups = &[
    ("What the program should do", "wrap bounded rule gens"),
    ("Its starts", "like start-as alive dead size min-size square"),
    ("Running it", "timeout threads quiet"),
    ("Reports", "to output output-each"),
];

const OF_SEARCH: Groups = &[
    ("Finding a parent", "parent gens margin"),
    ("Finding what repeats", "period move"),
    ("Space and rule", "size wrap bounded infinite rule"),
    ("Which answers", "symmetry max-population fewest count"),
    ("Reading and writing", "pattern alive dead to output dimacs"),
    ("Messages and resources", "timeout quiet verbose max-memory"),
];

const OF_GO: Groups = &[
    ("Players", "black white timeout games"),
    ("The game", "size wrap rules ko komi handicap"),
    ("Reading a record", "moves lenient strict quiet"),
    ("Scoring", "score dead-stones seki"),
    ("Writing", "to numbers board output output-each"),
];

/// Puts the options under their headings. A command with few options keeps them in one list.
pub fn grouped(mut command: Command) -> Command {
    let groups = match command.get_name() {
        "life" | "life info" | "life census" | "life play" | "life watch" => OF_THE_FILTER,
        "life check" => OF_CHECK,
        "life search" => OF_SEARCH,
        "life go" | "life go play" => OF_GO,
        _ => &[],
    };
    let names =
        groups.iter().flat_map(|(heading, names)| names.split(' ').map(move |it| (heading, it)));
    for (order, (&heading, name)) in names.enumerate() {
        let option = command.get_arguments().find(|option| option.get_long() == Some(name));
        if let Some(id) = option.map(|option| option.get_id().clone()) {
            // This also moves the option to the end, which puts the headings in order.
            command = command.mut_arg(id, |it| it.help_heading(heading).display_order(order));
        }
    }
    command
}
