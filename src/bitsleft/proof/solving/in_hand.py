"""The best complete strategies that a proof has found so far, each replayed before it is kept."""

import math
from dataclasses import dataclass

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.game.game import Position
from bitsleft.proof.solving.replay import game_lengths
from bitsleft.proof.solving.solution import Objective
from bitsleft.proof.trees.tree import Tree


@dataclass(frozen=True)
class Scored:
    """A strategy, counted with the prior's own weights and not the rounded ones."""

    tree: Tree
    lengths: Indices
    total: float
    worst: int
    lost: tuple[str, ...]
    lost_weight: float


class InHand:
    """Keeps the best strategy that the objective allows, and the best of those that it does not."""

    def __init__(
        self, position: Position, objective: Objective, loss_penalty: float | None
    ) -> None:
        self.position = position
        self.objective, self.loss_penalty = objective, loss_penalty
        self.best: Scored | None = None
        self.losing: Scored | None = None

    def cost(self, scored: Scored) -> float:
        """Return a strategy's total with the price of its losses."""
        return scored.total + (self.loss_penalty or 0) * scored.lost_weight

    def offer(self, tree: Tree) -> Scored:
        """Replay a tree, and keep it if it is the best so far. Of two equals the new one stays."""
        scored = self._score(tree)
        if scored.lost and self.loss_penalty is None:
            self.losing = min(scored, self.losing or scored, key=lambda s: (s.lost_weight, s.total))
        else:
            by_worst = self.objective == "worst"
            self.best = min(
                scored, self.best or scored, key=lambda s: (s.worst * by_worst, self.cost(s))
            )
        return scored

    def _score(self, tree: Tree) -> Scored:
        answers, left = self.position.unranked, self.position.guesses_left
        lengths = game_lengths(tree, self.position)
        late = lengths > (math.inf if left is None else left)
        likeliest_first = np.argsort(-answers.weights[late], kind="stable")
        return Scored(
            tree,
            lengths,
            total=math.fsum((answers.weights * lengths).tolist()),
            worst=int(lengths.max()),
            lost=self.position.game.lists.spell(answers.numbers[late][likeliest_first]),
            lost_weight=math.fsum(answers.weights[late].tolist()),
        )
