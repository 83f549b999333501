"""The replay of a game that the server holds."""

import json
import re
import time
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, arranged, decided, following_suit, of_type, played_out
from tests.service.page.taps import press_quickly
from tests.service.page.test_layout import boxes, overlap
from tests.service.page.visitor import DESKTOP, LAPTOP, PHONE, SIDEWAYS
from tests.support.api import ok

pytestmark = pytest.mark.slow


def middle(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_an_ended_game_is_stepped_scrubbed_and_played_with_all_hands_open(visit, ann):
    game, events = played_out(ann, deals=2)
    first, second = of_type(events, "deal_started")
    visitor = visit(ann, device=DESKTOP).open()
    visitor.my_games().get_by_role("link").click()
    visitor.page.get_by_role("link", name="Replay").click()
    visitor.stands_at(first["seq"])
    assert visitor.cards(".held .fan > :visible") == [
        card for hand in first["hands"] for card in arranged(hand)
    ]

    lead = of_type(events, "card_played")[0]
    visitor.field("Position").fill(str(lead["seq"]))
    assert visitor.cards(".play") == [lead["card"]]
    assert lead["card"] not in visitor.cards(".held .fan > *")
    visitor.button("Step back").click()
    assert visitor.cards(".play") == []
    visitor.page.keyboard.press("ArrowRight")
    visitor.stands_at(lead["seq"])
    visitor.button("Next deal").click()
    visitor.stands_at(second["seq"])

    expect(visitor.find(".chart .series")).to_have_count(3)
    expect(visitor.find(".chart")).to_have_accessible_name(re.compile(f"You {game['scores'][0]},"))
    visitor.find('.chart [data-deal="1"]').click()
    scored = of_type(events, "deal_scored")[0]
    expect(visitor.find(".result .total")).to_have_text(list(map(str, scored["scores"])))

    visitor.field("Position").fill(str(len(events) - 5))
    visitor.button("Play").click()
    visitor.stands_at(len(events))
    last_card = of_type(events, "card_played")[-1]["seq"]
    for seq in (len(events), last_card, last_card - 1):
        visitor.field("Position").fill(str(seq))
        assert visitor.button("Play on from here").is_enabled() == (seq < last_card)
    expect(visitor.button("Check the shuffle")).to_have_count(0)  # A seed that was supplied is not published.


def test_ten_quick_presses_at_one_spot_take_ten_steps(visit, ann):
    game, _ = played_out(ann, deals=1)
    visitor = visit(ann).open(f"replay/{game['id']}?at=5")
    for name, device, seq in (("Step forward", PHONE, 15), ("Step back", DESKTOP, 5)):
        press_quickly(visitor, device, [middle(visitor.button(name))] * 10)
        visitor.stands_at(seq)
    for _ in range(10):
        visitor.page.keyboard.down("ArrowRight")
    visitor.stands_at(15)


def test_neighbouring_cards_are_picked_with_quick_taps(visit, ann):
    visitor = visit(ann).sit_at(ann.create("black_maria"))
    assert visitor.asked() == "pass"
    second = boxes(visitor, ".hand button")[1]
    press_quickly(visitor, PHONE, [{"x": second["left"] + dx, "y": second["top"] + 20} for dx in (-10, 10)])
    expect(visitor.find(".hand [aria-pressed=true]")).to_have_count(2)


def test_an_open_board_is_shared_by_the_link_to_its_challenge(visit, ann):
    challenge = ok(ann.post("/v1/challenges", {"variant": "euchre", "boards": 1}), 201)
    board = advance(ann, ok(ann.post(f"/v1/challenges/{challenge['id']}/games")))
    visitor = visit(ann).open(f"replay/{board['id']}")
    visitor.button("Share").click()
    expect(visitor.field("Link to this challenge")).to_have_value(re.compile(f"challenge/{challenge['id']}$"))
    assert visitor.button("Save the log file").count() == 0


def test_a_shared_link_needs_no_account_or_job_and_play_waits_behind_its_dialog(visit, ann, api_with):
    game, events = played_out(ann, seed=None, deals=1)
    owner = visit(ann)
    owner.page.clock.install()
    owner.open(f"replay/{game['id']}").field("Position").fill("19")
    owner.page.clock.pause_at(time.time() + 3600)
    owner.button("Play").click()
    owner.button("Share").click()
    owner.page.clock.run_for(5000)
    owner.stands_at(20)
    with owner.page.expect_download() as download:
        owner.button("Save the log file").click()
    assert json.loads(download.value.path().read_text())["events"] == events

    stranger, methods = visit(), set()
    stranger.page.on("request", lambda request: methods.add(request.method))
    stranger.page.goto(owner.field("Link to this replay").input_value())
    stranger.stands_at(20)
    assert stranger.cards(".held .fan > *") == owner.cards(".held .fan > *") != []
    assert (methods, stranger.find(".own").count()) == ({"GET"}, 0)

    closed = api_with(signup_open=False).post("/v1/players", {"name": "Guest"})
    stranger.page.route("**/v1/players", lambda route: route.fulfill(status=403, json=closed.json()))
    stranger.expects_failed_requests("403")
    stranger.button("Check the shuffle").click()
    stranger.is_told("Signing up is closed")
    stranger.use_token(ann.token)
    expect(stranger.find("aside")).to_contain_text("The shuffle follows from its seed.")


def test_the_costliest_mistake_is_marked_and_played_again_and_the_analysis_is_kept(visit, ann):
    game, _ = played_out(ann, seats="random me random", deals=1)
    visitor, asked = visit(ann, device=DESKTOP).open(f"replay/{game['id']}"), []
    visitor.page.on("response", lambda answer: answer.status == 202 and asked.append(answer.json()["id"]))
    visitor.button("Find the mistakes").click()
    whose = visitor.field("Costliest for")
    expect(whose.locator(":checked")).to_have_text("You", timeout=200_000)  # The bot may have to be compiled.
    whose.select_option("Robin")
    visitor.find(".mistakes button").first.click()
    visitor.button("Play on from here").click()
    expect(visitor.field("Take the seat of").locator(":checked")).to_have_text("Ann (you)")
    expect(visitor.field("Take Robin’s mistake back first")).not_to_be_checked()

    visitor.page.reload()
    analysis = ok(ann.get(f"/v1/replays/{asked[0]}"))["analysis"]
    mine = [one for one in analysis if one["loss"] and one["seat"] == 1]
    worst = sorted(mine, key=lambda one: -one["loss"])[:8]
    expect(visitor.find(".mistakes b")).to_have_text([f"{one['loss']:.1f} pts" for one in worst])
    expect(visitor.find(".mistakes q")).to_have_text([one["why"] for one in worst])
    for screen in (LAPTOP["viewport"], SIDEWAYS["viewport"], {"width": 360, "height": 560}):
        visitor.page.set_viewport_size(screen)
        marks = boxes(visitor, ".marks button")
        assert len(marks) == len(worst) and min(min(box["width"], box["height"]) for box in marks) >= 24
        assert all(a["right"] <= b["left"] + 0.1 for a, b in pairwise(marks))
    assert not overlap(*boxes(visitor, ".hands, .controls"))
    for mark, seq in zip(
        visitor.find(".marks button").all(), sorted(one["seq"] for one in worst), strict=True
    ):
        mark.click()
        visitor.stands_at(seq)

    visitor.find(".mistakes button").first.click()
    visitor.stands_at(worst[0]["seq"])
    expect(visitor.find(".caption mark")).to_contain_text(f"{worst[0]['loss']:.1f} points")
    visitor.button("Play on from here").click()
    visitor.button("Start").click()
    fork = visitor.game()
    assert fork["practice"] and fork["aids"]
    assert visitor.asked() == worst[0]["move"]["type"]
    assert visitor.cards() == arranged(ann.view(game, at=worst[0]["seq"] - 1)["hand"])

    visitor.page.go_back()
    expect(visitor.find(".caption mark")).to_contain_text(f"{worst[0]['loss']:.1f} points")
    assert len(asked) == 1


def test_going_back_finds_the_position_however_quickly_it_was_left(visit, ann):
    game, _ = played_out(ann, deals=1)
    visitor = visit(ann)
    visitor.page.clock.install()
    visitor.open(f"replay/{game['id']}").field("Position").wait_for()
    visitor.page.clock.pause_at(time.time() + 3600)

    visitor.field("Position").fill("19")
    visitor.page.get_by_role("link", name="Home").click()
    visitor.my_games().wait_for()
    visitor.page.go_back()
    assert visitor.field("Position").input_value() == "19"

    visitor.field("Position").fill("24")
    visitor.button("Play on from here").click()
    visitor.button("Start").click()
    visitor.game()
    visitor.page.go_back()
    assert visitor.field("Position").input_value() == "24"


def test_a_position_is_not_written_over_the_address_of_the_next_screen(visit, operator, ann):
    game = decided(operator, ann.create())
    visitor = visit(ann).open(f"replay/{game['id']}")
    visitor.field("Position").wait_for()
    assert visitor.page.evaluate("location.hash = '#/'; document.body.click(); location.hash") == "#/"


def test_the_first_deal_has_no_replay_until_it_is_over_and_the_page_says_why(visit, ann):
    game = following_suit(ann, options={"deals": 1})
    visitor = visit(ann).open(f"replay/{game['id']}")
    expect(visitor.find(".message")).to_contain_text("analyse this game once its first deal is over.")
    advance(ann, game)
    visitor.page.reload()
    visitor.button("Check the shuffle").click()
    expect(visitor.find("aside")).to_contain_text("It began with 1 preset deal.")


@pytest.mark.parametrize(
    ("variant", "seats"),
    [
        ("black_maria", "easy me easy"),
        ("whist", "easy easy me easy"),
        ("oh_hell", "easy easy easy me easy easy"),
    ],
)
def test_every_hand_and_control_is_in_sight_with_your_own_seat_nearest(visit, ann, variant, seats):
    game, events = played_out(ann, variant, seats, deals=1)
    visitor = visit(ann).open(f"replay/{game['id']}?at={of_type(events, 'trick_won')[0]['seq']}")
    expect(visitor.find('.own[data-place="s"]')).to_have_attribute("aria-label", "Ann")
    expect(visitor.find(".hands .name").last).to_have_text("You")
    (dealt,), players = of_type(events, "deal_started"), len(game["seats"])
    for device in (PHONE, SIDEWAYS, LAPTOP):
        screen = device["viewport"]
        visitor.page.set_viewport_size(screen)
        assert len(visitor.cards(".fan > :visible")) == sum(map(len, dealt["hands"])) - players
        for box in boxes(visitor, ".fan:visible, .plate, .play, .caption, .transport :is(button, input)"):
            assert 0 <= box["left"] < box["right"] <= screen["width"]
            assert 0 <= box["top"] < box["bottom"] <= screen["height"]
        parts = boxes(visitor, ".plate, .hands:visible, .controls, .trumps:visible")
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        parts += boxes(visitor, ".held .fan:visible")
        assert not any(overlap(part, play) for part in parts for play in boxes(visitor, ".play"))
        assert visitor.sideways_scroll() == 0
    for width, height in ((360, 560), (568, 320)):
        visitor.page.set_viewport_size({"width": width, "height": height})
        assert not any(overlap(a, b) for a, b in combinations(boxes(visitor, ".plate, .trumps:visible"), 2))
    visitor.page.set_viewport_size({"width": 360, "height": 560})
    assert not overlap(*boxes(visitor, ".hands, .controls"))


@pytest.mark.parametrize(("variant", "options"), [("oh_hell", {"hand_size": 3}), ("whist", {})])
def test_a_game_with_a_turned_trump_is_analysed_and_played_on_with_the_same_trump(
    visit, ann, variant, options
):
    game = ann.create(variant, options={"deals": 1, **options}, setup={"seed": "replay"})
    game = advance(ann, game, lambda view: view["last_trick"])
    ok(ann.delete(f"/v1/games/{game['id']}"), 204)
    visitor = visit(ann).open(f"replay/{game['id']}")
    turned = visitor.find(".trumps .card").get_attribute("aria-label")
    assert turned.split()[-1][0].upper() == game["turned"][1]
    visitor.button("Find the mistakes").click()
    visitor.field("Costliest for").wait_for(timeout=200_000)
    assert "nil" not in visitor.find("main").inner_text().lower()

    visitor.field("Position").fill(str(game["version"]))
    visitor.button("Play on from here").click()
    visitor.button("Start").click()
    assert (visitor.game()["turned"], visitor.asked()) == (game["turned"], "play")
    assert visitor.cards() == arranged(game["hand"])
    expect(visitor.find(".trumps .card")).to_have_attribute("aria-label", turned)


def test_a_refusal_that_is_meant_for_the_operator_is_told_in_a_players_words(visit, ann):
    visitor = visit(ann).open(f"replay/{played_out(ann, deals=1)[0]['id']}")
    visitor.expects_failed_requests("409")
    for code, detail, told in [
        ("no_database", "Set TRICKLOG_DATABASE_URL.", "This server keeps no history"),
        ("too_many_games", f"Player {ann.id} is in 50 running games.", "You are in 50 running games."),
        ("unavailable", "The store is read-only for now.", "The server cannot do that just now."),
    ]:
        problem = {"code": code, "detail": detail}
        visitor.page.route(
            "**/v1/replays*", lambda route, _, json=problem: route.fulfill(status=409, json=json)
        )
        visitor.button("Find the mistakes").click()
        visitor.is_told(told)
