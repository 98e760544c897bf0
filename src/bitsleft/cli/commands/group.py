"""`bitsleft group`."""

from pathlib import Path

import click

from bitsleft.cli import options
from bitsleft.cli.output import Output
from bitsleft.player.group.own_games import log_from_chat
from bitsleft.player.group.table import group
from bitsleft.render.wording.group import describe
from bitsleft.render.wording.log import describe as describe_change


@click.command("group")
@click.argument("file", type=options.FILE)
@click.option("--log", "player", metavar="NAME", help="Put this player's games into your log.")
@click.option("--replace", is_flag=True, help="With --log, overwrite a day that has another game.")
@options.encoding
@options.output(threads=False)
def command(
    file: Path, player: str | None, replace: bool, encoding: str | None, output: Output
) -> None:
    """Make a table of the games shared in a chat.

    FILE is an export or copied text from WhatsApp, iMessage, Messenger, Slack, Telegram or Discord,
    or a form's sheet. Nothing is sent anywhere, and only --log stores anything.
    """
    if player is None:
        options.refuse("without --log", "replace")
        output.show(group(file, encoding=encoding), describe)
    else:
        change = log_from_chat(file, player, replace=replace, encoding=encoding)
        output.show(change, describe_change)
