"""scripts/check-javascript, on a copy of the page with one new file."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TOP = Path(__file__).parents[2]
COPIED = ("scripts", "src/bitsleft/web/page", "website")
RIGHT = """\
// @ts-check
/** @import { Replies } from "replies" */
import { h } from "../core/dom.js";

/** @param {Replies["explain"]} reply */
export const title = (reply) => h("h2", reply.word.toUpperCase());
"""

pytestmark = pytest.mark.skipif(
    not (TOP / "node_modules" / "installed").exists(), reason="needs npm"
)


@pytest.mark.parametrize(
    ("place", "text", "complaint"),
    [
        ("website/page/tab", RIGHT, None),
        ("website/page/tab", RIGHT.replace("reply.word", "reply.bits"), "on type 'number'"),
        ("src/bitsleft/web/page/parts", RIGHT.replace("// @ts-check\n", ""), "must begin with"),
        ("tests", "export const same = (a, b) => a == b;\n", "noDoubleEquals"),
    ],
    ids=["right", "type", "unmarked", "lint"],
)
def test_a_new_file_passes_only_if_it_is_right(tmp_path, place, text, complaint):
    for folder in COPIED:
        shutil.copytree(TOP / folder, tmp_path / folder)
    for file in TOP.glob("*.json"):
        shutil.copy(file, tmp_path)
    (tmp_path / "node_modules").symlink_to(TOP / "node_modules")
    (tmp_path / "tests").mkdir()
    (tmp_path / place / "new.js").write_text(text)
    command = [tmp_path / "scripts" / "check-javascript", sys.executable]
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == bool(complaint), done.stdout + done.stderr
    assert (complaint or "") in done.stdout + done.stderr
