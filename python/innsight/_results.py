"""A results folder, as pandas tables."""

import json
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

_NAMES = ("arm", "arm_a", "arm_b", "bot", "bot_a", "bot_b")
_LISTS = ("legal_moves", "legal_actions", "visit_shares")
# The files put an apostrophe before a name that a spreadsheet would run as a formula.
_GUARD = r"^'(?='*[=+@-])"


@dataclass(frozen=True)
class Results:
    """A finished run. Each table is read from the folder when it is asked for."""

    folder: Path
    answer: list[str]
    """The answer in sentences, followed by the warnings that go with it."""

    def table(self, name: str) -> pd.DataFrame:
        """Any CSV file of the folder, such as "contrasts" or "beds"."""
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

    def games(self) -> pd.DataFrame:
        """One row for each game and seat."""
        return self.table("games")

    def summary(self) -> pd.DataFrame:
        """One row for each arm and bot."""
        return self.table("summary")

    def comparisons(self) -> pd.DataFrame:
        """One row for each arm, pair of bots and metric."""
        return self.table("comparisons")

    def decisions(self) -> pd.DataFrame:
        """One row for each decision, if the run had `record_decisions=True`."""
        return self.table("decisions")

    def __str__(self) -> str:
        return "\n".join(self.answer)
