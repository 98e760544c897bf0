"""A word list of one's own, chosen as a file."""

import pytest
from playwright.sync_api import expect
from support.browsing import expect_advice, expect_query, press, region, reload, upload

PETS = "Word\nCat\nbat\nrat\nhen\npig\n"


def choose(page, text, name="pets.csv"):
    upload(region(page, "Settings"), name, text)


@pytest.mark.served_by("server", "site")
def test_a_list_is_played_kept_beside_its_namesake_and_removed(page, client):
    page.goto("/?clue=crane=bbybg")
    press(page, "More settings")
    choose(page, PETS)
    expect(region(page, "Settings")).to_contain_text("one of the 5 words in pets.csv")
    expect_query(page, "?list=pets.csv")
    expect(page.get_by_label("What is left")).to_contain_text("5 words")
    page.get_by_label("Next guess").fill("hen")
    press(page, "Done")
    assert expect_advice(page, client, "list=pets.csv&clue=hen=bbb&familiar")["remaining"] == 4
    reload(page)
    page.get_by_label("Lists").select_option("nyt")
    expect_query(page, "")
    page.get_by_label("Lists").select_option(label="pets.csv")
    expect(page.get_by_label("What is left")).to_contain_text("5 words")
    press(page, "More settings")
    choose(page, "cow\nsow\n")
    expect(page.get_by_label("What is left")).to_contain_text("2 words")
    expect(page.get_by_label("Lists")).to_contain_text("pets (2).csv")
    press(page, "Remove")
    expect_query(page, "")
    expect(page.get_by_label("Lists")).not_to_contain_text("pets (2)")
    expect(page.get_by_label("Lists")).to_contain_text("pets.csv")
    page.goto("/?list=pets (2).csv")
    expect(page.get_by_role("alert")).to_contain_text("Choose its file again")


def test_a_list_of_mixed_lengths_leaves_the_game_and_has_a_way_out(page):
    page.goto("/?clue=crane=bbybg")
    press(page, "More settings")
    choose(page, "cat\nbat\nhorse\nrat\n", "<i>.txt")
    expect(page.get_by_role("alert")).to_contain_text("<i>.txt, line 3: 'horse' has 5 letters")
    expect_query(page, "?clue=crane=bbybg")
    press(page, "Use its words of 3 letters")
    expect(region(page, "Settings")).to_contain_text("left out 1 that are not words of 3 letters")
    expect(page.get_by_label("What is left")).to_contain_text("3 words")
