import datetime
import json

import pytest
from support import SAMPLES
from support.trees import plain_tree, total_of

from bitsleft.core import kernels
from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.proof.trees.tree import Tree
from bitsleft.proof.trees.verification import verify
from bitsleft.proof.trees.writers import save_tree

ANSWERS = ["crane", "hoist", "joist", "moist"]
GOOD = ["moist,crane", "moist,hoist", "moist,hoist,joist", "moist"]


@pytest.fixture
def check(tmp_path):
    def check(lines, name="tree.csv", **rules):
        (tmp_path / name).write_text("\n".join(lines))
        return verify(tmp_path / name, Game(answers=ANSWERS, **rules))

    return check


def test_a_good_tree(check):
    result = check(GOOD)
    assert (result.valid, result.total, result.worst, result.problems) == (True, 8, 3, ())
    assert (result.games, result.mean) == (4, 2)


@pytest.mark.parametrize(
    ("first_line", "rules", "said"),
    [
        ("", {}, "no game finds crane"),
        ("moist,zzzzz,crane", {}, "(line 1), 'zzzzz' is an illegal guess: it is not on the list"),
        ("moist,cran,crane", {}, "'cran' is an illegal guess: the words have 5 letters"),
        ("moist,crane,crane", {}, "play goes on after the win at guess 2"),
        ("moist,abbey,added,crane", {"max_guesses": 3}, "takes 4 guesses, past the limit of 3"),
        ("moist,abbey,fluff,crane", {"mode": "hard"}, "fluff is an illegal guess in hard mode"),
        ("moist,mummy,crane", {"mode": "ultra"}, "does not fit the clue moist=bbbbb"),
        (
            "abbey,crane",
            {},
            "moist differs from abbey, which the game of crane (line 1) plays at the",
        ),
    ],
)
def test_each_fault_is_named_once(check, first_line, rules, said):
    result = check([first_line, *GOOD[1:]], **rules)
    assert not result.valid
    assert len(result.problems) == 1
    assert said in result.problems[0]


def test_a_strategy_may_not_peek_at_the_answer(check):
    (problem,) = check([*GOOD[:2], "moist,joist", "moist"]).problems
    assert "joist differs from hoist" in problem
    assert "after the same clues, moist=bgggg" in problem


def test_a_repeated_game_counts_once_and_a_second_game_of_an_answer_is_a_fault(check):
    assert check([*GOOD, GOOD[0]]) == check(GOOD)
    assert "abbey differs from crane" in check([*GOOD, "moist,abbey,crane"]).problems[0]


def test_stated_colours_are_checked(check):
    lines = ["moist BBBBY1 crane GGGGG2", "BGGGG1 hoist BGGGG2 joist GGGGG3", "GGGGG2", "GGGGG1"]
    (problem,) = check(lines, "a.tree").problems
    assert "moist gets the colours bbbbb, not bbbby" in problem


def test_games_of_other_words_are_announced_and_not_counted(check):
    result = check([*GOOD, "moist,mummy"])
    assert (result.valid, result.total) == (True, 8)
    assert "mummy" in result.settings.notes[-1]


def test_the_total_is_weighted(check):
    result = check(GOOD, prior={"crane": 0.5, "hoist": 1, "joist": 2, "moist": 4})
    assert (result.total, result.mean) == (13, 13 / 7.5)


def test_the_core_is_not_asked(original, monkeypatch):
    position = original.after("stage=gbgbg")
    tree = plain_tree(position)
    monkeypatch.setattr(kernels, "native", None)
    assert verify(tree, position).total == total_of(tree)


def test_clues_count_against_the_limit_and_bind_the_mode():
    game = Game(answers=ANSWERS, mode="hard", max_guesses=2)
    probe = Tree("haunt", {"gbbbg": Tree("hoist"), "bbbbg": Tree("joist")}, is_answer=False)
    problems = " ".join(verify(probe, game.after("moist=bgggg")).problems)
    assert "illegal guess in hard mode after moist=bgggg" in problems
    assert "3 guesses, past the limit of 2" in problems


def test_a_game_and_options_together_are_refused(original):
    with pytest.raises(InputError, match="not both"):
        verify(Tree("crane"), original, mode="hard")


def test_json_needs_no_options_and_given_ones_win(cli, tmp_path):
    position = Game("original", mode="hard", max_guesses=None).after("stage=gbgbg")
    tree, path = plain_tree(position), tmp_path / "tree.json"
    save_tree(tree, position, path)
    result = cli.json("verify", path)
    assert (result["valid"], result["total"]) == (True, total_of(tree))
    assert isinstance(result["total"], int)
    assert result["settings"] == position.game.settings.__dict__ | {"notes": []}
    assert cli.text("verify", path).startswith(f"Valid: {position.remaining} games")

    limited = cli("verify", path, "--max-guesses", 3, "--words", "nyt", "--json")
    settings = json.loads(limited.out)["settings"]
    assert (limited.status, settings["words"], settings["mode"]) == (1, "nyt", "hard")
    assert "other words" in settings["notes"][0]
    assert "Answers are missing" in cli("verify", path, "stage=gbbbg").out


def test_json_of_own_lists_and_weights_asks_for_them(cli, tmp_path):
    answers, weights, path = tmp_path / "mine.txt", tmp_path / "w.csv", tmp_path / "tree.json"
    answers.write_text("\n".join(ANSWERS))
    weights.write_text("\n".join(f"{word},2" for word in ANSWERS))
    game = Game("original", answers=answers, prior=weights)
    tree = plain_tree(game.start)
    save_tree(tree, game, path)
    assert "mine.txt" in cli.refusal("verify", path)
    unweighted = cli.json("verify", path, "--answers", answers)
    assert "other weights than these: prior w.csv" in unweighted["settings"]["notes"][0]
    whole = cli.json("verify", path, "--answers", answers, "--prior", weights)
    assert (whole["total"], whole["settings"]["notes"]) == (2 * total_of(tree), [])


def test_version_1_stays_readable():
    result = verify(SAMPLES / "tree-v1.json")
    assert (result.valid, result.clues, result.settings.notes) == (True, ("stage=gbgbg",), ())
    assert (result.games, result.total) == (16, 40)


@pytest.mark.parametrize(("mode", "total", "worst"), [("normal", 7920, 5), ("hard", 8122, 6)])
def test_selbys_trees(cli, reference, mode, total, worst):
    path = reference / "trees" / f"salet_original_{mode}.tree"
    result = cli.json("verify", path, "--words", "original", "--mode", mode)
    assert (result["valid"], result["total"], result["worst"]) == (True, total, worst)


def test_a_leaderboard_file_that_covers_few_answers(reference, original):
    result = verify(reference / "trees" / "crate_first_100.csv", original)
    assert (result.valid, result.total, len(result.missing)) == (False, 334, 2215)


def test_a_tree_records_the_shape_of_its_prior(tmp_path):
    position = Game("original", prior="frequency", common=500, width=20, max_guesses=None).after(
        "stage=gbgbg"
    )
    tree = plain_tree(position)
    save_tree(tree, position, tmp_path / "tree.json")
    assert verify(tmp_path / "tree.json") == verify(tree, position)


@pytest.mark.parametrize(
    ("options", "again"),
    [
        ({"words": "original", "mode": "hard", "max_guesses": None}, {}),
        ({"prior": "daily", "date": datetime.date(2025, 1, 31), "max_guesses": 20}, {}),
        ({"language": "en", "length": 5, "prior": "uniform"}, {}),
        ({"words": "original"}, {"answers": ["shape", "space"]}),
        ({"language": "es"}, {"guesses": ["stage", "shape", "spáce"]}),
        ({}, {"prior": {"shape": 2, "space": 1}}),
    ],
)
def test_a_tree_with_settings_alone_names_the_same_game(tmp_path, options, again):
    position = Game(**options, **again).after("stage=gbgbg")
    tree, path = plain_tree(position), tmp_path / "tree.json"
    save_tree(tree, position, path)
    assert verify(path, **again) == verify(tree, position)
    stored = json.loads(path.read_text())
    del stored["settings"]["options"]
    path.write_text(json.dumps(stored))
    assert verify(path, **again) == verify(tree, position)


def test_a_tree_of_the_earlier_daily_verifies_with_a_note():
    result = verify(SAMPLES / "tree-v1-earlier-daily.json")
    assert (result.valid, result.games, result.worst) == (True, 32, 5)
    assert "weights of the prior daily have changed" in result.settings.notes[-1]
