"""`solve` with a journal."""

import math
import sqlite3
from contextlib import closing

import pytest
from support import sweeping
from support.slow_search import random_position

from bitsleft.errors import FileError
from bitsleft.game.game import Game
from bitsleft.proof.exact.search import Search
from bitsleft.proof.solving import attempt
from bitsleft.studies.openers import openers
from bitsleft.studies.solving import solve
from bitsleft.work import Work


def rows(journal):
    with closing(sqlite3.connect(journal)) as database:
        found = database.execute("SELECT word, total FROM openers").fetchall()
    return {word: math.inf if total is None else total for word, total in found}


@pytest.mark.parametrize("seed", range(3000, 3020))
def test_a_journal_holds_true_bounds_and_changes_no_result(seed, tmp_path):
    position, penalty = random_position(seed, answers=(8, 20)), [None, 2.5][seed % 2]
    options = {"loss_penalty": penalty, "journal": tmp_path / "proof.db"}
    solve(position, seconds=0, **options)
    plain = solve(position, loss_penalty=penalty)
    assert solve(position, **options) == solve(position, **options) == plain
    search = Search(position, penalty)
    assert all(total <= search.after(w).upper for w, total in rows(options["journal"]).items())


def test_an_interrupted_proof_resumes_with_most_of_its_work_spared(original, tmp_path, monkeypatch):
    game = Game(guesses=original.lists.guesses[::10], answers=original.lists.answers[::3])
    journal, bounds, searches = tmp_path / "proof.db", Search.bounds, []
    whole = Search(game.start, work=Work(1))
    whole.best()

    def half_then_ctrl_c(search, guess, cutoff=None, budget=None, **options):
        if guess or options.get("beam_width") or options["deadline"] == -math.inf:
            return bounds(search, guess, cutoff, budget, **options)
        bounds(search, guess, cutoff, whole.spent // 2)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Search, "bounds", half_then_ctrl_c)
        stopped = solve(game, journal=journal)
    assert (stopped.stopped, stopped.proven) == ("interrupt", False)
    assert sum(total >= stopped.total for total in rows(journal).values()) > 50
    assert min(rows(journal).values()) == stopped.total_lower_bound
    assert solve(game, journal=journal, seconds=0).total_lower_bound == stopped.total_lower_bound
    assert solve(game, journal=journal) == solve(game)

    def work_of(**options):
        tree = Search.tree
        with monkeypatch.context() as patch:
            patch.setattr(Search, "tree", lambda s, *a, **k: searches.append(s) or tree(s, *a, **k))
            solve(game, work=Work(1), **options)
        return searches[-1].spent

    assert work_of(journal=journal) < work_of() / 3


def test_a_stopped_run_gives_the_strategy_of_the_journals_leader(original, tmp_path, monkeypatch):
    game = Game(guesses=original.lists.guesses[::10], answers=original.lists.answers[::3])
    best = solve(game, journal=(journal := tmp_path / "proof.db"))

    poor = solve(game, first=game.lists.guesses[0])
    assert poor.total > best.total

    def ctrl_c(*_, **__):
        raise KeyboardInterrupt

    # On a large game the last look of a stopped run has too little time to write a strategy.
    monkeypatch.setattr(attempt, "_LAST_BUDGET", 0)
    monkeypatch.setattr(attempt.Attempt, "find_a_strategy", lambda self: self.start_from(poor.tree))
    monkeypatch.setattr(Search, "best", ctrl_c)
    stopped = solve(game, journal=journal)
    assert (stopped.stopped, stopped.total) == ("interrupt", best.total)


def test_a_journal_of_another_position_or_price_is_refused_and_kept(tmp_path):
    game, journal = sweeping.game(), tmp_path / "proof.db"
    solve(game, loss_penalty=5, journal=journal)
    before = journal.read_bytes()
    with pytest.raises(FileError, match="`loss_penalty` 5, not none"):
        solve(game, journal=journal)
    with pytest.raises(FileError, match="the clues none, not crane"):
        solve(game.after("crane=bbbbb"), loss_penalty=5.0, journal=journal)
    with pytest.raises(FileError, match="`loss_penalty` 5, not none"):
        openers(game, "optimal", journal=journal)
    assert journal.read_bytes() == before


def test_solve_and_openers_share_a_journal(tmp_path):
    game, journal = sweeping.game(), tmp_path / "proof.db"
    assert solve(game, journal=journal) == solve(game)
    assert openers(game, "optimal", top=None, journal=journal) == openers(game, "optimal", top=None)
    assert solve(game, journal=journal) == solve(game)


@pytest.mark.parametrize("more", [["--first", "crane"], ["--objective", "worst"], ["--adversary"]])
def test_only_a_proof_over_all_guesses_takes_a_journal(cli, tmp_path, more):
    assert "--journal" in cli.refusal("solve", "--journal", tmp_path / "proof.db", *more)
    assert not list(tmp_path.glob("*.db"))
