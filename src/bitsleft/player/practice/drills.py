"""`practise`: the positions of the log that cost the most, each followed by a fresh one like it."""

import datetime
import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from bitsleft.errors import InputError, check_top
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, Position, for_advice
from bitsleft.player.log.games import LoggedGame
from bitsleft.player.log.marking import TurnMarks, marks_of
from bitsleft.player.log.season import games_between, with_answer
from bitsleft.player.log.stored import stored_games
from bitsleft.player.played import Played, past_answers
from bitsleft.player.practice.fresh import fresh_position, name_of
from bitsleft.player.review import end_of
from bitsleft.results import NOT_IN_JSON, Result
from bitsleft.rules import Mode
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

USUAL_COUNT = 5
# In guesses. Less is nothing that a person could learn from.
_LEAST_COST = 0.03


@dataclass(frozen=True)
class Drill:
    """A position to find a word for. A fresh one has no `played` word and no `loss`."""

    clues: tuple[Clue, ...]
    date: datetime.date
    mode: Mode
    habit: str | None
    played: str | None
    loss: float | None
    position: Position = field(metadata=NOT_IN_JSON, repr=False, compare=False)


@dataclass(frozen=True)
class Practice(Result):
    """Drills in the order to play them. Mark an answer with `mark_move`."""

    drills: tuple[Drill, ...]


def practise(
    game: Game | None = None,
    *,
    top: int = USUAL_COUNT,
    since: datetime.date | None = None,
    seed: int | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Practice:
    """Return the `top` costliest positions of the logged games, and fresh ones of their habits.

    A cost that only a list of past answers would have saved does not count. A log with no costly
    turn gets fresh positions alone. The same `seed` gives the same fresh ones.
    """
    check_top(top)
    game, work = for_advice(game or Game.for_players(), familiar), work or Work()
    game.need_true_rule("Practice")
    past, logged = past_answers(game), games_between(stored_games(), since, None)
    games = [one for one in (with_answer(one, past) for one in logged) if one and one.guesses[1:]]
    if not games:
        raise InputError("No logged game has its words and its answer, so none can be practised.")
    marks = marks_of(games, game, Optimal(), work)
    # The first guess is no position of the player's making.
    turns = [
        (one, number, turn)
        for one, marked in zip(games, marks, strict=True)
        for number, turn in enumerate(marked.turns[1:], 1)
        if turn.loss - turn.memory >= _LEAST_COST
    ]
    turns.sort(key=lambda item: (item[2].memory - item[2].loss, -item[0].date.toordinal()))
    own: dict[str, Drill] = {}
    for one, number, turn in turns:
        if len(own) < top:
            drill = _own_drill(game, one, number, turn)
            own.setdefault(name_of(drill.position), drill)

    dice, taken = random.Random(seed), set(own)

    def fresh(like: Position, day: datetime.date, habit: str | None) -> Iterator[Drill]:
        work.report("Finding positions", len(taken) - len(own), top)
        if position := fresh_position(like, habit, taken, dice, work.part()):
            taken.add(name_of(position))
            yield Drill(position.clues, day, position.game.mode, habit, None, None, position)

    if own:
        pairs = ((one, *fresh(one.position, one.date, one.habit)) for one in own.values())
        return Practice(tuple(drill for pair in pairs for drill in pair))
    like = _position_before(game, games[-1], 1)
    return Practice(tuple(drill for _ in range(top) for drill in fresh(like, games[-1].date, None)))


def _own_drill(game: Game, logged: LoggedGame, number: int, turn: TurnMarks) -> Drill:
    position, habit = _position_before(game, logged, number), next(iter(turn.habits), None)
    played = logged.guesses[number]
    return Drill(position.clues, logged.date, logged.mode, habit, played, turn.loss, position)


def _position_before(game: Game, logged: LoggedGame, number: int) -> Position:
    return end_of(game, Played(logged.guesses[:number], logged.answer, logged.date, logged.mode))
