"""Where past answers are fetched from."""

import os

from bitsleft.errors import InputError

GAME_ADDRESS = "https://www.nytimes.com/svc/wordle/v2"


def default_address() -> str:
    """Return the game's own address, unless BITSLEFT_HISTORY_ADDRESS names a mirror."""
    address = os.environ.get("BITSLEFT_HISTORY_ADDRESS", GAME_ADDRESS)
    if not address:
        raise InputError("Fetching is off, as BITSLEFT_HISTORY_ADDRESS is empty. Unset it first.")
    return address
