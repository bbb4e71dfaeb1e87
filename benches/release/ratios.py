"""Times two builds of innsight in turn, and prints how much faster the second is."""

import argparse
import json
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Callable

Cost = Callable[[str], float]


def processor_time(arguments: str) -> Cost:
    """The processor seconds that a program takes over a run."""

    def cost(program: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.TemporaryDirectory() as folder:
            command = [program, *arguments.split(), "--threads", "1", "--out", folder]
            subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return cost


def time_for_one(game: str, rate: str) -> Cost:
    """The seconds for one playout or iteration, by the program's own `bench`."""

    def cost(program: str) -> float:
        arguments = f"bench --game {game} --iterations 10k --threads 1 --format json"
        out = subprocess.run([program, *arguments.split()], check=True, capture_output=True).stdout
        return 1 / float(json.loads(out)[rate])

    return cost


WORK: dict[str, Cost] = {
    "Innkeeper playouts": time_for_one("innkeeper", "playouts_per_second"),
    "Innkeeper plain UCT": time_for_one("innkeeper", "iterations_per_second"),
    "Connect Four plain UCT": time_for_one("connect-four", "iterations_per_second"),
    "Settlers playouts": time_for_one("settlers", "playouts_per_second"),
    "beds games": processor_time("tournament --bot beds --bot beds --games 6000 --seed 1"),
    "mcts games": processor_time("tournament --bot mcts --bot mcts --games 2 --seed 1"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released")
    parser.add_argument("present")
    parser.add_argument("--turns", type=int, default=7)
    parser.add_argument("--main-job", action="store_true", help="time `innsight run` too, once")
    options = parser.parse_args()
    for name, cost in WORK.items():
        ratios = [cost(options.released) / cost(options.present) for _ in range(options.turns)]
        print(f"{statistics.median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})  {name}")
    if options.main_job:
        released, present = map(processor_time("run"), [options.released, options.present])
        print(f"{released / present:.2f}x ({released:.0f} s, then {present:.0f} s)  the main job")


if __name__ == "__main__":
    main()
