"""Calls, discards, a seat that sits out and a nil's exchange, through the API."""

import pytest

from tests.service.api.euchre_table import TURNED, call, discard, preset, seated
from tests.service.api.scenes import at, events, frames, kinds, listed, replayed
from tests.service.features.challenges.entrants import begin, catch_up, challenge_by, standings
from tests.service.history.endings import statistics
from tests.support.api import ok, refused
from tests.support.sockets import LocalSocket


def test_a_bad_call_or_discard_is_told_the_same_by_http_and_by_socket(api, ann):
    game, (*_, dealer) = seated(api, ann)

    def assert_refused(player, move, rule, words):
        problem = refused(player.move(game, move), 422, "illegal_move" if rule else "invalid_request")
        assert problem.get("rule") == rule and words in problem["detail"]
        with LocalSocket(api).hello(player.token) as socket:
            told = socket.move(game, move)["problem"]
        assert (told["status"], told.get("rule")) == (422, rule) and words in told["detail"]

    assert_refused(ann, call("spades"), "call_not_allowed", "pass, hearts or hearts_alone")
    assert_refused(ann, {"type": "call"}, None, "/call")
    assert_refused(ann, call(["hearts"]), None, "/call")
    assert_refused(ann, discard("JH"), "wrong_phase", "time to call")
    ok(ann.move(game, call("Hearts")))
    assert_refused(dealer, discard(TURNED), "card_not_discardable", TURNED)
    assert_refused(dealer, discard("9D", "TD"), "wrong_discard_count", "exactly 1")
    assert_refused(dealer, discard("AS"), "card_not_in_hand", "AS")
    assert_refused(dealer, discard("1X"), None, "not a card")
    with LocalSocket(api).hello(dealer.token) as socket:
        socket.follow(game)
        assert socket.move(game, discard("9d"))["status"] == 200
        assert socket.until(game, lambda view: view["phase"] == "playing") == dealer.view(game)


def test_the_home_screen_and_the_list_know_who_is_to_discard(api, ann):
    game, (*_, dealer) = seated(api, ann)
    with LocalSocket(api).hello(dealer.token) as socket:
        socket.ask("follow_home")
        socket.next("home", message={"type": "ready"})
        ok(ann.move(game, call("hearts")))
        assert socket.next("home")["message"]["game"]["to_move"] == [3]
    assert (listed(dealer, my_turn="true"), listed(ann, my_turn="true")) == ([game["id"]], [])


def test_a_partner_who_sits_out_cannot_move_and_wins_without_having_moved(api, ann):
    game, players = seated(api, ann)
    ok(ann.move(game, call("hearts_alone")))
    problem = refused(players[2].move(game, {"type": "play", "card": "9S"}), 409, "not_your_turn")
    assert "sitting out" in problem["detail"]
    assert api.play(game, *players)["scores"] == [4, 0]
    partner = ok(ann.get(at(game, "/result")))["seats"][2]
    assert (partner["outcome"], partner["counts"]["marches"], partner["counts"]["tricks_taken"]) == (
        "won",
        1,
        0,
    )


def test_the_clock_calls_and_discards(api, ann):
    (calling, _), (discarding, _) = (seated(api, ann, turn_seconds=30) for _ in range(2))
    ok(ann.move(discarding, call("hearts")))
    api.wait(31)
    for game, move in ((calling, ("call_made", 0)), (discarding, ("cards_discarded", 3))):
        api.work(game)
        assert [(e["type"], e["seat"]) for e in events(ann, game) if e.get("by") == "clock"] == [move]


def test_a_call_is_taken_back_with_the_discard_that_followed(api, ann):
    game = preset(ann, 3, "me normal normal normal", aids=True)
    ok(ann.move(game, call("hearts_alone")))
    api.work(game)
    again = ok(ann.post(at(game, "/undo")), 201)
    assert (again["legal"], again["hand"], again["calls"]) == (game["legal"], game["hand"], [])


def test_a_game_is_replayed_forked_anywhere_and_played_again(api, ann):
    game, players = seated(api, ann)
    ok(ann.move(game, call("hearts")))
    ended = api.play(game, *players)
    replay = replayed(api, ann, {"log": ok(ann.get(at(game, "/log")))})
    assert (replay["valid"], len(frames(ann, replay))) == (True, ended["version"])
    for event in events(ann, game):
        if event["type"] in ("trump_chosen", "cards_discarded", "trick_won"):
            fork, then = (
                ok(ann.post(at(game, "/forks"), {"at": event["seq"]}), 201),
                ann.view(game, at=event["seq"]),
            )
            assert all(fork[name] == then[name] for name in ("hand", "calls", "maker", "trump", "turned"))
    assert ok(ann.post(at(game, "/rematch")))["options"] == game["options"]


def test_a_rated_game_reaches_the_statistics(api, ann, operator):
    seats = [{"kind": "human", "player_id": ann.id}, *[{"kind": "bot", "level": "easy"}] * 3]
    body = {"variant": "euchre", "rated": True, "seats": seats, "options": {"deals": 2}}
    api.play(game := ok(operator.post("/v1/games", body), 201), ann)
    api.hand_over()
    own, found = ok(ann.get(at(game, "/result")))["seats"][0], statistics(ann)
    assert (found["rating"], found["counts"]) == (own["rating_after"], own["counts"])
    assert {"marches", "opponents_euchred"} < found["counts"].keys()


def test_a_board_counts_though_its_player_never_had_a_move(api, ann, monkeypatch):
    challenge = challenge_by(ann, "euchre", boards=2, level="easy")
    with monkeypatch.context() as patch:  # The partner calls first, and must go alone.
        patch.setattr("domain.consequences.cut_for_dealer", lambda *_: 1)
        patch.setattr("domain.variants.euchre.EuchreRules.legal_calls", lambda *_: ("hearts_alone",))
        first = api.play(begin(ann, challenge), ann)
    assert first["seats"][0]["sitting_out"] and first["status"] == "finished"
    assert "player" not in [event.get("by") for event in events(ann, first)]
    assert api.play(begin(ann, challenge), ann)["id"] != first["id"]
    catch_up(api)
    assert standings(ann, challenge)["items"][0]["boards_played"] == 2


@pytest.mark.parametrize("by_clock", [False, True])
def test_a_nil_and_its_partner_exchange_cards_one_after_the_other(api, ann, by_clock):
    options = {"deals": 1, "nil_exchange": 2}
    game = ann.create(
        "spades", "me normal normal normal", options=options, setup={"dealer": 3}, turn_seconds=30
    )
    ok(ann.move(game, {"type": "bid", "bid": 0}))
    api.work(game)
    view = ann.view(game)
    assert (view["legal"]["type"], view["legal"]["count"], view["pass_to"]) == ("pass", 2, 2)
    if by_clock:
        api.wait(31)
    else:
        ok(ann.move(game, {"type": "pass", "cards": view["hand"][:2]}))
    ended = api.play(game, ann)
    assert [event["seat"] for event in events(ann, game, type="cards_passed") if event["seat"] % 2 == 0] == [
        0,
        2,
    ]
    assert replayed(api, ann, {"game_id": game["id"]})["scores"] == ended["scores"]
    assert kinds(events(ann, ok(ann.post(at(game, "/forks"), {"at": 10}), 201))).count("cards_passed")


def test_oh_hell_deals_the_whole_pack_and_turns_the_dealers_last_card(api, ann):
    game = ann.create("oh_hell", options={"hand_size": 13, "deals": 1}, setup={"dealer": 0})
    assert game["turned"] in game["hand"]
    api.play(game, ann)
    assert ok(ann.post(at(game, "/forks"), {"at": 3}), 201)["hand"] == game["hand"]
