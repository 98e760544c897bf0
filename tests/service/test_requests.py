"""The page's requests, with no server. tests/web has their JSON beside the commands'."""

import json
import subprocess
import sys
from urllib.parse import parse_qsl

import pytest

from bitsleft.errors import InputError
from bitsleft.service.defaults import Defaults
from bitsleft.service.queries import ExplainQuery, SuggestQuery, parse
from bitsleft.service.refusals import refusal_of
from bitsleft.service.requests import REQUESTS
from bitsleft.strategies.greedy import Entropy
from bitsleft.work import Work

FEW = {"guesses": ("drill", "frill", "grill", "fudge")}


def answer(name, text, defaults=None):
    request = REQUESTS[name]
    query = parse(request.query_type, parse_qsl(text, keep_blank_values=True))
    return request.answer(query, defaults or Defaults(FEW), Work(1))


@pytest.mark.parametrize("name", REQUESTS)
def test_each_request_gives_plain_json(name):
    found = answer(name, "word=drill" if name in ("explain", "review", "opener") else "")
    assert found
    assert json.loads(json.dumps(found)) == found


def test_no_web_framework_is_loaded():
    code = "import sys, bitsleft.service.requests, bitsleft.service.refusals; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"fastapi", "pydantic", "starlette", "click", "rich"} & set(loaded)


def test_a_query_holds_what_was_said_and_no_more():
    pairs = parse_qsl("clue=a&max-guesses=none&clue=b&top=1&top=2&loss_penalty=0&allow-unlisted=on")
    assert parse(SuggestQuery, pairs) == SuggestQuery(
        clue=("a", "b"),
        top=2,
        allow_unlisted=True,
        game={"max_guesses": None},
        strategy_options={"loss_penalty": 0},
    )


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([], "word: this request needs one"),
        ([("word", "x" * 61)], "at most 60"),
        ([("word", "drill"), ("encoding", "utf-8")], "may not name a file"),
        ([("word", "drill"), ("game", "x")], "no parameter 'game'"),
    ],
)
def test_a_malformed_query_is_refused(pairs, cause):
    with pytest.raises(InputError, match=cause):
        parse(ExplainQuery, pairs)


def test_a_refusal_names_an_option_as_an_address_does():
    with pytest.raises(InputError) as refused:
        answer("suggest", "clue=drill=bgggg&max-guesses=1")
    assert refusal_of(refused.value).error.endswith("Play on with “max-guesses=none”.")


@pytest.mark.parametrize(
    ("strategy", "boards", "one", "several"),
    [
        (None, 2, "optimal", "expected-score"),
        (Entropy(), 1, "entropy", "expected-score"),
        (Entropy(), 2, "entropy", "entropy"),
    ],
)
def test_the_strategy_follows_the_number_of_boards(strategy, boards, one, several):
    defaults = Defaults(FEW, strategy, boards)
    for name in ("setup", "suggest"):
        assert answer(name, "boards=1", defaults)["strategy"] == one
        assert answer(name, "boards=3", defaults)["strategy"] == several
