"""The game that a certificate is about, and whether it is the one that the user has in mind."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from bitsleft import rules
from bitsleft.core.checker import INFINITE, Certificate
from bitsleft.errors import InputError
from bitsleft.game.clues import Clue
from bitsleft.game.fingerprint import OWN, recorded_options
from bitsleft.game.game import Game
from bitsleft.game.options import COLOURS, LISTS, PRIOR, GameOptions
from bitsleft.parameters import declared
from bitsleft.proof.certificates.scale import Scale
from bitsleft.proof.trees.recorded_game import game_with, lacks_own_lists
from bitsleft.proof.trees.verification import weights_after
from bitsleft.results import Settings

_IN_THE_FILE = "in the certificate"


def limit_of(certificate: Certificate) -> int | None:
    """Return the limit on guesses, if there is one."""
    return None if certificate.limit == INFINITE else certificate.limit


def stated_settings(certificate: Certificate) -> Settings:
    """Return the settings of a game that is known only from the certificate itself."""
    guesses, weights = len(certificate.words), whole_weights(certificate).values()
    return Settings(
        words=f"{_IN_THE_FILE} (guesses {guesses:,}, answers {len(weights):,})",
        guesses=guesses,
        answers=len(weights),
        length=len(certificate.words[0]),
        language=None,
        prior="answers" if max(weights) == 1 else _IN_THE_FILE,
        date=None,
        mode=certificate.mode,
        max_guesses=limit_of(certificate),
        notes=(
            "The lists and weights are those in the file, and totals count its whole weights. "
            "To check them against yours, give the options that solve was given.",
        ),
    )


def expected_game(certificate: Certificate, given: Mapping[str, Any]) -> Game | None:
    """Return the game that some arguments of `Game` ask for, with the rest as the file has it.

    The file's note names its lists and prior, but is believed only if those match the words and
    weights. Otherwise, unless the arguments name others, there is no game but the file's: None.
    """
    stated = {"mode": certificate.mode, "max_guesses": limit_of(certificate), "rule": rules.WORDLE}
    options = _noted_options(certificate)
    if given.keys() & declared(GameOptions, LISTS, PRIOR, COLOURS).keys() - {"encoding"}:
        if lacks_own_lists(options, given):
            raise InputError(
                "The certificate was made with lists of someone's own. To check its weights "
                "against yours, give the lists too, with `guesses` and `answers`."
            )
        return game_with(options, stated | dict(given))
    # Errors below are the note's, and are dropped, so the user's own are raised first.
    GameOptions(**given)
    with suppress(InputError):
        if OWN not in options.part(LISTS, PRIOR).values():
            game = game_with(options, stated | dict(given))
            if not any(other_words(certificate, game)):
                return game
    return None


def named_settings(game: Game) -> Settings:
    """Return a game's settings, with any shape of its prior that the note may have chosen."""
    shape = {"common": game.options.common, "width": game.options.width}
    chosen = ", ".join(f"{name} {value:g}" for name, value in shape.items() if value is not None)
    return game.settings.noting(*[f"The prior has {chosen}."] * bool(chosen))


def strange_clues(certificate: Certificate, game: Game) -> Iterator[str]:
    """Yield a problem for a clue that may only look like a real one, as SALET does salet."""
    for clue in certificate.clues:
        if strange := set(clue.rpartition("=")[0]) - set(game.lists.alphabet):
            yield (
                f"No word has the letter {min(strange)!a} of the clue {clue}, so that rules "
                "nothing out. If it is meant, give the clues too."
            )


def _noted_options(certificate: Certificate) -> GameOptions:
    """Another program's note may say anything, and then it names nothing."""
    with suppress(ValueError, RecursionError):
        if isinstance(note := json.loads(certificate.note), dict) and "options" in note:
            return recorded_options(note)
    return GameOptions()


def whole_weights(certificate: Certificate) -> dict[str, int]:
    """Return the file's weight for each possible answer."""
    pairs = zip(certificate.words, certificate.weights, strict=True)
    return {word: weight for word, weight in pairs if weight}


def weights_in(game: Game, certificate: Certificate) -> dict[str, float]:
    """Return the weight of each word of a game that fits the certificate's clues."""
    return weights_after(game, [Clue(*clue.rpartition("=")[::2]) for clue in certificate.clues])


def other_words(certificate: Certificate, game: Game) -> Iterator[str]:
    """Yield how a certificate's guesses, answers or weights differ from a game's, if they do."""
    words, whole = certificate.words, whole_weights(certificate)
    if set(words) != set(game.lists.guesses):
        yield _other("guesses", set(words), set(game.lists.guesses))
    elif whole.keys() != (weights := weights_in(game, certificate)).keys():
        yield _other("possible answers", set(whole), set(weights))
    elif misfit := Scale(whole, weights).misfit():
        yield (
            f"The certificate is for other weights than those of the prior {game.prior.name}, "
            f"as {misfit} shows. Give the prior that it was made with."
        )


def _other(noun: str, stated: set[str], expected: set[str]) -> str:
    example = f"it has {min(extra)}" if (extra := stated - expected) else None
    return (
        f"The certificate is for other {noun}, {len(stated):,} against your {len(expected):,}: "
        f"{example or f'it lacks {min(expected - stated)}'}."
    )
