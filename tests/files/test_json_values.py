"""Data that is kept as JavaScript."""

import json

import pytest

from bitsleft.errors import FileError
from bitsleft.files import scripts
from bitsleft.files.json_values import is_json, json_value
from bitsleft.files.text_files import decode
from bitsleft.game.game import Game
from bitsleft.history.puzzles import puzzle_date
from bitsleft.priors.prior import read_past

WORDS = ["abbey", "crane", "niños"]


@pytest.mark.parametrize(
    "content",
    [
        'const words =\n[\n"ABBEY",\n"CRANE",\n"NIÑOS"\n]',
        "// Mine\nexport const WORDS: readonly string[] = [\n"
        "  'abbey', // A\n  'crane',\n  'niños',\n] as const;",
        '/* 3 words */\n"use strict";\nmodule.exports = ["abbey", "crane", "ni\\u00f1os"];',
        "import { pick } from './random';\nexport default ['abbey', 'crane', 'niños']",
        "export const valid = new Set(['abbey', 'crane', 'niños']);",
        'var n=5,La=["abbey","crane","niños"],used=[];function f(a){return La[a]}',
        "let all = ['abbey', 'crane', 'niños'];\nfunction mixed() {\n  const copy = [...all];\n}",
        "<script>\n    window.WORDS = ['abbey', 'crane', 'niños'];\n</script>",
        "export default { words: ['abbey', 'crane', 'niños'] };",
        "const list = [{word: 'abbey', hint: 'a; b = [c]'}, {word: 'crane'}, {word: 'niños'}]",
        "# Python's way\nWORDS = [\n    'abbey',\n    'crane',\n    'niños',\n]\n",
        "['abbey', 'crane', 'niños',];",
        "const w = `abbey\ncrane\nniños`.trim().split('\\n');\nmodule.exports = { w };",
        "/* const old = ['slate', 'plate', 'moist', 'hoist'] */\n['abbey', 'crane', 'niños']",
        "export function words(o = {seed: 1}) {\n  return ['abbey', 'crane', 'niños'];\n}",
        "const states = ['absent', 'present'], w = new Set<string>(['abbey', 'crane', 'niños']);",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_script_gives_its_words(tmp_path, content, encoding):
    (path := tmp_path / "words.js").write_text(content, encoding, newline="\r\n")
    for length in (None, 5):
        assert list(Game(guesses=path, length=length).lists.guesses) == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            "const A = ['abbey', 'abbot', 'about'];\nconst B = ['crane', 'slate'];",
            "line 2: .* several",
        ),
        ('var La=["abbey","abbot"],Ta=["crane","slate"];', "several lists"),
        ("const A = ['abbey'];\nconst B = [\n...A, 'crane', 'slate'];", "line 3: .* several"),
        ("const A = ['abbey'].concat(['crane']);\nA.push('slate')", "several lists"),
        ("const words = ['abbey',\n'crane'", "line 2: .* nor plain data"),
        ("const days = [{date: new Date(0), word: 'abbey'}]", "nor plain data"),
        ("const words = await fetch('words.txt');", "it is a script, but"),
        ("const w = {abbey: 1, abbey: 2}", "'abbey' is given twice"),
        ("const w = " + "[" * 500 + "'a'", "nested too deep"),
    ],
    ids=range(9),
)
def test_a_script_that_is_not_one_list_is_refused_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "words.js").write_text(content)
    with pytest.raises(FileError, match=cause):
        Game(guesses=path, length=5)


@pytest.mark.parametrize(
    "content",
    [
        "12+35=47\n13+34=47",
        "Source = [mine]\nabbey",
        'abbey,"[""n""]"',
        "# list = [old]\nconst\nexport\nlet",
    ],
)
def test_a_list_is_not_taken_for_a_script(content):
    assert not is_json(decode("list.txt", content.encode()))


def test_weights_and_past_answers_may_be_scripts_too(tmp_path):
    (path := tmp_path / "data.js").write_text("export const counts = {crane: 3, slate: 1.0,};")
    assert Game(prior=path).start.chances.tolist() == [0.75, 0.25]
    for content in (
        "const days = [\n{date: '2021-06-19', word: 'cigar'},\n"
        "{date: '2021-06-20', word: 'rebut'},\n];",
        'export default {"2021-06-19": "CIGAR", "2021-06-20": "REBUT"}',
    ):
        path.write_text(content)
        assert read_past(path).answers == {puzzle_date(0): "cigar", puzzle_date(1): "rebut"}


def test_only_strict_json_may_be_large(monkeypatch):
    monkeypatch.setattr(scripts, "MOST_LOOSE_CHARACTERS", 10)
    assert json_value(decode("a.js", b'const w = ["abbey"];')) == ["abbey"]
    with pytest.raises(FileError, match="A file of this size may have no"):
        json_value(decode("a.js", b"const w = ['abbey'];"))


def test_a_long_list_comes_whole_and_a_stray_word_is_noted(tmp_path):
    words = Game().lists.answers
    (path := tmp_path / "w.js").write_text(f"const KEYS = ['enter'];\nconst W = {[*words]!r};")
    for _ in ("parsed", "cached"):
        game = Game(guesses=path)
        assert game.lists.guesses == words
        assert "line 2, and not 'enter' elsewhere" in game.settings.notes[0]


def test_a_second_list_is_no_stray_however_short():
    script = f"const W = {json.dumps(Game().lists.answers)};\nconst MORE = ['guano', 'snafu'];"
    with pytest.raises(FileError, match="several lists"):
        json_value(decode("w.js", script.encode()))
