"""The answers behind the Review view."""

import datetime
from dataclasses import dataclass

from bitsleft.game.share import parse_share
from bitsleft.history.puzzles import puzzle_date, puzzle_number, today
from bitsleft.player import days
from bitsleft.player.review import Review, past_answers
from bitsleft.player.review_input import Reconstruction, review_input
from bitsleft.results import Result
from bitsleft.rules import Mode
from bitsleft.service.defaults import Defaults, load_game
from bitsleft.service.queries import RecogniseQuery, ReviewQuery
from bitsleft.work import Work


@dataclass(frozen=True)
class Recognition(Result):
    """What can be told of a game before it is marked. Only the real game has a day."""

    date: datetime.date | None
    puzzle: int | None
    answer: str | None
    """That day's, if the day is over and stored."""
    patterns: tuple[str, ...]
    """Those of the share text, as is the mode if it has a heading."""
    mode: Mode | None


def recognise(query: RecogniseQuery, defaults: Defaults, _: Work) -> Recognition:
    """A game's day and rules, from its share text, or else from a recent day with its answer."""
    game = defaults.game(query)
    shared = None if query.share is None else parse_share(query.share, game.lists.length)
    for word in query.word:
        game.lists.find(word)
    day = known = None
    if game.prior.past or game.lists.name == "nyt":
        # Beside share text, a few words may be the first ones played, and tell nothing of the day.
        whole = shared is None or (shared.won and len(shared.patterns) == len(query.word))
        last = query.answer or (query.word[-1] if query.word and whole else "")
        past = past_answers(game)
        named = None if shared is None or shared.puzzle is None else puzzle_date(shared.puzzle)
        own = game.prior.date if game.dated else None
        day = query.day or named or own or days.recent_day(last.lower(), past) or today()
        days.check_has_come(day)
        known = days.known_answer(day, past)
    return Recognition(
        date=day,
        puzzle=None if day is None else puzzle_number(day),
        answer=known,
        patterns=shared.patterns if shared else (),
        mode=None if not shared or shared.hard is None else "hard" if shared.hard else "normal",
    )


def review(query: ReviewQuery, defaults: Defaults, work: Work) -> Review | Reconstruction:
    """The skill and luck of a game, as from `bitsleft review --json`."""
    options = defaults.options(query)
    if query.puzzle is not None and "date" not in query.game:
        # The request's day replaces the server's.
        options.pop("date", None)
    return review_input(
        query.word,
        answer=query.answer,
        share=query.share,
        puzzle=query.puzzle,
        familiar=query.familiar,
        options=options,
        load=load_game,
        strategy=defaults.strategy_for(query),
        work=work,
    )
