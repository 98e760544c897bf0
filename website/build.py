"""Builds the site into a folder."""

import datetime
import json
import shutil
from pathlib import Path
from typing import Any

from bitsleft.errors import FileError
from bitsleft.files.storage import save
from bitsleft.history.stored import PastAnswers, stored_form
from website.assembly import FILES, SERVICE_WORKER, site_files
from website.openings import prepared_replies
from website.tools import ROOT, made_once, set_up

# The last place on Earth to begin a day.
_WESTMOST = datetime.timezone(datetime.timedelta(hours=-12))
# The Earth has up to three dates at once, and a site that is built daily serves a day longer.
_DAYS_PREPARED = 4


def build(folder: Path, answers: PastAnswers, now: datetime.datetime) -> PastAnswers:
    """Write the site, and return the answers that it has: those that are past everywhere."""
    _check_place(folder)
    earliest = now.astimezone(_WESTMOST).date()
    past = {day: word for day, word in sorted(answers.items()) if day < earliest}
    days = [earliest + datetime.timedelta(days=n) for n in range(_DAYS_PREPARED)]
    files = site_files(set_up(), past, _openings(days, past))
    shutil.rmtree(folder / FILES, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return past


def _check_place(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise FileError(f"{folder} is a file. Name a folder for the site.")
    script = folder / SERVICE_WORKER
    if script.exists() and b"bitsleft" in script.read_bytes():
        return
    if taken := [
        name for name in ("index.html", FILES, SERVICE_WORKER) if (folder / name).exists()
    ]:
        raise FileError(f"{folder} already holds {taken[0]}, of something else. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)


def _openings(days: list[datetime.date], past: PastAnswers) -> dict[str, dict[str, Any]]:
    def prepare(work: Path) -> None:
        history = work / "history.json"
        save(history, stored_form(past))
        (work / "replies.json").write_text(json.dumps(prepared_replies(days, history)))

    sources = [*sorted((ROOT / "src").rglob("*.[pt][yx]*")), *sorted((ROOT / "cpp").rglob("*.?pp"))]
    code = [path.read_bytes() for path in sources if path.suffix != ".pyc"]
    inputs = (days, past, code, Path(__file__).with_name("openings.py").read_bytes())
    replies: dict[str, dict[str, Any]] = json.loads(
        (made_once("openings", inputs, prepare) / "replies.json").read_text()
    )
    return replies
