"""OpenSpiel's search against innsight's on the Innkeeper. Start it with `run-python`.

All get the same simulations for each decision, so the speed of the Python adapter plays no part.
OpenSpiel's C++ `MCTSBot` searches one imagined deal, with chance nodes in its tree.
"""

import argparse
import math
import tempfile
from typing import Any

import pyspiel

import innsight
from innsight.openspiel import OpenSpielGame, as_function

# OpenSpiel's rewards run from -1 to 1, so this is the constant of `uct` on twice the scale.
UCT_C = math.sqrt(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=50, help="for each decision")
    parser.add_argument("--games", type=int, default=20, help="against each rival")
    parser.add_argument("--rivals", nargs="+", default=["random", "uct", "mcts"])
    options = parser.parse_args()

    def search(game: OpenSpielGame, seed: int) -> Any:
        seed >>= 1  # It takes a signed 32-bit number.
        return pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=UCT_C,
            max_simulations=options.simulations,
            max_memory_mb=1000,
            solve=False,
            seed=seed,
            verbose=False,
        )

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
