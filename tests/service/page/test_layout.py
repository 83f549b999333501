"""What fits on a phone, and on a desktop."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance
from tests.service.page.visitor import DESKTOP, PHONE, SIDEWAYS

pytestmark = pytest.mark.slow


TABLET = {"viewport": {"width": 768, "height": 1024}}
LAPTOP = {"viewport": {"width": 1366, "height": 625}}
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff Snr."


def boxes(visitor, selector):
    return visitor.find(selector).evaluate_all(
        "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


@pytest.mark.parametrize(
    ("players", "device"), [(3, TABLET), (3, PHONE), (4, PHONE), (6, PHONE), (6, DESKTOP)]
)
def test_every_seat_and_card_is_on_the_screen_with_no_sideways_scroll(visit, anyone, players, device):
    player = anyone.sign_up(LONG_NAME)
    game = player.create("black_maria", "me" + " bot" * (players - 1), setup={"dealer": 0}, turn_seconds=3600)
    visitor = visit(player, device=device).sit_at(advance(player, game, lambda view: view["trick"]))

    plates, plays, screen = boxes(visitor, ".plate"), boxes(visitor, ".play"), device["viewport"]
    assert (len(plates), len(plays)) == (players, players - 1)
    assert not any(overlap(a, b) for a, b in combinations(plates, 2))
    assert not any(overlap(plate, play) for plate in plates for play in plays)
    for box in boxes(visitor, ".plate, .play, .hand button, .scoreboard li, .bar > :visible"):
        assert 0 <= box["left"] < box["right"] <= screen["width"]
        assert 0 <= box["top"] < box["bottom"] <= screen["height"]
    assert visitor.sideways_scroll() == 0


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS, LAPTOP])
def test_while_bidding_the_clock_the_trumps_the_others_bids_and_the_hand_are_all_in_sight(visit, ann, device):
    visitor = visit(ann, device=device)
    for variant, players, options in [
        ("spades", 4, {"min_team_bid": 13}),
        ("oh_hell", 3, {"hand_size": 17}),
        ("oh_hell", 6, {}),
    ]:
        seats = "me" + " bot" * (players - 1)
        game = ann.create(variant, seats, options=options, setup={"dealer": 0}, turn_seconds=3600)
        visitor.sit_at(advance(ann, game, lambda view: True))
        expect(visitor.find(".playing")).to_have_attribute("data-version", str(ann.view(game)["version"]))
        parts = boxes(visitor, '.seat:not([data-place="s"]) .plate, .trumps, .choices, .prompt .clock, .hand')
        assert len(parts) == players + 3
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        assert max(part["bottom"] for part in parts) <= device["viewport"]["height"]
        assert visitor.sideways_scroll() == 0


def test_a_lost_connection_is_told_without_covering_anything(visit, ann):
    visitor = visit(ann)
    visitor.expects_failed_requests("net::ERR_")
    visitor.without_sockets().page.route("**/events?*", lambda route: route.abort())
    visitor.sit_at(ann.create(setup={"dealer": 3})).find(".offline p").wait_for()
    for device in (PHONE, SIDEWAYS, LAPTOP):
        visitor.page.set_viewport_size(device["viewport"])
        (banner,) = boxes(visitor, ".offline p")
        others = boxes(visitor, ".felt, .scoreboard li, .bar .tool, h1")
        assert not any(overlap(banner, other) for other in others)
        assert 0 <= banner["left"] < banner["right"] <= device["viewport"]["width"]


def test_six_players_results_fit_a_phone_on_its_side(visit, ann):
    game = ann.create("oh_hell", "me" + " bot" * 5, options={"hand_size": 1})
    visitor = visit(ann, device=SIDEWAYS).sit_at(advance(ann, game, lambda view: view["phase"] == "playing"))
    hidden = "(panel) => panel.scrollHeight - panel.clientHeight"
    visitor.play_the_deal()
    assert visitor.find(".result:has(.deal)").evaluate(hidden) == 0
    visitor.button("Continue").click()
    assert visitor.find(".result:has(.standings)").evaluate(hidden) == 0


def test_each_of_seventeen_cards_can_be_tapped_on_a_phone(visit, ann):
    visitor = visit(ann).sit_at(ann.create("black_maria", options={"pass_count": 1}))
    cards = visitor.cards()
    assert len(cards) == 17
    for card, box in zip(cards, boxes(visitor, ".hand button"), strict=True):
        visitor.page.touchscreen.tap(box["left"] + 16, box["top"] + 24)
        visitor.find(f'.raised[data-key="{card}"]').wait_for()


def test_one_long_name_does_not_cut_the_short_ones_on_the_scoreboard(visit, anyone):
    player = anyone.sign_up(LONG_NAME)
    game = advance(player, player.create(options={"partners": False, "deals": 1}))
    visitor = visit(device=DESKTOP).open(f"replay/{game['id']}?at=20&invite={game['invite']}")
    visitor.find(".scoreboard").wait_for()
    cut = visitor.find(".scoreboard .name").evaluate_all(
        "(all) => all.map((one) => one.scrollWidth > one.clientWidth)"
    )
    assert cut == [True, False, False, False]
