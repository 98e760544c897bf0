"""The game that a JSON tree says it was made for."""

import datetime
from collections.abc import Mapping
from typing import Any

from bitsleft.errors import InputError
from bitsleft.game.fingerprint import fingerprint
from bitsleft.game.game import Game
from bitsleft.priors.prior import PRIORS
from bitsleft.words.sources import BUILT_IN


def recorded_options(recorded: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments of `Game` that a fingerprint names. Those that are given win."""
    options = {name: recorded[name] for name in ("mode", "max_guesses")}
    lists = recorded["words"]
    if "words" in given:
        pass
    elif given.keys() & {"guesses", "answers"}:
        options["language"] = recorded["language"]
        if "guesses" not in given and (built_in := lists.partition(" ")[0]) in BUILT_IN:
            options["words"] = built_in
    elif lists in BUILT_IN:
        options |= {} if given.keys() & {"language", "length"} else {"words": lists}
    elif lists == f"frequent {recorded['language']}":
        options |= {"language": recorded["language"], "length": recorded["length"]}
    else:
        raise InputError(
            f"The tree was made with lists that it does not hold: {lists[:200]}. "
            "Give them again, with --guesses and --answers."
        )
    if "prior" not in given and recorded["prior"] in PRIORS:
        options["prior"] = recorded["prior"]
        if recorded["date"] is not None:
            try:
                options["date"] = datetime.date.fromisoformat(recorded["date"])
            except ValueError:
                raise InputError(f"The tree's {recorded['date'][:40]!r} is no date.") from None
    return options | dict(given)


def departures(recorded: Mapping[str, Any], game: Game) -> list[str]:
    """Return a note if a game has other words or weights than the tree was made for."""
    now = fingerprint(game)
    if now["lists_digest"] != recorded["lists_digest"]:
        return [
            f"The tree was made for other words than these: lists {recorded['words']}, "
            f"prior {recorded['prior']}."
        ]
    if now["prior_digest"] != recorded["prior_digest"]:
        return [
            f"The tree was made for other weights than these: prior {recorded['prior']}. "
            "Give the same --prior, with its options, to get the same total."
        ]
    return []
