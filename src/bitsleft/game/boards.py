"""Several boards that take the same guesses, as in Dordle, Quordle and Octordle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from bitsleft import rules
from bitsleft.errors import IllegalGuessError, InputError, InvalidClueError
from bitsleft.game.clues import Clue, parse_pattern, split_clues
from bitsleft.game.contradictions import ContradictionError, Correction
from bitsleft.game.game import Game
from bitsleft.game.position import Position

MOST_BOARDS = 32
SPARE_GUESSES = 5
"""The usual limit is the number of boards and this many more."""

_SHOWN = 3


@dataclass(frozen=True)
class BoardsClue:
    """A guess and its pattern on each board, empty where the board was solved before.

    It round-trips through text: `crane=bbybg,,ggbbb,bbbbb`.
    """

    guess: str
    patterns: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.guess}={','.join(self.patterns)}"

    @classmethod
    def parse(cls, text: str, length: int | None = None) -> "BoardsClue":
        """Return the clue of `WORD=COLOURS,COLOURS,...`. A Nerdle word may need its `length`."""
        clues = _parse_clues([text], length)
        if len(clues) != 1:
            raise InvalidClueError(f"{text[:60]!r} is not one clue. Write it as crane=bbybg,ggbbb.")
        return clues[0]


@dataclass(frozen=True)
class BoardsCorrection:
    """A change of one tile after which a board fits. `board`, `turn` and `place` count from 0."""

    board: int
    turn: int
    place: int
    clue: BoardsClue
    remaining: int
    """The answers that then fit that board."""


class BoardsContradictionError(InputError):
    """No possible answer fits one board, which counts from 0."""

    board: int = 0
    corrections: tuple[BoardsCorrection, ...] = ()
    other_words: tuple[str, ...] = ()
    """Legal words that fit, though the prior rules them out."""


@dataclass(frozen=True, repr=False)
class Boards:
    """The state of a game on several boards. Make one with `start`, `after` or `play`."""

    positions: tuple[Position, ...]
    clues: tuple[BoardsClue, ...] = ()
    previous: "Boards | None" = None
    """The boards before the last guess, which is how a guess is taken back on all of them."""

    @classmethod
    def start(cls, game: Game, count: int) -> "Boards":
        """Return empty boards. The limit is the game's, so give it one such as `count + 5`."""
        if not 1 <= count <= MOST_BOARDS:
            raise InputError(f"--boards must be 1 to {MOST_BOARDS}, not {count}.")
        if game.mode != "normal":
            raise InputError(
                f"--mode {game.mode} does not apply to several boards, since one guess cannot "
                "keep the greens of them all. Leave it out."
            )
        if game.max_guesses is not None and game.max_guesses < count:
            raise InputError(
                f"{count} boards cannot be solved in {game.max_guesses} guesses. "
                f"The usual limit is --max-guesses {count + SPARE_GUESSES}."
            )
        return cls((game.start,) * count)

    def after(self, *clues: BoardsClue | str, allow_unlisted: bool = False) -> "Boards":
        """Return the boards after clues, such as `"crane=bbybg,,ggbbb,bbbbb"`."""
        boards = self
        for clue in _parse_clues([str(clue) for clue in clues], self.game.lists.length):
            boards = boards.play(clue, allow_unlisted=allow_unlisted)
        return boards

    def play(self, clue: BoardsClue | str, *, allow_unlisted: bool = False) -> "Boards":
        """Return the boards after one more clue. Play may go on past the limit."""
        clue = BoardsClue.parse(clue, self.game.lists.length) if isinstance(clue, str) else clue
        word = self.check_guess(clue.guess, allow_unlisted=allow_unlisted, in_a_clue=True)
        clue = BoardsClue(word, tuple(map(parse_pattern, clue.patterns)))
        self._check_groups(clue)
        positions = list(self.positions)
        for board in self.unsolved:
            try:
                positions[board] = positions[board].play(
                    Clue(word, clue.patterns[board]), allow_unlisted=True
                )
            except ContradictionError as error:
                raise _contradiction(error, board, (*self.clues, clue), self.game) from None
        return Boards(tuple(positions), (*self.clues, clue), self)

    def clue_for(self, guess: str, answers: Sequence[str]) -> BoardsClue:
        """Return the clue that a guess gets when the boards hide these answers."""
        word = self.check_guess(guess)
        pairs = zip(self.positions, answers, strict=True)
        return BoardsClue(
            word, tuple("" if at.solved else rules.pattern(word, answer) for at, answer in pairs)
        )

    def check_guess(
        self, typed: str, *, allow_unlisted: bool = False, in_a_clue: bool = False
    ) -> str:
        """Return a typed word as tiles if it may be played here, or raise the reason why not."""
        if self.solved:
            raise IllegalGuessError("Every board is solved: no guess follows.")
        position = self.positions[self.unsolved[0]]
        return position.check_guess(typed, allow_unlisted=allow_unlisted, in_a_clue=in_a_clue)

    @property
    def game(self) -> Game:
        """The lists, prior and rules of every board."""
        return self.positions[0].game

    @property
    def unsolved(self) -> tuple[int, ...]:
        """The boards still in play, counted from 0."""
        return tuple(board for board, at in enumerate(self.positions) if not at.solved)

    @property
    def solved(self) -> bool:
        """Whether every board is."""
        return not self.unsolved

    @property
    def guesses_left(self) -> int | None:
        """The guesses before the limit: None without one, and zero once it is reached."""
        limit = self.game.max_guesses
        return None if limit is None else max(limit - len(self.clues), 0)

    def _check_groups(self, clue: BoardsClue) -> None:
        length, given = len(clue.guess), len(clue.patterns)
        if given != len(self.positions):
            shape = ",".join("" if at.solved else rules.GREY * length for at in self.positions)
            raise InvalidClueError(
                f"{clue.guess!r} needs {len(self.positions)} groups of colours, one a board, but "
                f"has {given}. Join them by commas, and leave a solved board's empty: "
                f"{clue.guess}={shape}"
            )
        for number, (at, pattern) in enumerate(zip(self.positions, clue.patterns, strict=True), 1):
            if at.solved and pattern:
                raise InvalidClueError(
                    f"Board {number} was solved by {at.clues[-1].guess!r}. "
                    f"Leave its group of {clue} empty."
                )
            if not at.solved and len(pattern) != length:
                raise InvalidClueError(
                    f"Board {number} is not solved, so it needs {length} colours for "
                    f"{clue.guess!r}, but has {len(pattern)}."
                )

    def __repr__(self) -> str:
        left = ", ".join("solved" if at.solved else f"{at.remaining:,}" for at in self.positions)
        return f"<Boards: {' '.join(map(str, self.clues)) or 'the start'}; left: {left}>"

    def _repr_html_(self) -> str | None:
        html: str | None = import_module("bitsleft.render.notebook.display").as_html(self)
        return html


def _parse_clues(arguments: Sequence[str], length: int | None) -> list[BoardsClue]:
    return [
        BoardsClue(word, tuple(map(parse_pattern, marks.split(","))))
        for word, marks in split_clues(arguments, length)
    ]


def _contradiction(
    error: ContradictionError, board: int, clues: Sequence[BoardsClue], game: Game
) -> BoardsContradictionError:
    """Return one board's contradiction, with corrections that can be typed as they stand."""

    def on_all_boards(fix: Correction) -> BoardsCorrection:
        patterns = list(clues[fix.turn].patterns)
        patterns[board] = fix.clue.pattern
        clue = replace(clues[fix.turn], patterns=tuple(patterns))
        return BoardsCorrection(board, fix.turn, fix.place, clue, fix.remaining)

    corrections = tuple(map(on_all_boards, error.corrections))
    typed = " ".join(f"{clue.guess}={clue.patterns[board]}" for clue in clues)
    if error.other_words:
        message = (
            f"Board {board + 1}: no possible answer under the prior {game.prior.name!r} fits "
            f"{typed}, but other legal words do, such as {', '.join(error.other_words[:_SHOWN])}. "
            "See them with --prior uniform."
        )
    else:
        message = f"Board {board + 1}: no word fits {typed}."
    if corrections:
        fixes = " or ".join(str(fix.clue) for fix in corrections[:_SHOWN])
        message += f" If one tile is mistyped, try {fixes}."
    elif not error.other_words:
        message += " Check the colours, and the order of the boards."
    named = BoardsContradictionError(message)
    named.board, named.corrections, named.other_words = board, corrections, error.other_words
    return named
