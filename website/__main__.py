"""The command line of scripts/site."""

import datetime
import shlex
import subprocess
import sys
from pathlib import Path

import click

from bitsleft.errors import BitsleftError, InputError
from bitsleft.priors.prior import read_past
from website.build import build
from website.published import catch_up


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--history", metavar="FILE", help="Past answers.  [default: those that are stored]")
@click.option(
    "--published",
    metavar="ADDRESS",
    help="First store the past answers of the site there, and fetch the rest from the game.",
)
def main(folder: Path, history: str | None, published: str | None) -> None:
    """Write the site to FOLDER, for any plain file host."""
    try:
        if history and published:
            raise InputError("Give --history or --published, and not both.")
        gaps = catch_up(published) if published else []
        answers, notes = read_past(history)
        for note in (*gaps, *notes):
            click.echo(f"Note: {note}", err=True)
        past = build(folder, answers, datetime.datetime.now(datetime.UTC))
    except (BitsleftError, OSError, subprocess.CalledProcessError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)
    shipped = f"{len(past):,} past answers, up to {max(past)}" if past else "no past answers"
    click.echo(f"Built the site in {folder}, with {shipped}. To try it:")
    click.echo(f"  python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")


main(prog_name="scripts/site")
