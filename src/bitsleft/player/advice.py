"""The best next guesses, on one board or on several."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, overload

import numpy as np

from bitsleft.core.arrays import Indices
from bitsleft.errors import InputError, check_top
from bitsleft.game.boards import Boards
from bitsleft.game.clues import BoardsClue, Clue
from bitsleft.game.game import Game, Start, as_position
from bitsleft.game.position import Position
from bitsleft.game.state import State, check_guesses_left
from bitsleft.player.familiar_words import familiar_guesses
from bitsleft.results import Settings, Tabular
from bitsleft.strategies.base import TIE_DECIMALS, AnyStrategy, Ranking, Strategy, Suggestion
from bitsleft.strategies.boards import FOR_BOARDS, BoardsPlayer, solving_chances
from bitsleft.strategies.named import as_strategy, usual_under
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work


@dataclass(frozen=True)
class Candidate:
    """A possible answer."""

    word: str
    chance: float


@dataclass(frozen=True)
class Advice(Tabular):
    """The best guesses of a position. Once the game is won there are none."""

    remaining: int
    bits_left: float
    suggestions: tuple[Suggestion, ...]
    candidates: tuple[Candidate, ...]
    """Every possible answer, likeliest first."""
    proven: bool
    mean_lower_bound: float | None
    gap: float | None
    strategy: str
    first: str | None
    """The guess that was fixed. The proof and the bound are then about play after it."""
    clues: tuple[Clue, ...]
    settings: Settings
    familiar: Suggestion | None = None
    """The best guess that people know. With `first` there is none."""
    safe: Suggestion | None = None
    """The best guess that is known to keep a sure win, valued by play that keeps it."""
    best: Suggestion | None = None
    """The best guess of all, where the suggestions are only the familiar ones."""

    def shortened(self, count: int | None) -> Self:
        """Return the advice with only the likeliest `count` candidates listed."""
        return replace(self, candidates=self.candidates[:count])

    def _records(self) -> Iterable[object]:
        return self.suggestions


@dataclass(frozen=True)
class Board:
    """What is known of one board. A solved one has its answer as its only candidate."""

    solved: bool
    remaining: int
    bits_left: float
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class BoardsAdvice(Tabular):
    """The best guesses for several boards, by a heuristic. Once all are solved there are none.

    `remaining` and all bits are summed over the unsolved boards. A `chance` is that of solving a
    board, and `expected` estimates the guesses that finish them all.
    """

    remaining: int
    bits_left: float
    suggestions: tuple[Suggestion, ...]
    candidates: tuple[Candidate, ...]
    boards: tuple[Board, ...]
    proven: bool
    mean_lower_bound: float | None
    strategy: str
    clues: tuple[BoardsClue, ...]
    settings: Settings

    def shortened(self, count: int | None) -> Self:
        """Return the advice with only the likeliest `count` candidates in each list."""
        boards = tuple(replace(one, candidates=one.candidates[:count]) for one in self.boards)
        return replace(self, candidates=self.candidates[:count], boards=boards)

    def _records(self) -> Iterable[object]:
        return self.suggestions


@overload
def suggest(
    position: Start,
    strategy: AnyStrategy | None = None,
    *,
    top: int = 10,
    first: str | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Advice: ...
@overload
def suggest(
    position: State,
    strategy: AnyStrategy | None = None,
    *,
    top: int = 10,
    first: str | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Advice | BoardsAdvice: ...
def suggest(
    position: Game | State,
    strategy: AnyStrategy | None = None,
    *,
    top: int = 10,
    first: str | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Advice | BoardsAdvice:
    """Return the `top` best next guesses, or the value of `first` alone.

    The strategy defaults to `optimal`, or to `expected-score` under another colouring rule.
    `familiar` keeps to words that people know. Given `Boards`, this is `suggest_boards`.
    """
    if isinstance(position, Boards):
        return suggest_boards(
            position, strategy, top=top, first=first, familiar=familiar, work=work
        )
    _check_choice(first, familiar)
    assert isinstance(position, Game | Position), "advice is for a game, a position or boards"
    position = as_position(position).polite()
    strategy = as_strategy(
        usual_under(position.game.options.rule) if strategy is None else strategy
    )
    check_top(top)
    ranking, work = Ranking(()), strategy.suited(work or Work())
    among = only(position, first)
    known: tuple[Suggestion, ...] = ()
    safe = best = None
    if not position.solved:
        check_guesses_left(position)
        ranking = strategy.rank(position, 1 if familiar else top, work, among)
    if ranking.suggestions and first is None:
        known, safe = _other_choices(position, ranking, strategy, top if familiar else None, work)
    if familiar and known:
        best = ranking.suggestions[0]
        ranking = replace(ranking, suggestions=known)
        if known[0].word != best.word:
            ranking = replace(ranking, proven=False, gap=None)
    if first is None:
        # Hard mode may leave so few legal words that those which were played would fill the table.
        played = {clue.guess for clue in position.clues}
        rows = tuple(row for row in ranking.suggestions if row.word not in played)
        ranking = replace(ranking, suggestions=rows or ranking.suggestions)
    settings = position.game.settings
    if ranking.by:
        note = f"This position is too large for {strategy.name}, so {ranking.by} gave the advice."
        settings = settings.noting(note)
    return Advice(
        remaining=position.remaining,
        bits_left=position.bits_left,
        suggestions=ranking.suggestions,
        candidates=candidates_of(position),
        proven=ranking.proven,
        mean_lower_bound=ranking.mean_lower_bound,
        gap=ranking.gap,
        strategy=ranking.by or strategy.name,
        first=None if first is None else ranking.suggestions[0].word,
        clues=position.clues,
        settings=settings,
        familiar=next(iter(known), None),
        safe=safe,
        best=best,
    )


def suggest_boards(
    boards: Boards,
    strategy: AnyStrategy | None = FOR_BOARDS,
    *,
    top: int = 10,
    first: str | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> BoardsAdvice:
    """Return the `top` best next guesses for several boards, or the value of `first` alone."""
    _check_choice(first, familiar)
    check_top(top)
    # Empty boards share one position, and its thousands of candidates.
    polite = {at: at.polite() for at in set(boards.positions)}
    game, unsolved = boards.game.polite(), [polite[at] for at in boards.in_play]
    work = work or Work()
    player = BoardsPlayer(game, strategy, work)
    suggestions: tuple[Suggestion, ...] = ()
    if unsolved:
        check_guesses_left(boards)
        among = only(boards, first)
        if familiar:
            among = np.unique(np.concatenate([familiar_guesses(at) for at in set(unsolved)]))
        suggestions = player.rank(unsolved, top, among)
    known = dict(zip(polite, work.part().map(board_of, [*polite]), strict=True))
    return BoardsAdvice(
        remaining=sum(at.remaining for at in unsolved),
        bits_left=sum((at.bits_left for at in unsolved), 0.0),
        suggestions=suggestions,
        candidates=_on_any_board(game, unsolved),
        boards=tuple(known[at] for at in boards.positions),
        proven=False,
        mean_lower_bound=None,
        strategy=player.name,
        clues=boards.clues,
        settings=boards.settings,
    )


def board_of(position: Position) -> Board:
    """Return what is known of one of several boards."""
    return Board(position.solved, position.remaining, position.bits_left, candidates_of(position))


def candidates_of(position: Position) -> tuple[Candidate, ...]:
    """Return the possible answers, likeliest first."""
    return tuple(map(Candidate, position.words, position.chances.tolist()))


def only(state: State, word: str | None) -> Indices | None:
    """Return a fixed guess as the one to rank among, once it is known to be legal."""
    return None if word is None else state.game.lists.indices([state.check_guess(word)])


def _check_choice(first: str | None, familiar: bool) -> None:
    if familiar and first is not None:
        raise InputError("`familiar` does not go with `first`, which leaves no word to choose.")


def _other_choices(
    position: Position, ranking: Ranking, strategy: Strategy, rows: int | None, work: Work
) -> tuple[tuple[Suggestion, ...], Suggestion | None]:
    """Return the best familiar guesses and the best safe one. Given `rows`, all are familiar."""
    among, part = familiar_guesses(position), work.part()
    words = set(position.game.lists.spell(among))
    listed = tuple(row for row in ranking.suggestions if row.word in words)

    def best_familiar() -> tuple[Suggestion, ...]:
        if listed and rows is None:
            return listed
        return strategy.rank(position, rows or 1, part, among).suggestions

    def best_safe() -> tuple[Suggestion, ...]:
        if (first := ranking.suggestions[0]).risk == 0 and (rows is None or first.word in words):
            return (first,)
        if not isinstance(strategy, Optimal):
            return ()
        found = strategy.sure_win(position, part, among if rows else None)
        return (found,) if found else ()

    familiar, safe = work.map(lambda find: find(), [best_familiar, best_safe])
    return familiar, next(iter(safe), None)


def _on_any_board(game: Game, positions: Sequence[Position]) -> tuple[Candidate, ...]:
    """Return the words that may solve a board, likeliest first."""
    if not positions:
        return ()
    chances = solving_chances(positions)
    words = np.flatnonzero(chances)
    words = words[np.lexsort((game.preference[words], -chances[words].round(2 * TIE_DECIMALS)))]
    return tuple(map(Candidate, game.lists.spell(words), chances[words].tolist()))
