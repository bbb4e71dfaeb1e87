"""Steps a second of the batch environment beside the PettingZoo one. Start it with `run-python`.

Both play uniformly random moves on one thread, and give the features and the mask at each step.
"""

import argparse
import random
import statistics
import time

import numpy as np

import innsight
from innsight.env import env


def pettingzoo_rate(game: str, seconds: float, seed: int) -> float:
    """It samples as PettingZoo's own benchmark does, which is faster than through its spaces."""
    table = env(game)
    rng = random.Random(seed)
    steps = 0
    started = time.process_time()
    while time.process_time() - started < seconds:
        table.reset(seed=rng.getrandbits(32))
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
                continue
            assert observation is not None
            table.step(rng.choice(np.flatnonzero(observation["action_mask"]).tolist()))
            steps += 1
    return steps / (time.process_time() - started)


def batch_rate(batch: innsight.Batch, seconds: float) -> float:
    steps = 0
    started = time.process_time()
    while time.process_time() - started < seconds:
        batch.step(batch.random_actions())
        steps += batch.size
    return steps / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["innkeeper", "settlers"])
    parser.add_argument("--size", type=int, default=1024, help="games in the batch")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="processor time of each timing")
    options = parser.parse_args()
    for game in options.games:
        # One batch for all the runs, so that they cover whole games and not only openings.
        batch = innsight.Batch(game, options.size, seed=1)
        alone: list[float] = []
        together: list[float] = []
        for seed in range(options.runs):
            alone.append(pettingzoo_rate(game, options.seconds, seed))
            together.append(batch_rate(batch, options.seconds))
        ratios = [fast / slow for fast, slow in zip(together, alone, strict=True)]
        print(
            f"{game}: PettingZoo {statistics.median(alone):,.0f} steps/s,"
            f" a batch of {batch.size:,} {statistics.median(together):,.0f} steps/s:"
            f" {statistics.median(ratios):.1f}x (runs: {min(ratios):.1f} to {max(ratios):.1f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
