"""Tournaments and experiments."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict, Unpack

import numpy as np

from innsight import _native
from innsight._bots import Function, Functions
from innsight._results import Results

PathLike: TypeAlias = str | os.PathLike[str]
Experiment: TypeAlias = PathLike | Mapping[str, object]


class Design(TypedDict, total=False):
    """The options that decide which games are played. Each is the flag of the same name."""

    games: int | None
    seed: int | None
    seats: int | None
    rules: PathLike | None
    set: Mapping[str, object] | None
    rulesets: int | str | None
    record_decisions: bool
    no_fit: bool
    allow_external: bool


class Options(Design, total=False):
    """All the options. `sprt` is the test's margin, and `sensitivity` the joint sample's size."""

    threads: int | None
    out: PathLike | None
    force: bool
    no_moves: bool
    shard: tuple[int, int] | None
    sprt: float | None
    sensitivity: int | None
    verbose: bool


def run(experiment: Experiment = "bed-colours", **options: Unpack[Options]) -> Results:
    """Runs a shipped experiment, an experiment file, or a dict with the keys of such a file.

    In a dict, a function may stand wherever a bot does.
    """
    return Results(*job_for(experiment, Functions(), dict(options)).play())


def job_for(
    experiment: Experiment, functions: Functions, options: dict[str, object]
) -> _native.Job:
    if not isinstance(experiment, Mapping):
        return _native.Job.experiment(os.fspath(experiment), options)

    def plain(value: Any) -> object:
        if callable(value):
            return functions.spec(value)
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, np.generic | np.ndarray):
            return value.tolist()
        if isinstance(value, Mapping):
            return dict(value)
        if isinstance(value, range):
            return list(value)
        raise TypeError(f"an experiment cannot hold {value!r}")

    definition = json.dumps(dict(experiment), default=plain, allow_nan=False)
    return _native.Job.definition(definition, functions.callbacks, options)


def tournament(
    bots: Sequence[str | Function],
    *,
    game: str | None = None,
    table: str | None = None,
    field: str | Function | None = None,
    sweep: Mapping[str, Iterable[object]] | None = None,
    positions: PathLike | None = None,
    **options: Unpack[Options],
) -> Results:
    """Plays bot specs and functions against each other.

    A function goes by its `__name__`, and is called from several threads. If it raises or names
    an illegal move, it forfeits that game. With a `field`, each bot plays against that one instead.
    `sweep` repeats the tournament for each value of a rule: `{"bed.price.red": range(4, 8)}`.
    """
    functions = Functions()
    specs = _specs(bots, functions)
    setting = {
        "game": game,
        "table": table,
        "field": None if field is None else functions.spec(field),
        "sweep": {key: _listed(values) for key, values in (sweep or {}).items()},
        "positions": positions,
        **options,
    }
    return Results(*_native.Job.tournament(specs, functions.callbacks, setting).play())


class BenchOptions(TypedDict, total=False):
    """The options of `bench`. Each is the flag of the same name."""

    game: str | None
    table: str | None
    games: int | None
    seed: int | None
    rules: PathLike | None
    set: Mapping[str, object] | None
    positions: PathLike | None
    threads: int | None
    out: PathLike | None
    no_fit: bool
    allow_external: bool
    verbose: bool


def bench(
    bots: Sequence[str | Function],
    *,
    precision: float | None = None,
    **options: Unpack[BenchOptions],
) -> Results:
    """Rates bot specs and functions against the processor time of their moves.

    The folder has the chart, and the tables "curve" and "pairings".
    """
    functions = Functions()
    specs = _specs(bots, functions)
    job = _native.Job.tournament(specs, functions.callbacks, dict(options))
    return Results(*job.curve(precision))


def _specs(bots: Sequence[str | Function], functions: Functions) -> list[str]:
    if isinstance(bots, str):
        raise TypeError(f"bots must be a list, such as [{bots!r}, 'greedy']")
    return [functions.spec(bot) for bot in bots]


def _listed(values: Iterable[object]) -> str:
    """The values as `--sweep` takes them."""
    return values if isinstance(values, str) else ",".join(map(str, values))


def merge(shards: Sequence[PathLike], out: PathLike, *, force: bool = False) -> Results:
    """Joins the folders of all the shards of a run."""
    return Results(*_native.merge(shards, out, force))


def report(folder: PathLike, *, force: bool = False) -> Results:
    """Opens a results folder, rebuilding its statistics and its page from games.csv.

    `force` replaces them even if innsight did not write them, or they have been changed since.
    """
    return Results(*_native.report(folder, force))
