import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bitsleft import Game
from bitsleft.cli.main import group
from bitsleft.core.native import VECTOR_PATH

QUICK = ["--strategy", "expected-score"]


def test_pattern(cli):
    assert cli.text("pattern", "SPEED", "abide") == "bbyby\n"
    assert cli.json("pattern", "12", "21") == {"pattern": "yy"}


def test_suggest_gives_the_fields_that_scripts_use(cli):
    advice = cli.json("suggest", "crane=bbybg", "--words", "original", "--top", "3", *QUICK)
    assert advice["remaining"] == len(advice["candidates"]) > 3
    assert len(advice["suggestions"]) == 3
    assert {"word", "bits", "chance", "expected", "risk"} <= set(advice["suggestions"][0])
    assert (advice["proven"], advice["mean_lower_bound"]) == (False, None)
    assert {"words": "original", "prior": "answers"}.items() <= advice["settings"].items()


def test_suggest_shows_the_board_and_what_is_left(cli):
    text = cli.text("suggest", "stage", "GBGBG", "--prior", "answers", *QUICK)
    assert text.startswith("STAGE gbgbg\n\n15 words left: 3.91 bits, like 15.0 equally likely")
    assert "Lists nyt, prior answers, normal mode" in text


def test_a_won_game_is_told_so(cli):
    assert "Solved in 1 guess." in cli.text("suggest", "crane=ggggg")


def test_explain_simulate_and_openers(cli):
    lists = ["--words", "original"]
    assert len(cli.json("explain", "crane", *lists)["buckets"]) == 142
    assert "132 more buckets" in cli.text("explain", "crane", *lists)
    sample = cli.json("simulate", *lists, "--games", "20", "--seed", "1", "--first", "crane")
    assert sample["games"] == sum(sample["histogram"].values()) == 20
    assert "SOARE   5.8860" in cli.text("openers", *lists)


def test_results_do_not_depend_on_threads(cli):
    arguments = ["suggest", "mamma=bbbbb", "--strategy", "lookahead", "--breadth", "4"]
    assert cli.json(*arguments, "--threads", "1") == cli.json(*arguments, "--threads", "3")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("suggest crane=bbybq", "not a colour"),
        ("suggest cran=bbyb", "has 4 letters"),
        ("suggest cecum=gbybb candy=gbbbb --mode hard", "two Cs"),
        ("suggest rigor=ygggg", "rigor=bgggg"),
        ("suggest crane=bbbbb --max-guesses 1", "--max-guesses none"),
        ("suggest --max-guesses many", "--max-guesses"),
        ("suggest --guesses missing.txt", "Cannot read missing.txt"),
        ("suggest --top 0", "--top"),
        ("suggest --threads 0", "Threads"),
        ("suggest --date soon", "not a date"),
        ("suggest --strategy entropy --breadth 3", "does not apply"),
        ("suggest crane=bbybg --first xxxxx", "not on the list"),
        ("explain \x1b[2Ja", "other than letters"),
        ("simulate --seed 3", "without --games"),
        ("pattern cat crane", "one length"),
        ("suggest crane=bbybg,bbbbb", "--boards 2"),
        ("suggest crane -y--g", "crane=-y--g"),
        ("suggest crane=ggggg --first slate", "was won"),
        ("suggest --encoding cp1252", "no file is read"),
        ("review salet=bbbyb", "without its colours"),
        ("sugest", "No such command"),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, cause):
    message = cli.refusal(*arguments.split())
    assert cause in message
    assert "\x1b" not in message


def test_simulate_refuses_a_prior_that_leaves_out_an_answer(cli, tmp_path):
    (tmp_path / "weights.csv").write_text("crane,1\nslate,2\n")
    assert "leaves out 2,307" in cli.refusal("simulate", "--prior", tmp_path / "weights.csv")


@pytest.mark.parametrize(
    ("command", "read", "written"),
    [("solve", "--answers", "--tree"), ("openers", "--prior", "--csv")],
)
def test_an_output_never_replaces_an_input(cli, tmp_path, command, read, written):
    (tmp_path / "same.csv").write_text("crane,1\nslate,2\n")
    (tmp_path / "link.csv").symlink_to(tmp_path / "same.csv")
    message = cli.refusal(command, read, tmp_path / "same.csv", written, tmp_path / "link.csv")
    assert f"{written} would overwrite the file of {read}" in message
    assert (tmp_path / "same.csv").read_text() == "crane,1\nslate,2\n"


def test_turkish_capitals_read_back_as_the_same_word(cli, tmp_path):
    (tmp_path / "words.txt").write_text("karin\nkarın\n")
    options = ["--guesses", tmp_path / "words.txt", "--language", "tr"]
    for shown, word in [("KARİN", "karin"), ("KARIN", "karın")]:
        assert cli.json("explain", shown, *options)["word"] == word
        assert cli.text("explain", word, *options).startswith(shown)
    assert "KARİN" in Game(guesses=["karin"], language="tr").start._repr_html_()
    assert "KARIN" in Game(guesses=["karin"]).start._repr_html_()


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_output_that_cannot_be_written(form):
    def run_into(file):
        command = [sys.executable, "-m", "bitsleft", "explain", "crane", "--words", "original"]
        child = subprocess.run([*command, *form], stdout=file, stderr=subprocess.PIPE, text=True)
        return child.returncode, child.stderr

    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed_pipe:
        assert run_into(closed_pipe) == (141, "")
    with Path("/dev/full").open("w") as full_disk:
        assert run_into(full_disk) == (2, "Error: The output: No space left on device.\n")


def test_the_version_names_the_vector_path(cli):
    assert f"({VECTOR_PATH} vectors)" in cli.text("--version")


@pytest.mark.parametrize("name", group.list_commands(None))
def test_each_command_has_help(cli, name):
    assert cli.text(name, "--help").startswith(f"Usage: bitsleft {name}")


def test_json_advice_loads_nothing_slow_once_the_prior_is_cached():
    script = (
        "import sys; from bitsleft.cli.main import run; "
        "run('suggest crane=bbybg --strategy expected-score --json'.split()); "
        "print(*sys.modules, file=sys.stderr)"
    )
    for _ in range(2):
        child = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert json.loads(child.stdout)["suggestions"]
    assert not {"rich", "msgpack", "matplotlib", "fastapi", "sqlite3"} & set(child.stderr.split())


def test_ctrl_c_ends_long_work_with_status_130():
    # The work would take many hours. Once it runs on its threads, the child says so and waits in
    # its progress bar, since Python can lose a Ctrl-C that comes in the middle of an import.
    script = """if True:
        import signal, sys, threading, time
        from bitsleft.cli import main, output
        def wait(bar, label, *_):
            if label == "Valuing openers" and threading.active_count() > 1:
                print("waiting", flush=True)
                while True:
                    time.sleep(0.01)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        output.ProgressBar.__call__ = wait
        main.main()"""
    arguments = ["openers", "--by", "simulated", "--all", "--strategy", "lookahead", "--threads=2"]
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        try:
            assert child.stdout.readline() == "waiting\n"
            child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=300)[1]
        finally:
            child.kill()
    assert child.returncode == 130
    assert "Traceback" not in errors
