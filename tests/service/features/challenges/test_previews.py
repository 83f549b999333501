"""Nobody gets a look at a board's cards for less than playing it, and nobody plays it twice."""

import json

import pytest

from domain.competition.challenges import MAX_OPEN_SECONDS
from domain.visibility import Profile
from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.app.accounts.tokens import EVERYTHING
from service.features import FEATURES
from service.store import keys
from service.store.players.former_players import MOST_FORMER
from tests.service.api.scenes import at, cards_in, frames, pointers, replayed
from tests.service.features.challenges.entrants import begin, board, call_off, challenge_by, of, play
from tests.support.api import OPERATOR_KEY, Api, Client, ok, refused
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.slow


ENDINGS = {
    "called off": lambda game, player, operator: player.delete(at(game)),
    "left": lambda game, player, operator: player.delete(at(game, "/seats/0")),
    "decided": lambda game, player, operator: operator.post(at(game, "/end"), {"winners": [0]}),
}


@pytest.mark.parametrize("stay", [600, 0], ids=["in Redis", "archived"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_board_that_was_not_played_out_shows_only_what_its_seat_saw(api_with, ending, stay):
    api = api_with(archive_after_seconds=stay)
    ann, ben, operator = api.sign_up("Ann"), api.sign_up("Ben"), Client(api.http, OPERATOR_KEY)
    made = challenge_by(ann, closes_in_seconds=300)
    others, game = play(api, ben, made), begin(ann, made)
    assert ENDINGS[ending](game, ann, operator).is_success
    api.hand_over()
    stored = api.store.games.load(game["id"])
    api.services.analyses.keep(stored.id, stored.commit, {"analysis": [{"best": {"card": "AS"}}]})

    def seen_by(player):
        return cards_in(player.get(at(game, "/log")).text + player.get(at(game, "/frames")).text)

    replay = replayed(api, ann, {"game_id": game["id"], "analyse": True})
    assert replay["valid"] and not seen_by(ann) and not cards_in(json.dumps([replay, frames(ann, replay)]))
    assert cards_in(ann.get(at(game, "/events")).text + ann.get(at(game), at=3).text) == set(game["hand"])
    for path in (at(game, "/forks"), f"/v1/replays/{replay['id']}/forks"):
        assert pointers(ann.post(path, {"at": 3, "aids": True})) == ["/at"]
        assert ok(ann.post(path, {"at": 2}), 201)["hand"] != game["hand"]
    refused(ann.get(of(made, "/boards/1")), 403, "forbidden")
    refused(ann.get(at(others, "/log")), 404, "not_found")
    assert len(seen_by(ben)) == len(seen_by(operator)) == 52
    api.wait(300)
    assert len(seen_by(ann)) == 52 and ann.view(others) and len(board(ann, made)["items"]) == 2


def sign_in(api):
    signed = Client(api.http, OPERATOR_KEY).post("/v1/players", {"name": "Ann", "external_id": "ann"}).json()
    return Client(api.http, signed["token"], signed["id"])


def delete(player):
    ok(player.delete("/v1/players/me"), 204)


def assert_has_had_it(player, made):
    assert "deleted" in refused(player.post(of(made, "/games")), 409, "challenge_over")["detail"]


@pytest.mark.parametrize("first_player", ["signed in", "a guest who links", "of an earlier release"])
def test_an_identity_has_one_attempt_whatever_becomes_of_its_players(api, ben, operator, first_player):
    one, two, three = (challenge_by(ben) for _ in range(3))
    if first_player == "of an earlier release":
        player_id = keys.new_id(near=(external := keys.derived_id("external", "ann")))
        token = api.services.tokens.make(player_id, EVERYTHING).token
        api.store.players.create(player_id, Profile("Ann"), token, external)
    ann = api.sign_up() if first_player == "a guest who links" else sign_in(api)
    begin(ann, one)
    ok(operator.post("/v1/players/me/identity", {"external_id": "ann"}, headers={"Tricklog-Player": ann.id}))
    delete(ann)
    assert_has_had_it(ann := sign_in(api), one)
    call_off(ann, two)
    delete(ann)
    api.hand_over(), api.wait(601), api.hand_over()
    ann = sign_in(api)
    assert_has_had_it(ann, one), assert_has_had_it(ann, two)
    assert ok(ann.get(of(one)))["game_ids"] == []
    call_off(ann, three), call_off(ann, three)


def test_nor_does_it_get_another_by_joining_a_guest_who_has_begun(api, ben, operator):
    begin(ann := sign_in(api), made := challenge_by(ben))
    delete(ann)
    call_off(ben, made)
    ok(operator.post("/v1/players/me/identity", {"external_id": "ann"}, headers={"Tricklog-Player": ben.id}))
    assert_has_had_it(ben, made)


def test_deleting_again_and_again_neither_wipes_the_record_nor_makes_it_grow(api, ben, redis_server):
    begin(sign_in(api), made := challenge_by(ben))
    for _ in range(MOST_FORMER + 2):
        delete(sign_in(api))
        api.wait(1)
    assert_has_had_it(sign_in(api), made)
    begin(sign_in(api), challenge_by(ben))
    (key,) = redis_server.client.keys("*:former:*")
    assert redis_server.client.zcard(key) == MOST_FORMER
    assert redis_server.client.ttl(key) == pytest.approx(MAX_OPEN_SECONDS, abs=100)


def test_the_record_is_backed_up_restored_and_checked(api, ben, new_database, tmp_path, redis_server):
    begin(ann := sign_in(api), made := challenge_by(ben))
    delete(ann)
    save(api.services, tmp_path / "backup", pytest.fail)
    with RedisServer() as redis, open_backup(tmp_path / "backup", FEATURES) as backup:
        copy = Api(redis.url, database_url=new_database("sqlite"), operator_key=OPERATOR_KEY)
        restore(copy.services, backup, pytest.fail)
        assert_has_had_it(sign_in(copy), made)
        copy.close()
    redis_server.client.zadd(*redis_server.client.keys("*:former:*"), {"no id": 1})
    check(api.services, (complaints := []).append)
    assert len(complaints) == 1 and "deleted players" in complaints[0]
