"""The notebook runs from top to bottom, and prints what it is stored with."""

import copy
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LECTURE = Path(__file__).parent.parent / "docs" / "lecture.ipynb"


def shown(cell):
    """A cell's outputs as words. Of a picture, only that there is one."""
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        if "image/png" in data:
            yield "a picture"
        elif "text/html" in data:
            yield re.sub(r"<style.*?</style>|<[^>]*>", " ", data["text/html"], flags=re.S).split()
        # A note such as that of a font cache being built depends on the machine.
        elif output.get("name") != "stderr":
            yield output.get("text") or data["text/plain"]


def test_the_lecture_prints_what_it_shows(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    stored = nbformat.read(LECTURE, as_version=4)
    run = copy.deepcopy(stored)
    NotebookClient(run, coalesce_streams=True, startup_timeout=300).execute(cwd=tmp_path)
    for before, after in zip(stored.cells, run.cells, strict=True):
        assert list(shown(after)) == list(shown(before)), before.source
