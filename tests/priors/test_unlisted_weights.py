"""Weights for words that the list of guesses lacks."""

import shutil
from pathlib import Path

import pytest

from bitsleft import Game, check, solve, suggest, verify
from bitsleft.errors import InputError

ATCH = [f"{letter}atch" for letter in "bchlmpw"]
WEIGHTS = dict.fromkeys(ATCH, 50) | {"blmpw": 1}
SPANISH = dict.fromkeys(["perro", "mundo", "noche", "fuego", "cielo", "salsa", "plaza"], 1)
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def weights_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.csv").write_text("".join(f"{word},{weight}\n" for word, weight in WEIGHTS.items()))
    return "w.csv"


def test_an_unlisted_word_is_left_out_and_counted():
    game = Game(prior=WEIGHTS)
    assert (game.lists.digest, sorted(game.start.words)) == (Game().lists.digest, ATCH)
    assert "left out 1 of its words, such as 'blmpw'" in suggest(game).settings.notes[0]


def test_the_option_admits_it_and_the_lists_are_then_named_so(cli, weights_file):
    assert cli.json("suggest", "--prior", weights_file)["suggestions"][0]["word"] != "blmpw"
    advice = cli.json("suggest", "--prior", weights_file, "--allow-unlisted")
    assert advice["suggestions"][0]["word"] == "blmpw"
    assert advice["settings"]["words"] == "nyt and words of w.csv"


@pytest.mark.parametrize(
    "words", [["planet", "stream"], ["время", "слово"], ["12+35=47", "9*8-2=70"], ["10007"]]
)
def test_weights_for_another_game_define_it(words):
    game = Game(prior=dict.fromkeys(words, 2))
    assert game.lists.guesses == game.lists.answers == tuple(words)
    assert game.settings.words == "words of own weights"
    with pytest.raises(InputError, match=r"`guesses`|`allow_unlisted"):
        Game("nyt", prior=dict.fromkeys(words, 2))


def test_weights_that_may_be_for_either_are_refused_with_each_way_out():
    weights = SPANISH | {f"qqqq{letter}": 1 for letter in "abcdef"}
    with pytest.raises(InputError, match="may be for another game"):
        Game(prior=weights)
    assert Game(guesses=weights, prior=weights).start.remaining == len(weights)
    assert Game(prior=weights, allow_unlisted=True).start.remaining == len(weights)
    assert set(Game("nyt", prior=weights).start.words) == weights.keys() & Game().lists.index


def test_counts_from_a_corpus_are_for_this_game_though_most_of_their_words_are_junk():
    junk = {f"qqqq{letter}": 1 for letter in "abcdefghij"}
    assert Game(prior={"about": 900, "crane": 20} | junk).start.words == ("about", "crane")


def test_a_languages_frequent_words_rule_nothing_out():
    game = Game(length=6, prior={"planet": 1, "qqqqqq": 1})
    assert (game.start.remaining, "stream" in game.lists.index) == (2, True)


@pytest.mark.parametrize("words", [["planet", "cat"], ["ab"], ["a" * 11], ["cra\0e"]])
def test_words_that_make_no_game_are_refused(words):
    with pytest.raises(InputError, match="letters"):
        Game(prior=dict.fromkeys(words, 1))


def test_what_a_release_stored_with_the_words_added_still_opens(tmp_path):
    options = {"guesses": [*ATCH, "climb"], "prior": WEIGHTS}
    tree = verify(SAMPLES / "tree-v1-unlisted.json", **options)
    proof = check(SAMPLES / "certificate-v1-unlisted.cert", Game(**options))
    journal = shutil.copyfile(SAMPLES / "journal-v1-unlisted.db", tmp_path / "journal.db")
    resumed = solve(Game(**options), journal=journal)
    assert (tree.valid, proof.valid, resumed.guess) == (True, True, "blmpw")
    assert tree.total == proof.total == resumed.total


def test_a_tree_that_records_no_game_is_known_by_its_words(cli, weights_file):
    cli.text("solve", "--prior", weights_file, "--allow-unlisted", "--tree", "tree.csv")
    result = cli.json("verify", "tree.csv", "--prior", weights_file)
    assert (result["valid"], result["settings"]["words"]) == (True, "nyt and words of w.csv")
