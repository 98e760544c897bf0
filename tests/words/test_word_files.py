import codecs
import itertools
import string
import unicodedata

import pytest
from support.workbooks import workbook

from bitsleft.errors import FileError
from bitsleft.files import text_files
from bitsleft.files.text_files import decode
from bitsleft.game.game import Game
from bitsleft.words import large_files
from bitsleft.words.word_files import read_words

WORDS = ["slate", "crane", "niños", "abbey"]
CLEAN = "slate\ncrane\nniños\nabbey\n"


def read(content, length=None, language=None, encoding=None):
    content = content.encode() if isinstance(content, str) else content
    words = read_words(file := decode("list.txt", content, encoding), language, length)
    return words, " ".join(file.notes)


@pytest.mark.parametrize(
    "content",
    [
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\u2028", " \t\n", "\n\n")),
        *(CLEAN.replace("\n", mark) for mark in (",", ", ", ";", "\t", " ", "\xa0", ",\n", ";;\n")),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.rstrip(),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN + CLEAN.upper(),
        CLEAN + "\x1a",
        "slate\ncrane\n\ufeffniños\nab\u200bbey",
        "# my list\nslate # a rock\ncrane\n  # more\nniños\nabbey",
        '"slate","crane"\n"niños","abbey"',
        "'slate', 'crane', “niños”, ‘abbey’",
        '"slate crane niños abbey"',
        "sep=;\nslate;crane\nniños;abbey",
        f"```text\n{CLEAN}```",
        '["slate", "crane", "ni\\u00f1os", "ABBEY"]',
        '// mine\n# too\n["slate", "crane", "niños", "abbey"]',
        '{"words": ["slate", "crane", "niños", "abbey"]}',
        '{"words": "slate crane niños abbey"}',
        '{"slate": 1, "crane": 2, "niños": 3, "abbey": 4}',
        '[{"word": "slate"}, {"Word": "crane", "n": 1}, ["niños", 3], ["abbey"]]',
    ],
)
def test_these_are_the_clean_file(content):
    assert read(content) == (WORDS, "")


@pytest.mark.parametrize("length", [None, 5])
@pytest.mark.parametrize(
    ("content", "note"),
    [
        *(
            (f"{title}\n{CLEAN}", "as a heading")
            for title in (
                "word", "words", "WORDS", "guess", "Answers", "Wordle", "Count", "Mine:",
                "Valid words", "My best list ever", "Wordle list, March 2022", "Titles\n",
                "My list\n=====", "My list\n\nword", "palabra",
            )
        ),
        ("My word list\nslate crane\nniños abbey", "as a heading"),
        ("Words for today\nslate crane\nniños abbey", "as a heading"),
        ("words,count\nslate,9\ncrane,8\nniños,7\nabbey,6", "as a heading"),
        ("lemma count\nslate 9\ncrane 8\nniños 7\nabbey 6", "as a heading"),
        ("slate 12345\ncrane 0.5\nniños 1,5\nabbey 1e-3", "not the numbers"),
        ("word,n\nslate,9\ncrane,8\nniños,7\nabbey,6\nTotal,30", "as the sum"),
        ("slate 9\ncrane 8\nniños 7\nabbey 6\nTotal 30", "as the sum"),
        ("1. slate\n2. crane\n3. niños\n4. abbey", "not the numbers"),
        (",word\n0,slate\n1,crane\n2,niños\n3,abbey", "only the column 'word'"),
        ('word,gloss\nslate,"a rock, often black"\ncrane,heron\nniños,\nabbey,house', "only the"),
        ("Mine\ndate;answer\n1/1;slate\n2/1;crane\n3/1;niños\n4/1;abbey", "only the column"),
        ('{"1-1": "slate", "1-2": "crane", "1-3": "niños", "1-4": "abbey"}', "object's values"),
        ('{"slate": "rock", "crane": "a bird", "niños": "", "abbey": "house"}', "object's keys"),
        ('{"version": 2, "list": ["slate", "crane", "niños", "abbey"]}', "read only 'list'"),
    ],
)  # fmt: skip
def test_these_are_the_clean_file_with_a_note(content, note, length):
    words, notes = read(content, length)
    assert words == WORDS
    assert note in notes


@pytest.mark.parametrize(
    "content",
    [
        "words\nworld\nworry",
        "guess,crane,slate",
        "count\ncrane\nabbey",
        "words",
    ],
)
def test_a_possible_heading_that_is_kept_is_announced(content):
    words, notes = read(content)
    assert words == content.replace(",", " ").split()
    assert "not a heading" in notes


def test_a_heading_stands_out_of_a_sorted_list(original):
    words, notes = read("\n".join(["count", *original.lists.answers[:30]]))
    assert words == list(original.lists.answers[:30])
    assert "as a heading" in notes


@pytest.mark.parametrize(
    "content",
    [
        "answer,letter1,word\nY,c,crane\nN,a,abbey",
        "word,answer,guesses\ncrane,TRUE,3.512\nabbey,FALSE,4.125",
        "#,word,remark\n1,crane,my #1\n2,abbey,old # and grey",
        '[{"answer": "Y", "word": "crane"}, {"answer": false, "word": "abbey"}]',
        '[{"word": "crane", "answer": "yes"}, {"word": "abbey", "answer": "ABBEY"}]',
        "word,answer\ncrane,N\nabbey,#N/A",
        "2022-01-10,crane\n2022-01-11,abbey",
        workbook([["crane"], ["abbey"]]),
        workbook([["My list"], [], ["#", "Word"], [1, "CRANE"], [2, "ABBEY"]]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_words_are_found_among_other_columns(content):
    assert read(content)[0] == ["crane", "abbey"]


def test_sifting_by_length_takes_no_remark_for_a_word():
    with pytest.raises(FileError, match="several columns could be the words"):
        read("crane,true\nabbey,false\nslate,true", 5)
    assert read("crane,noun\nask,verb\nabbey,noun", 5)[0] == ["crane", "abbey"]


def test_a_column_of_marks_adds_no_word():
    with pytest.raises(FileError, match="several columns could be the words"):
        read("crane,FALSE\nabbey,FALSE\nslate,FALSE")
    assert read('[{"answer": "yes", "word": "false"}]')[0] == ["false"]


def test_length_sifts_a_stray_word_from_a_grid():
    words, _ = read("crane,slate\nabbey,moist\nfudge,plum", 5)
    assert words == ["crane", "slate", "abbey", "moist", "fudge"]
    assert read("crane,slate\n" * 3)[0] == ["crane", "slate"]


def test_a_grid_that_holds_the_word_guess_is_no_table():
    assert read("crane,guess\nslate,abbey")[0] == ["crane", "guess", "slate", "abbey"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("slat\ncrane\nabbey", "line 1: 'slat' has 4 letters.*length=5"),
        ("slate\n\ncranes\nabbey", "line 3: 'cranes' has 6"),
        ("slate\n#REF!\nabbey", "line 2: '#REF!' holds something other"),
        ("slate\ncr4ne\nabbey", "line 2: 'cr4ne' holds something other"),
        ("slate\ncr\0ne\nabbey\nzebra\n", "line 2: it holds the control character"),
        ("slate\n\x1b[31mcrane", "not a text file"),
        ("word,n\nslate,1\n,2\ncrane,3", "line 3: it has no word"),
        ("great games\ncrane\nslate\nabbey", "line 1: 'great games' may be a title or words"),
        ('{"mon": "crane", "tue": "slate"}', "its keys or its values"),
        ('[{"guess": "crane", "answer": "slate"}]', "item 1 is not one word"),
        ("guesses,answers\nslate,crane", "several lists"),
        ('{"guesses": ["slate"], "answers": ["crane"]}', "several lists"),
        ('["slate",\n"crane"', "line 2: it is not valid JSON"),
        ('["slate", null]', "item 2"),
        ('["slate", "\\ud800bcde"]', "other than letters"),
        ("[" * 100_000, "nested too deep"),
        ("[]", "no words"),
        ("# nothing", "no words"),
        (" \n", "is empty"),
        ("ab\ncd", "2 letters, not 3 to 10"),
        ("abcdefghijk", "11 letters, not 3 to 10"),
        (b"PK\x03\x04", "save it as .xlsx or CSV"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_these_are_refused_with_the_cause(content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


def test_a_file_that_is_not_in_the_named_encoding_is_refused():
    with pytest.raises(FileError, match="line 3: it is not utf-8"):
        read("niños\nañejo\n".encode() + b"se\xf1or", encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("книга слава город земля", "cp1251"),
        ("κόσμο χρόνο πόλης λόγος", "cp1253"),
        ("größe bäume hände könig", "cp1252"),
        ("señor árbol niños según", "cp1252"),
    ],
)
def test_a_windows_code_page_is_recognised(text, encoding):
    assert read(text.replace(" ", "\r\n").encode(encoding)) == (text.split(), "")


def test_length_sifts_a_dictionary_and_says_so():
    entries = ["Some title", "A", "Aaron", "a", "ant", "ant's", "crane", "cranes", "ice cream"]
    words, notes = read("\n".join([*entries, *["it", "zebra", "zoology"] * 9]), 5)
    assert words == ["aaron", "crane", "zebra"]
    assert "as a heading" in notes
    assert "left out 24" in notes


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("12+35=47\n9*8-2=70", ["12+35=47", "9*8-2=70"]),
        ("equation\n12+35=47\n9*8-2=70", ["12+35=47", "9*8-2=70"]),
        ("prime\n10007\n10009", ["10007", "10009"]),
        ("10007, 10009\n10037, 10039", ["10007", "10009", "10037", "10039"]),
        ("[10007, 10009]", ["10007", "10009"]),
        ("007\n010", ["007", "010"]),
        ("null\ntrue\nnone", ["null", "true", "none"]),
        (unicodedata.normalize("NFD", "가나다\n한국말\n한글날"), ["가나다", "한국말", "한글날"]),
    ],
)
def test_digits_signs_and_any_script_are_letters(content, words):
    assert read(content)[0] == words


def test_an_encoding_can_be_named():
    assert read("слава\nкнига".encode("cp1251"), encoding="cp1251") == (["слава", "книга"], "")
    for name in ("klingon", "hex", "a\0"):
        with pytest.raises(FileError):
            read(CLEAN, encoding=name)


def many_words(count, letters=string.ascii_lowercase, length=7):
    return list(map("".join, itertools.islice(itertools.product(letters, repeat=length), count)))


def test_the_limit_on_words_is_exact():
    words = many_words(large_files.MOST_WORDS + 1)
    assert len(Game(guesses=words[1:]).lists.guesses) == large_files.MOST_WORDS
    with pytest.raises(FileError, match="200,001 words, and the limit is 200,000"):
        Game(guesses=words)


def test_a_large_file_gives_the_words_and_lines_of_a_small_one(monkeypatch):
    content = "My list\n" + "ant\ncrane\nice cream\ncranes\n" * 20 + "niños\nzoo\nabbey"
    small = read(content, 5)[0]
    monkeypatch.setattr(large_files, "_CHARACTERS_IN_A_BLOCK", 40)
    words, notes = read(content, 5)
    assert words == small == ["crane", "niños", "abbey"]
    assert "of another length" in notes
    with pytest.raises(FileError, match="line 201: 'slat'"):
        read("crane\nabbey\n" * 100 + "slat")


@pytest.mark.parametrize("letters", [string.ascii_lowercase, string.digits])
def test_far_too_many_words_are_refused_before_they_are_read(letters, monkeypatch):
    monkeypatch.delattr(text_files.TextFile, "lines")
    with pytest.raises(FileError, match="more than 200,000 words"):
        read("\n".join(many_words(400_000, letters)))


def test_a_file_beyond_the_limit_is_refused(tmp_path, cli):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(text_files.MOST_BYTES + 1)
    assert "larger than 50 MB" in cli.refusal("suggest", "--guesses", tmp_path / "huge.txt")


def test_notes_reach_the_user(tmp_path, cli):
    (path := tmp_path / "list.txt").write_text(f"My list\n{CLEAN}", "utf-8")
    arguments = ("suggest", "--guesses", path)
    assert len(cli.json(*arguments)["settings"]["notes"]) == 1
    assert cli.text(*arguments).count("Note:") == 1
    assert "No such file" in cli.refusal("suggest", "--answers", tmp_path / "missing.txt")


def test_answers_alone_take_the_built_in_guesses_if_those_hold_them(tmp_path, cli):
    def guesses(content, *more):
        (tmp_path / "answers.txt").write_text(content, "utf-8")
        arguments = ("explain", "crane", "--answers", tmp_path / "answers.txt", *more)
        return cli.json(*arguments)["settings"]["guesses"]

    assert guesses("crane slate") == 14_855
    assert guesses("crane slate", "--words", "original") == 12_972
    assert guesses(CLEAN) == 4
    assert guesses(CLEAN, "--words", "original") == 12_973


@pytest.mark.parametrize(
    "content",
    [
        "5\nabbey/SM\nCrane/MDGS\nant/M\nslate\n",
        "4\n\tA comment, with words\nabbey/1,20\ncrane po:noun\nslate/Aa\tst:slat\nant/1\n",
        "abbey/SM\ncrane/M\nant/M\nslate\n",
    ],
)
def test_a_hunspell_dictionary_gives_its_stems(content):
    words, notes = read(content, 5)
    assert words == ["abbey", "crane", "slate"]
    assert "Hunspell" in notes
    with pytest.raises(FileError, match=r"'ant' has 3 letters.*`length=5`"):
        read(content)


@pytest.mark.parametrize("remark", ["6/19/2021", "N/A"])
def test_a_table_with_slashes_is_no_dictionary(remark):
    assert read("word,seen\n" + "".join(f"{word},{remark}\n" for word in WORDS))[0] == WORDS


def test_a_slash_stays_a_tile_in_a_list_of_sums():
    assert read("3\n8/4=2\n9/3=3\n6/2=3", 5)[0] == ["8/4=2", "9/3=3", "6/2=3"]


def test_words_with_tags_are_never_taken_for_words():
    words, notes = read("slate\nant_N\nabbey_N\ncow_V\ncranes_N\nox_N\n", 5)
    assert words == ["slate"]
    assert "left out 5" in notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"," * 10_000_001, "10,000,000 cells"),
        (b"a " * 10_000_001, "10,000,000 cells"),
        (b"[" + b"[]," * 2_000_000, "2,000,000 arrays"),
    ],
    ids=["commas", "spaces", "arrays"],
)
def test_too_many_cells_are_refused_before_they_are_decoded(content, cause, monkeypatch):
    monkeypatch.delattr("chardet.detect")
    with pytest.raises(FileError, match=cause):
        read(content)


@pytest.mark.parametrize("layout", ["A longish heading\n{}", '{{"answers": ["{}"]}}'])
def test_one_word_too_many_is_refused_before_any_is_read(layout, monkeypatch):
    words, joint = many_words(large_files.MOST_WORDS + 1), '","' if '"' in layout else "\n"
    assert len(read(layout.format(joint.join(words[1:])))[0]) == large_files.MOST_WORDS
    monkeypatch.delattr("bitsleft.words.word_files.playable")
    with pytest.raises(FileError, match="more than 200,000 words"):
        read(layout.format(joint.join(words)))
