"""The same work by bitsleft and by other programs, on one thread and with nothing stored."""

import re
from pathlib import Path

from bench.harness import Bench, quickest
from bitsleft import Game, Work, cover


def run(bench: Bench) -> None:
    original = Game("original").lists
    guesses = bench.write("guesses.txt", original.guesses)
    answers = bench.write("answers.txt", original.answers)
    _opener(bench, "CRATE on `original`", "crate", guesses, answers, 7926)
    _opener(bench, "The same in hard mode", "crate", guesses, answers, 8143, hard=True)
    if bench.reference:
        nyt = bench.write("nyt.txt", Game().lists.guesses)
        longer = bench.reference / "lists" / "wordlebot_answers.txt"
        _opener(bench, "TARSE on 3,158 answers", "tarse", nyt, longer, 11219)
    _covers(bench, guesses)


def _opener(
    bench: Bench,
    name: str,
    first: str,
    guesses: Path,
    answers: Path,
    total: int,
    hard: bool = False,
) -> None:
    game = ("--guesses", guesses, "--answers", answers, "--mode", "hard" if hard else "normal")
    ours = bench.bitsleft(
        "solve", "--first", first, *game, "--threads", 1, "--json", repeat=5, cold=True
    )
    assert (ours.json["proven"], ours.json["total"]) == (True, total)
    measured = f"{ours.seconds:.2f} s"
    if bench.selby:
        mode = ["-H"] if hard else []
        peer = bench.process(
            bench.selby, "-a", guesses, "-h", answers, *mode, "-w", first, cwd=bench.scratch
        )
        assert f"Best first guess score = {total}" in peer.output
        ratio = peer.seconds / ours.seconds
        measured += f", {ratio:.0f} times faster than Selby's {peer.seconds:.1f} s"
    bench.row(name, measured)


def _covers(bench: Bench, guesses: Path) -> None:
    game = Game("original")
    seconds = quickest(lambda: cover(game, work=Work(1)), repeat=30)
    measured = f"{seconds * 1000:.1f} ms"
    if bench.standup:
        peer = min(_standup_seconds(bench, guesses) for _ in range(30))
        measured += f", against standup5x5's {peer * 1000:.1f} ms"
    bench.row("All sets of 25 letters on `original`, in process", measured)


def _standup_seconds(bench: Bench, words: Path) -> float:
    """Return the total that the peer reports for itself, which leaves out starting a process."""
    done = bench.process(bench.standup, "-v", "-t", 1, "-f", words, cwd=bench.scratch)
    total = re.search(r"Total\s*=\s*([\d.]+)s", done.output)
    assert total, "standup5x5 reported no total time"
    return float(total[1])
