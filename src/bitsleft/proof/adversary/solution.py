"""The shortest win against the adversary.

Its reply to a guess is fixed, so this is a puzzle for one player: a path, and not a tree.
"""

import contextlib
import hashlib
import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bitsleft.core import kernels
from bitsleft.core.adversary import win_in_three
from bitsleft.core.arrays import Indices
from bitsleft.errors import check_seconds
from bitsleft.game.clues import Clue
from bitsleft.game.game import Position, Start, as_position
from bitsleft.proof.adversary.reply import adversary_reply
from bitsleft.proof.solving.goal import check_unsolved
from bitsleft.proof.solving.solution import Stopped
from bitsleft.results import Settings, Tabular
from bitsleft.version import VERSION
from bitsleft.work import Work

Path: TypeAlias = tuple[Clue, ...]

_MOST_REMEMBERED = 1_000_000
# The work of advice is counted in pairs of a guess and an answer, and so much for each reply.
_PAIRS_FOR_ADVICE, _PAIRS_IN_A_REPLY = 1_200_000_000, 200_000
_SHARE_OF_A_RUNNER_UP = 0.02
# The screen holds a pattern for each pair, and its rows for so many answers cost about one reply.
_MOST_PAIRS_SCREENED, _ROWS_IN_A_REPLY = 100_000_000, 100


@dataclass(frozen=True)
class AdversarySolution(Tabular):
    """The shortest win found, counted from the position given.

    There is one game, so `total`, `mean` and `worst` are all its length.
    """

    solvable: bool | None
    """Whether there is a win within the limit. None if the search was stopped too soon to tell."""
    guess: str | None
    path: tuple[Clue, ...]
    """The guesses, each with the adversary's reply."""
    left: tuple[int, ...]
    """The possible answers after each of them."""
    total: int | None
    mean: float | None
    worst: int | None
    total_lower_bound: int | None
    """No win is shorter. None if there is no win."""
    proven: bool
    stopped: Stopped | None
    first: str | None
    remaining: int
    clues: tuple[Clue, ...]
    settings: Settings
    version: str = VERSION
    """Of the bitsleft that found it."""

    def _records(self) -> Iterable[object]:
        turns = zip(self.path, self.left, strict=True)
        return ({**vars(clue), "remaining": left} for clue, left in turns)


def solve_adversary(
    position: Start,
    *,
    first: str | None = None,
    seconds: float | None = None,
    work: Work | None = None,
) -> AdversarySolution:
    """Return the shortest win against `adversary_reply`, with a proof that none is shorter.

    After `seconds`, or on Ctrl-C, it returns the shortest so far, and `stopped` says why.
    """
    position = as_position(position)
    position.game.need_true_rule("The exact search")
    check_unsolved(position)
    check_seconds(seconds)
    first = None if first is None else position.check_guess(first)
    search = _Search(position, first, seconds, work or Work())
    stopped: Stopped | None = None
    try:
        search.run()
    except TimeoutError:
        stopped = "time"
    except KeyboardInterrupt:
        stopped = "interrupt"
    path, proven = search.best, search.least > search.wanted
    left, here = [], position
    for clue in path:
        here = here.play(clue)
        left.append(here.remaining)
    return AdversarySolution(
        solvable=True if path else False if proven else None,
        guess=path[0].guess if path else None,
        path=path,
        left=tuple(left),
        total=len(path) or None,
        mean=float(len(path)) or None,
        worst=len(path) or None,
        total_lower_bound=search.least if path or not proven else None,
        proven=proven,
        stopped=stopped,
        first=first,
        remaining=position.remaining,
        clues=position.clues,
        settings=position.game.settings,
    )


def short_wins(
    position: Position, count: int, among: Indices | None, effort: float, work: Work
) -> tuple[list[Path], int]:
    """Return wins by `count` first guesses, shortest first, and a length that none is below.

    This is for advice: its work is fixed, it keeps to the game's vocabulary, and it may run on
    past the limit.
    """
    position = position.under(position.game.with_rules(position.game.mode, None))

    def searched(first: str | None, share: float) -> _Search:
        search = _Search(position, first, None, work, share * effort * _PAIRS_FOR_ADVICE)
        with contextlib.suppress(TimeoutError):
            search.advise()
        return search

    spell = position.game.lists.spell
    if among is not None:
        searches = [searched(word, 1 / len(among)) for word in spell(among)]
        least = min(search.least for search in searches)
    else:
        searches = [best := searched(None, 1)]
        others = [word for word in spell(best.openers(count)) if word != best.best[0].guess]
        searches += [searched(word, _SHARE_OF_A_RUNNER_UP) for word in others[: count - 1]]
        least = best.least
    return sorted((search.best for search in searches), key=len)[:count], least


class _Search:
    """One call. Whenever it is stopped, `best` is a win or empty, and no win is below `least`."""

    def __init__(
        self,
        root: Position,
        first: str | None,
        seconds: float | None,
        work: Work,
        budget: float = math.inf,
    ) -> None:
        self.root, self.first, self.work = root, first, work
        self.is_advice, self.budget = budget < math.inf, budget
        self.deadline = math.inf if seconds is None else time.monotonic() + seconds
        self.best: Path = ()
        self.least = 1
        self._refuted: dict[bytes, int] = {}
        self._openers: tuple[Indices, Indices] | None = None

    @property
    def wanted(self) -> int:
        """The length of the longest win that would be news."""
        if self.best:
            return len(self.best) - 1
        # A useful guess rules out a word. A fixed first guess need not.
        limit = self.root.guesses_left
        return self.root.remaining + 1 if limit is None else limit

    def run(self) -> None:
        # Short wins mostly run through small buckets, so beam searches come before the proof.
        self._shorten(beam_width=1, depth=self.wanted)
        self._shorten(beam_width=4, depth=5)
        self._prove(depth=3)
        self._shorten(beam_width=16, depth=5)
        self._shorten(beam_width=64, depth=4)
        self._prove(depth=self.wanted)

    def advise(self) -> None:
        """Search as `run` does, but look for every short win before any work goes on a proof."""
        self._shorten(beam_width=1, depth=self.wanted)
        self._prove(depth=2)
        for beam_width, depth in ((4, self.wanted), (16, 5), (64, 4)):
            self._shorten(beam_width, depth)
        self._prove(depth=3)

    def openers(self, count: int) -> Indices:
        """Return the first guesses that keep the fewest words."""
        return self._guesses(self.root, self.root.remaining + 1, count)

    def _shorten(self, beam_width: int, depth: int) -> None:
        """Look among the likeliest guesses for ever shorter wins, of `depth` guesses at most."""
        self._refuted.clear()
        while self.least <= (depth := min(depth, self.wanted)):
            if not (path := self._win(self.root, depth, beam_width)):
                return
            self.best = path

    def _prove(self, depth: int) -> None:
        """Try every path of each length up to `depth`, shortest first."""
        # What a beam search failed to find is no proof.
        self._refuted.clear()
        while self.least <= min(depth, self.wanted):
            if path := self._win(self.root, self.least, None):
                self.best = path
            else:
                self.least += 1

    def _win(self, position: Position, depth: int, beam_width: int | None) -> Path:
        """Return a win in at most `depth` guesses, trying `beam_width` a turn, or all."""
        at_root = position is self.root
        if not depth:
            return ()
        if position.remaining == 1 and not (at_root and self.first):
            return (adversary_reply(position, position.words[0]),)
        if self._refuted.get(key := _key(position), 0) >= depth:
            return ()
        guesses = self._guesses(position, depth, beam_width)
        may_win = self._screen(position, depth, guesses)
        for number, guess in enumerate(guesses.tolist()):
            self.work.check()
            # The first, greedy descent is brief, and leaves a win to show.
            if beam_width != 1 and (self.budget <= 0 or time.monotonic() >= self.deadline):
                raise TimeoutError
            self.budget -= _PAIRS_IN_A_REPLY
            if at_root:
                self.work.report(f"Looking for a win in {depth}", number, len(guesses))
            if not may_win(number):
                continue
            clue = adversary_reply(position, position.game.lists.guesses[guess])
            if clue.wins:
                return (clue,)
            if rest := self._win(position.play(clue), depth - 1, beam_width):
                return (clue, *rest)
        # A fixed first guess says nothing of the same words when any guess may be played.
        if not at_root and len(self._refuted) < _MOST_REMEMBERED:
            self._refuted[key] = depth
        return ()

    def _guesses(self, position: Position, depth: int, beam_width: int | None) -> Indices:
        """Return the guesses that may begin a win in `depth`, smallest kept bucket first."""
        lists = position.game.lists
        if position is not self.root:
            guesses, sizes = self._kept_sizes(position)
        elif self.first:
            return lists.indices([self.first])
        else:
            guesses, sizes = self._openers = self._openers or self._kept_sizes(position)
        # A guess has 3^length patterns, so it keeps at least that share of the words, and the last
        # guess needs a single word. One that keeps them all can be left out of any win: no reply
        # changes, and no mode forbids more for a clue less.
        most = 0 if depth == 1 else 3 ** (lists.length * min(depth - 2, 4))
        useful = sizes <= min(most, position.remaining - 1)
        guesses, sizes = guesses[useful], sizes[useful]
        return guesses[np.lexsort((position.game.preference[guesses], sizes))[:beam_width]]

    def _screen(self, position: Position, depth: int, guesses: Indices) -> Callable[[int], bool]:
        """Return a test, by place in `guesses`, that all which begin a win in `depth` pass.

        Advice goes without, since its work is counted in the replies that it plays out.
        """
        pays = len(guesses) * _ROWS_IN_A_REPLY >= position.remaining
        if depth != 3 or self.is_advice or not pays or position.pairs > _MOST_PAIRS_SCREENED:
            return lambda _: True
        legal = position.legal
        screen = win_in_three(position.game.lists.codes[legal], position.unranked.codes)
        places = np.searchsorted(legal, guesses).tolist()
        return lambda number: screen.may_begin_with(places[number])

    def _kept_sizes(self, position: Position) -> tuple[Indices, Indices]:
        work = self.work if position is self.root else self.work.part(self.work.threads)
        guesses = position.suggestible if self.is_advice else position.legal
        self.budget -= len(guesses) * position.remaining
        return guesses, kernels.largest_buckets(position.against(guesses), work).astype(np.int64)


def _key(position: Position) -> bytes:
    """Return 128 bits for all that the rest of a game depends on."""
    legal = b"" if position.game.mode == "normal" else position.legal.tobytes()
    content = position.remaining.to_bytes(4) + position.unranked.numbers.tobytes() + legal
    return hashlib.blake2b(content, digest_size=16).digest()
