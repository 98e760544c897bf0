"""The bits of an opener followed by the best second guess."""

import heapq
import math
import threading

from bitsleft.core.arrays import Indices
from bitsleft.game.game import Position
from bitsleft.strategies.base import bits_of
from bitsleft.strategies.lookahead import most_bits
from bitsleft.work import Work

# Wider than what ties are rounded to, so that an opener which ties the last place is kept.
_MARGIN = 1e-8


def two_step_bits(position: Position, openers: Indices, top: int, work: Work) -> dict[int, float]:
    """Return the exact two-step bits of some openers, among which are the best `top`."""
    # A user's rule is tabulated here, where that shows its progress and can be stopped.
    position.against(position.legal, work)
    first_bits = dict(zip(openers.tolist(), bits_of(position, openers, work).tolist(), strict=True))
    best: list[float] = []
    lock = threading.Lock()
    known: dict[bytes, float] = {}

    def second_bits(bucket: Position) -> float:
        # Openers that share letters share buckets. Outside normal mode they still differ in what
        # may be played next.
        if position.game.mode != "normal":
            return most_bits(bucket)
        if (key := bucket.unranked.numbers.tobytes()) not in known:
            known[key] = most_bits(bucket)
        return known[key]

    def value(opener: int) -> float | None:
        # Two guesses cannot tell more than all there is. Each bucket lowers that bound by the
        # bits that its best second guess leaves, and the last one makes it exact.
        bound = position.bits_left
        buckets = position.split(position.game.lists.guesses[opener])
        for bucket in sorted(buckets, key=lambda bucket: -bucket.remaining):
            if bucket.remaining <= 2:
                break
            bound -= bucket.weight / position.weight * (bucket.bits_left - second_bits(bucket))
            if bound < (best[0] if len(best) == top else -math.inf) - _MARGIN:
                return None
        with lock:
            (heapq.heappush if len(best) < top else heapq.heappushpop)(best, bound)
        return bound

    # The likely winners go first, so that the rest meet a high bar.
    order = sorted(first_bits, key=lambda opener: -first_bits[opener])
    values = work.map(value, order, "Looking two guesses ahead")
    return {opener: bits for opener, bits in zip(order, values, strict=True) if bits is not None}
