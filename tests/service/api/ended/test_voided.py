"""A view and a summary say that a game is voided, wherever it is kept."""

import pytest

from service.history.archive import SqlArchive
from service.history.database import DatabaseDown
from tests.service.api.scenes import at, finished
from tests.support.api import ok
from tests.support.sockets import LocalSocket


def voided(api, player, game):
    with LocalSocket(api).hello(player.token) as socket:
        followed = socket.follow(game)["view"]
    summary = next(each for each in ok(player.get("/v1/games"))["items"] if each["id"] == game["id"])
    waited = player.view(game, after=game["version"], wait=0.01)
    last = ok(player.get(at(game, "/events"), after=game["version"] - 1, view="true"))["items"][0]["view"]
    (found,) = {shown["voided"] for shown in (player.view(game), summary, followed, waited, last)}
    return found


@pytest.mark.parametrize("seconds_later", [0, 601, 2 * 86_400])
def test_only_the_voided_game_says_so(api, ann, operator, redis_server, seconds_later):
    game, other = finished(api, ann), finished(api, ann)
    api.hand_over()
    assert voided(api, ann, game) is False
    ok(operator.post(at(game, "/void")))
    api.wait(seconds_later)
    if seconds_later == 601:
        api.hand_over()
    if seconds_later:
        redis_server.client.delete(*redis_server.client.keys("*:voids"))
    assert (voided(api, ann, game), voided(api, ann, other)) == (True, False)


def test_a_game_in_redis_says_so_while_the_database_is_down(api, ann, operator, monkeypatch):
    def down(_, game_ids):
        if game_ids:
            raise DatabaseDown("It is down.")
        return set()

    game = finished(api, ann)
    ok(operator.post(at(game, "/void")))
    monkeypatch.setattr(SqlArchive, "voided", down)
    for seconds in (0, 86_401):
        api.wait(seconds)
        assert ann.view(game)["voided"]


def test_whoever_follows_the_game_is_told(api, ann, operator):
    game = finished(api, ann)
    with LocalSocket(api).hello(ann.token) as socket:
        socket.follow(game)
        ok(operator.post(at(game, "/void")))
        assert socket.next("view")["changes"] == {"voided": True}
