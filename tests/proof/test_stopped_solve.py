"""`solve` at every moment: the strategy that it has in hand, its bound, and its memory."""

import json
import math
import os
import subprocess
import sys

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft.game.game import Game
from bitsleft.proof.exact.families import by_breaking_families
from bitsleft.proof.exact.search import Search
from bitsleft.proof.solving import attempt
from bitsleft.proof.trees.verification import verify
from bitsleft.studies.solving import solve

IGHT = ["eight", "fight", "light", "might", "night", "right", "sight"]


@pytest.mark.core
@pytest.mark.parametrize("seed", range(2000, 2040))
def test_with_no_time_and_no_work_there_is_still_a_complete_strategy(seed, monkeypatch):
    monkeypatch.setattr(attempt, "_LAST_BUDGET", 0)
    position = random_position(seed, answers=(8, 20))
    first = position.unranked.words[-1] if seed % 3 == 0 else None
    result = solve(position, first=first, seconds=0)
    held = result.fallback or result
    assert (result.fallback is None) == (result.guess is not None)
    assert first in (None, held.guess)
    assert BruteForce(position, 0).replay(held.tree) == pytest.approx(held.total)
    left = math.inf if position.guesses_left is None else position.guesses_left
    late = {game[-1] for game in held.tree.games() if len(game) > left}
    assert set(held.lost) == late
    assert bool(late) == (result.fallback is not None)


def test_a_stopped_search_says_what_its_best_would_lose(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(attempt, "_LAST_BUDGET", 0)
    (tmp_path / "words.txt").write_text("\n".join(IGHT))
    arguments = ("solve", "--guesses", tmp_path / "words.txt", "--max-guesses", 3, "--time", 0)
    outcome = cli(*arguments, "--json", "--tree", tmp_path / "tree.json")
    result = json.loads(outcome.out)
    assert (result["solvable"], result["guess"], result["total"]) == (None, None, None)
    assert (result["fallback"]["total"], len(result["fallback"]["lost"])) == (28, 4)
    assert "no sure win" in outcome.err
    assert not verify(tmp_path / "tree.json", Game(guesses=IGHT, max_guesses=3)).valid
    assert "It loses on 4 answers, a risk of 57.1%" in " ".join(cli.text(*arguments).split())


def test_a_search_that_is_stopped_in_its_hunt_keeps_the_beams_fallback(original, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "first_win", interrupt)
    monkeypatch.setattr(attempt, "_BUDGET_FOR_A_BEAM", 40_000_000)
    monkeypatch.setattr(attempt, "_LAST_BUDGET", 0)
    game = original.with_rules("normal", 4)
    result = solve(game, seconds=math.inf)
    sketched = sum(len(words) > 4 for words in Search(game.start).sketch(None).games())
    assert result.stopped == "interrupt"
    assert 0 < len(result.fallback.lost) < sketched / 2


@pytest.mark.core
@pytest.mark.parametrize("seed", range(2100, 2140))
@pytest.mark.parametrize("beam_budget", [0, 10**9])
def test_hunts_and_rounds_end_at_the_optimum(seed, beam_budget, monkeypatch):
    monkeypatch.setattr(attempt, "_BUDGET_FOR_A_BEAM", beam_budget)
    monkeypatch.setattr(attempt, "_BUDGET_FOR_A_HUNT", 500)
    position = random_position(seed, answers=(10, 22))
    result = solve(position, seconds=math.inf)
    assert result.proven
    assert (result.total or math.inf) == pytest.approx(BruteForce(position).best())
    assert result == solve(position)


def test_the_bound_rises_in_steps_long_before_the_proof_ends(original, monkeypatch):
    game = Game(guesses=original.lists.guesses[::10], answers=original.lists.answers[::2])
    best, bounds = Search.best, []

    def watched(*given, **options):
        bounds.append(best(*given, **options))
        return bounds[-1]

    monkeypatch.setattr(Search, "best", watched)
    total = solve(game, seconds=math.inf).total
    lowers = [found.lower for found in bounds]
    assert lowers == sorted(lowers)
    assert len({lower for lower in lowers if lower < total}) >= 2
    assert 0 <= total - lowers[-1] < 0.02 * len(game.lists.answers)


def test_the_hunt_begins_with_a_guess_that_breaks_the_family_up():
    game = Game(guesses=[*IGHT, "flown", "ferns", "pizza"], answers=IGHT)
    order = game.lists.spell(by_breaking_families(game.start, math.inf))
    assert (order[:2], order[-1]) == (("ferns", "flown"), "pizza")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak in Linux's units")
@pytest.mark.skipif("BITSLEFT_TEST_BUILD" in os.environ, reason="a test build takes more")
@pytest.mark.parametrize(
    ("arguments", "megabytes"),
    [
        # The patterns alone would take 220 MB.
        ("--prior frequency --first tarse --loss-penalty 5 --threads 2", 200),
        ("--prior uniform --opening moist,clung --loss-penalty 5 --threads 1", 130),
    ],
)
def test_memory_bounds_the_whole_process(arguments, megabytes):
    script = """if True:
        import re, sys
        from bitsleft.cli import main
        main.run(sys.argv[1:])
        print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
    """
    command = [sys.executable, "-c", script, "solve", *arguments.split(), f"--memory={megabytes}"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Proven optimal" in output
    assert int(output.split()[-1]) * 1024 < megabytes * 1_000_000


def test_too_little_memory_is_refused_with_the_amount_that_would_do(cli):
    assert "needs at least" in cli.refusal("solve", "--words", "original", "--memory", 20)


def test_a_long_opening_and_its_saved_tree_count_against_memory(cli, tmp_path):
    def needed(*more):
        said = cli.refusal("solve", "--prior", "uniform", "--memory", 20, *more)
        return int(said.split("at least ")[1].split()[0].replace(",", ""))

    long = ("--max-guesses", "none", "--opening", "salet,crony,humid,gawky,blitz,vexed,fjord,quack")
    assert needed() + 15 < needed(*long) < needed(*long, "--tree", tmp_path / "tree.json") - 100
