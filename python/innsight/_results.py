"""A results folder, as pandas tables and NumPy arrays."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from innsight._native import Decisions

if TYPE_CHECKING:
    import pandas as pd

_NAMES = ("arm", "arm_a", "arm_b", "bot", "bot_a", "bot_b", "claim")
_LISTS = ("legal_moves", "legal_actions", "visit_shares")
# The files put an apostrophe before a name that a spreadsheet would run as a formula.
_GUARD = r"^'(?='*[=+@-])"


class TrainingData(NamedTuple):
    """Arrays with a row for each decision."""

    features: NDArray[np.int32]
    """What the seat saw, with a column for each of `Game.feature_names`."""
    masks: NDArray[np.bool_]
    """Its legal actions."""
    actions: NDArray[np.int64]
    """The one that it took."""
    scores: NDArray[np.float32]
    """Its final score."""
    wins: NDArray[np.float32]
    """Its share of the win."""
    seats: NDArray[np.int64]
    game_ids: NDArray[np.int64]
    arms: NDArray[np.object_]
    bots: NDArray[np.object_]


def _batches(decisions: Decisions, size: int) -> Iterator[TrainingData]:
    while columns := decisions.take(size):
        yield TrainingData(**columns)
    if warning := decisions.warning():
        warnings.warn(warning, stacklevel=2)


@dataclass(frozen=True)
class Results:
    """A finished run. Each table is read from the folder when it is asked for."""

    folder: Path
    answer: list[str]
    """The answer in sentences, followed by the warnings that go with it."""

    def table(self, name: str) -> pd.DataFrame:
        """Any CSV file of the folder, such as "contrasts" or "beds"."""
        # It is slow to import, which every start of the `innsight` command would pay for.
        import pandas as pd

        table = pd.read_csv(
            self.folder / f"{name}.csv",
            dtype=dict.fromkeys(_NAMES, str),
            keep_default_na=False,
            na_values=[""],
        )
        for column in table.columns.intersection(list(_NAMES)):
            table[column] = table[column].str.replace(_GUARD, "", regex=True)
        for column in table.columns.intersection(list(_LISTS)):
            table[column] = table[column].map(json.loads, na_action="ignore")
        return table

    def costs(self) -> pd.DataFrame:
        """Each bot's processor time, iterations and evaluations for a decision."""
        import pandas as pd

        manifest = json.loads((self.folder / "run.json").read_text(encoding="utf-8"))
        return pd.DataFrame(manifest.get("costs", []))

    def claims(self) -> pd.DataFrame:
        """Each claim of a study, with its range over the plausible rulesets."""
        return self.table("claims")

    def games(self) -> pd.DataFrame:
        """One row for each game and seat."""
        return self.table("games")

    def summary(self) -> pd.DataFrame:
        """One row for each arm and bot."""
        return self.table("summary")

    def comparisons(self) -> pd.DataFrame:
        """One row for each arm, pair of bots and metric."""
        return self.table("comparisons")

    def breakdown(self) -> pd.DataFrame:
        """One row for each arm, bot, and seat, role or faction."""
        return self.table("breakdown")

    def training_data(
        self, batch_size: int = 4096, bot: str | None = None
    ) -> Iterator[TrainingData]:
        """Every real choice of the run, or of one bot, in the order of play and a batch at a time.

        They are rebuilt from the stored moves, so the run needs no `record_decisions`. Games that
        were forfeited or cut off are left out.
        """
        if batch_size < 1:
            raise ValueError(f"batch_size must be 1 or more, not {batch_size}")
        if bot is not None and bot not in (names := list(self.summary().bot.unique())):
            raise ValueError(f"this run has no bot {bot!r}; it has {names}")
        return _batches(Decisions(self.folder, bot), batch_size)

    def decisions(self) -> pd.DataFrame:
        """One row for each decision, if the run had `record_decisions=True`."""
        return self.table("decisions")

    def __str__(self) -> str:
        return "\n".join(self.answer)
