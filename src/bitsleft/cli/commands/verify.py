"""`bitsleft verify`."""

from pathlib import Path
from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.proof.trees.verification import verify
from bitsleft.render.wording.verification import describe


@click.command("verify")
@click.argument("file", type=options.FILE)
@options.clues
@options.game_options()
@options.output()
def command(
    file: Path, clues: tuple[str, ...], game_options: dict[str, Any], output: Output
) -> None:
    """Replay a tree against the rules.

    FILE is our .json, a leaderboard .csv or Selby's .tree, and the clues are those before its
    first guess. A .json file records its lists, prior, rules and clues; what you give wins.
    The exit status is 1 if the tree has a fault.
    """
    result = verify(file, clues=clues, **game_options)
    output.show(result, describe)
    if not result.valid:
        click.get_current_context().exit(1)
