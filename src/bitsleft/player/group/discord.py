"""The messages in text that was copied from Discord's screen."""

import re
from collections import Counter
from functools import cache

from bitsleft.player.group.messages import DATE, QUOTE, TIME, Message, plain_name

_CLOCK = rf"{TIME}(?::\d\d)?(?:[^\S\n]?[^\d\s]{{1,4}}){{0,2}}"
# What follows a name. `day` is such as `Yesterday at`, in the reader's language.
_STAMP = re.compile(
    rf"—(?<!\S—)\s(?:(?P<date>{DATE})\.?(?:[^\d\n]{{1,12}}{_CLOCK})?"
    rf"|(?P<day>[^\d\n—]{{0,24}}){_CLOCK})[^\S\n]{{0,8}}$",
    re.MULTILINE,
)
_USUAL_DAYS = ("", "today at", "yesterday at")
_BADGE_LINE = re.compile(r"|APP|BOT|OP|\[.{1,4}\],?|Role icon, .*")
_BADGE = re.compile(r"(?<=.)(?:Role icon, |\[.{1,4}\],$|\[[A-Z\d]{2,4}\]$| (?:APP|BOT)$)")
_MOST_BADGE_LINES = 4
_FOLLOW_UP_TIME = re.compile(rf"\n\[{TIME}[^\]\n]{{0,8}}\] ?")


def discord_messages(text: str) -> list[Message]:
    """Return each run of one sender's messages, after whatever stands above the first."""
    stamps = list(_STAMP.finditer(text))
    starts = [0, *(stamp.end() for stamp in stamps)]
    parts = [
        _text_and_name(text[start : one.start()])
        for start, one in zip(starts, stamps, strict=False)
    ]
    names = Counter(name for _, name in parts)
    days = Counter(stamp["day"] for stamp in stamps)
    name_of = cache(discord_name)
    messages, sender, date, start = [], "", "", 0
    for stamp, since, (said, name) in zip(stamps, starts, parts, strict=False):
        # Talk may end as a stamp does: see you — tomorrow at 8:30.
        usual = (stamp["day"] or "").strip().lower() in _USUAL_DAYS
        if usual or names[name] > 1 or days[stamp["day"]] > 1:
            messages.append(Message(sender, _tidy(text[start : since + len(said)]), date))
            sender, date, start = name_of(name), stamp["date"] or "", stamp.end()
    return [*messages, Message(sender, _tidy(text[start:]), date)]


def discord_name(shown: str) -> str:
    """Return a name without the server's tag or the role beside it."""
    return _BADGE.split(plain_name(shown), maxsplit=1)[0].rstrip()


def _text_and_name(above: str) -> tuple[str, str]:
    """Part what stands above a stamp. A badge puts the name on an earlier line than the stamp."""
    said, _, line = above.rpartition("\n")
    if not line.strip():
        for _badge in range(_MOST_BADGE_LINES):
            said, _, line = said.rpartition("\n")
            if not _BADGE_LINE.fullmatch(line.strip()):
                break
    return said, line


def _tidy(said: str) -> str:
    return _FOLLOW_UP_TIME.sub("\n", said).replace("\nForwarded\n", f"\n{QUOTE}")
