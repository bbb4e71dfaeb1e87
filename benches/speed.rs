//! The speed targets. Criterion times each piece of work, and then the two sides of each target
//! take turns, so that their ratio comes from the same machine in the same state.

#[path = "../tests/reference/mod.rs"]
mod reference;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use innsight::game::Rng;
use innsight::games::{Innkeeper, Settlers};
use innsight::{Catalog, Match, Run, Tabletop};

const TURNS: usize = 15;

struct Work {
    name: String,
    run: Box<dyn FnMut()>,
}

impl Work {
    fn new(name: impl Into<String>, run: impl FnMut() + 'static) -> Self {
        Self { name: name.into(), run: Box::new(run) }
    }

    fn seconds(&mut self) -> f64 {
        let clock = Instant::now();
        (self.run)();
        clock.elapsed().as_secs_f64()
    }
}

fn playouts(name: &str, count: u64, play: impl Fn(&mut Rng) -> i32 + 'static) -> Work {
    let mut rng = Rng::new(1);
    Work::new(format!("{name}, {count} playouts"), move || {
        black_box((0..count).map(|_| play(&mut rng)).sum::<i32>());
    })
}

fn packed<G: Tabletop>(table: &str, count: u64) -> innsight::Result<Work> {
    let game = G::build(&G::ruleset()?, table, 2)?;
    Ok(playouts(G::NAME, count, move |rng| {
        let mut state = game.start(0, rng);
        game.play_out(&mut state, rng);
        game.score(&state, 0)
    }))
}

fn search(bot: &'static str) -> innsight::Result<Work> {
    let table = Match::new(&Catalog::default(), "innkeeper", None, None, &[], 1)?;
    Ok(Work::new(bot, move || {
        black_box(table.ask(bot, 1).expect("the bot moves"));
    }))
}

fn tournament(threads: usize) -> Work {
    Work::new(format!("3000 games, threads={threads}"), move || {
        let folder = tempfile::tempdir().expect("there is room for the results");
        let run = Run::tournament(["beds", "greedy"]).games(3000).seed(1).threads(threads);
        run.out(folder.path()).play(&Catalog::default()).expect("the run ends");
    })
}

fn main() -> innsight::Result<()> {
    let inn = reference::innkeeper::Rules::new(&Innkeeper::ruleset()?, "mirror", 2)?;
    let empire = reference::settlers::Rules::shipped(2);
    // Each ratio is the first work's time over the second's.
    let mut targets = [
        (
            "Innkeeper playouts over the reference model's (at least 10)",
            playouts("innkeeper reference", 4000, move |rng| {
                reference::innkeeper::random_playout(&inn, rng)
            }),
            packed::<Innkeeper>("mirror", 4000)?,
        ),
        (
            "Settlers playouts over the reference model's (at least 5)",
            playouts("settlers reference", 1000, move |rng| {
                reference::settlers::random_playout(&empire, rng)
            }),
            packed::<Settlers>("standard", 1000)?,
        ),
        ("Games on two threads over one (at least 1.8)", tournament(1), tournament(2)),
        (
            "Search over bare playouts (at least 0.6)",
            packed::<Innkeeper>("mirror", 20_000)?,
            search("uct:iterations=20k")?,
        ),
        (
            "Time for ten times the iterations (at most 13)",
            search("uct:iterations=100k")?,
            search("uct:iterations=10k")?,
        ),
        (
            "Iterations on two threads over one (at least 1.7)",
            search("mcts:iterations=40k")?,
            search("mcts:iterations=40k,threads=2")?,
        ),
    ];
    let time = Duration::from_millis(500);
    let quick = Criterion::default().sample_size(10).warm_up_time(time).measurement_time(time);
    let mut criterion = quick.configure_from_args();
    for work in targets.iter_mut().flat_map(|(_, first, second)| [first, second]) {
        criterion.bench_function(&work.name, |bencher| bencher.iter(&mut work.run));
    }
    println!("The median of {TURNS} ratios, and their range:");
    for (target, first, second) in &mut targets {
        let mut ratios = [(); TURNS].map(|()| first.seconds() / second.seconds());
        ratios.sort_by(f64::total_cmp);
        let [least, median, most] = [0, TURNS / 2, TURNS - 1].map(|i| ratios[i]);
        println!("{median:6.2} ({least:.2} to {most:.2})  {target}");
    }
    Ok(())
}
