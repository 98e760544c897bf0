"""How a greedy strategy ends the games of a small position.

A sweep of openers meets tens of thousands of these, and many of them again and again.
"""

from collections import defaultdict
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from bitsleft.game.clues import Clue, pattern_text
from bitsleft.game.game import Game, Position
from bitsleft.strategies.greedy import Greedy
from bitsleft.work import Work

MOST_ANSWERS = 200
"""Of a small position. Each guess rules one out, so this also limits the depth of calls."""
_MOST_REMEMBERED = 30_000

Endings: TypeAlias = list[tuple[str, ...]]
"""For each possible answer, the guesses up to and including it."""
_Known: TypeAlias = dict[tuple[int, ...], Endings]
_KNOWN: WeakKeyDictionary[Game, dict[Greedy, _Known]] = WeakKeyDictionary()


def endings(position: Position, strategy: Greedy, work: Work) -> Endings:
    """Return the rest of every game from an unsolved position. The strategy runs no user's code."""
    game, spelt = position.game, position.game.lists.guesses
    # In normal mode such a strategy looks at the possible answers alone, however it came by them.
    is_normal = game.mode == "normal"
    known = _KNOWN.setdefault(game, {}).setdefault(strategy, {}) if is_normal else {}
    if len(known) > _MOST_REMEMBERED:
        known.clear()

    def play(here: Position, answers: tuple[int, ...]) -> Endings:
        work.check()
        guess, buckets = strategy.choose(here, work), defaultdict[int, list[int]](list)
        for answer, pattern in zip(answers, here.unranked_patterns(guess).tolist(), strict=True):
            buckets[pattern].append(answer)
        paths: Endings = []
        for pattern, bucket in buckets.items():
            if len(bucket) == 1:
                word = spelt[bucket[0]]
                paths.append((guess,) if word == guess else (guess, word))
                continue
            if (rest := known.get(left := tuple(bucket))) is None:
                clue = Clue(guess, pattern_text(pattern, len(guess)))
                rest = play(Position(game, (*here.clues, clue), np.array(left), here), left)
            paths += [(guess, *path) for path in rest]
        if is_normal:
            known[answers] = paths
        return paths

    if len(answers := tuple(position.unranked.numbers.tolist())) == 1:
        return [(spelt[answers[0]],)]
    return known.get(answers) or play(position, answers)
