"""The certificate of a finished search. docs/reference/certificate-format.md has the format."""

import gzip
import io
import json
import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from bitsleft.core.checker import MOST_CLAIMS, MOST_DEPTH, MOST_HELD
from bitsleft.core.search import (
    IMPOSSIBLE,
    Argument,
    NoRoomForClaimsError,
    ProofLimits,
    TooManyClaimsError,
)
from bitsleft.files.storage import FilePath
from bitsleft.game.clues import pattern_number, pattern_text
from bitsleft.game.fingerprint import fingerprint
from bitsleft.game.game import Position
from bitsleft.proof.certificates.file_kind import CERTIFICATE_FILE, NAME, VERSION
from bitsleft.proof.certificates.reading import MOST_FILE_BYTES, most_text
from bitsleft.proof.exact.families import losing_part
from bitsleft.proof.exact.search import Search
from bitsleft.proof.solving.attempt import LAST_SECONDS
from bitsleft.proof.solving.solution import Solution
from bitsleft.proof.trees.tree import Tree

_LINES_AT_ONCE = 2000


def certified(
    solution: Solution, search: Search, path: FilePath, memory: int, deadline: float
) -> Solution:
    """Write the certificate of a solution. Return that with its size, or a note of why not.

    `memory` is the bytes that its claims may take.
    """
    why_not = "the work was stopped before it was made"
    try:
        if solution.stopped:
            pass
        elif made := _made(solution, search, memory, deadline):
            claims, content = made
            CERTIFICATE_FILE.save(path, content)
            return replace(solution, certificate_claims=claims, certificate_bytes=len(content))
        else:
            solution = replace(solution, stopped="time")
    except KeyboardInterrupt:
        solution = replace(solution, stopped="interrupt")
    except TooManyClaimsError:
        why_not = "the proof is larger than the format allows"
    except NoRoomForClaimsError:
        why_not = "its claims need more memory. Raise `memory`"
    return replace(
        solution, settings=solution.settings.noting(f"No certificate was written: {why_not}.")
    )


def _made(
    solution: Solution, search: Search, memory: int, deadline: float
) -> tuple[int, bytes] | None:
    """Return the number of claims and the file's content, or None if time ran out."""
    if (solution.worst or 0) > MOST_DEPTH:
        raise TooManyClaimsError
    family = solution.family
    among = losing_part(search, family, solution.first, deadline) if family else ()
    bound = IMPOSSIBLE if among else search.bounds(solution.first, deadline=-math.inf).least_cost
    answers, limits = among or search.position.unranked.words, _limits(search.position, memory)
    argument = search.argue(answers, solution.first, bound, limits, deadline=deadline)
    if argument is None:
        return None
    goal = [
        _listing("strategy", list(_in_order(solution.tree)) if solution.tree else ()),
        f"bound {_cost(bound)}",
        _listing("among", among),
    ]
    lines = chain(_game(search, solution.first), goal, _proof(argument, search.position), ["end"])
    content = _packed(lines, deadline)
    return None if content is None else (1 + len(argument.traps) + len(argument.claims), content)


def _limits(position: Position, memory: int) -> ProofLimits:
    """Return limits under which a proof is sure to fit what a checker may hold.

    That is four numbers for each answer and *part*, which is a letter with its places in some word,
    and for each claim its answers and two numbers a demand.
    """
    lists, mode = position.game.lists, position.game.mode
    codes, bits = lists.codes, 1 << np.arange(lists.length)
    parts = [
        letters.astype(np.int64) << lists.length | (codes == letters[:, None]) @ bits
        for letters in codes.T
    ]
    held = MOST_HELD - 4 * len(np.unique(parts)) * position.remaining
    # Hard mode has at most two demands a tile in all, and ultra mode two more with every clue.
    two_a_tile = 2 * 2 * lists.length
    a_clue = two_a_tile * (mode == "ultra")
    a_claim = two_a_tile * (mode != "normal") + a_clue * len(position.clues)
    return ProofLimits(MOST_CLAIMS, MOST_DEPTH, max(held, 0), a_claim, a_clue, memory)


def _packed(lines: Iterable[str], deadline: float) -> bytes | None:
    """Return the file of some lines, or None if time ran out. Their text is never held whole."""
    content, rest = io.BytesIO(), iter(lines)
    with gzip.GzipFile(fileobj=content, mode="wb", compresslevel=6, mtime=0) as file:
        while some := list(islice(rest, _LINES_AT_ONCE)):
            if time.monotonic() >= deadline + LAST_SECONDS:
                return None
            file.write("\n".join([*some, ""]).encode())
        text_bytes = file.tell()
    if content.tell() > MOST_FILE_BYTES or text_bytes > most_text(content.tell()):
        raise TooManyClaimsError
    return content.getvalue()


def _game(search: Search, first: str | None) -> Iterator[str]:
    position = search.position
    game, words = position.game, position.game.lists.guesses
    weights = np.zeros(len(words), np.int64)
    weights[position.unranked.numbers] = search.costs.weights
    yield f"{NAME} {VERSION}"
    yield f"note {json.dumps({'options': fingerprint(game)['options']})}"
    yield f"mode {game.mode}"
    yield f"limit {game.max_guesses or 'inf'}"
    yield f"prices {' '.join(map(_cost, search.costs.prices))}"
    yield f"words {len(words)}"
    yield from (f"{word} {weight}" for word, weight in zip(words, weights.tolist(), strict=True))
    yield _listing("clues", [f"{clue.guess} {clue.pattern}" for clue in position.clues])
    yield _listing("first", [first] if first else ())


def _in_order(tree: Tree) -> Iterator[str]:
    yield tree.guess
    for pattern in sorted(tree.branches, key=pattern_number):
        yield from _in_order(tree.branches[pattern])


def _proof(argument: Argument, position: Position) -> Iterator[str]:
    words, length = position.game.lists.guesses, position.game.lists.length
    yield f"traps {len(argument.traps)}"
    for left, trap in argument.traps:
        yield _listing(str(left), position.game.lists.spell(trap))
    colours = {
        int(number): pattern_text(int(number), length)
        for number in np.unique(argument.claims[:, 2])
    }
    yield f"claims {len(argument.claims)}"
    for start in range(0, len(argument.claims), _LINES_AT_ONCE):
        some = argument.claims[start : start + _LINES_AT_ONCE]
        for parent, guess, pattern, bound in some.tolist():
            yield f"{parent} {words[guess]} {colours[pattern]} {_cost(bound)}"


def _listing(name: str, items: Sequence[str]) -> str:
    return " ".join([name, str(len(items)), *items])


def _cost(cost: int) -> str:
    return "inf" if cost == IMPOSSIBLE else str(cost)
