"""A game as somebody wrote it down, before it is checked."""

import re
from typing import NamedTuple

from bitsleft.player.log.games import LIMIT, LOST

DAY = re.compile(
    r"""\W*(?:(?:wordle|puzzle|day|no)\W*)?
    (\d{1,4}-\d\d?-\d{1,4}|\d[,. ]\d{3}|\d+(?:\.0+)?)(?![\d/]|-\d)""",
    re.VERBOSE | re.ASCII,
)
SCORE = re.compile(rf"(?<![\w/.])([1-{LOST}x]|lost)(?:/{LIMIT}|\.0)?(?![\w/]|\.\d)(\*?)")
WORD = re.compile(r"[^\W_]+")
NOT_PLAYED = re.compile(r"\W*(n/?a|missed|skipped|forgot)?\W*")
EXAMPLE = "Each line needs a day and its words, as in: 2026-03-31 crane moist swamp"


class Entry(NamedTuple):
    """`day` is a date or a puzzle's number, and `score` is 7 for a lost game."""

    line: int
    day: str
    words: list[str]
    answer: str | None
    mode: str
    score: int | None


def score_of(found: re.Match[str] | None) -> int | None:
    """Return the guesses that a match of `SCORE` stands for."""
    return None if found is None else int(found[1]) if found[1].isdigit() else LOST


def number_of(day: str) -> int:
    """Return the puzzle's number in a match of `DAY` that is no date."""
    return int(re.sub(r"\.0{1,2}$|\D", "", day)[:12])
