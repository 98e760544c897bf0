"""One player's games, from a chat into the log."""

import pytest
from support.chats import android, share, summary

from bitsleft import log_from_chat, log_game, stored_log
from bitsleft.errors import ConflictError, InputError
from bitsleft.history.puzzles import puzzle_number

CHAT = android(
    ("Foo", share(100, 3).replace("3/6", "3/6*")),
    ("Bar", share(100, 2)),
    ("Bar", share(100, 5)),
    ("Foo", share(101, "X")),
    ("Foo", share(102, 6)),
    ("Foo", share(900_000, 2)),
)


@pytest.fixture
def saved(tmp_path):
    def save(chat):
        (tmp_path / "chat.txt").write_text(chat, encoding="utf-8")
        return tmp_path / "chat.txt"

    return save


def logged():
    return [(puzzle_number(one.date), one.score, one.won, one.mode) for one in stored_log().games]


def test_one_players_games_are_logged(cli, saved):
    change = cli.json("group", saved(CHAT), "--log", "fOO")
    assert logged() == [(100, 3, True, "hard"), (101, 6, False, "normal"), (102, 6, True, "normal")]
    assert (change["added"], len(change["notes"])) == (3, 1)
    assert "still to come: 1" in cli.text("group", saved(CHAT), "--log", "Foo")
    assert len(logged()) == 3


def test_another_game_is_replaced_only_on_request(cli, saved):
    log_game(["crane"], "crane", puzzle=101)
    with pytest.raises(ConflictError):
        log_from_chat(saved(CHAT), "Foo")
    assert logged() == [(101, 1, True, "normal")]
    assert cli.json("group", saved(CHAT), "--log", "Foo", "--replace")["replaced"] == 1
    assert "--replace does not apply" in cli.refusal("group", saved(CHAT), "--replace")


def test_a_name_must_be_that_of_one_player(saved):
    path = saved(CHAT + android(("FOO", share(100, 1))))
    for typed, choice in (("Baz", "'Bar', 'FOO', 'Foo'"), ("foo", "'FOO', 'Foo'")):
        with pytest.raises(InputError, match=f"Choose from {choice}"):
            log_from_chat(path, typed)
    assert log_from_chat(path, "FOO").added == 1


def test_games_that_only_a_summary_has_are_left_out(saved):
    chat = f"Foo — 08:14\n{share(100, 3)}\n" + summary("8:00", 1, "👑 4/6: @Foo @Bar")
    assert "no puzzle number: 1" in " ".join(log_from_chat(saved(chat), "Foo").notes)
    assert logged() == [(100, 3, True, "normal")]
    with pytest.raises(InputError, match="Bar has no game that can be logged"):
        log_from_chat(saved(chat), "Bar")
