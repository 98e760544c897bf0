import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitsleft.errors import InputError
from bitsleft.game.share import Share, as_squares, headings_in, parse_share

ROWS = "⬛⬛⬛🟨⬛\n🟨⬛⬛⬛🟩\n🟩🟩🟩🟩🟩"
PATTERNS = ("bbbyb", "ybbbg", "ggggg")


@pytest.mark.parametrize(
    "number",
    ["1,234", "1.234", "1234", "#1234", "#1,234", "1'234", "1,234 🎉", "1,234🎉", "1,234 :tada:"]
    + [f"1{space}234" for space in " \xa0\u2009\u202f"],
)
def test_the_puzzle_number_is_read_however_it_is_written(number):
    assert parse_share(f"Wordle {number} 3/6\n\n{ROWS}") == Share(PATTERNS, 1234, False, 6)


@pytest.mark.parametrize(
    ("heading", "hard"),
    [
        ("Wordle 589 3/6*", True),
        ("Wordle 589 3/6\\*", True),
        ("**Wordle 589 3/6**", False),
        ("**Wordle 589 3/6***", True),
        ("wordle 589 3/6", False),
    ],
)
def test_a_star_means_hard_mode_unless_it_is_emphasis(heading, hard):
    assert parse_share(f"{heading}\n{ROWS}") == Share(PATTERNS, 589, hard, 6)
    assert [one.hard for one in headings_in(f"{heading}\n{ROWS}")] == [hard]


def test_purple_is_yellow():
    share = parse_share("nerdlegame 31 2/6\n\n⬛🟪🟪⬛🟩🟩⬛🟪\n" + "🟩" * 8, 8)
    assert share.patterns == ("byybggby", "g" * 8)


@pytest.mark.parametrize("between", ["\n", ""])
def test_a_connections_grid_is_no_game(between):
    rows = between.join(["🟪🟪🟪🟪", "🟨🟨🟦🟨", "🟨🟨🟨🟨", "🟦🟦🟦🟦", "🟩🟩🟩🟩"])
    for length in (4, 5):
        with pytest.raises(InputError, match=r"another kind of game|have 4 squares"):
            parse_share(f"Connections\nPuzzle #70\n{rows}", length)


def test_a_lost_game_and_puzzle_zero():
    share = parse_share("Wordle 0 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6)
    assert (share.puzzle, share.won, len(share.patterns)) == (0, False, 6)


def test_chat_after_the_end_is_not_a_row():
    chat = f"Ann 9:41 🟩🟩🟩🟩🟩 beat this\nWordle 589 3/6\n{ROWS}\nBo: 🟥🟥🟥🟥 for me, 4/6"
    assert parse_share(chat).patterns == PATTERNS


def test_rows_need_no_heading():
    assert parse_share(ROWS) == Share(PATTERNS)


def test_rows_of_another_length():
    assert parse_share("⬛🟨⬛⬛🟩🟩\n🟩🟩🟩🟩🟩🟩", 6).patterns == ("bybbgg", "gggggg")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wordle 589 3/6", "no row of 5 squares"),
        (f"Wordle 589 4/6\n{ROWS}", "says 4/6"),
        (f"Wordle 589 2/6\n{ROWS}", "says 2/6"),
        (f"Wordle 589 X/6\n{ROWS}", "says X/6"),
        (f"Wordle 589 3/6\n{ROWS[:-6]}", "without a win"),
        (f"Wordle 589 3/6\n{ROWS[1:]}", "has 4 squares"),
        (f"Wordle 589 3/6\n🟥{ROWS[1:]}", "not one of the game's colours"),
        (f"Wordle 589 3/6\n{ROWS}\nWordle 590 3/6\n{ROWS}", "2 games"),
        (f"{ROWS}\n{ROWS}", "goes on after its green row"),
        pytest.param(ROWS + " " * 100_000, "too long", id="long"),
    ],
)
def test_damaged_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_share(text)


SPELLINGS = {
    "g": ["🟩", "🟧", ":green_square:", ":large_green_square:", ":large_orange_square:"],
    "y": ["🟨", "🟦", ":yellow_square:", ":large_yellow_square:", ":blue_square:"],
    "b": ["⬛", "⬜", "⬛\ufe0f", "⬜\ufe0f", ":black_large_square:", ":white_large_square:"],
}
misses = st.text("gyb", min_size=5, max_size=5).filter(lambda row: row != "ggggg")
chat = st.text(st.characters(exclude_categories=["So", "Cs"]), max_size=20)


@given(st.data(), st.lists(misses, max_size=6), st.integers(0, 9999), st.booleans())
def test_any_game_survives_a_trip_through_a_chat(data, rows, puzzle, hard):
    score = "X" if len(rows) == 6 else len(rows) + 1
    rows = [*rows, "ggggg"][:6]
    between = data.draw(st.sampled_from(["", " "]))
    lines = [data.draw(chat), f"Wordle {puzzle:,} {score}/6{'*' * hard}", ""]
    for row in rows:
        squares = between.join(data.draw(st.sampled_from(SPELLINGS[tile])) for tile in row)
        lines.append(squares + data.draw(st.sampled_from(["", " ||CRANE||", " 212", " so close"])))
    ending = data.draw(st.sampled_from(["\n", "\r\n", " ", "\n> "]))
    text = ending.join([*lines, data.draw(chat)])
    assert parse_share(text) == Share(tuple(rows), puzzle, hard, 6)


pieces = st.sampled_from(
    [*"🟩🟨⬛🟥*/X ,#\n\ufe0f", "Wordle ", "1", "0", "234", " 1/6", " X/1", " 0/0", "٣", "🟩" * 5]
)


@given(st.lists(pieces | st.text(max_size=3) | misses.map(as_squares), max_size=14).map("".join))
def test_any_text_is_a_possible_game_or_is_refused(text):
    try:
        share = parse_share(text)
    except InputError:
        return
    assert 1 <= len(share.patterns) <= (share.max_guesses or len(text))
    assert all(len(row) == 5 and set(row) <= set("gyb") for row in share.patterns)
    assert "ggggg" not in share.patterns[:-1]


@pytest.mark.parametrize(
    ("heading", "hard", "limit"),
    [
        ("Wordle puzzle created by Bo 3/6*", True, 6),
        ("**Wordle puzzle created by Bo 3/6**", False, 6),
        ("[1/2/26, 9:41] Bo: Ordel #412 3/8* 🔥 12", True, 8),
        ("Wordle Archive 218 3/6", False, 6),
        ("Scorer 3/6*\n\n14,855", True, 6),
        ("joguei #123 *3/6 🔥 4", True, 6),
        ("On 4/6", None, None),
        ("My Wordle for 3/4", None, None),
        ("Sent 3/6/2026", None, None),
    ],
)
def test_another_heading_gives_its_rules_but_no_day(heading, hard, limit):
    assert parse_share(f"So close\n{heading}\n\n{ROWS}") == Share(PATTERNS, None, hard, limit)


def test_a_score_that_is_only_mentioned_is_no_game():
    chat = f"Al: Wordle 588 X/6 for me\nBo: Wordle 589 3/6\n{ROWS}\nAl: Wordle 589 2/6, ha"
    assert parse_share(chat) == Share(PATTERNS, 589, False, 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Custom 2/6\n⬛⬛⬛🟨\n🟩🟩🟩🟩", "`length=4`"),
        ("Wordle 5 1/6\n" + "🟩" * 7, "`length=7`"),
        ("Two words 3&X/7\n" + "⬛⬛⬛🟨⬛ 🟨⬛⬛⬛🟩\n" * 7, "two boards"),
        ("Daily Quordle 9\n5️⃣6️⃣\n🟥8️⃣\n" + "⬜⬜⬜🟨⬜ 🟩🟩🟩🟩🟩\n" * 2, "two boards"),
        ("Two words X&3/7\n" + "⬛⬛⬛🟨⬛\n" * 7 + f"\n{ROWS}", "two boards"),
        (f"Custom 4/6*\n{ROWS}", "says 4/6"),
        (f"Mine 3/6\n{ROWS}\nYours 3/6\n{ROWS}", "2 games"),
        (f"Wordle 589 3/6\n{ROWS}".encode("cp1252", "replace").decode(), "as UTF-8"),
        (ROWS.encode().decode("cp1252", "replace"), "as UTF-8"),
    ],
)
def test_text_of_another_kind_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_share(text)


@pytest.mark.parametrize("heading", ["", "Wordle 1,746 2/6*", "Wordle 7 X/2", "Ann's puzzle 2/8"])
def test_a_games_own_text_is_the_same_game_without_the_talk(heading):
    last = "🟦🟦⬜⬜🟧" if "X" in heading else "🟧" * 5
    share = parse_share(f"Ann: secret\n{heading}\n⬜⬜🟦⬜⬜ secret\n{last}\nBob: secret")
    assert parse_share(share.text) == share
    assert not {"Ann", "secret"} & {*re.findall(r"\w+", share.text)}
