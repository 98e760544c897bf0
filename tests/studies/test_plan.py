"""Sheets of second guesses, against every sheet tried in turn."""

import itertools
import math
import random

import numpy as np
import pytest
from support.slow_search import BruteForce, close, random_position

from bitsleft import CancelledError, Game, InputError, Work, plan, rules, solve
from bitsleft.priors.familiar import familiar_words
from bitsleft.studies.plans.bounding import SheetSearch
from bitsleft.studies.plans.covering import least_cover


def slow_costs(game, opener):
    """For each pattern and legal word: whether it gives up a sure win, and its cost."""
    costs = {}
    for bucket in game.start.split(opener):
        if bucket.solved:
            continue
        sure, priced = BruteForce(bucket), BruteForce(bucket, 100)
        row = costs[bucket.clues[0].pattern] = {}
        for word in priced.start[1] - {opener}:
            kept = bucket.equally_likely and sure.after(word) < math.inf
            cost = sure.after(word) if kept else priced.after(word)
            row[word] = (bucket.equally_likely and not kept, cost)
    return costs


def standing(cells):
    given_up, costs = zip(*cells, strict=True)
    return sum(given_up), sum(costs)


def slow_sheet(costs, words, size):
    sheets = itertools.combinations(words, min(size, len(words)))
    legal = (one for one in sheets if all(row.keys() & one for row in costs.values()))
    cells = ([min(row[w] for w in one if w in row) for row in costs.values()] for one in legal)
    return min(map(standing, cells), default=None)


@pytest.mark.parametrize("seed", range(60))
def test_each_size_is_the_best_of_every_sheet(seed):
    limit = random.Random(seed).choice([2, 3, 4, 6, None])
    # A floor rounds weights that are nearly equal.
    weigh = (lambda dice: 10**5 + dice.randint(0, 5)) if seed % 3 == 0 else None
    game = random_position(seed, (6, 14), (0, 6), weigh, max_guesses=limit).game
    opener = random.Random(seed).choice(game.lists.guesses)
    costs, words = slow_costs(game, opener), sorted(set(game.lists.guesses) - {opener})
    for size in (1, 2, 3, "all"):
        found = plan(game, opener, size, work=Work(1 + seed % 2))
        best = slow_sheet(costs, words, len(words) if size == "all" else size)
        assert found.proven
        if best is None:
            assert (found.rows, found.total, found.least_size > size) == ((), None, True)
            assert slow_sheet(costs, words, found.least_size)
            assert not slow_sheet(costs, words, found.least_size - 1)
            continue
        assert sorted(row.pattern for row in found.rows) == sorted(costs)
        assert {row.guess for row in found.rows} == set(found.words)
        assert len(found.words) <= found.size
        given_up, cost = standing(costs[row.pattern][row.guess] for row in found.rows)
        assert (given_up, cost) == (best[0], close(best[1]))
        assert (found.mean + 100 * found.risk - 1) * game.start.weight == close(cost)
        for step in found.steps[:3]:
            cost = (step.mean + 100 * step.risk - 1) * game.start.weight
            assert not step.proven or cost == close(slow_sheet(costs, words, step.size)[1])


@pytest.mark.parametrize("opener", ["salet", "fuzzy"])
def test_a_larger_game_has_the_sheets_that_its_exact_costs_give(original, opener):
    game = Game(guesses=(*original.lists.answers[::20], opener))
    words = [word for word in game.lists.guesses if word != opener]
    buckets = [one for one in game.start.split(opener) if not one.solved]
    costs = np.array([[solve(one, first=word).total for word in words] for one in buckets[::3]])
    game = Game(guesses=game.lists.guesses, answers=[w for b in buckets[::3] for w in b.words])
    for size in (2, 3):
        sheets = np.array([*itertools.combinations(range(len(words)), size)])
        found = plan(game, opener, size)
        best = game.start.remaining + costs[:, sheets].min(axis=2).sum(axis=0).min()
        assert (found.total, found.proven) == (best, True)


@pytest.mark.parametrize("seed", range(30))
def test_branch_and_bound_finds_the_least_of_any_table(seed):
    dice, size = np.random.default_rng(seed), 1 + seed % 5
    costs = dice.integers(0, 9, (25, 16)).astype(float)
    least = min(costs[:, s].min(axis=1).sum() for s in itertools.combinations(range(16), size))
    for ceiling in (least - 0.5, least, least + 20):
        search = SheetSearch(costs, ceiling, 0.5, math.inf, lambda: None)
        search.run(size, dice.uniform(0, 9, 25))
        total = search.found and costs[:, search.found].min(axis=1).sum()
        assert total == (least if ceiling >= least else None)


@pytest.mark.parametrize("seed", range(30))
def test_the_least_cover_is_the_least(seed):
    allowed = np.random.default_rng(seed).random((14, 11)) < 0.25
    allowed = allowed[allowed.any(axis=1)]
    every = (one for n in range(1, 12) for one in itertools.combinations(range(11), n))
    least = next(one for one in every if allowed[:, one].any(axis=1).all())
    cover = least_cover(allowed, Work(1))
    assert (len(cover), allowed[:, cover].any(axis=1).all()) == (len(least), True)


def test_published_totals(cli):
    """Alex Selby's: the best pair of fixed words, and the best strategy of all."""
    one = cli.json("plan", "parse", "--size", 1, "--words", "original", "--effort", 0.2)
    assert (one["words"], one["total"], one["proven"]) == (["clint"], 8325, True)
    full = cli.json("plan", "salet", "--size", "all", "--words", "original", "--effort", 0.2)
    assert (full["total"], full["proven"], len(full["rows"])) == (7920, True, 148)
    totals = [step["total"] for step in full["steps"]]
    assert totals == sorted(set(totals), reverse=True)
    assert [step["size"] for step in full["steps"]] == [*range(1, len(full["words"]) + 1)]


@pytest.fixture(scope="module")
def game(original):
    return Game(
        guesses=(*original.lists.guesses[::9], "adieu"), answers=original.lists.answers[::4]
    )


def test_the_sheet_is_ordered_by_need_and_is_the_same_on_any_threads(game):
    found = plan(game, "ADIEU", work=Work(1))
    assert (found.size, len(found.words)) == (6, 6)
    assert found == plan(game, "adieu", work=Work(3))
    chances = [row.chance for row in found.rows]
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) == close(1)


def fits(when, pattern):
    """Reads a rule's line as a player of ADIEU would."""
    tiles, colours = dict(zip("ADIEU", pattern, strict=True)), 5 - pattern.count("b")
    match when.split():
        case ["a", shade, letter]:
            return (
                tiles[letter] in {"green": "g", "yellow": "y", "coloured": "gy", "grey": "b"}[shade]
            )
        case [count, "or", "more", "colours"]:
            return colours >= int(count)
        case [one, "and", other, "both", "coloured"]:
            return "b" not in tiles[one] + tiles[other]
    return {"no colours": not colours, "any green": "g" in pattern, "otherwise": True}[when]


def test_a_rule_costs_what_it_says(game):
    found = plan(game, "adieu", 3)
    total = game.start.remaining
    for bucket in game.start.split("adieu"):
        line = next(one for one in found.rule.lines if fits(one.when, bucket.clues[0].pattern))
        total += solve(bucket, first=line.guess).total
    assert found.total <= found.rule.total < found.steps[0].total
    assert found.rule.total == total
    assert sum(line.chance for line in found.rule.lines) == close(1)


def test_in_hard_mode_each_word_is_legal_and_too_few_are_told(cli, game, tmp_path):
    hard = game.with_rules("hard", 6)
    found = plan(hard, "adieu", effort=0.2)
    assert found.size == found.least_size + 5 > 6
    assert not any(rules.objection("hard", r.guess, "adieu", r.pattern) for r in found.rows)
    assert "adieu" not in found.words
    (path := tmp_path / "words.txt").write_text("\n".join((*hard.lists.answers, "adieu")))
    said = " ".join(
        cli.text("plan", "adieu", "--guesses", path, "--mode", "hard", "--size", 2).split()
    )
    assert (
        "no sheet of 2 words has a legal one for every pattern of ADIEU. It takes at least" in said
    )


def test_todays_sheet_is_familiar_keeps_the_streak_and_fits_a_page(cli, monkeypatch):
    found = plan(Game.for_players(), "adieu", familiar=True, effort=0.01)
    lists = Game().lists
    assert familiar_words(lists)[lists.indices(found.words)].all()
    assert (found.sure_win, found.proven) == (True, False)
    monkeypatch.setenv("COLUMNS", "80")
    lines = cli.text("plan", "adieu", "--familiar", "--time", 0).splitlines()
    assert "Time ran out" in lines[2]
    sheet = lines[next(n for n, line in enumerate(lines) if line.startswith("ADIEU  play")) :]
    assert sheet.index("") == 1 + math.ceil(len(found.rows) / 3)


def test_even_a_first_version_finds_the_sure_wins_of_hard_mode():
    found = plan(Game.for_players(mode="hard"), "adieu", "all", familiar=True, effort=0.01)
    assert found.sure_win


def test_ctrl_c_leaves_a_whole_sheet_and_a_cancel_does_not(game):
    def interrupt(_label, done, _total):
        if done >= 1:
            raise KeyboardInterrupt

    found = plan(game, "adieu", work=Work(2, interrupt))
    assert (found.stopped, len(found.words), found.proven) == ("interrupt", 6, False)
    assert found.total >= plan(game, "adieu").total
    work = Work(2, lambda _label, done, _total: done >= 1 and work.cancel())
    with pytest.raises(CancelledError):
        plan(game, "adieu", work=work)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["qqqqq"], "not on the list"),
        (["adieu", "--size", 0], "from 1, or all"),
        (["adieu", "--size", "six"], "a whole number or all"),
        (["adieu", "--max-guesses", 1], "no second guess"),
        (["adieu", "--effort", 0], "above 0"),
    ],
)
def test_bad_input_is_refused(cli, arguments, said):
    assert said in cli.refusal("plan", *arguments)


def test_a_guess_in_a_hundred_thousand_decides():
    extra = {"dih": 3, "eie": 3, "hfe": 0, "hie": 3, "hih": 0, "jie": 5, "jih": 2, "kih": 2}
    weights = {word: 10**5 + more for word, more in extra.items()}
    found = plan(Game(guesses=[*weights, "ijj"], answers=[*weights], prior=weights), "jih", 1)
    assert (found.words, found.total, found.proven) == (("dih",), 2200047, True)


def test_a_likely_loss_is_not_taken_for_the_need_of_a_rare_word():
    answers = ["drift", "drill", "drink", "drive", "lathe"]
    game = Game(guesses=[*answers, "dribs", "drips"], answers=answers, prior="daily", max_guesses=3)
    found = plan(game, "drive", familiar=True)
    assert found.proven and found.risk < 1


def test_a_game_of_one_answer_has_nothing_to_plan():
    with pytest.raises(InputError, match="no second guess"):
        plan(Game(guesses=["crane", "moist"], answers=["crane"]), "crane")
