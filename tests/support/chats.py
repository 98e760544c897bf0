"""Made-up chats, and what `group` makes of them."""

import io
import json
import zipfile

from bitsleft.player.group.table import group_from_bytes

MISS, WIN = "⬛🟨⬛⬛🟩", "🟩🟩🟩🟩🟩"


def share(puzzle, guesses):
    rows = [MISS] * 6 if guesses == "X" else [*[MISS] * (guesses - 1), WIN]
    return "\n".join([f"Wordle {puzzle:,} {guesses}/6", "", *rows])


def android(*messages):
    return "".join(f"31/03/2026, 08:14 - {name}: {text}\n" for name, text in messages)


def telegram(*messages):
    return json.dumps({"name": "Club", "messages": messages}, ensure_ascii=False, indent=1)


def summary(stamp, streak, *lines):
    opening = f"Your group is on a {streak} day streak! 🔥 Here are yesterday's results:"
    return "\n".join(["Wordle", "APP", f" — {stamp}", opening, *lines, ""])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def read(chat, **options):
    return group_from_bytes("chat", chat.encode() if isinstance(chat, str) else chat, **options)


def totals(chat):
    """Each player's games, and guesses in all."""
    return {one.name: (one.games, round(one.mean * one.games)) for one in read(chat).players}


def noted(chat):
    return " ".join(read(chat).notes)
