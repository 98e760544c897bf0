"""The text that the game's Share button copies, as it arrives after a trip through a chat."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from bitsleft.errors import InputError
from bitsleft.game.clues import MARKS
from bitsleft.rules import GREEN, GREY, YELLOW
from bitsleft.words.letters import LONGEST

SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬛"}
MOST_CHARACTERS = 100_000

_BY_NAME = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "purple": "🟪",
    "black": "⬛",
    "white": "⬜",
    # Squares of other games. They are read, so that they can be refused and not skipped.
    "red": "🟥",
    "brown": "🟫",
}
_SQUARE = f"[{''.join(_BY_NAME.values())}]"
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_BY_NAME)})(?:_large)?_square:", re.IGNORECASE)
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_ANY_SQUARE = re.compile(_SQUARE)
# Fewer than three squares are somebody's decoration.
_RUN = re.compile(rf"{_SQUARE}(?:{_SQUARE}{{2,}}|(?<!{_SQUARE}.)(?: {_SQUARE}(?!{_SQUARE})){{2,}})")
_SCORE = r"(?P<score>[0-9]{1,2}|x)/(?P<limit>[0-9]{1,2})(?![0-9])(?P<stars>(?:\\?\*){0,4})"
_HEADING = re.compile(
    rf"""(?P<bold>\*{{0,3}})wordle\s{{1,9}}\#?
    (?P<puzzle>\d{{1,3}}(?:[,.'’٬\s]\d{{3}})|\d{{1,6}})(?!\d)
    (?:[^\w\n/]|:[a-z][\w+-]{{0,40}}:){{1,20}}?  # a space, and perhaps an emoji
    {_SCORE}""",
    re.IGNORECASE | re.VERBOSE,
)
# Of a custom puzzle or another game: the last score on a line.
_OTHER_HEADING = re.compile(
    rf"^[> ]{{0,4}}(?P<bold>\*{{0,3}}).{{0,200}}(?<![\w/]){_SCORE}(?!/)",
    re.IGNORECASE | re.MULTILINE,
)
_TWO_SCORES = re.compile(r"\b[0-9x]&[0-9x]/[0-9]", re.IGNORECASE)
_USUAL_LIMIT = 6
_LOST_SQUARES = re.compile("[?\ufffd]{5}|ðŸŸ")


@dataclass(frozen=True)
class Share:
    """The colours of a shared game. What its heading does not say is None."""

    patterns: tuple[str, ...]
    puzzle: int | None = None
    hard: bool | None = None
    max_guesses: int | None = None

    @property
    def won(self) -> bool:
        """Whether the last row is all green."""
        return _wins(self.patterns[-1])

    @property
    def text(self) -> str:
        """Its heading and its rows, with nothing that was said around them."""
        rows = [*map(as_squares, self.patterns)]
        if self.max_guesses:
            score = str(len(rows)) if self.won else "X"
            rows.insert(0, share_heading(self.puzzle, score, self.max_guesses, bool(self.hard)))
        return "\n".join(rows)


class Heading(NamedTuple):
    """A `Wordle 1,234 4/6` as it stands in a text, unchecked. `score` is None for a loss."""

    puzzle: int
    score: int | None
    limit: int
    hard: bool
    before: str
    after: str
    """The rest of its line, as `before` is the start."""
    runs: list[str]
    """The runs of squares from here to the next heading."""


def headings_in(text: str) -> Iterator[Heading]:
    """Yield every heading in text that may hold many games, and talk."""
    text = _tidy(text)
    one, start = _HEADING.search(text), 0
    while one:
        following = _HEADING.search(text, one.end()) if text.find("/", one.end()) > 0 else None
        puzzle, score, limit = one.group("puzzle", "score", "limit")
        before = text[start : one.start()].rpartition("\n")[2]
        below = text[one.end() : following.start() if following else None]
        guesses, after = None if score in "xX" else int(score), below.partition("\n")[0]
        hard = _is_hard(one)
        yield Heading(_number(puzzle), guesses, int(limit), hard, before, after, _runs(below))
        start, one = one.start(), following


def holds_squares(text: str) -> bool:
    """Return whether text has a coloured square, as an emoji or by name."""
    return bool(_ANY_SQUARE.search(text) or ("_" in text and _SHORTCODE.search(text)))


def as_squares(pattern: str) -> str:
    """Return a pattern as the game shares it."""
    return "".join(SQUARES[colour] for colour in pattern)


def share_heading(puzzle: int | None, score: str, limit: int | None, hard: bool) -> str:
    """Return the first line of share text."""
    name = "bitsleft" if puzzle is None else f"Wordle {puzzle:,}"
    return f"{name} {score}/{limit or '∞'}{'*' * hard}"


def parse_share(text: str, length: int = 5) -> Share:
    """Return the one game in pasted text, whatever else was said around it."""
    if len(text) > MOST_CHARACTERS:
        raise InputError("The share text is too long. Paste one game, with its rows of squares.")
    text = _tidy(text)
    if headings := list(_HEADING.finditer(text)):
        # A score with no squares under it is somebody's talk.
        return _under(_the_one(_above_rows(headings, text) or headings[:1]), text, length)
    _refuse_boards(text)
    # A score on a line of squares is a remark on that row.
    scores = [one for one in _OTHER_HEADING.finditer(text) if not _runs(one[0])]
    if headings := _above_rows(scores, text):
        heading = _the_one(headings)
        # With no star, what does not fit the rows may be a date, and so may 3/4.
        if heading["stars"]:
            return _under(heading, text, length)
        with suppress(InputError):
            share = _under(heading, text, length)
            if int(heading["limit"]) >= _USUAL_LIMIT or not share.won:
                return share
    patterns = tuple(_rows(text, length))
    if any(map(_wins, patterns[:-1])):
        raise InputError("The share text goes on after its green row. Paste one game alone.")
    return Share(_some(patterns, text, length))


def _tidy(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    return _SHORTCODE.sub(lambda name: _BY_NAME[name[1].lower()], text) if "_" in text else text


def _number(digits: str) -> int:
    return int("".join(filter(str.isdecimal, digits)))


def _above_rows(headings: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    return [one for one, end in zip(headings, ends, strict=False) if _runs(text[one.end() : end])]


def _the_one(headings: list[re.Match[str]]) -> re.Match[str]:
    if len(headings) > 1:
        raise InputError(f"The share text holds {len(headings)} games. Paste one at a time.")
    return headings[0]


def _under(heading: re.Match[str], text: str, length: int) -> Share:
    """Return the game below a heading, if its rows are those of the score."""
    limit, lost = int(heading["limit"]), heading["score"] in "xX"
    count = limit if lost else int(heading["score"])
    rows: list[str] = []
    for row in _rows(text[heading.end() :], length):
        rows.append(row)
        # What follows the end of the game is chat, even if it has squares.
        if _wins(row) or len(rows) == limit:
            break
    puzzle = heading.groupdict().get("puzzle")
    share = Share(
        patterns=_some(tuple(rows), text, length),
        puzzle=None if puzzle is None else _number(puzzle),
        hard=_is_hard(heading),
        max_guesses=limit,
    )
    if len(rows) != count or share.won == lost or count > limit:
        _refuse_boards(text)
        raise InputError(
            f"The share text says {heading['score']}/{limit}, but its squares end "
            f"{'in' if share.won else 'without'} a win at row {len(rows)}. Paste all of it again."
        )
    return share


def _is_hard(heading: re.Match[str]) -> bool:
    if heading["stars"]:
        # Markdown's emphasis puts as many stars before the heading as after it.
        return heading["stars"].count("*") > len(heading["bold"])
    # Some games write `*3/6`.
    return heading.string.endswith(" *", 0, heading.start("score"))


def _refuse_boards(text: str) -> None:
    """Refuse two scores, or rows side by side on line after line, as Dordle and Quordle have."""
    side_by_side = sum(len(_runs(line)) > 1 for line in text.split("\n"))
    if side_by_side > 1 or _TWO_SCORES.search(text):
        raise InputError("The share text has two boards or more, and a review is of one board.")


def _runs(text: str) -> list[str]:
    runs = _RUN.findall(text)
    return [run.replace(" ", "") for run in runs] if " " in text else runs


def _rows(text: str, length: int) -> Iterator[str]:
    """Yield the patterns in text. Some chats join the rows into one line."""
    runs = _runs(text)
    seen: set[str] = set()
    for squares in runs:
        seen.update(squares)
        # Purple stands in for yellow. Connections has it beside yellow and blue.
        if "🟪" in seen and not seen.isdisjoint("🟨🟦"):
            raise InputError(
                "The share text has purple squares beside yellow or blue ones, so it is of "
                "another kind of game. Paste the text of a game like Wordle."
            )
        if strange := [square for square in squares if square not in MARKS]:
            raise InputError(
                f"{strange[0]} in the share text is not one of the game's colours. "
                "Paste the text as the game gave it."
            )
        # Rows that agree on another length are those of other words, and not damaged.
        alike = {*map(len, runs[:2])} == {len(squares)} and len(squares) <= LONGEST
        if alike and len(squares) != length and (len(squares) % length or runs[1:]):
            raise InputError(
                f"The rows of the share text have {len(squares)} squares, but the words have "
                f"{length} letters. Give `length={len(squares)}`, and its game's own `guesses`."
            )
        if len(squares) % length:
            raise InputError(
                f"The row {squares[:20]} of the share text has {len(squares)} squares, but the "
                f"words have {length} letters. Paste it again."
            )
        for start in range(0, len(squares), length):
            yield "".join(MARKS[square] for square in squares[start : start + length])


def _some(patterns: tuple[str, ...], text: str, length: int) -> tuple[str, ...]:
    if not patterns and _LOST_SQUARES.search(text):
        raise InputError(
            "The squares of the share text were lost on the way, to an encoding that has none. "
            "Save or send it as UTF-8."
        )
    if not patterns:
        raise InputError(
            f"The share text has no row of {length} squares. Paste all that the game's Share "
            "button copies."
        )
    return patterns


def _wins(pattern: str) -> bool:
    return set(pattern) == {GREEN}
