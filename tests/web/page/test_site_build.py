"""What the build of the site writes, and what it refuses."""

import datetime
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.hosting import RELEASE

from website import build


def test_no_answer_is_shipped_while_its_day_lasts_anywhere(tmp_path, monkeypatch):
    shipped = []
    monkeypatch.setattr(build, "set_up", lambda: None)
    monkeypatch.setattr(build, "_openings", lambda days, past: (days, past))
    monkeypatch.setattr(build, "site_files", lambda _, *given: shipped.append(given) or {})
    answers = {datetime.date(2026, 3, day): "crane" for day in range(1, 9)}
    for now, last in [("05T11:59Z", 3), ("05T12:00Z", 4), ("06T01:59+14:00", 3)]:
        build.build(tmp_path, answers, datetime.datetime.fromisoformat(f"2026-03-{now}"))
        past, (days, behind_the_advice) = shipped.pop()
        assert max(past).day == max(behind_the_advice).day == days[0].day - 1 == last


def test_the_built_site_has_only_past_answers(site):
    release = json.loads(RELEASE.search((site / "index.html").read_text())[0])
    answers = json.loads(
        gzip.decompress((site / release["engine"]["answers"]["path"]).read_bytes())
    )
    assert max(answers) == release["lastAnswer"] < str(datetime.date.today())
    assert f"{max(answers)},{answers[max(answers)]}" in site.with_name("history.csv").read_text()


def test_it_credits_what_it_ships_and_names_no_folder_of_the_machine_that_built_it(site):
    (credits,) = site.glob("files/page-*/credits.txt")
    for name in ("Pyodide", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "SCOWL", "CC BY-SA"):
        assert name in credits.read_text("utf-8")
    for archive in [*site.glob("files/python-*"), *site.glob("files/bitsleft-*")]:
        assert bytes(build.ROOT) + b"/" not in gzip.decompress(archive.read_bytes())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine"], "already holds index.html"),
        (["mine/index.html"], "is a file"),
        (["new", "--history", "missing.csv"], "Cannot read missing.csv"),
        (["new", "--history", "mine/index.html"], "mine/index.html"),
        (["new", "--history", "past.csv", "--published", "nowhere"], "not both"),
        (["new", "--published", "nowhere"], "Cannot read the past answers of nowhere"),
    ],
)
def test_bad_arguments_get_one_message_and_change_nothing(tmp_path, arguments, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_text("Mine")
    command = [sys.executable, "-m", "website", *arguments]
    environment = {"PYTHONPATH": str(Path(build.__file__).parents[1])}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["mine", "index.html"]
