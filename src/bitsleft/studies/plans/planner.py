"""The stages of a search for sheets, the work that each gets, and what a sheet really scores."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.game.game import Position
from bitsleft.strategies.optimal import Optimal
from bitsleft.studies.plans.bucket_search import NEEDS_A_RARE_WORD, Played
from bitsleft.studies.plans.choosing import Chooser
from bitsleft.studies.plans.cost_table import CostTable
from bitsleft.studies.plans.covering import least_cover
from bitsleft.studies.plans.proving import SheetProof
from bitsleft.studies.plans.swapping import Sheet, total_of
from bitsleft.work import Work

# The usual sheet has so many words beyond the least: six in all, in normal mode.
_SPARE_WORDS = 5
# Sheets of so many sizes, from the least, get the same care as the one that was asked for.
_SIZES_SEARCHED = 8
_MOST_WORDS_OF_A_RULE, _LEAST_EFFORT_FOR_A_RULE = 10, 0.1
_ROUNDS = 40
# In the search's units of work, at an effort of 1.
_FOR_CHOOSING, _FOR_THE_BEST, _FOR_A_PROOF, _FOR_OTHER_PROOFS = 1e9, 6e8, 2.5e9, 3e8
_STAGES = 4


@dataclass(frozen=True)
class Score:
    """What a whole game takes, the opener included, with play going on past the limit."""

    total: float
    mean: float
    risk: float
    sure_win: bool
    """Whether it loses no known word, or under a prior that names none, no word at all."""


class Planner:
    """Has a complete sheet of the smaller sizes from the start, and after any stop."""

    def __init__(self, start: Position, opener: str, advice: Optimal, work: Work) -> None:
        self._start, self._effort, self._work = start, advice.effort, work
        self.table = table = CostTable(start, opener, advice, work)
        self.weight, self.patterns = start.weight, [at.clues[0].pattern for at in table.positions]
        self.chances = np.array([at.weight for at in table.positions]) / start.weight
        self._is_whole = not (start.unranked.weights % 1).any()
        # Whole totals differ by a whole guess, which a bound need only come within.
        whole_costs = self._is_whole and not advice.price % 1 and table.margin < 0.25
        self._step = 1 - table.margin if whole_costs else table.margin
        self._least: dict[int, float] = {}
        self._played: dict[tuple[int, int], Played] = {}

        work.report("Choosing words", 0, _STAGES)
        cover = least_cover(table.allowed, work)
        self.least_size = len(cover)
        table.begin()
        self.chooser = Chooser(table, cover, range(len(cover), len(cover) + _SIZES_SEARCHED))

    def search(self, size: int | Literal["all"] | None) -> None:
        """Improve the sheets, and try to prove the one of a size, and then the smaller ones."""
        table, chooser, effort = self.table, self.chooser, self._effort
        self._choose(0)
        self._work.report("Finding each pattern's best word", 1, _STAGES)
        table.find_the_best(effort * _FOR_THE_BEST)
        ladder = chooser.ladder()
        wanted = self.size_meant(size, ladder)
        if self.least_size <= wanted < len(ladder[-1]):
            if wanted not in chooser.best:
                chooser.best[wanted] = ladder[wanted - self.least_size]
                self._choose(2)
            self._work.report("Proving", 2.5, _STAGES)
            self._prove(wanted, effort * _FOR_A_PROOF)
            if 1 < wanted <= _MOST_WORDS_OF_A_RULE and effort >= _LEAST_EFFORT_FOR_A_RULE:
                cells = np.zeros_like(table.allowed)
                cells[:, chooser.best[wanted]] = True
                table.measure(cells)
        for other in sorted(chooser.best):
            # Where the main result is out of reach, so are these.
            if not self.is_proven(chooser.best.get(wanted, ladder[-1])):
                break
            self._work.report("Proving", 3.5, _STAGES)
            self._prove(other, effort * _FOR_OTHER_PROOFS)

    def size_meant(self, size: int | Literal["all"] | None, ladder: Sequence[Sheet]) -> int:
        """Return a size as a number. The usual one pays no charge that more words would save."""
        if size is not None:
            return len(ladder[-1]) if size == "all" else size
        totals = [total_of(self.table.upper, sheet) for sheet in ladder]
        enough = totals[-1] + NEEDS_A_RARE_WORD * self.weight / 2
        return self.least_size + max(_SPARE_WORDS, sum(total > enough for total in totals))

    def is_proven(self, sheet: Sheet) -> bool:
        """Return whether a sheet meets a bound on all of its size."""
        least = max(self._least.get(len(sheet), 0), float(self.table.lower.min(axis=1).sum()))
        return total_of(self.table.upper, sheet) - self._step < least

    def has_every_cell(self, sheet: Sheet) -> bool:
        """Return whether each of a sheet's words has a cost wherever it may be played."""
        return len(sheet) <= _MOST_WORDS_OF_A_RULE and not self.table.unmeasured[:, sheet].any()

    def assigned(self, sheet: Sheet) -> Indices:
        """Return each pattern's column. A tie goes to the word that is needed most."""
        costs = self.table.upper[:, sheet]
        best = costs == costs.min(axis=1, keepdims=True)
        needed = (best * self.chances[:, None]).sum(axis=0)
        columns: Indices = np.array(sheet)[(best * (1 + needed)).argmax(axis=1)]
        return columns

    def spell(self, columns: Indices) -> tuple[str, ...]:
        """Return the words of some columns."""
        return self._start.game.lists.spell(self.table.words[columns])

    def play_out(self, sheets: Sequence[Sheet]) -> None:
        """Play at once, on every thread, the games that `score` will need."""
        assigned = np.array([self.assigned(sheet) for sheet in sheets])

        def play(row: int) -> None:
            for column in np.unique(assigned[:, row]).tolist():
                self._play(row, column)

        self._work.map(play, range(len(self.patterns)))

    def score(self, sheet: Sheet) -> Score:
        """Return what a sheet scores."""
        return self.score_of(self.assigned(sheet))

    def score_of(self, columns: Indices) -> Score:
        """Return the score of a word for each pattern, from the games as they are played."""
        games = [self._play(row, column) for row, column in enumerate(columns.tolist())]
        total = math.fsum([self.weight, *(one.guesses for one in games)])
        return Score(
            round(total) if self._is_whole and total < 2**53 else total,
            total / self.weight,
            math.fsum(one.lost for one in games) / self.weight,
            all(one.is_sure for one in games),
        )

    def _play(self, row: int, column: int) -> Played:
        if (row, column) not in self._played:
            self._played[row, column] = self.table.play(row, column)
        return self._played[row, column]

    def _choose(self, stage: int) -> None:
        table, budget = self.table, self._effort * _FOR_CHOOSING
        before, rounds = table.spent, round(_ROUNDS * self._effort)
        for number in range(rounds):
            self._work.check()
            share = max(number / rounds, (table.spent - before) / budget)
            self._work.report("Choosing words", stage + min(share, 1), _STAGES)
            if share >= 1 or not (self.chooser.improve(shake=number > 0) or table.raise_hopes()):
                return

    def _prove(self, size: int, budget: float) -> None:
        if not self.is_proven(sheet := self.chooser.best[size]):
            proof = SheetProof(self.table, sheet, self._step, budget, self._work)
            try:
                proof.run()
            finally:
                self.chooser.offer(proof.sheet)
            self._least[size] = proof.least
