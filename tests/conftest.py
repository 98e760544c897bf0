import datetime
import json
import os
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bitsleft.cli.main import run
from bitsleft.game.game import Game
from bitsleft.history import puzzles
from bitsleft.words import frequencies

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BITSLEFT_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("BITSLEFT_DATA", str(tmp_path_factory.mktemp("data")))
        # With no address `history update` refuses to run, so no test can reach the real game.
        patch.setenv("BITSLEFT_HISTORY_ADDRESS", "")
        patch.setenv("COLUMNS", "100")
        for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def one_day():
    """The prior `daily` changes with the date, so tests see the same one whenever they run."""

    class Date(datetime.date):
        @classmethod
        def today(cls):
            return datetime.date(2026, 12, 25)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(puzzles, "datetime", SimpleNamespace(**vars(datetime) | {"date": Date}))
        yield


@pytest.fixture(scope="session", autouse=True)
def frequencies_in_memory():
    """The tests make thousands of lists, and each new one would read its language's table again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frequencies, "_table", lru_cache(3)(frequencies._table))
        yield


@pytest.fixture(autouse=True)
def own_data(tmp_path, monkeypatch):
    """No test sees the user's stored history, or another test's."""
    monkeypatch.setenv("BITSLEFT_DATA", str(tmp_path / "data"))


@pytest.fixture(scope="session")
def reference():
    """The folder of other people's lists, optima, trees and past answers."""
    beside = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("BITSLEFT_REFERENCE") or beside)
    if not folder.is_dir():
        pytest.skip("no reference data: set BITSLEFT_REFERENCE to its folder")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where the reference data is required, a test of it that is skipped has failed."""
    report = yield
    required = os.environ.get("BITSLEFT_REQUIRE_REFERENCE")
    if required and report.skipped and "reference" in item.fixturenames:
        report.outcome = "failed"
        report.longrepr = f"Skipped, though the reference data is required: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def original():
    return Game("original")


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    """Writes `my_code.py` in a working folder that no other test sees."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path_importer_cache", {})
    yield (tmp_path / "my_code.py").write_text
    sys.modules.pop("my_code", None)


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class CommandLine:
    """Runs `bitsleft` in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments):
        self.capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *self.capsys.readouterr())

    def text(self, *arguments):
        outcome = self(*arguments)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def refusal(self, *arguments):
        """The one message that bad input gets."""
        outcome = self(*arguments)
        assert (outcome.status, outcome.out) == (2, "")
        assert outcome.err.count("Error:") == 1
        return outcome.err


@pytest.fixture
def cli(capsys):
    return CommandLine(capsys)
