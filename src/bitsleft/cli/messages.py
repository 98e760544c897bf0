"""The library's errors, as the command line says them."""

from bitsleft.errors import BitsleftError, respelt
from bitsleft.parameters import hyphenated

_OTHER_NAMES = {"seconds": "--time", "since": "--from", "until": "--to"}


def with_flags(error: BitsleftError) -> str:
    """Return an error's message, with flags in place of Python's arguments."""

    def spell(name: str, value: str | None) -> str:
        flag = _OTHER_NAMES.get(name, f"--{hyphenated(name)}")
        return flag if value is None else f"{flag} {value}"

    return respelt(str(error), spell)
