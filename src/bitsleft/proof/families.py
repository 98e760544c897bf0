"""Families of words that differ in one place, such as ?IGHT, and whether one forces a loss."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bitsleft.game.position import Position
from bitsleft.proof.search import Search

# A family is small, so nearly all are settled at once. These bound the look on odd lists.
_MOST_FAMILIES = 50
_BUDGET_EACH = 10_000_000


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


def losing_family(
    search: Search, left: int, first: str | None = None, deadline: float | None = None
) -> Family | None:
    """Return a family that no strategy is sure to tell apart in time, if one is quick to find.

    A strategy that wins on every answer wins on some of them, so such a family proves that there
    is no sure win. The whole search might take hours to get to it.
    """
    # A smaller family is won by trying its words in turn, even after a wasted first guess.
    least = max(2, left + (first is None))
    for _, family in zip(range(_MOST_FAMILIES), families(search.position, least), strict=False):
        if search.wins(family.words, first, _BUDGET_EACH, deadline=deadline) is False:
            return family
    return None
