"""The messages in an export as HTML. The apps differ in the classes of their elements."""

from collections import defaultdict
from html.parser import HTMLParser

from bitsleft.files.text_files import TextFile
from bitsleft.player.group.messages import QUOTE, Message, by_account, plain_name

# The classes and tags of each part: Telegram's, DiscordChatExporter's, and imessage-exporter's.
_PARTS = {
    "start": "default chatlog__message-group sent received",
    "name": "from_name chatlog__author chatlog__author-name sender",
    "date": "chatlog__timestamp",
    "text": "text chatlog__content bubble tfoot",
    "quote": "forwarded blockquote chatlog__markdown-quote chatlog__forwarded",
    "skipped": "details chatlog__edited-timestamp timestamp tbody",
}
_PART_OF = {mark: part for part, marks in _PARTS.items() for mark in marks.split()}
# Other elements may be left unclosed.
_CLOSED = ("div", "span", "blockquote", "tbody", "tfoot")


def page_messages(file: TextFile) -> list[Message]:
    """Return each run of one sender's messages."""
    try:
        (page := _Page()).feed(file.text)
    except (AssertionError, ValueError) as error:
        raise file.error(None, "its HTML is damaged. Export the chat again.") from error
    sent = []
    for run in page.runs:
        name, text, date, account = ("".join(run[one]) for one in ("name", "text", "date", "id"))
        name = plain_name(name.partition(" via @")[0].strip())
        sent.append((account or name, name, text, date or None))
    return by_account(sent)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[dict[str, list[str]]] = [defaultdict(list)]
        self._within = ["start"]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, outer = dict(attrs), self._within[-1]
        self.handle_data("\n" if tag in ("br", "div", "li") else given.get("alt") or "")
        if tag not in _CLOSED:
            return
        marks = [tag, *(given.get("class") or "").split()]
        part = next((_PART_OF[mark] for mark in marks if mark in _PART_OF), "")
        part = "" if outer in ("quote", "skipped") else part
        self._within.append(part or outer)
        if part == "start" and "joined" not in marks:
            self.runs.append(defaultdict(list))
        elif part == "name":
            self.runs[-1]["id"] = [given.get("data-user-id") or ""]
        elif part in ("text", "quote"):
            self.handle_data("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _CLOSED and len(self._within) > 1 and self._within.pop() == "quote":
            self.handle_data("" if self._within[-1] == "quote" else "\n")

    def handle_data(self, data: str) -> None:
        if self._within[-1] == "quote":
            self.runs[-1]["text"].append(data.replace("\n", f"\n{QUOTE}"))
        elif self._within[-1] in ("name", "date", "text"):
            self.runs[-1][self._within[-1]].append(data)
