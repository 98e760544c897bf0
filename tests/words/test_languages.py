import random
import unicodedata

import pytest

from bitsleft import rules
from bitsleft.errors import InputError
from bitsleft.game.game import Game
from bitsleft.proof.adversary.solution import solve_adversary
from bitsleft.words.letters import as_tiles


@pytest.mark.parametrize(
    ("language", "typed", "tiles"),
    [
        ("es", "ÑANDÚ", "ñandu"),
        ("es", "pingüe", "pingue"),
        ("pt", "Ações", "acoes"),
        ("fr", "ÉLÈVE", "eleve"),
        ("fr", "Cœur", "coeur"),
        ("fi", "PÄIVÄ", "päivä"),
        ("de", "Größe", "größe"),
        ("de", "GRÖẞE", "größe"),
        ("tr", "KIŞİN", "kışin"),
        ("tr", "IRMAK", "ırmak"),
        ("tr", "İNSAN".lower(), "insan"),
        ("az", "İŞIQLI", "işıqlı"),
        ("he", "שָׁלוֹם", "שלומ"),
        ("el", "Λόγος", "λογοσ"),
        ("el", "ΛΟΓΟΣ", "λογοσ"),
        ("ru", "ЁЖИЙ", "ёжий"),
        (None, "ÑANDÚ", "ñandú"),
        (None, "Straße", "straße"),
        (None, "שלום", "שלום"),
        (None, "IRMAK", "irmak"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_letter_rules_belong_to_the_language(language, typed, tiles, form):
    assert as_tiles(unicodedata.normalize(form, typed), language) == tiles


def test_a_list_in_azerbaijani_capitals_is_printed_as_it_was_written(tmp_path, cli):
    (path := tmp_path / "list.txt").write_text("BALIQ\nKİTAB\n", "utf-8")
    arguments = ("suggest", "--guesses", path, "--language", "az")
    assert [one["word"] for one in cli.json(*arguments)["candidates"]] == ["balıq", "kitab"]
    assert {"BALIQ", "KİTAB"} <= set(cli.text(*arguments).split())


def test_a_language_needs_no_file(cli):
    game = ("--language", "es-MX", "--length", 6)
    advice = cli.json("suggest", "MAÑANÁ=bgggbb", *game, "--strategy", "entropy")
    assert "cañada" not in [one["word"] for one in advice["candidates"]]
    assert all(one["word"][1:4] == "aña" for one in advice["candidates"])
    assert "not any game's official list" in advice["settings"]["notes"][0]
    assert set(Game(language="es", length=6).lists.alphabet) <= set("abcdefghijklmnñopqrstuvwxyz")


def test_a_list_keeps_to_its_own_script():
    assert set(Game(language="el", length=9).lists.alphabet) == set("αβγδεζηθικλμνξοπρστυφχψω")


def test_an_unknown_language_is_never_passed_over(cli):
    assert "choose from: ar, " in cli.refusal("suggest", "--language", "xx")
    assert "not a language code" in cli.refusal("suggest", "--language", "Spanish")
    assert "'spa'" in Game(guesses=["ñandú"], language="spa").settings.notes[0]


def test_255_letters_are_the_limit():
    letters = [chr(0x4E00 + number) for number in range(256)]
    words = [letter + letters[0] + letters[n // 2] for n, letter in enumerate(letters)]
    with pytest.raises(InputError, match="256 different letters"):
        Game(guesses=words)
    start = Game(guesses=words[:255]).start
    for guess in (words[254], words[255], "xyz"):
        for bucket in start.split(guess):
            assert {rules.pattern(guess, w) for w in bucket.words} == {bucket.clues[-1].pattern}


def invented(letters, length, count=40):
    chooser = random.Random(length)
    return sorted({"".join(chooser.choices(letters, k=length)) for _ in range(count)})


LISTS = {
    "three": invented("abcdeß", 3),
    "six": invented("абвгдё", 6),
    "ten": invented("añb", 10),
    "wide": [
        "".join(chr(0x4E00 + (5 * number + place) % 250) for place in range(5)) + ending
        for number, ending in enumerate(invented("abcde", 5, 55))
    ],
    "nerdle": [f"{a}+{b}={a + b}" for a in range(10, 45, 5) for b in range(11, 45, 7)],
    "primel": [str(n) for n in range(10_001, 10_400) if all(n % d for d in range(2, 102))],
}


@pytest.mark.parametrize("name", LISTS)
def test_any_letters_and_length_work_in_the_commands(name, cli, tmp_path):
    words = LISTS[name]
    (path := tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
    game, guess, answer = ("--guesses", path), words[0], words[-1]
    pattern = cli.json("pattern", guess, answer)["pattern"]
    fitting = {word for word in words if rules.pattern(guess, word) == pattern}
    for clue in ([f"{guess}={pattern}"], [guess, pattern]):
        advice = cli.json("suggest", *clue, *game)
        assert {one["word"] for one in advice["candidates"]} == fitting
    boards = cli.json("suggest", f"{guess}={pattern},{pattern}", "--boards", 2, *game)
    assert boards["remaining"] == 2 * len(fitting)
    assert sum(len(b["words"]) for b in cli.json("explain", guess, *game)["buckets"]) == len(words)

    unlimited = (*game, "--max-guesses", "none")
    best = cli.json("solve", *unlimited, "--tree", tmp_path / "tree.json")
    assert best["proven"]
    assert cli.json("verify", tmp_path / "tree.json", *unlimited)["total"] == best["total"]
    assert cli.json("simulate", *game)["total"] >= best["total"]
    assert cli.json("simulate", *game, "--boards", 3, "--games", 5)["total"] >= 15
    assert solve_adversary(Game(guesses=path, max_guesses=None)).worst <= best["worst"]
    assert cli.json("review", guess, answer, *game)["turns"][0]["remaining"] == len(fitting)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("length", [None, 5])
def test_korean_is_played_in_letters_where_syllables_make_no_game(tmp_path, form, length):
    (path := tmp_path / "words.txt").write_text(
        unicodedata.normalize(form, "가을\n구름\n마음"), "utf-8"
    )
    game = Game(guesses=path, language="ko", length=length)
    assert game.lists.guesses == ("ㄱㅏㅇㅡㄹ", "ㄱㅜㄹㅡㅁ", "ㅁㅏㅇㅡㅁ")
    # A letter is the same tile at the end of a syllable as at its start.
    assert game.after("가을=gbbgy").words == game.after("ㄱㅏㅇㅡㄹ=gbbgy").words == ("ㄱㅜㄹㅡㅁ",)
    with pytest.raises(InputError, match="ko-jamo"):
        Game(guesses=path, length=length)


def test_korean_keeps_its_syllables_where_they_make_a_game():
    words = ["고양이", "호랑이"]
    game = Game(guesses=words, language="ko")
    assert game.lists.length == 3
    assert "ko-jamo" in game.settings.notes[0]
    assert Game(guesses=words, language="ko-Jamo").lists.length == 7


def test_the_middle_dot_of_catalan_is_a_tile():
    game = Game(guesses=["coŀla", "AL•LOT", "cel·la", "camisa", "finals", "teatre"], language="ca")
    assert {"col·la", "al·lot", "cel·la"} < set(game.lists.guesses)


@pytest.mark.parametrize(
    ("code", "kept_as"), [("no", "nb"), ("hr", "sh"), ("sr", "sh"), ("tl", "fil")]
)
def test_a_language_is_found_under_its_usual_code(code, kept_as):
    assert Game(language=code).lists.answers == Game(language=kept_as).lists.answers
