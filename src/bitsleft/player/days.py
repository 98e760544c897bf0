"""Which day a game was played on, and what the past answers say of it."""

import datetime
from collections.abc import Sequence

from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.history.puzzles import puzzle_date, puzzle_number, today
from bitsleft.history.stored import PastAnswers
from bitsleft.rules import capitals, pattern

# No answer has come back this soon, so the game is that day's and no repeat.
_RECENT = datetime.timedelta(days=365)


def day_given(date: datetime.date | None, puzzle: int | None) -> datetime.date | None:
    """Return the day that a date or a puzzle's number names."""
    if puzzle is None:
        return date
    if date not in (None, day := puzzle_date(puzzle)):
        raise InputError(f"Puzzle {puzzle:,} is that of {day}. Give `puzzle` or `date`, not both.")
    return day


def check_has_come(day: datetime.date | None) -> None:
    """Refuse a day whose puzzle nobody can have played."""
    # Somewhere on Earth it is tomorrow.
    if day and day > today() + datetime.timedelta(days=1):
        raise InputError(f"{day} is still to come. Check the date, or the puzzle's number.")


def recent_day(answer: str, past: PastAnswers) -> datetime.date | None:
    """Return the day in the last year that had this answer."""
    now = today()
    days = (day for day, word in past.items() if word == answer and now - _RECENT <= day <= now)
    return max(days, default=None)


def days_of(clues: Sequence[Clue], past: PastAnswers) -> list[datetime.date]:
    """Return the days up to today whose answer gives these colours, the earliest first."""
    last_first = [clue for clue in reversed(clues) if clue.guess]

    def fits(answer: str) -> bool:
        return all(
            len(clue.guess) == len(answer) and pattern(clue.guess, answer) == clue.pattern
            for clue in last_first
        )

    now = today()
    return sorted(day for day, answer in past.items() if last_first and day <= now and fits(answer))


def known_answer(day: datetime.date | None, past: PastAnswers) -> str | None:
    """Return the answer of a day that is over. Today's would spoil the game."""
    return past.get(day) if day and day < today() else None


def found_note(answer: str, day: datetime.date) -> str:
    """Return what to say when a game's day was worked out from its answer."""
    return (
        f"{capitals(answer)} was the answer on {day}, so this is taken as that day's game. "
        "For another day, give its date."
    )


def doubt_note(claimed: str | None, known: str, day: datetime.date) -> str:
    """Return the question for a word, or for rows of colours, that a day's answer belies."""
    instead = (
        f" and not {capitals(claimed)}"
        if claimed
        else ", which does not give these colours or this result"
    )
    return (
        f"The answer of puzzle {puzzle_number(day):,}, on {day}, was {capitals(known)}"
        f"{instead}. Is that the right day?"
    )
