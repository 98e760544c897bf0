"""Which words may be the answer, and how likely each is."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bitsleft.core.arrays import Floats, Mask
from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.history.puzzles import puzzle_number, today
from bitsleft.history.stored import PastAnswers, stored_answers
from bitsleft.priors.blind import blind_weights
from bitsleft.priors.daily import DailyModel
from bitsleft.words.sources import Words
from bitsleft.words.word_lists import WordLists

PRIORS = ("answers", "uniform", "frequency", "blind", "daily")
FOR_PLAYERS, FOR_BOARDS = "daily", "blind"
DEFAULT_COMMON, DEFAULT_WIDTH = 3000, 10.0


class Past(NamedTuple):
    """Past answers by day, with what the user should know of how they were read."""

    answers: PastAnswers
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Prior:
    """A weight for each guess. A word of weight zero is never the answer."""

    name: str
    weights: Floats
    notes: tuple[str, ...] = ()
    date: datetime.date | None = None
    shunned: Mask | None = None
    """Words that are not suggested while another will do."""
    past: Past | None = None
    """For `daily`, the history that it was made from."""
    widened: "tuple[WordLists, Prior] | None" = None
    """For the user's own weights, the lists and prior that `allow_unlisted` would have given."""
    model: DailyModel | None = None
    """For `daily`, what makes the prior of any other day."""
    known: Mask | None = None
    """For `daily`, the answer list and the past answers: the words that advice must not lose."""


def named_prior(
    name: str,
    lists: WordLists,
    common: int | None = None,
    width: float | None = None,
    date: datetime.date | None = None,
    history: FilePath | None = None,
    encoding: str | None = None,
    likely: Words | None = None,
) -> Prior:
    """Return a built-in prior. Its possible answers weigh 1 on average."""
    if name == "daily":
        past = read_past(history, encoding)
        favoured, notes = ((), ()) if likely is None else read_likely(likely, lists, encoding)
        model = DailyModel(lists, past.answers, likely=favoured)
        return daily_prior(model, date or today(), past._replace(notes=past.notes + notes))
    weights = np.ones(len(lists.guesses))
    if name == "answers":
        weights[:] = 0
        weights[lists.answer_indices] = 1
    elif name == "frequency":
        weights = frequency_sigmoid(
            lists,
            DEFAULT_COMMON if common is None else common,
            DEFAULT_WIDTH if width is None else width,
        )
        weights /= weights.mean()
    elif name == "blind":
        weights = blind_weights(lists)
        weights = weights / weights.mean()
    return Prior(name, weights)


def daily_prior(model: DailyModel, day: datetime.date, past: Past) -> Prior:
    """Return the prior of one day of the real game."""
    chances, shunned, _, missing, known = model.forecast(day)
    notes, way_out = [*past.notes], "Get them with `bitsleft history update`."
    if missing and missing == puzzle_number(day):
        notes.append(f"No past answers are known, so used words count as new. {way_out}")
    elif missing:
        notes.append(f"Past answers are missing for {missing:,} of the earlier days. {way_out}")
    if unlisted := [earlier for earlier in model.unlisted_days if earlier < day]:
        notes.append(
            f"Left out {len(unlisted):,} of the past answers, which are not among the guesses, "
            f"such as that of {unlisted[0]}."
        )
    weights = chances * len(chances)
    return Prior("daily", weights, tuple(notes), day, shunned, past, model=model, known=known)


def without_history(prior: Prior, lists: WordLists) -> Prior | None:
    """Return a day's prior for someone who knows no past answers, or None if it used none."""
    day, model, past = prior.date, prior.model, prior.past
    if not (day and model and past and min(past.answers, default=day) < day):
        return None
    return daily_prior(DailyModel(lists, {}, likely=model.likely), day, Past({}, ()))


def read_past(history: FilePath | None, encoding: str | None = None) -> Past:
    """Return the answers in a file, or else the stored ones."""
    if history is None:
        return Past(stored_answers(), ())
    from bitsleft.files.text_files import read_text
    from bitsleft.history.history_files import read_history

    file = read_text(history, encoding)
    answers = read_history(file)
    return Past(answers, tuple(file.notes))


def read_likely(
    source: Words, lists: WordLists, encoding: str | None
) -> tuple[Sequence[str], tuple[str, ...]]:
    """Return those of the user's likely words that are legal guesses, and notes on them."""
    from bitsleft.words.given_words import read_given

    given, _, notes = read_given({"likely words": source}, None, lists.length, encoding)
    name, words = given["likely words"]
    legal = [word for word in words if word in lists.index]
    if not legal:
        raise InputError(f"None of the {name} is a legal guess. Give `likely` the game's words.")
    if odd := [word for word in words if word not in lists.index]:
        notes += (f"Left out {len(odd):,} of the {name}, such as {odd[0]!r}: not legal guesses.",)
    if set(legal) <= set(lists.answers):
        notes += (f"The {name} are all on the answer list, so they change nothing.",)
    return legal, notes


def frequency_ranks(lists: WordLists) -> Floats:
    """Return each guess's rank by frequency, from 0 for the commonest. Ties share their mean."""
    _, group, sizes = np.unique(-lists.frequencies, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(sizes) - (sizes + 1) / 2)[group]
    return ranks


def frequency_sigmoid(lists: WordLists, common: int, width: float) -> Floats:
    """Return the logistic of ranks spread evenly over `width`, with `common` words above zero."""
    if common < 0 or not 0 < width <= 200:
        raise InputError("`common` must be zero or more, and `width` above 0 and at most 200.")
    count = len(lists.guesses)
    heights = (min(common, count) - 0.5 - frequency_ranks(lists)) * width / max(count - 1, 1)
    weights: Floats = 1 / (1 + np.exp(-heights))
    return weights
