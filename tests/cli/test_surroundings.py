"""The command line on a machine that runs short, in Windows's encodings, and with odd arguments."""

import io
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

SHARE = "Wordle 1,234 3/6\r\n\r\n⬛⬛⬛🟨⬛\r\n🟨⬛⬛⬛🟩\r\n🟩🟩🟩🟩🟩\r\n"
QUICK = ("--words", "original", "--strategy", "expected-score")


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solve --prior uniform --threads 1", "not enough memory"),
        ("solve stage=gbgbg --threads 1024", "cannot start another thread"),
    ],
)
def test_running_short_gets_a_message(arguments, cause):
    script = """if True:
        import pathlib, resource
        from bitsleft.cli import main
        from bitsleft.cli.commands import solve
        pages = int(pathlib.Path("/proc/self/statm").read_text().split()[0])
        room = pages * resource.getpagesize() + 100_000_000
        resource.setrlimit(resource.RLIMIT_AS, (room, room))
        main.main()
    """
    command = [sys.executable, "-c", script, *arguments.split()]
    child = subprocess.run(command, capture_output=True, text=True)
    assert (child.returncode, child.stderr.count("\n")) == (2, 1)
    assert cause in child.stderr


def test_so_does_a_thread_of_pythons_own_that_cannot_start(cli, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    assert "fewer with --threads" in cli.refusal("review", "crane", "slate", *QUICK, "--threads", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_share_text_comes_through_a_pipe_in_any_encoding(cli, monkeypatch, encoding):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SHARE.encode(encoding)), "cp1252"))
    assert cli.json("review", "--answer", "fudge")["puzzle"] == 1234


@pytest.mark.parametrize(("platform", "keys"), [("win32", "Ctrl-Z"), ("darwin", "Ctrl-D")])
def test_review_names_the_keys_that_end_a_paste(cli, monkeypatch, platform, keys):
    keyboard = io.TextIOWrapper(io.BytesIO())
    keyboard.isatty = lambda: True
    system = SimpleNamespace(platform=platform, stdin=keyboard)
    monkeypatch.setattr("bitsleft.cli.commands.review.sys", system)
    assert keys in cli("review").err


def test_squares_survive_an_old_code_page():
    command = [sys.executable, "-m", "bitsleft", "review", "salet", "fudge", *QUICK]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "🟩" * 5 in printed.decode()


@pytest.mark.parametrize(
    "arguments",
    [
        ("pattern", "a", "b", "{}"),
        ("{}",),
        ("suggest", "--{}"),
        ("suggest", "--top", "{}"),
        ("solve", "--first", "a", "--first", "{}"),
    ],
)
def test_an_escape_in_an_argument_is_shown_as_text(cli, arguments):
    outcome = cli(*(one.format("\x1b]0;title\x07") for one in arguments))
    assert outcome.status == 2
    assert "\x1b" not in outcome.err and "\x07" not in outcome.err


def test_an_option_given_twice_says_which_counts(cli):
    outcome = cli("solve", "stage=gbgbg", "--first", "shape", "--first=clomp", "--json")
    assert '"guess": "clomp"' in outcome.out
    assert outcome.err == "Note: --first was given 2 times, and only the last counts: 'clomp'.\n"
    assert "--words was given 2 times" in cli("lab", "prior", "--words=nyt", "--words=original").err


@pytest.mark.parametrize("effort", ["1e-320", "1e-9"])
def test_the_least_effort_still_gives_advice(cli, effort):
    assert cli.json("suggest", "stage=gbgbg", "--first", "aback", "--effort", effort)["suggestions"]
