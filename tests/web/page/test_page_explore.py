"""The Explore view, on lists that are short enough to search."""

import pytest
from playwright.sync_api import expect
from support.browsing import (
    page_of,
    press,
    region,
    reload,
)
from support.serving import serving

from bitsleft.game.game import Game
from bitsleft.service.defaults import Defaults
from bitsleft.studies.solving import solve


@pytest.fixture
def client(small):
    return small


@pytest.mark.served_by("server", "site")
def test_the_places_under_optimal_play_are_among_all_openers(page, few_words):
    game = Game(**few_words)
    totals = sorted(solve(game, first=word).total for word in game.lists.guesses)
    page.goto("/?view=explore")
    press(page, "Optimal play")
    shown = region(page, "Openers").locator("td:nth-child(3)")
    expect(shown).to_have_text([f"{total:,}" for total in totals[:15]])
    places = [str(totals.index(total) + 1) for total in totals[:15]]
    expect(region(page, "Openers").locator(".place")).to_have_text(places)


def test_an_opener_has_its_distance_from_the_best_and_a_tree_to_walk(phone, client, few_words):
    game = Game(**few_words)
    best, own = solve(game), solve(game, first="fudge")
    phone.goto("/?view=explore")
    phone.get_by_label("Your own opener").fill("Fudge")
    press(phone, "Look up")
    score = region(phone, "The opener's score")
    expect(score).to_contain_text(f"{own.mean - best.mean:.4f} guesses a game behind")
    expect(score.get_by_role("heading")).to_be_in_viewport()
    walk = region(phone, "Walk the tree")
    walk.get_by_role("link", name="FUDGE: grey, grey, grey, grey, grey").press("Enter")
    reload(phone)
    second = client.get("/api/opener?word=fudge").json()["tree"]["branches"]["bbbbb"]["guess"]
    expect(walk.get_by_role("status")).to_contain_text(f"Play {second.upper()},")
    press(walk, "Up a branch", "link")
    expect(walk.get_by_role("status")).to_contain_text("Play FUDGE,")
    walk.get_by_role("button", name="Show all").press("Enter")
    walk.get_by_role("listitem").last.get_by_role("link").press("Enter")
    expect(walk.get_by_role("status")).to_contain_text("a win in 2")
    expect(walk.get_by_role("status")).to_be_in_viewport(ratio=1)
    expect(walk.locator(":focus")).to_have_count(1)


def test_an_opener_with_no_sure_win_is_no_dead_end(browser):
    own = Defaults({"guesses": ("batch", "catch", "hatch", "latch", "climb")})
    with serving(own) as client, page_of(browser, client) as page:
        page.goto("/?view=explore&mode=hard&max-guesses=3&opener=batch")
        score = region(page, "The opener's score")
        expect(score).to_contain_text("no way of playing is sure to win in 3")
        expect(score).to_contain_text("4 at worst")
        expect(region(page, "Walk the tree")).to_be_visible()


def test_openers_with_no_sure_win_are_not_ranked(browser):
    own = Defaults({"guesses": ("batch", "catch", "hatch", "latch")})
    with serving(own) as client, page_of(browser, client) as page:
        page.goto("/?view=explore&max-guesses=2&by=optimal")
        expect(region(page, "Openers")).to_contain_text("No opener can be sure to win in 2.")
        expect(region(page, "Openers").get_by_role("table")).to_have_count(0)


def test_todays_game_comes_first_and_the_classic_list_is_a_choice(browser, real):
    best = real.get("/api/suggest?familiar").json()["suggestions"][0]["word"].upper()
    with page_of(browser, real) as page:
        page.goto("/?view=explore")
        expect(region(page, "Today's best opener")).to_contain_text(f"With {best} and the advice")
        press(page, "The classic list")
        expect(page.get_by_text("The real game has used up most of them")).to_be_visible()
        expect(page.get_by_role("contentinfo")).to_contain_text("Answer list only")
