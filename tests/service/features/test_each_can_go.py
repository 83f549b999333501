"""The server works with any feature taken out of the list, or all of them."""

from contextlib import closing

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import CHALLENGES, FEATURES, MATCHMAKING, RATINGS, SUPPORT, TOURNAMENTS, WEBHOOKS
from service.features.webhooks.outbox import Outbox
from tests.service.api.scenes import at, cards_in, finished, replayed
from tests.service.features.challenges.entrants import challenge_by
from tests.service.features.webhooks.receiver import SECRET, Receiver
from tests.support.api import Api, Client, ok
from tests.support.lanes import running_lane
from tests.support.redis_server import RedisServer
from tests.support.serving import eventually

SIGNS = {
    "matchmaking": (MATCHMAKING, lambda api, ann: ann.post("/v1/matches", {"variant": "whist"}).is_success),
    "ratings": (RATINGS, lambda api, ann: ann.get("/v1/leaderboards/spades").is_success),
    "challenges": (CHALLENGES, lambda api, ann: ann.get("/v1/challenges").is_success),
    "tournaments": (TOURNAMENTS, lambda api, ann: ann.get("/v1/tournaments").is_success),
    "support": (SUPPORT, lambda api, ann: ann.get("/v1/players/me/blocks").is_success),
    "webhooks": (WEBHOOKS, lambda api, ann: any(Outbox(api.store.client).ids())),
}
"""Each feature, and what shows that it is there."""


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver.listen()


def test_every_feature_is_tried():
    assert [feature for feature, _ in SIGNS.values()] == FEATURES


@pytest.mark.slow
@pytest.mark.parametrize("gone", [*([name] for name in SIGNS), list(SIGNS)], ids=" ".join)
def test_a_game_is_played_recorded_replayed_and_restored_without_it(
    gone, api_with, receiver, new_database, monkeypatch, tmp_path
):
    kept = [feature for name, (feature, _) in SIGNS.items() if name not in gone]
    monkeypatch.setattr("tricklog.wiring.FEATURES", kept)
    api = api_with(webhook_url=receiver.url, webhook_secret=SECRET)
    ann = api.sign_up()
    game = finished(api, ann)
    assert [name for name, (_, is_there) in SIGNS.items() if not is_there(api, ann)] == gone

    with running_lane(api.settings, "turns"):
        assert eventually(lambda: ok(ann.get(at(game, "/result")))["number"], "the recording") == 1
    replay = replayed(api, ann, {"game_id": game["id"]})
    assert (replay["valid"], replay["scores"]) == (True, game["scores"])

    save(api.services, tmp_path / "backup", pytest.fail)
    with (
        RedisServer() as redis,
        closing(Api(redis.url, database_url=new_database("sqlite"))) as copy,
        open_backup(tmp_path / "backup", kept) as backup,
    ):
        restore(copy.services, backup, pytest.fail)
        assert check(copy.services, pytest.fail).results == 1
        again = Client(copy.http, ann.token)
        assert again.view(game) == game
        ok(again.delete("/v1/players/me"), 204)


def test_ratings_that_come_back_take_in_the_games_that_they_missed(api_with, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tricklog.wiring.FEATURES", [each for each in FEATURES if each is not RATINGS])
        without = api_with()
    ann = without.sign_up()
    ok(ann.delete(at(ann.create(rated=True))), 204)
    without.hand_over()
    api = api_with()
    api.hand_over()
    (spades,) = ok(Client(api.http, ann.token).get("/v1/players/me/stats"))["items"]
    assert (spades["rated_games"], spades["rating"] < 1500) == (1, True)


def test_a_board_that_was_given_up_stays_hidden_without_the_challenges(api_with, ann, monkeypatch):
    game = ok(ann.post(f"/v1/challenges/{challenge_by(ann)['id']}/games"))
    ok(ann.delete(at(game)), 204)
    monkeypatch.setattr("tricklog.wiring.FEATURES", [])
    log = Client(api_with().http, ann.token).get(at(game, "/log"))
    assert (log.status_code, cards_in(log.text)) == (200, set())
