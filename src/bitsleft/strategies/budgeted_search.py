"""The best guesses that a fixed budget of search can find.

A beam search gives a guess the cost of a real strategy, quickly. The exact search then lowers
costs and raises bounds for as long as the budget lasts. It all runs on one thread and counts work,
not time, so the result is the same on every machine.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.core.search import IMPOSSIBLE, Use
from bitsleft.game.game import Position
from bitsleft.proof.exact.search import Search, TotalBounds
from bitsleft.strategies.base import TIE_DECIMALS, Ranking, Suggestion, best_first, bits_of
from bitsleft.strategies.favourites import favourites, most_promising_first
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.playout import Prospect, prospect_below
from bitsleft.strategies.sure_wins import SureWins
from bitsleft.work import Work

_BEAM_WIDTH = 4
# What a call from Python costs beside the search, in units of work.
_CALL = 10_000
# A position with more pairs than this, for each unit of budget, is past proving.
_PAIRS_A_UNIT = 0.25
_MOST_BEAM_SEARCHES = 60
# The other rows take several times as long to prove as the best, and a beam has them nearly right.
_SHARE_OF_RUNNERS_UP = 0.15
# For a row of the table. Where a sure win exists, a beam mostly finds it in far less, but to show
# that none does can take for ever.
_MOST_FOR_A_BEAM = 80_000_000
_NO_WIN = TotalBounds(math.inf, math.inf, (), True, IMPOSSIBLE)
_UNKNOWN = TotalBounds(0, math.inf, (), False, 0)
_MARGIN = 10.0**-TIE_DECIMALS


class BudgetedSearch:
    """The best guesses of a position by one objective. Costs are for each game, not totals.

    Given `sure`, only strategies count that lose none of its words. It shares patterns with `sure`,
    or else with the search `beside` it, where they are the same.
    """

    def __init__(
        self,
        position: Position,
        price: float,
        sure: SureWins | None,
        budget: float,
        work: Work,
        beside: SureWins | None = None,
    ) -> None:
        self._position, self._sure = position, sure
        self._loss_penalty = math.inf if sure and sure.words.all() else price
        self._budget, self._work = max(budget, 1), work
        priced = self._loss_penalty < math.inf
        self._search = Search(
            position,
            price if priced else None,
            work=work.part(),
            lender=beside.lender(position) if (beside := sure or beside) else None,
            guarded=sure.words if sure and priced else None,
            others=Use.AS_LIKELIEST,
        )
        self._calls, self._spent_before = 0, sure.spent if sure else 0
        self._bounds: dict[str, TotalBounds] = {}
        self._floor_of_all, self._width = _counting_floor(position), _BEAM_WIDTH

    def rank(self, top: int, among: Indices | None, keeper: str | None = None) -> Ranking:
        """Return the best guesses, if any has a strategy. The `keeper` is known to have one."""
        position, penalty = self._position, self._loss_penalty
        pool = favourites(position, top, self._work, among)
        self._run(most_promising_first(position, pool), top, among)
        if keeper and not self._best_words(1):
            self._settle_for(keeper)
        prospects = {word: self._prospect(word) for word in self._best_words(top)}
        if not prospects:
            return Ranking(())

        # The search is never to do worse than the heuristic, unless that may lose a known word.
        # Mostly a bound shows that it does not.
        rival, least = pool[0].word, min(one.cost(penalty) for one in prospects.values())
        comparable = self._sure is None or self._sure.words.all()
        if comparable and least > self._floor() + _MARGIN and not self._reaches(rival, least):
            better = prospect_below(position, rival, ExpectedScore(), penalty, least, self._work)
            prospects |= {rival: better} if better else {}
        return self._ranking(prospects, top)

    def skim(self, words: Iterable[str], count: int) -> dict[str, Prospect]:
        """Return estimates of the first `count` words for which a beam search finds a strategy."""
        return {word: self._prospect(word) for word in self._first_with_a_cost(words, count)}

    def _ranking(self, prospects: dict[str, Prospect], top: int) -> Ranking:
        position, words, sure = self._position, list(prospects), True if self._sure else None
        guesses = position.game.lists.indices(words)
        costs = np.array([prospect.cost(self._loss_penalty) for prospect in prospects.values()])
        bits, chances = bits_of(position, guesses), position.chances_of(guesses)
        order = best_first(position, guesses, costs, top)
        rows = tuple(
            Suggestion(
                words[n],
                float(bits[n]),
                float(chances[n]),
                prospects[words[n]].expected,
                prospects[words[n]].risk,
                within_two=prospects[words[n]].within_two,
                proven=bool(costs[n] <= self._floor(words[n]) + _MARGIN),
                sure=sure,
            )
            for n in order
        )
        gap = float(costs[order[0]]) - self._floor()
        gap = gap if gap > _MARGIN else 0.0
        # No strategy that risks as little has a lower mean than this.
        return Ranking(rows, not gap, rows[0].expected - gap - self._rounding(), gap, sure_win=sure)

    def _run(self, promising: Iterable[str], top: int, among: Indices | None) -> None:
        """Search for the best `top` guesses. It begins with the `promising` words, in order."""
        position, promising = self._position, list(promising)
        self._first_with_a_cost(promising, top)
        if among is not None:
            self._try_each_by_beam(promising, until=0.3)
            self._floor_of_all = max(self._floor_of_all, self._go_through(among, top))
        elif is_past_proving(position, self._budget):
            self._try_each_by_beam(promising, until=1)
            least = float(self._search.floors().min()) / position.weight
            self._floor_of_all = max(self._floor_of_all, least)
        else:
            if not self._try_all(until=0.8):
                by_floor = (word for word, _ in self._by_floor(position.suggestible))
                self._try_each_by_beam(_in_turn(by_floor, iter(promising)), until=0.9)
                self._try_all(until=1)
            if sum(self._cost(word) <= self._floor() for word in self._bounds) < top:
                until = min(self._share_spent + _SHARE_OF_RUNNERS_UP, 1)
                self._go_through(position.suggestible, top, until)

    def _first_with_a_cost(self, words: Iterable[str], count: int) -> list[str]:
        """Try words in turn by a beam search, and return the first `count` that get a cost.

        In hard mode most may have no sure win, so the work that those waste is limited.
        """
        found: list[str] = []
        wasted = 0
        for word in words:
            affordable = (
                wasted < 2 * self._budget if self._loss_penalty < math.inf else self._work_left(1)
            )
            if len(found) == count or not affordable:
                break
            before = self._spent
            self._try_by_beam(word, required=True)
            if self._cost(word) < math.inf:
                found.append(word)
            else:
                wasted += self._spent - before
        return found

    def _settle_for(self, word: str) -> None:
        """Find a strategy after a word that is known to keep the win, whatever work that takes."""
        if not self._first_with_a_cost([word], 1):
            self._width = 1
            self._bounds[word] = self._search.after(word, beam_width=self._width)

    def _best_words(self, top: int) -> list[str]:
        """Return the best words that have a strategy, in order."""
        words = [word for word in self._bounds if self._cost(word) < math.inf]
        if not words:
            return []
        guesses = self._position.game.lists.indices(words)
        costs = np.array([*map(self._cost, words)])
        return [words[place] for place in best_first(self._position, guesses, costs, top)]

    def _cost(self, word: str) -> float:
        """Return the cost of the best strategy found after a word; infinite if there is none."""
        return self._bounds[word].upper / self._position.weight

    def _floor(self, word: str | None = None) -> float:
        """Return a cost that no strategy beats: after a word, or after any that is allowed."""
        if word not in self._bounds:
            return self._floor_of_all
        return max(self._bounds[word].lower / self._position.weight, self._floor_of_all)

    def _rounding(self) -> float:
        """Return how far rounded weights may have lifted `floor`."""
        total = self._floor() * self._position.weight
        if total == math.inf:
            return 0.0
        return (total - self._search.costs.allowing_for_rounding(total)) / self._position.weight

    def _reaches(self, word: str, cost: float) -> bool:
        """Return whether a little more search proves that nothing after a word beats a cost."""
        self._try(word, cost, until=self._share_spent + 0.1)
        return self._floor(word) >= cost - _MARGIN

    def _prospect(self, word: str) -> Prospect:
        """Return the expected guesses and the risk of the strategy found after a word."""
        position, left = self._position, self._position.guesses_left
        # Every guess but the first rules out a word, so with so few words no game is lost.
        if math.isinf(self._loss_penalty) or not left or position.remaining < left:
            risk = float(left == 0)
            return Prospect(self._cost(word) - (self._loss_penalty if risk else 0), risk)
        proven = self._bounds[word].proven
        lengths = self._search.lengths(word, beam_width=None if proven else self._width)
        chances = position.unranked.chances
        risk, soon = float(chances[lengths > left].sum()), float(chances[lengths <= 2].sum())
        if proven:
            self._search.confirm(lengths, self._bounds[word])
            # The proof is about whole-number weights, whose mean may differ in the ninth decimal.
            return Prospect(self._cost(word) - self._loss_penalty * risk, risk, soon)
        return Prospect(float((chances * lengths).sum()), risk, soon)

    @property
    def _spent(self) -> int:
        on_sure_wins = self._sure.spent - self._spent_before if self._sure else 0
        return self._search.spent + on_sure_wins + _CALL * self._calls

    @property
    def _share_spent(self) -> float:
        return self._spent / self._budget

    def _work_left(self, until: float) -> int:
        """Return the work that is left before a share of the budget is spent."""
        self._work.report("Searching", min(self._spent, self._budget), self._budget)
        return max(int(until * self._budget) - self._spent, 0)

    def _note(self, word: str, bounds: TotalBounds) -> None:
        # The search counts on any legal word, but a promise may rest only on those advised.
        broken = bounds.guesses and self._sure and self._sure.after(word, self._a_share()) is False
        self._bounds[word] = _NO_WIN if broken else bounds

    def _a_share(self) -> int:
        """Return the work for one word, which must not starve the rest if it has no sure win."""
        return self._work_left(self._share_spent + 0.15)

    def _try_by_beam(self, word: str, required: bool = False) -> None:
        self._calls += 1
        required = required and self._loss_penalty < math.inf
        budget = self._a_share() if not required else _MOST_FOR_A_BEAM if self._sure else None
        keeps = self._sure.after(word, budget) if self._sure else True
        if not keeps:
            self._bounds[word] = _UNKNOWN if keeps is None else _NO_WIN
        else:
            self._bounds[word] = self._search.after(word, budget=budget, beam_width=_BEAM_WIDTH)

    def _try_each_by_beam(self, words: Iterable[str], until: float) -> None:
        for word in islice(words, _MOST_BEAM_SEARCHES):
            if word not in self._bounds and self._work_left(until):
                self._try_by_beam(word)

    def _try(self, word: str, cutoff: float, until: float) -> None:
        total = (cutoff + _MARGIN) * self._position.weight
        self._note(word, self._search.after(word, total, self._work_left(until)))
        self._calls += 1

    def _try_all(self, until: float) -> bool:
        """Search every legal guess, and return whether the best is now proven."""
        best = self._search.best(budget=self._work_left(until))
        self._floor_of_all = max(self._floor_of_all, best.lower / self._position.weight)
        if best.guesses:
            lists = self._position.game.lists
            tied = lists.indices(best.guesses)
            tied = tied[np.isin(tied, self._position.suggestible)]
            if len(tied):
                word = self._search.preferred(lists.spell(tied))
                self._note(word, self._search.after(word, budget=0))
        return best.finished

    def _by_floor(self, guesses: Indices) -> Iterator[tuple[str, float]]:
        """Yield guesses with their floors, in the order that they would have at those costs."""
        position = self._position
        floors = self._search.floors()[np.searchsorted(position.legal, guesses)] / position.weight
        keys = position.game.preference[guesses], -position.chances_of(guesses), floors
        for place in np.lexsort(keys):
            yield position.game.lists.guesses[guesses[place]], float(floors[place])

    def _go_through(self, guesses: Indices, top: int, until: float = 1) -> float:
        """Search guesses until the floors of the rest show that none is among the best `top`.

        Return a cost that none of the guesses beats.
        """
        position, index = self._position, self._position.game.lists.index

        def standing(word: str, cost: float) -> tuple[float, float, int]:
            weight = position.chances_of(np.array([index[word]]))[0]
            return round(cost, TIE_DECIMALS), -weight, position.game.preference[index[word]]

        def last_place() -> tuple[float, float, int]:
            best_words = self._best_words(top)
            return (
                standing(best_words[-1], self._cost(best_words[-1]))
                if best_words[top - 1 :]
                else (math.inf, 0, 0)
            )

        few = position.game.lists.spell(guesses) if len(guesses) <= top else ()
        for word in few or self._best_words(top):
            self._try(word, math.inf, until)
        if few:
            return min(map(self._floor, few))
        bar, least = last_place(), math.inf
        for word, floor in self._by_floor(guesses):
            beaten = floor >= bar[0] - _MARGIN and standing(word, floor) >= bar
            if beaten or floor == math.inf or not self._work_left(until):
                return min(least, floor)
            self._try(word, bar[0], until)
            least = min(least, self._floor(word))
            if self._cost(word) <= bar[0] + _MARGIN:
                bar = last_place()
        return least


def is_past_proving(position: Position, budget: float) -> bool:
    """Return whether a budget is too small even to try a proof of a position's best guess."""
    return position.pairs > _PAIRS_A_UNIT * budget


def _counting_floor(position: Position) -> float:
    """Return a floor on the expected guesses, from counting alone.

    One word at most is found by the first guess, one for each other pattern by the second, and the
    rest take three or more. At best these are the likeliest words.
    """
    chances = np.sort(position.unranked.chances)[::-1]
    return float(1 + chances[1:].sum() + chances[3**position.game.lists.length :].sum())


def _in_turn(first: Iterator[str], second: Iterator[str]) -> Iterator[str]:
    for word in first:
        yield word
        yield from islice(second, 1)
