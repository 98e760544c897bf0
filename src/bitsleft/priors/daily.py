"""The chance of each word on a day of the real game.

An answer is of one of three kinds: an unused word of the answer list, a repeat, or an outside
word. Their shares are learnt from the year before the day, and `editor_taste` divides each share.
"""

import datetime
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.errors import InputError
from bitsleft.history.puzzles import puzzle_number
from bitsleft.history.stored import PastAnswers
from bitsleft.priors.editor_taste import editor_taste
from bitsleft.priors.repeats import readiness
from bitsleft.words.word_lists import WordLists

VERSION = 3
"""Rises when the same history gives other weights, so that stored totals are known to be old."""

FITTED_UNTIL = datetime.date(2026, 2, 1)
"""The last day that any constant was fitted on."""

CHANGE_CHANCE = 1 / 1000
"""That the editor changes a habit on any one day. `scripts/fit_daily.py` chooses it."""

_DAYS_WATCHED = 365
# A new habit may have any of these rates, from hardly ever to every other day.
_RATES = np.geomspace(0.002, 0.5, 25)


class Shares(NamedTuple):
    """The chance of each kind of answer."""

    unused: float
    repeat: float
    outside: float


class Forecast(NamedTuple):
    """What is expected of one day."""

    chances: Floats
    shunned: Mask
    shares: Shares
    missing: int
    """The earlier days whose answer is not known."""
    known: Mask
    """The answer list and the past answers."""


class DailyModel:
    """Forecasts any day, from those past answers that came before it.

    `likely` are words that the user thinks may well become answers.
    """

    def __init__(
        self,
        lists: WordLists,
        answers: PastAnswers,
        change_chance: float = CHANGE_CHANCE,
        likely: Collection[str] = (),
    ) -> None:
        if lists.length != 5 or lists.language not in (None, "en"):
            raise InputError(
                "The prior daily is the real game's, whose words are English and have five "
                "letters. For other words, try `prior='frequency'`."
            )
        self._change_chance = change_chance
        self._editor = editor_taste(lists)
        self._on_list: Mask = np.zeros(len(lists.guesses), bool)
        self._on_list[lists.answer_indices] = True
        self._offensive = lists.offensive
        self.likely = likely
        self._is_likely: Mask = np.zeros(len(lists.guesses), bool)
        self._is_likely[lists.indices(likely)] = True
        days = sorted(day for day, word in answers.items() if word in lists.index)
        self.unlisted_days = sorted(answers.keys() - set(days))
        """The days whose answer is not among the guesses. They count as missing."""
        self._numbers = np.array([puzzle_number(day) for day in days], np.int64)
        self._words = lists.indices(answers[day] for day in days)
        self._taken_from = np.full(len(days), -1)
        """For a repeat, the puzzle that had the word before."""
        order = np.argsort(self._words, kind="stable")
        again = np.flatnonzero(np.diff(self._words[order]) == 0)
        self._taken_from[order[again + 1]] = self._numbers[order[again]]
        self._repeated = self._taken_from >= 0

    def forecast(self, day: datetime.date) -> Forecast:
        """Return a day's forecast, in which no word is impossible."""
        number = puzzle_number(day)
        known = int(np.searchsorted(self._numbers, number))
        last_used = np.full(len(self._on_list), -1)
        np.maximum.at(last_used, self._words[:known], self._numbers[:known])
        used = last_used >= 0
        unused = self._on_list & ~used
        # A word that the editor has picked is no slur, whatever our list says.
        shunned = self._offensive & ~used

        shares = self._shares(number, known)
        # The days that are missing have used some of the words that seem unused.
        spent = min((number - known) * shares.unused, int(unused.sum()))
        spent_part = spent / max(int(unused.sum()), 1)
        fresh = shares.unused * min(int(unused.sum()) - spent, 1)
        # The editor's favourites went first, so taste says the less the more is missing.
        taste = self._editor.taste ** (1 - spent_part)
        seen = np.flatnonzero(self._repeated[:known])
        seen = seen[self._numbers[seen] >= number - _DAYS_WATCHED]
        ready = readiness(number, last_used, self._numbers[seen], self._taken_from[seen])
        repeats = self._editor.taste * used * ready + taste * unused * spent_part
        kinds = (
            (fresh, taste * unused),
            (shares.repeat + shares.unused - fresh, repeats),
            (shares.outside, self._outside(~(self._on_list | used | shunned), known)),
        )
        chances = np.sum([share * w / (w.sum() or 1) for share, w in kinds], axis=0)
        chances[shunned] = chances[~shunned].min() / 10
        return Forecast(
            chances / chances.sum(), shunned, shares, number - known, self._on_list | used
        )

    def _outside(self, open_words: Mask, known: int) -> Floats:
        """Return weights in which the likely words have the share that they have earned so far."""
        weights = self._editor.likeness * open_words
        favoured, others = weights * self._is_likely, weights * ~self._is_likely
        if not (favoured.any() and others.any()):
            return weights
        words = self._words[:known]
        hits = self._is_likely[words[~self._on_list[words] & ~self._repeated[:known]]]
        # The user's word for it counts as one more hit, and our own view as one more answer.
        ours = favoured.sum() / weights.sum()
        share = max((hits.sum() + 1 + ours) / (len(hits) + 2), ours)
        mixed: Floats = share * favoured / favoured.sum() + (1 - share) * others / others.sum()
        return mixed

    def _shares(self, number: int, known: int) -> Shares:
        watched = slice(int(np.searchsorted(self._numbers, number - _DAYS_WATCHED)), known)
        ages, repeated = number - self._numbers[watched], self._repeated[watched]
        new = ~self._on_list[self._words[watched]] & ~repeated
        outside = rate(ages, new, self._change_chance)
        repeat = (1 - outside) * rate(ages[~new], repeated[~new], self._change_chance)
        return Shares(1 - outside - repeat, repeat, outside)


def rate(ages: Indices, happened: Mask, change_chance: float) -> float:
    """Return today's chance of an event, from whether it happened some days ago, oldest first.

    This is Bayes's rule for a rate that holds until, on any day, it is drawn afresh. So a steady
    habit is averaged over all the days, and yet a new one is followed within a few events.
    """
    belief = np.full(len(_RATES), 1 / len(_RATES))
    holds = (1 - change_chance) ** -np.diff(ages, append=0)
    likelihoods = (1 - _RATES, _RATES)
    for event, hold in zip(happened.tolist(), holds.tolist(), strict=True):
        belief *= likelihoods[event]
        belief *= hold / belief.sum()
        belief += (1 - hold) / len(_RATES)
    return float((belief * _RATES).sum())
