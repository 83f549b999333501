from service.store import keys
from tests.support.api import OPERATOR_KEY, Client, ok, refused


def test_scopes_expiry_metadata_bans_and_a_guests_identity_survive_a_restore(
    api, other_api, redis_server, other_redis, tricklog, tmp_path
):
    operator, ann = Client(api.http, OPERATOR_KEY), api.sign_up(scope="account", expires_in_seconds=600)
    ben = api.sign_up("Ben")
    ok(operator.post("/v1/players/me/identity", {"external_id": "ben"}, headers={"Tricklog-Player": ben.id}))
    changed = ok(
        operator.patch(f"/v1/players/{ben.id}", {"metadata": {"é": "\1"}, "banned_until": "9999-12-31"})
    )
    tokens = ok(ann.get("/v1/players/me/tokens"))

    tricklog(redis_server, "backup", tmp_path / "backup.gz")
    tricklog(other_redis, "restore", tmp_path / "backup.gz")
    assert "Rebuilt" not in tricklog(other_redis, "check")

    operator, ann = (Client(other_api.http, caller.token) for caller in (operator, ann))
    assert ok(operator.get("/v1/players", external_id="ben"))["items"] == [changed]
    assert ok(ann.get("/v1/players/me/tokens")) == tokens
    refused(ann.post("/v1/games", {"variant": "spades"}), 403, "forbidden")
    refused(Client(other_api.http, ben.token).get("/v1/players/me"), 403, "banned")


def test_a_check_names_a_player_whose_new_fields_are_damaged(api, redis_server, tricklog):
    damage = {"metadata": "[1]", "banned_until": "soon", "limited:digest": "id"}
    players = [api.sign_up() for _ in damage]
    for player, (name, value) in zip(players, damage.items(), strict=True):
        redis_server.client.hset(keys.player(player.id), name, value)
    output = tricklog(redis_server, "check", status=1)
    assert all(player.id in output for player in players)
