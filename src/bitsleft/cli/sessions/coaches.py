"""What a session says about the state of a game, on one board or on several."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from bitsleft.game.boards import Boards
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.player.advice import Advice, candidates_of, explain, suggest
from bitsleft.player.appraisal import appraise, value_of
from bitsleft.player.boards import BoardsAdvice, suggest_boards
from bitsleft.player.coaching import TRAP_HINT, hints, letter_colours, trap
from bitsleft.player.familiar import FamiliarAdvice, suggest_familiar
from bitsleft.render.text import board, line, plural
from bitsleft.render.wording import advice as one_board
from bitsleft.render.wording import boards as several
from bitsleft.render.wording.coaching import Keyboard, cost_of_familiar, verdict, words_left
from bitsleft.rules import capitals
from bitsleft.strategies.base import Ranking, Strategy
from bitsleft.work import Work


class Coach:
    """Advice on one board. It remembers what it has worked out, so that undo is instant."""

    def __init__(self, strategy: Strategy, top: int, work: Work, familiar: bool = False) -> None:
        self.strategy, self.top, self.work, self.familiar = strategy, top, work, familiar
        self.description = f"strategy {strategy.name}"
        self._known: dict[Position, Advice | FamiliarAdvice] = {}
        self._rows: dict[Position, int] = {}

    def start(self, game: Game) -> Position:
        return game.start

    def board(self, position: Position) -> RenderableType:
        return board(position.clues)

    def keyboard(self, position: Position) -> RenderableType:
        return Keyboard(position.game.lists.alphabet, letter_colours(position.clues))

    def warning(self, position: Position, quiet: bool) -> str | None:
        if (found := trap(position)) is None:
            return None
        return TRAP_HINT if quiet else found.warning

    def best(self, position: Position) -> str:
        return self._advice(position).suggestions[0].word

    def advice(self, position: Position, asked: bool) -> RenderableType:
        """Return the best guesses. Openers are slow to value, so only one comes unasked."""
        if position.remaining == 1:
            return line(f"One word is left: {capitals(self.best(position))}.", "bold")
        advice = self._advice(position, self.top if asked or position.clues else 1)
        known = self._known[position]
        return Group(
            one_board.what_is_left(advice.remaining, advice.bits_left),
            one_board.likeliest(advice.candidates, self.top),
            line(),
            one_board.suggestions(advice),
            *([cost_of_familiar(known)] if isinstance(known, FamiliarAdvice) else []),
        )

    def left(self, position: Position, count: int) -> RenderableType:
        return Group(
            one_board.what_is_left(position.remaining, position.bits_left),
            words_left(candidates_of(position), count),
        )

    def why(self, position: Position, word: str) -> RenderableType:
        explanation, advice = explain(position, word), self._advice(position)
        known = self._known[position]
        best = known.best if isinstance(known, FamiliarAdvice) else advice.suggestions[0]
        valued = (row for row in (best, *advice.suggestions) if row.word == explanation.word)
        played = next(valued, None) or value_of(position, word, self.strategy, self.work)
        locked_in = trap(position, word)
        return Group(
            one_board.buckets(explanation, self.top),
            line(),
            verdict(appraise(position, played, Ranking((best,), advice.proven))),
            *([line(locked_in.warning, "bold")] if locked_in else []),
        )

    def hints(self, position: Position) -> tuple[str, ...]:
        return hints(position, self._advice(position).suggestions[0])

    def _advice(self, position: Position, rows: int = 1) -> Advice:
        """Return advice with at least so many rows, if there are so many guesses."""
        if rows > self._rows.get(position, 0):
            advise = suggest_familiar if self.familiar else suggest
            self._known[position] = advise(position, self.strategy, top=rows, work=self.work)
            self._rows[position] = rows
        known = self._known[position]
        return known.advice if isinstance(known, FamiliarAdvice) else known


class BoardsCoach:
    """The same for several boards."""

    def __init__(self, count: int, strategy: str, top: int, work: Work) -> None:
        self.count, self.strategy, self.top, self.work = count, strategy, top, work
        self.description = f"{count} boards, strategy {strategy} (a heuristic)"
        self._known: dict[Boards, BoardsAdvice] = {}

    def start(self, game: Game) -> Boards:
        return Boards.start(game, self.count)

    def board(self, boards: Boards) -> RenderableType:
        return several.grids(boards.clues)

    def keyboard(self, boards: Boards) -> RenderableType:
        """Return each letter in its best colour on a board that is still in play."""
        clues = [clue for _, position in _in_play(boards) for clue in position.clues]
        return Keyboard(boards.game.lists.alphabet, letter_colours(clues))

    def warning(self, boards: Boards, quiet: bool) -> str | None:
        left, unsolved = boards.guesses_left, len(boards.unsolved)
        if left is None or left > unsolved:
            return None
        if left < unsolved:
            return f"{plural(left, 'guess', 'guesses')} cannot solve {unsolved} boards."
        return "No guess to spare: each must solve a board."

    def best(self, boards: Boards) -> str:
        return self._advice(boards).suggestions[0].word

    def advice(self, boards: Boards, asked: bool) -> RenderableType:
        advice = self._advice(boards)
        return Group(
            several.what_is_left(advice, self.top), line(), one_board.guesses(advice.suggestions)
        )

    def left(self, boards: Boards, count: int) -> RenderableType:
        return Group(
            *(
                Group(
                    line(f"Board {number}: {plural(position.remaining, 'word')} left.", "bold"),
                    words_left(candidates_of(position), count),
                )
                for number, position in _in_play(boards)
            )
        )

    def why(self, boards: Boards, word: str) -> RenderableType:
        valued = suggest_boards(boards, self.strategy, first=word, work=self.work).suggestions[0]
        best = self._advice(boards).suggestions[0]
        splits = ((number, explain(position, word)) for number, position in _in_play(boards))
        other = (
            "" if best.word == valued.word else f", and {capitals(best.word)} {best.expected:.3f}"
        )
        return Group(
            *(
                line(
                    f"Board {number}: {plural(split.remaining, 'word')} into "
                    f"{plural(len(split.buckets), 'bucket')}, {split.bits:.2f} of "
                    f"{split.bits_left:.2f} bits."
                )
                for number, split in splits
            ),
            line(f"{capitals(valued.word)} takes about {valued.expected:.3f} guesses{other}."),
        )

    def hints(self, boards: Boards) -> tuple[str, ...]:
        """Return the hints for the board that is nearest to being solved."""
        number, position = min(_in_play(boards), key=lambda pair: pair[1].bits_left)
        return (
            f"Board {number} is the nearest to being solved.",
            *(f"Board {number}: {hint}" for hint in hints(position)),
        )

    def _advice(self, boards: Boards) -> BoardsAdvice:
        if boards not in self._known:
            self._known[boards] = suggest_boards(
                boards, self.strategy, top=self.top, work=self.work
            )
        return self._known[boards]


def _in_play(boards: Boards) -> Iterator[tuple[int, Position]]:
    return ((board + 1, boards.positions[board]) for board in boards.unsolved)
