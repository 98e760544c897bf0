"""`practise`: the positions of the log that cost the most, each followed by a fresh one like it."""

import datetime
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bitsleft.errors import InputError, check_top
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, Position, for_advice
from bitsleft.player.log.games import LIMIT, LoggedGame
from bitsleft.player.log.marking import marks_of
from bitsleft.player.log.season import games_between, with_answer
from bitsleft.player.log.stored import stored_games
from bitsleft.player.played import past_answers
from bitsleft.player.practice.fresh import fresh_position
from bitsleft.results import Result
from bitsleft.rules import Mode, pattern
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

USUAL_COUNT, _MOST_FRESH = 5, 100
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

    def position(self, game: Game) -> Position:
        """Return its position, in the lists and the prior of the game that it was set for."""
        return game.on(self.date).with_rules(self.mode, LIMIT).after(*self.clues)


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
    own: dict[tuple[Clue, ...], Drill] = {}
    for one, number, turn in turns:
        clues, habit = _clues(one)[:number], next(iter(turn.habits), None)
        if len(own) < top and clues not in own:
            own[clues] = Drill(clues, one.date, one.mode, habit, one.guesses[number], turn.loss)

    dice, taken = random.Random(seed), set(own)

    def fresh(like: Drill) -> Iterator[Drill]:
        work.report("Finding positions", len(taken) - len(own), top)
        if position := fresh_position(like.position(game), like.habit, taken, dice, work.part()):
            taken.add(position.clues)
            yield replace(like, clues=position.clues, played=None, loss=None)

    if own:
        return Practice(tuple(drill for one in own.values() for drill in (one, *fresh(one))))
    latest = Drill(_clues(games[-1])[:1], games[-1].date, games[-1].mode, None, None, None)
    return Practice(tuple(drill for _ in range(min(top, _MOST_FRESH)) for drill in fresh(latest)))


def _clues(game: LoggedGame) -> tuple[Clue, ...]:
    return tuple(Clue(word, pattern(word, game.answer or "")) for word in game.guesses)
