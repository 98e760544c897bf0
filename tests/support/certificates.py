"""Certificates as text: both checkers' verdicts, the truth by brute force, and a plain writer."""

import gzip
import math
from itertools import combinations

from bitsleft import rules
from bitsleft.core import checker
from bitsleft.game.game import Game
from bitsleft.proof.certificates import plain_checker as plain
from bitsleft.studies.solving import solve
from bitsleft.work import Work
from support.slow_search import BruteForce

UNREADABLE, REFUTED = "unreadable", "refuted"


def text_of(position, folder, **arguments):
    """Solve a position, and return the solution with the text of its certificate."""
    solution = solve(position, certificate=folder / "made.cert", **arguments)
    return solution, gzip.decompress((folder / "made.cert").read_bytes()).decode()


def packed(text, folder):
    (folder / "packed.cert").write_bytes(gzip.compress(text.encode()))
    return folder / "packed.cert"


def compiled_verdict(data, threads=1):
    try:
        file = checker.parse(data)
        return checker.check_proof(file, Work(threads)).cost, file.bound
    except (checker.UnreadableError, UnicodeDecodeError):
        return UNREADABLE
    except checker.RefutedError:
        return REFUTED


def plain_verdict(text):
    try:
        file = plain.Certificate(text)
        return plain.Checker(file).check(), file.bound
    except plain.UnreadableError:
        return UNREADABLE
    except plain.RefutedError:
        return REFUTED


def verdict(text):
    """The strategy's cost and the bound, or why there are none. Both checkers must agree."""
    compiled = compiled_verdict(text.encode())
    assert compiled == plain_verdict(text), text
    return compiled


def truth(text):
    """The least cost of the game that a text states, whatever it claims."""
    file = plain.Certificate(text)
    lines = dict(
        line.split(" ", 1) for line in text.split("\n") if line.startswith(("limit", "clues"))
    )
    clues = lines["clues"].split()[1:]
    weights = {word: weight for word, weight in file.weights.items() if weight}
    limit = None if lines["limit"] == "inf" else int(lines["limit"])
    game = Game(
        guesses=[*file.weights],
        answers=[*weights],
        prior=weights,
        mode=file.mode,
        max_guesses=limit,
        allow_unlisted=True,
    )
    position = game.after(*map("=".join, zip(clues[::2], clues[1::2], strict=True)))
    price, loss = file.prices
    slow = BruteForce(position, None if loss == plain.INFINITE else loss / price)
    return _whole((slow.after(file.first[0]) if file.first else slow.best()) * price)


def _whole(cost):
    return plain.INFINITE if cost == math.inf else round(cost)


def with_every_true_claim(text, position, loss_penalty):
    """Put in place of a text's proof all that is true: each position's very cost, and each trap.

    The position's weights must be the text's.
    """
    slow, price = BruteForce(position, loss_penalty), plain.Certificate(text).prices[0]
    answers, legal, _ = slow.start
    traps = [
        (some, legal, left)
        for left in (1, 2)
        for some in combinations(answers, left + 1)
        if slow.cost(some, legal, left) == math.inf
    ][-6:]
    states, lines = [slow.start, *traps], []
    for parent, (answers, legal, left) in enumerate(states):
        for guess in sorted(legal):
            for tiles in sorted({rules.pattern(guess, a) for a in answers if a != guess}):
                bucket = tuple(a for a in answers if rules.pattern(guess, a) == tiles)
                after = left - 1 if 0 < left <= len(bucket) else math.inf
                state = (bucket, legal & slow.allowed(guess, tiles), after)
                if len(bucket) < 3 or (parent and bucket == answers):
                    continue
                lines.append(f"{parent} {guess} {tiles} {shown(_whole(slow.cost(*state) * price))}")
                # Other clues may allow the same words by other demands, so each path counts.
                states.append(state)
    proof = [
        "among 0",
        f"traps {len(traps)}",
        *(f"{left} {len(some)} {' '.join(some)}" for some, _, left in traps),
        f"claims {len(lines)}",
    ]
    return text[: text.index("\namong ") + 1] + "\n".join([*proof, *lines, "end\n"])


def shown(cost):
    return "inf" if cost == plain.INFINITE else str(cost)


def claim_lines(lines):
    """The numbers of a text's lines that hold claims."""
    first = next(n for n, line in enumerate(lines) if line.startswith("claims "))
    return range(first + 1, lines.index("end"))
