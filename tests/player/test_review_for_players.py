"""What a review says in words, and how it finds its day."""

import datetime
import random
import re

import pytest
from support.slow import random_words

from bitsleft import Game, Optimal, review, rules, suggest
from bitsleft.game.share import as_squares
from bitsleft.history.puzzles import puzzle_date, puzzle_number
from bitsleft.history.stored import store
from bitsleft.render.wording.review import describe
from bitsleft.words.sources import built_in

QUICK = ("--strategy", "expected-score")
TODAY = datetime.date(2026, 12, 25)
YESTERDAY = TODAY - datetime.timedelta(days=1)
NUMBER = puzzle_number(YESTERDAY)


@pytest.fixture
def past():
    others = [word for word in built_in("nyt").answers if word not in ("swamp", "fudge", "swami")]
    days = {puzzle_date(number): word for number, word in enumerate(others[:NUMBER])}
    store(days | {YESTERDAY: "swamp", TODAY: "fudge"})
    return days


@pytest.mark.parametrize(
    ("words", "answer", "habit", "said"),
    [
        (
            "salet least",
            "moody",
            "grey_letters",
            "LEAST retested A, E, L, S and T, known to be grey",
        ),
        ("salet mulch", "cloud", "ignored_yellow", "MULCH put L back in a place already ruled out"),
        ("salet night might", "wight", "one_by_one", "of the 5 words that fit ?IGHT"),
        ("fuzzy", "cloud", None, "FUZZY repeats Z, and typically leaves"),
        ("salet drone whiff fudge", "fudge", None, "FUDGE was the only word left."),
    ],
)
def test_a_turn_gets_its_reason(original, words, answer, habit, said):
    turn = review(original, words, answer, Optimal(0.2)).turns[-1]
    assert said in turn.comment
    assert habit is None or turn.habits[0] == habit


def test_a_used_answer_is_named_as_the_reason():
    store({puzzle_date(600): "judge"})
    game = Game.for_players(date=puzzle_date(700))
    turn = review(game, ["nudge", "judge"], "fudge", "expected-score").turns[1]
    assert turn.comment.startswith("JUDGE had been the answer before, on 2023-02-09, so ")
    assert turn.habits[0] == "used_answer"
    store({puzzle_date(n): word for n, word in enumerate(["fudge", "budge", "pudge"])})
    game = Game.for_players(date=puzzle_date(700))
    turn = review(game, ["nudge", "judge"], "fudge", "expected-score").turns[1]
    assert "as recently as 2023-02-09, so FUDGE was far likelier" in turn.comment


def test_every_review_explains_itself_and_adds_up_as_printed():
    chooser = random.Random(0)
    for _ in range(120):
        words = random_words(chooser, 40, 4, "abcdefg")
        game = Game(guesses=words, prior={word: chooser.random() ** 4 + 1e-6 for word in words})
        played, answer = chooser.sample(words, chooser.randint(1, 6)), chooser.choice(words)
        played = played[: played.index(answer) + 1] if answer in played else played
        result = review(game, played, answer, chooser.choice(["optimal", "entropy"]))
        for turn in result.turns:
            sentence = r" [^.]*(\.\d[^.]*)*\."
            assert re.fullmatch(rf"{turn.guess.upper()}{sentence}( Its?{sentence})*", turn.comment)
            assert turn.skill < 99 or not turn.habits
            assert turn.skill >= 90 or turn.best_guess.upper() in turn.comment
        costs = [turn.loss for turn in result.turns]
        skills = [turn.skill for turn in result.turns]
        assert result.weakest_turn == (skills.index(min(skills)) + 1 if min(skills) < 99 else None)

        page = describe(result)
        rows = [[thousandths(cell) for cell in row[4:6]] for row in page[3].rows]
        account = next(line.text for line in page[3:] if getattr(line, "text", "")[:4] == "Par ")
        par, cost, luck, *rest = map(thousandths, re.findall(r"\d+\.\d+", account))
        luck *= 1 if "good" in account else -1
        assert [cost, luck] == [sum(column) for column in zip(*rows, strict=True)]
        assert par + cost - luck == 1000 * len(played) + sum(rest)
        assert all(abs(row[0] - 1000 * c) < 1 for row, c in zip(rows, costs, strict=True))

        shown = result.printed
        total = shown.par + sum(shown.losses) - sum(shown.lucks) - shown.still_expected
        assert round(100 * total) == 100 * len(played)
        shared = re.findall(r"(?:kill|luck) (\d+)", result.summary)
        assert [*map(int, shared)] == [*skills, result.skill, result.luck_score]


def thousandths(text):
    return round(1000 * float(text))


def test_the_skimmed_opening_is_marked_as_the_full_advice_would():
    game = Game.for_players(date=datetime.date(2026, 3, 5))
    turn = review(game, ["crane"], "crane").turns[0]
    assert turn.expected == pytest.approx(
        suggest(game, first="crane").suggestions[0].expected, abs=0.003
    )
    assert turn.best_expected == pytest.approx(
        suggest(game, top=1).suggestions[0].expected, abs=0.005
    )


def test_yesterdays_game_is_marked_on_its_own_day(cli, past):
    words = ("review", "crane", "swami", "swamp", *QUICK)
    found, dated = cli.json(*words), cli.json(*words, "--date", YESTERDAY)
    assert (found["puzzle"], found["date"]) == (NUMBER, str(YESTERDAY))
    assert found["turns"] == dated["turns"] == cli.json(*words, "--puzzle", NUMBER)["turns"]
    assert f"SWAMP was the answer on {YESTERDAY}" in found["settings"]["notes"][0]
    assert cli.json(*words, "--date", TODAY)["settings"]["date"] == str(TODAY)
    assert review(Game.for_players(), "crane swamp", strategy="entropy").date == YESTERDAY
    squares = "⬛⬛🟩⬛⬛ 🟩🟩🟩🟩🟩"
    assert cli.json("review", "crane", "swamp", squares, *QUICK)["puzzle"] == NUMBER


def test_an_old_answer_may_be_todays_repeat(cli, past):
    found = cli.json("review", past[puzzle_date(5)], *QUICK)
    assert (found["date"], found["settings"]["date"]) == (None, str(TODAY))


def test_a_puzzle_supplies_its_answer(cli, past):
    lost = ("crane", "moist", "build", "flaky", "swami", "guava")
    found = cli.json("review", *lost, "--puzzle", NUMBER, *QUICK)
    assert (found["outcome"], found["answer"], found["settings"]["notes"]) == ("lost", "swamp", [])
    share = f"Wordle {NUMBER:,} 2/6 ⬛⬛🟩⬛⬛ 🟩🟩🟩🟩🟩"
    assert cli.json("review", share)["answer"] == "swamp"
    assert cli.json("review", share, "crane", *QUICK)["outcome"] == "won"
    assert "not both" in cli.refusal("review", "crane", "--puzzle", NUMBER, "--date", TODAY)


def test_todays_answer_is_never_given_away(cli, past):
    share = f"Wordle {NUMBER + 1:,} 2/6 ⬛⬛⬛⬛🟩 🟩🟩🟩🟩🟩"
    assert "needs a word for each row" in cli.refusal("review", share)
    assert "fudge" not in cli.text("review", "swami", "--puzzle", NUMBER + 1, *QUICK).lower()


@pytest.mark.parametrize(
    ("more", "outcome"),
    [
        (("--puzzle", NUMBER), "unfinished"),
        (("--date", YESTERDAY), "unfinished"),
        (("--puzzle", NUMBER, "--answer", "swami"), "won"),
        ((f"Wordle {NUMBER} 2/6 ⬛⬛🟩⬛⬛ 🟩🟩🟩🟩🟩",), "won"),
    ],
)
def test_a_word_that_contradicts_the_puzzle_is_questioned(cli, past, more, outcome):
    found = cli.json("review", "crane", "swami", *more, *QUICK)
    assert found["outcome"] == outcome
    assert "was SWAMP and not SWAMI. Is that the right day?" in found["settings"]["notes"][0]


def test_lost_rows_that_contradict_the_puzzle_are_questioned(cli, past):
    words = ("crane", "moist", "build", "flaky", "swami", "guava")
    rows = " ".join(as_squares(rules.pattern(word, "pizza")) for word in words)
    found = cli.json("review", *words, f"Wordle {NUMBER} X/6 {rows}", *QUICK)
    assert found["answer"] is None and "these colours" in found["settings"]["notes"][0]
