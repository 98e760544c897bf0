"""A complete strategy after an opening that takes no search, and the parts that need one."""

import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bitsleft import rules
from bitsleft.game.game import Position
from bitsleft.proof.exact.search import tie_ranks
from bitsleft.proof.solving.in_hand import InHand
from bitsleft.proof.solving.solution import Solution
from bitsleft.proof.trees.tree import Tree


@dataclass
class Part:
    """A position before the last word, whose strategy in the sketch may not be the best."""

    answer: str
    """Any one of its own, which tells its clues."""
    size: int
    lead_cost: float
    """What its answers pay for the words before the last."""
    siblings: dict[str, Tree]
    pattern: str
    """Its strategy is `siblings[pattern]`."""
    least_cost: float
    least_worst: int
    """These count from the start of the opening."""
    doubt: float | None = None
    """Once it is proven, what the rounding of the weights may hide."""
    searched: bool = False


class Sketch:
    """Plays the opening, and then always the likeliest answer.

    After the opening the next guess wins one game of a bucket at best, and every other game takes
    two. Where the sketch does that well it is optimal, and the position is settled with no search.
    """

    def __init__(self, in_hand: InHand, opening: tuple[str, ...]) -> None:
        self._position = position = in_hand.position
        self._opening, self._loss_penalty = opening, in_hand.loss_penalty
        self._left = math.inf if position.guesses_left is None else position.guesses_left
        self.parts: list[Part] = []
        self.settled_cost, self.settled_worst = 0.0, 0
        """Of all the games outside `parts`."""

        answers = position.unranked
        self._weights = dict(zip(answers.words, answers.weights.tolist(), strict=True))
        order = np.lexsort((tie_ranks(position.game)[answers.numbers], -answers.weights))
        self.tree = self._lead(position.game.lists.spell(answers.numbers[order]), 0)

    def position_of(self, part: Part) -> Position:
        """Return a part's position, which is too large to keep for them all."""
        position = self._position
        for word in self._opening[:-1]:
            position = position.play(position.clue_for(word, [part.answer]))
        return position

    def take(self, part: Part, solution: Solution) -> None:
        """Put in the strategy and the bounds that a search of a part has found."""
        tree = solution.fallback.tree if solution.fallback else solution.tree
        assert tree, "a search that is stopped still has a complete strategy"
        part.siblings[part.pattern], part.searched = tree, True
        lower, worst = solution.cost_lower_bound or 0, solution.worst_lower_bound or 1
        part.least_cost = max(part.least_cost, part.lead_cost + lower)
        part.least_worst = max(part.least_worst, len(self._opening) - 1 + worst)
        if solution.proven:
            part.doubt = (solution.cost or 0) - lower

    def _lead(self, answers: Sequence[str], turn: int) -> Tree:
        """Return the tree from a word before the last. `turn` is the number already played."""
        guess, branches = self._opening[turn], dict[str, Tree]()
        for pattern, bucket in _buckets(guess, answers).items():
            if turn + 2 < len(self._opening):
                branches[pattern] = self._lead(bucket, turn + 1)
            else:
                self._add_part(bucket, branches, pattern)
        if is_answer := guess in answers:
            self._settle(self._cost(guess, turn + 1), turn + 1)
        return Tree(guess, branches, is_answer)

    def _add_part(self, answers: Sequence[str], siblings: dict[str, Tree], pattern: str) -> None:
        turns = len(self._opening)
        tree = siblings[pattern] = _plain_tree(self._opening[-1], answers)
        lengths = {game[-1]: turns - 1 + len(game) for game in tree.games()}
        worst = max(lengths.values())
        least_worst = min(worst, turns + 2)
        least_cost = sum(self._cost(word, min(n, least_worst)) for word, n in lengths.items())
        if worst == least_worst and (worst <= self._left or self._loss_penalty is not None):
            self._settle(least_cost, worst)
        else:
            lead_cost = (turns - 1) * math.fsum(self._weights[word] for word in answers)
            self.parts.append(
                Part(
                    answers[0], len(answers), lead_cost, siblings, pattern, least_cost, least_worst
                )
            )

    def _settle(self, cost: float, worst: int) -> None:
        self.settled_cost += cost
        self.settled_worst = max(self.settled_worst, worst)

    def _cost(self, answer: str, length: int) -> float:
        weight: float = self._weights[answer]
        return weight * (length + (self._loss_penalty or 0) * (length > self._left))


def _plain_tree(guess: str, answers: Sequence[str]) -> Tree:
    branches = {
        pattern: _plain_tree(bucket[0], bucket)
        for pattern, bucket in _buckets(guess, answers).items()
    }
    return Tree(guess, branches, guess in answers)


def _buckets(guess: str, answers: Sequence[str]) -> dict[str, list[str]]:
    """Return the answers by their patterns, in the same order, without the one that wins."""
    buckets = defaultdict(list)
    for answer in answers:
        if answer != guess:
            # The tree keeps each pattern, and a few hundred serve all its branches.
            buckets[sys.intern(rules.pattern(guess, answer))].append(answer)
    return buckets
