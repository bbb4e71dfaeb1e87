"""Fits the Trader's fair handicap to the games that `games.rs` plays:

    cargo bench --bench handicap > games.jsonl
    python3 benches/handicap/fit.py < games.jsonl > crates/innkeeper/data/handicap.toml

Equal players win equal shares if the handicap is the quantile of the Innkeeper's lead that it
exceeds once in `seats` games. That quantile is modelled as a sum of products of ramps, which are
chosen by forward selection, as in multivariate adaptive regression splines (MARS).
"""

import json
import sys
from itertools import pairwise
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float32]
# A rule and the ends of a ramp, or a rule and the word that it may differ from.
Factor = tuple[str, int, int] | tuple[str, str]
Term = tuple[Factor, ...]

MAX_FACTORS = 3
MAX_TERMS = 1_000
TERMS_A_STEP = 40
# A term is added, and is later kept, if it is this many standard errors from zero.
T_TO_ADD = 3.6
T_TO_KEEP = 2.2
# The variance of a game's lead over the prior variance of a term's gold.
RIDGE = 60.0

HEADER = """\
# The Trader's fair handicap, as benches/handicap/fit.py fitted it to games of `expert`.
#
# It is the sum of the terms. Each is gold, times its factors. [RULE, LOW, HIGH] is how far the rule
# lies above LOW, up to HIGH; a list counts as its sum. [RULE, WORD] is 1 unless the rule is WORD.
#
# Stored games with `trader.handicap = "fair"` depend on these numbers.
rounds = 3
terms = ["""


def factors_of(key: str, values: list[object]) -> dict[Factor, Column]:
    """The whole range of a number and each of its steps, or else a word."""
    if isinstance(values[0], str | bool):
        words = np.array([str(value).lower() for value in values])
        names, counts = np.unique(words, return_counts=True)
        usual = str(names[counts.argmax()])
        return {(key, usual): (words != usual).astype(np.float32)}
    numbers = np.array([sum(value) if isinstance(value, list) else value for value in values])
    levels = [int(level) for level in np.unique(numbers)]
    ends = [(levels[0], levels[-1])]
    if len(levels) <= 5:
        ends += pairwise(levels)
    return {
        (key, low, high): (numbers.clip(low, high) - low).astype(np.float32) for low, high in ends
    }


class Model:
    """A ridge regression on some terms. Each is a row of `rows`, with a value for every game."""

    def __init__(self, factors: dict[Factor, Column]) -> None:
        self.factors = factors
        inputs = np.stack(list(factors.values()))
        self.inputs = inputs - inputs.mean(axis=1, keepdims=True)
        self.terms: list[Term] = [()]
        self.room = np.ones((MAX_TERMS, inputs.shape[1]), np.float32)

    @property
    def rows(self) -> Column:
        return self.room[: len(self.terms)]

    def precision(self) -> NDArray[np.float64]:
        # Single precision is exact for the sums of a few thousand games.
        parts = np.array_split(self.rows, 64, axis=1)
        ridge = RIDGE * np.diag([float(term != ()) for term in self.terms])
        return np.asarray(sum((part @ part.T for part in parts), ridge), np.float64)

    def solve(self, target: Column) -> NDArray[np.float64]:
        """Each term's gold."""
        return np.asarray(np.linalg.solve(self.precision(), self.rows @ target), np.float64)

    def residuals(self, target: Column) -> Column:
        return np.asarray(target - self.solve(target).astype(np.float32) @ self.rows, np.float32)

    def candidates(self, residuals: Column) -> list[Term]:
        """The products of a term and a factor that go with the residuals, best first."""
        places = [place for place, term in enumerate(self.terms) if len(term) < MAX_FACTORS]
        parents = self.rows[places]
        parents[1:] -= parents[1:].mean(axis=1, keepdims=True)
        spreads = np.sqrt(parents**2 @ self.inputs.T**2) * residuals.std()
        scores = np.abs(parents @ (self.inputs * residuals).T) / spreads
        pairs = sorted(np.argwhere(scores > T_TO_ADD).tolist(), key=lambda at: -scores[*at])
        factors = list(self.factors)
        products = ({*self.terms[places[term]], factors[factor]} for term, factor in pairs)
        return [tuple(sorted(product, key=str)) for product in products]

    def add(self, term: Term) -> None:
        """Adds `term` with all the products of some of its factors, which centring implies."""
        if term in self.terms:
            return
        for place in range(len(term)):
            self.add(term[:place] + term[place + 1 :])
        if len(self.terms) < MAX_TERMS:
            self.room[len(self.terms)] = np.prod([self.factors[factor] for factor in term], axis=0)
            self.terms.append(term)

    def prune(self, target: Column) -> None:
        """Backward elimination."""
        noise = self.residuals(target).std()
        precision, sums = self.precision(), self.rows @ target
        kept = list(range(len(self.terms)))
        while True:
            covariance = np.linalg.inv(precision[np.ix_(kept, kept)])
            t = np.abs(covariance @ sums[kept]) / np.sqrt(np.diag(covariance)) / noise
            weakest = 1 + int(t[1:].argmin())
            if t[weakest] > T_TO_KEEP:
                break
            del kept[weakest]
        self.room[: len(kept)] = self.room[kept]
        self.terms = [self.terms[place] for place in kept]

    def grow(self, target: Column) -> None:
        while True:
            before = len(self.terms)
            # Ramps of one rule say much the same, so a step takes one term for each set of rules.
            taken: set[frozenset[str]] = set()
            for term in self.candidates(self.residuals(target)):
                keys = frozenset(factor[0] for factor in term)
                is_new = term not in self.terms and keys not in taken
                if is_new and len(keys) == len(term) and len(taken) < TERMS_A_STEP:
                    taken.add(keys)
                    self.add(term)
            if len(self.terms) == before:
                return


def main() -> None:
    games = [json.loads(line) for line in sys.stdin]
    seats = np.array([game["seats"] for game in games])
    lead = np.array([game["lead"] for game in games], np.float32)
    factors = factors_of("seats", [game["seats"] for game in games])
    for key in games[0]["rules"]:
        factors |= factors_of(key, [game["rules"][key] for game in games])

    model = Model(factors)
    model.grow(lead)
    model.prune(lead)

    # The quantile lies z standard deviations above the mean, and those vary with the rules.
    deviation = np.abs(model.residuals(lead)) * np.sqrt(np.pi / 2)
    z = {count: NormalDist().inv_cdf(1 - 1 / count) for count in range(2, 6)}
    target = (lead + deviation * np.array([z[count] for count in seats])).astype(np.float32)
    model.grow(target)
    model.prune(target)
    for count in range(2, 5):
        model.add((("seats", count, count + 1),))

    # The lead is not quite normal, so each table's level is set by its own quantile.
    surplus = lead - (target - model.residuals(target))
    for count in z:
        target[seats == count] += np.quantile(surplus[seats == count], 1 - 1 / count)

    print(HEADER)
    for gold, term in zip(model.solve(target), model.terms, strict=True):
        print(f"  {json.dumps([round(float(gold), 4), *term])},")
    print("]")


if __name__ == "__main__":
    main()
