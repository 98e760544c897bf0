"""The game that a stored file says it was made for."""

from collections.abc import Mapping
from typing import Any

from bitsleft.errors import InputError
from bitsleft.game.fingerprint import OWN, daily_has_changed, fingerprint, recorded_options
from bitsleft.game.game import Game
from bitsleft.game.options import LISTS, PRIOR, GameOptions


def recorded_game(recorded: Mapping[str, Any], given: Mapping[str, Any]) -> Game:
    """Return the game that a fingerprint names. Arguments of `Game` that are given win."""
    options = recorded_options(recorded)
    if lacks_own_lists(options, given):
        raise InputError(
            f"The tree was made with lists that it does not hold: {recorded['words'][:200]}. "
            "Give them again, with `guesses` and `answers`."
        )
    return game_with(options, given)


def lacks_own_lists(options: GameOptions, given: Mapping[str, Any]) -> bool:
    """Return whether recorded options are for someone's own lists, and no lists are given."""
    own_lists = OWN in (options.guesses, options.answers)
    return own_lists and not given.keys() & {"words", "guesses", "answers"}


def game_with(options: GameOptions, given: Mapping[str, Any]) -> Game:
    """Return the game of some recorded options, where arguments of `Game` that are given win."""
    if "words" in given:
        options = options.without(LISTS)
    if "prior" in given:
        options = options.without(PRIOR)
    kept = {name: value for name, value in options.part().items() if value != OWN}
    # Built-in lists make way for other guesses, and for another language or length.
    if "guesses" in given or ("answers" not in given and given.keys() & {"language", "length"}):
        kept["words"] = None
    return Game(**kept | dict(given))


def departures(recorded: Mapping[str, Any], game: Game) -> list[str]:
    """Return a note if a game has other words or weights than the tree was made for."""
    now = fingerprint(game)
    if now["lists_digest"] != recorded["lists_digest"]:
        return [
            f"The tree was made for other words than these: lists {recorded['words']}, "
            f"prior {recorded['prior']}."
        ]
    if daily_has_changed(recorded, now):
        return [
            "The weights of the prior daily have changed since the tree was made. The total and "
            "the mean are by the new ones."
        ]
    if now["prior_digest"] != recorded["prior_digest"]:
        return [
            f"The tree was made for other weights than these: prior {recorded['prior']}. "
            "Give the same --prior, with its options, to get the same total."
        ]
    return []
