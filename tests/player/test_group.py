"""A group's table, and how it is worded."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitsleft.player.group.table import group
from bitsleft.render.notebook.markup import draw
from bitsleft.render.wording.group import describe


def chat(players):
    """From each player's scores as a string, with a dot for a puzzle that they skipped."""
    messages = [
        {"from": name, "text": f"Wordle {puzzle} {score}/6"}
        for name, scores in players.items()
        for puzzle, score in enumerate(scores)
        if score != "."
    ]
    return json.dumps({"messages": messages})


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def save(**players):
        path = tmp_path_factory.mktemp("chat") / "result.json"
        path.write_text(chat(players))
        return path

    return save


def slow_row(name, players):
    def guesses(player, puzzle):
        return int(players[player][puzzle].replace("X", "7"))

    own = [puzzle for puzzle, score in enumerate(players[name]) if score != "."]
    gains = []
    for puzzle in own:
        others = [guesses(p, puzzle) for p in players if p != name and players[p][puzzle] != "."]
        if others:
            gains.append(sum(others) / len(others) - guesses(name, puzzle))
    count = len(gains)
    advantage = sum(gains) / count if gains else None
    squares = sum((gain - advantage) ** 2 for gain in gains)
    return {
        "name": name,
        "games": len(own),
        "mean": sum(guesses(name, puzzle) for puzzle in own) / len(own),
        "lost": players[name].count("X"),
        "advantage": advantage,
        "standard_error": math.sqrt(squares / (count - 1) / count) if count > 1 else None,
        "compared": count,
    }


SCORES = st.text("...123456X", min_size=5, max_size=5).filter(lambda scores: scores.strip("."))


@given(st.dictionaries(st.sampled_from("abcde"), SCORES, min_size=1))
def test_the_table_is_the_slow_one(saved, players):
    rows = group(saved(**players)).to_dict()["players"]
    assert sorted(row["name"] for row in rows) == sorted(players)
    for row in rows:
        assert row == pytest.approx(slow_row(row["name"], players))
    order = [-9 if row["advantage"] is None else round(row["advantage"], 9) for row in rows]
    assert order == sorted(order, reverse=True)


def test_skipping_hard_days_does_not_pay(cli, saved):
    first, second = cli.json("group", saved(Foo="33..", Bar="226X"))["players"]
    assert (first["name"], first["mean"], first["lost"], first["advantage"]) == ("Bar", 4.25, 1, 1)
    assert (second["name"], second["mean"]) == ("Foo", 3)


@pytest.mark.parametrize(
    ("players", "clear", "verdict"),
    [
        ({"Foo": "33", "Bar": "44"}, False, "only 2 puzzles in common, so any lead is within"),
        ({"Foo": "3" * 12, "Bar": "45" * 6}, True, "Foo took 1.50 ± 0.15 fewer guesses a game"),
        ({"Foo": "3" * 12, "Bar": "25" * 6}, False, "than Bar. That is within chance."),
        ({"Foo": "34" * 6, "Bar": "43" * 6}, False, "are level"),
        ({"Foo": "2.", "Bar": ".3", "Baz": "66"}, False, "Foo and Bar have no puzzle in common"),
    ],
)
def test_a_lead_is_held_against_chance(cli, saved, players, clear, verdict):
    path = saved(**players)
    assert cli.json("group", path)["lead"]["beyond_chance"] is clear
    text = " ".join(cli.text("group", path).split())
    assert verdict in text
    assert ("more than chance" in text) is clear


def test_a_newcomers_lucky_game_is_not_a_lead(cli, saved):
    path = saved(Foo="3" * 12, Bar="25" * 6, Newcomer="1")
    table = group(path)
    assert table.players[0].name == "Newcomer"
    assert (table.lead.first, table.lead.second, table.lead.puzzles) == ("Foo", "Bar", 12)
    (mention,) = (line for line in cli.text("group", path).splitlines() if "Newcomer" in line)
    assert "too few to judge" in mention


def test_one_player_is_compared_with_nobody(cli, saved):
    path = saved(Foo="34")
    assert cli.json("group", path)["lead"] is None
    assert "nobody can be compared" in cli.text("group", path)


def test_names_stay_text(cli, saved):
    names = [
        "[red]Foo[/red] :fox:",
        "<img src=x>",
        "=1+1",
        "\x1b[2JBar\x9b",
        "👩\u200d🚀",
        "\ud800",
    ]
    path = saved(**dict.fromkeys(names, "3"))
    assert {row["name"] for row in cli.json("group", path)["players"]} == set(names)
    text = cli.text("group", path)
    assert all(name in text for name in (*names[:3], r"\x1b[2JBar\x9b", names[4], r"\ud800"))
    assert "\x1b" not in text
    assert "&lt;img src=x&gt;" in (page := draw(describe(group(path)))) and "<img" not in page


def test_a_missing_file_gets_one_message(cli, tmp_path):
    assert "Cannot read" in cli.refusal("group", tmp_path / "none.txt")
