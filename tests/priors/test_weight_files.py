import pytest
from support.workbooks import workbook

from bitsleft.errors import FileError
from bitsleft.files.text_files import decode
from bitsleft.priors.weight_files import read_weights

WEIGHTS = {"crane": 1234.5, "niños": 0.25, "count": 3}
CLEAN = "crane,1234.5\nniños,0.25\ncount,3\n"


def read(content, length=None, language=None):
    content = content.encode() if isinstance(content, str) else content
    weights = read_weights(file := decode("weights.csv", content), language, length)
    return weights, " ".join(file.notes)


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", mark) for mark in (",", ";", "\t", " ", "   ", ", ", " | ")),
        *(CLEAN.replace(",", mark).replace(".", ",") for mark in (";", "\t", " ")),
        CLEAN.replace("\n", ",,\r\n").upper().encode("utf-16"),
        CLEAN + "crane,1234.5\n#cranes,7",
        CLEAN + "# again\n\nCRANE,1234.50",
        '"crane","1234,5"\n"niños","0,25"\n"count","3"',
        'crane,"1,234.5"\nniños,.25\ncount,+3.',
        "crane;1.234,5\nniños;2,5E-01\ncount;3",
        "crane;1\u202f234,5\nniños;25 %\ncount;3",
        "crane\t1'234.5\nniños\t2.5e-1\ncount\t3e0",
        '{"crane": 1234.5, "niños": 2.5e-1, "count": 3}',
        '{"weights": [["crane", 1234.5], ["niños", "0,25"], ["count", 3]]}',
        '[{"word": "crane", "weight": 1234.5}, {"p": 0.25, "word": "niños"}, ["count", 3]]',
    ],
)
def test_these_are_the_clean_file(content):
    assert read(content) == (WEIGHTS, "")


@pytest.mark.parametrize(
    ("content", "note"),
    [
        *(
            (f"{heading}\n{CLEAN}", "as a heading")
            for heading in ("word,weight", "words,count", "lemma,zipf", "My weights\n\nWort,Anzahl")
        ),
        ("weight,word\n1234.5,crane\n0.25,niños\n3,count", "words from column 2"),
        (" 1234.5 crane\n   0.25 niños\n      3 count", "weights from column 1"),
        (",word,p\n0,crane,1234.5\n1,niños,0.25\n2,count,3", "weights from column 3"),
        ("1,crane,1234.5\n2,niños,0.25\n3,count,3", "weights from column 3"),
        ("word,rank,count\ncrane,1,1234.5\nniños,3,0.25\ncount,2,3", "weights from column 3"),
        ("crane,1234.5,bird\nniños,0.25,\ncount,3,noble", "weights from column 2"),
        (CLEAN + "Total,1237.75", "as the sum"),
    ],
)
def test_these_are_the_clean_file_with_a_note(content, note):
    weights, notes = read(content)
    assert weights == WEIGHTS
    assert note in notes


@pytest.mark.parametrize("word", ["words", "count", "guess", "total", "prior", "infer"])
def test_a_heading_with_a_weight_is_a_word(word):
    assert read(f"{word},7\ncrane,1\nslate,2") == ({word: 7, "crane": 1, "slate": 2}, "")
    assert read(f"crane,1\nslate,2\n{word},7")[0][word] == 7


@pytest.mark.parametrize("line", [1, 2, 3])
@pytest.mark.parametrize(
    "weight",
    ["-1", "−1", "inf", "1e999", "NaN", "", "n/a", "#DIV/0!", "1 5", "1_0", "0x1", "1.2.3"],
)
def test_a_faulty_weight_is_refused_with_its_line(weight, line):
    rows = ["crane;1.5", "abbey;2"]
    rows.insert(line - 1, f"slate;{weight}")
    with pytest.raises(FileError, match=f"line {line}: .*'slate'"):
        read("\n".join(rows))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("crane;1,234\nslate;25", "line 1: .*thousands or decimals"),
        ("crane;1.234\nslate;25", "line 1: .*thousands or decimals"),
        ("crane\t25\nslate\t12.000", "line 2: .*thousands or decimals"),
        ("crane,25\nslate,1.234", "line 2: .*thousands or decimals. Write 1234 or 1.2340"),
        ("crane;2.500\nslate;1.234", "line 1: .*thousands or decimals"),
        ("crane,0.5,0.1\nslate,0.2,0.7", "columns 2 and 3 could each be the weights"),
        ("word,count,score\ncrane,9,1\nslate,5,7", "columns 2 and 3 could each be the weights"),
        ("crane,1,5\nslate,2,5", "one weight or two columns"),
        ("word,id\ncrane,70\nslate,12", "'id' holds ranks"),
        ("crane;1,5\nslate;2.5", "line 2: .*mark decimals with ','"),
        ("crane,2\nslate,1,5", "line 2: .*one weight or two columns"),
        ("word,weight\ncrane,1,5e-3\nslate,2,5e-3", "line 2: .*one weight or two columns"),
        ("crane,1\nslate,2\nCrane,3", "line 3: .*another weight"),
        ("crane,1\n,2\nslate,3", "line 2: it has no word"),
        ("rank,word\n1,crane\n2,slate", "line 1: 'rank' holds ranks"),
        ("crane\nslate", "line 1: 'crane' has no weight"),
        ('{"crane": 1, "crane": 2}', "twice"),
        ('{"crane": -1.5}', "zero or more"),
        ('{"crane": NaN}', "finite"),
        ('{"crane": true}', "finite"),
        ('{"crane": null}', "no weight"),
        ("[[null, 1]]", "item 1"),
        ("# nothing", "no words"),
    ],
)
def test_these_are_refused_with_the_cause(content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


def test_the_column_settles_the_decimal_mark():
    assert read("crane;1,234\nslate;0,5") == ({"crane": 1.234, "slate": 0.5}, "")
    assert read("crane;1,234\nslate;1,000,000") == ({"crane": 1234, "slate": 1e6}, "")
    assert read('{"crane": 1.234, "slate": 25}') == ({"crane": 1.234, "slate": 25}, "")
    assert read("crane,1.234\nslate,2.500")[0] == {"crane": 1.234, "slate": 2.5}


def test_spellings_of_the_same_tiles_add_up():
    weights, notes = read("papás,1\npapas,2", language="es")
    assert weights == {"papas": 3}
    assert "added up" in notes


def test_length_sifts_a_frequency_table():
    weights, notes = read("the 900\nof 800\nabout 70\ncan't 60\nnan 5", 5)
    assert weights == {"about": 70}
    assert "left out 4" in notes


def test_numbers_and_equations_take_weights():
    assert read("10007,2\n10009,1")[0] == {"10007": 2, "10009": 1}
    assert read("sum,weight\n12+35=47,2\n9*8-2=70,1")[0] == {"12+35=47": 2, "9*8-2=70": 1}


def test_a_prior_file_on_the_command_line(tmp_path, cli):
    (path := tmp_path / "weights.csv").write_text("crane;1,5\nslate;0,5\nabbey;0")
    advice = cli.json("suggest", "--prior", path, "--strategy", "entropy")
    assert advice["candidates"] == [
        {"word": "crane", "chance": 0.75},
        {"word": "slate", "chance": 0.25},
    ]
    path.write_text("crane,0")
    assert "not all zero" in cli.refusal("suggest", "--prior", path)


@pytest.mark.parametrize(
    "content",
    [
        "word,rank\ncrane,1\nslate,2",
        "Rang;Wort\n1;crane\n2;slate",
        "id\tword\tRank (all texts)\n1\tcrane\t10\n2\tslate\t25",
        '[{"word": "crane", "rank": 1}]',
    ],
)
def test_ranks_are_refused(content):
    with pytest.raises(FileError, match="ranks are not weights"):
        read(content)


@pytest.mark.parametrize(
    "layout",
    [
        "rank,word,uses\n1,crane,9\n2,slate,5",
        "word,rank,uses\ncrane,1,9\nslate,2,5",
        "word,pos,uses\ncrane,noun,9\nslate,noun,5",
        "word,No.\ncrane,9\nslate,5",
    ],
)
def test_ranks_and_tags_beside_weights_are_passed_over(layout):
    assert read(layout)[0] == {"crane": 9, "slate": 5}


def numbered(numbers, layout="{w} {n}\n"):
    words = [f"{letter}atch" for letter in "bchlmp"]
    return "".join(layout.format(w=w, n=n) for w, n in zip(words, numbers, strict=False))


@pytest.mark.parametrize("header", ["", "word uses\n"])
@pytest.mark.parametrize(
    "numbers", [(3, 8, 20, 21, 50), (2, 1, 5, 4, 3), (0, 1, 2, 3, 4), (1, 2, 2, 4, 5, 6)]
)
def test_numbers_that_look_like_ranks_are_weights_only_by_name(numbers, header):
    with pytest.raises(FileError, match=r"look like ranks.*word,weight"):
        read(header + numbered(numbers))
    members = numbered(numbers, '"{w}": {n},').rstrip(",")
    with pytest.raises(FileError, match="look like ranks"):
        read(f"{{{members}}}")
    headed = (f"word {name}\n{numbered(numbers)}" for name in ("weight", "word_count"))
    for content in (*headed, f'{{"weights": {{{members}}}}}'):
        assert tuple(read(content)[0].values()) == numbers


@pytest.mark.parametrize("numbers", [(50, 21, 20, 8, 3), (1, 1, 1, 2, 9), (0.1, 0.2, 1, 2, 3)])
def test_counts_and_shares_need_no_name(numbers):
    assert tuple(read(numbered(numbers))[0].values()) == numbers


@pytest.mark.parametrize(
    "content",
    [
        "word,count,weight\ncrane,1,9\nslate,70,5",
        "word,count,frequency\ncrane,9,0.643\nslate,5,0.357",
        "crane,9.0,64%\nslate,5.0,36%",
        "#,word,count\n1,crane,9\n2,slate,5",
        "crane,9 #1 pick\n#2nd batch\nslate,5 #",
        "word,weight,remark\ncrane,9\nslate,5",
        "crane,9\nslate,5\nTotal,800",
        "crane: 9\nslate: 5",
        "crane,9\nslate,5\n#TODO add more,later",
        "answer,word,count\nY,crane,9\nN,slate,5",
        "word,uses,length\ncrane,9,5\nslate,5,5",
        "Word\tFREQcount\tCDcount\ncrane\t9\t2\nslate\t5\t4",
        '[{"word": "crane", "answer": true, "n": 9}, {"word": "slate", "answer": false, "n": 5}]',
        workbook([["word", "weight"], ["crane", 9], ["slate", 5.0]]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_weights_are_found_among_other_numbers(content):
    assert read(content)[0] == {"crane": 9, "slate": 5}


def test_a_workbook_knows_its_decimals():
    assert read(workbook([["crane", 1.234], ["slate", 25]]))[0] == {"crane": 1.234, "slate": 25}
