//! The search on small games whose answers are known.

use innsight_core::game::{Draw, Luck, Metric, Moves};

use super::solver::{Solver, Unsolved, Work};
use super::*;

/// Seats take 1 to 3 stones, and whoever takes the last one wins. Taking 2 earns another turn.
#[derive(Clone)]
pub(super) struct Stones {
    pub(super) seats: usize,
}

impl Game for Stones {
    /// The stones, and the seat to move or, at the end, the winner.
    type State = (u16, usize);
    type Event = ();

    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Self::State {
        (40, 0)
    }

    fn to_move(&self, &(stones, seat): &Self::State) -> Option<usize> {
        (stones > 0).then_some(seat)
    }

    fn moves(&self, state: &Self::State, moves: &mut Moves) {
        moves.extend((1..=state.0.min(3)).map(Move));
    }

    fn play(&self, state: &mut Self::State, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        state.0 -= mv.0;
        state.1 = (state.1 + usize::from(mv.0 != 2 && state.0 > 0)) % self.seats;
    }

    fn score(&self, &(stones, seat): &Self::State, who: usize) -> i32 {
        (stones == 0 && seat == who).into()
    }
}

/// Seat 0 takes a 70% chance (move 0), or goes on to call a coin that seat 1 has tossed (move 1).
/// Calling wins for sure if the coin is open, and half the time if it is not.
#[derive(Clone)]
struct Coin {
    open: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Toss {
    Start,
    Calling(Option<usize>),
    Won(bool),
}

impl Game for Coin {
    type State = Toss;
    type Event = ();
    const HIDDEN: bool = true;

    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Toss {
        Toss::Start
    }

    fn to_move(&self, toss: &Toss) -> Option<usize> {
        (!matches!(toss, Toss::Won(_))).then_some(0)
    }

    fn moves(&self, _: &Toss, moves: &mut Moves) {
        moves.extend([Move(0), Move(1)]);
    }

    fn play(&self, toss: &mut Toss, mv: Move, luck: &mut impl Luck, _: &mut impl FnMut(())) {
        let coin = if self.open { Draw::open(1) } else { Draw::secret(1, 1) };
        *toss = match (*toss, mv.0) {
            (Toss::Calling(side), call) => Toss::Won(side == Some(call.into())),
            (_, 0) => Toss::Won(luck.roll(Draw::open(0), 10) < 7),
            _ => Toss::Calling(Some(luck.roll(coin, 2))),
        };
    }

    fn score(&self, toss: &Toss, seat: usize) -> i32 {
        (*toss == Toss::Won(seat == 0)).into()
    }

    fn conceal(&self, toss: &mut Toss, _: usize) {
        if let (Toss::Calling(side), false) = (toss, self.open) {
            *side = None;
        }
    }
}

/// Every way to search with a tree.
fn variants(iterations: u64) -> [Settings; 7] {
    [
        Settings::uct(iterations),
        Settings { root: Root::Halving, trust: 0.1, ..Settings::uct(iterations) },
        Settings { proofs: true, ..Settings::uct(iterations) },
        Settings {
            selection: Selection::Puct,
            priors: 0.1,
            exploration: 2.0,
            ..Settings::uct(iterations)
        },
        Settings { reward: Reward::Blend, blend: 0.5, paired: true, ..Settings::uct(iterations) },
        Settings { threads: 3, ..Settings::uct(iterations) },
        Settings { playout: Playout::Heuristic, reuse: true, ..Settings::uct(iterations) },
    ]
}

fn run<G: Game>(search: &mut Search, game: &G, state: &G::State, seed: u64) -> SearchResult {
    let view = View::new(game, state, game.to_move(state).unwrap());
    search.run(&view, &mut Rng::new(seed), &AtomicBool::new(false))
}

fn best<G: Game>(settings: &Settings, game: &G, state: &G::State, seed: u64) -> Move {
    run(&mut Search::new(*settings), game, state, seed).moves[0].mv
}

#[test]
fn it_finds_forced_wins_for_any_seat_through_extra_turns() {
    for seats in 2..=4 {
        let game = Stones { seats };
        for state in (4..=9).map(|stones| (stones, usize::from(stones) % seats)) {
            for settings in variants(6000) {
                let mv = best(&settings, &game, &state, 1);
                let value = Solver::new(&game, Metric::Win, Work::moves(1_000_000))
                    .solve(&state, mv)
                    .unwrap();
                assert_eq!(value.win[state.1], 1.0, "{state:?}, {seats} seats, {settings:?}");
            }
        }
    }
}

#[test]
fn it_uses_a_draw_that_it_will_see_and_not_one_that_it_will_not() {
    for settings in variants(6000) {
        assert_eq!(best(&settings, &Coin { open: true }, &Toss::Start, 1), Move(1));
        assert_eq!(best(&settings, &Coin { open: false }, &Toss::Start, 1), Move(0));
    }
}

#[test]
fn the_solver_weighs_chance_and_refuses_to_peek() {
    let solve = |open, mv, work| {
        Solver::new(&Coin { open }, Metric::Win, Work::moves(work)).solve(&Toss::Start, Move(mv))
    };
    assert!((solve(true, 0, 100).unwrap().win[0] - 0.7).abs() < 1e-12);
    assert_eq!(solve(true, 1, 100).unwrap().win[0], 1.0);
    assert_eq!(
        (solve(false, 1, 100), solve(true, 0, 5)),
        (Err(Unsolved::Hidden), Err(Unsolved::OutOfWork))
    );
}

#[test]
fn tiny_budgets_favour_no_move() {
    let flat = Settings { flat: true, ..Settings::uct(1) };
    for settings in variants(1).into_iter().chain([
        flat,
        Settings::uct(2),
        Settings::uct(3),
        Settings::uct(4),
        Settings::uct(8),
    ]) {
        let mut counts = [0; 3];
        for seed in 0..1500 {
            // From so far out, the three moves are as good as equal to a random playout.
            counts[usize::from(best(&settings, &Stones { seats: 2 }, &(200, 0), seed).0) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (430..570).contains(count)), "{counts:?} {settings:?}");
    }
}

#[test]
fn a_full_tree_goes_on_without_growing() {
    let (game, memory) = (Stones { seats: 2 }, 10_000);
    let full = run(
        &mut Search::new(Settings {
            memory: memory as f64 / f64::from(1 << 20),
            ..Settings::uct(20_000)
        }),
        &game,
        &(40, 0),
        1,
    );
    assert!(full.bytes <= memory && full.nodes * NODE_BYTES > memory * 9 / 10, "{full:?}");
    assert_eq!(full.moves.iter().map(|choice| choice.visits).sum::<u32>(), 20_000);
    assert!(run(&mut Search::new(Settings::uct(20_000)), &game, &(40, 0), 1).bytes > 10 * memory);
}

#[test]
fn a_reused_tree_keeps_its_visits_and_drops_the_rest() {
    let (game, mut state) = (Stones { seats: 2 }, (40, 0));
    let mut search = Search::new(Settings { reuse: true, ..Settings::uct(3000) });
    let first = run(&mut search, &game, &state, 1).moves[0];
    game.step(&mut state, first.mv, &mut Rng::new(0));
    let visits =
        |outcome: SearchResult| outcome.moves.iter().map(|choice| choice.visits).sum::<u32>();
    assert_eq!(visits(run(&mut search, &game, &state, 2)), 3000 + first.visits - 1);
    assert_eq!(visits(run(&mut search, &game, &(1000, 0), 3)), 3000);
}

#[test]
fn threads_share_the_budget_and_repeat_their_result() {
    let visits = || {
        let mut search = Search::new(Settings { threads: 3, ..Settings::uct(1000) });
        let outcome = run(&mut search, &Stones { seats: 3 }, &(30, 0), 7);
        outcome.moves.iter().map(|choice| (choice.mv, choice.visits)).collect::<Vec<_>>()
    };
    assert_eq!(visits(), visits());
    assert_eq!(visits().iter().map(|(_, visits)| visits).sum::<u32>(), 1000);
}

#[test]
fn a_proof_ends_the_search_early_and_takes_the_quickest_win() {
    let game = Stones { seats: 2 };
    for seed in 0..20 {
        let mut search = Search::new(Settings { proofs: true, ..Settings::uct(100_000) });
        // From 5, taking 2 keeps the turn and wins in two moves; taking 1 cannot win so soon.
        let outcome = run(&mut search, &game, &(5, 0), seed);
        assert!(outcome.iterations < 100, "{}", outcome.iterations);
        assert_eq!(outcome.moves[0].mv, Move(2));
        assert_eq!(run(&mut search, &game, &(3, 0), seed).moves[0].mv, Move(3));
    }
}

#[test]
fn halving_gives_the_finalists_the_most_visits() {
    let settings = Settings { root: Root::Halving, trust: 0.0, ..Settings::uct(600) };
    let outcome = run(&mut Search::new(settings), &Stones { seats: 2 }, &(200, 0), 1);
    let visits: Vec<u32> = outcome.moves.iter().map(|choice| choice.visits).collect();
    assert_eq!(visits, [250, 250, 100]);
}

/// Knows nothing but the end of the game, so any choice before that comes from the tree.
#[derive(Clone)]
struct Ignorant;

impl<G: Game> Evaluator<G> for Ignorant {
    fn value(&mut self, _: &G, _: &G::State, _: usize) -> f32 {
        0.0
    }
}

fn warm(iterations: u64, settle: f32) -> Settings {
    let settings =
        Settings { playout: Playout::None, warm_start: true, proofs: false, ..Settings::DEFAULT };
    Settings { iterations, settle, reward: Reward::Win, ..settings }
}

#[test]
fn a_warm_start_finds_a_deep_win_and_weighs_chance() {
    let stop = AtomicBool::new(false);
    for seed in 0..10 {
        let mut search = Search::with(warm(400, 0.0), Ignorant);
        // From 7, only taking 2 twice and then 3 keeps the turn to the end.
        let view = View::new(&Stones { seats: 2 }, &(7, 0), 0);
        let result = search.run(&view, &mut Rng::new(seed), &stop);
        assert_eq!(result.moves[0].mv, Move(2));
        assert_eq!(result.moves.iter().map(|root| root.visits).sum::<u32>(), 400);

        let mut search = Search::with(Settings { root: Root::Halving, ..warm(400, 0.0) }, Ignorant);
        let view = View::new(&Coin { open: true }, &Toss::Start, 0);
        let result = search.run(&view, &mut Rng::new(seed), &stop);
        let gamble = result.moves.iter().find(|root| root.mv == Move(0)).unwrap();
        // Independent draws would be off by 0.03 on average.
        assert!((gamble.value() - 0.7).abs() < 0.015, "{}", gamble.value());
    }
}

#[test]
fn a_clear_lead_settles_a_warm_search() {
    let iterations = |stones| {
        let view = View::new(&Stones { seats: 2 }, &(stones, 0), 0);
        let mut search = Search::with(warm(64, 1.0), Ignorant);
        search.run(&view, &mut Rng::new(1), &AtomicBool::new(false)).iterations
    };
    assert_eq!((iterations(3), iterations(200)), (0, 64));
}
