"""The log of games: keeping them, and reading them from files."""

import datetime
import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLES

from bitsleft import FileError, InputError, import_log, log_game, stored_log
from bitsleft.files.text_files import TextFile
from bitsleft.history.stored import store, stored_path
from bitsleft.player.log.log_files import read_log
from bitsleft.player.log.stored import log_path

SAMPLE, FIRST_SAMPLE = SAMPLES / "log-v2.json", SAMPLES / "log-v1.json"
*GAMES, SCORE_ALONE, NO_ANSWER = json.loads(SAMPLE.read_text())["games"]
TRAP = "batch catch hatch latch match patch"
CLEAN = f"""date,guesses,answer,mode
2026-03-01,crane moist swamp,swamp,normal
2026-03-02,{TRAP},watch,hard
"""


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "games.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def games(cli):
    return cli.json("log", "show")["games"]


@pytest.mark.parametrize(
    ("sample", "held"), [(FIRST_SAMPLE, GAMES), (SAMPLE, [*GAMES, SCORE_ALONE, NO_ANSWER])]
)
def test_every_version_stays_readable_and_is_rewritten_only_by_a_change(cli, sample, held):
    log_path().parent.mkdir()
    shutil.copy(sample, log_path())
    assert games(cli) == held
    assert log_path().read_text() == sample.read_text()
    cli.json("log", "add", "fudge", "--puzzle", 5)
    stored = json.loads(log_path().read_text())
    assert (stored["version"], stored["games"][1:]) == (2, held)


def test_add_show_and_remove(cli):
    assert "no games" in cli.text("log", "show")
    assert "Logged puzzle 1,716" in cli.text("log", "add", "Crane,MOIST", "swamp", "--puzzle", 1716)
    cli.json(
        "log", "add", *TRAP.split(), "--answer", "watch", "--date", "2026-03-02", "--mode", "hard"
    )
    assert games(cli) == GAMES
    assert "X/6*" in cli.text("log", "show")
    assert cli.json("log", "add", "crane moist swamp", "--puzzle", 1716)["added"] == 0
    assert "--replace" in cli.refusal("log", "add", "swamp", "--puzzle", 1716)
    assert cli.json("log", "add", "swamp", "--puzzle", 1716, "--replace")["replaced"] == 1
    assert cli.json("log", "remove", "--puzzle", 1716)["games"] == GAMES[1:] == games(cli)
    assert "no game on 2026-03-01" in cli.refusal("log", "remove", "--date", "2026-03-01")
    assert "--date" in cli.refusal("log", "remove")


def test_past_answers_fill_in_and_question():
    day, today = datetime.date(2026, 12, 20), datetime.date(2026, 12, 25)
    store({day: "watch", today: "watch"} | {datetime.date(2026, 12, 1): "swamp"})
    assert log_game("crane swamp").game.date == datetime.date(2026, 12, 1)
    assert log_game("fudge").game.date == today
    assert log_game(TRAP, date=day).game.answer == "watch"
    assert log_game(TRAP, date=today, won=False, replace=True).game.answer is None
    with pytest.raises(InputError, match="goes on after its answer, WATCH"):
        log_game("crane watch close", date=day)
    with pytest.raises(InputError, match="not over: it has neither the answer, WATCH"):
        log_game("crane fudge", date=day, replace=True)
    assert "was WATCH and not FUDGE" in log_game("fudge", date=day, won=True, replace=True).notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("crane qqqqq", "not on the list"),
        ("crane --answer swamp", "not over"),
        ("swamp crane --answer swamp", "goes on after"),
        (f"{TRAP} watch", "this has 7"),
        ("swami crane swamp --mode hard", "letter 1 must be S"),
        ("swamp --date 2027-01-01", "still to come"),
        ("swamp --date 2020-01-01", "no puzzle on"),
        (TRAP, "with --won or --lost"),
        (f"{TRAP} --won --lost", "--lost does not apply"),
        (f"{TRAP} --won --answer watch", "said to be won"),
        (f"{TRAP} --lost --answer patch", "said to be lost"),
        ("crane swamp --lost", "not over"),
        ("crane swamp --score 3", "score is 3/6"),
        ("--score 7", "--score is 1 to 6"),
        ("--score 3 --lost", "not over"),
        ("--won", "no game to log"),
        ("swamp --puzzle -1", "no puzzle"),
        ("swamp --puzzle 1 --date 2026-01-01", "not both"),
    ],
)
def test_what_is_no_game_is_refused(cli, arguments, cause):
    assert cause in cli.refusal("log", "add", *arguments.split())
    assert not log_path().exists()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.upper().replace("\n", "\r\n").encode("utf-16"),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("2026-03-01", "46082").replace("2026-03-02", "46083"),
        CLEAN.partition("\n")[2],
        f"Date,What I played,Score\n2026-03-01,crane moist swamp,3\n2026-03-02,{TRAP} watch,X*",
        CLEAN.replace("mode", "mode,dad,completed").replace("al\n", "al,fail,yes\n"),
        CLEAN.replace("mode", "mode,notes").replace("hard", "hard,Owl got Wordle 1700 3/6"),
        CLEAN.replace("\n", ",false\n").replace("false", "helped", 1),
        "My games,,,\n" + CLEAN + ",,,\n2026-03-03,,,\n",
        f'Mode,Answer,Guesses,Date,Mood\n,,"crane, moist, swamp",1 March 2026,ok\n'
        f"hard,watch,{TRAP},2 Mar 2026,sad",
        "puzzle,guess 1,guess 2,guess 3,guess 4,guess 5,guess 6,answer,hard mode\n"
        f"1716,crane,moist,swamp,,,,swamp,FALSE\n1717,{TRAP.replace(' ', ',')},watch,TRUE",
        f"1716 crane moist swamp\n1717 {TRAP} watch hard",
        f"Wordle diary\n\n#1716: CRANE, MOIST, SWAMP  # easy one\n"
        f"#1717: {TRAP} (answer: watch, hard mode)",
        f"Wordle 1,716 3/6 crane → moist → swamp (phew)\n⬛🟩\n"
        f"Wordle 1.717 X/6* {TRAP}, answer was watch",
        f"- March 1, 2026 - crane > moist > swamp\n- 2026-03-02 #1717 {TRAP} lost watch hard",
        FIRST_SAMPLE.read_text(),
        FIRST_SAMPLE.read_text().replace('"swamp"]', '"SWAMP"]'),
        json.dumps({"games": GAMES}),
        "Date,Starter,2nd guess,Words,Correct word,Hard mode?,Guesses\n"
        "2026-03-01,crane,moist,swamp,swamp,no,3\n"
        "2026-03-02,batch,catch,hatch latch match patch,watch,yes,X\n"
        "2026-03-03,n/a,,,fizzy,,\nAverage,,,,,,4.5",
        f"1716 crane moist swamp 3 (that was hard, nearly lost)\n1717 x {TRAP} watch (hard)\n"
        "1718 missed",
    ],
)
def test_files_as_people_keep_them(cli, file, content):
    assert cli.json("log", "import", file(content))["added"] == 2
    assert games(cli) == GAMES
    again = cli.json("log", "import", file(content))
    assert (again["added"], again["games"]) == (0, 2)


@pytest.mark.parametrize("word", ["march", "ultra", "today", "words", "games", "guess"])
def test_a_word_that_means_something_else_is_a_guess(cli, file, word):
    cli.json(
        "log",
        "import",
        file(f"1716 {word} crane\n2026-03-02 crane {word}\n1718,crane,moist,{word}"),
    )
    assert [game["guesses"].count(word) for game in games(cli)] == [1, 1, 1]


def test_what_is_left_out_is_noted(cli, file):
    notes = cli.json("log", "import", file("Spring\n1716 swamp (lucky)\n1717 -"))["notes"]
    assert all(any(part in note for note in notes) for part in ("2 of its entries", "brackets"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1716 swamp\ncrane moist swamp", "line 2: it has no date"),
        ("1716 swamp\n1717 crane moyst swamp", "line 2: 'moyst' is not on the list"),
        ("1716 swamp\n1716 crane swamp", "line 2: 2026-03-01 has two different games"),
        ("01/03/2026 swamp", "may be 2026-03-01 or 2026-01-03"),
        ("12 March crane swamp", "no year"),
        (f"1717 {TRAP}", "line 1: .* may have won or lost. Add its score"),
        ("1717 X/6 crane swamp", "not over"),
        ("1716 rebut\n1717 sissy", "each day has one word"),
        ("1. crane swamp\n2. crane fudge", "1 may count the rows"),
        ("date,score\n2026-03-01,0", "line 2: '0' is not a score"),
        ("date,score\n2026-03-01,2026-04-06", "is not a score"),
        ("date,score\n1 Mar,4\n2026-03-02,3", "line 2: .* no date with a year"),
        ("date,score\n2026-03-01,4\n,3", "line 3: .* no date with a year"),
        ("date,won\n2026-03-01,yes", "is not a score"),
        ("date,tries,won\n2026-03-01,X,yes", "both won and lost"),
        ("date,tries,solved\n2026-03-01,6,nope", "'nope' is not a score"),
        ("date,tries,solved\n2026-03-01,3,y\n2026-03-02,6,", "line 3: the column 'solved' may"),
        ("date,tries,got it\n2026-03-01,3,yes\n2026-03-02,6,no", "line 3: the column 'got it'"),
        ("date,tries,won\n2026-03-01,,false\n2026-03-02,3,true", "a loss or a day off"),
        ("date,guesses,status\n2026-03-01,crane moist,gave up", "'gave up' is not a score"),
        ("date,1,2,3,4,5,6,x\n2026-03-01,,,x", "in one column"),
        ("date,score,date,score\n2026-03-01,3,2026-04-01,3", "comes twice"),
        ("date,player,score\n2026-03-01,fox,3\n2026-03-02,owl,4", "several players"),
        ("date,puzzle,score\n2026-03-09,1716,3", "had puzzle 1,724, not 1716"),
        ("2026-03-01 6 (never got it)", "6 may be a loss"),
        ("2026-03-01 3\nPlayed 2026-03-02 4/6", "line 2: it has no date .* at its start"),
        ('[{"date": "2026-03-01T23:00:00.000Z", "score": 3}]', "midnight of the next day"),
        ("Wordle 1,716 3/6 Wordle 1,717 4/6", "a line of its own"),
        ('date,score\n2026-03-01,"Wordle 1,716 3/6\nWordle 1,717 4/6"', "is not a score"),
        ("date,score" + ",more" * 200 + "\n2026-03-01,3", "200 columns"),
        ("2026-03-01 6+", "6 may be a loss"),
        ("date,fox,owl\n2026-03-01,4,4", "name the column"),
        ("2026-03-01,4,3", "several scores"),
        ("2026-03-01 4\nMar 2: 3/6", "line 2: it has no date with a year"),
        ("2026-03-01 4\n2026-03-02 0", "line 2"),
        ("Wordle 1,716 3/6\nFox: Wordle 1,717 4/6", "line 2: .* `bitsleft group"),
        ("Wordle 1,716 3/6\nWordle 1,716 4/6", "two different games"),
        ('{"currentStreak": 4, "guesses": {"1": 0, "fail": 1}}', "Totals alone"),
        ('[{"date": "2026-03-01", "boardState": ["crane", "moyst"]}]', "2026-03-01: 'moyst'"),
        ("1717 4/6 crane swamp", "score is 4/6"),
        ("date,guesses\n2026-03-01,crane,swamp", "more cells"),
        ("date,guesses,mode\n2026-03-01,swamp,fast", "no mode 'fast'"),
        ("date,guesses\nsoon,swamp", "line 2: .* has no date"),
        ("date,guesses,answer,mode\n", "no games"),
        ("date,begun with,guesses\n2026-03-01,crane,moist swamp", "'begun with' holds words"),
        (
            f"date,guesses,answer,score\n2026-03-01,{TRAP},watch,6",
            "do not end in the answer, WATCH",
        ),
        ("date,word\n2021-06-19,cigar", "no column of guesses"),
        ('{"format": "bitsleft log", "version": 3}', "Upgrade"),
        ("1 swamp\n" * 100_001, "100,000 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_fault_and_stores_nothing(file, content, cause):
    with pytest.raises(FileError, match=cause):
        import_log(file(content))
    assert stored_log().games == ()


PIECES = [
    "1716",
    "1,717",
    "2026-03-01",
    "crane",
    "swamp",
    "x/6",
    "3/6*",
    "hard",
    "answer",
    "(",
    ")",
]
PIECES += ["date", "guesses", "mode", ",", ";", " ", " ", "\n", "#", '"', "0.0", "9" * 30, "{", "٣"]
PIECES += ["score", "won", "no", "wordle ", "4", "🟩"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_finished_games_or_a_message(text):
    try:
        found = read_log(TextFile("f", text), {}, {})
    except FileError as error:
        assert str(error).startswith("f")
    else:
        assert found and all(1 <= game.score <= 6 for game in found.values())


def test_an_export_reads_back_whole(cli, tmp_path):
    cli.json("log", "import", SAMPLE)
    whole = games(cli)
    assert cli.json("log", "export", tmp_path / "out.csv")["games"] == 4
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "date,guesses,answer,mode,score",
        "2026-03-01,crane moist swamp,swamp,normal,3",
        f"2026-03-02,{TRAP},watch,hard,X",
        "2026-03-03,,,hard,4",
        "2026-03-04,fight light might night right sight,,normal,X",
    ]
    log_path().unlink()
    cli.json("log", "import", tmp_path / "out.csv")
    assert games(cli) == whole


@pytest.mark.parametrize(
    "backup",
    [
        CLEAN + "2026-03-09,fudge,fudge,normal\n",
        CLEAN.replace("moist", "shirt"),
        CLEAN.replace("hard\n", "hard,X,so close\n"),
        CLEAN + "# my best month\n",
        "date,guesses,mood",
        b"\x89PNG\0\0\0",
    ],
    ids=range(6),
)
def test_an_export_spares_whatever_the_log_lacks(cli, file, backup):
    cli.json("log", "import", path := file(CLEAN))
    for _ in range(2):
        assert cli.json("log", "export", path)["games"] == 2
    export, before = path.read_text(), file(backup).read_bytes()
    assert "--replace" in cli.refusal("log", "export", path)
    assert path.read_bytes() == before
    assert cli.json("log", "export", path, "--replace") and path.read_text() == export
    for own in (log_path(), stored_path()):
        assert "own data" in cli.refusal("log", "export", own, "--replace")


def test_a_clash_stops_the_whole_import(cli, file):
    cli.json("log", "add", "fudge", "--date", "2026-03-02")
    assert "2026-03-02 has another game" in cli.refusal("log", "import", file(CLEAN))
    assert len(games(cli)) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SAMPLE.read_text(), ""),
        ("]\n}", ""),
        ("moist", "mo"),
        ('"moist"', "5"),
        ("03-02", "03-01"),
        ("03-02", "03-92"),
        ('"hard"', '"hard", "mood": "sad"'),
        ('"games"', '"gmes"'),
        ('"version": 2', '"version": 3'),
        ('"version": 2', '"version": 0'),
        ('"score": 3', '"score": 2'),
        ('"score": 4', '"score": 9'),
        ('"won": false', '"won": true'),
        ('"won": true', '"won": 1'),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_log_is_reported_and_never_overwritten(cli, file, old, new):
    log_path().parent.mkdir()
    log_path().write_text(damaged := SAMPLE.read_text().replace(old, new))
    for command in (
        ["show"],
        ["stats"],
        ["add", "fudge"],
        ["import", file(CLEAN)],
        ["remove", "--puzzle", 1716],
    ):
        assert str(log_path()) in cli.refusal("log", *command)
    assert log_path().read_text() == damaged


def test_processes_lose_nothing_of_each_others():
    """The third writes the history, whose drafts lie in the same folder."""
    script = (
        "import sys; from bitsleft import log_game; from bitsleft.history import puzzles, stored\n"
        "from bitsleft.files import storage; storage._LOCK_SECONDS = 500\n"
        "print(flush=True); input()\n"
        "for n in range(int(sys.argv[1]), 60, 3):\n"
        "    if n % 3: log_game('swamp', puzzle=n)\n"
        "    else: stored.store({puzzles.puzzle_date(n): 'cigar'})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", script, str(n)], **pipes) for n in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    assert [writer.communicate() and writer.returncode for writer in writers] == [0, 0, 0]
    assert len(stored_log().games) == 40
