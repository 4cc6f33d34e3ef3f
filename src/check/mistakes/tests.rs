use super::counting::{Counting, Counts, Weights};
use super::edges::{Edges, Side};
use super::*;
use crate::engine::{EngineChoice, Simulation};
use crate::format::Document;
use crate::pattern::Crop;
use crate::rule::Rule;
use crate::world::{Density, Point, Size, Topology, mix, soup};

fn question(seed: u64, topology: Topology) -> Question {
    let grid = soup(Size::new(40, 33), seed, Density::HALF).unwrap();
    let start = Pattern::finite(grid, topology, Rule::LIFE);
    let mut simulation = Simulation::of(&start, Settings::of(EngineChoice::Auto)).unwrap();
    simulation.advance(1).unwrap();
    Question::new(
        start,
        simulation.pattern().unwrap().try_clone().unwrap(),
        None,
        Settings::of(EngineChoice::Auto),
    )
}

/// Draws a rule or a set of neighbours, and what each side does.
fn random_mistake(seed: u64) -> Mistake {
    let draw = |what: u64, count: usize| mix(mix(1, seed), what) as usize % count;
    let life = Counts::of(Rule::LIFE).unwrap();
    let counting = match draw(0, 2) {
        0 => Counting::Rule(
            life.toggled((0, draw(1, 5) as u32 + 2)).toggled((1, draw(2, 5) as u32 + 2)),
        ),
        _ => {
            let mut weights = Weights::RIGHT;
            weights.0[[0, 1, 2, 3, 5, 6, 7, 8][draw(1, 8)]] = 2 * draw(2, 2) as u8;
            Counting::Neighbours(life, weights)
        }
    };
    let sides = [3, 4, 5, 6].map(|what| Side::ALL[draw(what, 7)]);
    Mistake { counting: Some(counting), edges: Some(Edges::Sides(sides)), ..Mistake::default() }
}

#[test]
fn random_rules_neighbours_and_sides_are_worked_out_together() {
    for seed in 0..24 {
        let topology = [Topology::Bounded, Topology::Torus][seed as usize % 2];
        let mistake = random_mistake(seed);
        let questions = [0, 1, 2].map(|number| question(3 * seed + number, topology));
        let answers = questions.each_ref().map(|question| {
            let result = simulate::run(mistake, question).unwrap().unwrap();
            let size = result.frame().size;
            Golden {
                document: Document::of_grid(result.cells, size),
                crop: Crop::default(),
                corner: Point::ORIGIN,
            }
        });
        let trials = [0, 1, 2].map(|at| Trial { question: &questions[at], answer: &answers[at] });
        let found = diagnose(&trials).map(|diagnosis| diagnosis.mistakes);
        assert!(found.as_ref().is_some_and(|it| it.contains(&mistake)), "seed {seed}: {found:?}");
    }
}

#[test]
fn stepping_cell_by_cell_agrees_with_the_engines() {
    for (topology, side) in [(Topology::Bounded, Side::Dead), (Topology::Torus, Side::Wraps)] {
        let question = question(1, topology);
        // In the first generation this update is still right, and no engine runs it.
        let update = Some(mistake::Update::InPlaceAfterFirst);
        let mistake = Mistake { edges: Some(Edges::all(side)), update, ..Mistake::default() };
        let result = simulate::run(mistake, &question).unwrap().unwrap();
        assert!(result.cells.is_same_as(&question.right.cells).unwrap());
    }
}
