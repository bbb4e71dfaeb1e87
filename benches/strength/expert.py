"""Holds `expert` against its targets: python3 benches/strength/expert.py PROGRAM EARLIER [PART ...]

EARLIER is a checkout of commit b16199c, built with `cargo build --release`. Its networks are
rivals, and its processor time for a solo game is the unit of time.
"""

import argparse
import csv
import json
import os
import random
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]

SEED = 2027
SEARCH = "expert:iterations=190"
STRONGEST = "expert:iterations=1000"
FACTIONS = ("barbarians", "japanese", "romans", "egyptians")

# Each has some rule beyond the values that training has met.
OUTSIDE = (
    "boat.places=3 clock.hours=11",
    "boat.places=5",
    "rounds=5",
    "rounds=2 clock.hours=16",
    "bed.price.red=14 bed.price.blue=3",
    "bag.green=26 drink.supply=6",
    "bed.tiles.cheap=3 bed.tiles.dear=1",
    "staff.hours=4",
    "boat.arrival=1",
    "goods.small.red=8 hall.sponsorship=4",
)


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
    earlier: Path

    def with_flags(self, *flags: str) -> "Arena":
        return Arena(self.program, [*self.flags, *flags], self.earlier)

    def earlier_expert(self, game: str) -> str:
        return f"expert:network={self.earlier / 'networks' / game}.net,depth=1,name=earlier"

    def play(self, games: int, *bots: str) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder) / "run"
            command = [self.program, "tournament", *self.flags, "--out", str(out)]
            command += ["--games", str(games), "--seed", str(SEED)]
            command += [word for bot in bots for word in ("--bot", bot)]
            before = processor_time()
            # No fit is found kept, so that each is timed.
            environment = {**os.environ, "INNSIGHT_CACHE": folder}
            subprocess.run(command, check=True, capture_output=True, env=environment)
            seconds = processor_time() - before
            name = bots[0].rpartition("name=")[2]
            row = rows_of(name, out / "summary.csv")[0]
            breakdown = rows_of(name, out / "breakdown.csv")
        return Result(row, breakdown, seconds / int(row["games"]))


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rows_of(bot: str, path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["bot"] == bot]


def show(what: str, measured: str, target: str = "", is_met: bool = True) -> None:
    print(f"| {what} | {measured} | {target}{'' if is_met else ': **not met**'} |", flush=True)


def show_wins(what: str, row: Row, target: float | None = None) -> None:
    rate, low, high = (100 * float(row[key]) for key in ("win_rate", "win_low", "win_high"))
    measured = f"{rate:.1f}% ({low:.1f} to {high:.1f}), {int(row['games']):,} games"
    show(what, measured, f"{target:g}%" if target else "", rate >= (target or 0))


def show_gold(what: str, row: Row, target: float | None = None) -> None:
    gold, low, high = (float(row[key]) for key in ("mean_score", "score_low", "score_high"))
    measured = f"{gold:.1f} gold ({low:.1f} to {high:.1f}), {int(row['games']):,} games"
    show(what, measured, f"{target:g}" if target else "", gold >= (target or 0))


def show_solo(
    arena: Arena, bot: str, games: int, gold: float | None = None, times: float | None = None
) -> None:
    """Plays `bot` alone, between two timings of the earlier program."""
    table = arena.with_flags("--table", "solo")
    earlier = Arena(str(arena.earlier / "target/release/innsight"), table.flags, arena.earlier)
    before = earlier.play(5_000, "expert").seconds_a_game
    result = table.play(games, bot)
    unit = (before + earlier.play(5_000, "expert").seconds_a_game) / 2
    show_gold(f"Solo, `{bot}`", result.row, gold)
    ratio = result.seconds_a_game / unit
    measured = f"{1000 * result.seconds_a_game:.3g} ms against {1000 * unit:.3g}: {ratio:.3g} times"
    show("Its time", measured, f"{times:g} times" if times else "", ratio <= (times or ratio))


def solo(arena: Arena) -> None:
    show_solo(arena, "expert:depth=1", 10_000)
    show_solo(arena, "expert", 20_000, gold=324, times=2.5)
    show_solo(arena, SEARCH, 2_500, gold=330, times=100)


def strongest(arena: Arena) -> None:
    show_solo(arena, STRONGEST, 800)
    show_wins(f"Mirror, `{SEARCH}` against the default", arena.play(600, SEARCH, "expert").row)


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


def mirror(arena: Arena) -> None:
    earlier = arena.earlier_expert("innkeeper")
    show_wins("Mirror, against the earlier network", arena.play(4_000, "expert", earlier).row, 66)
    # The earlier network was trained under this order alone.
    its_rules = arena.with_flags("--set=clock.late_order=last").play(4_000, "expert", earlier)
    show_wins("The same under `clock.late_order=last`", its_rules.row)
    rng = random.Random(SEED)
    values = plausible_values(arena)
    rates: dict[str, list[float]] = {"the earlier network": [], "`beds`": []}
    for _ in range(40):
        changes = [f"--set={key}={rng.choice(choices)}" for key, choices in values.items()]
        for found, rival in zip(rates.values(), (earlier, "beds"), strict=True):
            row = arena.with_flags(*changes).play(200, "expert", rival).row
            found.append(100 * float(row["win_rate"]))
    for (rival, found), target in zip(rates.items(), (70, 0), strict=True):
        mean = statistics.mean(found)
        error = 1.96 * statistics.stdev(found) / len(found) ** 0.5
        measured = f"{mean:.1f}% ±{error:.1f}, from {min(found):.0f}% to {max(found):.0f}%"
        what = f"Mirror, against {rival}: the mean of 40 plausible rulesets"
        show(what, measured, f"{target}%" if target else "", mean >= target)


def rivals(arena: Arena) -> None:
    for rival, games in (("beds", 2_000), ("mcts:iterations=100", 400), ("mcts", 120)):
        show_wins(f"Mirror, against `{rival}`", arena.play(games, "expert", rival).row)
    arena = arena.with_flags("--set=trader.handicap=0")
    traders = arena.with_flags("--table", "traders").play(2_000, "expert", "beds")
    for row in traders.breakdown:
        if row["by"] == "role":
            show_wins(f"As the {row['value'].title()}, against `beds`", row)
    for table in ("mirror", "traders"):
        field = arena.with_flags("--table", table, "--seats", "4", "--field", "beds")
        show_wins(f"{table.title()}, against three `beds`", field.play(1_200, "expert").row)


def innkeepers_surplus(arena: Arena, seats: int, games: int, bot: str) -> float:
    """The points by which the Innkeeper wins more than its share, against equal Traders."""
    table = arena.with_flags("--table", "traders", "--seats", str(seats))
    roles = {row["value"]: row for row in table.play(games, bot).breakdown if row["by"] == "role"}
    return 100 * (float(roles["innkeeper"]["win_rate"]) - 1 / seats)


def handicap(arena: Arena) -> None:
    for seats in range(2, 6):
        surplus = innkeepers_surplus(arena, seats, 2_000, "expert")
        what = f"The Innkeeper's wins beyond its share, {seats} seats"
        show(what, f"{surplus:+.1f} points", "within 5", abs(surplus) <= 5)
    rng = random.Random(SEED)
    values = plausible_values(arena)
    found = []
    for seats in (2, 3, 4, 5) * 8:
        changes = [f"--set={key}={rng.choice(choices)}" for key, choices in values.items()]
        found.append(innkeepers_surplus(arena.with_flags(*changes), seats, 2_000, "expert:depth=1"))
    worst = max(found, key=abs)
    measured = (
        f"{statistics.mean(found):+.1f} ±{statistics.stdev(found):.1f}, {worst:+.1f} at worst"
    )
    show("The same under 32 evenly drawn rulesets", measured, "within 5", abs(worst) <= 5)


def outside(arena: Arena) -> None:
    slowest = 0.0
    for changes in OUTSIDE:
        table = arena.with_flags(*(f"--set={change}" for change in changes.split()))
        unfitted = table.with_flags("--no-fit").play(600, "expert", "beds").row
        started = time.monotonic()
        fitted = table.play(600, "expert", "beds").row
        slowest = max(slowest, time.monotonic() - started)
        before = 100 * float(unfitted["win_rate"])
        show_wins(f"`{changes}`, against `beds` ({before:.0f}% unfitted)", fitted, 85)
    show("The slowest of those runs, with its fit", f"{slowest:.0f} s", "30 s", slowest <= 30)


def settlers(arena: Arena) -> None:
    table = arena.with_flags("--game", "settlers")
    duel = table.play(4_000, "expert", "economy")
    show_wins("Settlers, against `economy`", duel.row)
    for row in duel.breakdown:
        if row["by"] == "faction":
            show_wins(f"With the {row['value'].title()}", row, 80)
    show_wins(
        "Settlers, against a short search", table.play(300, "expert", "expert:iterations=40").row
    )
    earlier = arena.earlier_expert("settlers")
    show_wins("Settlers, against the earlier network", table.play(600, "expert", earlier).row)


def factions(arena: Arena) -> None:
    """Self-play by ever stronger players. Gaps that are the game's stay as they are."""
    table = arena.with_flags("--game", "settlers")
    players = (arena.earlier_expert("settlers"), "expert:depth=1", "expert", "expert:iterations=40")
    for bot, games in zip(players, (2_000, 2_000, 2_000, 800), strict=True):
        result = table.play(games, bot)
        rows = {row["value"]: row for row in result.breakdown if row["by"] == "faction"}
        shares = [
            f"{name.title()} {100 * float(rows[name]['win_rate']):.0f}%"
            f" ({float(rows[name]['mean_score']):.0f} points)"
            for name in FACTIONS
        ]
        show(f"Self-play of `{result.row['bot']}`, {games:,} games", ", ".join(shares))


PARTS: dict[str, Callable[[Arena], None]] = {
    part.__name__: part
    for part in (solo, strongest, mirror, rivals, handicap, outside, settlers, factions)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="an optimised build, such as target/release/innsight")
    parser.add_argument("earlier", type=Path, help="a built checkout of commit b16199c")
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} [default: all]")
    arguments = parser.parse_args()
    print("| `expert` | Measured | Target |\n|---|--:|--:|")
    for part in arguments.parts or PARTS:
        PARTS[part](Arena(arguments.program, [], arguments.earlier))


if __name__ == "__main__":
    main()
