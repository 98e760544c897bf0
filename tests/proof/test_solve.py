"""`solve`, as a function and as a command."""

import json
import math

import pytest
from support.slow_search import BruteForce, random_position

from bitsleft import __version__, solve_adversary
from bitsleft.core.search import Engine
from bitsleft.errors import InputError
from bitsleft.game.game import Game, Position
from bitsleft.proof.exact.families import families
from bitsleft.proof.exact.search import Search
from bitsleft.proof.trees.verification import verify
from bitsleft.studies.solving import solve

IGHT = ["eight", "fight", "light", "might", "night", "right", "sight"]


@pytest.mark.parametrize(("mode", "total"), [("normal", 37), ("hard", 47)])
def test_a_position_after_a_clue(cli, mode, total):
    result = cli.json("solve", "stage=gbgbg", "--mode", mode)
    assert (result["total"], result["total_lower_bound"]) == (total, total)
    assert isinstance(result["total"], int)
    assert result["mean"] == total / 15
    assert (result["solvable"], result["proven"], result["stopped"]) == (True, True, None)
    assert sum(int(n) * count for n, count in result["histogram"].items()) == total
    assert result["worst"] == max(map(int, result["histogram"]))


@pytest.mark.parametrize("ending", ["json", "csv", "tree"])
def test_the_saved_tree_passes_the_checker(cli, tmp_path, ending):
    rules, path = ("--words", "original", "--mode", "hard"), tmp_path / f"salet.{ending}"
    assert "Proven optimal" in cli.text("solve", "--first", "salet", "--tree", path, *rules)
    verdict = cli.json("verify", path, *rules)
    assert (verdict["valid"], verdict["total"]) == (True, 8122)


def test_no_sure_win_names_the_family_and_writes_no_tree(cli, tmp_path):
    arguments = ("solve", "--first", "raise", "--mode", "hard")
    result = cli.json(*arguments)
    assert (result["solvable"], result["proven"], result["total"]) == (False, True, None)
    alone = Game(answers=result["family"]["words"], mode="hard")
    assert Search(alone.start).after("raise").lower == math.inf
    outcome = cli(*arguments, "--tree", tmp_path / "none.json")
    assert outcome.status == 0
    assert result["family"]["template"].upper() in outcome.out
    assert "no tree was written" in outcome.err
    assert not (tmp_path / "none.json").exists()


def test_no_sure_win_without_a_family_to_blame(original):
    result = solve(original.with_rules("normal", 4), first="salet")
    assert (result.solvable, result.proven, result.family) == (False, True, None)


def test_families_come_largest_first():
    game = Game(guesses=[*IGHT, "shade", "shake", "shame", "crane"])
    assert [(family.template, len(family.words)) for family in families(game.start, 3)] == [
        ("?ight", 7),
        ("sha?e", 3),
    ]


def test_ties_go_to_a_possible_answer_and_then_to_the_familiar_word():
    assert solve(Game(guesses=IGHT, max_guesses=None)).guess == "right"
    assert solve(Game(guesses=["right"], answers=["wight", "bight"])).guess in ("wight", "bight")


def test_weights_are_used_as_given():
    result = solve(Game(guesses=IGHT[:3], prior={"eight": 0.1, "fight": 0.7, "light": 0.25}))
    assert (result.guess, result.proven) == ("fight", True)
    assert result.total == result.total_lower_bound == pytest.approx(0.7 + 2 * 0.25 + 3 * 0.1)


@pytest.mark.core
@pytest.mark.parametrize("seed", range(1000, 1040))
def test_both_objectives_agree_with_brute_force(seed):
    position = random_position(seed)
    total = BruteForce(position).best()
    mean, worst = solve(position), solve(position, objective="worst")
    assert mean.proven
    assert worst.proven
    assert mean.solvable == worst.solvable == (total < math.inf)
    if mean.solvable:
        assert mean.total == pytest.approx(total)
        assert verify(worst.tree, position).worst == worst.worst == worst.worst_lower_bound
        assert worst.total_lower_bound <= total * (1 + 1e-8)
    if mean.solvable and worst.worst > 1:
        game = position.game.with_rules(position.game.mode, len(position.clues) + worst.worst - 1)
        assert BruteForce(Position(game, position.clues, position.candidates)).best() == math.inf


@pytest.mark.parametrize(("mode", "first"), [("normal", "salet"), ("hard", "palet")])
def test_the_worst_case_of_a_good_opener_is_five(cli, mode, first):
    arguments = ("solve", "--words", "original", "--objective", "worst", "--first", first)
    result = cli.json(*arguments, "--mode", mode)
    assert (result["worst"], result["proven"]) == (5, True)


def test_without_time_it_gives_a_real_strategy_and_a_true_bound(original, cli):
    result = solve(original, seconds=0)
    assert (result.proven, result.stopped, result.solvable) == (False, "time", True)
    assert result.total_lower_bound < 7920 <= result.total
    verdict = verify(result.tree, original)
    assert (verdict.valid, verdict.total) == (True, result.total)
    assert "not proven optimal" in cli.text("solve", "--words", "original", "--time", 0)


def test_ctrl_c_prints_the_best_so_far(cli, monkeypatch):
    bounds, calls = Engine.bounds, []

    def interrupt_the_first_search(engine, *arguments):
        calls.append(engine)
        if len(calls) == 1:
            raise KeyboardInterrupt
        return bounds(engine, *arguments)

    monkeypatch.setattr(Engine, "bounds", interrupt_the_first_search)
    outcome = cli("solve", "--words", "original", "--first", "salet", "--json")
    result = json.loads(outcome.out)
    assert (outcome.status, result["stopped"], result["proven"]) == (130, "interrupt", False)
    assert result["total_lower_bound"] < 7920 <= result["total"]


def test_a_search_too_large_to_find_a_sure_win_says_so(cli):
    arguments = ("solve", "--words", "original", "--prior", "uniform", "--time", 0)
    said = cli.text(*arguments)
    assert "before a sure win was found or ruled out" in said
    assert "The best so far starts with" in said


@pytest.mark.core
@pytest.mark.parametrize("seed", range(1100, 1140))
def test_a_loss_penalty_agrees_with_brute_force(seed):
    position, penalty = random_position(seed), [0, 0.25, 5, 100][seed % 4]
    slow, result = BruteForce(position, penalty), solve(position, loss_penalty=penalty)
    assert result.proven
    assert result.cost == pytest.approx(slow.best()) == slow.replay(result.tree)
    assert result.total == pytest.approx(BruteForce(position, 0).replay(result.tree))
    assert result.cost == pytest.approx(result.total + penalty * result.risk * position.weight)
    assert result.total_lower_bound <= result.total
    assert result.cost_lower_bound == pytest.approx(result.cost)
    assert result.solvable == (None if result.lost else True)


def test_a_loss_penalty_on_the_command_line(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(IGHT))
    arguments = ("solve", "--guesses", tmp_path / "words.txt", "--loss-penalty", 5)
    result = cli.json(*arguments)
    assert (result["total"], result["cost"], result["cost_lower_bound"]) == (28, 33, 33)
    assert len(result["lost"]) == 1
    assert "no strategy has a smaller cost" in cli.text(*arguments)


def test_the_adversary(cli, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(IGHT[:3]))
    assert cli.json("solve", "--adversary", "--guesses", tmp_path / "words.txt")["proven"]
    game = Game(guesses=IGHT[:3])
    assert solve(game, first=IGHT[1], adversary=True) == solve_adversary(game, first=IGHT[1])


@pytest.mark.parametrize(
    "option",
    [
        {"opening": IGHT[:2]},
        {"objective": "worst"},
        {"loss_penalty": 0},
        {"certificate": "proof.cert"},
        {"memory": 10**8},
        {"journal": "proof.db"},
        {"familiar": True},
    ],
    ids=lambda option: next(iter(option)),
)
def test_what_the_adversary_would_ignore_is_refused(option):
    with pytest.raises(InputError, match=f"`{next(iter(option))}` does not apply with `adversary`"):
        solve(Game(guesses=IGHT[:3]), adversary=True, **option)


@pytest.mark.parametrize("more", [[], ["--adversary"], ["--opening", ",".join(IGHT[:2])]])
def test_the_json_names_the_version(cli, tmp_path, more):
    (tmp_path / "words.txt").write_text("\n".join(IGHT[:3]))
    assert cli.json("solve", "--guesses", tmp_path / "words.txt", *more)["version"] == __version__


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--time", "-1"], "--time"),
        (["--time", "nan"], "--time"),
        (["--loss-penalty", "-1"], "--loss-penalty"),
        (["--loss-penalty", "5", "--objective", "worst"], "--loss-penalty"),
        (["--tree", "tree.txt"], "format"),
        (["--first", "zzzzz"], "not on the list"),
        (["crane=ggggg"], "won"),
        (["crane=gbbbb", "--mode", "hard", "--first", "salet"], "hard mode"),
        (["--adversary", "--objective", "worst"], "--objective"),
    ],
)
def test_bad_input_is_refused(cli, arguments, cause):
    assert cause in cli.refusal("solve", *arguments)


def test_lists_too_large_for_exact_search_are_refused():
    with pytest.raises(InputError, match="Give a clue"):
        solve(Game(guesses=[f"{number:05}" for number in range(50_000)]))
