"""A tree of the search's own, played out by the plain rules before anything is claimed for it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from bitsleft import rules
from bitsleft.core.arrays import Indices
from bitsleft.errors import ProofError
from bitsleft.game.game import Position
from bitsleft.proof.trees.tree import Tree


def game_lengths(tree: Tree, position: Position) -> Indices:
    """Return the guesses that a tree takes for each of `position.unranked`."""
    game, words = position.game, position.unranked.words
    lengths: dict[str, int] = {}
    limited = game.mode != "normal"

    def play(node: Tree, answers: Sequence[str], clues: list[tuple[str, str]]) -> None:
        guess, buckets = node.guess, defaultdict(list)
        # A word that fits every clue is legal in any mode.
        if guess not in answers and (
            guess not in game.lists.index
            or (limited and any(rules.objection(game.mode, guess, *clue) for clue in clues))
        ):
            raise ProofError(f"its strategy plays {guess!r} where that is illegal")
        for answer in answers:
            if answer == guess:
                lengths[answer] = len(clues) + 1 - len(position.clues)
            else:
                buckets[rules.pattern(guess, answer)].append(answer)
        for pattern, bucket in buckets.items():
            if pattern not in node.branches:
                raise ProofError(f"its strategy never finds {bucket[0]!r}")
            play(node.branches[pattern], bucket, [*clues, (guess, pattern)])

    play(tree, words, [(clue.guess, clue.pattern) for clue in position.clues])
    return np.array([lengths[word] for word in words], np.int64)
