"""Every screen and its dialogs, checked by axe-core: WCAG's levels A and AA, and best practices."""

import pytest
from playwright.sync_api import expect

from tests.service.features.challenges.entrants import begin, challenge_by
from tests.service.page.games import advance, decided, keeping_a_seat, played_out, with_friend
from tests.service.page.test_ratings import record
from tests.service.page.visitor import LAPTOP

pytestmark = pytest.mark.slow


def audit_dialogs(audit, visitor, *openers):
    for opener in openers:
        visitor.button(opener).click()
        audit(visitor, "dialog")
        visitor.page.keyboard.press("Escape")


def test_the_home_screen_and_what_it_leads_to(visit, audit, beside, ann, ben):
    keeping_a_seat(ben, ann)
    ben.create("hearts", "me open open open", visibility="public")
    record(beside, ann, "spades", [(1, 0)] * 10)
    challenge = challenge_by(ben)
    advance(ann, begin(ann, challenge))
    visitor = visit(ann, device=LAPTOP).open()
    audit(visitor, ".offers h2")
    audit_dialogs(
        audit, visitor, "Change your name: Ann", "How to play", "Play with a partner", "Challenge friends"
    )
    audit(visitor.open("player/me"), ".record polyline")
    audit(visitor.open("leaderboard/spades"), "tbody tr")
    audit(visitor.open("leaderboard/spades?period=week&on=2025-03-12"), ".period")
    visitor.open(f"challenge/{challenge['id']}").button("Board 1").click()
    audit(visitor, "tbody a[href*=replay]")

    visitor.expects_failed_requests("404")
    audit(visitor.open("game/nothing"), ".message h1")
    visitor.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    audit(visitor, "button:empty")
    assert "button-name" in audit.found.pop()


def test_the_table(visit, audit, operator, ann, ben):
    visitor = visit(ann).sit_at(keeping_a_seat(ann, ben))
    audit(visitor, ".lounge")
    audit(visitor.sit_at(ann.create("hearts")), ".pass")
    visitor.sit_at(game := with_friend(ann, ben, setup={"dealer": 3}, turn_seconds=600))
    audit(visitor, ".bids")
    audit_dialogs(audit, visitor, "Emotes", "Menu")
    decided(operator, game)
    audit(visitor, ".standings")

    game = advance(ann, ann.create("oh_hell", options={"hand_size": 2}), lambda view: view["last_trick"])
    audit(visitor.sit_at(game), ".hand .legal")
    visitor.move()
    audit(visitor, ".result .deal")
    audit_dialogs(audit, visitor, "Last trick", "Score sheet")


def test_confirmations_and_the_dialogs_about_seats(visit, audit, anyone, earlier, ann, ben):
    game = keeping_a_seat(ann, ben)
    anyone.sign_up("Cy").join(game)
    visitor = visit(ann).sit_at(game)
    audit_dialogs(audit, visitor, "Fill the seat across from you", "Remove Cy", "Start with bots", "Call off")

    visitor.sit_at(with_friend(earlier(121, ann), earlier(121, ben), setup={"dealer": 0}))
    audit_dialogs(audit, visitor, "Let a bot play")
    visitor.button("Menu").click()
    visitor.button("Leave the table").click()
    audit(visitor, "dialog[aria-label='Leave the table']")

    visitor.open().button("Change your name: Ann").click()
    visitor.use_token(ben.token)
    audit(visitor, "dialog[aria-label='Sign in as Ben']")


def test_replays(visit, audit, ann):
    game, _ = played_out(ann, deals=1)
    visitor = visit(ann, device=LAPTOP).open(f"replay/{game['id']}")
    visitor.button("Find the mistakes").click()
    visitor.find(".mistakes button").first.click(timeout=200_000)  # The bot may have to be compiled.
    audit(visitor, ".caption mark")
    audit_dialogs(audit, visitor, "Share", "Play on from here")

    visitor.page.set_viewport_size({"width": 360, "height": 640})
    visitor.open().upload(b'[{"type": "game_created", "variant": "spades"}, {"type": "shuffle"}]')
    expect(visitor.find(".fault")).to_be_visible()
    audit(visitor, ".fault")
