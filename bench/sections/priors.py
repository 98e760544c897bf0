"""The priors `daily` and `blind`: what they cost, and how well they play."""

import datetime
from pathlib import Path

from bench.harness import Bench, Run
from bitsleft import Game, backtest, pattern, suggest
from bitsleft.priors.daily import FITTED_UNTIL

UNFITTED = FITTED_UNTIL + datetime.timedelta(days=1)


def _scores(result: Run) -> str:
    found = result.json
    error = f" ± {found['standard_error']:.3f}" if "days" in found else ""
    return f"mean {found['mean']:.3f}{error}, {found['lost']} lost, {result.seconds:.0f} s"


def _calibration(history: Path, limit: int) -> str:
    """Return the games lost, beside the sum of the risks that were stated after the opener."""
    game = Game.for_players(history=history, max_guesses=limit)
    played, stated = backtest(game, since=UNFITTED, first="salet"), 0.0
    for day in played.days:
        position = game.on(day.date).after(f"salet={pattern('salet', day.answer)}")
        stated += suggest(position, first=day.guesses[1]).suggestions[0].risk or 0
    return f"{played.lost} lost, {stated:.2f} foretold"


def run(bench: Bench) -> None:
    blind = ("--words", "original", "--prior", "blind", "--strategy", "optimal")
    for name, options in (("by default", ()), ("penalty 5", ("--loss-penalty", 5))):
        games = bench.bitsleft("simulate", *blind, *options, "--json")
        bench.row(f"`simulate --prior blind`, `original`, `optimal`, {name}", _scores(games))
    if bench.reference is None:
        return
    history = ("--history", bench.reference / "nyt_history_august.csv")
    quick = ("--strategy", "expected-score", "--date", "2026-04-01")
    advice = bench.bitsleft("suggest", "crane=bbybg", *quick, *history, repeat=10)
    bench.row("`suggest` after one clue, reading a history file", bench.timing(advice.seconds))
    likely = ("--likely", bench.reference / "lists" / "wordlebot_answers.txt")
    for name, options, target in (
        ("by default", (), "none lost, log loss 10.22"),
        ("penalty 5", ("--loss-penalty", 5), ""),
        ("with likely words", likely, "log loss 10.12"),
    ):
        days = bench.bitsleft("backtest", "--from", UNFITTED, *history, *options, "--json")
        measured = f"{_scores(days)}, log loss {days.json['log_loss']:.2f} bits"
        bench.row(f"`backtest` from {UNFITTED}, {name}", measured, target)
    for limit in (3, 4, 5, 6):
        bench.row(f"Risk on those days, limit {limit}", _calibration(history[1], limit))
