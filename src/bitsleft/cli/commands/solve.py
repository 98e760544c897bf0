"""`bitsleft solve`."""

from pathlib import Path

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.game.game import Game
from bitsleft.proof.solution import OBJECTIVES, Objective, solve
from bitsleft.proof.tree_writers import check_tree_file, save_tree
from bitsleft.render.wording.solution import describe

_INTERRUPTED = 130


@click.command("solve")
@options.clues
@options.first
@click.option(
    "--objective",
    type=click.Choice(OBJECTIVES),
    default="mean",
    show_default=True,
    help="The fewest guesses on average, or in the worst case.",
)
@click.option("--adversary", is_flag=True, help="The shortest win against an answer that dodges.")
@click.option(
    "--tree", type=options.NEW_FILE, help="Save the strategy: .json, .csv, .tree or .dot."
)
@click.option("--time", "seconds", type=float, metavar="S", help="Stop after this many seconds.")
@options.memory
@options.allow_unlisted
@options.game()
@options.output()
def command(
    clues: tuple[str, ...],
    first: str | None,
    objective: Objective,
    adversary: bool,
    tree: Path | None,
    seconds: float | None,
    memory: int,
    allow_unlisted: bool,
    game: Game,
    output: Output,
) -> None:
    """Find the best strategy that always wins, and prove it.

    Stopped by --time or Ctrl-C, it gives the best strategy so far and a lower bound.
    """
    position = game.after(*clues, allow_unlisted=allow_unlisted)
    if adversary:
        from bitsleft.proof.adversary_solution import solve_adversary
        from bitsleft.render.wording.adversary import describe as describe_duel

        options.refuse("with --adversary", "objective", "tree", "memory")
        duel = solve_adversary(position, first=first, seconds=seconds, work=output.work)
        output.show(duel, describe_duel)
        return _exit_if_interrupted(duel.stopped)
    if tree:
        check_tree_file(tree)
    result = solve(
        position,
        first=first,
        objective=objective,
        seconds=seconds,
        memory=memory,
        work=output.work,
    )
    output.show(result, describe)
    if tree and result.tree:
        save_tree(result.tree, position, tree)
    elif tree:
        click.echo("There is no strategy to save, so no tree was written.", err=True)
    return _exit_if_interrupted(result.stopped)


def _exit_if_interrupted(stopped: str | None) -> None:
    if stopped == "interrupt":
        click.get_current_context().exit(_INTERRUPTED)
