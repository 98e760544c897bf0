"""`bitsleft lab`."""

from pathlib import Path
from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.cli.own_code import admit_own_code
from bitsleft.game.game import Game
from bitsleft.priors.prior import DEFAULT_COMMON, DEFAULT_WIDTH
from bitsleft.render.wording.contest import describe as describe_contest
from bitsleft.render.wording.lab import describe
from bitsleft.strategies.base import Strategy
from bitsleft.strategies.curve import CURVE_FILE
from bitsleft.studies.lab.audit import audit
from bitsleft.studies.lab.bound import bounds
from bitsleft.studies.lab.contest import contest
from bitsleft.studies.lab.fit import fit_curve
from bitsleft.studies.lab.prior import prior_curve
from bitsleft.studies.openers import DEFAULT_SHORTLIST


@click.group("lab")
def command() -> None:
    """Rerun the classic experiments."""


@command.command("audit")
@click.option(
    "--rule",
    metavar="NAME|MODULE:FUNCTION",
    default="kernel",
    show_default=True,
    help="kernel (ours), tagged (the historic mistake), or your function(guess, answer).",
)
@click.option("--only", metavar="W,W,...", help="Check just these guesses.")
@options.top
@options.game(prior=False, rules=False)
@options.output()
def audit_command(rule: str, only: str | None, top: int, game: Game, output: Output) -> None:
    """Compare a colouring rule with the reference on every pair."""
    admit_own_code()
    result = audit(game, rule, only=only, top=top, work=output.work)
    output.show(result, describe)
    click.get_current_context().exit(1 if result.disagreements else 0)


@command.command("contest")
@click.option("--only", metavar="W,W,...", help="Rank just these openers.")
@options.shortlist(DEFAULT_SHORTLIST, "Play the best this many by two-step.")
@options.top
@options.strategy("expected-score")
@options.game(rule=True)
@options.output(plot=True)
def contest_command(
    only: str | None, shortlist: int, top: int, strategy: Strategy, game: Game, output: Output
) -> None:
    """Rank the openers under a colouring rule, beside the true ranking."""
    if only is not None:
        options.refuse("with --only", "shortlist")
    result = contest(game, strategy, top=top, only=only, shortlist=shortlist, work=output.work)
    output.show(result, describe_contest)


@command.command("fit")
@click.option("--save", type=options.NEW_FILE, help="Write the curve, for --curve.")
@click.option("--seed", type=int, default=0, show_default=True, help="Picks the training half.")
@options.first
@options.strategy("entropy")
@options.game_options()
@options.output(plot=True)
def fit_command(
    save: Path | None,
    strategy: Strategy,
    game_options: dict[str, Any],
    output: Output,
    **asked: Any,
) -> None:
    """Fit bits left to guesses still needed. The prior defaults to uniform."""
    if save:
        CURVE_FILE.check(save)
    game = Game(**{"prior": "uniform", **game_options})
    result = fit_curve(game, strategy, work=output.work, **asked)
    if save:
        result.curve.save(save)
    output.show(result, describe)


@command.command("bound")
@click.option("--only", metavar="W,W,...", help="Try just these openers for the most bits.")
@options.first
@options.strategy("expected-score")
@options.game(prior=False)
@options.output()
def bound_command(strategy: Strategy, game: Game, output: Output, **asked: Any) -> None:
    """Derive the floor on any strategy's mean."""
    result = bounds(game, strategy, work=output.work, **asked)
    output.show(result, describe)


@command.command("prior")
@click.option("--common", default=DEFAULT_COMMON, show_default=True, help="Words above one half.")
@click.option("--width", default=DEFAULT_WIDTH, show_default=True, help="Steepness.")
@options.top
@options.game(prior=False, rules=False)
@options.output(plot=True)
def prior_command(common: int, width: float, top: int, game: Game, output: Output) -> None:
    """Show the frequency prior's sigmoid, with sample words."""
    output.show(prior_curve(game, common=common, width=width, top=top), describe)
