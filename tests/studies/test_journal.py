import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from support import SAMPLES, TESTS, sweeping
from support.sweeping import WORDS, child, command, hear, recorded

from bitsleft.errors import FileError
from bitsleft.strategies.named import as_strategy
from bitsleft.studies.openers import openers
from bitsleft.studies.sweeps.job import Job, Value
from bitsleft.studies.sweeps.journal import Journal
from bitsleft.work import Work

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "sweep.db"


@pytest.fixture
def valued(monkeypatch):
    """The openers that this process values."""
    words = []
    monkeypatch.setattr(Job, "valuer", sweeping.watched(lambda word, _: words.append(word)))
    return words


def assert_resumes(cli, arguments, journal, valued):
    """The same command values just what is missing, and gives what an unbroken run gives."""
    before = recorded(journal)
    valued.clear()
    resumed = cli.json(*arguments, "--journal", journal)
    assert sorted(before + valued) == sorted(recorded(journal)) == sorted(WORDS)
    assert resumed == cli.json(*arguments)


@posix
@pytest.mark.parametrize(
    ("by", "held", "name", "status"),
    [("optimal", 1, "SIGINT", 130), ("simulated", 2, "SIGINT", 130), ("optimal", 1, "SIGKILL", -9)],
)
def test_a_stopped_sweep_resumes(cli, tmp_path, journal, valued, by, held, name, status):
    arguments = [*command(tmp_path, by), "--threads", 2]
    with child("bitsleft", 7, *arguments, "--journal", journal) as process:
        # A thread takes its next opener only once its last is recorded.
        in_hand = {hear(process, "held") for _ in range(held)}
        process.send_signal(getattr(signal, name))
        assert process.wait() == status
        assert "Traceback" not in process.stderr.read()
    assert len(recorded(journal)) == 7
    assert in_hand.isdisjoint(recorded(journal))
    assert_resumes(cli, arguments, journal, valued)


@posix
def test_a_write_that_was_cut_in_half_is_undone(cli, tmp_path, journal, valued):
    openers(sweeping.game(), "optimal", only=WORDS[:5], journal=journal)
    size = journal.stat().st_size
    # A cache of one page makes SQLite spill the open transaction into the file itself.
    script = """if True:
        import os, signal, sqlite3, sys
        database = sqlite3.connect(sys.argv[1])
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE openers SET total = 1")
        database.executemany("INSERT INTO openers VALUES (?, 1, 1)", zip(range(20000)))
        os.kill(os.getpid(), signal.SIGKILL)"""
    assert subprocess.run([sys.executable, "-c", script, journal]).returncode == -9
    assert journal.stat().st_size > size
    valued.clear()
    resumed = cli.json(*command(tmp_path), "--journal", journal)
    assert sorted(valued) == sorted(WORDS[5:])
    assert resumed == cli.json(*command(tmp_path))


@posix
def test_a_disk_that_takes_no_more_loses_nothing(cli, tmp_path, journal, valued):
    script = """if True:
        import resource, sys
        from support import sweeping
        from bitsleft.studies.sweeps.job import Job
        from bitsleft.cli.main import main
        calls = iter(range(100))
        def fill(word, work):
            if next(calls) == 7:
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        Job.valuer = sweeping.watched(fill)
        main()"""
    arguments = command(tmp_path)
    script = f"import sys; sys.path.insert(0, {str(TESTS)!r})\n{script}"
    process = subprocess.run(
        [sys.executable, "-c", script, *arguments, "--journal", journal],
        capture_output=True,
        text=True,
    )
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert "whether the disk is full, and run the same command again" in process.stderr
    assert len(recorded(journal)) == 7
    assert_resumes(cli, arguments, journal, valued)


def test_a_disk_that_is_full_from_the_start(cli, tmp_path, journal, valued, monkeypatch):
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 2")
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        assert "Free some space" in cli.refusal(*command(tmp_path), "--journal", journal)
    assert cli.json(*command(tmp_path), "--journal", journal) == cli.json(*command(tmp_path))


@pytest.mark.parametrize(
    ("by", "change", "said"),
    [
        ("optimal", ["--mode", "hard"], "made with --mode normal, not hard."),
        ("optimal", ["--max-guesses", "none"], "made with --max-guesses 6, not none."),
        ("optimal", ["--prior", "frequency"], "made with the prior answers, not frequency."),
        ("optimal", ["--by", "simulated"], "made with --by optimal, not simulated."),
        ("simulated", ["--strategy", "entropy"], "with --strategy expected-score, not entropy."),
        ("optimal", ["--mode", "hard", "--max-guesses", 5], "not hard; --max-guesses 6, not 5."),
    ],
)
def test_a_journal_of_other_rules_is_refused_and_kept(cli, tmp_path, journal, by, change, said):
    arguments = [*command(tmp_path, by), "--journal", journal]
    cli.json(*arguments)
    before = journal.read_bytes()
    assert said in cli.refusal(*arguments, *change)
    assert journal.read_bytes() == before


def test_the_usual_settings_are_recorded_too(journal):
    Journal(journal, Job(sweeping.game(), None)).close()
    with closing(sqlite3.connect(journal)) as database:
        settings = dict(database.execute("SELECT * FROM settings"))
    assert (settings["rule"], settings["familiar"]) == ('"wordle"', "false")


def test_a_strategys_options_must_match(cli, tmp_path, journal):
    arguments = [*command(tmp_path, "simulated"), "--journal", journal, "--strategy", "lookahead"]
    cli.json(*arguments, "--breadth", 2)
    assert "'breadth': 2" in cli.refusal(*arguments, "--breadth", 3)


def test_lists_are_told_by_content_and_not_by_name(cli, tmp_path, journal, valued):
    arguments = [*command(tmp_path), "--journal", journal]
    cli.json(*arguments)
    valued.clear()
    copy = shutil.copy(tmp_path / "words.txt", tmp_path / "copy.txt")
    cli.json(*(copy if str(one).endswith("words.txt") else one for one in arguments))
    assert not valued
    (tmp_path / "words.txt").write_text("\n".join(["zesty", *WORDS[1:]]))
    assert "words.txt (20 guesses, 20 answers) of other content." in cli.refusal(*arguments)
    nyt = ["openers", "--by", "optimal", "--journal", journal]
    assert "not nyt (14,855 guesses, 2,309 answers)." in cli.refusal(*nyt)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("PRAGMA application_id = 0", "is a database but no journal"),
        ("PRAGMA user_version = 3", "a journal of version 3"),
        ("UPDATE openers SET total = total + 1 WHERE word = 'crane'", "damaged"),
        ("UPDATE openers SET exact = 0 WHERE word = 'crane'", "damaged"),
        ("DELETE FROM openers WHERE word = 'crane'", "damaged"),
        ("UPDATE settings SET json = '5' WHERE name = 'loss_penalty'", "damaged"),
        ("DELETE FROM checksum", "damaged"),
        ("DELETE FROM settings", "damaged"),
        ("DROP TABLE openers", "damaged"),
    ],
)
def test_another_database_is_left_alone(cli, tmp_path, journal, statement, said):
    arguments = [*command(tmp_path), "--journal", journal]
    cli.json(*arguments)
    with closing(sqlite3.connect(journal, isolation_level=None)) as database:
        database.execute(statement)
    before = journal.read_bytes()
    assert said in cli.refusal(*arguments)
    assert journal.read_bytes() == before


@pytest.mark.parametrize("content", ["x", "my notes\n" * 100])
def test_another_file_is_left_alone(cli, tmp_path, journal, content):
    journal.write_text(content)
    assert "is no journal" in cli.refusal(*command(tmp_path), "--journal", journal)
    assert journal.read_text() == content


def test_a_refutation_is_kept_but_never_taken_for_a_total(journal, valued):
    game = sweeping.game()
    every = openers(game, "optimal", top=None)
    assert openers(game, "optimal", top=2, journal=journal).openers == every.openers[:2]
    with closing(Journal(journal, Job(game, None))) as opened:
        refuted = sorted(word for word, value in opened.values().items() if not value.exact)
    assert refuted
    valued.clear()
    assert openers(game, "optimal", top=2, journal=journal).openers == every.openers[:2]
    assert not valued
    assert openers(game, "optimal", top=None, journal=journal) == every
    assert sorted(valued) == refuted


def test_two_runs_at_once_keep_the_stronger_claim(journal):
    job = Job(sweeping.game(), None)
    with closing(Journal(journal, job)) as one, closing(Journal(journal, job)) as other:
        one.record("crane", Value(50, exact=False))
        other.record("crane", Value(45, exact=False))
        one.record("moist", Value(50, exact=False))
        other.record("moist", Value(52))
        one.record("moist", Value(51, exact=False))
        assert other.values() == {"crane": (50, False), "moist": (52, True)}


def test_progress_counts_what_the_journal_holds(journal):
    game, reports = sweeping.game(), []
    openers(game, "optimal", only=WORDS[:5], journal=journal)
    work = Work(progress=lambda *report: reports.append(report))
    openers(game, "optimal", top=None, journal=journal, work=work)
    assert (reports[0], reports[-1]) == (("Valuing openers", 5, 20), ("Valuing openers", 20, 20))


def test_a_journal_of_the_earlier_daily_gives_its_rows_and_gains_none(cli, journal, valued):
    shutil.copy(sample := SAMPLES / "journal-v1-earlier-daily.db", journal)
    command = ("openers", "--by", "simulated", "--prior", "daily", "--journal", journal)
    for only in ((), ("--only", "crane,salet,moist")):
        found = cli.json(*command, "--date", "2026-01-15", *only)
        rows = [(row["word"], row["value"]) for row in found["openers"]]
        assert rows == [("salet", 7953), ("crane", 7972)]
        assert "made with other weights" in found["settings"]["notes"][-1]
    assert "can gain none" in cli.refusal(*command, "--date", "2026-01-15", "--only", "moist")
    assert "normal, not hard" in cli.refusal(*command, "--date", "2026-01-15", "--mode", "hard")
    assert not valued and journal.read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_stays_readable_and_is_then_guarded(journal, valued, version, original):
    shutil.copy(SAMPLES / f"journal-v{version}.db", journal)
    before = recorded(journal)
    for _ in range(2):
        result = openers(original, "optimal", only=["reast", "salet"], journal=journal)
        assert [opener.value for opener in result.openers] == [7920, 7923]
    assert (valued, recorded(journal)) == ([], before)
    with closing(sqlite3.connect(journal, isolation_level=None)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        database.execute("UPDATE openers SET total = 7921 WHERE word = 'salet'")
    with pytest.raises(FileError, match="damaged"):
        openers(original, "optimal", only=["salet"], journal=journal)


@pytest.mark.parametrize(
    ("job", "as_version_1_had_it"),
    [
        (
            Job(sweeping.game(), None, loss_penalty=5),
            "UPDATE settings SET json = '\"solve\"' WHERE name = 'by'",
        ),
        (
            Job(sweeping.game(), as_strategy("entropy")),
            "UPDATE settings SET json = json_remove(json, '$.ties') "
            "WHERE name = 'strategy_options';"
            "DELETE FROM settings WHERE name IN ('rule', 'rule_digest', 'play_digest', 'familiar')",
        ),
    ],
    ids=["solve", "simulated"],
)
def test_the_other_jobs_of_version_1_are_migrated(journal, job, as_version_1_had_it):
    with closing(Journal(journal, job)) as opened:
        opened.record("crane", Value(50))
    with closing(sqlite3.connect(journal)) as database:
        database.executescript(f"{as_version_1_had_it}; DROP TABLE checksum; PRAGMA user_version=1")
    before = journal.read_bytes()
    with pytest.raises(FileError, match="was made with"):
        Journal(journal, Job(job.game, None))
    assert journal.read_bytes() == before
    for _ in range(2):
        with closing(Journal(journal, job)) as opened:
            assert opened.values() == {"crane": (50, True)}


def test_a_flipped_bit_is_reported_or_changes_nothing(journal):
    game, draw = sweeping.game(), random.Random(0)
    openers(game, "optimal", top=5, journal=journal)

    def content():
        with closing(Journal(journal, Job(game, None))) as opened:
            return opened.values(), opened.outdated

    whole, data, reported = content(), journal.read_bytes(), 0
    used = [place for place in range(len(data)) if any(data[place : place + 4])]
    for place in [18, *draw.sample(used, 400)]:
        flipped = data[place] ^ 1 << (4 if place == 18 else draw.randrange(8))
        journal.write_bytes(data[:place] + bytes([flipped]) + data[place + 1 :])
        try:
            assert content() == whole
        except FileError as error:
            assert "damaged" in str(error) and str(error).isprintable()
            reported += 1
    assert reported > 300
