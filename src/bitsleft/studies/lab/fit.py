"""Bits left against guesses still needed, from games, and the curve that fits them."""

import random
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from bitsleft.core.arrays import Floats, Indices
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.game.game import Game, variant
from bitsleft.results import NOT_IN_JSON, Settings, Tabular
from bitsleft.strategies.base import TIE_DECIMALS, AnyStrategy
from bitsleft.strategies.curve import STOCK_CURVE, Curve
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.named import as_strategy
from bitsleft.studies.means import mean_of
from bitsleft.studies.playing import play_out, playable_answers
from bitsleft.work import Work

# Far coarser than the last bits in which linear algebra differs from machine to machine.
_CURVE_DECIMALS = 4


@dataclass(frozen=True)
class Bin:
    """The turns whose bits left round to one whole number."""

    bits: int
    turns: int
    mean_bits: float
    mean_guesses: float


@dataclass(frozen=True)
class Fit(Tabular):
    """A curve fitted on half of the answers, and how `expected-score` does on the other half."""

    curve: Curve
    bins: tuple[Bin, ...]
    training_games: int
    test_games: int
    fitted_mean: float
    stock_mean: float
    standard_error: float | None
    """Of the difference between the two means, game by game; None for a single game."""
    strategy: str
    seed: int
    settings: Settings
    turns: Mapping[tuple[float, int], int] = field(metadata=NOT_IN_JSON, repr=False)
    """How many training turns began with so many bits left and so many guesses to go."""

    def _records(self) -> Iterable[object]:
        return self.bins


def fit_curve(
    game: Game,
    strategy: AnyStrategy = "entropy",
    *,
    first: str | None = None,
    seed: int = 0,
    work: Work | None = None,
) -> Fit:
    """Play a seeded half of the answers, fit a curve to the turns, and try it on the other half."""
    strategy, work = as_strategy(strategy), work or Work()
    answers = playable_answers(game).tolist()
    if len(answers) < 2:
        raise InputError("A fit needs two answers or more: some to learn from, some to try it on.")
    random.Random(seed).shuffle(answers)
    training, test = (np.sort(half) for half in np.array_split(answers, 2))

    # Bits measure a player's doubt only if it knows no more than its prior. Ties that go to the
    # familiar word would find the answer among two words four times in five, not every other time.
    learner = variant(game, vocabulary=replace(game.vocabulary, alphabetical=True))
    turns = _turns(learner, play_out(learner.start, training, strategy, first, work), work)
    bits, guesses = np.array(sorted(turns.elements())).T
    curve = least_squares(bits, guesses)
    fitted, stock = (_lengths(game, test, one, first, work) for one in (curve, STOCK_CURVE))
    gains = [ours - theirs for ours, theirs in zip(fitted, stock, strict=True)]
    return Fit(
        curve=curve,
        bins=_bins(bits, guesses),
        training_games=len(training),
        test_games=len(test),
        fitted_mean=statistics.fmean(fitted),
        stock_mean=statistics.fmean(stock),
        standard_error=mean_of(gains).standard_error,
        strategy=strategy.name,
        seed=seed,
        settings=game.settings,
        turns=dict(sorted(turns.items())),
    )


def least_squares(bits: Floats, guesses: Floats) -> Curve:
    """Return the curve nearest to the points, among those whose terms do not fall."""
    terms = np.column_stack([1 - np.exp2(-bits), bits])
    # The best either is the free optimum or has one term at zero. A term fitted alone is never
    # negative, since no turn needs less than one guess.
    curves = []
    for kept in ([1, 1], [1, 0], [0, 1]):
        solution = np.linalg.lstsq(terms * kept, guesses - 1)[0].round(_CURVE_DECIMALS)
        if solution.min() >= 0:
            curves.append(Curve(*np.abs(solution).tolist()))
    return min(curves, key=lambda c: round(((c(bits) - guesses) ** 2).mean(), TIE_DECIMALS))


def _turns(
    game: Game, paths: Mapping[str, tuple[str, ...]], work: Work
) -> Counter[tuple[float, int]]:
    turns: Counter[tuple[float, int]] = Counter()
    start = game.start
    positions = {start.clues: start}
    for answer, path in paths.items():
        work.check()
        here = start
        for played, guess in enumerate(path):
            turns[round(here.bits_left, TIE_DECIMALS), len(path) - played] += 1
            clues = (*here.clues, Clue(guess, game.colouring.colours(guess, answer)))
            if clues not in positions:
                positions[clues] = here.play(clues[-1])
            here = positions[clues]
    return turns


def _bins(bits: Floats, guesses: Floats) -> tuple[Bin, ...]:
    whole = bits.round().astype(int)
    members = ((number, whole == number) for number in np.unique(whole).tolist())
    return tuple(
        Bin(number, int(among.sum()), statistics.fmean(bits[among]), float(guesses[among].mean()))
        for number, among in members
    )


def _lengths(
    game: Game, answers: Indices, curve: Curve, first: str | None, work: Work
) -> list[int]:
    return list(map(len, play_out(game.start, answers, ExpectedScore(curve), first, work).values()))
