"""What a stored file records of the game that it was made for."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bitsleft.errors import InputError
from bitsleft.game.game import Game, variant
from bitsleft.game.options import GameOptions
from bitsleft.parameters import declared
from bitsleft.priors import daily
from bitsleft.results import plain
from bitsleft.words.sources import BUILT_IN
from bitsleft.words.word_lists import WordLists

OWN = "own"
"""Recorded in place of a file, words or weights. What may be shared holds no path."""


def fingerprint(game: Game) -> dict[str, Any]:
    """Return a game's settings and options as JSON, with digests of its words and its weights."""
    settings: dict[str, Any] = plain(game.settings)
    del settings["notes"]
    if game.colouring.is_true:
        del settings["rule"]
    if game.vocabulary.familiar is None:
        del settings["familiar"]
    if game.prior.model:
        settings["daily_version"] = daily.VERSION
    # Machines may differ in the last bit of a weight that `exp` made.
    weights = " ".join(f"{weight:.9g}" for weight in game.prior.weights.tolist())
    return settings | {
        "lists_digest": game.lists.digest,
        "prior_digest": hashlib.sha256(weights.encode()).hexdigest(),
        "options": _without_files(game.options).to_json(),
    }


def as_stored(game: Game, is_for: Callable[[WordLists], bool]) -> Game:
    """Return the game, with its weights' unlisted words if a stored file was made with those.

    A file may not record `allow_unlisted`, since a release added the words without it.
    """
    widened = game.prior.widened
    if not widened or is_for(game.lists) or not is_for(widened[0]):
        return game
    options = replace(game.options, allow_unlisted=True)
    return variant(game, options=options, lists=widened[0], prior=widened[1])


def daily_has_changed(recorded: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    """Return whether two fingerprints are of different versions of the prior `daily`."""
    both: bool = recorded["prior"] == now["prior"] == "daily"
    return both and recorded.get("daily_version", 1) != now.get("daily_version", 1)


def recorded_options(recorded: Mapping[str, Any]) -> GameOptions:
    """Return the options in a fingerprint, with `OWN` for whatever must be given again."""
    stored = recorded["options"] if "options" in recorded else _from_settings(recorded)
    if not isinstance(stored, dict):
        raise InputError("The recorded options are not a JSON object.")
    return _without_files(GameOptions.from_json(stored))


def _without_files(options: GameOptions) -> GameOptions:
    own: dict[str, Any] = {
        name: OWN if one.kind.file else None
        for name, one in declared(GameOptions).items()
        if one.for_files or one.kind.names_file(getattr(options, name))
    }
    return replace(options, **own)


def _from_settings(recorded: Mapping[str, Any]) -> dict[str, Any]:
    """Migrate a file that has settings and no options, so that its lists have only a title."""
    options = {name: recorded[name] for name in ("language", "prior", "date", "mode")}
    title = recorded["words"]
    if (first_word := title.partition(" ")[0]) in BUILT_IN:
        options["words"] = first_word
    if title == f"frequent {recorded['language']}":
        options["length"] = recorded["length"]
    elif title not in BUILT_IN:
        options["answers"] = OWN
    given = {name: value for name, value in options.items() if value is not None}
    return given | {"max_guesses": recorded["max_guesses"]}
