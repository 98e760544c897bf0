"""The priors `daily` and `blind`: what they cost, and how well they play."""

from bench.harness import Bench, Run


def _scores(result: Run) -> str:
    found = result.json
    error = f" ± {found['standard_error']:.3f}" if "days" in found else ""
    return f"mean {found['mean']:.3f}{error}, {found['lost']} lost, {result.seconds:.0f} s"


def run(bench: Bench) -> None:
    blind = ("--words", "original", "--prior", "blind", "--strategy", "optimal")
    for penalty in (5, 10):
        games = bench.bitsleft("simulate", *blind, "--loss-penalty", penalty, "--json")
        work = f"`simulate --prior blind`, `original`, `optimal`, penalty {penalty}"
        bench.row(work, _scores(games), "3.57, none lost")
    if bench.reference is None:
        return
    history = ("--history", bench.reference / "nyt_history.csv")
    quick = ("--strategy", "expected-score", "--date", "2026-04-01")
    advice = bench.bitsleft("suggest", "crane=bbybg", *quick, *history, repeat=10)
    bench.row("`suggest` after one clue, reading a history file", bench.timing(advice.seconds))
    span = ("--from", "2025-01-01", "--to", "2026-03-31")
    for penalty in (5, 10):
        days = bench.bitsleft("backtest", *span, *history, "--loss-penalty", penalty, "--json")
        measured = f"{_scores(days)}, log loss {days.json['log_loss']:.2f} bits"
        work = f"`backtest`, 2025-01-01 to 2026-03-31, penalty {penalty}"
        bench.row(work, measured, "3.15, none lost, a few minutes")
