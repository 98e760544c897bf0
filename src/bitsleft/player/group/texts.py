"""The messages in a chat that is plain text. The apps differ in where the sender stands."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bitsleft.player.group.messages import DATE, GAME, TIME, Message, plain_name, quoted


class _Layout(NamedTuple):
    """Patterns. `start` begins a message, and has its sender's `name`.

    Its `doubt` is a part that talk may have too, and its `rest` may be the name's or the text's.
    `badge` is no part of a name. In a text, `foreign` is somebody else's, and `dropped` is unread.
    """

    start: str
    badge: str = ""
    foreign: str = ""
    dropped: str = ""


# Words stand around the time in many languages: klo, 下午, p. m.
_WHEN = rf"{DATE}[^\d\n]{{1,16}}{TIME}"
_COLON = r"(?: ?:(?:[^\S\n]|$)|(?<! ):(?![/\d)]))"
_WHATSAPP = _Layout(
    rf"[ \t]{{0,8}}(?:{_WHEN}(?:[:.]\d\d)?[^\d\n:]{{0,16}}?\s[-–]\s"  # Android
    rf"|\[{_WHEN}[^\]\n]{{0,20}}\](?: -)? ?"  # iOS, and Telegram's newer copies
    rf"|{_WHEN}[:.]\d\d(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?+:? "  # older iOS
    # Messages that were copied, perhaps into another, have the time first or no year.
    rf"|\[(?:{TIME}[^\d\n]{{1,16}}{DATE}|\d\d?[./]\d\d?\.?,? {TIME}[^\]\n]{{0,8}})\] )"
    rf"(?:(?P<name>.{{1,200}}?)(?P<rest>{_COLON}[^/:\n]{{1,200}}+)?{_COLON})?",
    # A notice may have a colon in it: Ada changed the subject to "Scores: ...
    badge=r' in reply to .*|^(?:[^\s"]+ ){3,}(?:"[^"]*"[^"]*)?["“«„][^"”»“]*$',
    foreign=r"\A\s*\[Forwarded(?s:.*)",
)
_CLOCK = rf"{TIME}(?::\d\d)?(?:[^\S\n]?[^\d\s]{{1,4}}){{0,2}}"
_FOLLOW_UP = rf"\[(?<=\n\[){TIME}[^\]\n]{{0,8}}\] ?"
_TAG = r"\[[A-Z\d]{2,4}\]"
_DISCORD = _Layout(
    r"(?P<name>.+?)(?:\n *+(?:APP|BOT|OP|\[.{1,4}\](?! —),?|Role icon, .*+)?){0,5}(?<!\S)\s{0,2}—\s"
    rf"(?:(?P<date>{DATE})\.?(?:[^\d\n]{{1,12}}{_CLOCK})?|(?i:(?:today|yesterday|last \w+) at )?"
    rf"{_CLOCK}|(?!tomorrow|\D{{1,24}} at )(?P<doubt>[^\d\n—]{{1,24}}){_CLOCK})$",
    badge=rf"(?<=.) ?(?:Role icon, .*|\[.{{1,4}}\],.*|{_TAG}| APP| BOT)$",
    # What a reply answers stands above the reply's own name, with its rows run together.
    foreign=r"\nForwarded\n.*|\n(?:.{1,40}\n|@).{0,40}Wordle .{1,12}/6.{0,4}[⬛⬜🟦-🟩].*+\s*+\Z",
    dropped=rf"{_FOLLOW_UP}|{_TAG}",
)
_DISCORD_EXPORTER = _Layout(
    rf"\[(?:(?P<date>{DATE})|\d\d-\w{{3}}-\d\d)[^\]\n]{{1,30}}\] (?P<name>.+)",
    badge=r" \(pinned\)$",
    foreign=r"\n\{(?:Embed|Forwarded Message)\}\n(?s:.*)",
)
_TELEGRAM = _Layout(
    rf"(?P<name>.+?),? \[(?:{DATE}|[\w .,]{{5,14}} 20\d\d)[^\d\n]{{1,8}}{_CLOCK}\]:?$",
    # In another language, the line of a forward cannot be told from that of a reply.
    foreign=r"\A\n\[(?!In reply to | ).*\]\n(?s:.*)",
)
_IMESSAGE = _Layout(
    r" *+[A-Z][a-z]{2} \d\d?, \d{4} {1,2}\d\d?:\d\d:\d\d\s[AP]M(?: \(.*\))?\n(?P<name>.+)",
    dropped=r"\A(?s:.*)\n *+Edited [\w ,]{1,60} later: ",
)
_DAY = r"(?:(?:\w{2,6}day|\w{3,9} \d\d?\w\w(?:, \d{4})?) at )?"
_STATUS = r"(?::\S{1,80}:|APP|[^\w\s]{1,8})?"
_SLACK = _Layout(
    rf"(?P<name>.{{1,80}}?)(?:\n{_STATUS} {{2}}{_DAY}"
    rf"|(?P<doubt>\n{_STATUS} {{2}}.{{1,24}}?| {{2}}| {{1,2}}\[){_DAY})"
    r"(?:\d\d?:\d\d(?:\s?[\w.]{1,4})?\]?|\d\d? \w{3,7} ago|Just now)$",
    badge=r" ?:\S+:$| APP$",
    foreign=r"\nreplied to a thread:\s*.*|\A(?s:.*)\n(?:Posted|Thread|From a thread) in ",
    dropped=_FOLLOW_UP,
)
_SLACK_UNINDENTED = _SLACK._replace(
    # With no gap above, the time may be that of a further message, under talk.
    start=r"(?P<name>(?<=\n\n).{1,80}|(?P<doubt>.{1,80}))(?<![:⬛⬜🟦-🟩\ufe0f])"
    rf"\n{_DAY}\d\d?:\d\d\s?[AP]M$"
)
_LAYOUTS = (_WHATSAPP, _DISCORD, _DISCORD_EXPORTER, _TELEGRAM, _IMESSAGE, _SLACK, _SLACK_UNINDENTED)


def text_messages(text: str, sample: str) -> list[Message]:
    """Return the messages of a chat, after whatever stands above the first."""

    def fit(layout: _Layout) -> tuple[int, bool, int]:
        # A title or talk may look like another app's message, but seldom has many games under it.
        above, *messages = _read(sample, layout)
        named = [message.text for message in messages if message.sender]
        return sum(bool(GAME.search(said)) for said in named), bool(named), -len(above.text)

    return _read(text, max(_LAYOUTS, key=fit))


def _read(text: str, layout: _Layout) -> list[Message]:
    lines = map(str.rstrip, text.replace("\xa0", " ").split("\n"))
    start = re.compile(rf"\n{layout.start}", re.MULTILINE)
    pieces, step = start.split("\n".join(("", "", *lines))), start.groups + 1
    parts = {part: pieces[index::step] for part, index in start.groupindex.items()}
    senders, said = parts["name"], pieces[step::step]
    if "rest" in parts:
        _place_rests(senders, parts["rest"], said)
    names = {one: re.sub(layout.badge, "", plain_name(one or "")) for one in set(senders)}
    senders = [names[one] for one in senders]
    if "doubt" in parts:
        senders = _beyond_doubt(senders, parts["doubt"])
    said = [pieces[0], *said]
    for pattern, change in ((layout.dropped, ""), (layout.foreign, lambda found: quoted(found[0]))):
        said = list(map(partial(re.compile(pattern).sub, change), said)) if pattern else said
    dates = [date or "" for date in parts["date"]] if "date" in parts else [None] * len(senders)
    return list(map(Message, ["", *senders], said, ["", *dates]))


def _beyond_doubt(names: list[str], doubts: list[str]) -> list[str]:
    """Keep the first name, those certain elsewhere, and any whose `gestern um` another has too."""
    pairs = set(zip(names, doubts, strict=True))
    bearers = Counter(doubt for _, doubt in pairs)
    certain = {*names[:1], *(name for name, doubt in pairs if not doubt or bearers[doubt] > 1)}
    return [name if name in certain else "" for name in names]


def _place_rests(names: list[str], rests: Sequence[str | None], texts: list[str]) -> None:
    """`Work: Ada` is a name if it recurs, and `Work` is never without a second colon."""
    pairs = Counter(zip(names, rests, strict=True))
    halves = {name for (name, _), count in pairs.items() if count > 1 and (name, None) not in pairs}
    for place, rest in enumerate(rests):
        if rest and names[place] in halves:
            names[place] += rest
        elif rest:
            texts[place] = f"{rest.lstrip(': ')}: {texts[place]}"
