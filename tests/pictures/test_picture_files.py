"""Pictures as people save them, and the commands that take one."""

import datetime
import io

import pytest
from PIL import Image, ImageFile
from support.screenshots import Screen, as_bytes, clues_of

from bitsleft import FileError, read_picture
from bitsleft.cli import pictured_games, pictures
from bitsleft.pictures import pixels

WON, UNFINISHED = clues_of("crane moist swamp"), clues_of("crane moist", "swamp")
LOST = clues_of("crane batch hatch latch match patch", "watch")
QUICK = ("--strategy", "entropy")


@pytest.fixture
def shot(tmp_path):
    def shot(game, name="shot.png", **look):
        image = game if isinstance(game, Image.Image) else Screen(game, side=40, **look).draw()
        image.save(tmp_path / name)
        return tmp_path / name

    return shot


@pytest.fixture
def typing(monkeypatch):
    """Puts somebody at the terminal, who types these lines."""

    def typing(*lines):
        for module in (pictures, pictured_games):
            monkeypatch.setattr(module, "can_ask", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))

    return typing


@pytest.fixture
def past(cli, tmp_path):
    days = "2026-03-31,swamp 2026-04-01,watch 2022-01-05,blimp 2026-04-02,blimp"
    (tmp_path / "past.csv").write_text(days.replace(" ", "\n"))
    cli.text("history", "import", tmp_path / "past.csv")


def logged(cli):
    games = cli.json("log", "show")["games"]
    return [(game["date"], game["answer"], game["won"], game["score"]) for game in games]


def test_each_way_of_saving_gives_the_same_rows(tmp_path):
    image, turned = Screen(WON).draw(), Image.Exif()
    turned[0x0112] = 6
    clear = image.convert("RGBA")
    clear.putalpha(image.convert("L").point(lambda light: 0 if light == 255 else 255))
    for content in [
        as_bytes(image.quantize(64)),
        as_bytes(clear),
        as_bytes(image.convert("CMYK"), "JPEG"),
        as_bytes(image, "JPEG", progressive=True),
        as_bytes(image.rotate(90, expand=True), "JPEG", exif=turned),
        as_bytes(image.resize((2400, 3900)).rotate(90, expand=True), "JPEG", exif=turned),
        as_bytes(image, "WEBP", lossless=True),
    ]:
        (tmp_path / "no suffix").write_bytes(content)
        assert [*read_picture(tmp_path / "no suffix").clues] == WON


def test_what_is_no_whole_picture_gets_one_message_with_the_way_out(cli, tmp_path):
    whole = as_bytes(Screen(WON).draw())
    for content in (b"", b"crane=bbybg", whole[:40], whole[:-900], b"\0\0\0\x18ftypheic" + whole):
        (tmp_path / "a.png").write_bytes(content)
        assert "If it is HEIC or of another kind, export" in cli.refusal("read", tmp_path / "a.png")
    assert "Cannot read" in cli.refusal("read", tmp_path / "missing.png")


def test_a_picture_past_a_limit_is_refused_before_it_is_decoded(monkeypatch):
    large = [as_bytes(Image.new("1", (side, side))) for side in (7100, 14000)]
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    for content in large:
        with pytest.raises(FileError, match="larger than 50 megapixels"):
            pixels.decoded("a.png", content)
    with pytest.raises(FileError, match="larger than 30 MB"):
        pixels.decoded("a.png", bytes(pixels.MOST_BYTES + 1))


@pytest.mark.parametrize("name", ["shot.png", "shot.jpg", "shot.webp"])
@pytest.mark.parametrize(
    "command",
    [
        "log import",
        "history import",
        "group",
        "verify",
        "review --share",
        "suggest --answers",
        "suggest --prior",
    ],
)
def test_a_reader_of_text_says_that_it_was_given_a_picture(cli, shot, command, name):
    assert "is a picture" in cli.refusal(*command.split(), shot([], name))


@pytest.mark.parametrize("command", ["suggest", "assist", "review", "log add"])
def test_a_picture_among_the_words_is_pointed_to_its_option(cli, command):
    for name in ("shot.png", f"{'folder/' * 9}Screenshot 2026-03-31 at 08.15.00.PNG"):
        assert "--picture" in cli.refusal(*command.split(), name)


def test_read_shows_the_rows_and_names_its_doubts(cli, shot):
    assert cli.json("read", shot([]))["clues"] == []
    covered = shot(Screen(WON).with_toast(1, 2, 2))
    assert [cli.json("read", covered)[name] for name in ("clues", "unsure")] == [WON, [2]]
    assert all(part in cli.text("read", covered) for part in (*WON, "Row 2 is partly hidden"))
    assert "shows no board" in cli.refusal("read", shot(Image.new("RGB", (99, 99))))


def test_a_picture_gives_what_its_typed_rows_give(cli, shot, monkeypatch):
    def same(command, picture, typed, more=()):
        pictured = cli.json(command, "--picture", picture, *more, *QUICK)
        assert pictured == cli.json(command, *typed, *more, *QUICK)

    same("suggest", shot(UNFINISHED), UNFINISHED)
    same("suggest", shot(UNFINISHED[:1]), UNFINISHED[:1], UNFINISHED[1:])
    same("suggest", shot([]), [])
    longer = clues_of("planet", "stream")
    same("suggest", shot(longer), [*longer, "--length", 6])
    same("review", shot(WON), ["crane moist swamp"])
    same("review", shot(LOST), [clue[:5] for clue in LOST], ["--answer", "watch"])
    squares = shot([clue[5:] for clue in WON], rows=3, keyboard=False)
    same("review", squares, ["⬛⬛🟩⬛⬛ 🟨⬛⬛🟨⬛ 🟩🟩🟩🟩🟩"], ["swamp"])
    assert "squares with no letters" in cli.refusal("suggest", "--picture", squares)
    assert cli.json("review", "--picture", shot(LOST), *QUICK)["outcome"] == "lost"
    assert cli.json("review", "--picture", shot(UNFINISHED), *QUICK)["outcome"] == "unfinished"
    monkeypatch.setattr("sys.stdin", io.StringIO("swamp ggggg\n"))
    assert "Solved in 3" in cli.text("assist", "--picture", shot(UNFINISHED), *QUICK)


def test_a_doubted_row_goes_no_further_until_it_is_confirmed(cli, shot, typing):
    covered = shot(Screen(WON).with_toast(0, 2, 2))
    for command in ("suggest", "assist", "review", "log add"):
        refusal = cli.refusal(*command.split(), "--picture", covered)
        assert f"Row 1 is partly hidden. The rows seem to be: {' '.join(WON)}." in refusal
    assert logged(cli) == []
    for lines, first in [
        ([""], "crane"),
        (["crank"], "crank"),
        (["crxne", "brace bbgbb"], "brace"),
        (["y"], "crane"),
    ]:
        typing(*lines)
        assert cli("log", "add", "--picture", covered, "--replace").status == 0
        assert cli.json("log", "show")["games"][0]["guesses"] == [first, "moist", "swamp"]


def test_a_hidden_row_can_be_typed_in(cli, shot, typing):
    typing(" ".join(WON[:2]))
    assert cli("log", "add", "--picture", shot(Screen(WON).with_banner())).status == 0
    assert logged(cli) == [("2026-12-25", "swamp", True, 3)]


def test_a_last_row_that_was_only_typed_can_be_left_out(cli, shot, typing):
    typing("no row")
    picture = shot(UNFINISHED, theme="unfilled", typed="fluky")
    outcome = cli("suggest", "--picture", picture, *QUICK)
    assert outcome.out.endswith(cli.text("suggest", *UNFINISHED, *QUICK))


@pytest.mark.usefixtures("past")
def test_several_pictures_go_on_the_days_of_their_answers_or_none_does(cli, shot, typing):
    won, lost = shot(WON, "won.png"), shot(LOST, "lost.png")
    twice, new = shot(clues_of("blimp"), "twice.png"), shot(clues_of("crane value"), "new.png")
    for other, message in [
        (twice, "may be the game of 2022-01-05 or 2026-04-02"),
        (new, "fits no stored answer"),
        (shot(UNFINISHED, "open.png"), "not over"),
        (shot(clues_of("crank swamp"), "friend.png"), "Two games are given"),
    ]:
        assert message in cli.refusal("log", "add", "--picture", won, "--picture", other)
        assert logged(cli) == []
    typing("soon", "2022-01-05", "")
    assert cli("log", "add", "--picture", won, lost, won, twice, new).status == 0
    assert logged(cli) == [
        ("2022-01-05", "blimp", True, 1),
        ("2026-03-31", "swamp", True, 3),
        ("2026-04-01", "watch", False, 6),
        ("2026-12-25", "value", True, 2),
    ]


@pytest.mark.usefixtures("past")
def test_one_picture_is_logged_as_its_words_or_its_score_would_be(cli, shot, typing):
    cli.text("log", "add", "--picture", shot(WON))
    assert "It also fits 2026-04-01" in cli.text("log", "add", "--picture", shot(LOST))
    squares = shot([clue[5:] for clue in WON], rows=3, keyboard=False)
    cli.text("log", "add", "--picture", squares, "--date", datetime.date(2026, 5, 5))
    assert logged(cli) == [
        ("2026-03-31", "swamp", True, 3),
        ("2026-05-05", None, True, 3),
        ("2026-12-25", None, False, 6),
    ]
    assert "Row 1 has" in cli.refusal("log", "add", "--picture", shot(LOST), "--answer", "swamp")
    typing("2026-04-01")
    assert cli("log", "add", "--picture", shot(LOST)).status == 0
    assert ("2026-04-01", "watch", False, 6) in logged(cli)
