"""The sigmoid that turns a word's rank by frequency into its weight."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from bitsleft.errors import check_top
from bitsleft.game.game import Game, variant
from bitsleft.priors.prior import DEFAULT_COMMON, DEFAULT_WIDTH, frequency_sigmoid, named_prior
from bitsleft.results import NOT_IN_JSON, Settings, Tabular


@dataclass(frozen=True)
class RankedWord:
    """A word on the sigmoid. Rank 1 is the commonest, and the weight is from 0 to 1."""

    rank: int
    word: str
    weight: float


@dataclass(frozen=True)
class PriorCurve(Tabular):
    """The `frequency` prior of one cut-off and width."""

    common: int
    width: float
    bits: float
    answers_share: float
    """The chance that the prior gives to the answer list as a whole."""
    unknown: int
    """Words of no known frequency. They share the last rank, and so one weight."""
    samples: tuple[RankedWord, ...]
    settings: Settings
    weights: tuple[float, ...] = field(metadata=NOT_IN_JSON, repr=False)
    """Of every guess, commonest first."""

    def _records(self) -> Iterable[object]:
        return self.samples


def prior_curve(
    game: Game, *, common: int = DEFAULT_COMMON, width: float = DEFAULT_WIDTH, top: int = 10
) -> PriorCurve:
    """Return the sigmoid over the game's guesses, with `top` words from its head to its foot."""
    check_top(top)
    lists = game.lists
    game = variant(game, prior=named_prior("frequency", lists, common, width))
    weights = frequency_sigmoid(lists, common, width)
    order = np.argsort(-lists.frequencies, kind="stable")
    falling = weights[order]

    # Half of the way by rank and half by weight, so that both the slope and the tail are shown.
    along = np.linspace(0, falling[0] - falling[-1] or 1, len(order)) + falling[0] - falling
    fit_to_show = np.flatnonzero(~lists.offensive[order])
    along = along[fit_to_show]
    stops = np.linspace(along[0], along[-1], min(top, len(along)))
    ranks = np.unique(fit_to_show[np.searchsorted(along.round(9), stops.round(9))])
    return PriorCurve(
        common=common,
        width=width,
        bits=game.start.bits_left,
        answers_share=float(weights[lists.answer_indices].sum() / weights.sum()),
        unknown=int((lists.frequencies == 0).sum()),
        samples=tuple(
            RankedWord(rank + 1, lists.guesses[order[rank]], float(falling[rank]))
            for rank in ranks.tolist()
        ),
        settings=game.settings,
        weights=tuple(falling.tolist()),
    )
