"""Measures innsight's plain UCT beside OpenSpiel's and three Rust crates'. Start it with `run`."""

import argparse
import math
import statistics
import subprocess
import time
from collections.abc import Sequence

import pyspiel

# OpenSpiel's rewards run from -1 to 1, so this is innsight's constant on twice the scale.
UCT_C = math.sqrt(2)
CRATES = ("treant", "mcts", "mocats")
# Our search is over so soon that one timing of it would be mostly noise.
REPEATS = 4
Z95 = statistics.NormalDist().inv_cdf(0.975)


class Searchers:
    """Asks any of the searchers for a move, on one thread."""

    def __init__(self, harness: "subprocess.Popen[str]") -> None:
        assert harness.stdin and harness.stdout
        self.requests, self.replies = harness.stdin, harness.stdout

    def ask(
        self, searcher: str, game: str, budget: str, seed: int, columns: Sequence[int] = ()
    ) -> tuple[int, float]:
        """The move, and the processor seconds from making the tree to freeing it."""
        if searcher == "OpenSpiel":
            return ask_open_spiel(game, budget, seed, columns)
        print(searcher, game, budget, seed, *columns, file=self.requests, flush=True)
        move, seconds = self.replies.readline().split()
        return int(move), float(seconds)


def ask_open_spiel(name: str, budget: str, seed: int, columns: Sequence[int]) -> tuple[int, float]:
    game = pyspiel.load_game(name.replace("-", "_"))
    state = game.new_initial_state()
    for column in columns:
        state.apply_action(column)
    timed = budget.endswith("ms")
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=UCT_C,
        max_simulations=10**9 if timed else int(budget),
        max_memory_mb=10_000,
        solve=False,
        seed=seed,
        verbose=False,
        max_wall_clock_time=float(budget.removesuffix("ms")) / 1000 if timed else -1,
    )
    started = time.thread_time()
    move = bot.step(state)
    return move, time.thread_time() - started


def check_adapters(searchers: Searchers) -> None:
    """A searcher that was wired up wrongly would be fast for nothing."""
    for searcher in ("innsight", "OpenSpiel", *CRATES):
        for columns, answer in (([1, 6, 1, 6, 1, 5], 1), ([2, 6, 2, 5, 2], 2)):
            move, _ = searchers.ask(searcher, "connect-four", "3000", 1, columns)
            if move != answer:
                raise SystemExit(f"{searcher} misses a win or a block after {columns}")


def median_interval(values: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the median, from the order statistics."""
    ordered = sorted(values)
    outside = max(0, math.floor((len(ordered) - Z95 * math.sqrt(len(ordered))) / 2))
    return ordered[outside], ordered[-1 - outside]


def speed(
    searchers: Searchers, game: str, peers: Sequence[str], iterations: int, runs: int
) -> None:
    """Each of a peer's timings is set against ours just before and just after it, so that a
    change in the machine's speed cancels."""

    def seconds(name: str, seed: int) -> float:
        repeats = REPEATS if name == "innsight" else 1
        return statistics.mean(
            searchers.ask(name, game, str(iterations), seed * REPEATS + n)[1]
            for n in range(repeats)
        )

    own = [seconds("innsight", 0)]
    ratios: dict[str, list[float]] = {name: [] for name in peers}
    for seed in range(1, runs + 1):
        for name in peers:
            theirs = seconds(name, seed)
            own.append(seconds("innsight", seed))
            ratios[name].append(theirs / statistics.mean(own[-2:]))
    print(f"\n{game}, {iterations:,} iterations, medians of {runs} runs with 95% intervals")
    print(f"  innsight: {iterations / statistics.median(own):,.0f} iterations/s")
    for name, found in ratios.items():
        low, high = median_interval(found)
        median = statistics.median(found)
        print(f"  {median:.1f} times {name} ({low:.1f} to {high:.1f})", flush=True)


def duel(searchers: Searchers, budget: str, games: int) -> None:
    """Connect Four against OpenSpiel, taking turns to start. A draw is half a point."""
    points, spent = [], {"innsight": 0.0, "OpenSpiel": 0.0}
    for number in range(games):
        state, own = pyspiel.load_game("connect_four").new_initial_state(), number % 2
        while not state.is_terminal():
            name, played = (
                "innsight" if state.current_player() == own else "OpenSpiel",
                state.history(),
            )
            move, seconds = searchers.ask(
                name, "connect-four", budget, 42 * number + len(played), played
            )
            spent[name] += seconds
            state.apply_action(move)
        points.append(50 + 50 * state.returns()[own])
    mean, half = statistics.mean(points), Z95 * statistics.stdev(points) / math.sqrt(games)
    print(
        f"\nAt {budget} a move, innsight scores {mean:.1f}% ({mean - half:.1f} to"
        f" {min(mean + half, 100):.1f}) against OpenSpiel in {games:,} games,"
        f" thinking for {spent['innsight']:.1f} s against {spent['OpenSpiel']:.1f} s.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/peers/run", description=__doc__)
    parser.add_argument("harness", help=argparse.SUPPRESS)
    parser.add_argument("--iterations", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=21, help="timings of each searcher")
    parser.add_argument("--games", type=int, default=1000, help="games in each duel, or 0")
    options = parser.parse_args()
    pipe = subprocess.PIPE
    with subprocess.Popen([options.harness], stdin=pipe, stdout=pipe, text=True) as harness:
        searchers = Searchers(harness)
        check_adapters(searchers)
        for iterations in options.iterations:
            speed(searchers, "connect-four", ("OpenSpiel", *CRATES), iterations, options.runs)
            speed(searchers, "pig", ("OpenSpiel",), iterations, options.runs)
        if options.games > 1:
            duel(searchers, "1000", options.games)
            duel(searchers, "4ms", options.games)


if __name__ == "__main__":
    main()
