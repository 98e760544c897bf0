"""Certificates as files from a stranger, and the checkers as programs of their own."""

import gzip
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import SAMPLES
from support.certificates import (
    REFUTED,
    UNREADABLE,
    compiled_verdict,
    packed,
    plain_verdict,
    text_of,
    verdict,
)
from support.slow_search import random_position

from bitsleft import Game, check
from bitsleft.errors import FileError
from bitsleft.proof.certificates import plain_checker

SAMPLE = SAMPLES / "certificate-v1.cert"
TEXT = gzip.decompress(SAMPLE.read_bytes()).decode()
SOURCE = Path(__file__).parents[2] / "cpp" / "checker" / "checker.cpp"
ODD = [
    b"inf",
    b"0",
    b"1",
    b"-1",
    b"65535",
    b"4999999",
    b"72057594037927936",
    b"9" * 30,
    b"\xff\x00",
]


def test_the_samples_of_version_1_still_pass():
    result = check(SAMPLE)
    assert (result.optimal, result.settings.mode, result.loss_penalty) == (True, "hard", 2.5)
    assert (result.clues, result.cost) == (("fuzzy=bbbbb",), 67)
    lost = check(SAMPLES / "certificate-v1-lost.cert", max_guesses=4)
    assert (lost.valid, lost.solvable, lost.claims) == (True, False, 23)


def test_the_example_in_the_manual_passes_and_needs_its_claim_and_just_its_guesses():
    page = (SOURCE.parents[2] / "docs" / "reference" / "certificate-format.md").read_text()
    (example,) = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert verdict(example) == (13, 13)
    assert verdict(re.sub(r"claims 1\n.*", "claims 0", example)) == REFUTED
    for count, strategy in [(7, "zoo bum cat hat bat mat bat"), (5, "zoo bum cat hat bat")]:
        assert verdict(re.sub("strategy .*", f"strategy {count} {strategy}", example)) == REFUTED


def mutated(data, draw):
    tokens = re.split(rb"([ \n])", data)
    for _ in range(draw.choice([1, 1, 2, 5])):
        at, other = (2 * draw.randrange(len(tokens) // 2) for _ in range(2))
        noise = bytearray(tokens[at] or b" ")
        noise[draw.randrange(len(noise))] = draw.randrange(256)
        choices = [draw.choice(ODD), tokens[other], b"", tokens[at] * 2, bytes(noise)]
        tokens[at] = draw.choice([*choices, str(draw.randrange(12)).encode()])
    return b"".join(tokens)


@pytest.mark.core
def test_the_reader_survives_fuzzing(tmp_path):
    found = Counter()
    for seed in range(30):
        draw = random.Random(seed)
        position = random_position(seed, answers=(6, 24), probes=(0, 6))
        data = text_of(position, tmp_path, loss_penalty=draw.choice([None, 2]))[1].encode()
        for _ in range(300):
            forged = mutated(data, draw)
            outcome = compiled_verdict(forged)
            found[outcome if outcome in (REFUTED, UNREADABLE) else "passed"] += 1
            # The twin has no limits on size, and so may read more.
            if outcome != UNREADABLE and draw.random() < 0.1:
                assert outcome == plain_verdict(forged.decode(errors="replace"))
    assert min(found[outcome] for outcome in ("passed", REFUTED, UNREADABLE)) > 50


def test_a_damaged_file_is_refused_or_says_the_same(tmp_path):
    small = Game(guesses=["drill", "frill", "grill", "trill", "grime", "grind"])
    text_of(small, tmp_path)
    data, path = (tmp_path / "made.cert").read_bytes(), tmp_path / "damaged.cert"
    for place in range(len(data)):
        path.write_bytes(data[:place])
        with pytest.raises(FileError, match=r"cut short|not a certificate"):
            check(path)
        path.write_bytes(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])
        try:
            assert check(path).total_lower_bound == 13
        except FileError as error:
            assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.encode(), "or it was unpacked"),
        (b"", "is not a certificate"),
        (gzip.compress(b'{"format": "bitsleft-tree"}'), "is not a certificate"),
        (gzip.compress(TEXT.replace("certificate 1", "certificate 2").encode()), "Upgrade"),
        (
            gzip.compress(TEXT.replace("mode hard", "mode easy").encode()),
            "line 3: there is no such mode",
        ),
        (gzip.compress(TEXT.replace("bitty", "bit\x1bd").encode()), "unprintable"),
        (gzip.compress(TEXT.replace("bitty", "bit\u202ed").encode()), "unprintable"),
        (gzip.compress(TEXT.encode().replace(b"bitty", b"bit\xe9d")), "can't decode"),
        (gzip.compress((TEXT + "more").encode()), "text after the end"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_gets_its_cause(cli, tmp_path, content, cause):
    (tmp_path / "odd.cert").write_bytes(content)
    assert cause in cli.refusal("check", tmp_path / "odd.cert")


@pytest.mark.parametrize(
    "note",
    ["made elsewhere", "[" * 5000, '{"options": 5}', '{"options": {"rule": "os:abort"}}', "[1]"],
    ids=range(5),
)
def test_a_note_may_say_anything(tmp_path, note):
    result = check(packed(re.sub("note .*", f"note {note}", TEXT, count=1), tmp_path))
    assert result.optimal
    assert result.settings.words.startswith("in the certificate")


@pytest.mark.parametrize("note", ["note\nswallowed", "note  \nswallowed", "note\n\nnote x", "note"])
def test_an_empty_note_does_not_take_the_next_line(note):
    assert verdict(re.sub("note .*", note, TEXT, count=1)) == UNREADABLE


def test_no_missing_field_is_made_up_from_the_next_line():
    head, rest = TEXT.split("\nmode ")
    for token in re.finditer(r"\S+", rest):
        assert verdict(f"{head}\nmode {rest[: token.start()]}{rest[token.end() :]}") == UNREADABLE


HEAD = "bitsleft-certificate 1 note -\nmode normal limit inf prices 1 inf words "
REST = " clues 0 first 0 strategy 0 bound 0 among 0 traps 0 claims "


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("inf words 2 bat 1 cat 1", f"inf words 2 bat {2**55} cat {2**55}"),
        ("prices 1", f"prices {2**55}"),
        ("limit inf", "limit 101"),
        ("cat", "c\tt"),
        ("clues 0", "clues 1 bat ggg"),
        ("traps 0", "traps 1 101 2 bat cat"),
    ],
)
def test_both_checkers_keep_the_limits_on_numbers(old, new):
    text = f"{HEAD}2 bat 1 cat 1{REST}0 end"
    assert verdict(text)[1] == 0
    assert verdict(text.replace(old, new).replace("cat 1 clues 1", "cat 0 clues 1")) == UNREADABLE


def huge(path):
    with path.open("wb") as file:
        file.truncate(5_000_000_000)


def over_compressed(path):
    path.write_bytes(gzip.compress(HEAD.encode()) + gzip.compress(b" " * 10_000_000) * 500)


def nested(path):
    claims = " ".join(f"{parent} zoo bbb 0" for parent in range(100_000))
    path.write_bytes(gzip.compress(f"{HEAD}2 bat 1 zoo 0{REST}100000 {claims} end".encode()))


def overcounted(path):
    path.write_bytes(gzip.compress(f"{HEAD}1 bat 1{REST}4000000000000 end".encode()))


def too_many_parts(path):
    draw = random.Random(0)
    words = {"".join(draw.choices("abcdefgh", k=10)) for _ in range(60_000)}
    listed = " ".join(f"{word} 1" for word in words)
    path.write_bytes(gzip.compress(f"{HEAD}{len(words)} {listed}{REST}0 end".encode()))


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (huge, "limit of 100,000,000 bytes"),
        (over_compressed, "unpacks to more than"),
        (nested, "nested too deeply"),
        (overcounted, "above its limit"),
        (too_many_parts, "too much memory"),
    ],
)
def test_an_outsize_file_is_refused_within_a_memory_cap(tmp_path, make, cause):
    make(tmp_path / "big.cert")
    capped = 'ulimit -v 400000; exec "$0" -m bitsleft check "$1" --threads 1'
    command = ["bash", "-c", capped, sys.executable, tmp_path / "big.cert"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a compiler")
def test_each_checker_runs_with_nothing_else_of_bitsleft(tmp_path):
    for source in (SOURCE, plain_checker.__file__):
        shutil.copy(source, tmp_path)
    subprocess.run(["c++", "-std=c++20", "checker.cpp", "-o", "checker"], cwd=tmp_path, check=True)
    six = Game(guesses=["drill", "frill", "grill", "trill", "grime", "grind"])
    text = text_of(six, tmp_path, first="drill")[1]
    assert verdict(text) == (14, 14)

    def run(command, text):
        return subprocess.run(
            command, input=text, cwd=tmp_path, capture_output=True, text=True, check=False
        )

    for command in (["./checker"], [sys.executable, "-I", "-S", "plain_checker.py"]):
        assert run(command, text).stdout.endswith("strategy 14\nbound 14\n")
        assert run(command, text.replace("bound 14", "bound 15")).returncode == 1
        assert run(command, text.replace("bound 14", "bound 13")).returncode == 1
        assert run(command, f"{HEAD}1 bat 1{REST}0 end").returncode == 1
        assert run(command, text[:-9]).returncode == 2
