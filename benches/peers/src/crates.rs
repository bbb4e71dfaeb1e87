//! Plain UCT from three crates. Each selects by mean + √½ · √(ln N / n), for rewards from 0 to 1.

use std::f64::consts::FRAC_1_SQRT_2;

/// `treant` grew out of `mcts`, and the two take the same adapter.
macro_rules! adapter {
    ($library:ident) => {
        pub mod $library {
            use ::$library::tree_policy::UCTPolicy;
            use ::$library::{Evaluator, GameState, MCTS, MCTSManager, SearchHandle};
            use arrayvec::ArrayVec;

            use crate::board::Board;

            impl GameState for Board {
                type Move = u16;
                type Player = usize;
                type MoveList = ArrayVec<u16, 7>;

                fn current_player(&self) -> usize {
                    self.seat()
                }

                fn available_moves(&self) -> Self::MoveList {
                    self.moves()
                }

                fn make_move(&mut self, column: &u16) {
                    self.play(*column);
                }
            }

            pub struct Uct;

            impl MCTS for Uct {
                type State = Board;
                type Eval = Uct;
                type TreePolicy = UCTPolicy;
                type NodeData = ();
                type TranspositionTable = ();
                type ExtraThreadData = ();
            }

            impl Evaluator<Uct> for Uct {
                type StateEvaluation = i64;

                fn evaluate_new_state(
                    &self,
                    board: &Board,
                    moves: &ArrayVec<u16, 7>,
                    _: Option<SearchHandle<Uct>>,
                ) -> (Vec<()>, i64) {
                    (vec![(); moves.len()], board.played_out())
                }

                fn evaluate_existing_state(
                    &self,
                    board: &Board,
                    _: &i64,
                    _: SearchHandle<Uct>,
                ) -> i64 {
                    board.played_out()
                }

                fn interpret_evaluation_for_player(&self, result: &i64, seat: &usize) -> i64 {
                    if *seat == 0 { *result } else { 2 - *result }
                }
            }

            pub fn search(board: Board, iterations: u64) -> Option<u16> {
                // The policy doubles its constant, and the rewards here are doubled too.
                let policy = UCTPolicy::new(super::FRAC_1_SQRT_2);
                let mut manager = MCTSManager::new(board, Uct, Uct, policy, ());
                manager.playout_n(iterations);
                manager.best_move()
            }
        }
    };
}

adapter!(treant);
adapter!(mcts);

/// This crate runs its own playouts, through `get_actions`.
pub mod mocats {
    use std::fmt;

    use ::mocats::{GameAction, GameState, Player, SearchTree, UctPolicy};

    use crate::board::Board;

    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Index(u16);

    impl fmt::Display for Index {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }

    impl GameAction for Index {}
    impl Player for Index {}

    impl GameState<Index, Index> for Board {
        fn get_actions(&self) -> Vec<Index> {
            self.moves().iter().copied().map(Index).collect()
        }

        fn apply_action(&mut self, column: &Index) {
            self.play(column.0);
        }

        fn get_turn(&self) -> Index {
            Index(self.seat() as u16)
        }

        fn get_reward_for_player(&self, seat: Index) -> f32 {
            0.5 * if seat.0 == 0 { self.result() } else { 2 - self.result() } as f32
        }
    }

    pub fn search(board: Board, iterations: u64) -> Option<u16> {
        let mut tree = SearchTree::new(board, UctPolicy::new(super::FRAC_1_SQRT_2 as f32));
        tree.run(iterations as usize);
        tree.get_best_action().map(|column| column.0)
    }
}
