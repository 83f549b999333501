"""Setting a game up, and sharing a table with other people."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, arranged, following_suit
from tests.support.api import ok

pytestmark = pytest.mark.slow


MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def test_the_house_rules_on_offer_are_the_servers_and_are_sent_as_chosen(visit, anyone, ann):
    variants = {variant["name"]: variant for variant in ok(anyone.get("/v1/variants"))["items"]}
    visitor = visit(ann).open()
    visitor.find(".tile").filter(has_text="Black Maria").click()
    visitor.page.get_by_text("House rules").click()
    labels = [option["label"] for option in variants["black_maria"]["options"]]
    expect(visitor.find("details[open] label")).to_have_text(labels)

    visitor.field("Cards to pass").fill("2")
    visitor.field("Players").select_option("5")
    expect(visitor.field("Deals")).to_have_value("10")
    visitor.field("Shooting the moon").select_option("add")
    visitor.field("Jack of diamonds").check()
    visitor.field("On your right").select_option("random")
    visitor.page.get_by_text("Clock and spectators").click()
    visitor.field("Time for a move").select_option("5 minutes")
    visitor.button("Play").click()

    game = visitor.game()
    assert game["options"].items() >= {"pass_count": 2, "moon": "add", "jack_of_diamonds": True}.items()
    assert [seat["level"] for seat in game["seats"]] == [None, "normal", "normal", "normal", "random"]
    assert game["turn_seconds"] == 300
    expect(visitor.find('[data-place="s"] .clock')).to_have_text(re.compile(r"^[1-4]:\d\d$"))


def test_house_rules_that_are_refused_say_why_beside_the_field(visit, ann):
    visitor = visit(ann).open()
    visitor.expects_failed_requests("422")
    visitor.page.get_by_text("House rules").click()
    visitor.field("Bidding").select_option("mirror")
    visitor.field("Blind nil").check()
    visitor.page.get_by_text("House rules").click()
    visitor.button("Play").click()
    expect(visitor.find(".refusal")).to_have_text("This needs “Bidding” to be Free or Whiz.")
    expect(visitor.find(".refusal")).to_be_in_viewport()
    expect(visitor.field("Blind nil")).to_be_focused()

    visitor.field("Blind nil").uncheck()
    expect(visitor.find(".refusal")).to_have_count(0)
    visitor.field("Deals").fill("0")
    visitor.button("Play with these rules").click()
    expect(visitor.find("[name=deals] + .refusal")).to_have_text("Please enter a whole number from 1 to 200.")


def test_two_browsers_meet_by_a_link_and_each_sees_only_its_own_hand(visit, ann):
    host = visit(ann).open()
    host.button("Invite friends").click()
    link = host.field("Link to this table").input_value()
    page, fragment = link.split("#")
    assert page == f"{host.url}/"
    assert host.game()["invite"] in fragment

    guest = visit()
    guest.page.goto(link)
    guest.button("Take a seat").click()
    guest.give_name("Ben")
    expect(host.find('.seat[data-place="w"] .name')).to_have_text("Ben")
    host.button("Start with bots").click()
    expect(guest.find('.seat[data-place="e"] .name')).to_have_text("Ann")

    for _ in range(6):
        game = host.game()
        while game["to_move"] not in ([0], [1]):
            game = ann.view(game, after=game["version"], wait=30)
        [host, guest][game["to_move"][0]].move()
        ann.view(game, after=game["version"], wait=30)
    for visitor, other in ((host, "Ben"), (guest, "Ann")):
        expect(visitor.find(".hand button")).to_have_count(11)
        assert visitor.cards() == arranged(visitor.game()["hand"])
        expect(visitor.page.get_by_role("log")).to_contain_text(f"{other} played")
    assert not set(host.cards()) & set(guest.cards())


def test_a_quick_match_seats_those_who_ask_together(visit, ann, ben):
    visitor = visit(ann).open()
    visitor.button("Play").wait_for()
    with visitor.page.expect_response("**/v1/matches") as answer:
        theirs = ok(ben.post("/v1/matches", {"variant": "spades"}))
        visitor.button("Quick match").click()
    # Only on a machine so slow that the table started in between is it another one.
    assert answer.value.json()["id"] == theirs["id"] or ben.view(theirs)["status"] == "playing"
    game = visitor.game()
    assert (game["id"], game["visibility"]) == (answer.value.json()["id"], "public")


def test_a_partner_link_names_its_sender_at_once_and_outlasts_a_reload(visit, ann):
    visitor = visit().open(f"partner/{ann.id}?variant=whist")
    invitation = visitor.page.get_by_role("dialog", name="Play Whist with Ann")
    expect(invitation).to_contain_text("Ann invites you to be partners.")
    visitor.page.reload()
    invitation.get_by_role("button", name="Close").click()
    visitor.page.wait_for_url("**/#/")


def test_one_who_waits_opposite_a_stranger_changes_table_to_play_with_a_partner(visit, four):
    ann, ben, cy, di = four
    visitor = visit(ann).open(f"partner/{ben.id}?variant=spades&deals=31")
    visitor.button("Find a table").wait_for()
    for player in (ann, cy, di):
        ok(player.post("/v1/matches", {"variant": "spades", "options": {"deals": 31}}))
    visitor.button("Find a table").click()
    expect(visitor.find(".lounge")).to_contain_text("A seat is kept for Ben.")


def test_a_public_game_is_found_and_watched_without_signing_up(visit, anyone):
    zoe = anyone.sign_up("Zoë")
    game = following_suit(zoe, visibility="public", turn_seconds=0)
    visitor = visit().open()
    visitor.page.get_by_role("region", name="Public tables").get_by_role("link", name="Zoë").click()
    expect(visitor.find("h1")).to_contain_text("Watching")
    assert (len(visitor.cards(".play")), visitor.cards()) == (3, [])
    ok(zoe.move(game, {"type": "play", "card": "2C"}))
    expect(visitor.page.get_by_role("log")).to_contain_text("Zoë played 2 of clubs.")


def test_a_name_made_of_markup_stays_text_on_every_screen(visit, anyone):
    player = anyone.sign_up(MARKUP)
    game = advance(player, player.create("black_maria", options={"deals": 1}))
    player.create(seats="me open open open", visibility="public")
    visitor = visit().open()

    def shown_as_text(selector):
        expect(visitor.find(selector).filter(has_text=MARKUP).first).to_be_attached()
        expect(visitor.find('img[src="x"]')).to_have_count(0)
        assert visitor.sideways_scroll() == 0

    shown_as_text(".games a")
    visitor.open(f"game/{game['id']}?invite={game['invite']}")
    for selector in (".plate", ".scoreboard", ".standings"):
        shown_as_text(selector)
    visitor.page.get_by_role("link", name="Replay").click()
    for selector in (".legend", ".hands"):
        shown_as_text(selector)
    visitor.button("Score sheet").click()
    shown_as_text("dialog")


def test_a_private_game_without_its_invite_shows_the_servers_detail(visit, anyone, ann):
    game = ann.create()
    visitor = visit()
    visitor.expects_failed_requests("404")
    visitor.open(f"game/{game['id']}")
    expect(visitor.find("main [role=alert]")).to_have_text(
        anyone.get(f"/v1/games/{game['id']}").json()["detail"]
    )
