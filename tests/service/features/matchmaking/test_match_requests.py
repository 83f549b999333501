"""Quick matches under house rules, in a pool, with a partner, round those who are avoided, and for rating."""

import json
from collections import Counter
from datetime import datetime

import pytest

from service.features.matchmaking import quick_matches
from service.features.ratings.ratings import Ratings
from service.limits.definitions import INVITATIONS
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import (
    NO_SUCH_ID,
    at,
    at_once,
    events,
    listed,
    pointers,
    replayed,
    through,
    unchanged,
)
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


def ask(player, variant="spades", key=None, **wishes):
    return player.post("/v1/matches", {"variant": variant, **wishes}, key=key)


def match(player, **wishes):
    return ok(ask(player, **wishes))


def who(view):
    """Each seat's player, in a list if it is only kept for them."""
    return [seat["player_id"] or (seat["reserved_for"] and [seat["reserved_for"]]) for seat in view["seats"]]


@pytest.fixture
def dan(api):
    return api.sign_up("Dan")


def test_callers_meet_only_with_the_same_options_and_pool(api):
    asked = [{}, {"options": {"deals": 1}}, {"options": {"deals": 2}}, {"pool": "a"}, {"pool": "A"}]
    asked += [{"pool": "{a}\0"}, {"pool": "a", "options": {"deals": 1}}, {"variant": "hearts", "pool": "a"}]
    first, second = ([match(api.sign_up(), **wishes) for wishes in asked] for _ in range(2))
    assert len({view["id"] for view in first}) == len(asked)
    assert [(view["id"], view["you"]) for view in second] == [(view["id"], 1) for view in first]
    assert first[1]["options"] == first[0]["options"] | {"deals": 1}


def test_a_token_that_could_not_ask_for_a_pool_takes_only_a_kept_seat_at_its_table(api, ann, ben):
    stranger, partner = (api.sign_up(scope="play") for _ in range(2))
    game = match(ann, pool="stake-1000", partner_id=partner.id)
    assert "scope host" in refused(stranger.post(at(game, "/seats")), 403, "forbidden")["detail"]
    assert (partner.join(game)["you"], partner.join(game, seat=3)["you"], ben.join(game)["you"]) == (2, 3, 1)
    assert stranger.join(match(ann))["you"] == 1


def test_other_ways_of_writing_a_request_meet_the_plain_one(ann, ben, cat, dan):
    plain = match(ann)
    assert match(ben, options=plain["options"], pool="", rated=False)["id"] == plain["id"]
    assert match(cat, options={}, avoid=[], pool=None, partner_id=None)["id"] == plain["id"]
    club = match(ann, pool="Caf\u00e9", options={"deals": 2})
    assert match(dan, pool=" Cafe\u0301 ", options={"deals": "2"})["id"] == club["id"]


@pytest.mark.parametrize("first_avoids", [True, False])
def test_two_never_meet_if_either_avoids_the_other(ann, ben, cat, first_avoids):
    one = match(ann, avoid=[NO_SUCH_ID, ben.id] * first_avoids)
    two = match(ben, avoid=[ann.id.upper()] * (not first_avoids))
    assert one["id"] != two["id"]
    assert (match(ben)["id"], match(ann)["id"], match(cat)["id"]) == (two["id"], one["id"], one["id"])


def test_an_avoid_list_is_shown_to_nobody_and_holds_against_the_lobby_too(ann, ben, cat):
    game = match(ann, avoid=[ben.id])
    assert ben.id not in json.dumps([game, events(ann, game), ok(ann.get(at(game, "/log")))])
    assert "avoid" not in refused(ben.post(at(game, "/seats")), 409, "seat_unavailable")["detail"]
    assert cat.join(game)["you"] == 1


def test_an_avoid_list_holds_only_for_the_request_that_sent_it(ann, ben, cat, dan):
    game = match(cat)
    match(ann, avoid=[ben.id, dan.id])
    ok(ann.delete(at(game, "/seats/1")), 204)
    assert match(ben)["id"] == match(ann)["id"] == match(dan)["id"] == game["id"]


@pytest.mark.parametrize("singles", [(0, 1), (1, 2), (0, 3), (0, 2)])
def test_two_singles_and_a_pair_make_one_table(api, ann, ben, cat, dan, singles):
    game = match(passer_by := api.sign_up())
    ann.join(game, seat=singles[1])
    ok(passer_by.delete(at(game, "/seats/0")), 204)
    ben.join(game, seat=singles[0])
    assert match(cat, partner_id=dan.id)["id"] == game["id"]
    view = match(dan)
    sides = {frozenset(who(view)[side::2]) for side in (0, 1)}
    assert (view["status"], sides) == ("playing", {frozenset((ann.id, ben.id)), frozenset((cat.id, dan.id))})
    assert replayed(api, ann, {"game_id": game["id"]})["valid"]


def test_nobody_is_moved_from_beside_a_seat_that_is_kept(ann, ben, cat, dan, api):
    game = match(ann, partner_id=ben.id)
    match(cat)
    assert match(dan, partner_id=api.sign_up().id)["id"] != game["id"]
    assert who(ann.view(game)) == [ann.id, cat.id, [ben.id], None]


def test_a_partner_is_kept_the_seat_opposite_which_they_take_or_decline(ann, ben, cat, dan):
    game = match(ann, partner_id=ben.id)
    assert (who(game), listed(ben)) == ([ann.id, None, [ben.id], None], [game["id"]])
    wait = datetime.fromisoformat(game["deadline"]) - datetime.fromisoformat(game["created_at"])
    assert wait.total_seconds() == 60
    assert who(match(cat, partner_id=dan.id)) == [ann.id, cat.id, [ben.id], [dan.id]]
    ok(dan.delete(at(game, "/seats/3")), 204)
    assert ok(ben.post(at(game, "/seats")))["you"] == 2
    assert (match(dan)["id"], ann.view(game)["status"]) == (game["id"], "playing")


@pytest.mark.parametrize("how", ["leaves", "moves", "is removed", "is deleted"])
def test_a_kept_seat_opens_when_the_partner_who_asked_for_it_goes(api, ann, ben, cat, operator, how):
    game = match(cat)
    assert who(match(ann, partner_id=ben.id)) == [cat.id, ann.id, None, [ben.id]]
    go = {
        "leaves": lambda: ann.delete(at(game, "/seats/1")),
        "moves": lambda: ann.post(at(game, "/seats"), {"seat": 2}),
        "is removed": lambda: operator.post(at(game, "/kick"), {"seat": 1}),
        "is deleted": lambda: ann.delete("/v1/players/me"),
    }
    assert go[how]().status_code < 300
    assert (who(cat.view(game)), listed(ben)) == (
        [cat.id, None, ann.id if how == "moves" else None, None],
        [],
    )


def test_a_caller_who_leaves_and_asks_again_has_one_invitation_out(ann, ben, cat, dan):
    game = match(cat, partner_id=dan.id)
    match(ann, partner_id=ben.id)
    ok(ann.delete(at(game, "/seats/1")), 204)
    assert who(match(ann, partner_id=ben.id)) == [cat.id, ann.id, [dan.id], [ben.id]]
    assert listed(ben) == [game["id"]]


def test_a_caller_who_is_waiting_already_may_name_a_partner_for_a_free_seat_opposite(ann, ben, cat, dan):
    match(ann), match(cat, avoid=[dan.id])
    assert who(match(ann, partner_id=dan.id)) == [ann.id, cat.id, None, None]
    assert who(match(ann, partner_id=ben.id)) == [ann.id, cat.id, [ben.id], None]
    assert who(match(cat, partner_id=ben.id)) == [ann.id, cat.id, [ben.id], None]


def test_a_pair_passes_over_a_table_with_only_one_free_seat(api, ann, ben, cat, dan):
    crowded = [match(player) for player in (cat, dan, api.sign_up())][-1]
    game = match(ann, partner_id=ben.id)
    assert game["id"] != crowded["id"]
    assert who(match(ben)) == [ann.id, None, ben.id, None]


@pytest.mark.parametrize("ann_names_ben", [True, False])
def test_friends_who_both_ask_sit_opposite(ann, ben, ann_names_ben):
    game = match(ann, partner_id=ben.id if ann_names_ben else None)
    assert who(match(ben, partner_id=ann.id)) == [ann.id, None, ben.id, None]
    assert listed(ann) == listed(ben) == [game["id"]]


def test_a_kept_seat_counts_as_its_player_for_avoiding(api, ann, ben, cat, dan):
    shunning = match(cat, avoid=[ben.id])
    game = match(ann, partner_id=ben.id)
    assert game["id"] != shunning["id"]
    assert match(dan, avoid=[cat.id, ben.id])["id"] not in (game["id"], shunning["id"])
    assert match(ben, partner_id=cat.id)["id"] not in (game["id"], shunning["id"])


def test_a_removed_player_is_seated_elsewhere(ann, ben, operator):
    game = [match(player) for player in (ann, ben)][-1]
    ok(operator.post(at(game, "/kick"), {"seat": 1}))
    assert match(ben)["id"] != game["id"]


def test_bad_requests_name_their_field_and_change_nothing(ann, ben, redis_server):
    cases = [
        ("/partner_id", {"variant": "hearts", "partner_id": ben.id}),
        ("/partner_id", {"partner_id": ann.id}),
        ("/partner_id", {"partner_id": NO_SUCH_ID}),
        ("/partner_id", {"partner_id": "Ben"}),
        ("/partner_id", {"partner_id": ben.id, "avoid": [ben.id]}),
        ("/avoid", {"avoid": [keys.new_id() for _ in range(101)]}),
        ("/avoid", {"avoid": ben.id}),
        ("/avoid/1", {"avoid": [ben.id, "Ben"]}),
        ("/pool", {"pool": "x" * 41}),
        ("/pool", {"pool": 7}),
        ("/options/moon", {"options": {"moon": "add"}}),
        ("/options/deals", {"options": {"deals": -1}}),
        ("/pool", {"rated": True, "pool": "club"}),
        ("/avoid", {"rated": True, "avoid": [ben.id]}),
        ("/partner_id", {"rated": True, "partner_id": ben.id}),
        ("/options/deals", {"rated": True, "options": {"deals": 1}}),
    ]
    with unchanged(redis_server):
        assert [pointers(ask(ann, **wishes)) for _, wishes in cases] == [[where] for where, _ in cases]
    assert match(ann, pool="x" * 40, avoid=[keys.new_id() for _ in range(100)])["you"] == 0


def test_a_flood_of_invitations_is_limited_but_asking_again_is_none(api_with, redis_server):
    api = api_with(rate_limits=True, limits={INVITATIONS.name: 2})
    ann, ben = api.sign_up(), api.sign_up()
    games = [match(ann, partner_id=ben.id, pool=pool, key=pool) for pool in "ab"]
    assert match(ann, partner_id=ben.id, pool="a") == games[0]
    ok(ann.delete(at(games[1], "/seats/0")), 204)
    assert match(ann, partner_id=ben.id, pool="b", key="b") == games[1]
    with unchanged(redis_server):
        refused(ask(ann, partner_id=ben.id, pool="c"), 429, "rate_limited")


def test_a_table_that_left_redis_long_ago_is_not_made_again(api_with, redis_server):
    api = api_with(archive_after_seconds=0)
    ann = api.sign_up()
    first = match(ann, pool="club")
    ok(ann.delete(at(first, "/seats/0")), 204)
    api.hand_over()
    api.wait(60)
    assert redis_server.client.delete(keys.just_archived(first["id"]))
    assert match(ann, pool="club")["id"] != first["id"]


def test_a_call_reads_few_tables_in_a_crowd_but_finds_its_own(api, ann, ben, trips, monkeypatch):
    monkeypatch.setattr(quick_matches, "TABLES_SEARCHED", 2)
    game, others = match(ann, partner_id=ben.id), []
    for player in [api.sign_up() for _ in range(6)]:
        match(player, avoid=[ann.id, *others])
        others.append(player.id)
    trips.clear()
    assert who(match(ben)) == [ann.id, None, ben.id, None]
    assert max(trip.count("HGETALL") for trip in trips) == 3
    assert match(ann)["id"] == game["id"]


def test_pairs_and_enemies_at_once_on_several_processes_all_get_what_they_asked_for(api, api_with):
    processes, players = [api_with() for _ in range(3)], [api.sign_up() for _ in range(24)]
    partners = {
        a.id: b.id
        for pair in zip(players[:12:2], players[1:12:2], strict=True)
        for a, b in (pair, pair[::-1])
    }
    avoided = {a.id: b.id for a, b in zip(players[12::2], players[13::2], strict=True)}

    def call(number, player):
        wishes = {"partner_id": partners.get(player.id), "avoid": [avoided.get(player.id, NO_SUCH_ID)]}
        return lambda: match(through(processes[number % 3], player), **wishes)

    views = at_once(*(call(number, player) for number, player in enumerate(players)))
    tables = [who(api.view({"id": id_})) for id_ in {view["id"] for view in views}]
    assert Counter(str(id_) for table in tables for id_ in table if id_) == {
        player.id: 1 for player in players
    }
    for table in tables:
        for seat, player_id in enumerate(table):
            assert player_id not in partners or table[seat - 2] == partners[player_id]
            assert player_id not in avoided or avoided[player_id] not in table


class TestRated:
    def test_a_rated_match_is_its_own_pool_and_cannot_be_joined_by_choice(self, api, ann, ben, cat):
        game, casual = match(ann, rated=True), match(cat)
        assert (game["rated"], game["idle_seconds"], casual["rated"]) == (True, 300, False)
        assert listed(api, "/v1/lobby") == [casual["id"]]
        refused(ben.post(at(game, "/seats")), 409, "seat_unavailable")
        refused(ann.post(at(game, "/seats"), {"seat": 2}), 409, "seat_unavailable")
        assert match(ben, rated=True, options=game["options"], avoid=[], pool="")["id"] == game["id"]

    @pytest.mark.parametrize(("rating", "table"), [(1400, 0), (1700, 1), (None, 0)])
    def test_of_several_rated_tables_the_nearest_in_rating_is_chosen(
        self, api, ann, ben, cat, operator, monkeypatch, rating, table
    ):
        def ratings_of(variant, player_ids):
            if rating is None:
                raise Unavailable("The database is down.")
            return {ben.id: 1800, cat.id: rating}

        first = [match(player, rated=True) for player in (ann, ben)][-1]
        ok(operator.post(at(first, "/kick"), {"seat": 1}))
        tables = [first, match(ben, rated=True)]
        monkeypatch.setattr(api.services.of(Ratings), "ratings_of", ratings_of)
        assert match(cat, rated=True)["id"] == tables[table]["id"] != tables[1 - table]["id"]
