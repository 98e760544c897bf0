"""`solve`: the best strategy of a position, proven here or on a cluster."""

import math
import time
from collections.abc import Iterable
from functools import partial

from bitsleft.errors import IllegalGuessError, InputError, check_seconds
from bitsleft.files.result_files import check_apart
from bitsleft.files.storage import FilePath
from bitsleft.game.game import Position, Start, as_position
from bitsleft.proof.certificates.file_kind import CERTIFICATE_FILE
from bitsleft.proof.exact.search import DEFAULT_MEMORY
from bitsleft.proof.solving.attempt import Attempt
from bitsleft.proof.solving.in_hand import InHand
from bitsleft.proof.solving.opening import solve_opening
from bitsleft.proof.solving.solution import OBJECTIVES, Objective, Solution
from bitsleft.studies.playing import checked_opening
from bitsleft.studies.sweeps.journal_game import as_journalled
from bitsleft.work import Work


def solve(
    position: Start,
    *,
    first: str | None = None,
    opening: Iterable[str] = (),
    objective: Objective = "mean",
    loss_penalty: float | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    journal: FilePath | None = None,
    scheduler: str | None = None,
    certificate: FilePath | None = None,
    familiar: bool = False,
    work: Work | None = None,
) -> Solution:
    """Return the sure win with the fewest guesses: on average, or for `worst` in the worst case.

    `first` fixes the next guess, and `opening` several, which are played until one wins.
    `familiar` keeps every other guess to words that people know, and those that can be the answer.

    With `loss_penalty` a strategy may lose games, and each costs that many guesses more. After
    `seconds`, or on Ctrl-C, it returns the best complete strategy so far with a true lower bound,
    and `stopped` says why. `memory` caps the search's patterns and tables, in bytes: by default
    1,000 MB. A proof over all guesses can resume from a `journal` file, and run on the Dask cluster
    at `scheduler`.

    A finished proof is written to the file `certificate`, for `check`. Its claims get two thirds
    of `memory`, or by default 1,000 MB of their own.
    """
    position = as_position(position)
    if (game := as_journalled(position.game, journal)) is not position.game:
        position = game.after(*position.clues)
    position = position.with_familiar(familiar)
    if position.solved:
        raise IllegalGuessError(f"{position.clues[-1].guess!r} won the game: nothing is left.")
    if objective not in OBJECTIVES:
        raise InputError(f"There is no objective {objective!r}. Choose mean or worst.")
    if objective == "worst" and loss_penalty is not None:
        raise InputError("`loss_penalty` is for `objective='mean'`.")
    shared = (journal, scheduler) != (None, None)
    fixed, work = tuple(checked_opening(position, first, opening)), work or Work()
    if shared and (fixed or objective == "worst"):
        raise InputError(
            "`journal` and `scheduler` share a proof out guess by guess, so they cannot go with "
            "`first`, `opening` or `objective='worst'`."
        )
    if certificate is not None:
        _refuse_other_goals(fixed, objective, familiar)
        check_apart({"`journal`": journal, "`certificate`": certificate})
        CERTIFICATE_FILE.check(certificate)
    check_seconds(seconds)
    deadline = math.inf if seconds is None else time.monotonic() + seconds

    for_search, for_claims = _shares(memory, certifies=certificate is not None)

    def attempt(at: Position, until: float, work: Work) -> Attempt:
        last = fixed[-1] if fixed else None
        return Attempt(at, last, objective, loss_penalty, until, for_search, work)

    if fixed[1:]:
        in_hand, quiet = InHand(position, objective, loss_penalty), work.part(work.threads)
        return solve_opening(in_hand, fixed, partial(attempt, work=quiet), deadline, work)
    begun = attempt(position, deadline, work)
    if shared:
        from bitsleft.studies.sweeps.long_proof import run_long_proof

        solution = run_long_proof(begun, for_search, journal, scheduler)
    else:
        solution = begun.run(lambda: begun.prove(patient=seconds is None))
    if certificate is None:
        return solution
    from bitsleft.proof.certificates.writing import certified

    return certified(solution, begun.search, certificate, for_claims, deadline)


def _shares(memory: int | None, *, certifies: bool) -> tuple[int, int]:
    """Return the bytes for the search, and for the claims of a certificate."""
    if memory is None:
        return DEFAULT_MEMORY, DEFAULT_MEMORY
    # A search with too little is only slower, but claims that do not fit are lost.
    for_claims = memory // 3 * 2 if certifies else 0
    return memory - for_claims, for_claims


def _refuse_other_goals(fixed: tuple[str, ...], objective: Objective, familiar: bool) -> None:
    if familiar:
        raise InputError("A certificate is a proof over every legal guess. Leave out `familiar`.")
    if fixed[1:]:
        raise InputError(
            "A certificate fixes one guess at most. Give `first` in place of `opening`."
        )
    if objective == "worst":
        raise InputError(
            "A certificate is for the least total. To certify a worst case, leave out `objective` "
            "and set `max_guesses` to one guess fewer: it then proves that no win is sure."
        )
