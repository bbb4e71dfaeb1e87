"""Board-game strategy research with Monte Carlo search.

`innsight.env` has the PettingZoo environment, `innsight.openspiel` registers the games with
OpenSpiel, and `innsight.cluster` runs experiments on Ray. Bad input raises ValueError, and a
failure on the way RuntimeError.
"""

from innsight._batch import Batch, BatchStep
from innsight._bots import Turn
from innsight._native import Game
from innsight._questions import Findings, ask, audit, count
from innsight._records import ChanceNode, Decision, Evaluation, Outcome
from innsight._results import Results, TrainingData
from innsight._runs import bench, merge, report, run, tournament

__all__ = [
    "Batch",
    "BatchStep",
    "ChanceNode",
    "Decision",
    "Evaluation",
    "Findings",
    "Game",
    "Outcome",
    "Results",
    "TrainingData",
    "Turn",
    "ask",
    "audit",
    "bench",
    "count",
    "merge",
    "report",
    "run",
    "tournament",
]
