"""`check`: whether a certificate's proof holds, and what it proves."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from bitsleft.core.checker import (
    INFINITE,
    Certificate,
    Played,
    RefutedError,
    UnreadableError,
    check_proof,
)
from bitsleft.errors import InputError
from bitsleft.files.storage import FilePath
from bitsleft.game.clues import Clue, parse_clues
from bitsleft.game.fingerprint import as_stored
from bitsleft.game.game import Position, Start, as_position
from bitsleft.game.options import RULES, GameOptions
from bitsleft.parameters import declared
from bitsleft.proof.certificates import stated_game
from bitsleft.proof.certificates.reading import read_certificate, unreadable
from bitsleft.proof.certificates.scale import Scale
from bitsleft.results import Result, Settings
from bitsleft.words.letters import as_tiles
from bitsleft.work import Work


@dataclass(frozen=True)
class Check(Result):
    """What a certificate proves. Totals and costs are as in `Solution`, and None unless `valid`."""

    valid: bool
    """Whether it proves an optimum, or that no win is sure. Anything less is a problem."""
    problems: tuple[str, ...]
    claims: int
    clues: tuple[str, ...]
    first: str | None
    """If given, the proof is only about strategies that start with it."""
    loss_penalty: float | None
    settings: Settings
    optimal: bool = False
    """Whether the strategy meets the bound, in the file's whole weights."""
    solvable: bool | None = None
    """Whether a sure win exists, if the certificate says."""
    total: float | None = None
    mean: float | None = None
    worst: int | None = None
    total_lower_bound: float | None = None
    """No sure win has a smaller total. None if there is no sure win."""
    cost: float | None = None
    cost_lower_bound: float | None = None
    """No strategy has a smaller cost. It allows for any rounding of the weights."""


def check(
    file: FilePath,
    position: Start | None = None,
    *,
    clues: Iterable[Clue | str] = (),
    first: str | None = None,
    loss_penalty: float | None = None,
    work: Work | None = None,
    **options: Any,
) -> Check:
    """Check a certificate, trusting nothing of the search that made it.

    Whatever else is given must be what it proves: a game or position, or else `clues` and
    `options`, which are those of `Game`. A game stands for its start, or for the position after
    `clues`. A file that cannot be read raises `FileError`.
    """
    certificate, clues = read_certificate(file), tuple(clues)
    if position is None:
        game = stated_game.expected_game(certificate, options)
    elif options or (clues and isinstance(position, Position)):
        raise InputError("Give check a game or position, or the options of one, but not both.")
    else:
        game = as_position(position).game
        options = game.options.part(RULES)
    if game:
        game.need_true_rule("A certificate")
        game = as_stored(game, lambda lists: set(lists.guesses) == set(certificate.words))
    stated = _stated(certificate)
    settings = stated_game.named_settings(game) if game else stated.settings

    expected = {name: options[name] for name in declared(GameOptions, RULES) if name in options}
    if isinstance(position, Position):
        expected["clues"] = tuple(map(str, position.clues))
    elif clues or position:
        expected["clues"] = tuple(
            f"{as_tiles(clue.guess, settings.language)}={clue.pattern}"
            for clue in parse_clues(map(str, clues), settings.length)
        )
    if first is not None:
        expected["first"] = as_tiles(first.strip(), settings.language)
    if loss_penalty is not None:
        expected["loss_penalty"] = loss_penalty
    problems = [*stated_game.other_words(certificate, game)] if game else []
    if game and not problems and "clues" not in expected:
        problems += stated_game.strange_clues(certificate, game)
    problems += _other_rules(stated, expected)
    if problems:
        unnamed = replace(stated.settings, notes=())
        return replace(stated, problems=tuple(problems), settings=unnamed)

    stated = replace(stated, settings=settings)
    try:
        played = check_proof(certificate, work or Work())
    except RefutedError as fault:
        return replace(stated, problems=(str(fault),))
    except UnreadableError as error:
        raise unreadable(file, error) from error
    whole = stated_game.whole_weights(certificate)
    real = stated_game.weights_in(game, certificate) if game else whole
    return _with_figures(stated, certificate, played, real)


def _stated(certificate: Certificate) -> Check:
    """Return what a certificate is about, with nothing proven."""
    first, loss = certificate.first, certificate.loss_price
    return Check(
        valid=False,
        problems=(),
        claims=certificate.claims,
        clues=tuple(certificate.clues),
        first=None if first is None else certificate.words[first],
        loss_penalty=None if loss == INFINITE else loss / certificate.guess_price,
        settings=stated_game.stated_settings(certificate),
    )


def _other_rules(stated: Check, expected: Mapping[str, Any]) -> Iterator[str]:
    rules = {
        "mode": ("the mode", stated.settings.mode),
        "max_guesses": ("the limit", stated.settings.max_guesses),
        "clues": ("the clues", stated.clues),
        "first": ("the first guess", stated.first),
        "loss_penalty": ("the loss penalty", stated.loss_penalty),
    }

    def shown(value: Any) -> str:
        return " ".join(value) or "none" if isinstance(value, tuple) else str(value).lower()

    for name, value in expected.items():
        noun, proven = rules[name]
        if proven != value:
            yield f"For {noun}, the certificate has {shown(proven)}, and you gave {shown(value)}."


def _with_figures(
    stated: Check, certificate: Certificate, played: Played, real: Mapping[str, float]
) -> Check:
    if certificate.bound == INFINITE:
        return replace(stated, valid=True, solvable=False)
    limit, price = stated.settings.max_guesses, certificate.guess_price
    left = math.inf if limit is None else max(limit - len(stated.clues), 0)
    penalty = Fraction(0 if stated.loss_penalty is None else certificate.loss_price, price)
    # The best strategy rules out a word with every guess, but perhaps for a fixed first one.
    longest = len(real) + 1 if stated.loss_penalty is not None else min(len(real) + 1, left)
    scale = Scale(stated_game.whole_weights(certificate), real)
    lower = scale.lower_bound(Fraction(certificate.bound, price), int(longest) + penalty)
    if played.cost != certificate.bound:
        return replace(stated, problems=(_shortfall(played, _down(lower)),))

    lengths = dict(zip(certificate.words, played.lengths, strict=True))
    weights = {word: Fraction(weight) for word, weight in real.items()}
    total = sum((weights[word] * lengths[word] for word in real), Fraction())
    lost = sum(weights[word] for word in real if lengths[word] > left)
    cost = total + penalty * lost
    least = _down(lower) if scale.is_rounded else _near(cost)
    return replace(
        stated,
        valid=True,
        optimal=True,
        solvable=None if lost else True,
        total=_near(total),
        mean=float(total / sum(weights.values())),
        worst=max(played.lengths),
        # A sure win's total is its cost. A strategy that loses games may total less.
        total_lower_bound=min(least, _near(total)),
        cost=_near(cost),
        cost_lower_bound=least,
    )


def _shortfall(played: Played, lower: float) -> str:
    lack = "its strategy does not meet its bound" if played.lengths else "it has no strategy"
    shown = f" It shows only that nothing costs less than {lower:,}." * (lower > 0)
    return f"It proves no optimum: {lack}.{shown}"


def _near(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _down(bound: Fraction) -> float:
    near = _near(bound)
    return near if near <= bound else math.nextafter(near, 0)
