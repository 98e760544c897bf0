"""`bitsleft history`."""

import datetime
from pathlib import Path

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.history.upkeep import import_history, stored_history, update_history
from bitsleft.render.wording.history import describe


@click.group("history")
def command() -> None:
    """Keep the real game's past answers, which sharpen the advice."""


@command.command("import")
@click.argument("file", type=options.FILE)
@click.option("--replace", is_flag=True, help="Overwrite stored days that differ.")
@options.encoding
@options.output(threads=False)
def import_file(file: Path, replace: bool, encoding: str | None, output: Output) -> None:
    """Store a file of days and answers, such as 2021-06-19,cigar."""
    output.show(import_history(file, replace=replace, encoding=encoding), describe)


@command.command("update")
@options.day("--from", "since", help="The earliest day wanted.  [default: the first puzzle]")
@options.output(threads=False)
def update(since: datetime.date | None, output: Output) -> None:
    """Fetch the missing days from The New York Times.

    It asks for one day at a time, newest first, and never for today. Stop it when you like: the
    next run goes on from there. No other command uses the network.
    """
    output.show(update_history(since=since, work=output.work), describe)


@command.command("show")
@options.top
@options.output(threads=False)
def show(top: int, output: Output) -> None:
    """Show what is stored, and the latest answers before today."""
    output.show(stored_history(), describe, top)
