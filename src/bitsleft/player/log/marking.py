"""The marks of logged games. Each game's are cached as they come, so a stopped run resumes."""

import bisect
import datetime
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple

from bitsleft import version
from bitsleft.core.native import native
from bitsleft.errors import InputError
from bitsleft.files.cache import cached, package_file, stamp
from bitsleft.game.game import Game
from bitsleft.player.log.games import LoggedGame
from bitsleft.player.marks import mark
from bitsleft.player.played import Played
from bitsleft.player.review import end_of
from bitsleft.strategies.base import Strategy
from bitsleft.work import Work


@dataclass(frozen=True)
class TurnMarks:
    """What a season needs of a `Turn`."""

    loss: float
    luck: float
    skill: int
    habits: Sequence[str]
    memory: float


class GameMarks(NamedTuple):
    """A game's turns, and its skill as a whole."""

    turns: list[TurnMarks]
    skill: int


def marks_of(
    games: Sequence[LoggedGame], game: Game, strategy: Strategy, work: Work
) -> list[GameMarks]:
    """Return each game, marked as `review` marks it on that game's day."""
    # Any change to the code or to its data may change a mark.
    code = sorted(
        p for p in Path(version.__file__).parent.rglob("*") if p.suffix in (".py", ".txt")
    )
    familiar = game.vocabulary.familiar is not None
    shared = f"{stamp([*code, native.__file__, package_file('wordfreq')])} {strategy} {familiar}"
    prior_on, part = _prior_digests(game), work.part()

    def review(logged: LoggedGame) -> bytes:
        try:
            end = end_of(game, Played(logged.guesses, logged.answer, logged.date, logged.mode))
        except InputError as error:
            raise InputError(f"The game of {logged.date} cannot be marked. {error}") from error
        marks = mark(end, strategy, part, sure_wins=False)
        turns = [
            astuple(TurnMarks(t.loss, t.luck, t.skill, t.habits, t.memory)) for t in marks.turns
        ]
        return json.dumps([turns, marks.skill]).encode()

    def recalled(logged: LoggedGame) -> GameMarks:
        inputs = f"{shared} {game.lists.digest} {prior_on(logged.date)} {logged}"
        # Nothing tells whether a user's function is the one that made a stored mark.
        own = strategy.runs_own_code
        stored = review(logged) if own else cached("marks/game", inputs, (), lambda: review(logged))
        turns, skill = json.loads(stored)
        return GameMarks([TurnMarks(*turn) for turn in turns], skill)

    return strategy.suited(work).map(recalled, games, "Marking games")


def _prior_digests(game: Game) -> Callable[[datetime.date], str]:
    """Return what tells one day's prior from another's, without the cost of making it."""
    model, past = game.prior.model, game.prior.past
    if model is None or past is None:
        digest = hashlib.sha256(game.prior.weights.tobytes()).hexdigest()
        return lambda _: digest
    # Only the days before a game count, so that each new answer leaves the older marks alone.
    days, running = sorted(past.answers), hashlib.sha256(" ".join(model.likely).encode())
    digests = [running.hexdigest()]
    for day in days:
        running.update(f"{day}{past.answers[day]}".encode())
        digests.append(running.hexdigest())
    return lambda day: digests[bisect.bisect_left(days, day)]
