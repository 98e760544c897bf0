"""Word lists that are sent as files and then named by requests."""

import shutil
from pathlib import Path

import pytest

from bitsleft.errors import InputError
from bitsleft.files.storage import data_folder
from bitsleft.game.game import Game
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import parse
from bitsleft.service.requests import REQUESTS
from bitsleft.work import Work


def answer(route, body=b"", defaults=None, **parameters):
    request = REQUESTS[route]
    query = parse(request.query_type, parameters.items(), body)
    return request.answer(query, defaults or Defaults(), Work(1))


@pytest.mark.parametrize(
    "content", [b"words\nworld\nworry\n", b"Word;Count\r\nCRANE;3\r\nQQQQQ;1", "año\nuña".encode()]
)
def test_a_kept_list_is_the_game_of_its_file(content, tmp_path):
    (tmp_path / "own.txt").write_bytes(content)
    name, lists = answer("lists/add", content)["name"], Game(answers=tmp_path / "own.txt").lists
    advice = answer("suggest", list=name, strategy="entropy")
    assert sorted(one["word"] for one in advice["candidates"]) == [*lists.answers]
    assert advice["settings"]["guesses"] == len(lists.guesses)


def test_a_list_takes_the_place_of_the_servers_daily_prior():
    answer("lists/add", b"cat bat", name="own")
    found = answer("setup", defaults=Defaults({"prior": "daily"}), list="own")
    assert (found["settings"]["prior"], found["own_lists"]) == ("answers", ["own"])


@pytest.mark.parametrize(
    "name", ["../log.json", "..", ".", "", " ", "a/b", "c:\\d", "𠀀" * 60, "\0"]
)
def test_no_name_leads_out_of_the_folder_of_lists(name):
    kept = answer("lists/add", b"cat bat", name=name)["name"]
    assert [path.name for path in data_folder().iterdir()] == ["lists"]
    assert answer("setup", list=kept)["own_lists"] == [kept]
    for route, parameter in [("setup", "list"), ("lists/remove", "name")]:
        with pytest.raises(InputError, match="There is no list"):
            answer(route, **{parameter: f"../lists/{kept}"[:60]})
    assert answer("lists/remove", name=kept) == {"names": []}


def test_a_bad_file_leaves_the_list_of_its_name():
    answer("lists/add", b"cat bat", name="own")
    with pytest.raises(InputError, match="own, line 3"):
        answer("lists/add", b"cow\nsow\nhorse\npig", name="own")
    assert answer("setup", list="own")["alphabet"] == "abct"


@pytest.mark.parametrize(
    ("first", "second", "kept_as"),
    [
        ("a+b.txt", "a&b.txt", "a_b (2).txt"),
        ("own", "own", "own (2)"),
        ("own.txt", "OWN.txt", "OWN (2).txt"),
        ("x" * 60, "x" * 60, "x" * 56 + " (2)"),
    ],
)
def test_two_lists_of_one_name_are_both_kept(first, second, kept_as):
    name = answer("lists/add", b"cat bat", name=first)["name"]
    assert answer("lists/add", b"cow sow", name=second)["name"] == kept_as
    assert [answer("setup", list=one)["alphabet"] for one in (name, kept_as)] == ["abct", "cosw"]
    answer("lists/remove", name=name)
    assert answer("lists/add", b"SOW\nCOW", name=second)["name"] == kept_as
    assert answer("setup")["own_lists"] == [kept_as]


def test_a_list_that_a_release_stored_still_opens_and_keeps_its_name():
    shutil.copytree(Path(__file__).parents[1] / "samples" / "lists-v1", data_folder() / "lists")
    advice = answer("suggest", list="a_b.txt", strategy="entropy")
    words = {one["word"] for one in advice["candidates"]}
    assert words == {"words", "añejo", "árbol", "crane"}
    assert answer("lists/add", b"cat bat", name="a+b.txt")["name"] == "a_b (2).txt"
