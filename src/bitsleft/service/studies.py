"""The answers behind the Review and Explore views."""

from dataclasses import dataclass

from bitsleft.player.review import Review
from bitsleft.player.review_input import Reconstruction, review_input
from bitsleft.proof.solution import Solution, solve
from bitsleft.proof.tree import Tree
from bitsleft.results import Result
from bitsleft.service.defaults import Defaults, load_game
from bitsleft.service.queries import OpenerQuery, OpenersQuery, ReviewQuery
from bitsleft.strategies.base import TIE_DECIMALS, bits_of
from bitsleft.studies.openers import Openers, openers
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


def review(query: ReviewQuery, defaults: Defaults, work: Work) -> Review | Reconstruction:
    """The skill and luck of a game, as from `bitsleft review --json`."""
    return review_input(
        query.word,
        answer=query.answer,
        share=query.share,
        puzzle=query.puzzle,
        familiar=query.familiar,
        options=defaults.options(query),
        load=load_game,
        strategy=defaults.strategy_for(query),
        work=work,
    )


def ranking(query: OpenersQuery, defaults: Defaults, work: Work) -> Openers:
    """First guesses, as from `bitsleft openers --json`."""
    only = None if query.only is None else query.only.replace(",", " ").split()
    top = defaults.top if query.top is None and only is None else query.top
    game = defaults.game(query, players=False)
    return openers(game, query.by, top=top, only=only, memory=_SEARCH_MEMORY, work=work)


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
