"""Games as moves between positions, in which an illegal word only uses up a guess."""

import datetime
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bitsleft import rules
from bitsleft.errors import InvalidClueError
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, Position
from bitsleft.player.days import recent_day
from bitsleft.player.many.values import Question
from bitsleft.words.letters import as_tiles

_LONGEST_SHOWN = 40


class Move(NamedTuple):
    """A word, and the keys of the positions around it. There is none after a win."""

    word: str
    pattern: str | None
    illegal: str | None
    remaining: int
    before: bytes
    after: bytes | None


class Replayed(NamedTuple):
    """A game, and the key of the position in which it ended, unless it was won."""

    answer: str
    moves: list[Move]
    end: bytes | None

    def questions(self) -> Iterable[Question]:
        """Yield the values that its marks need."""
        for move in self.moves:
            yield Question(move.before, None)
            if not move.illegal:
                yield Question(move.before, move.word)
        if self.end:
            yield Question(self.end, None)


class Replay:
    """Plays games through, and collects their positions."""

    def __init__(self, game: Game, key_of: Callable[[Position], bytes]) -> None:
        self._game, self._key_of = game, key_of
        self.positions: dict[bytes, Position] = {}
        self._starts: dict[datetime.date | None, tuple[Position, bytes]] = {}

    def path(self, words: list[str], answer: str) -> Replayed:
        """Return a game's moves, as far as its win or the limit."""
        position, start = self._start(answer)
        key: bytes | None = start
        moves = []
        for typed in words[: self._game.max_guesses]:
            if key is None:
                break
            word, illegal = _judged(position, typed, answer)
            pattern = None if illegal else rules.pattern(word, answer)
            position = position.play(Clue(word, pattern)) if pattern else _passed(position)
            before, key = key, None if position.solved else self._noted(position)
            moves.append(Move(word, pattern, illegal, position.remaining, before, key))
        return Replayed(answer, moves, key)

    def _start(self, answer: str) -> tuple[Position, bytes]:
        # As in the review of one game, a recent answer tells the day.
        game, past = self._game, self._game.prior.past
        day = recent_day(answer, past.answers) if past and not game.dated else None
        if day not in self._starts:
            start = (game.on(day) if day else game).start
            self._starts[day] = start, self._noted(start)
        return self._starts[day]

    def _noted(self, position: Position) -> bytes:
        key = self._key_of(position)
        self.positions.setdefault(key, position)
        return key


def _judged(position: Position, typed: str, answer: str) -> tuple[str, str | None]:
    """Return a word as tiles, and why it may not be played."""
    lists, mode = position.game.lists, position.game.mode
    try:
        word = lists.tiles(typed)
    except InvalidClueError:
        return as_tiles(typed.strip(), lists.language)[:_LONGEST_SHOWN] or "_", "malformed"
    word = lists.rearranged(word, [answer]) or word
    if word not in lists.index:
        return word, "unknown"
    barred = any(rules.objection(mode, word, clue.guess, clue.pattern) for clue in position.clues)
    return word, "mode" if barred else None


def _passed(position: Position) -> Position:
    """Return the position after a wasted turn: the same clues, and one guess fewer."""
    game = position.game
    if game.max_guesses is None:
        return position
    # A limit cannot be zero. Past the limit every word is lost, and play goes on as with none.
    return position.under(game.with_rules(game.mode, game.max_guesses - 1 or None))
