"""The main flows in Firefox. Every other test of the page runs in Chromium."""

import re

import pytest

from tests.service.page.firefox import ARROW_RIGHT, ENTER, running_firefox
from tests.service.page.games import advance, arranged
from tests.support.api import Client
from tests.support.paths import FIXTURES

pytestmark = pytest.mark.slow


_WATCH = """
localStorage.setItem("tricklog.pace", '"instant"');
const note = (what) => (document.body.dataset.complaint ??= what);
console.error = note;
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(type, (event) => note(event.message ?? event.reason ?? event.violatedDirective));
"""


@pytest.fixture
def firefox(server, tmp_path):
    """At the home screen. An error in the page, or a breach of its policy, fails the test."""
    with running_firefox(tmp_path) as browser:
        browser.call("Navigate", url=f"{server.url}/#/")
        browser.run(_WATCH)
        browser.find(".today")  # What needs a database comes late, and moves all that is below it.
        yield browser
        assert browser.run("return document.body.dataset.complaint") is None


def game_in(firefox):
    firefox.find(".playing")
    return {"id": re.search(r"#/game/([^?]+)", firefox.call("GetCurrentURL"))[1]}


# One test, because starting Firefox costs as much as all that is done in it.
def test_a_newcomer_plays_replays_plays_on_opens_a_file_and_joins_a_friend(firefox, server, ben):
    firefox.click("//summary[starts-with(normalize-space(), 'House rules')]")
    firefox.call("ElementClear", id=firefox.find("[name=deals]"))
    firefox.type("[name=deals]", "1")
    firefox.press("Play")
    firefox.type("dialog [autocomplete=nickname]", f"Ann{ENTER}")
    firefox.click(".bids button:nth-of-type(4)")
    ann = Client(ben.http, firefox.run("return JSON.parse(localStorage['tricklog.player']).token"))
    card = firefox.each(".hand .legal", "dataset.key")[-1]
    firefox.type(f'.hand [data-key="{card}"]', ENTER)
    firefox.find(f'.hand:not(:has([data-key="{card}"])) .legal')
    game = ann.view(game_in(firefox))
    assert (game["seats"][0]["bid"], len(game["hand"]), card in game["hand"]) == (3, 12, False)

    game = advance(ann, game)
    firefox.click(".result:has(.deal) .primary")
    scores = [str(score).replace("-", "−") for score in sorted(game["scores"], reverse=True)]
    assert firefox.each(".standings b", "textContent") == scores

    firefox.click(".result a[href*=replay]")
    assert len(firefox.each(".fan > *", "dataset.key")) == 52
    firefox.type("main", ARROW_RIGHT)
    assert " bid " in firefox.each(".caption", "textContent")[0]
    firefox.press("Play on from here")
    firefox.press("Start")
    fork = ann.view(game_in(firefox))
    assert fork["practice"] and fork["id"] != game["id"]

    firefox.call("SetWindowRect", width=500, height=740)
    firefox.press("Home")
    firefox.type("[type=file]", str(FIXTURES / "logs/hearts.json"))
    assert len(firefox.each(".hands .fan > *", "dataset.key")) == 52
    assert firefox.each(".transport", "getBoundingClientRect().bottom <= innerHeight") == [True]

    table = ben.create("hearts", "me open bot bot")
    firefox.call("Navigate", url=f"{server.url}/#/game/{table['id']}?invite={table['invite']}")
    firefox.press("Take a seat")
    assert firefox.each(".hand .legal", "dataset.key") == arranged(ann.view(table)["hand"])
