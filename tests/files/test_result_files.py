import os
import shutil
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bitsleft import Curve, Game, openers, save_tree, simulate, solve
from bitsleft.errors import FileError
from bitsleft.files import storage
from bitsleft.files.result_files import ResultFile
from bitsleft.history.stored import stored_path
from bitsleft.player.log.stored import log_path

WORDS = ["batch", "catch", "crane", "hatch", "hoist", "latch", "match", "moist", "swamp", "track"]
GAME = ("--guesses", "words.txt")
SAMPLES = Path(__file__).parents[1] / "samples"
ANYTHING = ResultFile("anything", lambda _: True)
WRITERS = [
    (("simulate", *GAME, "--csv"), "out.csv"),
    (("simulate", *GAME, "--boards", "2", "--games", "3", "--csv"), "out.csv"),
    (("backtest", *GAME, "--prior", "uniform", "--history", "days.csv", "--csv"), "out.csv"),
    (("openers", *GAME, "--csv"), "out.csv"),
    *((("solve", *GAME, "--tree"), f"out.{ending}") for ending in ("json", "csv", "tree", "dot")),
    (("solve", *GAME, "--certificate"), "out.cert"),
    (("solve", *GAME, "--journal"), "out.db"),
    (("lab", "fit", *GAME, "--save"), "out.json"),
    *((("explain", "crane", *GAME, "--plot"), f"out.{kind}") for kind in ("png", "svg", "pdf")),
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("\n".join(WORDS))
    Path("days.csv").write_text("2021-06-19,crane\n2021-06-20,moist\n")


@posix
@pytest.mark.parametrize(("command", "name"), WRITERS)
def test_each_option_replaces_its_own_result_and_nothing_else(cli, command, name):
    if "--plot" in command:
        pytest.importorskip("matplotlib")
    path = Path(name)
    path.write_text("my notes\n")
    assert name in cli.refusal(*command, name)
    assert path.read_text() == "my notes\n"

    path.unlink()
    storage.data_folder().mkdir()
    path.symlink_to(log_path())
    assert "keeps its own data" in cli.refusal(*command, name)
    assert not log_path().exists()

    path.unlink()
    path.touch(0o600)
    cli.text(*command, name)
    cli.text(*command, name)
    assert path.stat().st_size
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "content",
    [
        "crane\n",
        "crane,hoist,moist\n",
        "crane\nhoist\nmoist\n",
        "crane,moist,batch\ncrane,track,swamp\n",
        "date,guesses,answer,mode\n2021-06-19,moist crane,crane,normal\n",
        "answer,guesses,lost,path,remark\ncrane,1,False,crane,lucky\n",
        "answer,guesses,lost,path\ncrane,1,False,crane\nThe best run so far\n",
        "word,value,mean,bits\ncrane,1,,1\n",
    ],
)
def test_a_file_that_only_looks_like_a_result_is_kept(content):
    (path := Path("mine.csv")).write_text(content)
    game = Game(guesses=WORDS)
    with pytest.raises(FileError, match="another name, or delete it"):
        simulate(game).save_csv(path)
    with pytest.raises(FileError, match="another name, or delete it"):
        save_tree(solve(game).tree, game, path)
    assert path.read_text() == content


def test_a_tree_replaces_that_of_another_position_and_its_own_single_game(cli):
    cli.text("solve", *GAME, "--tree", "tree.csv")
    for _ in range(2):
        cli.text("solve", *GAME, "hoist=bgggg", "--tree", "tree.csv")
    assert Path("tree.csv").read_text() == "moist\n"


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_somebody_elses_figure_is_kept(cli, kind):
    pytest.importorskip("matplotlib.figure").Figure((8, 5)).savefig(f"mine.{kind}")
    assert "not a picture that" in cli.refusal("explain", "crane", "--plot", f"mine.{kind}")


def test_results_of_an_earlier_release_are_replaced_by_their_own_kind_alone(cli):
    for name in ("tree-v1.json", "curve-v1.json", "certificate-v1.cert", "journal-v1.db"):
        shutil.copyfile(SAMPLES / name, name)
    with pytest.raises(FileError, match="not an earlier curve"):
        Curve().save("tree-v1.json")
    assert "not an earlier" in cli.refusal("solve", *GAME, "--certificate", "journal-v1.db")
    cli.text("solve", *GAME, "--tree", "tree-v1.json", "--certificate", "certificate-v1.cert")
    Curve(2, 3).save("curve-v1.json")
    assert Curve.load("curve-v1.json") == Curve(2, 3)


def test_the_check_comes_before_the_work_and_again_after_it(cli):
    Path("bot.py").write_text(
        "def play(position):\n"
        "    with open('out.csv', 'a') as file:\n"
        "        file.write('written meanwhile')\n"
        "    return position.words[0]\n"
    )
    command = ("simulate", *GAME, "--strategy", "bot.py:play", "--csv", "out.csv")
    assert "left as it is" in cli.refusal(*command)
    written = Path("out.csv").read_text()
    assert written.startswith("written meanwhile")
    assert "left as it is" in cli.refusal(*command)
    assert Path("out.csv").read_text() == written


@posix
@pytest.mark.parametrize("default", [False, True])
def test_stored_data_is_refused_by_any_spelling(tmp_path, monkeypatch, default):
    monkeypatch.setattr(storage, "default_data_folder", lambda: tmp_path / "usual")
    data = storage.default_data_folder() if default else storage.data_folder()
    (data / "lists").mkdir(parents=True)
    for name in (log_path().name, "lists/mine.txt"):
        (data / name).write_text("[]")
    Path("hard").hardlink_to(data / log_path().name)
    Path("hard-list").hardlink_to(data / "lists/mine.txt")
    Path("soft").symlink_to(data)
    history = stored_path().name
    inside = (history, history.upper(), f"{history}.lock", "lists/new", f"lists/../{history}")
    for path in ("hard", "hard-list", *(f"soft/{name}" for name in inside)):
        with pytest.raises(FileError, match="keeps its own data"):
            ANYTHING.save(path, "new")
    ANYTHING.save(data / "games.csv", "new")
    assert (data / "games.csv").read_text() == "new"


@posix
def test_a_command_does_not_write_what_it_reads_or_write_one_file_twice(cli):
    openers(Game(guesses=WORDS)).save_csv("ranked.csv")
    Path("linked.csv").hardlink_to("ranked.csv")
    assert "of --guesses" in cli.refusal(
        "openers", "--guesses", "ranked.csv", "--csv", "linked.csv"
    )
    Path("bot.py").write_text("def play(position): return position.words[0]")
    assert "of --against" in cli.refusal("simulate", "--against", "bot.py:play", "--csv", "bot.py")
    with pytest.raises(FileError, match="would overwrite"):
        solve(Game(guesses=WORDS), journal="both", certificate="./both")
    assert not Path("both").exists()


@posix
def test_the_log_keeps_its_mode_and_its_draft_is_no_more_readable(cli, monkeypatch):
    cli.text("log", "add", "crane", "--date", "2021-06-19")
    log_path().chmod(0o640)
    modes = []
    monkeypatch.setattr(os, "fsync", lambda draft: modes.append(os.fstat(draft).st_mode))
    cli.text("log", "add", "moist", "--date", "2021-06-20")
    assert {*map(stat.S_IMODE, [log_path().stat().st_mode, *modes])} == {0o640}


@posix
def test_a_link_stays_a_link_and_a_read_only_file_is_kept():
    Curve().save("curve.json")
    Path("link.json").symlink_to("curve.json")
    Curve(2, 3).save("link.json")
    assert Path("link.json").is_symlink()
    Path("curve.json").chmod(0o444)
    with pytest.raises(FileError, match="read-only"):
        Curve(4, 5).save("link.json")
    assert Curve.load("curve.json") == Curve(2, 3)


@posix
def test_a_pipe_and_a_device_are_written_to_as_they_are(cli):
    os.mkfifo(pipe := Path("pipe"))
    assert "pipe or a device" in cli.refusal("solve", *GAME, "--journal", pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    cli.text("openers", *GAME, "--csv", pipe)
    reader.join()
    assert received[0].startswith("word,value,mean,bits\n")
    assert pipe.is_fifo()
    assert storage.is_stream(os.devnull)


@posix
def test_standard_output_that_goes_to_a_file_is_added_to():
    (out := Path("out.txt")).write_text("before\n")
    with out.open("a") as file:
        command = ["openers", *GAME, "--top", "1", "--json", "--csv", "/dev/stdout"]
        subprocess.run([sys.executable, "-m", "bitsleft", *command], stdout=file, check=True)
    before, header, _, result = out.read_text().splitlines()
    assert (before, header, result[0]) == ("before", "word,value,mean,bits", "{")


@pytest.mark.parametrize("name", ["x" * 5000, "a\0b", ".", "nowhere/out", "words.txt/out"])
def test_what_is_no_place_for_a_file_gets_a_message(name):
    with pytest.raises(FileError, match="Cannot write"):
        ANYTHING.check(name)
