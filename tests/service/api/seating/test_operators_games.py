"""Games that the operator seats, ends and removes players from."""

import json

import pytest

from tests.service.api.scenes import (
    BID,
    NO_SUCH_ID,
    ONE_DEAL,
    at,
    cards_in,
    events,
    frames,
    listed,
    pointers,
    replayed,
    shared,
    unchanged,
)
from tests.support.api import OPERATOR_KEY, Client, ok, refused

STAKE = {"stake": "50", "räum {a}": "<b>\x01♠", "empty": ""}
BOT, OPEN = {"kind": "bot"}, {"kind": "open"}


def plan(*seats, **more):
    seats = [s if isinstance(s, dict) else {"kind": "human", "player_id": s.id} for s in seats]
    return {"variant": "spades", "seats": seats, **more}


def seated(operator, *seats, **more):
    """Seat 0 bids first."""
    return ok(operator.post("/v1/games", plan(*seats, setup={"dealer": 3}, **more)), 201)


def outcomes(result):
    return [seat["outcome"] for seat in result["seats"]]


def test_one_call_seats_a_table_whose_metadata_is_in_the_view_summary_log_and_result(api, ann, ben, operator):
    game = seated(operator, ann, ben, BOT, BOT, metadata=STAKE, options=ONE_DEAL)
    assert (game["status"], game["creator_id"], game["hand"], game["invite"]) == ("playing", None, [], None)
    assert [seat["name"] for seat in game["seats"]] == ["Ann", "Ben", None, None]
    view, (summary,) = api.play(game, ben, ann), ok(ann.get("/v1/games"))["items"]
    first, result = ok(ann.get(at(game, "/log")))["events"][0], ok(ann.get(at(game, "/result")))
    frame = frames(ann, replayed(api, ann, {"game_id": game["id"]}))[-1]["view"]
    assert [shown["metadata"] for shown in (game, view, summary, first, result, frame)] == [STAKE] * 6


def test_the_same_key_makes_one_table_even_if_a_player_has_gone_since(ann, ben, operator):
    body = plan(ann, ben, BOT, BOT)
    game = ok(operator.post("/v1/games", body, key="table-1"), 201)
    ok(ben.delete("/v1/players/me"), 204)
    again = operator.post("/v1/games", body, key="table-1")
    assert (ok(again, 201)["id"], again.headers["Idempotent-Replayed"]) == (game["id"], "true")
    refused(
        operator.post("/v1/games", body | {"metadata": STAKE}, key="table-1"), 422, "idempotency_key_reused"
    )
    assert listed(ann) == [game["id"]]


def test_bad_input_is_pointed_to_and_makes_nothing(ann, ben, cat, operator, redis_server):
    ok(operator.patch(f"/v1/players/{cat.id}", {"banned_until": "2200-01-01T00:00:00Z"}))
    good = plan(ann, ben, BOT, BOT)
    bad = [
        (plan(ann, {"kind": "human", "player_id": NO_SUCH_ID}, BOT, BOT), "/seats/1/player_id"),
        (plan(ann, BOT, {"kind": "human", "player_id": "{a}\x00"}, BOT), "/seats/2/player_id"),
        (plan(ann, ben, cat, BOT), "/seats/2/player_id"),
        (plan(ann, ben, BOT, OPEN | {"reserved_for": cat.id}), "/seats/3/reserved_for"),
        (plan(ann, ben, ann, BOT), "/seats/2"),
        (plan(ann, {"kind": "human"}, BOT, BOT), "/seats/1/player_id"),
        (plan(ann, BOT | {"player_id": ben.id}, BOT, BOT), "/seats/1/player_id"),
        (good | {"metadata": {str(n): "" for n in range(17)}}, "/metadata"),
        (good | {"metadata": {"k" * 41: ""}}, "/metadata"),
        (good | {"metadata": {"a/b": "v" * 501}}, "/metadata/a~1b"),
        (good | {"metadata": {"stake": 50}}, "/metadata/stake"),
        (good | {"metadata": "stake"}, "/metadata"),
        (good | {"idle_seconds": 1}, "/idle_seconds"),
        (good | {"idle_seconds": 2_592_001}, "/idle_seconds"),
    ]
    with unchanged(redis_server):
        for body, where in bad:
            assert pointers(operator.post("/v1/games", body)) == [where], body


def test_the_largest_metadata_is_taken(ann, operator):
    most = {f"{n:♠>40}": "♥" * 500 for n in range(16)}
    assert seated(operator, ann, BOT, BOT, BOT, metadata=most)["metadata"] == most


def test_the_operators_fields_are_not_a_players_and_it_has_no_seat_of_its_own(
    api, ann, operator, redis_server
):
    as_ann = Client(api.http, OPERATOR_KEY, headers={"Tricklog-Player": ann.id})
    with unchanged(redis_server):
        for caller in (ann, as_ann):
            for body in (plan(ann, BOT, BOT, BOT), {"variant": "spades", "metadata": STAKE}):
                refused(caller.post("/v1/games", body), 403, "forbidden")
            assert pointers(caller.post("/v1/games", {"variant": "spades", "idle_seconds": 299})) == [
                "/idle_seconds"
            ]
        for body in ({"variant": "spades"}, plan({"kind": "me"}, BOT, BOT, BOT)):
            refused(operator.post("/v1/games", body), 403, "forbidden")
    assert ann.create(metadata={}, idle_seconds=300)["idle_seconds"] == 300


def test_a_player_who_is_in_too_many_games_is_named_and_nobody_is_seated(api_with):
    api = api_with(rate_limits=True, max_games=1)
    ann, ben = api.sign_up(), api.sign_up()
    ben.create()
    answer = Client(api.http, OPERATOR_KEY).post("/v1/games", plan(ann, ben, BOT, BOT))
    assert ben.id in refused(answer, 409, "too_many_games")["detail"]
    assert listed(ann) == []


def test_only_the_operator_seats_bots_kicks_or_calls_off_and_there_is_no_rematch(api, ann, ben, operator):
    game = seated(operator, ann, ben, OPEN, OPEN, visibility="public")
    api.wait(3600)
    refused(ann.post(at(game, "/seats"), BOT), 403, "forbidden")
    refused(ann.post(at(game, "/kick"), {"seat": 1}), 403, "forbidden")
    refused(ann.delete(at(game)), 403, "forbidden")
    refused(operator.post(at(game, "/seats")), 403, "forbidden")
    assert [ok(operator.post(at(game, "/seats"), BOT))["status"] for _ in "12"] == ["waiting", "playing"]
    api.wait(3600)
    refused(ben.post(at(game, "/kick"), {"seat": 0}), 403, "forbidden")
    ok(operator.delete(at(game)), 204)
    assert ann.view(game)["reason"] == "operator"
    refused(ann.post(at(game, "/rematch")), 403, "forbidden")


def test_the_operator_is_given_the_invite_of_a_private_table_with_open_seats(ann, operator):
    game = seated(operator, OPEN, BOT, BOT, BOT)
    assert operator.view(game)["invite"] is None
    assert ann.join(game)["status"] == "playing"


def test_an_idle_game_is_abandoned_and_forfeited_by_whoever_it_waited_for(api, ann, ben, operator):
    game = seated(operator, ann, ben, BOT, BOT, idle_seconds=200)
    api.wait(150)
    ok(ann.move(game, BID))
    api.wait(150)
    api.work(game)
    assert ann.view(game)["status"] == "playing"
    api.wait(50)
    api.work(game)
    result = ok(ann.get(at(game, "/result")))
    assert (result["reason"], outcomes(result)) == ("idle", ["none", "forfeited", "none", "none"])


@pytest.mark.parametrize(
    ("terms", "seconds"),
    [
        ({"turn_seconds": 30}, 300),
        ({"turn_seconds": 3600}, 10_800),
        ({"turn_seconds": 30, "idle_seconds": 900}, 900),
        (None, 300),
    ],
    ids=["a short clock", "a long clock", "as the operator says", "a match"],
)
def test_a_table_at_which_everyone_has_timed_out_soon_ends(api, ann, ben, operator, terms, seconds):
    if terms:
        game = seated(operator, ann, ben, BOT, BOT, **terms)
    else:
        game, _ = (ok(player.post("/v1/matches", {"variant": "spades"})) for player in (ann, ben))
    while [seat["away"] for seat in ann.view(game)["seats"][:2]] != ["timeout"] * 2:
        api.wait(game["turn_seconds"])
        api.work(game)
    api.wait(seconds - 5)
    api.work(game)
    assert ann.view(game)["status"] == "playing"
    api.wait(5)
    assert api.due_at(game) <= api.store.clock.now()
    api.work(game)
    result = ok(ann.get(at(game, "/result")))
    assert (result["reason"], outcomes(result)) == ("idle", ["forfeited", "forfeited", "none", "none"])


@pytest.mark.parametrize(
    ("first", "due"),
    [(None, {"turn_seconds": 600}), (OPEN, {"start_in_seconds": 600}), (BOT, {"bot_delay_ms": 10_000})],
    ids=["clock", "start", "bot"],
)
def test_a_game_is_not_idle_while_something_is_due(api, ann, operator, first, due):
    game = seated(operator, first or ann, BOT, BOT, BOT, idle_seconds=2, **due)
    api.wait(3)
    api.work(game)
    assert operator.view(game)["version"] == game["version"]


def test_a_decision_finishes_a_game_in_mid_deal_and_its_log_replays_as_valid(api, ann, ben, operator):
    game = ann.create(seats="me open bot bot")
    ben.join(game)
    api.play(game, ann, ben, until=lambda view: view["last_trick"])
    result = ok(operator.post(at(game, "/end"), {"winners": [1]}))
    assert (result["status"], result["reason"], result["winners"]) == ("finished", "decision", [1])
    assert (outcomes(result), result) == (["lost", "won", "lost", "won"], ok(ben.get(at(game, "/result"))))
    view = ann.view(game)
    assert (view["reason"], view["to_move"], view["legal"]) == ("decision", [], None)
    assert listed(ann, status="finished") == [game["id"]]
    for body in ({"game_id": game["id"], "analyse": True}, {"log": ok(ann.get(at(game, "/log")))}):
        found = replayed(api, ann, body)
        assert (found["valid"], found["shuffle_verified"], found["winners"]) == (True, True, [1])
    assert ok(ann.post(at(game, "/forks"), {"at": view["version"]}), 201)["status"] == "playing"


@pytest.mark.parametrize("body", [None, {"winners": []}])
def test_with_no_winners_it_is_abandoned_and_nobody_forfeits(api, ann, ben, operator, body):
    game = shared(ann, ben)
    ok(ben.delete(at(game, "/seats/1")), 204)
    result = ok(operator.post(at(game, "/end"), body))
    assert (result["status"], result["reason"], outcomes(result)) == ("abandoned", "operator", ["none"] * 4)
    assert replayed(api, ann, {"game_id": game["id"]})["valid"]


def test_an_ending_is_refused_unless_it_is_the_operators_and_names_sides(ann, operator, redis_server):
    game, waiting = ann.create(), ann.create(seats="me open open open")
    with unchanged(redis_server):
        refused(ann.post(at(game, "/end")), 403, "forbidden")
        refused(operator.post(f"/v1/games/{NO_SUCH_ID}/end"), 404, "not_found")
        refused(operator.post(at(waiting, "/end"), {"winners": [0]}), 409, "game_not_started")
        for winners, where in (([2], "/0"), ([0, -1], "/1"), ([1, 1], "/1"), ([ann.id], "/0"), (0, "")):
            assert pointers(operator.post(at(game, "/end"), {"winners": winners})) == [f"/winners{where}"]


def test_an_ending_is_answered_again_only_with_its_key(ann, operator):
    game = ann.create()
    first, again = (operator.post(at(game, "/end"), {"winners": [1, 0]}, key="k") for _ in "12")
    assert (ok(again), again.headers["Idempotent-Replayed"]) == (ok(first), "true")
    assert ok(first)["winners"] == [0, 1]
    refused(operator.post(at(game, "/end")), 409, "game_over")


def test_a_player_removed_before_the_start_can_take_no_seat_there_again(ann, ben, cat, operator):
    game = ann.create(seats="me open open open")
    ben.join(game)
    assert ok(operator.post(at(game, "/kick"), {"seat": 1}, key="k"))["seats"][1]["kind"] == "open"
    assert (events(ann, game)[-1]["reason"], listed(ben)) == ("removed", [])
    refused(ben.get(at(game)), 404, "not_found")
    for seat in (None, 1, 3):
        refused(ben.post(at(game, "/seats"), {"invite": game["invite"], "seat": seat}), 403, "forbidden")
    cat.join(game)
    ok(operator.post(at(game, "/kick"), {"seat": 1}, key="k"))
    assert cat.view(game)["you"] == 1


def test_a_removed_creator_no_longer_governs_and_the_guests_may_start(ann, ben, operator):
    game = ann.create(seats="me open bot bot")
    ok(operator.post(at(game, "/kick"), {"seat": 0}))
    ben.join(game)
    refused(ann.post(at(game, "/seats"), BOT), 403, "forbidden")
    refused(ann.post(at(game, "/kick"), {"seat": 0}), 403, "forbidden")
    refused(ann.delete(at(game)), 403, "forbidden")
    assert ben.join(game, kind="bot")["status"] == "playing"


def test_a_player_removed_after_the_start_only_watches_and_forfeits(api, ann, ben, operator):
    game = shared(ann, ben, options=ONE_DEAL)
    for _ in range(2):
        view = ok(operator.post(at(game, "/kick"), {"seat": 0}))
        assert (view["seats"][0]["away"], view["version"]) == ("removed", game["version"] + 1)
    ok(ann.delete(at(game, "/seats/0")), 204)
    refused(ann.move(game, BID), 403, "forbidden")
    refused(ann.post(at(game, "/seats")), 403, "forbidden")
    watching = ann.view(game)
    assert (watching["you"], watching["seats"][0]["away"], watching["legal"]) == (0, "removed", None)
    assert not cards_in(json.dumps([watching, events(ann, game, view="true")]))
    assert api.play(game, ben)["status"] == "finished"
    assert outcomes(ok(ben.get(at(game, "/result"))))[0] == "forfeited"
    assert replayed(api, ben, {"game_id": game["id"]})["valid"]
    refused(ann.post(at(game, "/rematch")), 403, "forbidden")
    assert ok(ben.post(at(game, "/rematch")))["seats"][0]["reserved_for"] is None


def test_removing_the_last_human_abandons_the_game(ann, operator):
    assert ok(operator.post(at(ann.create(), "/kick"), {"seat": 0}))["reason"] == "everyone_left"


def test_a_kick_names_a_seat_with_a_player_in_it(ann, operator, redis_server):
    game = ann.create(seats="me open bot bot")
    with unchanged(redis_server):
        for body in ({}, *({"seat": seat} for seat in (1, 2, 4, -1))):
            assert pointers(operator.post(at(game, "/kick"), body)) == ["/seat"]


def test_a_fork_takes_nothing_of_the_operators(api, ann, operator):
    body = plan(ann, BOT, BOT, BOT, metadata=STAKE, setup={"bot_seed": "the bots' secret"})
    game = ok(operator.post("/v1/games", body), 201)
    forked = ok(ann.post(at(game, "/forks"), {"at": 2}), 201)
    assert (forked["metadata"], api.store.games.load(forked["id"]).game.created.bot_seed) == ({}, None)
    refused(ann.post(at(game, "/forks"), {"at": 2, "seats": body["seats"]}), 403, "forbidden")


def test_a_bot_seed_is_kept_and_never_served(api, ann, operator):
    game = api.play(ann.create(options=ONE_DEAL, setup={"bot_seed": "the bots' secret"}), ann)
    assert api.store.games.load(game["id"]).game.created.bot_seed == "the bots' secret"
    paths = ("", "/events", "/log", "/frames", "/result")
    served = [ok(caller.get(at(game, path))) for caller in (ann, operator) for path in paths]
    assert game["practice"]
    assert not any(word in json.dumps([served, ok(ann.get("/v1/games"))]) for word in ("secret", "bot_seed"))


@pytest.mark.parametrize("kept", [False, True])
def test_a_player_can_take_only_the_seat_that_the_operator_gave_them(ann, ben, operator, kept):
    game = seated(operator, OPEN, OPEN | {"reserved_for": ann.id} if kept else ann, OPEN, OPEN)
    seats = at(game, f"/seats?invite={game['invite']}")
    assert "seat 1" in refused(ann.post(seats, {"seat": 2}), 409, "seat_unavailable")["detail"]
    ok(ann.delete(at(game, "/seats/1")), 204)
    refused(ann.post(seats, {"seat": 2}), 409, "seat_unavailable")
    assert ok(ann.post(seats))["you"] == 1
    ok(ann.delete(at(game, "/seats/1")), 204)
    assert [ok(ben.post(seats, {"seat": seat}))["you"] for seat in (0, 1)] == [0, 1]
    refused(ann.post(seats), 409, "seat_unavailable")
