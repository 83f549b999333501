"""A player's games, the lobby, and the limit on running games."""

import pytest

from domain.creation import Plan
from service.store import keys
from tests.service.api.scenes import (
    BID,
    at,
    at_once,
    finished,
    listed,
    my_bid,
    pages,
    pointers,
    shared,
    through,
    unchanged,
    waiting,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


SPADES = {"variant": "spades"}


def in_turn(api, *makers):
    """Games made at distinct times, newest first."""
    games = []
    for make in makers:
        api.wait(1)
        games.insert(0, make())
    return games


def ids(games):
    return [game["id"] for game in games]


def test_a_players_games_are_summaries_newest_first_and_by_status(api, ann, ben):
    ben.create(visibility="public")
    games = in_turn(
        api, lambda: finished(api, ann), lambda: ann.create(seats="open open bot bot"), ann.create, ann.create
    )
    ok(ann.delete(at(games[0])), 204)
    items = ok(ann.get("/v1/games"))["items"]
    assert ids(items) == ids(games)
    assert all(item.items() < ann.view(item).items() and "hand" not in item for item in items)
    for status, game in zip(("abandoned", "playing", "waiting", "Finished"), games, strict=True):
        assert listed(ann, status=status) == [game["id"]]


@pytest.mark.parametrize("shelf", ["by variant", "mixed, as in a release's store"])
def test_listing_one_variant_costs_the_same_however_many_others_have_ended(
    api, ann, trips, shelf, redis_server
):
    def end(variant):
        ok(ann.delete(at(game := ann.create(variant))), 204)
        if shelf != "by variant":
            mixed, own = (keys.games_of(ann.id, name) for name in ("abandoned", f"abandoned:{variant}"))
            redis_server.client.pipeline().zunionstore(mixed, [mixed, own]).delete(own).execute()
        return game["id"]

    wanted, commands = end("hearts"), []
    for count in (3, 30):
        others = [end("spades") for _ in range(count)]
        for _ in range(2):  # The first sorts out a mixed shelf.
            trips.clear()
            assert listed(ann, variant="hearts", limit=1) == [wanted]
        commands.append(sum(map(len, trips)))
    assert commands[0] == commands[1] and {wanted, *others} < set(listed(ann))
    ok(ann.delete("/v1/players/me"), 204)
    assert not redis_server.client.keys(f"*:games:*{ann.id}")


def test_a_game_that_is_on_two_shelves_cuts_no_list_short(api, ann, redis_server):
    for game in (games := in_turn(api, *[ann.create] * 8)):
        ok(ann.delete(at(game)), 204)
    redis_server.client.copy(*(keys.games_of(ann.id, shelf) for shelf in ("abandoned:spades", "abandoned")))
    assert [ids(page) for page in pages(ann, "/v1/games", limit=3)] == [
        ids(games[n : n + 3]) for n in (0, 3, 6)
    ]


def test_pages_hold_each_game_once_though_games_end_and_begin_between_them(api, ann):
    games = in_turn(api, *[ann.create] * 7)
    for game in games[::3]:
        ok(ann.delete(at(game)), 204)
    assert [ids(page) for page in pages(ann, "/v1/games", limit=3)] == [
        ids(games[n : n + 3]) for n in (0, 3, 6)
    ]
    first = ok(ann.get("/v1/games", limit=2))
    ok(ann.delete(at(games[4])), 204)
    in_turn(api, ann.create)
    assert listed(ann, cursor=first["next"]) == ids(games[2:])
    assert ok(ann.get("/v1/games", limit=8))["next"] is None


def test_a_page_holds_fifty_unless_asked_and_never_more_than_two_hundred(api, ann):
    for _ in range(201):
        api.services.tables.create(Plan("black_maria", ann.id))
    assert [len(listed(ann, limit=limit)) for limit in ("", 201, "9" * 30)] == [50, 200, 200]


@pytest.mark.parametrize(
    ("name", "value"),
    [("limit", 0), ("limit", "all"), ("cursor", "x"), ("status", "over"), ("my_turn", "me"), ("wait", -1)],
)
def test_a_wrong_parameter_is_pointed_at(ann, name, value):
    assert pointers(ann.get("/v1/games", **{name: value})) == [f"/{name}"]


def test_my_turn_lists_only_games_that_wait_for_the_caller(ann, ben):
    game = shared(ann, ben)
    assert (listed(ann, my_turn=True), listed(ben, my_turn=True)) == ([game["id"]], [])
    ok(ann.move(game, BID))
    assert (listed(ann, my_turn=True, wait=0.05), listed(ben, my_turn=True, wait=30)) == ([], [game["id"]])


def test_my_turn_waits_for_a_move_made_through_another_process(api_with, ann, ben, redis_server):
    game = shared(ann, ben)
    with waiting(redis_server, "turn", ben.id, lambda: listed(ben, my_turn=True, wait=30)) as answer:
        ok(through(api_with(), ann).move(game, BID))
        assert answer.result(20) == [game["id"]]


def test_my_turn_also_waits_for_a_game_that_does_not_exist_yet(ann, redis_server):
    with waiting(redis_server, "turn", ann.id, lambda: listed(ann, my_turn=True, wait=30)) as answer:
        game = my_bid(ann)
        assert answer.result(20) == [game["id"]]


def test_the_lobby_follows_a_public_game_from_waiting_to_its_end(api, ann):
    def lobby():
        return listed(api, "/v1/lobby"), listed(api, "/v1/lobby", status="playing")

    ann.create(seats="me open bot bot"), ann.create()
    game = ann.create(seats="me open bot bot", visibility="public")
    assert lobby() == ([game["id"]], [])
    ann.join(game, kind="bot")
    assert lobby() == ([], [game["id"]])
    ok(ann.delete(at(game)), 204)
    assert lobby() == ([], [])
    assert pointers(api.get("/v1/lobby", status="finished")) == ["/status"]


def test_the_lobby_is_paged_across_variants_and_filtered_by_one(api, ann):
    variants = ["spades", "hearts", "black_maria", "hearts", "dirty_lady"]
    games = in_turn(
        api, *[lambda v=v: ann.create(v, "me open open open", visibility="public") for v in variants]
    )
    assert [ids(page) for page in pages(api, "/v1/lobby", limit=2)] == [
        ids(games[n : n + 2]) for n in (0, 2, 4)
    ]
    assert listed(api, "/v1/lobby", variant="Black Lady") == ids(games[1::2])
    assert [ok(caller.get("/v1/lobby"))["items"][0]["you"] for caller in (api, ann)] == [None, 0]


@pytest.fixture
def capped(api_with, ann):
    """Ann, on a server that allows two running games."""
    return through(api_with(rate_limits=True, max_games=2), ann)


def test_every_way_into_a_game_stops_at_the_limit(api, ann, ben, capped, redis_server):
    ended, table = finished(api, ann), ben.create(seats="me open open open", visibility="public")
    ok(ben.post("/v1/matches", SPADES))
    capped.create(), capped.create(seats="bot bot bot bot")
    with unchanged(redis_server):
        for path, body in [
            ("/v1/games", SPADES),
            ("/v1/matches", SPADES),
            (at(table, "/seats"), {}),
            (at(ended, "/rematch"), {}),
            (at(ended, "/forks"), {"at": 4}),
        ]:
            refused(capped.post(path, body), 409, "too_many_games")


def test_a_game_that_has_ended_or_been_left_does_not_count_until_the_player_returns(ann, ben, capped):
    left = shared(ann, ben)
    ok(capped.delete(at(capped.create())), 204)
    ok(capped.delete(at(left, "/seats/0")), 204)
    games = [capped.create(), capped.create()]
    refused(capped.post(at(left, "/seats")), 409, "too_many_games")
    assert left["id"] in listed(capped)
    ok(capped.delete(at(games[0])), 204)
    assert capped.join(left)["seats"][0]["away"] is None


def test_a_seat_kept_in_a_rematch_counts_once_it_is_taken(api, ann, ben, capped):
    ended = api.play(shared(ann, ben, options={"deals": 1}), ann, ben)
    ok(ben.post(at(ended, "/rematch")))
    capped.create(), capped.create()
    refused(capped.post(at(ended, "/rematch")), 409, "too_many_games")


def test_rival_requests_fill_the_limit_exactly(capped):
    answers = at_once(*[lambda: capped.post("/v1/games", SPADES)] * 6)
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [409] * 4
    assert len(listed(capped)) == 2


def test_a_retry_is_answered_at_the_limit(capped):
    capped.create()
    first = ok(capped.post("/v1/games", SPADES, key="last"), 201)
    assert ok(capped.post("/v1/games", SPADES, key="last"), 201) == first


def test_turning_limits_off_lifts_the_one_on_games(api_with):
    ann = api_with(rate_limits=False, max_games=1).sign_up()
    ann.create(), ann.create()
    assert len(listed(ann)) == 2
