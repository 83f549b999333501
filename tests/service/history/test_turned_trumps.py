"""Oh Hell and Whist, through each part of the service."""

import pytest

from tests.service.api.scenes import at, events, frames, move_on, pointers, replayed
from tests.service.features.challenges.entrants import begin, challenge_by
from tests.service.history.endings import on_one_database, statistics
from tests.support.api import ok

pytestmark = [on_one_database, pytest.mark.slow]
SHORT = {"oh_hell": {"hand_size": 2}, "whist": {"deals": 1}}
both_games = pytest.mark.parametrize("variant", SHORT)


def cards_of(view):
    return [view[name] for name in ("deal", "dealer", "hand_size", "hand", "turned", "trump", "trick")]


@both_games
def test_a_game_is_played_archived_counted_replayed_and_forked(api, ann, variant):
    game = api.play(ann.create(variant, options=SHORT[variant]), ann)
    deals = events(ann, game, type="deal_started")
    assert all(deal["trump"] == deal["turned"][1] for deal in deals)
    log = ok(ann.get(at(game, "/log")))
    api.hand_over()
    api.hand_over()
    api.wait(40 * 86_400)
    api.hand_over()
    assert ok(ann.get(at(game, "/log"))) == log

    taken = sum(scored["tricks"][0] for scored in events(ann, game, type="deal_scored"))
    counts = ok(ann.get(at(game, "/result")))["seats"][0]["counts"]
    assert (counts["tricks_taken"], statistics(ann)["counts"]) == (taken, counts)

    replay = replayed(api, ann, {"log": log})
    assert (replay["valid"], replay["shuffle_verified"], replay["scores"]) == (True, True, game["scores"])
    seq = deals[-1]["seq"]
    frame = frames(ann, replay)[seq - 1]
    assert frame["event"]["turned"] == frame["view"]["turned"] == deals[-1]["turned"]
    for path in (at(game, "/forks"), f"/v1/replays/{replay['id']}/forks"):
        assert cards_of(ok(ann.post(path, {"at": seq}), 201)) == cards_of(ann.view(game, at=seq))


@both_games
def test_an_undo_keeps_the_turned_card(api, ann, variant):
    game = ann.create(variant, aids=True, setup={"dealer": 3})
    move_on(ann, game)
    assert cards_of(ok(ann.post(at(game, "/undo")), 201)) == cards_of(game)


@both_games
def test_a_quick_match_is_rated(api, ann, ben, operator, variant):
    game, same = (ok(p.post("/v1/matches", {"variant": variant, "rated": True})) for p in (ann, ben))
    api.wait(20)
    api.work(game)
    assert (same["id"], ann.view(game)["status"]) == (game["id"], "playing")
    view = ann.view(game)
    ok(operator.post(at(game, "/end"), {"winners": [view["seats"][view["you"]]["side"]]}))
    api.hand_over()
    assert statistics(ann)["rating"] > 1500


def test_an_oh_hell_board_is_one_deal_of_the_hand_size(ann):
    board = begin(ann, challenge_by(ann, "oh_hell", options={"hand_size": 7}))
    assert (len(board["hand"]), board["options"]["deals"]) == (7, 1)
    rising = {"variant": "oh_hell", "options": {"sequence": "up"}}
    assert pointers(ann.post("/v1/challenges", rising)) == ["/options/sequence"]


def test_a_setup_gives_the_turned_card_in_any_spelling_and_a_wrong_one_is_placed(ann):
    def made(turned):
        setup = {"deals": [[["AS"], ["AH"], ["AD"], ["AC"]]], "turned": turned}
        return ann.post("/v1/games", {"variant": "oh_hell", "options": {"hand_size": 1}, "setup": setup})

    assert cards_of(ok(made(["10♥"]), 201))[2:6] == [1, ["AS"], "TH", "H"]
    for turned, place in ((["AH"], "/0"), (["1H"], "/0"), ([None], "/0"), ([], ""), (None, ""), ("TH", "")):
        assert pointers(made(turned)) == [f"/setup/turned{place}"]


def test_the_list_of_variants_gives_the_hand_size_by_players(api):
    oh_hell = next(
        variant for variant in ok(api.get("/v1/variants"))["items"] if variant["name"] == "oh_hell"
    )
    hand_size = oh_hell["options"][0]
    assert hand_size["default_by_players"] == {"3": 10, "4": 10, "5": 10, "6": 8}
    assert hand_size["maximum_by_players"] == {"3": 17, "4": 13, "5": 10, "6": 8}
