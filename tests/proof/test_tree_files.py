import csv
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.trees import plain_tree, total_of
from support.workbooks import workbook

from bitsleft.errors import FileError, InputError
from bitsleft.files.text_files import read_text
from bitsleft.game.game import Game
from bitsleft.proof.trees.readers import read_tree
from bitsleft.proof.trees.tree import Tree
from bitsleft.proof.trees.verification import verify
from bitsleft.proof.trees.writers import check_tree_file, save_tree

READABLE = ("json", "csv", "tree")
WORDS = ["crane", "hoist", "joist", "moist", "señor", "share", "shave", "false"]
GAME = Game(guesses=WORDS)
TREE = plain_tree(GAME.start)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("trees")


@pytest.fixture(scope="module")
def clean(folder):
    for ending in READABLE:
        save_tree(TREE, GAME, folder / f"clean.{ending}")
    return {ending: (folder / f"clean.{ending}").read_text("utf-8") for ending in READABLE}


def verdict(folder, ending, content):
    path = folder / f"saved.{ending}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    result = verify(path, GAME)
    return result.problems, result.total


def each_line(change):
    return lambda text: "\n".join(map(change, text.splitlines()))


ANY_FILE = {
    "clean": lambda text: text,
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed": lambda text: text.replace("ñ", "n\u0303"),
    "from a chat": lambda text: f"```text\n{text}```\n",
    "no indentation": each_line(str.strip),
}
LINE_FILES = {
    "capitals": str.upper,
    "lower case": str.lower,
    "comments": lambda text: "# mine\n\n" + text.replace("\n", "  # good\n\n", 1),
    "title": lambda text: "My best strategy\n" + text,
    "twice": lambda text: text + text,
    "tabs": lambda text: re.sub("[ ,]+", "\t", text),
}
SPREADSHEETS = {
    "header": lambda text: "guess 1,guess 2,guess 3\n" + text,
    "workbook": lambda text: workbook(csv.reader(text.splitlines())),
    "remark": lambda text: text.replace("\n", " # easy, really\n"),
    "one-word title": lambda text: "Games\n" + text,
    "semicolons": lambda text: "sep=;\n" + text.replace(",", ";"),
    "spaces": lambda text: text.replace(",", " "),
    "padded": each_line(lambda line: line.replace(",", ", ") + "," * (6 - line.count(","))),
    "quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
}


@pytest.mark.parametrize(
    ("ending", "change"),
    [
        pytest.param(ending, change, id=f"{ending}, {name}")
        for endings, changes in [
            (READABLE, ANY_FILE),
            (READABLE[1:], LINE_FILES),
            (["csv"], SPREADSHEETS),
        ]
        for ending in endings
        for name, change in changes.items()
        # JSON is UTF-8, and so much of it around one letter does not show another code page.
        if (ending, name) != ("json", "windows-1252")
    ],
)
def test_files_as_people_save_them(folder, clean, ending, change):
    assert verdict(folder, ending, change(clean[ending])) == ((), total_of(TREE))


@pytest.mark.parametrize("ending", READABLE)
def test_the_content_tells_the_format_of_a_txt_file(folder, clean, ending):
    assert verdict(folder, "txt", clean[ending]) == ((), total_of(TREE))


def document(**members):
    return json.dumps(
        {"format": "bitsleft-tree", "version": 1, "tree": {"guess": "crane"}} | members
    )


@pytest.mark.parametrize(
    ("ending", "content", "said"),
    [
        ("dot", "digraph {}", "only for drawing"),
        ("csv", "# nothing", "no game"),
        ("csv", "crane," * 301, "line 1: a game has more than 300"),
        ("tree", "crane,moist", "no game"),
        ("tree", "crane GGGGG1\nBBBBB1 moist BGGGG2", "line 2: its game does not end in all green"),
        ("tree", "crane GGGGG1\nBBBBB1 moist", "line 2: 'moist' stands where colours"),
        ("tree", "crane BBBBB1 moist GGGGG3", "line 1: turn 3"),
        ("tree", "BBBBB1 moist GGGGG2", "line 1: turn 1"),
        ("json", document()[:-1], "line 1: it is not valid JSON"),
        ("json", '["crane"]', 'lacks "format"'),
        ("json", document(version=2), "has version 2"),
        ("json", document(settings={"words": 5}), '"words" in its "settings"'),
        ("json", document(clues="crane=bbbbb"), '"clues" must be a list'),
        ("json", document(tree={"guess": "crane", "branches": {"bbbbb": 1}}), "after crane=bbbbb"),
        ("json", document(tree={"guess": "crane", "branches": {"what": {}}}), "no pattern"),
        ("json", document(tree={"guess": "crane", "is_answer": False}), "leads nowhere"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(folder, ending, content, said):
    with pytest.raises(FileError, match=re.escape(said)):
        verdict(folder, ending, content)


def test_a_file_that_cannot_be_written_is_refused_beforehand(tmp_path):
    with pytest.raises(FileError, match=r"End its name with \.json"):
        check_tree_file(tmp_path / "tree.xlsx", Game())
    with pytest.raises(FileError, match="folder is missing"):
        check_tree_file(tmp_path / "nowhere" / "tree.json", Game())


def test_selbys_layout_is_written_as_he_writes_it(reference, original, tmp_path):
    path = reference / "trees" / "salet_original_hard.tree"

    def grown(games, turn=0):
        branches = {}
        for game in games:
            if turn < len(game.patterns):
                branches.setdefault(game.patterns[turn], []).append(game)
        wins = any(len(game.patterns) == turn for game in games)
        below = {pattern: grown(rest, turn + 1) for pattern, rest in branches.items()}
        return Tree(games[0].guesses[turn], below, wins)

    save_tree(grown(read_tree(read_text(path)).games), original, tmp_path / "ours.tree")
    assert (tmp_path / "ours.tree").read_text().splitlines() == path.read_text().splitlines()


def test_words_that_look_like_formulas_stay_text(tmp_path):
    game = Game(guesses=["-1+5=4", "+1+3=4", "=1+2+3", "@1+2+3", "12-8=4", "1&2\\=4"])
    tree = plain_tree(game.start)
    save_tree(tree, game, tmp_path / "tree.csv")
    with (tmp_path / "tree.csv").open() as file:
        assert {cell[0] for row in csv.reader(file) for cell in row} == {"'", "1"}
    game = Game(guesses=[*game.lists.guesses, '1"];&a'])
    save_tree(plain_tree(game.start), game, tmp_path / "tree.dot")
    drawing = (tmp_path / "tree.dot").read_text()
    labels = re.findall(r'^  n\d+ \[label="((?:[^"\\]|\\.)*)", style=filled\];$', drawing, re.M)
    spelt = [re.sub(r"\\(.)", r"\1", label).replace("&amp;", "&") for label in labels]
    assert sorted(spelt) == list(game.lists.guesses)
    assert drawing.count(" -> ") == len(labels) - 1


def word_sets(letters):
    return st.sets(st.text(letters, min_size=3, max_size=3), min_size=1, max_size=8)


@settings(max_examples=80)
@given(word_sets("10+-=*/@\\[.(") | word_sets("10-'\",;|#`"))
def test_any_words_round_trip_or_are_sent_to_json(folder, words):
    game = Game(guesses=sorted(words), max_guesses=None)
    tree = plain_tree(game.start)
    for ending in READABLE:
        if ending != "json" and set("".join(words)) & set("'\",;|#`"):
            with pytest.raises(FileError, match=r"Write \.json"):
                save_tree(tree, game, folder / f"signs.{ending}")
            continue
        (folder / f"signs.{ending}").unlink(missing_ok=True)
        save_tree(tree, game, folder / f"signs.{ending}")
        result = verify(folder / f"signs.{ending}", game)
        assert (result.problems, result.total) == ((), total_of(tree))


PIECES = st.sampled_from(
    [*WORDS, *' \n,;"{}[]:#', "GGGGG1", "BBBBB2", "GGG999", "null", "true", "-1", "1e999", ""]
)


@settings(max_examples=300)
@given(
    st.sampled_from(READABLE),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES | st.text(max_size=3))),
)
def test_a_damaged_file_is_judged_or_refused(folder, clean, ending, edits):
    text = clean[ending]
    for share, cut, piece in edits[:3]:
        place = int(share * len(text))
        text = text[:place] + piece + text[place + cut :]
    try:
        problems, total = verdict(folder, ending, text)
    except InputError as error:
        assert f"saved.{ending}" in str(error)
    else:
        assert problems or total >= 2 * len(WORDS) - 1


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PIECES | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["guess", "branches", "is_answer", "bbbbb"]), inner)
    ),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.data(), JSON_VALUES)
def test_any_value_in_any_member_is_judged_or_refused(folder, clean, data, value):
    whole = json.loads(clean["json"])
    holder = data.draw(st.sampled_from([whole, whole["settings"], whole["tree"]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    (folder / "odd.json").write_text(json.dumps(whole))
    try:
        result = verify(folder / "odd.json", guesses=WORDS)
    except InputError as error:
        assert re.search(r"odd\.json|The tree was made|There is no|`\w+`", str(error))
    else:
        assert result.games + len(result.missing) == len(WORDS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("own.tree", "hoist BGGGG1 joist GGGGG2\n GGGGG1"),
        ("selby.tree", "hoist BGGGG3 joist GGGGG4\n GGGGG3"),
        ("whole.tree", "crane BBBBB1 moist BGGGG2 hoist BGGGG3 joist GGGGG4\n GGGGG3"),
        ("half.tree", "MOIST BGGGG2 hoist BGGGG3 joist GGGGG4\n GGGGG3"),
        ("whole.csv", "crane,moist,hoist,joist\ncrane,moist,hoist"),
    ],
)
def test_a_tree_after_clues_may_count_or_repeat_them(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    result = verify(tmp_path / name, GAME, clues=["crane=bbbbb", "moist=bgggg"])
    assert (result.valid, result.total) == (True, 3)


def test_a_tree_that_lacks_its_clues_asks_for_them(tmp_path):
    (path := tmp_path / "selby.tree").write_text("hoist BGGGG2 joist GGGGG3\n GGGGG2")
    with pytest.raises(InputError, match="begins at turn 2"):
        verify(path, GAME)
    path.write_text("crane BBBBB1 hoist BGGGG2 joist GGGGG3\n GGGGG2")
    assert not verify(path, GAME).valid
    assert "Every game begins with crane=bbbbb" in verify(path, GAME).settings.notes[-1]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tree.js", 'export default {"guess": "crane", "next": {"00000": "hoist"}}'),
        ("tree.json", '{"crane": {"bbbbb": "hoist"}}'),
        ("tree.csv", "crane,00000,hoist,22222\ncrane,00000,hoist,02222,moist,22222"),
        ("tree.txt", "crane\n  00000 hoist\n    02222 moist"),
        ("tree.csv", "answer,guess1,guess2\nhoist,crane,hoist\ncrane,crane,"),
        ("tree.txt", "guess: crane\nbranches:\n  - if all grey: hoist\n"),
    ],
)
def test_another_format_is_refused_and_not_faulted(tmp_path, cli, name, content):
    (tmp_path / name).write_text(content)
    assert "format that bitsleft reads" in cli.refusal("verify", tmp_path / name)
