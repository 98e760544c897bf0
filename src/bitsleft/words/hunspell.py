"""A Hunspell dictionary: a count, then a stem on each line, with flags after a slash."""

import re
from dataclasses import replace

from bitsleft.files.text_files import TextFile

_SAMPLE = 20_000
_COUNT = re.compile(r"\A\s*\d+\b.*")
_FLAGGED = re.compile(r"^[^\W\d_][^\s/,;|]*/[^\s/]++(?!/)", re.MULTILINE)
# Flags, fields such as `po:noun`, and whatever follows a tab, which may be a whole line of comment.
_BESIDE_A_STEM = re.compile(r"(?:[/\t,;]| \w\w:).*")


def stems_of(file: TextFile) -> TextFile | None:
    """Return the stems of a Hunspell dictionary, each on its line, or None for another file."""
    head = file.text[:_SAMPLE]
    counted, flagged = _COUNT.match(head), len(_FLAGGED.findall(head))
    if counted and counted[0].strip(" \t\n,;").isdigit():
        is_dictionary = flagged > 0 or file.name.lower().endswith(".dic")
    else:
        is_dictionary = flagged > max(head.count("\n") / 4, 1)
    if not is_dictionary:
        return None
    file.note(
        "read the stems of a Hunspell dictionary, and not its flags. So forms such "
        "as plurals are missing, and some stems may be no words by themselves."
    )
    return replace(file, text=_BESIDE_A_STEM.sub("", _COUNT.sub("", file.text)))
