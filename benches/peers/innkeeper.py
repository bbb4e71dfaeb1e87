"""OpenSpiel's search against innsight's on the Innkeeper. Start it with `run-python`.

All get the same simulations for each decision, so the speed of the Python adapter plays no part.
OpenSpiel's `MCTSBot` searches one imagined deal, with chance nodes in its tree.
"""

import argparse
import math
import random
import tempfile
from typing import Any

import numpy as np
from open_spiel.python.algorithms import mcts

import innsight
from innsight.openspiel import OpenSpielGame, OpenSpielState, as_function

# OpenSpiel's rewards run from -1 to 1, so this is the constant of `uct` on twice the scale.
UCT_C = math.sqrt(2)


class Rollouts:
    """One random playout, as OpenSpiel's own evaluator plays, but without a node for each draw."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.prior = mcts.RandomRolloutEvaluator().prior

    def evaluate(self, state: OpenSpielState) -> list[float]:
        game = state.table.clone()
        while node := game.chance_node():
            results, _, chances = zip(*node.results, strict=True)
            game.resolve(self.rng.choices(results, chances)[0])
        if game.to_move is not None:
            game = game.with_chance_nodes(False).imagined(game.to_move, self.rng.getrandbits(64))
        while game.to_move is not None:
            game.play(self.rng.choice(game.legal_actions()))
        return [2 * share - 1 for share in game.wins()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=100, help="for each decision")
    parser.add_argument("--games", type=int, default=20, help="against each rival")
    parser.add_argument("--rivals", nargs="+", default=["random", "uct", "mcts"])
    options = parser.parse_args()

    def search(game: OpenSpielGame, seed: int) -> Any:
        rng = np.random.RandomState(seed)
        return mcts.MCTSBot(game, UCT_C, options.simulations, Rollouts(seed), random_state=rng)

    for rival in options.rivals:
        spec = (
            rival if rival == "random" else f"{rival}:iterations={options.simulations},name={rival}"
        )
        with tempfile.TemporaryDirectory() as folder:
            bots = [spec, as_function(search, "OpenSpiel")]
            results = innsight.tournament(bots, games=options.games, seed=1, threads=1, out=folder)
            summary = results.summary().set_index("bot")
        if summary.forfeits.sum():
            raise SystemExit(f"a bot forfeited:\n{results}")
        own = summary.loc[rival].to_dict()
        print(
            f"At {options.simulations} simulations, {rival} wins {own['win_rate']:.0%}"
            f" ({own['win_low']:.0%} to {own['win_high']:.0%}) of {own['games']:.0f} games against"
            f" OpenSpiel, with {own['mean_score']:.0f} gold"
            f" to {summary.mean_score['OpenSpiel']:.0f}.",
            flush=True,
        )


if __name__ == "__main__":
    main()
