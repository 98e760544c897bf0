"""The games in a chat of any kind."""

import re
from io import BytesIO

from bitsleft.files.text_files import TextFile, decode_any
from bitsleft.player.group.exports import chat_bytes
from bitsleft.player.group.messages import GAME, Message
from bitsleft.player.group.records import json_messages, sheet_messages
from bitsleft.player.group.scores import Remarks, Score, by_puzzle, shared_scores
from bitsleft.player.group.summaries import summary_scores, take_summaries
from bitsleft.player.group.texts import text_messages

# A bracket alone may begin a name or a date.
_JSON = re.compile(r'[\s\[]*+\{\s*["}]')
_HTML = re.compile(r"(?i)\s*<(?:!doctype|html|head|body|meta|div)\b")
# Above the first game: the header of Discord's exporter, or the start of a cell.
_SHEET = re.compile(r'\A\W*AuthorID\b|[,;\t]"\Z')
_SAMPLE = 10_000


def scores_in(
    name: str, content: bytes, encoding: str | None, remarks: Remarks
) -> list[list[Score]]:
    """Return the players' scores on each puzzle, or raise `FileError`."""
    file = decode_any(name, chat_bytes(name, BytesIO(content)), encoding)
    messages = _messages(file)
    summaries = take_summaries(messages, remarks)
    shared = shared_scores(messages, remarks)
    # The app's number shows only in exports that give senders' accounts, and not their nicknames.
    if summaries and any(message.sender.startswith("Wordle#") for message in messages):
        named = {player for summary in summaries for player, _ in summary.results}
        if other := next((score.player for score in shared if score.player not in named), None):
            cause = f"{other} may have another name in the app's summaries."
            raise file.error(None, f"{cause} Export the chat as JSON or HTML.")
    summed = summary_scores(summaries, shared, remarks) if summaries else ()
    if puzzles := by_puzzle([*shared, *summed], remarks):
        return [list(scores.values()) for scores in puzzles.values()]
    cause = "no message with a sender was found. Give a chat, or a sheet of names and share texts."
    if any(message.sender for message in messages):
        cause = "nobody in this chat shares a game, such as 'Wordle 1,746 4/6'."
    raise file.error(None, " ".join((cause, *remarks.notes())))


def _messages(file: TextFile) -> list[Message]:
    if _JSON.match(file.text):
        return json_messages(file)
    if _HTML.match(file.text):
        from bitsleft.player.group.pages import page_messages

        return page_messages(file)
    first = game.start() if (game := GAME.search(file.text)) else 0
    messages = text_messages(file.text, file.text[max(first - _SAMPLE, 0) : first + _SAMPLE])
    if any(message.sender for message in messages) and not _SHEET.search(file.text, 0, first):
        return messages
    return sheet_messages(file) or messages
