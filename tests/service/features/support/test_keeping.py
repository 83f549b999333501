"""Notes, reports and blocks in a backup, a restore and a check."""

from contextlib import closing

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import FEATURES
from service.features.webhooks.outbox import Outbox
from service.store import keys
from tests.service.api.scenes import shared
from tests.service.history.endings import sql, win
from tests.support.api import OPERATOR_KEY, Api, Client, ok
from tests.support.redis_server import RedisServer


def test_all_that_support_shows_is_the_same_after_a_restore(
    database_url, api_with, new_database, tmp_path, same_day
):
    api = api_with(webhook_url="http://receiver.test", webhook_events=("player.reported",))
    operator, (ann, ben, cat) = Client(api.http, OPERATOR_KEY), map(api.sign_up, ("Ann", "Ben", "Cat"))
    game = shared(ann, ben)
    for seat in (1, 2):
        report = ok(ann.post("/v1/reports", {"game_id": game["id"], "seat": seat, "reason": "name"}), 201)
    ok(operator.patch(f"/v1/reports/{report['id']}", {"status": "closed"}))
    for other in (ben, cat):
        ok(ann.put(f"/v1/players/me/blocks/{other.id}"), 204)
    ban = {"banned_until": "2999-01-01", "ban_reason": "Zoë's name", "note": "<b>\n花子"}
    ok(operator.patch(f"/v1/players/{ben.id}", ban))
    ok(cat.delete("/v1/players/me"), 204)
    win(api, ann, 2)

    def shown(api):
        paths = ("players", "players?name=b&banned=true", "games", "reports", "activity")
        found = [ok(Client(api.http, OPERATOR_KEY).get(f"/v1/{path}"))["items"] for path in paths]
        found.append(ok(Client(api.http, ann.token).get("/v1/players/me/blocks"))["items"])
        return [*found, sorted(Outbox(api.store.client).ids())]

    save(api.services, tmp_path / "backup", pytest.fail)
    with (
        RedisServer() as redis,
        closing(Api(redis.url, database_url=new_database("sqlite"), operator_key=OPERATOR_KEY)) as copy,
        open_backup(tmp_path / "backup", FEATURES) as backup,
    ):
        restore(copy.services, backup, pytest.fail)
        assert shown(copy) == shown(api) and all(shown(api))
        assert redis.client.zrange(keys.of("blocks", ann.id), 0, -1) == [ben.id.encode()]
        assert not check(copy.services, pytest.fail).rebuilt


def test_a_backup_names_damaged_blocks_and_rooms_and_keeps_the_last_one(api, ann, redis_server, tmp_path):
    save(api.services, tmp_path / "backup", pytest.fail)
    good = (tmp_path / "backup").read_bytes()
    redis_server.client.set(keys.of("blocks", ann.id), "text")
    redis_server.client.hset(keys.shared("rooms"), "torn", b'{"name": "to')
    complaints = []
    saved = save(api.services, tmp_path / "backup", complaints.append)
    assert {line.partition(":")[0] for line in complaints} == {f"The blocks of player {ann.id}", "Room torn"}
    assert (saved.path.name, saved.left_out) == ("backup.incomplete", 2)
    assert (tmp_path / "backup").read_bytes() == good


def test_a_check_names_what_is_damaged_and_drops_a_deleted_players_id(api, ann, ben, cat, redis_server):
    report = ok(ann.post("/v1/reports", {"game_id": ann.create()["id"], "seat": 1, "reason": "other"}), 201)
    sql(api, "UPDATE reports SET reason = 'unheard of'")
    redis_server.client.set(keys.of("blocks", ben.id), "text")
    ok(ann.put(f"/v1/players/me/blocks/{cat.id}"), 204)
    ok(cat.delete("/v1/players/me"), 204)
    complaints = []
    check(api.services, complaints.append)
    assert [line.partition(":")[0] for line in complaints] == [
        f"The blocks of player {ben.id}",
        f"Report {report['id']}",
    ]
    assert not redis_server.client.exists(keys.of("blocks", ann.id))
