"""Advice and simulation for several boards."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bitsleft.errors import InputError
from bitsleft.game.boards import Boards, BoardsClue
from bitsleft.game.game import Game
from bitsleft.game.position import Position
from bitsleft.player.advice import Candidate, candidates_of, check_guesses_left
from bitsleft.results import NOT_IN_JSON, Result, Settings
from bitsleft.strategies.base import TIE_DECIMALS, Suggestion, check_top
from bitsleft.strategies.boards import FOR_BOARDS, BoardsPlayer, solving_chances
from bitsleft.studies.simulation import Scores, playable_answers, tally
from bitsleft.work import Work

DEFAULT_GAMES = 1000
MOST_GAMES = 1_000_000


@dataclass(frozen=True)
class Board:
    """What is known of one board. A solved one has its answer as its only candidate."""

    solved: bool
    remaining: int
    bits_left: float
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class BoardsAdvice(Result):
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


@dataclass(frozen=True)
class BoardsSimulation(Scores):
    """The scores of a strategy over seeded games, each with different answers on its boards."""

    boards: int
    seed: int
    first: str
    lost_games: tuple[tuple[str, ...], ...]
    """The answers of each game that was lost."""
    strategy: str
    settings: Settings
    answers: tuple[tuple[str, ...], ...] = field(metadata=NOT_IN_JSON, repr=False)
    """Each game's answers, one a board."""
    paths: tuple[tuple[str, ...], ...] = field(metadata=NOT_IN_JSON, repr=False)
    """Each game's guesses."""


def suggest_boards(
    boards: Boards,
    strategy: str = FOR_BOARDS,
    *,
    top: int = 10,
    first: str | None = None,
    work: Work | None = None,
) -> BoardsAdvice:
    """Return the `top` best next guesses for several boards, or the value of `first` alone."""
    check_top(top)
    game, unsolved = boards.game, _unsolved(boards)
    player = BoardsPlayer(game, strategy, work or Work())
    suggestions: tuple[Suggestion, ...] = ()
    if unsolved:
        check_guesses_left(boards)
        among = None if first is None else game.lists.indices([boards.check_guess(first)])
        suggestions = player.rank(unsolved, top, among)
    # Empty boards share one position, and its thousands of candidates.
    known = {
        at: Board(at.solved, at.remaining, at.bits_left, candidates_of(at))
        for at in set(boards.positions)
    }
    return BoardsAdvice(
        remaining=sum(at.remaining for at in unsolved),
        bits_left=sum((at.bits_left for at in unsolved), 0.0),
        suggestions=suggestions,
        candidates=_on_any_board(game, unsolved),
        boards=tuple(known[at] for at in boards.positions),
        proven=False,
        mean_lower_bound=None,
        strategy=strategy,
        clues=boards.clues,
        settings=_settings(game),
    )


def simulate_boards(
    game: Game,
    boards: int,
    strategy: str = FOR_BOARDS,
    *,
    first: str | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    work: Work | None = None,
) -> BoardsSimulation:
    """Play seeded games to their end. The answers depend on the seed, never on the strategy."""
    start, work = Boards.start(game, boards), work or Work()
    if not 1 <= games <= MOST_GAMES:
        raise InputError(f"--games must be 1 to {MOST_GAMES:,}, not {games}.")
    words = game.lists.spell(playable_answers(game))
    if len(words) < boards:
        raise InputError(f"{boards} boards need as many answers, but the list has {len(words)}.")
    chooser = random.Random(seed)
    answers = tuple(tuple(chooser.sample(words, boards)) for _ in range(games))
    player = BoardsPlayer(game, strategy, work.part())
    if first is None:
        first = BoardsPlayer(game, strategy, work).choose(start.positions)
    opener = start.check_guess(first)

    def play(hidden: Sequence[str]) -> tuple[str, ...]:
        return tuple(clue.guess for clue in _play(start, hidden, opener, player).clues)

    paths = tuple(work.map(play, answers, "Playing games"))
    limit = game.max_guesses or math.inf
    return BoardsSimulation(
        **tally([len(path) for path in paths], game.max_guesses),
        boards=boards,
        seed=seed,
        first=opener,
        lost_games=tuple(a for a, path in zip(answers, paths, strict=True) if len(path) > limit),
        strategy=strategy,
        settings=_settings(game),
        answers=answers,
        paths=paths,
    )


def _play(start: Boards, answers: Sequence[str], first: str, player: BoardsPlayer) -> Boards:
    """Return the boards once a player has found every answer."""
    boards = start.play(start.clue_for(first, answers))
    while not boards.solved:
        boards = boards.play(boards.clue_for(player.choose(_unsolved(boards)), answers))
    return boards


def _settings(game: Game) -> Settings:
    settings = game.settings
    if settings.prior != "daily":
        return settings
    note = "The daily prior follows the one-board game. For another, try --prior blind or answers."
    return replace(settings, notes=(*settings.notes, note))


def _unsolved(boards: Boards) -> list[Position]:
    return [boards.positions[board] for board in boards.unsolved]


def _on_any_board(game: Game, positions: Sequence[Position]) -> tuple[Candidate, ...]:
    """Return the words that may solve a board, likeliest first."""
    if not positions:
        return ()
    chances = solving_chances(positions)
    words = np.flatnonzero(chances)
    words = words[np.lexsort((game.preference[words], -chances[words].round(2 * TIE_DECIMALS)))]
    return tuple(map(Candidate, game.lists.spell(words), chances[words].tolist()))
