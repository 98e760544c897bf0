"""The chance of each word on a day of the real game.

An answer is of one of three kinds: an unused word of the answer list, a repeat, or an outside
word. Their shares are learnt from the year before the day, and `editor_taste` divides each share.
"""

import datetime
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Indices, Mask
from bitsleft.errors import InputError
from bitsleft.history.puzzles import puzzle_number
from bitsleft.history.stored import PastAnswers
from bitsleft.priors.editor_taste import editor_taste
from bitsleft.words.word_lists import WordLists

FITTED_UNTIL = datetime.date(2024, 12, 31)
"""The last day that any constant was fitted on."""

CHANGE_CHANCE = 1 / 1000
"""That the editor changes a habit on any one day. `scripts/fit_daily.py` chooses it."""

_DAYS_WATCHED = 365
# A new habit may have any of these rates, from hardly ever to every other day.
_RATES = np.geomspace(0.002, 0.5, 25)
# Assumed, as there was no repeat to fit on: a word regains its full chance over two years.
_DAYS_TO_RECOVER, _LEAST_RECOVERY = 730, 0.05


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


class DailyModel:
    """Forecasts any day, from those past answers that came before it."""

    def __init__(
        self, lists: WordLists, answers: PastAnswers, change_chance: float = CHANGE_CHANCE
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
        days = sorted(day for day, word in answers.items() if word in lists.index)
        self.unlisted_days = sorted(answers.keys() - set(days))
        """The days whose answer is not among the guesses. They count as missing."""
        self._numbers = np.array([puzzle_number(day) for day in days], np.int64)
        self._words = lists.indices(answers[day] for day in days)
        self._repeated: Mask = np.ones(len(days), bool)
        self._repeated[np.unique(self._words, return_index=True)[1]] = False

    def forecast(self, day: datetime.date) -> Forecast:
        """Return a day's forecast, in which no word is impossible."""
        number = puzzle_number(day)
        known = int(np.searchsorted(self._numbers, number))
        last_used = np.full(len(self._on_list), -1)
        np.maximum.at(last_used, self._words[:known], self._numbers[:known])
        used = last_used >= 0
        unused = self._on_list & ~used
        # A word that the editor has picked is no slur, whatever a block list says.
        shunned = self._editor.shunned & ~used

        shares = self._shares(number, known)
        # The days that are missing have used some of the words that seem unused.
        spent = min((number - known) * shares.unused, int(unused.sum()))
        spent_part = spent / max(int(unused.sum()), 1)
        fresh = shares.unused * min(int(unused.sum()) - spent, 1)
        # The editor's favourites went first, so taste says the less the more is missing.
        taste = self._editor.taste ** (1 - spent_part)
        recovery = np.clip((number - last_used) / _DAYS_TO_RECOVER, _LEAST_RECOVERY, 1)
        repeats = self._editor.taste * used * recovery + taste * unused * spent_part
        kinds = (
            (fresh, taste * unused),
            (shares.repeat + shares.unused - fresh, repeats),
            (shares.outside, self._editor.likeness * ~(self._on_list | used | shunned)),
        )
        chances = np.sum([share * w / (w.sum() or 1) for share, w in kinds], axis=0)
        chances[shunned] = chances[~shunned].min() / 10
        return Forecast(chances / chances.sum(), shunned, shares, number - known)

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
