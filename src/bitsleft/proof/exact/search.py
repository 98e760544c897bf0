"""The exact search of a position: the least total of guesses, with a proof.

A total is the sum over the possible answers of weight times guesses, the next guess included.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.core.search import (
    IMPOSSIBLE,
    Allowance,
    Argument,
    Engine,
    Node,
    ProofLimits,
    Terms,
    Use,
)
from bitsleft.errors import InputError, ProofError
from bitsleft.game.clues import pattern_text
from bitsleft.game.game import Game, Position
from bitsleft.proof.exact.whole_costs import WholeCosts
from bitsleft.proof.trees.tree import Tree
from bitsleft.work import Work

DEFAULT_MEMORY = 1_000_000_000
MOST_PAIRS = 2_000_000_000


@dataclass(frozen=True)
class TotalBounds:
    """What is known of a total. It is infinite where a sure win is demanded and there is none.

    The bounds are for the whole weights that the search counts in.
    """

    lower: float
    """No strategy does better."""
    upper: float
    """A strategy that starts with any of `guesses` does this well. Infinite if none is known."""
    guesses: tuple[str, ...]
    """Equally good, and equally likely to be the answer; in alphabetical order."""
    finished: bool
    """Whether the search ran to its end, and was not stopped by a budget or a deadline."""
    least_cost: int
    """`lower` as the search has it, a whole number."""

    @property
    def proven(self) -> bool:
        """Whether the bounds meet."""
        return self.lower == self.upper


def check_searchable(position: Position) -> None:
    """Refuse a position whose patterns the search could not hold, or does not know."""
    position.game.need_true_rule("The exact search")
    if position.pairs > MOST_PAIRS:
        raise InputError(
            f"Exact search takes up to {MOST_PAIRS:,} pairs of a guess and a possible answer, "
            f"and here are {position.pairs:,}. Give a clue, or shorter lists."
        )


def tie_ranks(game: Game) -> Indices:
    """Return each guess's place in the order that settles ties inside a tree.

    They go to words on the answer list: as good as frequencies, and free.
    """
    strangeness = np.ones(len(game.lists.guesses), np.int64)
    strangeness[game.lists.answer_indices] = 0
    if game.vocabulary.shunned is not None:
        strangeness[game.vocabulary.shunned] = 2
    ranks: Indices = strangeness * len(strangeness) + np.arange(len(strangeness))
    return ranks


class Search:
    """The search of one position. It is cheap to make, and each call builds on the earlier ones.

    Without `loss_penalty`, only strategies that always win within the limit count. With it, play
    goes on past the limit, and an answer found too late costs that many guesses more. `memory`
    caps the patterns and all that the search learns, in bytes. `guesses_left` replaces the
    position's own limit. A `lender` searches the same position, and shares its patterns.

    Whatever the penalty, no strategy loses a `guarded` word of `position.unranked`. Guesses keep to
    the `free` words, by default the game's familiar ones if it has any, and play the `others` only
    as a try at the answer. A guess that a call names may be any, unless the search is `lean`: that
    leaves out the words which it would never play, and so is far smaller.

    A call stops once it is sure that the total is not below `cutoff`. See `Allowance` for `budget`,
    `beam_width` and `deadline`. Use a search from one thread at a time.
    """

    def __init__(
        self,
        position: Position,
        loss_penalty: float | None = None,
        *,
        work: Work | None = None,
        memory: int = DEFAULT_MEMORY,
        guesses_left: int | None = None,
        lender: "Search | None" = None,
        guarded: Mask | None = None,
        free: Mask | None = None,
        others: Use = Use.AS_ANSWER,
        lean: bool = False,
    ) -> None:
        self.position = position
        game, legal = position.game, position.legal
        check_searchable(position)
        left = position.guesses_left if guesses_left is None else guesses_left
        self.costs = WholeCosts(position.unranked.weights, loss_penalty, left)
        free = game.vocabulary.familiar if free is None else free
        heaviest_first = np.argsort(-position.unranked.weights, kind="stable")
        if free is not None and others == Use.AS_LIKELIEST:
            heaviest_first = np.searchsorted(position.unranked.numbers, position.candidates)

        is_candidate = np.zeros(len(game.lists.guesses), bool)
        is_candidate[position.unranked.numbers] = True
        probes = legal[~is_candidate[legal]]
        if lean and free is not None:
            probes = probes[free[probes]]
        self._words: Indices = np.concatenate([position.unranked.numbers[heaviest_first], probes])
        self._numbers = np.full(len(is_candidate), -1)
        self._numbers[self._words] = np.arange(len(self._words))
        codes = game.lists.codes.take(self._words, axis=0)
        weights, prices = self.costs.weights[heaviest_first], self.costs.prices
        uses = np.zeros(len(self._words), np.uint8)
        if free is not None:
            uses[~free[self._words]] = others
        self._barred = uses > 0
        """The guesses that may not come next."""
        self._barred[: 1 if others == Use.AS_LIKELIEST else position.remaining] = False
        self.parts_are_easier = not uses[: position.remaining].any()
        """Whether a strategy for all the answers is also one for some of them."""
        self._engine: Engine = Engine(
            codes,
            weights,
            game.mode,
            left,
            prices,
            Terms(np.zeros(0, bool) if guarded is None else guarded[heaviest_first], uses),
            memory,
            work or Work(),
            lender._engine if lender else None,
        )

    @property
    def spent(self) -> int:
        """The units of work so far, as a budget counts them."""
        return self._engine.spent

    @property
    def nodes(self) -> int:
        """The guesses tried so far. On one thread it changes only when the search does."""
        return self._engine.nodes

    def best(
        self,
        cutoff: float | None = None,
        budget: int | None = None,
        *,
        beam_width: int | None = None,
        deadline: float | None = None,
    ) -> TotalBounds:
        """Return bounds on the least total of any guess."""
        return self.bounds(None, cutoff, budget, beam_width=beam_width, deadline=deadline)

    def after(
        self,
        guess: str,
        cutoff: float | None = None,
        budget: int | None = None,
        *,
        beam_width: int | None = None,
        deadline: float | None = None,
    ) -> TotalBounds:
        """Return bounds on the least total when this guess comes next."""
        return self.bounds(guess, cutoff, budget, beam_width=beam_width, deadline=deadline)

    def bounds(
        self,
        guess: str | None,
        cutoff: float | None = None,
        budget: int | None = None,
        *,
        beam_width: int | None = None,
        deadline: float | None = None,
    ) -> TotalBounds:
        """Return `after` for a guess, and `best` for None."""
        costs = self._engine.bounds(
            None if guess is None else self._number(guess),
            int(self._as_costs(np.array(math.inf if cutoff is None else cutoff))),
            Allowance(budget, beam_width, deadline),
        )
        lower, upper = (
            cost * self.costs.unit if cost < IMPOSSIBLE else math.inf for cost in costs[:2]
        )
        guesses = self.position.game.lists.spell(np.sort(self._words[costs.guesses]))
        return TotalBounds(lower, upper, guesses, costs.finished, costs.lower)

    def each(
        self, guesses: Indices, cutoffs: Floats, budget: int | None, beam_width: int | None = None
    ) -> tuple[Floats, Floats]:
        """Return the lower and the upper bounds that `after` gives many guesses, in one call."""
        allowance = Allowance(budget, beam_width)
        lower, upper = self._engine.each(self._numbers[guesses], self._as_costs(cutoffs), allowance)
        return self._scaled(lower), self._scaled(upper)

    def floors(self) -> Floats:
        """Return a quick lower bound on the total of each guess in `position.legal`."""
        return self._as_totals(self._engine.floors())

    def known(self) -> tuple[Floats, Floats]:
        """Return the lower and the upper bounds so far of each guess in `position.legal`."""
        lower, upper = self._engine.known()
        return self._as_totals(lower), self._as_totals(upper)

    def assume(self, guess: str, lower: float) -> None:
        """Take on trust a guess's lower bound from another search with the same settings."""
        cost = round(min(lower / self.costs.unit, IMPOSSIBLE))
        self._engine.assume(self._number(guess), cost)

    def first_win(
        self, guesses: Indices, budget: int | None = None, *, deadline: float | None = None
    ) -> str | None:
        """Return a guess with a sure win, from a beam of width 1 that tries these in order."""
        numbers = self._numbers[guesses]
        numbers = numbers[~self._barred[numbers]]
        winner = self._engine.first_win(numbers.tolist(), Allowance(budget, 1, deadline))
        return None if winner is None else self.position.game.lists.guesses[self._words[winner]]

    def wins(
        self,
        answers: Iterable[str],
        guess: str | None = None,
        budget: int | None = None,
        *,
        deadline: float | None = None,
    ) -> bool | None:
        """Return whether a win would be sure, were the answer known to be one of these.

        None means that the budget or the time ran out.
        """
        first = None if guess is None else self._number(guess)
        numbers = [self._number(word) for word in answers]
        return self._engine.wins(numbers, first, Allowance(budget, None, deadline))

    def tree(
        self,
        guess: str,
        budget: int | None = None,
        *,
        beam_width: int | None = None,
        deadline: float | None = None,
    ) -> Tree | None:
        """Return the best strategy after a guess for which a search has found an upper bound.

        With `beam_width` it is optimal only where that is already known, and its total may differ a
        little from the bound. None means that no strategy was known, or that a limit was reached.
        """
        nodes = self._engine.tree(
            self._number(guess), self._ranks, Allowance(budget, beam_width, deadline)
        )
        return self._as_tree(nodes) if nodes else None

    def sketch(self, guess: str | None) -> Tree:
        """Return a complete strategy at once. It may be poor, and may lose games."""
        first = None if guess is None else self._number(guess)
        return self._as_tree(self._engine.sketch(first, self._ranks))

    def lengths(self, guess: str, *, beam_width: int | None = None) -> Indices:
        """Return the guesses that `tree` would take for each of `position.unranked`."""
        nodes = self._engine.tree(
            self._number(guess), self._ranks, Allowance(beam_width=beam_width)
        )
        if not nodes:
            raise ValueError(f"No strategy is known after {guess!r}: search for one first.")
        depths = [0] * len(nodes)
        lengths = [0] * self.position.remaining
        for place, (parent, _, word, is_answer) in enumerate(nodes):
            depths[place] = depths[parent] + 1
            if is_answer:
                lengths[word] = depths[place]
        return np.array(lengths, np.int64).take(self._numbers[self.position.unranked.numbers])

    def argue(
        self,
        answers: Iterable[str],
        guess: str | None,
        cost: int,
        limits: ProofLimits,
        *,
        deadline: float | None = None,
    ) -> Argument | None:
        """Return the proof that some answers alone cost this much or more, in whole weights.

        Its words are numbered as in the game's list. See `Engine.argue` for the rest.
        """
        first = None if guess is None else self._number(guess)
        numbers = [self._number(word) for word in answers]
        found = self._engine.argue(numbers, first, cost, limits, Allowance(deadline=deadline))
        if found is None:
            return None
        claims = found.claims.copy()
        claims[:, 1] = self._words[claims[:, 1]]
        return Argument([(left, self._words[rows]) for left, rows in found.traps], claims)

    def meets(self, lengths: Indices, bounds: TotalBounds) -> bool:
        """Return whether a strategy's games cost just the lower bound, in whole weights."""
        cost = self.costs.cost_of(lengths)
        if cost < bounds.least_cost:
            raise ProofError(f"a strategy costs {cost}, below the bound of {bounds.least_cost}")
        return cost == bounds.least_cost

    def confirm(self, lengths: Indices, bounds: TotalBounds) -> None:
        """Raise `ProofError` unless the strategy behind proven bounds meets them."""
        if not self.meets(lengths, bounds):
            cost = self.costs.cost_of(lengths)
            raise ProofError(
                f"it proved a cost of {bounds.least_cost}, but its strategy's is {cost}"
            )

    def preferred(self, guesses: tuple[str, ...]) -> str:
        """Return the one of some tied guesses that the game's tie rule picks."""
        if len(guesses) == 1:
            return guesses[0]
        game = self.position.game
        return guesses[int(game.preference[game.lists.indices(guesses)].argmin())]

    @cached_property
    def _ranks(self) -> Indices:
        return tie_ranks(self.position.game)[self._words]

    def _as_totals(self, costs: Indices) -> Floats:
        # A word that was left out has the number -1.
        costs = np.append(np.where(self._barred, IMPOSSIBLE, costs), IMPOSSIBLE)
        return self._scaled(costs[self._numbers[self.position.legal]])

    def _scaled(self, costs: Indices) -> Floats:
        return np.where(costs < IMPOSSIBLE, costs * self.costs.unit, np.inf)

    def _as_costs(self, cutoffs: Floats) -> Indices:
        # The margin keeps a cutoff that was once a bound from rounding up to the next cost.
        steps = cutoffs / self.costs.unit * (1 - 1e-15)
        costs: Indices = np.ceil(np.minimum(np.maximum(steps, 0), IMPOSSIBLE)).astype(np.int64)
        return costs

    def _as_tree(self, nodes: list[Node]) -> Tree:
        lists = self.position.game.lists
        spellings = lists.spell(self._words[[word for _, _, word, _ in nodes]])
        branches: list[dict[str, Tree]] = [{} for _ in nodes]
        trees = []
        for (parent, pattern, _, is_answer), word, below in zip(
            nodes, spellings, branches, strict=True
        ):
            trees.append(Tree(word, below, is_answer))
            if len(trees) > 1:
                branches[parent][pattern_text(pattern, lists.length)] = trees[-1]
        return trees[0]

    def _number(self, word: str) -> int:
        index = self.position.game.lists.index
        if word not in index or self._numbers[index[word]] < 0:
            word = self.position.check_guess(word)
        return int(self._numbers[index[word]])
