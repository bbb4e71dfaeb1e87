"""Holds `expert` against its targets: python3 benches/strength/expert.py PROGRAM [PART ...]

Rivals play at revision 1, with their released defaults. Times are processor time for one seat in
one game, on one thread, and a search gets the iterations that fit in the time of `mcts`.
"""

import argparse
import csv
import json
import random
import resource
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]

SEED = 2027
MCTS = "mcts:revision=1"
MCTS_100 = "mcts:revision=1,iterations=100"
BEDS = "beds:revision=1"
PILOT_ITERATIONS = 200
# The share of the time that a search aims to use, since times wander.
HEADROOM = 0.95


@dataclass
class Result:
    """A tournament, as its first bot fared."""

    row: Row
    breakdown: list[Row]
    seconds_a_game: float


@dataclass
class Arena:
    program: str
    flags: list[str]

    def with_flags(self, *flags: str) -> "Arena":
        return Arena(self.program, [*self.flags, *flags])

    def play(self, games: int, *bots: str) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "run"
            command = [self.program, "tournament", *self.flags, "--out", str(out)]
            command += ["--games", str(games), "--seed", str(SEED), "--threads", "1"]
            command += [word for bot in bots for word in ("--bot", bot)]
            before = processor_time()
            subprocess.run(command, check=True, capture_output=True)
            seconds = processor_time() - before
            row = rows_of(bots[0], out / "summary.csv")[0]
            breakdown = rows_of(bots[0], out / "breakdown.csv")
        return Result(row, breakdown, seconds / int(row["games"]))


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rows_of(bot: str, path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["bot"] == bot]


def show(what: str, measured: str, target: str, is_met: bool) -> None:
    print(f"| {what} | {measured} | {target}{'' if is_met else ': **not met**'} |", flush=True)


def show_wins(what: str, row: Row, target: float) -> None:
    rate, low, high = (100 * float(row[key]) for key in ("win_rate", "win_low", "win_high"))
    measured = f"{rate:.1f}% ({low:.1f} to {high:.1f}), {int(row['games']):,} games"
    show(what, measured, f"{target:.3g}%", rate >= target)


def show_gold(what: str, row: Row, target: float) -> None:
    gold, low, high = (float(row[key]) for key in ("mean_score", "score_low", "score_high"))
    measured = f"{gold:.1f} gold ({low:.1f} to {high:.1f}), {int(row['games']):,} games"
    show(what, measured, f"{target:g}", gold >= target)


def show_time(what: str, seconds: float, rival: float, times_faster: int) -> None:
    measured = f"{1000 * seconds:.3g} ms against {1000 * rival:.3g}: {rival / seconds:.3g} times"
    show(what, measured, f"{times_faster} times as fast", rival >= times_faster * seconds)


def searcher(pilot_seconds: float, seconds: float) -> str:
    """The search that takes at most `seconds` a game, judging by a pilot's time."""
    iterations = HEADROOM * PILOT_ITERATIONS * seconds / pilot_seconds
    return f"expert:iterations={int(iterations) // 10 * 10}"


def solo(arena: Arena) -> None:
    table = arena.with_flags("--table", "solo")
    expert = table.play(10_000, "expert")
    show_gold("Solo", expert.row, 305)
    rival = table.play(150, MCTS_100).seconds_a_game
    show_time("Its time, beside `mcts:iterations=100`", expert.seconds_a_game, rival, 50)

    budget = table.play(15, MCTS).seconds_a_game
    pilot = table.play(30, f"expert:iterations={PILOT_ITERATIONS}").seconds_a_game
    bot = searcher(pilot, budget)
    search = table.play(400, bot)
    show_gold(f"Solo, `{bot}`", search.row, 325)
    show_time("Its time, beside `mcts`", search.seconds_a_game, budget, 1)


def time_without_search(table: Arena) -> float:
    return table.play(1_000, "expert", "expert:iterations=0").seconds_a_game / 2


def mirror(arena: Arena) -> None:
    show_wins("Mirror, against `mcts:iterations=100`", arena.play(400, "expert", MCTS_100).row, 75)
    duel = arena.play(400, "expert", MCTS)
    show_wins("Mirror, against `mcts`", duel.row, 60)
    alone = time_without_search(arena)
    show_time("Its time, beside `mcts`", alone, duel.seconds_a_game - alone, 300)


def duel_with_search(table: Arena, what: str, target: float) -> None:
    alone = time_without_search(table)
    budget = table.play(20, "expert", MCTS).seconds_a_game - alone
    pilot = table.play(20, f"expert:iterations={PILOT_ITERATIONS}", "expert").seconds_a_game
    bot = searcher(pilot - alone, budget)
    search = table.play(100, bot, MCTS)
    show_wins(f"{what}, `{bot}` against `mcts`", search.row, target)
    show_time("Its time, beside `mcts`", search.seconds_a_game - budget, budget, 1)


def mirror_search(arena: Arena) -> None:
    duel_with_search(arena, "Mirror", 85)


def plausible_values(arena: Arena) -> dict[str, list[str]]:
    """The values that each assumed or inferred rule may have, as `--set` takes them."""
    command = [arena.program, "rules", "--format", "json"]
    rules = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    values = {}
    for rule in rules:
        plausible = rule["range"]
        if rule["provenance"] not in ("assumed", "inferred") or not plausible:
            continue
        low, is_range, high = plausible.partition("..")
        numbers = map(str, range(int(low), int(high) + 1)) if is_range else None
        values[rule["key"]] = list(numbers or plausible.split(" | "))
    return values


def breadth(arena: Arena) -> None:
    rng = random.Random(SEED)
    values = plausible_values(arena)
    rows = []
    for _ in range(20):
        changes = [f"--set={key}={rng.choice(choices)}" for key, choices in values.items()]
        rows.append(arena.with_flags(*changes).play(400, "expert", BEDS).row)
    worst = min(rows, key=lambda row: float(row["win_rate"]))
    show_wins("The worst of 20 plausible rulesets, against `beds`", worst, 70)
    passed = sum(float(row["win_rate"]) >= 0.7 for row in rows)
    show("Those in which it wins 70%", str(passed), "20", passed == len(rows))

    traders = arena.with_flags("--table", "traders").play(2_000, "expert", BEDS)
    for row in traders.breakdown:
        if row["by"] == "role":
            show_wins(f"As the {row['value'].title()}, against `beds`", row, 70)
    for table in ("mirror", "traders"):
        for seats in (3, 4):
            field = arena.with_flags("--table", table, "--seats", str(seats), "--field", BEDS)
            what = f"{table.title()}, {seats} seats, the others `beds`"
            show_wins(what, field.play(1_200, "expert").row, 140 / seats)


def settlers(arena: Arena) -> None:
    table = arena.with_flags("--game", "settlers")
    show_wins("Settlers, against `economy`", table.play(2_000, "expert", "economy").row, 75)
    duel_with_search(table, "Settlers", 65)


PARTS: dict[str, Callable[[Arena], None]] = {
    "solo": solo,
    "mirror": mirror,
    "mirror-search": mirror_search,
    "breadth": breadth,
    "settlers": settlers,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="an optimised build, such as target/release/innsight")
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} [default: all]")
    arguments = parser.parse_args()
    print("| `expert` | Measured | Target |\n|---|--:|--:|")
    for part in arguments.parts or PARTS:
        PARTS[part](Arena(arguments.program, []))


if __name__ == "__main__":
    main()
