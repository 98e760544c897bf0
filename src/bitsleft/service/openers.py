"""The answers behind the Explore view."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bitsleft import version
from bitsleft.core.native import native
from bitsleft.files.cache import cached
from bitsleft.game.fingerprint import fingerprint
from bitsleft.game.game import Game
from bitsleft.proof.solving.solution import Solution
from bitsleft.proof.trees.tree import Tree
from bitsleft.render.wording.plan import steps_to_show
from bitsleft.results import Result, plain
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import GameQuery, OpenerQuery, OpenersQuery, OutlookQuery, PlanQuery
from bitsleft.strategies.base import TIE_DECIMALS, bits_of
from bitsleft.studies.opener_rows import Opener, Openers
from bitsleft.studies.openers import openers
from bitsleft.studies.outlook import Outlook, as_advised
from bitsleft.studies.plans.plan import Plan, plan
from bitsleft.studies.solving import solve
from bitsleft.work import Work

_SOLVE_SECONDS = 20
_SEARCH_MEMORY = 250_000_000


@dataclass(frozen=True)
class OpenerStudy(Result):
    """A first guess, with what `solve --first` says of it. There is no tree without a sure win."""

    word: str
    bits: float
    place: int
    """By bits among all guesses, from 1."""
    solution: Solution
    tree: Tree | None


@dataclass(frozen=True)
class BestOpener(Result):
    """The first guess that is proven best of all. There is none if no win is sure."""

    word: str | None
    mean: float | None


@dataclass(frozen=True)
class ShownPlan(Plan):
    """A plan, with the sizes of the steps that are worth a line."""

    shown: tuple[int, ...] = ()


def ranking(query: OpenersQuery, defaults: Defaults, work: Work) -> Openers:
    """First guesses, as from `bitsleft openers --json`."""
    only = None if query.only is None else query.only.replace(",", " ").split()
    top = defaults.top if query.top is None and only is None else query.top
    game = defaults.game(query, players=False)

    def rank() -> Openers:
        return openers(
            game,
            query.by,
            top=top,
            only=only,
            loss_penalty=query.loss_penalty,
            memory=_SEARCH_MEMORY,
            work=work,
        )

    is_sure_win = query.loss_penalty is None and game.prior.known is None
    if query.by != "optimal" or only is not None or not is_sure_win:
        return rank()
    rows = tuple(Opener(**row) for row in _proven(f"top-{top}", game, lambda: rank().openers))
    return Openers(query.by, rows, game.settings)


def opener(query: OpenerQuery, defaults: Defaults, work: Work) -> OpenerStudy:
    """One first guess: its place by bits, and the best strategy found that begins with it."""
    start = defaults.game(query, players=False).start
    number = start.game.lists.find(query.word)
    word = start.game.lists.guesses[number]
    every = bits_of(start, start.legal, work)
    rounded = every.round(TIE_DECIMALS)
    place = int((rounded > rounded[number]).sum()) + 1
    solution = solve(start, first=word, seconds=_SOLVE_SECONDS, memory=_SEARCH_MEMORY, work=work)
    return OpenerStudy(word, float(every[number]), place, solution, solution.tree)


def outlook(query: OutlookQuery, defaults: Defaults, work: Work) -> Outlook:
    """One first guess, with the advice after it."""
    return as_advised(defaults.game(query).start.with_familiar(query.familiar), query.word, work)


def sheet(query: PlanQuery, defaults: Defaults, work: Work) -> ShownPlan:
    """A sheet of second guesses, as from `bitsleft plan --json`."""
    found = plan(
        defaults.game(query),
        query.word,
        query.size,
        familiar=query.familiar,
        loss_penalty=query.loss_penalty,
        effort=query.effort,
        work=work,
    )
    return ShownPlan(**vars(found), shown=tuple(step.size for step in steps_to_show(found)))


def best_opener(query: GameQuery, defaults: Defaults, work: Work) -> BestOpener:
    """The first guess and the mean of `bitsleft solve`."""
    game = defaults.game(query, players=False)

    def prove() -> BestOpener:
        # With a time limit, even one that never comes, a good strategy is found first.
        solution = solve(game, seconds=math.inf, memory=_SEARCH_MEMORY, work=work)
        return BestOpener(solution.guess, solution.mean)

    return BestOpener(**_proven("best", game, prove))


def _proven(name: str, game: Game, prove: Callable[[], object]) -> Any:
    """Return the JSON of a proof over every opener, which is slow enough to keep on disk."""

    def text() -> bytes:
        return json.dumps(plain(prove())).encode()

    code = (__file__, version.__file__, native.__file__)
    return json.loads(cached(f"openers/{name}", json.dumps(fingerprint(game)), code, text))
