"""The messages in a chat that is plain text. The apps differ in where the sender stands."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from bitsleft.player.group.messages import DATE, TIME, Message, plain_name, quoted_match


class _Layout(NamedTuple):
    """Patterns. `start` begins a message, with a `name` or else with `Name:` after it.

    Its `doubt` is a part that talk may have too. `badge` is what follows a name and is none of it.
    In a message, `foreign` is what is not the sender's own, and `dropped` is not read.
    """

    start: str
    badge: str = ""
    foreign: str = ""
    dropped: str = ""


# Words stand around the time in many languages: klo, 下午, p. m.
_WHEN = rf"{DATE}[^\d\n]{{1,16}}{TIME}"
_WHATSAPP = _Layout(
    rf"[ \t]{{0,8}}(?:{_WHEN}(?:[:.]\d\d)?[^\d\n:]{{0,16}}?\s[-–]\s"  # Android
    rf"|\[{_WHEN}[^\]\n]{{0,20}}\](?: -)? ?"  # iOS, and Telegram's newer copies
    rf"|{_WHEN}[:.]\d\d(?:\s?[AaPp]\.?\s?[Mm]\b\.?)?+:? "  # older iOS
    # Messages that were copied, perhaps into another, have the time first or no year.
    rf"|\[(?:{TIME}[^\d\n]{{1,16}}{DATE}|\d\d?[./]\d\d?\.?,? {TIME}[^\]\n]{{0,8}})\] )",
    badge=" in reply to ",
    foreign=r"\A\s*\[Forwarded(?s:.*)",
)
_CLOCK = rf"{TIME}(?::\d\d)?(?:[^\S\n]?[^\d\s]{{1,4}}){{0,2}}"
_FOLLOW_UP = rf"\n\[{TIME}[^\]\n]{{0,8}}\] ?"
_DISCORD = _Layout(
    r"(?P<name>.+?)(?:\n(?:APP|BOT|OP| ?\[.{1,4}\],?|Role icon, .*+)? ?){0,5}(?<!\S) ?—\s"
    rf"(?:(?P<date>{DATE})\.?(?:[^\d\n]{{1,12}}{_CLOCK})?|(?i:today at |yesterday at )?{_CLOCK}"
    rf"|(?!tomorrow)(?P<doubt>[^\d\n—]{{1,24}}){_CLOCK})[^\S\n]{{0,8}}$",
    badge=r"Role icon, |\[.{1,4}\],|\[[A-Z\d]{2,4}\]$| (?:APP|BOT)$",
    # What a reply answers stands above the reply's own name, with its rows run together.
    foreign=r"\nForwarded\n.*|\n(?:.{1,40}\n|@).{0,40}Wordle .{1,12}/6.{0,4}[⬛⬜🟦-🟩].*+\s*+\Z",
    dropped=_FOLLOW_UP,
)
_DISCORD_EXPORTER = _Layout(
    rf"\[(?:(?P<date>{DATE})|\d\d-\w{{3}}-\d\d)[^\]\n]{{1,30}}\] (?P<name>[^:\n]+)$",
    badge=r" \(pinned\)$",
    foreign=r"\n\{(?:Embed|Forwarded Message)\}\n(?s:.*)",
)
_TELEGRAM = _Layout(
    rf"(?P<name>.+?),? \[(?:{DATE}|[\w .,]{{5,14}} 20\d\d)[^\d\n]{{1,8}}{_CLOCK}\]:? ?$",
    # In another language, the line of a forward cannot be told from that of a reply.
    foreign=r"\A\n\[(?!In reply to | ).*\]\n(?s:.*)",
)
_IMESSAGE = _Layout(
    r" *+[A-Z][a-z]{2} \d\d?, \d{4} {1,2}\d\d?:\d\d:\d\d\s[AP]M(?: \(.*\))? ?\n(?P<name>.+)",
    dropped=r"\A(?s:.*)\n *+Edited [\w ,]{1,60} later: ",
)
_SLACK_DAY = r"(?:(?:\w{2,6}day|\w{3,9} \d\d?\w\w(?:, \d{4})?) at )?"
_UNINDENTED = rf"\n{_SLACK_DAY}\d\d?:\d\d\s?[AP]M"
_SLACK = _Layout(
    # With no indent and no gap above, the time may be that of a further message, under talk.
    rf"(?:(?<!\n\n)(?=(?P<doubt>.++){_UNINDENTED} ?$))?+(?P<name>.{{1,80}}?)"
    rf"(?:(?<![:⬛⬜🟦-🟩\ufe0f]){_UNINDENTED}"
    r"|(?:\s?(?::\S{1,80}:|APP))?\n?(?: {2}\[?| \[)"
    rf"(?:{_SLACK_DAY}\d\d?:\d\d(?:\s?[AP]M)?\]?|\d\d? \w{{3,7}} ago|Just now)) ?$",
    foreign=r"\nreplied to a thread:\s*.*|\A(?s:.*)\n(?:Posted|Thread|From a thread) in ",
    dropped=_FOLLOW_UP,
)
_LAYOUTS = (_WHATSAPP, _DISCORD, _DISCORD_EXPORTER, _TELEGRAM, _IMESSAGE, _SLACK)
_SAMPLE = 20_000
_SENDER = re.compile(r"(.{1,200}?) ?:(?:[^\S\n]|(?=\n|Wordle)|\Z)")
# As in: Ada changed the subject to "Scores: ...
_OPEN_QUOTE = re.compile(r'(?:[^\s"]+ ){3,}(?:"[^"]*"[^"]*)?["“«„][^"”»“]*')


def text_messages(text: str) -> list[Message]:
    """Return the messages of a chat, after whatever stands above the first."""
    text = text.replace("\xa0", " ")

    def misfit(layout: _Layout) -> tuple[bool, int, bool]:
        # Talk in one app may look like another, so the one whose first message comes soonest wins.
        messages = _read(text[:_SAMPLE], layout)
        named = sum(bool(message.sender) for message in messages)
        return not named, len(messages[0].text), 2 * named < len(messages) - 1

    return _read(text, min(_LAYOUTS, key=misfit))


def _read(text: str, layout: _Layout) -> list[Message]:
    start = re.compile(rf"\n{layout.start}", re.MULTILINE)
    pieces, step = start.split(f"\n\n{text}"), start.groups + 1
    parts = {part: pieces[index::step] for part, index in start.groupindex.items()}
    said = pieces[step::step]
    senders, said = (parts["name"], said) if parts else _at_colons(said)
    names = {one: plain_name(one) for one in set(senders)}
    if layout.badge:
        names = {one: re.split(f"(?<=.) ?(?:{layout.badge})", names[one])[0] for one in names}
    senders = [names[one] for one in senders]
    if "doubt" in parts:
        senders = _beyond_doubt(senders, parts["doubt"])
    said = [pieces[0], *said]
    for pattern, change in ((layout.dropped, "\n"), (layout.foreign, quoted_match)):
        if pattern:
            substitute = re.compile(pattern).sub
            said = [substitute(change, one) for one in said]
    dates = [date or "" for date in parts["date"]] if "date" in parts else [None] * len(senders)
    return list(map(Message, ["", *senders], said, ["", *dates]))


def _beyond_doubt(names: list[str], doubts: list[str]) -> list[str]:
    """Keep a name that is certain elsewhere, or whose `gestern um` follows another name too."""
    pairs = set(zip(names, doubts, strict=True))
    bearers = Counter(doubt for _, doubt in pairs)
    certain = {name for name, doubt in pairs if not doubt or bearers[doubt] > 1}
    return [name if name in certain else "" for name in names]


def _at_colons(bodies: list[str]) -> tuple[list[str], list[str]]:
    """Part each `Name: text`. A name may hold a colon, and some exports put no space after it."""
    parts = [_at_colon(body) for body in bodies]
    known = {sender for sender, _ in parts if sender}
    # The `Work` of `Work: Ada` is never without a second colon, and `Ada` recurs.
    whole, rests = {""}, defaultdict(list)
    for sender, said in parts:
        if sender not in whole:
            rests[sender].append(rest := _at_colon(said)[0])
            if not rest or "/6" in rest:
                whole.add(sender)
    halves = {sender for sender, seen in rests.items() if len(set(seen)) < len(seen)} - whole
    for index, (sender, said) in enumerate(parts):
        if sender in halves:
            rest, said = _at_colon(said)
            parts[index] = f"{sender}: {rest}", said
        elif (not sender or ":" in sender) and (tight := bodies[index].partition(":"))[0] in known:
            parts[index] = tight[0], tight[2]
    notices = set(filter(_OPEN_QUOTE.fullmatch, known))
    return ["" if one in notices else one for one, _ in parts], [said for _, said in parts]


def _at_colon(body: str) -> tuple[str, str]:
    found = _SENDER.match(body)
    return (found[1], body[found.end() :]) if found else ("", body)
