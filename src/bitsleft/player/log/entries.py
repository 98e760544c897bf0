"""A game as somebody wrote it down, before it is checked."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bitsleft.files.text_files import TextFile
from bitsleft.player.log.games import LIMIT, LOST

DAY = re.compile(
    r"""\W*(?:(?:wordle|puzzle|day|no)\W*)?
    (\d{1,4}-\d\d?-\d{1,4}|\d[,. ]\d{3}|\d+(?:\.0+)?)(?![\d/]|-\d)""",
    re.VERBOSE | re.ASCII,
)
# None of these is a legal guess.
LOSS = "x|lost|loss|lose|fail|failed|dnf|[❌✗✘✖✕💀]\ufe0f?"
SCORE = re.compile(rf"(?<![\w/.])([1-{LOST}]|{LOSS})(?:/{LIMIT}|\.0)?(?![\w/]|\.\d)(\*?)")
WORD = re.compile(r"[^\W_]+")
NOT_PLAYED = re.compile(r"[-–—\s.?/()#]*(n/?a|missed|skipped|forgot)?[-–—\s.!()]*")
EXAMPLE = "Each line needs a day, and its words or its score, as in: 2026-03-31 crane moist swamp"


class Entry(NamedTuple):
    """`day` is a date or a puzzle's number, and `score` is 7 for a lost game."""

    line: int
    day: str
    words: list[str]
    answer: str | None
    mode: str
    score: int | None
    won: bool | None = None
    puzzle: str = ""
    """The number that is said to be the puzzle's, and so is no row's."""


def score_in(file: TextFile, line: int, found: Iterable[re.Match[str]]) -> int | None:
    """Return the one score that some matches of `SCORE` stand for."""
    scores = {int(one[1]) if one[1].isdigit() else LOST for one in found}
    # A loss may stand beside the six guesses that it took.
    if len(scores - {LIMIT} if LOST in scores else scores) > 1:
        raise file.error(line, "it has several scores. Keep just your own, under 'score'.")
    return max(scores, default=None)


def number_of(day: str) -> int:
    """Return the puzzle's number in a match of `DAY` that is no date."""
    return int(re.sub(r"\.0{1,2}$|\D", "", day)[:12])
