//! A playout never touches the heap, and a state is small.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use innsight::game::{MAX_MOVES, Rng};
use innsight::games::{Innkeeper, Settlers};
use innsight::{Game, View};

use crate::{INNKEEPER_TABLES, SETTLERS_TABLES, built, new_match};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// Random playouts, and a game with all else that the search asks for.
fn play<G: Game>(game: &G) {
    let mut rng = Rng::new(1);
    for _ in 0..100 {
        let mut state = game.start(0, &mut rng);
        game.play_out(black_box(&mut state), &mut rng);
    }
    let mut state = game.start(0, &mut rng);
    while let Some(seat) = game.to_move(&state) {
        state = View::new(game, &state, seat).sample(&mut rng);
        let (moves, mut ratings) = (game.legal(&state), [0.0; MAX_MOVES]);
        game.rate(&state, &moves, &mut ratings[..moves.len()]);
        black_box(game.evaluate(&state, seat));
        let best = (0..moves.len()).max_by(|&a, &b| ratings[a].total_cmp(&ratings[b]));
        game.step(&mut state, moves[best.unwrap()], &mut rng);
    }
}

#[test]
fn playouts_allocate_nothing() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
    for game in built::<Innkeeper>(&INNKEEPER_TABLES) {
        assert_eq!(allocations(|| play(&game)), 0);
    }
    for game in built::<Settlers>(&SETTLERS_TABLES) {
        assert_eq!(allocations(|| play(&game)), 0);
    }
}

#[test]
fn the_network_allocates_nothing_for_a_position() {
    for name in ["innkeeper", "settlers"] {
        let game = new_match(name, &[], 1);
        let search = |iterations: u32| {
            let bot = format!("expert:iterations={iterations},settle=0");
            // The first question also reads the network.
            game.ask(&bot, 1).unwrap();
            allocations(|| assert!(game.ask(&bot, 1).is_ok()))
        };
        // Only the tree grows, by doubling.
        assert!(search(2_000) < search(200) + 20);
    }
}

#[test]
fn states_are_small() {
    assert!(size_of::<<Innkeeper as Game>::State>() <= 256);
    assert!(size_of::<<Settlers as Game>::State>() <= 1280);
}

#[test]
fn the_shipped_networks_take_at_most_eight_mebibytes() {
    let catalog = innsight::Catalog::default();
    let networks = catalog.games().iter().filter_map(|game| game.self_play().shipped());
    let sizes: Vec<usize> = networks.map(<[u8]>::len).collect();
    assert!(sizes.len() == 2 && sizes.iter().sum::<usize>() <= 8 << 20, "{sizes:?}");
}
