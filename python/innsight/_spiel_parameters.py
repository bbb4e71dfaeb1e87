"""A table and its rules as OpenSpiel's parameters.

OpenSpiel stores a state's game by its name, `innsight_innkeeper(players=3,set=…,table=…)`, and
loads it from that. So the parameters must say everything, and must survive that spelling.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from innsight._native import Game

DEFAULTS: dict[str, Any] = {"table": "", "players": 0, "set": ""}
"""Empty and 0 stand for the game's own default. `set` is percent-encoded KEY:VALUE;KEY:VALUE."""

# What OpenSpiel takes for its own in a name or a stored state, and what `set` itself does.
_RESERVED = re.compile(r"[,=()|\r\n;%]")


def table_of(name: str, parameters: Mapping[str, Any]) -> Game:
    """A game of the kind that `parameters` describe."""
    given = {**DEFAULTS, **parameters}
    changes = [change.partition(":") for change in given["set"].split(";") if change]
    return Game(
        name,
        table=given["table"] or None,
        seats=given["players"] or None,
        set={unquote(key): unquote(value) for key, _, value in changes},
    )


def parameters_of(table: Game) -> dict[str, Any]:
    """The parameters that describe `table`."""
    shipped = _shipped_rules(table.name)
    changes = [
        f"{_escaped(key)}:{_escaped(_spelled(value))}"
        for key, value in table.rules().items()
        if value != shipped.get(key)
    ]
    return {
        # A position names its table, if the game has several.
        "table": table.observe(0).get("table", ""),
        "players": table.seats,
        "set": ";".join(changes),
    }


@cache
def _shipped_rules(name: str) -> dict[str, Any]:
    return Game(name).rules()


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return "+".join(map(str, value)) or "[]"
    return str(value)


def _escaped(text: str) -> str:
    return _RESERVED.sub(lambda reserved: quote(reserved[0]), text)
