"""`bitsleft check`."""

from pathlib import Path
from typing import Any

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.proof.certificates.checking import check
from bitsleft.render.wording.certificate import describe


@click.command("check")
@click.argument("file", type=options.FILE)
@options.clues
@click.option("--first", metavar="WORD", help="The fixed guess that it must be about.")
@click.option(
    "--loss-penalty", type=float, metavar="X", help="The price of a loss that it must use."
)
@options.game_options()
@options.output()
def command(file: Path, game_options: dict[str, Any], output: Output, **stated: Any) -> None:
    """Check a certificate, without trusting the search.

    FILE is from solve --certificate, and holds its own lists, weights, rules and clues. Any that
    you give must be the same. The exit status is 1 if they differ, or unless it proves an optimum
    or that no win is sure.
    """
    result = check(file, work=output.work, **stated, **game_options)
    output.show(result, describe)
    if not result.valid:
        click.get_current_context().exit(1)
