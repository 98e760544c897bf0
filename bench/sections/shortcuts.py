"""How much slower the search is without each of its shortcuts, on the game where that is most.

It needs a core with switches, in an environment of its own:

    CXXFLAGS=-DBITSLEFT_SWITCHES pip install . -C build-dir=build/switches

Some shortcuts pay only with narrow vectors, so run it with BITSLEFT_VECTORS=baseline too.
"""

import math
import multiprocessing
import os
import signal
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection
from typing import NamedTuple

from bench.harness import DAY, Bench
from bitsleft import Game, Position, Work, solve, suggest
from bitsleft.core.native import native
from bitsleft.proof.exact.families import by_breaking_families
from bitsleft.proof.exact.search import Search

# A run is ended at this many times the usual time, and that shortcut is not tried again.
MOST_SLOWDOWN = 2
# Below this, noise could decide, so a shortcut's best few games are run again.
CLEAR_SLOWDOWN, GAMES_AGAIN, REPEATS = 1.3, 2, 5
AT_ONCE = 5

Task = Callable[[], object]
"""A search on one thread. It returns what no shortcut may change."""


class Timing(NamedTuple):
    seconds: float
    result: object
    taken: list[str]


def run(bench: Bench) -> None:
    if not hasattr(native, "SHORTCUTS"):
        bench.row("Each shortcut switched off", "needs a core compiled with BITSLEFT_SWITCHES")
        return
    tasks = dict(games(bench))
    usual: dict[str, Timing] = {}
    slowdowns: dict[str, dict[str, float]] = defaultdict(dict)
    for game, task in tasks.items():
        (alone,) = side_by_side(task, [None], math.inf)
        assert alone
        usual[game] = alone
        names = [name for name in alone.taken if math.inf not in slowdowns[name].values()]
        for name, slowdown in slowdowns_of(task, alone, names).items():
            slowdowns[name][game] = slowdown

    for name in native.SHORTCUTS:
        found = slowdowns[name]
        best = sorted(found, key=found.__getitem__, reverse=True)[:GAMES_AGAIN]
        if not best:
            bench.row(f"`{name}`", "never taken")
        else:
            for game in best if found[best[0]] < CLEAR_SLOWDOWN else ():
                again = (slowdowns_of(tasks[game], usual[game], [name]) for _ in range(REPEATS))
                found[game] = statistics.median(each[name] for each in again)
            game = max(best, key=found.__getitem__)
            slowdown = f"{min(found[game], MOST_SLOWDOWN) - 1:.0%}"
            bench.row(f"`{name}`", f"{'over ' * (found[game] == math.inf)}{slowdown}: {game}")


def games(bench: Bench) -> Iterator[tuple[str, Task]]:
    """Yield games of the other sections' kinds, cut down to some seconds each."""
    original, hard = Game("original"), Game("original", mode="hard")
    in_four, every = Game("original", max_guesses=4), Game("original", prior="uniform")
    yield "CRATE", _exact(original.start, "crate")
    yield "CRATE, hard", _exact(hard.start, "crate")
    yield "ultra, one clue", _exact(Game("original", mode="ultra").after("fuzzy=bbbbb"))
    yield "a poor opener", _exact(Game("nyt").start, "vouch")
    yield "SALET's certificate", _certify(bench, original, "salet")
    yield "all possible, one clue", _exact(every.after("lants=bbbbb"))
    yield "all possible, hard", _exact(every.with_rules("hard", 8).after("lants=bbbbb"))
    yield "all possible, refuting CORBY", _exact(every.start, "corby", mean=4.07)
    yield "all possible, sure wins in doubt", _sure_wins(every.start, "shiny", "puffa", "feaze")
    guesses = every.lists.guesses
    family = [word for word in guesses if word.endswith("lls")]
    yield "??LLS", _exact(Game(guesses=guesses, answers=family).start, "shish")
    yield (
        "?ILLS",
        _exact(
            Game(guesses=[word for word in family if "ills" in word][:16], max_guesses=None).start
        ),
    )
    if bench.reference:
        longer = Game(answers=bench.reference / "lists" / "wordlebot_answers.txt")
        daily = Game(prior="daily", history=bench.history, date=DAY)
        yield "TARSE, 3,158 answers", _exact(longer.start, "tarse")
        yield "TARSE, `daily`", _exact(daily.start, "tarse", 5)
        yield "`daily`, one clue, penalty 100", _exact(daily.after("adieu=bbbyb"), None, 100)
        yield "TARSE, `daily`, hard", _exact(daily.with_rules("hard", 6).start, "tarse", 5)
        yield "TARSE, `daily`, 20 MB", _exact(daily.start, "tarse", 5, memory=20_000_000)
        yield "every floor, `daily`, 50 MB", _floors(daily.start, 50_000_000)
        yield "advice", _advise(daily, "crane=bbbbb", "adieu=ybbbb", "stare=bbybb", "slate=bbbby")
        yield (
            "advice, hard",
            _advise(daily.with_rules("hard", 6), "crane=bbbbb", "adieu=ybbbb", "stare=bbybb"),
        )
        yield "Nerdle", _exact(Game("nerdle").start, "48-32=16")
        yield "best opener, `daily`", _exact(daily.start, None, 5, mean=2.9)
        yield "best opener, Primel", _exact(Game("primel").start, mean=3.25)
    yield "best opener", _exact(original.start)
    yield "best opener, hard", _exact(hard.start, mean=3.47)
    yield "no sure win in four", _exact(in_four.start)
    yield "any sure win, all possible", _hunt(every.start)
    yield "a beam, hard, in five", _beam(hard.with_rules("hard", 5).start)


def _exact(
    position: Position,
    first: str | None = None,
    penalty: float | None = None,
    *,
    mean: float = math.inf,
    memory: int = 10**9,
) -> Task:
    """Prove the least cost, or only that its mean is not below `mean`."""
    cutoff = mean * position.weight

    def task() -> float:
        search = Search(position, penalty, work=Work(1), memory=memory)
        return min(search.bounds(first, cutoff).upper, cutoff)

    return task


def _floors(position: Position, memory: int) -> Task:
    return lambda: Search(position, 5, work=Work(1), memory=memory).floors().sum()


def _beam(position: Position) -> Task:
    return lambda: Search(position, work=Work(1)).best(beam_width=1).upper < math.inf


def _sure_wins(position: Position, *openers: str) -> Task:
    def task() -> list[bool]:
        search = Search(position, work=Work(1))
        return [bool(search.after(word, beam_width=1).guesses) for word in openers]

    return task


def _hunt(position: Position) -> Task:
    guesses = by_breaking_families(position, math.inf)
    return lambda: Search(position, work=Work(1)).first_win(guesses) is None


def _certify(bench: Bench, game: Game, first: str) -> Task:
    def task() -> object:
        file = bench.scratch / f"{os.getpid()}.cert"
        return solve(game, first=first, certificate=file, work=Work(1)).total

    return task


def _advise(game: Game, *clues: str) -> Task:
    """Advice has a fixed effort, so a shortcut may change what it finds."""

    def task() -> None:
        for clue in clues:
            suggest(game.after(clue), work=Work(1))

    # What the first call loads is not the search's time.
    suggest(game.after(clues[-1]), top=1, work=Work(1))
    return task


def slowdowns_of(task: Task, usual: Timing, names: Sequence[str]) -> dict[str, float]:
    """Return the time without each shortcut, as a multiple of that with all of them."""
    slowdowns = {}
    for start in range(0, len(names), AT_ONCE):
        some = names[start : start + AT_ONCE]
        # The margin is for sharing a core, which slows every run a little.
        on, *offs = side_by_side(task, [None, *some], 1.25 * MOST_SLOWDOWN * usual.seconds)
        assert on
        for name, off in zip(some, offs, strict=True):
            assert not off or off.result == usual.result, name
            slowdown = off.seconds / on.seconds if off else math.inf
            slowdowns[name] = slowdown if slowdown < MOST_SLOWDOWN else math.inf
    return slowdowns


def side_by_side(task: Task, offs: Sequence[str | None], limit: float) -> list[Timing | None]:
    """Run a task once for each shortcut to switch off. A run that passes the limit gives None.

    The runs take turns on one core, so that a machine whose speed drifts slows them alike.
    """
    context, runs = multiprocessing.get_context("fork"), []
    for off in offs:
        reader, writer = context.Pipe(duplex=False)
        arguments = (task, off, limit, writer)
        runs.append((context.Process(target=_time, args=arguments), reader))
        runs[-1][0].start()
    for process, _ in runs:
        process.join()
        assert process.exitcode in (0, -signal.SIGPROF)
    return [None if process.exitcode else reader.recv() for process, reader in runs]


def _time(task: Task, off: str | None, limit: float, writer: Connection) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    if off:
        native.switch_shortcut(native.SHORTCUTS.index(off), False)
    if limit < math.inf:
        signal.setitimer(signal.ITIMER_PROF, limit)
    before = [native.shortcut_uses(number) for number in range(len(native.SHORTCUTS))]
    began = time.process_time()
    result = task()
    seconds = time.process_time() - began
    taken = [name for n, name in enumerate(native.SHORTCUTS) if native.shortcut_uses(n) > before[n]]
    writer.send(Timing(seconds, result, taken))
