"""The certificate of a finished search. docs/certificate-format.md has the format."""

import gzip
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from bitsleft.core.checker import MOST_BYTES, MOST_CLAIMS, MOST_HELD
from bitsleft.core.search import IMPOSSIBLE, Argument, TooManyClaimsError
from bitsleft.files.storage import FilePath
from bitsleft.game.clues import pattern_number, pattern_text
from bitsleft.game.fingerprint import fingerprint
from bitsleft.game.position import Position
from bitsleft.proof.certificates.file_kind import CERTIFICATE_FILE
from bitsleft.proof.certificates.reading import NAME, VERSION
from bitsleft.proof.search import Search
from bitsleft.proof.solution import Solution
from bitsleft.proof.tree import Tree


def certified(solution: Solution, search: Search, path: FilePath, deadline: float) -> Solution:
    """Write the certificate of a solution. Return that with its size, or a note of why not."""
    why_not = "the work was stopped before it was made"
    try:
        if solution.stopped:
            pass
        elif made := _made(solution, search, deadline):
            claims, content = made
            CERTIFICATE_FILE.save(path, content)
            return replace(solution, certificate_claims=claims, certificate_bytes=len(content))
        else:
            solution = replace(solution, stopped="time")
    except KeyboardInterrupt:
        solution = replace(solution, stopped="interrupt")
    except TooManyClaimsError:
        why_not = "the proof is larger than the format allows"
    return replace(
        solution, settings=solution.settings.noting(f"No certificate was written: {why_not}.")
    )


def _made(solution: Solution, search: Search, deadline: float) -> tuple[int, bytes] | None:
    """Return the number of claims and the file's content, or None if time ran out."""
    among = solution.family.words if solution.family else ()
    bound = IMPOSSIBLE if among else search.bounds(solution.first, deadline=-math.inf).least_cost
    answers, most = among or search.position.unranked.words, (MOST_CLAIMS, MOST_HELD)
    argument = search.argue(answers, solution.first, bound, most, deadline=deadline)
    if argument is None:
        return None
    lines = [
        *_game(search, solution.first),
        _listing("strategy", list(_in_order(solution.tree)) if solution.tree else ()),
        f"bound {_cost(bound)}",
        _listing("among", among),
        *_proof(argument, search.position),
        "end\n",
    ]
    if len(text := "\n".join(lines).encode()) > MOST_BYTES:
        raise TooManyClaimsError
    return 1 + len(argument.traps) + len(argument.claims), gzip.compress(text, 6, mtime=0)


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
        yield _listing(str(left), [words[word] for word in trap])
    colours = {
        int(number): pattern_text(int(number), length)
        for number in np.unique(argument.claims[:, 2])
    }
    yield f"claims {len(argument.claims)}"
    for parent, guess, pattern, bound in argument.claims.tolist():
        yield f"{parent} {words[guess]} {colours[pattern]} {_cost(bound)}"


def _listing(name: str, items: Sequence[str]) -> str:
    return " ".join([name, str(len(items)), *items])


def _cost(cost: int) -> str:
    return "inf" if cost == IMPOSSIBLE else str(cost)
