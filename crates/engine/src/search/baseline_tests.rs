//! Each standard algorithm against a plain statement of it, or a property that its paper proves.

use innsight_core::game::{Draw, Luck, Moves};

use super::tests::Stones;
use super::*;
use crate::bots::Limit;

/// One decision between arms that pay a fixed score, with ratings that give the priors.
#[derive(Clone)]
struct Bandit {
    pays: Vec<i32>,
    priors: Vec<f64>,
}

const SPREAD: f32 = 100.0;

impl Bandit {
    /// A lone seat's reward.
    fn reward(&self, arm: usize) -> f64 {
        0.5 + 0.25 * f64::from(self.pays[arm]) / f64::from(SPREAD)
    }

    /// The search leaves a twentieth of the prior to all moves alike.
    fn prior(&self, arm: usize) -> f64 {
        0.95 * self.priors[arm] + 0.05 / self.priors.len() as f64
    }

    /// The visits of a bandit algorithm that pulls the arm with the highest `index`.
    fn reference(&self, pulls: u32, index: impl Fn(usize, &[u32]) -> f64) -> Vec<u32> {
        let mut visits = vec![0; self.pays.len()];
        for _ in 0..pulls {
            let arms = 0..visits.len();
            let arm = arms.max_by(|&a, &b| index(a, &visits).total_cmp(&index(b, &visits)));
            visits[arm.unwrap()] += 1;
        }
        visits
    }
}

impl Game for Bandit {
    type State = Option<u16>;
    type Event = ();

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Self::State {
        None
    }

    fn to_move(&self, pulled: &Self::State) -> Option<usize> {
        pulled.is_none().then_some(0)
    }

    fn moves(&self, _: &Self::State, moves: &mut Moves) {
        moves.extend((0..self.pays.len() as u16).map(Move));
    }

    fn play(&self, pulled: &mut Self::State, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        *pulled = Some(mv.0);
    }

    fn score(&self, pulled: &Self::State, _: usize) -> i32 {
        pulled.map_or(0, |arm| self.pays[usize::from(arm)])
    }

    fn spread(&self) -> f32 {
        SPREAD
    }

    fn rate(&self, _: &Self::State, _: &[Move], ratings: &mut [f32]) {
        for (rating, prior) in ratings.iter_mut().zip(&self.priors) {
            *rating = SPREAD * prior.ln() as f32;
        }
    }
}

/// So many `rolls` of a die. Before each the seat picks 0 or 1, and scores a point if that is the
/// parity of the roll before. With `bonus`, the first pick of 1 scores that much besides.
#[derive(Clone)]
struct Parity {
    rolls: u32,
    bonus: i32,
}

impl Game for Parity {
    /// The rolls made, the last one, and the score.
    type State = (u32, Option<usize>, i32);
    type Event = ();

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Self::State {
        (0, None, 0)
    }

    fn to_move(&self, state: &Self::State) -> Option<usize> {
        (state.0 < self.rolls).then_some(0)
    }

    fn moves(&self, _: &Self::State, moves: &mut Moves) {
        moves.extend([Move(0), Move(1)]);
    }

    fn play(
        &self,
        state: &mut Self::State,
        mv: Move,
        luck: &mut impl Luck,
        _: &mut impl FnMut(()),
    ) {
        state.2 += match state.1 {
            Some(face) => i32::from(face % 2 == usize::from(mv.0)),
            None => self.bonus * i32::from(mv.0),
        };
        *state = (state.0 + 1, Some(luck.roll(Draw::open(0), 6)), state.2);
    }

    fn score(&self, state: &Self::State, _: usize) -> i32 {
        state.2
    }

    fn spread(&self) -> f32 {
        1.0
    }
}

/// So many picks between ten moves, of which 7 scores a point wherever it comes.
#[derive(Clone)]
struct Sevens(u32);

impl Game for Sevens {
    type State = (u32, i32);
    type Event = ();

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> Self::State {
        (0, 0)
    }

    fn to_move(&self, state: &Self::State) -> Option<usize> {
        (state.0 < self.0).then_some(0)
    }

    fn moves(&self, _: &Self::State, moves: &mut Moves) {
        moves.extend((0..10).map(Move));
    }

    fn play(&self, state: &mut Self::State, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        *state = (state.0 + 1, state.1 + i32::from(mv.0 == 7));
    }

    fn score(&self, state: &Self::State, _: usize) -> i32 {
        state.1
    }

    fn spread(&self) -> f32 {
        1.0
    }
}

fn search_at<G: Game>(game: &G, state: G::State, settings: Settings, seed: u64) -> SearchResult {
    let view = View::new(game, &state, game.to_move(&state).unwrap());
    Search::new(settings).run(&view, &mut Rng::new(seed), &AtomicBool::new(false))
}

fn search<G: Game>(game: &G, settings: Settings, seed: u64) -> SearchResult {
    search_at(game, game.start(0, &mut Rng::new(0)), settings, seed)
}

fn visits(game: &Bandit, settings: Settings) -> Vec<u32> {
    let mut moves = search(game, settings, 1).moves;
    moves.sort_by_key(|root| root.mv);
    moves.iter().map(|root| root.visits).collect()
}

fn bandit() -> Bandit {
    Bandit { pays: vec![0, 10, 25, 30], priors: vec![0.4, 0.3, 0.2, 0.1] }
}

/// The arena keeps priors and square roots with fewer digits, which may move one visit.
fn assert_close(found: &[u32], expected: &[u32]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 1), "{found:?} {expected:?}");
}

fn gumbel(iterations: u64) -> Settings {
    let puct = Settings { priors: 1.0, playout: Playout::None, ..Settings::uct(iterations) };
    Settings { root: Root::Gumbel, selection: Selection::Gumbel, ..puct }
}

#[test]
fn flat_monte_carlo_tries_every_move_alike() {
    assert_eq!(visits(&bandit(), Settings { flat: true, ..Settings::uct(400) }), [100; 4]);
}

#[test]
fn uct_pulls_as_ucb1_does() {
    let game = bandit();
    let expected = game.reference(1000, |arm, visits| {
        let all = f64::from(visits.iter().sum::<u32>());
        match f64::from(visits[arm]) {
            0.0 => f64::INFINITY,
            n => game.reward(arm) + (all.ln() / (2.0 * n)).sqrt(),
        }
    });
    assert_close(&visits(&game, Settings::uct(1000)), &expected);
}

#[test]
fn puct_pulls_as_alphazeros_rule_does() {
    let game = bandit();
    let expected = game.reference(5000, |arm, visits| {
        let all = f64::from(visits.iter().sum::<u32>());
        game.reward(arm) + 1.25 * game.prior(arm) * all.sqrt() / f64::from(1 + visits[arm])
    });
    let puct = Settings { selection: Selection::Puct, priors: 1.0, ..Settings::uct(5000) };
    let found = visits(&game, Settings { exploration: 1.25, ..puct });
    // Here the node's mean counts as one visit of each edge, which is all that differs.
    assert!(
        found.iter().zip(&expected).all(|(a, b)| a.abs_diff(*b) <= 15),
        "{found:?} {expected:?}"
    );
}

#[test]
fn gumbel_samples_the_prior_among_equal_moves_and_improves_on_it_otherwise() {
    const RUNS: u64 = 4000;
    let shares = |game: &Bandit| {
        let mut shares = [0.0; 4];
        for seed in 0..RUNS {
            shares[usize::from(search(game, gumbel(2), seed).moves[0].mv.0)] += 1.0 / RUNS as f64;
        }
        shares
    };
    let level = Bandit { pays: vec![0; 4], ..bandit() };
    for (arm, share) in shares(&level).into_iter().enumerate() {
        assert!((share - level.prior(arm)).abs() < 0.025, "{arm}: {share}");
    }
    let game = bandit();
    let mean =
        |shares: [f64; 4]| (0..4).map(|arm| shares[arm] * f64::from(game.pays[arm])).sum::<f64>();
    assert!(mean(shares(&game)) > mean(std::array::from_fn(|arm| game.prior(arm))) + 3.0);
}

#[test]
fn gumbel_halves_by_the_papers_schedule() {
    let game =
        Bandit { pays: (0..16).map(|arm| 100 * arm).collect(), priors: vec![1.0 / 16.0; 16] };
    // Four phases of 48 iterations give 3, 6, 12 and 24 visits to each of 16, 8, 4 and 2 moves.
    let expected = [3, 3, 3, 3, 3, 3, 3, 3, 9, 9, 9, 9, 21, 21, 45, 45];
    assert_eq!(visits(&game, gumbel(192)), expected);
}

#[test]
fn rave_learns_a_move_from_later_in_the_playout() {
    assert_eq!((rave::beta(300.0, 0), rave::beta(300.0, 300)), (1.0, 0.5));
    let found = |settings: Settings| {
        (0..200).filter(|&seed| search(&Sevens(8), settings, seed).moves[0].mv.0 == 7).count()
    };
    let rave = Settings { rave: 300.0, exploration: 0.0, ..Settings::uct(30) };
    assert!(found(rave) > found(Settings::uct(30)) + 40);
}

#[test]
fn an_open_loop_cannot_plan_to_use_a_draw() {
    let game = Parity { rolls: 2, bonus: 0 };
    let points = |open_loop| {
        let settings = Settings { open_loop, exploration: 0.1, ..Settings::uct(20_000) };
        4.0 * (search(&game, settings, 1).moves[0].value() - 0.5)
    };
    assert!(points(false) > 0.95 && (points(true) - 0.5).abs() < 0.03);
}

fn expectimax(depth: u32, iterations: u64) -> Settings {
    Settings { expectimax: Limit(Some(depth)), ..Settings::uct(iterations) }
}

#[test]
fn expectimax_is_exact_where_it_reaches_the_end() {
    let found = search(&Parity { rolls: 3, bonus: 2 }, expectimax(9, 100_000), 1);
    let points: Vec<f64> = found.moves.iter().map(|root| 4.0 * (root.value() - 0.5)).collect();
    assert!((points[0] - 4.0).abs() < 1e-4 && (points[1] - 2.0).abs() < 1e-4, "{points:?}");
    assert_eq!(found.iterations, 12 + 144 + 1728);

    let game = Stones { seats: 2 };
    for stones in 2..12 {
        let proved = Settings { proofs: true, ..Settings::uct(50_000) };
        let is_won = search_at(&game, (stones, 0), proved, 1).moves[0].is_win_for(0);
        let value = search_at(&game, (stones, 0), expectimax(20, 50_000), 1).moves[0].value();
        assert_eq!(value, f64::from(is_won), "{stones}");
    }
}

#[test]
fn expectimax_keeps_the_deepest_pass_that_its_budget_ends() {
    let found = search(&Parity { rolls: 9, bonus: 0 }, expectimax(9, 200), 1);
    assert_eq!((found.iterations, found.moves[0].value()), (200, 0.75));
}
