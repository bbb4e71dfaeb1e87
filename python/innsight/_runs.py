"""Tournaments and experiments."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypedDict, Unpack

from innsight import _native
from innsight._results import Results

PathLike: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True)
class Turn:
    """What a function that plays as a bot is given. It holds only what its seat may see."""

    seat: int
    view: dict[str, Any]
    """The position, with the keys of a position file."""
    features: list[int]
    """The same as numbers, named by `Game.feature_names`."""
    moves: list[str]
    """The legal moves. The function returns one of them."""
    actions: list[int]
    """Their numbers."""
    seed: int
    """A function that takes all its chance from this plays the same games in every run."""


Function: TypeAlias = Callable[[Turn], str]


class Design(TypedDict, total=False):
    """The options that decide which games are played. Each is the flag of the same name."""

    games: int | None
    seed: int | None
    rules: PathLike | None
    set: Mapping[str, object] | None
    record_decisions: bool
    allow_external: bool


class Options(Design, total=False):
    """All the options. `sprt` is the test's margin, and `sensitivity` the joint sample's size."""

    threads: int | None
    out: PathLike | None
    force: bool
    shard: tuple[int, int] | None
    sprt: float | None
    sensitivity: int | None
    verbose: bool


def run(experiment: PathLike = "bed-colours", **options: Unpack[Options]) -> Results:
    """Runs a shipped experiment or an experiment file."""
    return Results(*_native.Job.experiment(os.fspath(experiment), dict(options)).play())


def tournament(
    bots: Sequence[str | Function],
    *,
    game: str | None = None,
    table: str | None = None,
    seats: int | None = None,
    **options: Unpack[Options],
) -> Results:
    """Plays bot specs and functions against each other.

    A function goes by its `__name__`, and is called from several threads. If it raises or names
    an illegal move, it forfeits that game.
    """
    if isinstance(bots, str):
        raise TypeError(f"bots must be a list, such as [{bots!r}, 'greedy']")
    specs: list[str] = []
    functions: list[Callable[[str], str]] = []
    for bot in bots:
        if callable(bot):
            functions.append(_taking_json(bot))
            name = getattr(bot, "__name__", type(bot).__name__)
            specs.append(f'python:function={len(functions)},name="{name}"')
        else:
            specs.append(bot)
    setting = {"game": game, "table": table, "seats": seats, **options}
    return Results(*_native.Job.tournament(specs, functions, setting).play())


def _taking_json(function: Function) -> Callable[[str], str]:
    return lambda request: function(Turn(**json.loads(request)))


def merge(shards: Sequence[PathLike], out: PathLike, *, force: bool = False) -> Results:
    """Joins the folders of all the shards of a run."""
    return Results(*_native.merge(shards, out, force))


def report(folder: PathLike) -> Results:
    """Opens a results folder, rebuilding its statistics and its page from games.csv."""
    return Results(*_native.report(folder))
