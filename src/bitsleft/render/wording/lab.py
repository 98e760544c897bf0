"""The experiments in a terminal."""

import numpy as np
from rich.console import Group, RenderableType

from bitsleft.game.clues import Clue
from bitsleft.render.text import Tiles, bar, footer, line, percent, plural, table
from bitsleft.rules import capitals
from bitsleft.strategies.curve import STOCK_CURVE
from bitsleft.studies.lab.audit import Audit
from bitsleft.studies.lab.bound import Bounds
from bitsleft.studies.lab.fit import Fit
from bitsleft.studies.lab.prior import PriorCurve


def draw_audit(result: Audit) -> RenderableType:
    """Return the verdict on a rule, and its mistakes."""
    rule, pairs = f"The rule {result.rule}", plural(result.pairs, "pair")
    if not result.disagreements:
        verdict = f"{rule} agrees with the reference on every one of {pairs}."
        return Group(line(verdict, "bold"), footer(result.settings))
    examples = (
        [capitals(e.answer), Tiles(Clue(e.guess, e.reference)), Tiles(Clue(e.guess, e.found))]
        for e in result.examples
    )
    changes = (
        [capitals(c.word), f"{c.reference:.3f}", f"{c.found:.3f}", f"{c.found - c.reference:+.3f}"]
        for c in result.bits_changes
    )
    return Group(
        line(
            f"{rule} is wrong on {result.disagreements:,} of {pairs}, "
            f"in {plural(result.guesses_affected, 'guess', 'guesses')}.",
            "bold",
        ),
        *(
            line(f"It gives {one.found} for {one.reference} on {plural(one.tiles, 'tile')}.")
            for one in result.directions
        ),
        line(),
        table(["answer", "reference", "this rule"], examples),
        line(),
        table(["guess", ">true bits", ">by this rule", ">change"], changes),
        footer(result.settings),
    )


def draw_fit(result: Fit) -> RenderableType:
    """Return the binned means beside both curves, and how each curve plays."""
    rows = (
        [
            str(one.bits),
            f"{one.turns:,}",
            f"{one.mean_guesses:.2f}",
            *(f"{f(np.array(one.mean_bits)):.2f}" for f in (result.curve, STOCK_CURVE)),
        ]
        for one in result.bins
    )
    error = "" if result.standard_error is None else f" ± {result.standard_error:.4f}"
    return Group(
        line(f"{result.curve}, from {plural(result.training_games, 'game')}.", "bold"),
        line(),
        table([">bits left", ">turns", ">guesses needed", ">fitted", ">stock"], rows),
        line(),
        line(f"Mean of expected-score on the other {plural(result.test_games, 'answer')}:"),
        line(
            f"fitted {result.fitted_mean:.4f}, stock {result.stock_mean:.4f}, "
            f"difference {result.fitted_mean - result.stock_mean:+.4f}{error}."
        ),
        footer(result.settings, f"strategy {result.strategy}", f"seed {result.seed}"),
    )


def draw_bounds(result: Bounds) -> RenderableType:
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
    return Group(
        table(["", ">bits"], steps),
        line(),
        table(["by", ">mean", "which is"], views),
        line(),
        line(
            "Counting: the second guess finds at most one answer in each bucket. At best, with "
            f"{cheapest} and its {plural(result.buckets, 'bucket')}, "
            f"that makes {plural(result.total_lower_bound, 'guess', 'guesses')} in all."
        ),
        line(
            f"Bits: two guesses, then f({result.bits_after_two:.2f}) more. But f is only a fit, "
            "and the mean of the bits left does not settle the mean of the guesses."
        ),
        footer(result.settings, f"first {capitals(result.first)}"),
    )


def draw_prior(result: PriorCurve) -> RenderableType:
    """Return sample words down the sigmoid."""
    rows = (
        [f"{one.rank:,}", capitals(one.word), f"{one.weight:.4f}", bar(one.weight)]
        for one in result.samples
    )
    unknown = f"No frequency is known for {plural(result.unknown, 'word')}: they share one weight."
    return Group(
        line(
            f"Cut-off {result.common:,}, width {result.width:g}: {result.bits:.2f} bits, "
            f"like {2**result.bits:,.0f} equally likely words.",
            "bold",
        ),
        line(f"The answer list holds {percent(result.answers_share)} of the weight."),
        line(),
        table([">rank", "word", ">weight", ""], rows),
        *([line(), line(unknown)] if result.unknown else []),
        footer(result.settings),
    )
