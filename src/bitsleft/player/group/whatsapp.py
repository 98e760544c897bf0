"""The messages in WhatsApp's exports."""

import re
from collections import defaultdict

from bitsleft.player.group.messages import DATE, TIME, Message, plain_name

# Words stand around the time in many languages: klo, 下午, p. m.
_WHEN = rf"{DATE}[^\d\n]{{1,16}}{TIME}"
_ANDROID = rf"{_WHEN}(?:[:.]\d\d)?[^\d\n:]{{0,16}}?\s[-–]\s"
_IOS = rf"\[{_WHEN}[^\]\n]{{0,20}}\](?: -)? ?"
_OLDER_IOS = rf"{_WHEN}[:.]\d\d(?:\s?[AaPp]\.?\s?[Mm]\.?)?:? "
# Messages that were copied, perhaps into another, have the time first or no year.
_COPIED = rf"\[(?:{TIME}[^\d\n]{{1,16}}{DATE}|\d\d?[./]\d\d?\.?,? {TIME}[^\]\n]{{0,8}})\] "
_START = re.compile(rf"\n[ \t]{{0,8}}(?:{_ANDROID}|{_IOS}|{_OLDER_IOS}|{_COPIED})")
_SENDER = re.compile(r"(.{1,200}?) ?:(?:[^\S\n]|(?=\n)|\Z)")
# As in: Ada changed the subject to "Scores: ...
_OPEN_QUOTE = re.compile(r'(?:[^\s"]+ ){3,}(?:"[^"]*"[^"]*)?["“«„][^"”»“]*')


def whatsapp_messages(text: str) -> list[Message]:
    """Return the messages of a chat, after whatever stands above the first."""
    above, *bodies = _START.split(f"\n{text}")
    parts = [_sender_and_text(body) for body in bodies]
    halves = _first_halves_of_names(parts)
    for index, (sender, said) in enumerate(parts):
        if sender in halves:
            rest, said = _sender_and_text(said)
            parts[index] = f"{sender}: {rest}", said
    names = {sender: _name(sender) for sender in {sender for sender, _ in parts}}
    return [Message("", above), *(Message(names[sender], said) for sender, said in parts)]


def _sender_and_text(body: str) -> tuple[str, str]:
    found = _SENDER.match(body)
    return (found[1], body[found.end() :]) if found else ("", body)


def _name(sender: str) -> str:
    return "" if _OPEN_QUOTE.fullmatch(sender) else plain_name(sender)


def _first_halves_of_names(parts: list[tuple[str, str]]) -> set[str]:
    """Find the `Work` of `Work: Ada`: it is never without a second colon, and `Ada` recurs."""
    whole = {""}
    rests = defaultdict(list)
    for sender, said in parts:
        if sender not in whole:
            rest = _sender_and_text(said)[0]
            rests[sender].append(rest)
            if not rest or "/6" in rest:
                whole.add(sender)
    return {sender for sender, seen in rests.items() if len(set(seen)) < len(seen)} - whole
