"""The replay of a file."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.domain.logs.samples import document
from tests.service.page.games import of_type
from tests.support.api import ok

pytestmark = pytest.mark.slow


def as_lines(values, encoding="utf-8"):
    return "\r\n".join(map(json.dumps, values)).encode(encoding)


def test_a_file_and_its_analysis_survive_a_reload_and_a_sign_in_does_not_stop_play(visit, ann):
    log = document("black_maria")
    events = log.pop("events")[:25]
    visitor = visit().open()
    visitor.upload(as_lines([log, *events], "utf-16"))
    name = next(iter(log["names"].values()))
    expect(visitor.find(".felt")).to_contain_text(name)
    # The page has remembered the analysis by the time that it waits for it.
    with visitor.page.expect_request("**/v1/replays/*?wait=*"):
        visitor.button("Find the mistakes").click()
    visitor.field("Position").fill("18")
    expect(visitor.page).to_have_url(re.compile("at=18$"))
    visitor.page.reload()
    visitor.stands_at(18)
    visitor.field("Costliest for").wait_for(timeout=200_000)  # The bot may have to be compiled.

    visitor.button("Play on from here").click()
    visitor.field("Take the seat of").select_option(index=1)
    visitor.button("Start").click()
    visitor.use_token(ann.token)
    game = visitor.game()
    assert (game["you"], game["seats"][1]["player_id"], game["phase"]) == (1, ann.id, "playing")
    visitor.page.go_back()
    expect(visitor.find(".replay .felt")).to_contain_text(name)


def test_an_illegal_move_is_gone_to_and_told_in_the_tables_own_words(visit, ann):
    hands = of_type(document("hearts")["events"], "deal_started")[0]["hands"]
    leader = next(seat for seat, hand in enumerate(hands) if "2C" in hand)
    second = (leader + 1) % 4
    events = [
        {"type": "game_created", "variant": "hearts", "options": {"pass_direction": "none"}},
        {"type": "deal_started", "dealer": 0, "hands": hands},
        *({"type": "card_played", "seat": seat, "card": "2C"} for seat in (leader, second)),
    ]
    visitor = visit(ann).open()
    visitor.upload(json.dumps(events).encode())
    banner = visitor.find(".fault")
    expect(banner).to_contain_text(f"This log goes wrong at event 4. Player {second + 1} may not play 2♣")
    expect(visitor.find(".to-move")).to_have_attribute("aria-label", f"Player {second + 1}")
    assert visitor.cards(".play") == ["2C"]
    expect(visitor.button("Step back")).to_be_in_viewport(ratio=1)
    visitor.button("Previous deal").click()
    assert visitor.cards(".play") == []
    visitor.button("Go to it").click()
    assert visitor.cards(".play") == ["2C"]

    twice = [[*hands[0][1:], hands[1][0]], *hands[1:]]
    lines = [{"side": 0, "reason": "nil_made", "points": 7}]
    spades = document("spades")
    scored = of_type(spades["events"], "deal_scored")[0]
    for log, words in [
        ([events[0], events[1] | {"hands": twice}], r"misdealt\..* \(Player 1 and Player 2\)"),
        ([*events[:3], {"type": "game_finished"}], "The log ends the game, but"),
        ([*spades["events"][: scored["seq"] - 1], scored | {"lines": lines}], r'7 to .+ & .+ for "nil made"'),
    ]:
        visitor.open().upload(json.dumps(log).encode())
        expect(banner).to_contain_text(re.compile(words))


def test_a_faulty_first_event_is_explained_and_an_odd_one_is_shown(visit, ann):
    visitor = visit(ann)
    for fault in ({"variant": "spade"}, {"options": {"colour": 1}}, {"seats": ["Ann", "Ben", "Cy", "Di"]}):
        events = [{"type": "game_created", "variant": "spades"} | fault]
        visitor.open().upload(json.dumps(events).encode())
        visitor.page.wait_for_url("**/#/log/*")
        error = ok(ann.get(f"/v1/replays/{visitor.page.url.rpartition('/')[2]}", wait=30))["error"]
        expect(visitor.find(".message p")).to_have_text(f"This log goes wrong at event 1. {error['detail']}")

    created = {"type": "game_created", "variant": "spades", "seats": [{"kind": "bot", "level": ""}] * 4}
    visitor.open().upload(as_lines([created]))
    expect(visitor.find(".plate .name")).to_have_text(["Robin", "Wren", "Finch", "Lark"])
    visitor.button("Find the mistakes").click()
    expect(visitor.find("aside")).to_contain_text("There is nothing to judge yet")


def test_an_unreadable_file_gets_the_servers_reason_which_does_not_follow_to_the_next_screen(visit, ann):
    visitor = visit(ann).open()
    visitor.expects_failed_requests("400|413")
    visitor.upload(b" " * 9 * 2**20)
    visitor.is_told("over the limit of 8 MB")
    visitor.page.clock.install()
    visitor.page.clock.pause_at(time.time() + 3600)
    visitor.upload(b'[\n{"type": "game_created", "variant": "spades"},\n]')
    visitor.is_told("line 3")
    visitor.sit_at(ann.create())
    assert visitor.find("#notice").inner_text() == ""
