"""Drills from the log, and the marks of answers to them."""

import datetime
import io

import pytest

from bitsleft import Game, InputError, log_game, mark_move, practise, review, rules
from bitsleft.history.stored import store
from bitsleft.player.comments import HABITS

FIRST = datetime.date(2026, 3, 1)
GAMES = [
    ("crane react moist swamp", "normal"),
    ("salet drone fudge", "normal"),
    ("salet batch catch hatch match", "hard"),
    ("crane crane pilot", "normal"),
]
CLASSIC = ("--prior", "answers")


@pytest.fixture
def game():
    for number, (words, mode) in enumerate(GAMES):
        log_game(words, date=FIRST + datetime.timedelta(number), mode=mode)
    log_game([], score=4, date=FIRST - datetime.timedelta(1))
    return Game()


@pytest.fixture
def typing(cli, monkeypatch):
    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return " ".join(cli.text(*arguments).split())

    return run


def test_the_costliest_turns_come_first_each_with_a_fresh_one(game):
    turns = [
        (turn.loss, words.split()[:number], turn.guess)
        for words, mode in GAMES
        for number, turn in enumerate(review(game.with_rules(mode, 6), words.split()).turns)
        if number
    ]
    drills = practise(game, top=3, seed=1).drills
    own = [(one.loss, [c.guess for c in one.clues], one.played) for one in drills if one.played]
    assert own == sorted(turns, key=lambda turn: -turn[0])[:3]
    assert len({one.clues for one in drills}) == len(drills) == 6
    for mine, fresh in zip(drills[::2], drills[1::2], strict=True):
        assert (fresh.played, fresh.habit, fresh.mode) == (None, mine.habit, mine.mode)
        assert fresh.clues[0].guess == mine.clues[0].guess
    assert drills == practise(game, top=3, seed=1).drills != practise(game, top=3, seed=2).drills


def test_a_fresh_position_punishes_its_habit(game):
    fresh = [one for one in practise(game, seed=3).drills if one.habit and not one.played]
    assert fresh
    for drill in fresh:
        position = drill.position(game)
        best = mark_move(position, position.words[0]).best_guess
        legal = game.lists.spell(position.legal)
        marks = (mark_move(position, word, best) for word in (*position.words, *legal[::-1]))
        assert drill.habit in HABITS
        assert any(drill.habit in one.habits and one.loss >= 0.05 for one in marks)


def test_a_mark_is_the_reviews(original):
    position = original.after("salet=bbbyb", "drone=ybbbg")
    turn = review(original, ["salet", "drone", "fudge"]).turns[2]
    move = mark_move(position, "FUDGE")
    assert (move.loss, move.best_guess, move.verdict) == (turn.loss, turn.best_guess, "poor")
    assert move.reason.startswith("WHIFF was the best choice")
    assert move == mark_move(position, "fudge", "whiff")
    assert [mark_move(position, word).verdict for word in ("whiff", "hijab")] == ["best"] * 2
    with pytest.raises(InputError, match="hard mode"):
        mark_move(original.with_rules("hard", 6).after("salet=bbbyb"), "moist")


def test_a_faultless_log_gets_fresh_positions_and_an_empty_one_a_way_out(cli):
    assert "log add" in cli.refusal("practise")
    log_game([], score=3, date=FIRST)
    assert "its words" in cli.refusal("practise")
    log_game("salet drone whiff fudge", date=FIRST + datetime.timedelta(1))
    drills = cli.json("practise", "--words", "original", "--top", 2)["drills"]
    assert [(one["played"], one["clues"][0]["guess"]) for one in drills] == [(None, "salet")] * 2


def test_the_terminal_marks_each_answer_and_survives_mistakes(game, typing):
    first = practise(game, seed=1).drills[0]
    best = mark_move(first.position(game), first.played).best_guess
    text = typing(["qqqqq", "", first.played, "skip", "quit"], "practise", *CLASSIC, "--seed", 1)
    assert "not on the list" in text
    loss = float(text.split("Not this one: it gives away ")[1][:4])
    assert loss == pytest.approx(first.loss, abs=0.02)
    assert f"{best.upper()} was the best choice" in text
    assert text.endswith("> quit You were right or close in 0 of 1 position.")
    assert "Right." in typing([best], "practise", *CLASSIC, "--seed", 1)


def test_play_goes_on_from_clues_with_a_word_that_fits_them(cli, typing):
    asked = ("play", "salet=bbbyb", "--words", "original", "--strategy", "entropy")
    for seed in range(5):
        answer = typing(["quit"], *asked, "--seed", seed).split("The answer is ")[1][:5].lower()
        assert rules.pattern("salet", answer) == "bbbyb"
    assert "Won in 2 guesses" in typing(["fudge"], *asked, "--answer", "fudge")
    assert "does not fit the clues" in cli.refusal(*asked, "--answer", "crane")
    assert "have won" in cli.refusal(*asked, "fudge=ggggg")
    text = typing(["fudge"], "play", "judge=bgggg,ggggg", "--boards", 2, "--answer", "fudge,judge")
    assert "2 guesses" in text


def test_play_hides_the_answer_of_a_past_day(cli, typing):
    assert "is not stored" in cli.refusal("play", "--date", FIRST)
    store({FIRST: "swamp"})
    assert "swamp" not in cli.refusal("play", "crane=bbybg", "--date", FIRST).lower()
    text = typing(["swamp"], "play", "--date", FIRST, "--strategy", "entropy")
    assert "Won in 1 guess" in text
