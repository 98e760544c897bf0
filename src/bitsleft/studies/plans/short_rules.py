"""A few lines that do nearly what a sheet does. The first line that fits the colours is played."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.rules import GREEN, GREY, YELLOW, capitals

_MOST_LINES = 6
_RULES_KEPT = 30


class ShortRule(NamedTuple):
    """Its lines, each a condition and a column, and the line that each pattern takes."""

    lines: tuple[tuple[str, int], ...]
    taken: Indices
    total: float


def short_rule(opener: str, patterns: Sequence[str], costs: Floats, worth: float) -> ShortRule:
    """Return the best rule that a beam search finds. A line must save `worth` to be learnt.

    `costs` has a row for each pattern, and a column for each word that the rule may name.
    """
    names, masks = zip(*_conditions(opener, patterns), strict=True)
    fits = np.array(masks)

    def finished(lines: tuple[tuple[str, int], ...], taken: Indices, so_far: float) -> ShortRule:
        rest = costs[taken == len(lines)].sum(axis=0)
        return ShortRule((*lines, ("otherwise", int(rest.argmin()))), taken, so_far + rest.min())

    def longer(rule: ShortRule) -> Iterator[ShortRule]:
        lines = rule.lines[:-1]
        left = rule.taken == len(lines)
        so_far, caught = rule.total - costs[left, rule.lines[-1][1]].sum(), fits & left
        sums = (caught[:, :, None] * costs).sum(axis=1)
        rests = (costs[left].sum(axis=0) - sums).min(axis=1)
        useful = np.flatnonzero(caught.any(axis=1) & (caught != left).any(axis=1))
        for n in useful[np.argsort((sums.min(axis=1) + rests)[useful], kind="stable")[:8]]:
            line = (names[n], int(sums[n].argmin()))
            yield finished((*lines, line), rule.taken + (left & ~fits[n]), so_far + sums[n].min())

    best = finished((), np.zeros(len(patterns), np.int64), 0)
    rules = [best]
    for _ in range(_MOST_LINES - 1):
        found = sorted((one for rule in rules for one in longer(rule)), key=lambda one: one.total)
        # Of the rules that leave the same patterns to later lines, only the best can come first.
        by_rest: dict[bytes, ShortRule] = {}
        for rule in found:
            by_rest.setdefault((rule.taken == len(rule.lines) - 1).tobytes(), rule)
        rules = [*by_rest.values()][:_RULES_KEPT]
        best = min([best, *rules[:1]], key=lambda one: one.total + worth * len(one.lines))
    return best


def _conditions(opener: str, patterns: Sequence[str]) -> Iterator[tuple[str, Mask]]:
    """Yield what a player can see at a glance, the plainest first."""
    tiles = np.array([list(pattern) for pattern in patterns])
    coloured, green = tiles != GREY, tiles == GREEN
    letters = [
        capitals(letter) + f" in place {place}" * (opener.count(letter) > 1)
        for place, letter in enumerate(opener, 1)
    ]
    yield "no colours", ~coloured.any(axis=1)
    for place, letter in enumerate(letters):
        yield f"a green {letter}", green[:, place]
        yield f"a yellow {letter}", tiles[:, place] == YELLOW
        yield f"a coloured {letter}", coloured[:, place]
        yield f"a grey {letter}", ~coloured[:, place]
    yield "any green", green.any(axis=1)
    for count in range(2, len(opener)):
        yield f"{count} or more colours", coloured.sum(axis=1) >= count
    for (one, first), (other, second) in combinations(enumerate(letters), 2):
        yield f"{first} and {second} both coloured", coloured[:, one] & coloured[:, other]
