"""The options that the server was started with, and how a request's own combine with them."""

import datetime
import sys
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from bitsleft.errors import InputError
from bitsleft.game.boards import SPARE_GUESSES
from bitsleft.game.game import DEFAULT_MAX_GUESSES, Game
from bitsleft.history.stored import stored_path
from bitsleft.priors.prior import PRIORS
from bitsleft.rules import Mode
from bitsleft.service.queries import GameQuery, StrategyQuery
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.boards import FOR_BOARDS
from bitsleft.strategies.named import FOR_ADVICE, as_strategy
from bitsleft.work import Work, usable_cores

_LISTS = ("words", "guesses", "answers", "language", "length")
_REAL_GAME = {"words": "nyt", "language": None, "length": 5}
_DAILY = ("date", "history")
_PRIOR = ("prior", "common", "width", *_DAILY)
_RULES = ("mode", "max_guesses")
_STRATEGY = ("effort", "loss_penalty", "breadth")
_GAMES_KEPT = 8
_loading = threading.Lock()


@dataclass(frozen=True)
class Defaults:
    """What holds where a request is silent. `game_options` are arguments for `Game`."""

    game_options: Mapping[str, Any] = field(default_factory=dict)
    strategy: Strategy = field(default_factory=lambda: as_strategy(FOR_ADVICE))
    boards: int = 1
    boards_strategy: str = FOR_BOARDS
    top: int = 10
    threads: int = field(default_factory=usable_cores)

    def game(self, query: GameQuery, *, players: bool = True, boards: int = 1) -> Game:
        """Return a request's game."""
        options: dict[str, Any] = {"max_guesses": boards + SPARE_GUESSES} | self.options(query)
        # A server started with a date or a history alone leaves them to the players' prior.
        if not players and "prior" not in options and query.date is None:
            options = _without(options, *_DAILY)
        return load_game(players=players, **options)

    def options(self, query: GameQuery) -> dict[str, Any]:
        """Return arguments for `Game`. A request's lists, or its prior, replace ours as a whole."""
        asked = query.model_dump(include={*_LISTS, *_PRIOR, *_RULES}, exclude_none=True)
        options = dict(self.game_options)
        # With no prior named, a date or a history belongs to the daily one.
        our_prior = options.get("prior", "daily")
        if asked.keys() & _LISTS:
            options = _without(options, *_LISTS)
            # The daily prior suits the real game's lists alone, and a file its own words.
            other_lists = any(asked.get(name, usual) != usual for name, usual in _REAL_GAME.items())
            if our_prior not in PRIORS or (our_prior == "daily" and other_lists):
                options = _without(options, *_PRIOR)
        if asked.get("prior", our_prior) != our_prior:
            options = _without(options, *_PRIOR)
        if asked.get("max_guesses") == "none":
            asked["max_guesses"] = None
        return options | asked

    def strategy_for(self, query: StrategyQuery) -> Strategy:
        """Return a request's strategy. The server's options apply to the server's strategy."""
        name = self.strategy.name if query.strategy is None else query.strategy
        options = query.model_dump(include={*_STRATEGY})
        if name == self.strategy.name:
            usual: Any = self.strategy
            for option in fields(usual):
                if options.get(option.name) is None:
                    options[option.name] = getattr(usual, option.name)
        return as_strategy(name, **options)

    def boards_strategy_for(self, query: StrategyQuery) -> str:
        """Return a request's strategy for several boards, and refuse the options for one."""
        for name in query.model_dump(include={*_STRATEGY}, exclude_none=True, by_alias=True):
            raise InputError(f"--{name} does not apply to several boards.")
        return self.boards_strategy if query.strategy is None else query.strategy

    def work(self, query: GameQuery) -> Work:
        """Return the threads and the stop button of a request."""
        asked = Work(self.threads if query.threads is None else query.threads)
        return Work(min(asked.threads, self.threads))


def load_game(
    *,
    players: bool = True,
    mode: Mode = "normal",
    max_guesses: int | None = DEFAULT_MAX_GUESSES,
    **options: Any,
) -> Game:
    """Return `Game.for_players` or `Game` of the options. The latest few are kept loaded."""
    game = _load(tuple(sorted(options.items())), players, _state_of_the_day())
    return game.with_rules(mode, max_guesses)


def _without(options: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in names}


def _state_of_the_day() -> object:
    """Return what changes when the daily prior does, in a server that runs for days."""
    try:
        stored = stored_path().stat()
    except OSError:
        return datetime.date.today()
    return datetime.date.today(), stored.st_mtime_ns, stored.st_size


@lru_cache(_GAMES_KEPT)
def _load(options: tuple[tuple[str, Any], ...], players: bool, _day: object) -> Game:
    # A language's frequencies take up to some hundred megabytes while they are read, and wordfreq
    # would keep them all. So one is read at a time, and let go.
    with _loading:
        try:
            game = (Game.for_players if players else Game)(**dict(options))
            game.preference  # noqa: B018 (computed once here, and not in each request's copy)
            return game
        finally:
            if wordfreq := sys.modules.get("wordfreq"):
                wordfreq.get_frequency_dict.cache_clear()
                wordfreq.get_frequency_list.cache_clear()
