"""A finished game of the real Wordle, as the log keeps it."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from bitsleft import rules
from bitsleft.errors import IllegalGuessError, InputError
from bitsleft.game.options import DEFAULT_MAX_GUESSES
from bitsleft.history.puzzles import puzzle_number, today
from bitsleft.history.stored import PastAnswers
from bitsleft.player import days
from bitsleft.rules import MODES, Mode, capitals
from bitsleft.words.sources import built_in

LIMIT = DEFAULT_MAX_GUESSES
LOST = LIMIT + 1
"""The guesses that a lost game counts as."""


@dataclass(frozen=True)
class LoggedGame:
    """The words of one day's game. It was lost if the last of them is not the answer."""

    date: datetime.date
    guesses: tuple[str, ...]
    answer: str
    mode: Mode

    @property
    def score(self) -> int:
        """The guesses that it took, or 7 if it was lost."""
        return len(self.guesses) if self.guesses[-1] == self.answer else LOST


def checked_game(day: datetime.date, words: Sequence[str], answer: str, mode: str) -> LoggedGame:
    """Return a game that could have been played to its end, or raise why not."""
    lists = built_in("nyt")
    puzzle_number(day)
    if mode not in MODES:
        raise InputError(f"There is no mode {mode[:20]!r}. Choose from: {', '.join(MODES)}.")
    if not 1 <= len(words) <= LIMIT:
        raise InputError(f"A game has 1 to {LIMIT} guesses, and this has {len(words):,}.")
    *guesses, answer = (lists.guesses[lists.find(word)] for word in (*words, answer))
    if answer in guesses[:-1]:
        raise InputError(f"The game goes on after its answer, {capitals(answer)}.")
    if guesses[-1] != answer and len(guesses) < LIMIT:
        raise InputError(
            f"The game is not over: it has neither the answer, {capitals(answer)}, nor {LIMIT} "
            "guesses. Give every word that was played."
        )
    for earlier, word in combinations(guesses, 2) if mode != "normal" else ():
        if reason := rules.objection(mode, word, earlier, rules.pattern(earlier, answer)):
            raise IllegalGuessError(f"{capitals(word)} may not be played in {mode} mode: {reason}.")
    return LoggedGame(day, tuple(guesses), answer, mode)


def new_game(
    day: datetime.date | None,
    words: Sequence[str],
    answer: str | None,
    mode: str,
    past: PastAnswers,
    notes: list[str],
) -> LoggedGame:
    """As `checked_game`, where past answers fill in what the player left out."""
    if not words:
        raise InputError("There is no game to log. Give the words that were played.")
    days.check_has_come(day)
    lists, known = built_in("nyt"), days.known_answer(day, past)
    words = [lists.tiles(word) for word in words]
    if answer is None and known and known not in words and len(words) == LIMIT:
        notes.append(f"The game of {day} counts as lost: its answer was {capitals(known)}.")
        answer = known
    answer = lists.tiles(answer or (known if known and known in words else words[-1]))
    if day is None and (day := days.recent_day(answer, past)):
        notes.append(days.found_note(answer, day))
    elif day and known and known != answer:
        notes.append(days.doubt_note(answer, known, day))
    return checked_game(day or today(), words, answer, mode)
