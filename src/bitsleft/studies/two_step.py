"""The bits of an opener followed by the best second guess."""

import heapq
import math
import threading
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.arrays import Floats, Indices
from bitsleft.game.game import Position
from bitsleft.strategies.base import bits_of
from bitsleft.strategies.lookahead import most_bits
from bitsleft.work import Work

# Wider than what ties are rounded to, so that an opener which ties the last place is kept.
_MARGIN = 1e-8
# Openers go to the core a few at a time: enough to pay for a thread, few enough for Ctrl-C.
_PAIRS_IN_A_BLOCK = 500_000_000
_MOST_IN_A_BLOCK = 16
_LIKELY_SHARE = 0.99

_Valuer: TypeAlias = Callable[[Indices, float], Floats]
"""From openers and a bar to the bits of each, or to any number below the bar if they miss it."""


def two_step_bits(start: Position, openers: Indices, top: int, work: Work) -> dict[int, float]:
    """Return the exact two-step bits of some openers, among which are the best `top`."""
    # A user's rule is tabulated here, where that shows its progress and can be stopped.
    start.against(start.legal, work)
    if (bounds := start.game.colouring.bit_bounds) and start.game.vocabulary.familiar is None:
        value = _by_the_core(start, bounds)
        step = min(1 + _PAIRS_IN_A_BLOCK // start.pairs, _MOST_IN_A_BLOCK)
    else:
        value, step = _by_positions(start), 1
    best: list[float] = []
    found: dict[int, float] = {}
    lock = threading.Lock()

    def settle(block: Indices) -> None:
        bar = best[0] - _MARGIN if len(best) == top else -math.inf
        values = value(block, bar)
        with lock:
            for opener, bits in zip(block.tolist(), values.tolist(), strict=True):
                if bits >= bar:
                    found[opener] = bits
                    (heapq.heappush if len(best) < top else heapq.heappushpop)(best, bits)

    # The likely winners go first, so that the rest meet a high bar.
    order = openers[np.argsort(-bits_of(start, openers, work), kind="stable")]
    blocks = [order[first : first + step] for first in range(0, len(order), step)]
    work.map(settle, blocks, "Looking two guesses ahead")
    return found


def _by_the_core(start: Position, bounds: kernels.BitBounds) -> _Valuer:
    numbers, chances, mode = start.unranked.numbers, start.unranked.chances, start.game.mode
    exact = kernels.TwoStep(bounds, numbers, chances, mode).bits
    falling = np.argsort(-chances, kind="stable")
    likely = falling[: np.searchsorted(chances[falling].cumsum(), _LIKELY_SHARE) + 1]
    if 2 * len(likely) > len(numbers):
        return exact
    # Most of the words share a sliver of the chance. To be told whether the answer is one of them
    # can only lower the bits that two guesses leave, on average. So an opener leaves at least
    # `share` of what it leaves of the likely words alone, which are far quicker to score.
    share = float(chances[likely].sum())
    alone = chances[likely] / share
    rough = kernels.TwoStep(bounds, numbers[likely], alone, mode).bits
    entropy = -float((alone * np.log2(alone)).sum())

    def value(openers: Indices, bar: float) -> Floats:
        if bar == -math.inf:
            return exact(openers, bar)
        needed = entropy - (start.bits_left - bar) / share
        bits, open_ = np.full(len(openers), -math.inf), rough(openers, needed) >= needed
        bits[open_] = exact(openers[open_], bar)
        return bits

    return value


def _by_positions(start: Position) -> _Valuer:
    """Return the valuer for what the core does not know: a user's rule, or familiar words."""
    known: dict[bytes, float] = {}

    def second_bits(bucket: Position) -> float:
        # Openers that share letters share buckets. Outside normal mode they still differ in what
        # may be played next.
        if start.game.mode != "normal":
            return most_bits(bucket)
        if (key := bucket.unranked.numbers.tobytes()) not in known:
            known[key] = most_bits(bucket)
        return known[key]

    def value(word: str, bar: float) -> float:
        # Two guesses cannot tell more than all there is. Each bucket lowers that bound by the
        # bits that its best second guess leaves, and the last one makes it exact.
        bound = start.bits_left
        for bucket in sorted(start.split(word), key=lambda bucket: -bucket.remaining):
            if bucket.remaining <= 2 or bound < bar:
                break
            bound -= bucket.weight / start.weight * (bucket.bits_left - second_bits(bucket))
        return bound

    spell = start.game.lists.spell
    return lambda openers, bar: np.array([value(word, bar) for word in spell(openers)])
