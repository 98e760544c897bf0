"""The scores that people shared, told from other games and from talk."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bitsleft.game.share import Heading, headings_in, holds_squares
from bitsleft.player.group.messages import QUOTE, Message, quoted
from bitsleft.player.log.games import LIMIT, LOST

_LENGTH = 5
_WINS = ("🟩" * _LENGTH, "🟧" * _LENGTH)
_WORD = re.compile(r"[^\W_]")
# As in a reaction that came as a text message: Loved “Wordle 1,746 4/6”.
_IN_QUOTES = re.compile(r'“[^“”]*”|„[^„“]*“|«(?<!\S«)[^«»]*»|"(?<=\S ")[^"]*"(?!\w)')
APP = re.compile(r"Wordle(#\d+)?")
"""Discord's app, which posts for other people."""
NOBODY = re.compile(
    rf"|{APP.pattern}|unknown-user|Unknown|Deleted (User|Account)|(Facebook|Instagram) [Uu]ser"
)
"""Names that may each stand for several people."""

_OTHER = "Messages left out as other games, or as talk of a score"
_MENTION = "Scores left out as talk"
_CLONE = "Scores left out as another game's"
_QUOTED = "Scores left out as forwarded or quoted"
_NO_SENDER = "Scores left out for want of a sender"
_UNLIKE = "Scores counted as written, though their squares say otherwise"
_REPEAT = "Scores posted again, and counted once"
_CONFLICT = "Second scores for a puzzle, left out though they differ from the first"


class Score(NamedTuple):
    """`puzzle` is negative where its number is unknown. `place` is that of the message."""

    player: str
    puzzle: int
    guesses: int
    place: int
    hard: bool | None = None
    """None in a summary, which gives neither the mode nor the puzzle's number."""


class Remarks:
    """What happened that the user should know of, and where."""

    def __init__(self) -> None:
        self._cases: dict[str, list[tuple[str, int]]] = defaultdict(list)

    def add(self, what: str, player: str = "", puzzle: int = -1) -> None:
        """Count one more."""
        self._cases[what].append((player, puzzle))

    def notes(self, only: str = "") -> Iterator[str]:
        """Yield a sentence for each kind, of all players or of one."""
        for what, every in self._cases.items():
            if cases := [case for case in every if not only or case[0] in (only, "")]:
                player, puzzle = cases[0]
                first = ", ".join(filter(None, (player, f"puzzle {puzzle:,}" * (puzzle >= 0))))
                example = f" ({'first: ' if cases[1:] else ''}{first})" if first else ""
                yield f"{what}: {len(cases):,}{example}."


def shared_scores(messages: Iterable[Message], remarks: Remarks) -> list[Score]:
    """Return the scores in messages. Those that may yet be talk come last, and so give way."""
    plain: list[Score] = []
    among_words: list[Score] = []
    after_a_word: list[Score] = []
    for place, (sender, text, _) in enumerate(messages):
        own = _IN_QUOTES.sub(lambda found: quoted(found[0]), text) if "/" in text else ""
        headings = list(headings_in(own)) if own else []
        if not headings and ("/6" in text or holds_squares(text)):
            remarks.add(_OTHER, sender)
        for heading in headings:
            if reason := _NO_SENDER if NOBODY.fullmatch(sender) else _why_not(heading):
                remarks.add(reason, sender, heading.puzzle)
                continue
            score = Score(sender, heading.puzzle, heading.score or LOST, place, heading.hard)
            if heading.runs and not _squares_agree(heading):
                remarks.add(_UNLIKE, sender, heading.puzzle)
            if heading.before.rstrip()[-1:].isalpha():
                after_a_word.append(score)
            elif _WORD.search(heading.before if heading.runs else heading.after):
                among_words.append(score)
            else:
                plain.append(score)
    # The word may be part of a name, as in Bird Wordle. Such a game has numbers of its own.
    usual = {score.puzzle for score in (*plain, *among_words)}
    for score in after_a_word:
        if usual.isdisjoint(range(score.puzzle - 1, score.puzzle + 2)):
            remarks.add(_CLONE, score.player, score.puzzle)
        else:
            among_words.append(score)
    return plain + among_words


def by_puzzle(scores: Iterable[Score], remarks: Remarks) -> dict[int, dict[str, Score]]:
    """Return each player's first score for each puzzle."""
    puzzles: dict[int, dict[str, Score]] = defaultdict(dict)
    for score in scores:
        if (first := puzzles[score.puzzle].setdefault(score.player, score)) is not score:
            why = _REPEAT if first.guesses == score.guesses else _CONFLICT
            remarks.add(why, score.player, score.puzzle)
    return puzzles


def _why_not(heading: Heading) -> str | None:
    if heading.before.lstrip().startswith(QUOTE.strip()):
        return _QUOTED
    if heading.limit != LIMIT or (heading.runs[1:] and len(heading.runs[0]) % _LENGTH):
        return _CLONE
    if heading.score is not None and not 1 <= heading.score <= LIMIT:
        return _MENTION
    if not heading.runs and (_WORD.search(heading.before) or heading.after.startswith("?")):
        return _MENTION
    return None


def _squares_agree(heading: Heading) -> bool:
    squares, end = "".join(heading.runs), _LENGTH * (heading.score or LIMIT)
    return len(squares) >= end and squares.endswith(_WINS, 0, end) == bool(heading.score)
