"""The answers behind the Solve view."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bitsleft.errors import InputError
from bitsleft.game.boards import Boards
from bitsleft.game.position import Position
from bitsleft.player.advice import Advice, Explanation, explain, suggest
from bitsleft.player.boards import BoardsAdvice, suggest_boards
from bitsleft.player.coaching import Trap, hints, trap
from bitsleft.priors.prior import PRIORS
from bitsleft.results import Result, Settings
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import (
    BoardsQuery,
    CluesQuery,
    CoachQuery,
    ExplainQuery,
    SuggestQuery,
    TrailQuery,
)
from bitsleft.service.refusals import Refusal, refusal_of
from bitsleft.words.sources import BUILT_IN
from bitsleft.work import Work

AnyAdvice = TypeVar("AnyAdvice", Advice, BoardsAdvice)


@dataclass(frozen=True)
class Setup(Result):
    """A game, and what else the page may choose."""

    settings: Settings
    alphabet: str
    boards: int
    strategy: str
    lists: tuple[str, ...]
    priors: tuple[str, ...]
    usual: Settings
    """The server's own game, whose lists and prior may have come from files."""


@dataclass(frozen=True)
class Left:
    """What is left on one board."""

    remaining: int
    bits_left: float


@dataclass(frozen=True)
class Trail(Result):
    """What is left on each board at the start and after each clue, up to one that is refused."""

    steps: tuple[tuple[Left, ...], ...]
    refusal: Refusal | None


@dataclass(frozen=True)
class Coaching(Result):
    """Help that does not name the best guess. The mildest hint comes first."""

    hints: tuple[str, ...]
    trap: Trap | None


def setup(defaults: Defaults, query: BoardsQuery) -> Setup:
    """Return the game that a request's options make."""
    boards = query.boards or defaults.boards
    game = defaults.game(query, boards=boards)
    if boards > 1:
        Boards.start(game, boards)
    strategy = defaults.boards_strategy if boards > 1 else defaults.strategy.name
    usual = defaults.game(BoardsQuery.model_validate({})).settings
    return Setup(game.settings, game.lists.alphabet, boards, strategy, BUILT_IN, PRIORS, usual)


def trail(defaults: Defaults, query: TrailQuery, work: Work) -> Trail:
    """Return how the clues narrow the answers, one by one."""
    boards = query.boards or defaults.boards
    game = defaults.game(query, boards=boards)
    state: Position | Boards = Boards.start(game, boards) if boards > 1 else game.start
    steps = [_left(state)]
    for clue in query.clue:
        work.check()
        try:
            state = state.play(clue, allow_unlisted=query.allow_unlisted)
        except InputError as error:
            return Trail(tuple(steps), refusal_of(error))
        steps.append(_left(state))
    return Trail(tuple(steps), None)


def advice(defaults: Defaults, query: SuggestQuery, work: Work) -> Advice | BoardsAdvice:
    """Return what `suggest` does."""
    top = defaults.top if query.top is None else query.top
    if (boards := query.boards or defaults.boards) == 1:
        position, strategy = _position(defaults, query), defaults.strategy_for(query)
        found = suggest(position, strategy, top=top, first=query.first, work=work)
        return _shortened(found, query.candidates)
    start = Boards.start(defaults.game(query, boards=boards), boards)
    state = start.after(*query.clue, allow_unlisted=query.allow_unlisted)
    name = defaults.boards_strategy_for(query)
    several = suggest_boards(state, name, top=top, first=query.first, work=work)
    each = (replace(one, candidates=one.candidates[: query.candidates]) for one in several.boards)
    return _shortened(replace(several, boards=tuple(each)), query.candidates)


def coaching(defaults: Defaults, query: CoachQuery) -> Coaching:
    """Return the hints of a position, and its trap if it has one."""
    position = _position(defaults, query)
    best = None
    if query.best is not None:
        best = next(iter(suggest(position, "entropy", first=query.best).suggestions), None)
    return Coaching(hints(position, best), trap(position))


def explanation(defaults: Defaults, query: ExplainQuery) -> Explanation:
    """Return what `explain` does."""
    return explain(_position(defaults, query), query.word)


def _position(defaults: Defaults, query: CluesQuery) -> Position:
    return defaults.game(query).after(*query.clue, allow_unlisted=query.allow_unlisted)


def _shortened(advice: AnyAdvice, count: int | None) -> AnyAdvice:
    return replace(advice, candidates=advice.candidates[:count])


def _left(state: Position | Boards) -> tuple[Left, ...]:
    positions = state.positions if isinstance(state, Boards) else (state,)
    return tuple(Left(position.remaining, position.bits_left) for position in positions)
