"""How good any strategy can be: the argument from bits, the proof by counting, and a real score."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Indices
from bitsleft.game.game import Game, Position, variant
from bitsleft.priors.prior import named_prior
from bitsleft.results import Settings, Tabular
from bitsleft.strategies.base import TIE_DECIMALS, AnyStrategy, best_first
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.studies.lab.audit import chosen_guesses
from bitsleft.studies.simulation import simulate
from bitsleft.studies.two_step import two_step_bits
from bitsleft.work import Work

_GUESSES_IN_A_BLOCK = 256


@dataclass(frozen=True)
class Bounds(Tabular):
    """Three views of the least possible mean. Only `mean_lower_bound` is a proven floor."""

    bits_at_start: float
    two_step_opener: str
    two_step_bits: float
    """The most that two guesses tell, from any of the openers tried."""
    openers_tried: int
    bits_after_two: float
    estimate: float
    """Two guesses, and the stock curve's value of the bits that they leave."""
    counting_opener: str
    buckets: int
    total_lower_bound: int
    mean_lower_bound: float
    strategy: str
    first: str
    total: int
    mean: float
    """What the strategy scores, which the optimum cannot exceed."""
    settings: Settings

    def _records(self) -> Iterable[object]:
        means = (
            ("counting", self.mean_lower_bound),
            (self.strategy, self.mean),
            ("bits", self.estimate),
        )
        return ({"by": by, "mean": mean} for by, mean in means)


def bounds(
    game: Game,
    strategy: AnyStrategy = "expected-score",
    *,
    first: str | None = None,
    only: Iterable[str] | None = None,
    work: Work | None = None,
) -> Bounds:
    """Bound the least possible mean from the lists, with the answers equally likely.

    `only` names the openers to try for the most bits of two guesses, which is the slow part. The
    counting bound always covers every guess.
    """
    game.need_true_rule("The bound")
    game, work = variant(game, prior=named_prior("answers", game.lists)), work or Work()
    start, words = game.start, game.lists.guesses
    tried = start.legal if only is None else chosen_guesses(game.lists, only)
    played = simulate(game, strategy, first=first, work=work)

    two_step = two_step_bits(start, tried, 1, work)
    finalists, values = np.array(list(two_step)), np.array(list(two_step.values()))
    best = best_first(start, finalists, -values, 1)[0]
    left = round(max(start.bits_left - float(values[best]), 0.0), TIE_DECIMALS)

    # The second guess finds at most one answer of each bucket, and the rest take three or more.
    # So k buckets cost at least 3n − k, and one less if the opener can itself be the answer.
    buckets = _bucket_counts(start, work)
    totals = 3 * start.remaining - buckets - (start.chances_of(start.legal) > 0)
    cheapest = best_first(start, start.legal, totals.astype(float), 1)[0]

    return Bounds(
        bits_at_start=start.bits_left,
        two_step_opener=words[finalists[best]],
        two_step_bits=float(values[best]),
        openers_tried=len(tried),
        bits_after_two=left,
        estimate=2 + float(STOCK_CURVE(np.array(left))),
        counting_opener=words[cheapest],
        buckets=int(buckets[cheapest]),
        total_lower_bound=int(totals[cheapest]),
        mean_lower_bound=int(totals[cheapest]) / start.remaining,
        strategy=played.strategy,
        first=played.first,
        total=played.total,
        mean=played.mean,
        settings=game.settings,
    )


def _bucket_counts(start: Position, work: Work) -> Indices:
    chances = start.unranked.chances

    def count(first: int) -> Indices:
        block = start.against(start.legal[first : first + _GUESSES_IN_A_BLOCK])
        counts: Indices = np.count_nonzero(kernels.bucket_chances(block, chances), axis=1)
        return counts

    blocks = range(0, len(start.legal), _GUESSES_IN_A_BLOCK)
    return np.concatenate(work.map(count, blocks, "Counting buckets"))
