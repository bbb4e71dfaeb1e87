"""Board-game strategy research with Monte Carlo search.

`innsight.env` has the PettingZoo environment, and `innsight.cluster` runs experiments on Ray.
Bad input raises ValueError, and a failure on the way RuntimeError.
"""

from innsight._native import Game
from innsight._results import Results
from innsight._runs import Turn, merge, report, run, tournament

__all__ = ["Game", "Results", "Turn", "merge", "report", "run", "tournament"]
