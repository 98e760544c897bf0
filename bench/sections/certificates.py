"""Making and checking certificates, beside the search alone in the same run."""

from bench.harness import Bench

_TWO = ("--threads", 2, "--json")
_ORIGINAL = ("--words", "original")
_OPENER = "1 MB, 5 times, 10 s"


def run(bench: Bench) -> None:
    _certify(bench, "After SALET's five greys", "1 s, 1 s", "salet=bbbbb", *_ORIGINAL)
    for mode in ("normal", "hard", "ultra"):
        _certify(bench, f"SALET, {mode}", _OPENER, *_ORIGINAL, "--first", "salet", "--mode", mode)
    _certify(bench, "FUZZY", _OPENER, *_ORIGINAL, "--first", "fuzzy", repeat=1)
    _certify(bench, "Best of all", "9.5 MB, 120 s, 240 s and 2 GB", *_ORIGINAL, repeat=1)
    _certify(bench, "Best of all, hard", "", *_ORIGINAL, "--mode", "hard", repeat=1)
    _certify(bench, "No sure win in four", "", *_ORIGINAL, "--max-guesses", 4, repeat=1)
    if bench.reference:
        history = ("--history", bench.reference / "nyt_history_august.csv", "--date", "2026-08-22")
        daily = ("--prior", "daily", *history, "--loss-penalty", 5)
        _certify(bench, "TARSE under `daily`", _OPENER, *daily, "--first", "tarse")
        _certify(bench, "Primel", "", "--guesses", bench.reference / "lists/primel.txt", repeat=1)


def _certify(bench: Bench, name: str, target: str, *game: object, repeat: int = 3) -> None:
    file = bench.scratch / "proof.cert"
    alone = bench.bitsleft("solve", *game, *_TWO, repeat=repeat)
    made = bench.bitsleft("solve", *game, "--certificate", file, *_TWO, repeat=repeat)
    checked = bench.bitsleft("check", file, *game, *_TWO, repeat=repeat)
    assert checked.json["optimal"] or checked.json["solvable"] is False
    bench.row(
        name,
        f"total {checked.json['total']}; {checked.json['claims']:,} claims in "
        f"{file.stat().st_size / 1e6:.2f} MB; made in {made.seconds:.1f} s, "
        f"{made.seconds / alone.seconds:.1f} times the search, and {made.megabytes:.0f} MB; "
        f"checked in {checked.seconds:.1f} s and {checked.megabytes:.0f} MB",
        target,
    )
