"""A rematch that is looked for, declined, called off or kept waiting."""

import pytest

from domain.creation import Plan, Setup
from tests.service.api.scenes import ONE_DEAL, at, at_once, listed, shared, unchanged
from tests.support.api import ok, refused


def rematch(player, game, **more):
    return ok(player.post(at(game, "/rematch"), **more))


def offered(player, game):
    found = ok(player.get(at(game, "/rematch")))["rematch"]
    return found and found["id"]


def over(ann, ben, **more):
    game = shared(ann, ben, **more)
    for seat, player in enumerate((ann, ben)):
        ok(player.delete(at(game, f"/seats/{seat}")), 204)
    return game


@pytest.fixture
def ended(ann, ben):
    return over(ann, ben)


def test_a_player_can_look_for_a_rematch_without_sitting_down(ann, ben, cat, ended, redis_server):
    assert offered(ann, ended) is offered(ann, ann.create()) is None
    game = rematch(ben, ended)
    with unchanged(redis_server):
        found = ok(ann.get(at(ended, "/rematch")))["rematch"]
    assert (found["id"], found["seats"][0]["reserved_name"], "invite" in found) == (game["id"], "Ann", False)
    refused(cat.get(at(ended, "/rematch")), 404, "not_found")
    refused(cat.get(at(ann.create(visibility="public"), "/rematch")), 403, "not_seated")


def test_one_that_was_called_off_makes_way_for_one_new_one(ann, ben, ended):
    first = rematch(ben, ended, key="first")
    ok(ben.delete(at(first)), 204)
    assert offered(ann, ended) is None
    assert rematch(ben, ended, key="first") == first
    assert listed(ann, status="waiting") == []
    (second,) = {view["id"] for view in at_once(*[lambda p=p: rematch(p, ended) for p in (ann, ben) * 2])}
    assert listed(ann, status="playing") == [second] == [offered(ben, ended)]
    assert ann.view({"id": second})["rematch_of"] == ended["id"]


def test_one_that_started_is_the_rematch_until_it_ends(ann, ben, operator, ended):
    game = [rematch(player, ended) for player in (ann, ben)][-1]
    assert rematch(ben, ended)["id"] == offered(ann, ended) == game["id"]
    ok(operator.post(at(game, "/end")))
    assert offered(ann, ended) is None
    assert [rematch(ben, ended)["id"]] == listed(ann, status="waiting")


def test_asking_again_renews_the_offer_to_one_who_declined_but_a_retry_does_not(ann, ben, ended):
    game = rematch(ben, ended)
    ok(ann.delete(at(game, "/seats/0")), 204)
    kept = rematch(ben, ended, key="again")["seats"][0]
    assert (kept["reserved_for"], kept["reserved_name"]) == (ann.id, "Ann")
    assert listed(ann, status="waiting") == [game["id"]]
    ok(ann.delete(at(game, "/seats/0")), 204)
    rematch(ben, ended, key="again")
    assert listed(ann, status="waiting") == []


def test_one_who_declined_is_not_asked_again_by_anothers_accepting_or_by_one_they_block(
    ann, ben, cat, operator
):
    ended = ann.create(seats="me open open bot")
    ben.join(ended), cat.join(ended)
    ok(operator.post(at(ended, "/end")))
    ok(ann.delete(at(rematch(ben, ended), "/seats/0")), 204)
    rematch(cat, ended)
    ok(ann.put(f"/v1/players/me/blocks/{ben.id}", None), 204)
    rematch(ben, ended)
    assert listed(ann, status="waiting") == []


def test_asking_and_calling_off_cannot_go_on_for_ever(ann, ended):
    for _ in range(20):
        ok(ann.delete(at(rematch(ann, ended))), 204)
    refused(ann.post(at(ended, "/rematch")), 409, "too_many_games")


def test_only_a_repeated_offer_counts_as_an_invitation(api_with):
    api = api_with(rate_limits=True, limits={"invitations": 1})
    ann, ben = api.sign_up(), api.sign_up()
    ended = over(ann, ben)
    for _ in range(2):
        ok(ann.delete(at(rematch(ann, ended))), 204)
    refused(ann.post(at(ended, "/rematch")), 429, "rate_limited")


def test_its_seats_are_declined_as_any_kept_seat_is(ann, ben, cat, ended):
    game = rematch(ben, ended)
    ok(ann.delete(at(game, "/seats/0")), 204)
    refused(ann.get(at(game)), 404, "not_found")
    assert cat.join(game)["you"] == 0


def test_a_kept_seat_does_not_go_to_a_bot_in_under_a_minute(api, ann, ben):
    game = rematch(ben, over(ann, ben, start_in_seconds=20))
    api.wait(50)
    api.work(game)
    assert ben.view(game) == game
    api.wait(10)
    api.work(game)
    assert ben.view(game)["seats"][0]["kind"] == "bot"


@pytest.mark.parametrize(
    ("given", "idle_seconds"),
    [({"rated": True, "metadata": {"stake": "5"}}, 2_592_000), ({"setup": Setup(bot_seed="secret")}, 600)],
)
def test_it_inherits_no_rating_metadata_or_bot_seed(api, ann, given, idle_seconds):
    game = {"id": api.services.tables.create(Plan("spades", ann.id, idle_seconds=600, **given)).game_id}
    ok(ann.delete(at(game)), 204)
    new = api.store.games.load(rematch(ann, game)["id"]).game.created
    assert (new.rated, new.metadata, new.bot_seed, new.idle_seconds) == (False, {}, None, idle_seconds)


def test_a_board_shows_no_seed_has_no_rematch_and_is_forked_as_a_plain_game(api, ann):
    plan = Plan("spades", ann.id, options=ONE_DEAL, challenge_id="c")
    game = api.play({"id": api.services.tables.create(plan).game_id}, ann)
    first, *_, last = ok(ann.get(at(game, "/log")))["events"]
    assert [game["seed"], game["seed_sha256"], first["seed_sha256"], last["seed"]] == [None] * 4
    refused(ann.post(at(game, "/rematch")), 403, "forbidden")
    assert ok(ann.post(at(game, "/forks"), {"at": 3}), 201)["challenge_id"] is None
