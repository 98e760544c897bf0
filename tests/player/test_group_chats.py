"""Reading chats. Every name and message here is made up."""

import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.chats import MISS, WIN, android, noted, read, share, summary, telegram, totals, zipped

from bitsleft.errors import FileError
from bitsleft.player.group import exports
from bitsleft.player.group.table import group


@pytest.mark.parametrize(
    "start",
    [
        "31/03/2026, 08:14 - ",
        "3/31/26, 8:14\u202fAM - ",
        "31/3/26 8:14\xa0a.\xa0m. - ",
        "31.03.26, 08:14 – ",
        "2026-03-31, 08 h 14 - ",
        "31.3.2026 klo 8.14 - ",
        "2026/3/31 上午8:14 - ",
        "2026. 3. 31. 오전 8:14 - ",
        "٣١\u200f/٣\u200f/٢٠٢٦، ٨:١٤ ص - ",
        "[3/31/26, 8:14:05\u202fAM] ",
        "\u200e[31-03-2026 08:14:05] ",
        "31.03.26 08:14:05: ",
        "31. 3. 2026. 08:14:05 ",
        "[08:14, 31/03/2026] ",
        "[31/03, 8:14 am] ",
    ],
)
def test_whatsapp_in_any_locale(start):
    lines = ["Foo added Bar", f"Foo: {share(1746, 4)}", "Bar: hm", f"Bar: {share(1746, 'X')}"]
    chat = "".join(f"{start}{line}\r\n" for line in lines)
    assert (totals(chat), read(chat).notes) == ({"Foo": (1, 4), "Bar": (1, 7)}, ())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("\u202a+44\xa07700\xa0900123\u202c", "+44 7700 900123"),
        ("~\u202fFoo", "~ Foo"),
        ("\u2068Foo\u202e\u2069", "Foo"),
        ("Fo\u0301o", "Fóo"),
        *(
            (name, name)
            for name in ("🦊", "Foo - Bar", "Foo :)", "Work: Foo", "A:B", 'Foo "F" Bar')
        ),
    ],
)
def test_names(written, name):
    assert totals(android((written, share(7, 3)), (written, "well: no"))) == {name: (1, 3)}


def test_a_colon_in_talk_is_not_part_of_a_name():
    chat = android(("Foo", f"me: {share(7, 3)}"), ("Foo", f"me: {share(8, 3)}"), ("Foo", "hi"))
    assert totals(chat) == {"Foo": (2, 6)}


@pytest.mark.parametrize(
    "text",
    [
        *(f"Wordle {n} 4/6" for n in ("1,746", "1.746", "1\u202f746", "#1746", "١٬٧٤٦", "1746 🎉")),
        "*Wordle 1,746 4/6**",
        "Wordle 1,746 4/6 phew",
        "morning all\nWordle 1,746 4/6*",
        f"Phew! {share(1746, 4)}",
        f"got it {share(1746, 4)}",
        f"»Haus« half\n{share(1746, 4)}\n»Maus« nicht",
        f'a 5 "ish day\n{share(1746, 4)}\n"never" again',
        share(1746, 4).replace("\n", " "),
        share(1746, 4).replace("🟩", ":large_green_square:").replace("⬛", "⬛\ufe0f"),
        f"{share(1746, 4)}\n\nConnections\nPuzzle #9\n🟪🟪🟪🟪",
        f"\x1b[2J\x00\x07\n{share(1746, 4)}",
    ],
)
def test_a_score_counts(text):
    table = read(android(("Foo", text), ("Bar", share(1746, 5))))
    assert [(one.name, one.advantage) for one in table.players] == [("Foo", 1), ("Bar", -1)]
    assert table.notes == ()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("I saw Wordle 1,746 2/6 somewhere", "talk"),
        ("Wordle 1,746 2/6?! How", "talk"),
        ("Wordle 1,746 0/6", "talk"),
        ("Wordle 1,746 9/6", "talk"),
        ("only 3/6 today", "talk"),
        (f"Wordle (ES) #812 1/6\n{WIN}", "other games"),
        (f"#Worldle #812 1/6 (100%)\n{WIN}", "other games"),
        (f"Daily Quordle 812\n{WIN} {WIN}", "other games"),
        (f"Bird {share(12, 3)}", "another game"),
        (f"S{share(12, 3)}", "another game"),
        ("Wordle 12 4/8", "another game"),
        (f"Wordle 12 2/6\n{MISS}⬛\n{WIN}🟩", "another game"),
        (f"> {share(1746, 2)}", "quoted"),
        (f"[Forwarded] {share(1746, 2)}", "quoted"),
        (f"Loved “morning\n{share(1746, 2)}”", "quoted"),
        (f'Liked "{share(1746, 2)}"', "quoted"),
    ],
)
def test_what_is_no_game_is_left_out_with_a_note(text, why):
    chat = android(("Foo", text), ("Bar", share(1746, 5)))
    assert totals(chat) == {"Bar": (1, 5)}
    assert why in noted(chat) and "Foo" in noted(chat)


@pytest.mark.parametrize(
    "line",
    ['Foo changed the subject to "Best: Wordle 7 1/6"', "Foo changed the rules\nWordle 7 1/6"],
)
def test_the_chats_own_lines_are_nobodys_game(line):
    chat = f"31/03/2026, 08:14 - {line}\n" + android(("Bar", share(7, 5)))
    assert totals(chat) == {"Bar": (1, 5)}
    assert "for want of a sender: 1 (puzzle 7)" in noted(chat)


def test_talk_that_looks_like_another_kind_of_chat():
    timetable = "lunch — 12:30\ntea — 16:00\ndinner — 19:00"
    assert totals(android(("Foo", f"{timetable}\n{share(7, 3)}"))) == {"Foo": (1, 3)}
    pasted = android(("Bar", "hi"), ("Baz", "hi"))
    assert totals(f"Foo — 08:14\n{pasted}{share(7, 3)}") == {"Foo": (1, 3)}


def test_the_first_score_for_a_puzzle_counts():
    chat = android(
        *(("Foo", t) for t in (f"{share(7, 4)}\n{share(8, 2)}", share(7, 4), share(8, 1)))
    )
    assert totals(chat) == {"Foo": (2, 6)}
    assert "counted once: 1 (Foo, puzzle 7)" in noted(chat)
    assert "differ from the first: 1 (Foo, puzzle 8)" in noted(chat)


def test_a_remark_gives_way_to_the_game_itself():
    chat = android(("Foo", "Wordle 7 2/6 is very good, Bar"), ("Foo", share(7, 5)))
    assert totals(chat) == {"Foo": (1, 5)}


@pytest.mark.parametrize(
    ("text", "guesses"),
    [
        (f"Wordle 7 4/6\n{MISS}", 4),
        (f"Wordle 7 4/6\n{MISS}\n{MISS}\n{WIN}", 4),
        (share(7, 5).replace("5/6", "3/6"), 3),
        (share(7, 6).replace("6/6", "X/6"), 7),
    ],
)
def test_a_score_stands_whatever_its_squares_say(text, guesses):
    assert totals(android(("Foo", text))) == {"Foo": (1, guesses)}
    assert "squares say otherwise: 1 (Foo" in noted(android(("Foo", text)))


@pytest.mark.parametrize(
    "above",
    [
        "Saved — 12:30\n",
        "Club [8:10 PM]\n",
        "Club\n8:10 PM\n",
        "31/03/2026, 08:14 - Foo added Bar\n" * 1000,
    ],
    ids=range(4),
)
def test_what_stands_above_a_chat_does_not_decide_its_kind(above):
    chat = above + android(("Foo", share(7, 3)), ("Bar", share(7, 4)))
    assert totals(chat) == {"Foo": (1, 3), "Bar": (1, 4)}


def test_a_colon_with_no_space_after_it():
    lines = [f"Foo:{share(7, 3)}", f"Foo:look: {share(8, 2)}", f"Foo:hello\n{share(9, 4)}"]
    assert totals("".join(f"[2026/7/9 02:28:37] {line}\n" for line in lines)) == {"Foo": (3, 9)}


def test_telegram():
    pieces = ["Wordle ", {"type": "hashtag", "text": "#8"}, " 2/6\u2028", {"type": "x"}, None]
    chat = telegram(
        {"type": "service", "actor": "Foo", "action": "pin_message", "text": ""},
        {"from": "Foo", "from_id": "user1", "text": share(7, 3)},
        {"from": "Foo", "from_id": "user1", "text": pieces},
        {"from": "Foo", "from_id": "user1", "forwarded_from": None, "text": share(9, 1)},
        {"from": "Foo", "from_id": "user1", "text": [{"type": "blockquote", "text": share(9, 1)}]},
        {"from": "Foo", "from_id": "user2", "text": share(7, 4)},
        {"from": None, "from_id": "user3", "text": share(7, 5)},
        {"from": None, "from_id": "user4", "text": share(7, 6)},
        {"from": None, "text": share(7, 1)},
        {"from": "Bar\nBaz", "text": share(7, "X")},
    )
    assert totals(chat) == {
        "Foo": (2, 5),
        "Foo (2)": (1, 4),
        "Deleted account": (1, 5),
        "Deleted account (2)": (1, 6),
        "Bar Baz": (1, 7),
    }
    assert "forwarded or quoted: 2" in noted(chat) and "sender: 1" in noted(chat)


@pytest.mark.parametrize(
    "header",
    [
        *(
            f"Foo Bar — {stamp}"
            for stamp in (
                "31/03/2026 08:14",
                "3/31/26, 8:14\u202fAM",
                "03/31/2026",
                "Today at 8:14 AM",
                "Yesterday at 20:14",
                "8:14 a. m.",
                "08:14 ",
            )
        ),
        "Foo Bar [TAG],  — 08:14",
        "Foo Bar [MOD] — 08:14",
        "Foo Bar [TAG], Role icon, Regular — 08:14",
        "Foo Bar\n[TAG], \nRole icon, Regular\n — 08:14",
        "Foo BarRole icon, Regular — 08:14",
        "Foo Bar\n[tag]\n — 08:14",
        "Foo Bar\n OP\n — 08:14",
        "Foo Bar\n—\n08:14",
    ],
)
def test_discord(header):
    talk = "see you — tomorrow at 8:30\nthe bus — leaves at 8:45"
    chat = f"Baz — 08:00\n{share(7, 2)}\n{header}\n{share(7, 3)}\n{talk}\n[8:15 AM]Wordle 8 4/6\n"
    assert totals(chat) == {"Baz": (1, 2), "Foo Bar": (2, 7)}


def test_discord_in_another_language_and_a_forwarded_game():
    chat = f"Foo — heute um 08:14 Uhr\n{share(7, 2)}\nBar — heute um 08:15 Uhr\n{share(7, 3)}\n"
    assert totals(f"{chat}Forwarded\n{share(8, 1)}") == {"Foo": (1, 2), "Bar": (1, 3)}


def test_brackets_in_a_name_on_discord():
    chat = f"Foo [MOD] — 08:14\n{share(1746, 3)}\n[Bar] — 08:15\n{share(1746, 4)}\n"
    chat += summary("8:00", 1, "👑 3/6: @Foo [MOD]", "\t4/6: @[Bar]")
    assert totals(chat) == {"Foo": (1, 3), "[Bar]": (1, 4)}


def test_a_summary_alone_with_commas_in_it_is_no_sheet():
    assert totals("👑 3/6: @Foo, Jr\n4/6: @Bar, Sr") == {"Foo, Jr": (1, 3), "Bar, Sr": (1, 4)}


def test_a_line_that_may_be_a_name_or_talk_is_not_guessed_at():
    chat = f"Foo — 08:14\n{share(7, 2)}\nBar — gestern um 08:15\n{share(8, 3)}\n"
    assert totals(chat) == {"Foo": (1, 2)}
    assert "for want of a sender: 1 (puzzle 8)" in noted(chat)
    assert totals(f"{chat}Bar — 09:00\nhi")["Bar"] == (1, 3)


def test_what_a_reply_on_discord_answers_is_not_a_game_of_the_sender_above():
    answered = share(7, 2).replace("\n", " ")
    chat = f"Foo — 08:14\n{share(7, 2)}\nBar — 08:15\nhi\nFoo\n{answered}\nBaz — 08:16\nwow"
    assert totals(chat) == {"Foo": (1, 2)}


def test_people_whom_the_app_cannot_name_are_no_player():
    chat = summary("8:00", 3, "👑 2/6: @unknown-user @Foo", "X/6: @unknown-user")
    chat += f"Deleted User — 08:14\n{share(7, 2)}\nWordle\nAPP\n — 08:15\n{share(7, 4)}"
    assert totals(chat) == {"Foo": (1, 2)}
    assert "want of a name: 2" in noted(chat) and "want of a sender: 2" in noted(chat)


def test_a_summary_that_fits_two_puzzles_is_left_out():
    chat = f"Foo — 08:14\n{share(7, 3)}\n{share(8, 3)}\n"
    chat += summary("8:00", 1, "👑 3/6: @Foo", "4/6: @Bar")
    assert totals(chat) == {"Foo": (2, 6)}
    assert "fit two puzzles alike: 1" in noted(chat)


def test_each_summary_is_a_puzzle():
    lines = ("👑 3/6: @Foo Bar @b@z", "X/6: @Qux <@12>")
    chat = summary("01/04/2026 08:00", 1, *lines) + summary("05/04/2026 08:00", 1, *lines)
    assert totals(chat) == {"Foo Bar": (2, 6), "b@z": (2, 6), "Qux": (2, 14), "<@12>": (2, 14)}
    bare = "\n".join(lines * 3)
    assert read(bare).puzzles == 3


def test_a_summary_pasted_twice_counts_once():
    lines = ("👑 3/6: @Foo", "4/6: @Bar")
    chat = summary("01/04/2026 08:00", 5, *lines) * 2 + summary("Today at 8:00 AM", 5, *lines)
    assert totals(chat + summary("8:00", 6, *lines)) == {"Foo": (2, 6), "Bar": (2, 8)}
    assert "pasted again, and counted once: 2" in noted(chat)


@pytest.mark.parametrize(
    "stamp", ["01/04/2026 08:00", "4/1/26, 8:00 AM", "2026-04-01 8:00", "8:00"]
)
def test_a_game_shared_by_hand_and_in_a_summary_counts_once(stamp):
    chat = f"Foo — 08:14\n{share(1746, 3)}\nBaz — 08:15\n{share(1746, 5)}\n{share(1747, 2)}\n"
    chat += summary(stamp, 2, "👑 3/6: @Foo", "4/6: @Bar")
    assert totals(chat) == {"Foo": (1, 3), "Bar": (1, 4), "Baz": (2, 7)}
    assert read(chat).puzzles == 2


def test_a_summary_of_another_day_is_not_merged():
    chat = f"Foo — 08:14\n{share(1746, 3)}\n"
    assert totals(chat + summary("20/04/2026 08:00", 1, "👑 3/6: @Foo")) == {"Foo": (2, 6)}
    assert "counted apart" in noted(chat + summary("8:00", 1, "👑 4/6: @Foo"))


def test_a_person_who_writes_like_the_app_is_talking():
    assert totals(f"Foo — 08:14\n{share(7, 3)}\n1/6: @Bar you wish") == {"Foo": (1, 3)}


@pytest.mark.parametrize("name", ["_chat.txt", "Club/WhatsApp Chat with Club.txt"])
def test_a_zip_may_be_larger_than_its_chat_may(name, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MOST_BYTES", 1000)
    files = {"a.jpg": bytes(5000), "list.txt": "milk", "__MACOSX/._WhatsApp.txt": "x"}
    content = zipped(files | {name: android(("Foo", share(7, 3)))}, zipfile.ZIP_STORED)
    (tmp_path / "chat.zip").write_bytes(content)
    assert group(tmp_path / "chat.zip") == read(content)
    assert totals(content) == {"Foo": (1, 3)}
    for large in (b"x" * 1001, zipped({name: "x" * 1001})):
        with pytest.raises(FileError, match="the limit"):
            read(large)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_encodings(encoding):
    assert totals(android(("Fóo", share(7, 3))).encode(encoding)) == {"Fóo": (1, 3)}


def test_a_named_encoding():
    chat = android(("Фу", "Wordle 7 3/6")).encode("cp1251")
    assert read(chat, encoding="cp1251").players[0].name == "Фу"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("crane\nslate\n", "no message with a sender"),
        (share(7, 3), "no message with a sender"),
        (android(("Foo", "hello")), "nobody in this chat shares a game"),
        (android(("Foo", "I got 3/6")), "talk of a score: 1"),
        ('{"messages": [{"from": "Foo"', "not valid JSON"),
        ('{"messages": [3]}', "no list of 'messages'"),
        ('{"chats": {"list": []}}', "whole account"),
        ('{"chats": {"list": 3}}', "no list of 'messages'"),
        ('[{"id": 1, "name": "Foo", "text": "Wordle 7 3/6"}]', "no message with a sender"),
        ("<html><p>Foo<p>Wordle 7 3/6", "no message with a sender"),
        ("Wordle 7 3/6, at last", "headed 'name'"),
        ('# saved\n[{\n"text": "Wordle 7 3/6"\n}]', "no message with a sender"),
        ("Foo,red,Wordle 7 3/6\nBar,blue,Wordle 7 4/6", "headed 'name'"),
        ("First guess,Game\ncrane,Wordle 7 3/6\nslate,Wordle 8 4/6", "headed 'name'"),
        ("Time,Like Wordle 1 1/6\n3/31/2026,Wordle 7 3/6", "headed 'name'"),
        ("Day,Foo,Bar\nMonday,Wordle 7 3/6,Wordle 7 4/6", "one column of shared games"),
        (zipped({"a/message_1.json": "{}", "b/message_1.json": "{}"}), "several files"),
        ('{"messages": ' + "[" * 100_000, "nested too deep"),
        (zipped({"a.jpg": "x"}), "no file that is a chat"),
        (zipped({"a.txt": "x", "b.txt": "x"}), "several files"),
        (zipped({"_chat.txt": "x"})[:-9], "damaged"),
        (zipped({"_chat.txt": "x"}, zipfile.ZIP_BZIP2), "unusual way"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 35 else "file",
)
def test_refusals(content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


@given(st.integers(0, 10_000), st.integers(0, 255))
def test_a_damaged_zip_is_refused_or_read_rightly(place, byte):
    content = bytearray(zipped({zipfile.ZipInfo("_chat.txt"): android(("Foo", share(7, 3)))}))
    content[4 + place % (len(content) - 4)] = byte
    try:
        assert totals(bytes(content)) == {"Foo": (1, 3)}
    except FileError as error:
        assert "chat" in str(error)
