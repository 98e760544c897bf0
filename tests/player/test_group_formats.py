"""One made-up conversation, as each app and exporter writes it.

In each, Zoë plays 3 and 2, Bar plays 4, and Bar passes on a game in 1 that is not Bar's own.
"""

import csv
import io
import json

import openpyxl
import pytest
from support.chats import noted, read, share, totals, zipped

from bitsleft.errors import FileError
from bitsleft.player.group.table import group_from_bytes

FIRST, SECOND, BARS, OTHERS = share(7, 3), share(8, 2), share(7, 4), share(9, 1)
RESULT = {"Zoë": (2, 5), "Bar": (1, 4)}
SUMMARY = "Your group is on a 2 day streak! Here are yesterday's results:\n👑 3/6: @Zoë\n4/6: @Bar"


def as_names(text):
    names = {"🟩": "large_green", "🟨": "large_yellow", "⬛": "black_large"}
    return text.translate({ord(square): f":{name}_square:" for square, name in names.items()})


def with_breaks(text):
    return text.replace("\n", "<br>")


IMESSAGE = f"""\
Mar 31, 2026  8:10:05 AM (Read by you after 2 minutes)
Zoë
{FIRST}
Tapbacks:
Loved by Bar
    Mar 31, 2026  8:11:00 AM
    Bar
    {BARS}

Mar 31, 2026  8:11:00 AM
Bar
{BARS}
This message responded to an earlier message.

Mar 31, 2026  9:00:00 AM Bar renamed the conversation to Words

Apr 01, 2026 10:12:05 PM
Zoë
Apr 01, 2026 10:12:05 PM Wordle 8 6/6
Edited 9 seconds later: {SECOND}

Apr 02, 2026  8:00:00 AM
Bar
Laughed at “{OTHERS}”
"""
DISCORD_TEXT = f"""\
{"=" * 62}
Guild: Club
Channel: Games / words
{"=" * 62}

[31/03/2026 08:10] Zoë (pinned)
{FIRST}

{{Reactions}}
🎉 (2)

[3/31/2026 8:11\u202fAM] Bar
{BARS}

{{Embed}}
{OTHERS}

[3/31/2026 8:12 AM] Bar


{{Forwarded Message}}
{OTHERS}
Originally sent: 3/30/2026 8:00 AM

[01-Apr-26 08:12 AM] Zoë
{SECOND}
"""
TELEGRAM_COPY = f"""\
Zoë, [31.03.2026 08:10]
{FIRST}

Bar, [3/31/26 8:11 AM]
[In reply to Zoë]
{BARS}

Bar, [31.03.26 08:12]
[Forwarded from Baz]
{OTHERS}

Zoë, [Apr 1, 2026 at 8:12:00 AM]:
[ Photo ]
{SECOND}
"""
TELEGRAM_NEWER_COPY = f"""\
[3/31/26 8:10 AM] Zoë: {FIRST}
[3/31/26 8:11 AM] Bar in reply to Zoë:
> Wordle 9 1/6
{BARS}
[4/1/26 8:10 AM] Zoë: {SECOND}
"""


def slack_copy(heading):
    return as_names(
        f"{heading.format('Zoë')}\n{FIRST}\n:tada:\n2\n8:11\nand again\n8:12\n{SECOND} (edited)\n\n"
        f"{heading.format('Bar')}\nreplied to a thread:\n{' '.join(OTHERS.split())}\n{BARS}\n\n"
        f"{heading.format('Bar')}\nBaz\n{OTHERS}\nPosted in words | Mar 31st | View message\n"
    )


SLACK_HEADINGS = [
    "{}\n  8:10 AM",
    "{}\n\xa0\xa008:10",
    "{}\n:house:  Yesterday at 8:10 AM",
    "{}\n  Mar 31st at 8:10 AM",
    "{}\n  2 hours ago",
    "{}\n🏠  8:10 am",
    "{}\n  Gestern um 08:10 Uhr",
    "{}  8:10 AM",
    "{} [8:10 AM]",
    "{}\n8:10 AM",
]
SLACK_USERS = [
    {"id": "U0", "name": "silent", "profile": {"real_name": "Bar"}},
    {"id": "U1", "name": "zoe", "profile": {"real_name": "Zoë"}},
    {"id": "U2", "name": "bar", "real_name": "Bar"},
]
SLACK = [
    {"user": "U1", "ts": "1774944000.1", "text": as_names(FIRST)},
    {"user": "U2", "ts": "1774944001.1", "text": BARS, "subtype": "thread_broadcast"},
    {"user": "U2", "ts": "1774944002.1", "text": f"&gt; {OTHERS}"},
    {"user": "U2", "ts": "1774944003.1", "text": "look", "attachments": [{"text": OTHERS}]},
    {"user": "U2", "ts": "1774944004.1", "text": OTHERS, "subtype": "channel_topic"},
    {"user": "U1", "ts": "1775030400.1", "text": SECOND, "edited": {"user": "U1"}},
]
PROFILES = {"U1": {"real_name": "Zoë"}, "U2": {"real_name": "Bar"}}
# The newest comes first, and Zoë's later claim for puzzle 7 must not count.
NEWEST_FIRST = [("Zoë", share(7, 1)), ("Zoe\u0308 ", SECOND), ("Bar", BARS), ("Zoë", FIRST)]
MESSENGER = [
    {
        "sender_name": name.encode().decode("latin-1"),
        "timestamp_ms": 1775030400000 - age,
        "content": text.encode().decode("latin-1"),
        "share": {"share_text": OTHERS},
    }
    for age, (name, text) in enumerate(NEWEST_FIRST)
]
ENCRYPTED = [
    {"senderName": name, "text": text, "timestamp": 1775030400000 - age, "isUnsent": False}
    for age, (name, text) in enumerate(NEWEST_FIRST)
]
TELEGRAM = [{"from": name, "text": text} for name, text in NEWEST_FIRST[1:]]


def discord_record(account, nickname, content, **more):
    author = {"id": account, "name": f"user{account}", "nickname": nickname}
    return {"timestamp": "2026-04-01T08:00:00+00:00", "content": content, "author": author, **more}


DISCORD = [
    discord_record("1", "Old name", FIRST),
    discord_record("2", "Bar", BARS, embeds=[{"description": OTHERS}]),
    discord_record("2", "Bar", "", forwardedMessage={"content": OTHERS}),
    discord_record("1", "Zoë", SECOND),
]


def telegram_html(name, inner):
    sender = f'<div class="from_name">\n{name} <span class="details">via @bot</span></div>'
    return (
        f'<div class="message default clearfix{"" if name else " joined"}"><div class="body">'
        f'<div class="pull_right date details">08:10</div>{sender if name else ""}'
        f"{with_breaks(inner)}</div></div>\n"
    )


TELEGRAM_PAGES = [
    '<!DOCTYPE html><div class="text bold">Club</div>'
    + telegram_html("Bar", f'<div class="text"><blockquote>{OTHERS}</blockquote>{BARS}</div>')
    + telegram_html(
        "",
        '<div class="forwarded body"><div class="from_name">Baz</div>'
        f'<div class="text">{OTHERS}</div></div>',
    )
    + telegram_html("Zo&euml;", f'<div class="text">{FIRST}</div>'),
    "<!DOCTYPE html>" + telegram_html("", f'<div class="text">{SECOND}</div>'),
]


def discord_html(name, *contents, above="", below=""):
    pictures = {ord(one): f'<img class="chatlog__emoji " alt={one} src=a.svg>' for one in "🟩🟨⬛"}
    said = "".join(
        f'<div class="chatlog__content chatlog__markdown"><span>{one.translate(pictures)}</span>'
        "<span class=chatlog__edited-timestamp>(edited)</span></div>"
        for one in contents
    )
    return (
        f"<div class=chatlog__message-group>{above}<div class=chatlog__header>"
        f"<span class=chatlog__author data-user-id={len(name)}{ord(name[0])}>{name}</span>"
        "<span class=chatlog__timestamp><a href=#>4/1/2026 8:00 AM</a></span></div>"
        f"{said}{below}</div>"
    )


DISCORD_PAGE = discord_html("Zoë", FIRST, SECOND) + discord_html(
    "Bar",
    f"<div class=chatlog__markdown-quote><div></div><div>{OTHERS}</div></div>{BARS}",
    above=f"<div class=chatlog__reply><div class=chatlog__reply-author>Baz</div>{OTHERS}</div>",
    below=f"<div class=chatlog__embed>{OTHERS}</div><div class=chatlog__forwarded>{OTHERS}</div>",
)
IMESSAGE_PAGE = "<html>" + "".join(
    f'<div class="message"><div class="{way}"><p><span class="timestamp">Mar 31, 2026</span>'
    f'<span class="sender">{name}</span></p><hr>{inner}<div class="reactions">'
    '<span class="reaction"><b>Loved</b> by Baz</span></div></div></div>'
    for way, name, inner in [
        ("received", "Zoë", f'<span class="bubble">{FIRST}</span>'),
        ("sent iMessage", "Bar", f'<span class="bubble">{BARS}</span>'),
        (
            "received",
            "Zoë",
            '<div class="edited"><table><tbody><tr><td>Wordle 8 6/6</td></tr></tbody><tfoot><tr>'
            f'<td><span class="timestamp">Edited</span></td><td>{SECOND}</td></tr></tfoot></table>'
            "</div>",
        ),
    ]
)
ANSWERS = [("zoë ", FIRST), ("Bar", BARS), ("Zoë", SECOND)]
FORM = [("3/31/2026 8:10:00 AM", *answer) for answer in ANSWERS]


def sheet(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


CHATS = {
    "iMessage": IMESSAGE,
    "iMessage with hard spaces": IMESSAGE.replace(" ", "\xa0"),
    "iMessage with padded lines": IMESSAGE.replace("\n", "  \n"),
    "iMessage as HTML": IMESSAGE_PAGE,
    "Discord as text": DISCORD_TEXT,
    "Discord as JSON": json.dumps({"guild": {}, "messages": DISCORD}),
    "Discord as HTML": f"<!doctype html>{DISCORD_PAGE}",
    "Discord as CSV": sheet(
        [("AuthorID", "Author", "Date", "Content", "Attachments", "Reactions")]
        + [("1", name, "2026-04-01T08:00:00+00:00", text, "", "🎉 (1)") for name, text in ANSWERS]
    ),
    "Telegram copied": TELEGRAM_COPY,
    "Telegram copied lately": TELEGRAM_NEWER_COPY,
    "Telegram as HTML": zipped(
        {"a/messages2.html": TELEGRAM_PAGES[1], "a/messages.html": TELEGRAM_PAGES[0]}
    ),
    "Telegram's whole account": json.dumps(
        {"chats": {"list": [{"messages": [{"from": "Baz", "text": "hi"}]}, {"messages": TELEGRAM}]}}
    ),
    "Messenger": json.dumps({"participants": [], "messages": MESSENGER}),
    "Messenger in parts": zipped(
        {f"club/message_{n + 1}.json": json.dumps({"messages": MESSENGER[n::2]}) for n in (0, 1)}
    ),
    "Messenger encrypted": json.dumps({"messages": ENCRYPTED}, ensure_ascii=False),
    "Slack": json.dumps([{**one, "user_profile": PROFILES[one["user"]]} for one in SLACK]),
    "Slack's zip": zipped(
        {
            "channels.json": '[{"id": "C1", "name": "words"}]',
            "users.json": json.dumps(SLACK_USERS),
            "words/2026-03-31.json": json.dumps(SLACK[:-1]),
            "words/2026-04-01.json": json.dumps(SLACK[-1:]),
        }
    ),
    **{f"Slack copied {n}": slack_copy(heading) for n, heading in enumerate(SLACK_HEADINGS)},
    **{f"a form with {mark!r}": sheet(FORM, mark) for mark in ",;\t"},
    "a form with a header": sheet(
        [("Time", "Team name", "Result", "Your name"), *((t, "Red", s, n) for t, n, s in FORM)]
    ),
    "a form with an example": sheet([("Time", "Name", "Paste it, as in Wordle 1 1/6"), *FORM]),
    "a form with remarks": sheet(
        [("Name", "Remark", "Game"), *((n, "done\nat lunch — 12:30\nyay", s) for n, s in ANSWERS)]
    ),
    "a form with the names last": sheet(row[::-1] for row in FORM),
    "a workbook": workbook([("Zeit", "Wer?", "Ergebnis"), *FORM]),
}


@pytest.mark.parametrize("kind", CHATS)
def test_each_format_gives_the_same_games(kind):
    assert totals(CHATS[kind]) == RESULT


def test_a_line_above_a_bare_time_on_slack_is_not_guessed_at():
    chat = f"Zoë\n8:10 AM\n{FIRST}\nnice\n8:12 AM\n{SECOND}\n"
    assert totals(chat) == {"Zoë": (1, 3)}
    assert "for want of a sender: 1" in noted(chat)


@pytest.mark.parametrize("talk", ["meet at [9:30]", "Lunch.  12:30", "plan\n  lunch 12:30"])
def test_talk_on_slack_that_ends_in_a_time_is_no_player(talk):
    chat = f"Zoë\n  8:10 AM\n{FIRST}\nBar\n  8:11 AM\n{talk}\n{BARS}\n"
    assert totals(chat) == {"Zoë": (1, 3)}
    assert "for want of a sender: 1" in noted(chat)


def test_a_colon_in_a_name_in_the_text_of_discords_exporter():
    assert totals(DISCORD_TEXT.replace("Bar", "Bar :3")) == {"Zoë": (2, 5), "Bar :3": (1, 4)}


def test_a_page_that_begins_with_a_joined_message_has_no_sender_for_it():
    chat = TELEGRAM_PAGES[1] + telegram_html("Bar", f'<div class="text">{BARS}</div>')
    assert totals(chat) == {"Bar": (1, 4)}
    assert "for want of a sender: 1" in noted(chat)


def test_a_row_with_no_game_or_no_name_is_counted():
    chat = sheet([("3/2/2026", "Bar", "3/6"), *FORM, ("4/2/2026", "", OTHERS)])
    assert totals(chat) == RESULT
    assert "talk of a score: 1 (Bar)" in noted(chat) and "want of a sender: 1" in noted(chat)


def test_a_column_of_names_counts_though_most_leave_it_empty():
    rows = [("Name", "Team", "Game"), ("Bar", "Red", BARS), ("", "Red", FIRST), ("", "Red", SECOND)]
    assert totals(sheet(rows)) == {"Bar": (1, 4)}


def test_a_whole_account_with_games_in_two_chats_is_refused():
    with pytest.raises(FileError, match="2 chats have games"):
        read(json.dumps({"chats": {"list": [{"messages": TELEGRAM}] * 2}}))


def test_summaries_in_the_exporters_files():
    by_hand = share(1746, 3)
    records = [discord_record("1", "Zoë", by_hand), discord_record("9", "Wordle", SUMMARY)]
    text = f"[3/31/2026 8:00 AM] Zoë\n{by_hand}\n\n[4/1/2026 8:00 AM] Wordle#2092\n{SUMMARY}\n"
    page = discord_html("Zoë", by_hand) + discord_html("Wordle", SUMMARY)
    for chat in (json.dumps({"messages": records}), text, page):
        assert (totals(chat), read(chat).puzzles) == ({"Zoë": (1, 3), "Bar": (1, 4)}, 1)
    with pytest.raises(FileError, match="zoe_99 may have another name"):
        read(text.replace("] Zoë", "] zoe_99"))


def test_a_mention_by_number_is_the_player_of_that_account():
    def sent(account, name, content, day):
        author = {"id": account, "name": name}
        return {"author": author, "content": content, "timestamp": f"2026-04-0{day}T08:00:00"}

    messages = [
        sent("71", "Fox", "Wordle 1,747 3/6", 1),
        sent("9", "Wordle", "Here are yesterday's results:\n👑 4/6: <@71>", 5),
    ]
    table = group_from_bytes("chat", json.dumps({"messages": messages}).encode())
    assert [(player.name, player.games) for player in table.players] == [("Fox", 2)]


def test_weekdays_are_not_taken_for_players():
    with pytest.raises(FileError, match="one of players"):
        group_from_bytes("sheet", b"Monday,Wordle 1745 3/6\nTuesday,Wordle 1746 4/6\n")
