"""`bitsleft group`."""

from pathlib import Path

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.player.group.table import group
from bitsleft.render.wording.group import describe


@click.command("group")
@click.argument("file", type=options.FILE)
@options.encoding
@options.output(threads=False)
def command(file: Path, encoding: str | None, output: Output) -> None:
    """Make a table of the games shared in a chat.

    FILE is an export or copied text from WhatsApp, iMessage, Messenger, Slack, Telegram or Discord,
    or a form's sheet. Nothing is stored or sent anywhere.
    """
    output.show(group(file, encoding=encoding), describe)
