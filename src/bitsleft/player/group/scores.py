"""The scores that people shared, told from other games and from talk."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bitsleft.game.share import Heading, headings_in, holds_squares
from bitsleft.player.group.messages import QUOTE, Message
from bitsleft.player.log.games import LOST

_LIMIT, _LENGTH = 6, 5
_WINS = ("🟩" * _LENGTH, "🟧" * _LENGTH)
_WORD = re.compile(r"[^\W_]")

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


class Remarks:
    """How often each thing happened that the user should know of, and where it first did."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def add(self, what: str, player: str = "", puzzle: int = -1) -> None:
        """Count one more."""
        if what not in self._first:
            where = filter(None, (player, f"puzzle {puzzle:,}" if puzzle >= 0 else ""))
            self._first[what] = ", ".join(where)
        self._counts[what] += 1

    def notes(self) -> Iterator[str]:
        """Yield a sentence for each kind."""
        for what, count in self._counts.items():
            first = self._first[what]
            example = f" ({'first: ' if count > 1 else ''}{first})" if first else ""
            yield f"{what}: {count:,}{example}."


def shared_scores(messages: Iterable[Message], remarks: Remarks) -> list[Score]:
    """Return the scores in messages. Those that may yet be talk come last, and so give way."""
    plain: list[Score] = []
    among_words: list[Score] = []
    after_a_word: list[Score] = []
    for place, (sender, text, _) in enumerate(messages):
        headings = list(headings_in(text)) if "/" in text else []
        if not headings and ("/6" in text or holds_squares(text)):
            remarks.add(_OTHER, sender)
        for heading in headings:
            if reason := _why_not(heading) or (not sender and _NO_SENDER):
                remarks.add(reason, sender, heading.puzzle)
                continue
            score = Score(sender, heading.puzzle, heading.score or LOST, place)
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


def by_puzzle(scores: Iterable[Score], remarks: Remarks) -> dict[int, dict[str, int]]:
    """Return each player's first score for each puzzle."""
    puzzles: dict[int, dict[str, int]] = defaultdict(dict)
    for player, puzzle, guesses, _ in scores:
        if first := puzzles[puzzle].get(player):
            remarks.add(_REPEAT if first == guesses else _CONFLICT, player, puzzle)
        else:
            puzzles[puzzle][player] = guesses
    return dict(puzzles)


def _why_not(heading: Heading) -> str | None:
    if heading.before.lstrip().startswith(QUOTE.strip()):
        return _QUOTED
    if heading.limit != _LIMIT or (heading.runs[1:] and len(heading.runs[0]) % _LENGTH):
        return _CLONE
    if heading.score is not None and not 1 <= heading.score <= _LIMIT:
        return _MENTION
    if not heading.runs and (_WORD.search(heading.before) or heading.after.startswith("?")):
        return _MENTION
    return None


def _squares_agree(heading: Heading) -> bool:
    squares = "".join(heading.runs)
    end = _LENGTH * (heading.score or _LIMIT)
    return len(squares) >= end and squares.endswith(_WINS, 0, end) == bool(heading.score)
