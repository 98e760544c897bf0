"""Several boards that take the same guesses, as in Dordle, Quordle and Octordle."""

from collections.abc import Sequence
from dataclasses import dataclass

from bitsleft import rules
from bitsleft.errors import IllegalGuessError, InputError, InvalidClueError
from bitsleft.game.clues import BoardsClue, Clue, parse_boards_clues, parse_pattern
from bitsleft.game.contradictions import ContradictionError, on_one_board
from bitsleft.game.game import Game, Position, variant
from bitsleft.priors.prior import FOR_BOARDS, FOR_PLAYERS, named_prior
from bitsleft.results import Displayed, Settings

MOST_BOARDS = 32

_NOT_DAILY = (
    "The daily prior follows the one-board game. For another, try --prior blind or answers."
)


def usual_limit(boards: int) -> int:
    """Return the guesses that a game of so many boards allows."""
    return boards + 5


@dataclass(frozen=True, repr=False)
class Boards(Displayed):
    """The state of a game on several boards. Make one with `start`, `after` or `play`."""

    positions: tuple[Position, ...]
    clues: tuple[BoardsClue, ...] = ()
    previous: "Boards | None" = None
    """The boards before the last guess, which is how a guess is taken back on all of them."""

    @classmethod
    def start(cls, game: Game, count: int) -> "Boards":
        """Return empty boards. The limit is the game's, so give it one such as `count + 5`."""
        game.need_true_rule("Play on several boards")
        if not 1 <= count <= MOST_BOARDS:
            raise InputError(f"`boards` must be 1 to {MOST_BOARDS}, not {count}.")
        if game.mode != "normal":
            raise InputError(
                f"`mode={game.mode!r}` does not apply to several boards, since one guess cannot "
                "keep the greens of them all. Leave it out."
            )
        if game.max_guesses is not None and game.max_guesses < count:
            raise InputError(
                f"{count} boards cannot be solved in {game.max_guesses} guesses. "
                f"The usual limit is `max_guesses={usual_limit(count)}`."
            )
        if count > 1 and game.prior_assumed and game.prior.name == FOR_PLAYERS:
            # Their answers owe nothing to Wordle's past ones.
            game = variant(game, prior=named_prior(FOR_BOARDS, game.lists))
        return cls((game.start,) * count)

    def after(self, *clues: BoardsClue | str) -> "Boards":
        """Return the boards after clues, such as `"crane=bbybg,,ggbbb,bbbbb"`."""
        boards = self
        for clue in parse_boards_clues(map(str, clues), self.game.lists.length):
            boards = boards.play(clue)
        return boards

    def play(self, clue: BoardsClue | str) -> "Boards":
        """Return the boards after one more clue. Play may go on past the limit."""
        clue = BoardsClue.parse(clue, self.game.lists.length) if isinstance(clue, str) else clue
        word = self.check_guess(clue.guess, in_a_clue=True)
        clue = BoardsClue(word, tuple(map(parse_pattern, clue.patterns)))
        self._check_groups(clue)
        positions = list(self.positions)
        for board in self.unsolved:
            try:
                positions[board] = positions[board].play(Clue(word, clue.patterns[board]))
            except ContradictionError as error:
                raise on_one_board(error, self.game.prior, (*self.clues, clue), board) from None
        return Boards(tuple(positions), (*self.clues, clue), self)

    def clue_for(self, guess: str, answers: Sequence[str]) -> BoardsClue:
        """Return the clue that a guess gets when the boards hide these answers."""
        word = self.check_guess(guess)
        pairs = zip(self.positions, answers, strict=True)
        return BoardsClue(
            word, tuple("" if at.solved else rules.pattern(word, answer) for at, answer in pairs)
        )

    def check_guess(self, typed: str, *, in_a_clue: bool = False) -> str:
        """Return a typed word as tiles if it may be played here, or raise the reason why not."""
        if self.solved:
            raise IllegalGuessError("Every board is solved: no guess follows.")
        position = self.positions[self.unsolved[0]]
        return position.check_guess(typed, in_a_clue=in_a_clue)

    @property
    def game(self) -> Game:
        """The lists, prior and rules of every board."""
        return self.positions[0].game

    @property
    def settings(self) -> Settings:
        """The game's, with a caveat if its prior is not meant for several boards."""
        settings = self.game.settings
        if settings.prior != "daily":
            return settings
        return settings.noting(_NOT_DAILY)

    @property
    def in_play(self) -> list[Position]:
        """The positions on the unsolved boards."""
        return [at for at in self.positions if not at.solved]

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
