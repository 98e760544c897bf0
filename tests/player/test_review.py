import io
import itertools
import random
import re
from dataclasses import replace

import pytest
from support.slow import random_words
from support.slow_search import BruteForce

from bitsleft import rules
from bitsleft.errors import UnknownWordError
from bitsleft.game.game import Game
from bitsleft.game.share import as_squares, parse_share
from bitsleft.player.review import review
from bitsleft.player.shared_games import review_share
from bitsleft.strategies.greedy import ExpectedScore
from bitsleft.strategies.optimal import Optimal
from bitsleft.work import Work

QUICK = ("--words", "original", "--strategy", "expected-score")
FUDGE = "Wordle 1,234 3/6\n\n⬛⬛⬛🟨⬛\n🟨⬛⬛⬛🟩\n🟩🟩🟩🟩🟩"
ILLS = ["drill", "frill", "grill", "krill", "prill"]


def random_game(chooser, game, turns):
    """Legal words at random, and the answer that they were played against."""
    answer, position, words = chooser.choice(game.start.words), game.start, []
    while len(words) < turns and not position.solved:
        words.append(chooser.choice(game.lists.spell(position.legal)))
        position = position.play(f"{words[-1]}={rules.pattern(words[-1], answer)}")
    return words, answer


def test_the_marks_agree_with_selbys_analyser(cli):
    result = cli.json("review", "salet", "drone", "fudge", "--words", "original")
    turns = result["turns"]
    assert result["par"] == pytest.approx(7920 / 2315)
    assert [turn["loss"] for turn in turns[:2]] == [0, 0]
    assert [round(turn["luck"], 4) for turn in turns[:2]] == [-0.3, -0.4038]
    assert [turn["remaining"] for turn in turns] == [165, 8, 1]
    assert [turn["pattern"] for turn in turns] == ["bbbyb", "ybbbg", "ggggg"]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_marks_are_those_of_brute_force(mode):
    chooser = random.Random(mode)
    for _ in range(6):
        guesses = random_words(chooser, 14, 3, "abcde")
        game = Game(guesses=guesses, answers=guesses[::2], mode=mode, max_guesses=None)
        result, position = review(game, *random_game(chooser, game, 3)), game.start
        assert result.proven
        for turn in result.turns:
            here, after = BruteForce(position), position.play(f"{turn.guess}={turn.pattern}")
            played = here.after(turn.guess) / position.weight
            still = 0 if after.solved else BruteForce(after).best() / after.weight
            assert turn.loss == pytest.approx(played - here.best() / position.weight)
            assert turn.luck == pytest.approx(played - 1 - still)
            assert here.after(turn.best_guess) == here.best()
            position = after


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "minimax", "lookahead"])
def test_the_score_is_par_plus_losses_less_luck(strategy):
    chooser, outcomes = random.Random(0), set()
    for mode, weighted, limit in itertools.product(rules.MODES, [False, True], [2, 3, 4, 6]):
        words = random_words(chooser, 24, 3, "abcdefg")
        prior = {word: chooser.uniform(0.1, 3) for word in words} if weighted else "answers"
        game = Game(guesses=words, prior=prior, mode=mode, max_guesses=limit)
        result = review(game, *random_game(chooser, game, min(limit, 4)), strategy)
        losses, luck = (sum(getattr(t, mark) for t in result.turns) for mark in ("loss", "luck"))
        assert len(result.turns) + result.still_expected == pytest.approx(
            result.par + losses - luck
        )
        assert min(turn.loss for turn in result.turns) >= 0
        assert result.bot[0].guess == result.turns[0].guess
        assert result.bot[-1].guess == result.answer
        outcomes.add(result.outcome)
    assert outcomes == {"won", "lost", "unfinished"}


def test_a_review_does_not_depend_on_the_threads(original):
    reviews = [
        review(original, ["soare", "drone", "fudge"], strategy="entropy", work=Work(threads))
        for threads in (1, 4)
    ]
    assert reviews[0] == reviews[1]


def test_equal_guesses_get_equal_marks():
    game = Game(guesses=[*ILLS, "gupfd", "dfpug"], answers=ILLS)
    for equals, loss in [(ILLS, 0.6), (["gupfd", "dfpug"], 0)]:
        turns = [review(game, [word], "krill").turns[0] for word in equals]
        assert {turn.loss for turn in turns} == {loss}


def test_a_search_cut_short_cannot_part_two_words_that_split_alike():
    class Careless(ExpectedScore):
        def rank(self, position, top, work, among=None):
            ranking = super().rank(position, top, work, among)
            rows = [replace(row, expected=row.expected + 0.1) for row in ranking.suggestions]
            return ranking if among is None else replace(ranking, suggestions=tuple(rows))

    game = Game(guesses=[*ILLS, "gupfd", "dfpug"], answers=ILLS)
    assert [review(game, [w], "krill", Careless()).loss for w in ("gupfd", "dfpug")] == [0, 0]


def test_giving_up_a_sure_win_is_flagged_and_valued_past_the_limit():
    game = Game(guesses=[*ILLS, "gupfd"], answers=ILLS, max_guesses=2)
    result = review(game, ["drill", "frill"], "krill")
    first, second = result.turns
    assert (first.gave_up_sure_win, second.gave_up_sure_win) == (True, False)
    assert (first.best_guess, first.best_risk, first.risk) == ("gupfd", 0, pytest.approx(3 / 5))
    assert first.expected > 2
    assert (result.outcome, result.still_expected) == ("lost", 2)


def test_a_quicker_gamble_has_no_negative_loss():
    weights = {"drill": 8, "frill": 1, "grill": 1}
    game = Game(guesses=[*weights, "gupfd"], prior=weights, max_guesses=2)
    turn = review(game, ["drill"], strategy=Optimal(loss_penalty=50)).turns[0]
    assert (turn.best_guess, turn.loss, turn.gave_up_sure_win) == ("gupfd", 0, True)


def test_the_summary_spoils_nothing_and_is_share_text():
    result = review_share(FUDGE, "salet drone fudge", strategy="entropy", prior="answers")
    assert parse_share(result.summary) == parse_share(FUDGE)
    words = set(re.findall("[a-z]+", result.summary.lower()))
    assert words == {"wordle", "skill", "and", "luck", "out", "of"}


def test_the_text_marks_what_was_not_proven(cli):
    text = cli.text("review", "salet", "drone", "--answer", "fudge", *QUICK)
    assert "Unfinished after 2 guesses. The answer is FUDGE." in text
    assert re.search(r"DRONE ybbbg +8 +DRONE +99 +0.000 +-0.1\d\d +~", text)
    assert "still expected" in text


def test_share_text_arrives_by_any_road(cli, monkeypatch, tmp_path):
    (tmp_path / "share.txt").write_text(FUDGE, "utf-16")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FUDGE.encode()), "ascii"))
    results = [
        cli.json("review", "salet", "drone", *more, *QUICK)
        for more in [
            ("fudge", FUDGE),
            ("fudge", "--share", FUDGE),
            ("fudge", "--share", tmp_path / "share.txt"),
            ("--answer", "fudge", "--share", "-"),
        ]
    ]
    assert results == [results[0]] * 4
    assert (results[0]["puzzle"], results[0]["date"]) == (1234, "2024-11-04")


def test_share_text_sets_what_the_options_leave_out(cli):
    hard = FUDGE.replace("3/6", "3/8*")
    settings = cli.json("review", "fudge", hard)["settings"]
    assert (settings["mode"], settings["max_guesses"]) == ("hard", 8)
    assert (settings["prior"], settings["date"]) == ("daily", "2024-11-04")
    settings = cli.json("review", "fudge", hard, "--mode", "normal", "--prior", "uniform")[
        "settings"
    ]
    assert (settings["mode"], settings["date"]) == ("normal", None)


def test_a_lost_game_is_reviewed_from_its_squares_without_the_answer(cli):
    result = cli.json("review", "salet", "drone", FUDGE[:-6].replace("3/6", "X/2"), *QUICK)
    assert (result["outcome"], result["answer"], result["bot"]) == ("lost", None, [])
    assert result["turns"][-1]["remaining"] == 8


def test_the_answer_alone_lists_the_words_of_each_row(cli, original):
    rows = cli.json("review", "--answer", "fudge", FUDGE, *QUICK)["rows"]
    for row in rows:
        fitting = [w for w in original.lists.guesses if rules.pattern(w, "fudge") == row["pattern"]]
        assert sorted(row["words"]) == fitting
    assert len(rows) == 3
    assert "DRIVE DANCE" in cli.text("review", "fudge", FUDGE, *QUICK)


def test_in_hard_mode_each_listed_word_stands_in_a_legal_game():
    chooser, narrowed = random.Random(0), 0
    for _ in range(20):
        game = Game(guesses=random_words(chooser, 150, 4, "abcdef"), mode="hard")
        words, answer = random_game(chooser, game, 3)
        patterns = [rules.pattern(word, answer) for word in words]
        fitting = [
            [w for w in game.lists.guesses if rules.pattern(w, answer) == p] for p in patterns
        ]
        legal = [
            played
            for played in itertools.product(*fitting)
            if not any(
                rules.objection("hard", played[later], played[earlier], patterns[earlier])
                for earlier, later in itertools.combinations(range(len(played)), 2)
            )
        ]
        share = "\n".join(map(as_squares, patterns))
        rows = review_share(share, answer=answer, guesses=game.lists.guesses, mode="hard").rows
        assert [set(row.words) for row in rows] == list(map(set, zip(*legal, strict=True)))
        narrowed += sum(len(row.words) for row in rows) < sum(map(len, fitting))
    assert narrowed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["salet", "guano"], "--prior uniform"),
        (["salxt", "fudge"], "Did you mean"),
        (["sale", "fudge"], "4 letters"),
        (["fudge", "salet", "--answer", "fudge"], "won with 'fudge'"),
        (["salet", "drone", "fudge", "--max-guesses", 2], "--max-guesses none"),
        (["salet", "crony", "fudge", "--mode", "hard"], "must hold E"),
        (["salet", "crane", "fudge", FUDGE], "Row 2 has the colours ybbbg"),
        (["salet", "fudge", FUDGE], "a word for each row: 3, not 2"),
        ([FUDGE], "give the answer alone"),
        (["fudge", "🟩🟩🟩🟩🟨\n🟩🟩🟩🟩🟩"], "No words give these squares"),
        (["fudge", "--share", "missing.txt"], "missing.txt"),
        ([], "nothing to review"),
    ],
)
def test_a_game_that_cannot_have_been_played_is_refused(cli, monkeypatch, arguments, cause):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    assert cause in cli.refusal("review", *arguments, *QUICK)


def test_a_word_that_the_list_lacks_is_marked_as_if_it_were_a_guess_and_no_answer():
    words, weights = ["gupfd", "frill"], dict(zip(ILLS, (1, 2, 3, 4, 5), strict=True))
    listed = review(Game(guesses=[*ILLS, "gupfd"], prior=weights), words)
    assert (
        review(Game(guesses=ILLS, prior=weights, allow_unlisted=True), words).turns == listed.turns
    )
    with pytest.raises(UnknownWordError, match="allow_unlisted"):
        review(Game(guesses=ILLS, prior=weights), words)
