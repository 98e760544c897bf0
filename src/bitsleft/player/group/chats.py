"""The games in a chat of any kind."""

import re

from bitsleft.files.text_files import TextFile
from bitsleft.player.group.discord import discord_messages
from bitsleft.player.group.messages import Message
from bitsleft.player.group.scores import Remarks, by_puzzle, shared_scores
from bitsleft.player.group.summaries import Summary, summary_scores, take_summaries
from bitsleft.player.group.telegram import telegram_messages
from bitsleft.player.group.whatsapp import whatsapp_messages

# A brace alone may begin a name at the top of Discord's text.
_JSON_OBJECT = re.compile(r'\s*\{\s*["}]')


def puzzles_in(file: TextFile) -> tuple[list[dict[str, int]], tuple[str, ...]]:
    """Return the players' scores for each puzzle and notes on the rest, or raise `FileError`."""
    summaries, messages = _read(file)
    remarks = Remarks()
    shared = shared_scores(messages, remarks)
    puzzles = by_puzzle(shared + summary_scores(summaries, shared, remarks), remarks)
    notes = tuple(remarks.notes())
    if puzzles:
        return list(puzzles.values()), notes
    if any(message.sender for message in messages):
        cause = "nobody in this chat shares a game, such as 'Wordle 1,746 4/6'."
        raise file.error(None, " ".join((cause, *notes)))
    raise file.error(
        None,
        "no message with a sender was found. Give WhatsApp's export, Telegram's export as JSON, "
        "or text copied from Discord.",
    )


def _read(file: TextFile) -> tuple[list[Summary], list[Message]]:
    if _JSON_OBJECT.match(file.text):
        return [], telegram_messages(file)
    whatsapp, discord = whatsapp_messages(file.text), discord_messages(file.text)
    # Talk in either may look like the other, so the one whose first message comes sooner wins.
    if whatsapp[1:] and len(whatsapp[0].text) <= len(discord[0].text):
        return [], whatsapp
    return take_summaries(discord)
