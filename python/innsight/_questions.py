"""Your own questions, and the search for what is broken."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from innsight import _native
from innsight._bots import Function, Functions
from innsight._results import Results
from innsight._runs import PathLike

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Findings:
    """What `ask`, `count` or `audit` found. Printing it gives the command's text."""

    text: str
    rows: list[dict[str, Any]]
    """One for each answer, count or finding, with the keys of the command's JSON."""
    warnings: list[str]
    folder: Path | None = None
    """An audit's page and saved games."""

    def table(self) -> pd.DataFrame:
        """The rows as a table."""
        # It is slow to import, which every start of the `innsight` command would pay for.
        import pandas as pd

        return pd.DataFrame(self.rows)

    def __str__(self) -> str:
        return self.text


class PlayerOptions(TypedDict, total=False):
    """The options of `ask` and `audit`. Each is the flag of the same name."""

    game: str | None
    table: str | None
    seats: int | None
    games: int | None
    seed: int | None
    rules: PathLike | None
    set: Mapping[str, object] | None
    threads: int | None
    no_fit: bool
    allow_external: bool
    verbose: bool


def _job(bot: str | Function | None, options: dict[str, object]) -> _native.Job:
    functions = Functions()
    specs = [] if bot is None else [functions.spec(bot)]
    return _native.Job.tournament(specs, functions.callbacks, options)


def _listed(lines: str | Sequence[str]) -> list[str]:
    return [lines] if isinstance(lines, str) else list(lines)


def ask(
    questions: str | Sequence[str],
    *,
    bot: str | Function | None = None,
    field: str | None = None,
    rulesets: int | str | None = None,
    **options: Unpack[PlayerOptions],
) -> Findings:
    """What it costs or gains to keep to a rule, or to each of several: "never smuggle"."""
    job = _job(bot, {"field": field, "rulesets": rulesets, **options})
    text, found = job.ask(_listed(questions))
    return Findings(text, found["answers"], found["warnings"])


def count(run: Results | PathLike, patterns: str | Sequence[str]) -> Findings:
    """How often the moves of a pattern, or of each of several, are made in a stored run."""
    text, found = _native.count(run.folder if isinstance(run, Results) else run, _listed(patterns))
    return Findings(text, found["counts"], found["warnings"])


def audit(
    *,
    bot: str | None = None,
    time: str | None = None,
    out: PathLike | None = None,
    **options: Unpack[PlayerOptions],
) -> Findings:
    """Looks for loops, limits, dominant and idle cards and moves, and uneven sides.

    It takes about `time`, such as "30s", or else two minutes.
    """
    text, found = _job(bot, {"out": out, **options}).audit(time)
    return Findings(text, found["findings"], found["warnings"], Path(found["folder"]))
