"""Families of words that differ in one place, such as ?IGHT, and whether one forces a loss."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.core.kernels import Coloured, largest_buckets
from bitsleft.game.game import Position
from bitsleft.proof.exact.search import Search

# A family is small, so nearly all are settled at once. These bound the look on odd lists.
_MOST_FAMILIES = 50
_BUDGET_EACH = 10_000_000
_MOST_TO_BREAK_UP = 500


@dataclass(frozen=True)
class Family:
    """The possible answers that fit a template, in which `?` stands for any letter."""

    template: str
    words: tuple[str, ...]


def families(position: Position, least: int) -> Iterator[Family]:
    """Yield the families of at least `least` possible answers, the largest first."""
    codes, lists = position.unranked.codes, position.game.lists
    found = []
    for place in range(lists.length):
        rest = np.delete(codes, place, axis=1)
        order = np.lexsort(rest.T)
        changes = np.flatnonzero(np.diff(rest[order], axis=0).any(axis=1)) + 1
        edges = np.concatenate([[0], changes, [len(order)]])
        for run in np.flatnonzero(np.diff(edges) >= least).tolist():
            found.append((place, position.unranked.numbers[order[edges[run] : edges[run + 1]]]))
    for place, members in sorted(found, key=lambda family: -len(family[1])):
        words = lists.spell(members)
        yield Family(f"{words[0][:place]}?{words[0][place + 1 :]}", words)


def by_breaking_families(position: Position, deadline: float) -> Indices:
    """Return the legal guesses, first those that leave the least of the large families together.

    Where a sure win is hard to come by, it is the families that lose games. The guesses with the
    least floors then have none, and many of these do.
    """
    lists, legal = position.game.lists, position.legal
    codes, together = lists.codes[legal], np.zeros(len(legal))
    for family in islice(families(position, 3), _MOST_TO_BREAK_UP):
        if time.monotonic() >= deadline:
            break
        words = lists.codes[lists.indices(family.words)]
        together += largest_buckets(Coloured(codes, words)) ** 3.0
    order: Indices = legal[np.argsort(together, kind="stable")]
    return order


def losing_family(
    search: Search, left: int, first: str | None = None, deadline: float | None = None
) -> Family | None:
    """Return a family that no strategy is sure to tell apart in time, if one is quick to find.

    A strategy that wins on every answer wins on some of them, so such a family proves that there
    is no sure win. The whole search might take hours to get to it.
    """
    if not search.parts_are_easier:
        return None
    # A smaller family is won by trying its words in turn, even after a wasted first guess.
    least = max(2, left + (first is None))
    for family in islice(families(search.position, least), _MOST_FAMILIES):
        if search.wins(family.words, first, _BUDGET_EACH, deadline=deadline) is False:
            return family
    return None


def losing_part(
    search: Search, family: Family, first: str | None, deadline: float
) -> tuple[str, ...]:
    """Return a part of a losing family that still loses, and so has a far shorter proof."""
    words = family.words
    for word in family.words:
        rest = tuple(other for other in words if other != word)
        if rest and search.wins(rest, first, _BUDGET_EACH, deadline=deadline) is False:
            words = rest
    return words
