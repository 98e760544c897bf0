"""The experiments."""

import numpy as np

from bitsleft.game.clues import Clue
from bitsleft.render.blocks import Bar, Cell, Line, Page, Table, Tiles
from bitsleft.render.wording.phrases import (
    footer,
    guess_count,
    plural,
)
from bitsleft.results import percent
from bitsleft.rules import capitals
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.studies.lab.audit import Audit
from bitsleft.studies.lab.bound import Bounds
from bitsleft.studies.lab.fit import Fit
from bitsleft.studies.lab.prior import PriorCurve


def describe(result: Audit | Fit | Bounds | PriorCurve) -> Page:
    """Return what an experiment found."""
    match result:
        case Audit():
            return _audit(result)
        case Fit():
            return _fit(result)
        case Bounds():
            return _bounds(result)
        case PriorCurve():
            return _prior(result)


def _audit(result: Audit) -> Page:
    """Return the verdict on a rule, and its mistakes."""
    rule, pairs = f"The rule {result.rule}", plural(result.pairs, "pair")
    if not result.disagreements:
        verdict = f"{rule} agrees with the reference on every one of {pairs}."
        return [Line(verdict, "strong"), *footer(result.settings)]
    examples: list[list[Cell]] = [
        [capitals(e.answer), Tiles(Clue(e.guess, e.reference)), Tiles(Clue(e.guess, e.found))]
        for e in result.examples
    ]
    changes: list[list[Cell]] = [
        [capitals(c.word), f"{c.reference:.3f}", f"{c.found:.3f}", f"{c.found - c.reference:+.3f}"]
        for c in result.bits_changes
    ]
    return [
        Line(
            f"{rule} is wrong on {result.disagreements:,} of {pairs}, "
            f"in {guess_count(result.guesses_affected)}.",
            "strong",
        ),
        *(
            Line(f"It gives {one.found} for {one.reference} on {plural(one.tiles, 'tile')}.")
            for one in result.directions
        ),
        Line(),
        Table(["answer", "reference", "this rule"], examples),
        Line(),
        Table(["guess", ">true bits", ">by this rule", ">change"], changes),
        *footer(result.settings),
    ]


def _fit(result: Fit) -> Page:
    """Return the binned means beside both curves, and how each curve plays."""
    rows: list[list[Cell]] = [
        [
            str(one.bits),
            f"{one.turns:,}",
            f"{one.mean_guesses:.2f}",
            *(f"{f(np.array(one.mean_bits)):.2f}" for f in (result.curve, STOCK_CURVE)),
        ]
        for one in result.bins
    ]
    error = "" if result.standard_error is None else f" ± {result.standard_error:.4f}"
    return [
        Line(f"{result.curve}, from {plural(result.training_games, 'game')}.", "strong"),
        Line(),
        Table([">bits left", ">turns", ">guesses needed", ">fitted", ">stock"], rows),
        Line(),
        Line(f"Mean of expected-score on the other {plural(result.test_games, 'answer')}:"),
        Line(
            f"fitted {result.fitted_mean:.4f}, stock {result.stock_mean:.4f}, "
            f"difference {result.fitted_mean - result.stock_mean:+.4f}{error}."
        ),
        *footer(result.settings, f"strategy {result.strategy}", f"seed {result.seed}"),
    ]


def _bounds(result: Bounds) -> Page:
    """Return the two arguments and the real score, and which of them proves what."""
    answers = result.settings.answers
    some = result.openers_tried < result.settings.guesses
    among = f" (best of {result.openers_tried:,})" if some else ""
    steps = [
        [f"at the start, log2({answers:,})", f"{result.bits_at_start:.2f}"],
        [
            f"the most from two guesses, opening {capitals(result.two_step_opener)}{among}",
            f"{result.two_step_bits:.2f}",
        ],
        ["left on average, at the least", f"{result.bits_after_two:.2f}"],
    ]
    views = [
        ["counting", f"{result.mean_lower_bound:.4f}", "a proof: no strategy does better"],
        [result.strategy, f"{result.mean:.4f}", "played: the best strategy does no worse"],
        ["bits", f"{result.estimate:.4f}", "an estimate: it proves nothing"],
    ]
    cheapest = capitals(result.counting_opener)
    return [
        Table(["", ">bits"], steps),
        Line(),
        Table(["by", ">mean", "which is"], views),
        Line(),
        Line(
            "Counting: the second guess finds at most one answer in each bucket. At best, with "
            f"{cheapest} and its {plural(result.buckets, 'bucket')}, "
            f"that makes {guess_count(result.total_lower_bound)} in all."
        ),
        Line(
            f"Bits: two guesses, then f({result.bits_after_two:.2f}) more. But f is only a fit, "
            "and the mean of the bits left does not settle the mean of the guesses."
        ),
        *footer(result.settings, f"first {capitals(result.first)}"),
    ]


def shape_of(result: PriorCurve) -> str:
    """Return the sigmoid's two numbers, and the doubt that it leaves."""
    return (
        f"Cut-off {result.common:,}, width {result.width:g}: {result.bits:.2f} bits, "
        f"like {2**result.bits:,.0f} equally likely words."
    )


def _prior(result: PriorCurve) -> Page:
    """Return sample words down the sigmoid."""
    rows: list[list[Cell]] = [
        [f"{one.rank:,}", capitals(one.word), f"{one.weight:.4f}", Bar(one.weight)]
        for one in result.samples
    ]
    unknown = f"No frequency is known for {plural(result.unknown, 'word')}: they share one weight."
    return [
        Line(shape_of(result), "strong"),
        Line(f"The answer list holds {percent(result.answers_share)} of the weight."),
        Line(),
        Table([">rank", "word", ">weight", ""], rows),
        *([Line(), Line(unknown)] if result.unknown else []),
        *footer(result.settings),
    ]
