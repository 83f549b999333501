"""What an earlier release stored must load in this one. Never write these fixtures again: add new ones.

`format-1.json` says what was true when `format-1.gz` was taken, and holds some of Redis's own values.
"""

import json
from base64 import b64decode

import pytest

from domain.timing.schedule import DAY_MS
from service.admin.backup.reader import open_backup
from service.admin.backup.records import GameRecord
from service.admin.backup.restore import restore
from service.admin.check.inspection import check
from service.features import FEATURES
from service.store import keys
from service.store.games.packing import unpack
from tests.service.admin.world import Clock
from tests.support.api import OPERATOR_KEY, Client, ok, refused
from tests.support.paths import FIXTURES
from tests.support.releases import recorded_part

BACKUP = FIXTURES / "backups/format-1.gz"
THEN = json.loads(BACKUP.with_suffix(".json").read_text(encoding="utf-8"))
GAMES = THEN["games"]


def restored(api, days_later=0):
    """Ann. The service's clock is set, so today's date does not matter."""
    Clock(THEN["taken_at"] + days_later * DAY_MS, api)
    with open_backup(BACKUP, FEATURES) as backup:
        assert restore(api.services, backup, pytest.fail).damaged == 0
    return Client(api.http, THEN["tokens"]["Ann"])


def holds(now, then):
    return recorded_part(now, then) == then


@pytest.fixture(scope="module")
def logs():
    with open_backup(BACKUP, FEATURES) as backup:
        return {r.id: r.entries() for r in backup.records("") if isinstance(r, GameRecord)}


@pytest.mark.parametrize("days_later", [0, 3650])
def test_the_backup_restores_to_the_same_games_and_players(api, days_later):
    ann = restored(api, days_later)
    for name, game in GAMES.items():
        assert holds(ann.view(game), game), name
    for name, events in THEN["events"].items():
        assert holds(ok(ann.get(f"/v1/games/{GAMES[name]['id']}/log"))["events"], events), name
    assert {game["id"] for game in ok(ann.get("/v1/games"))["items"]} == {g["id"] for g in GAMES.values()}
    zoe = ok(Client(api.http, OPERATOR_KEY).post("/v1/players", {"name": "Z", "external_id": "studio-7"}))
    assert (zoe["name"], zoe["bot"]) == ("Zoë 花子", True)
    refused(Client(api.http, THEN["tokens"]["Gone"]).get("/v1/players/me"), 401, "unauthenticated")
    assert check(api.services, pytest.fail).games == len(GAMES)


def test_its_retry_is_answered_and_its_running_games_play_to_their_end(api):
    ann, retry = restored(api), THEN["retry"]
    again = ann.move(GAMES[retry["game"]], retry["move"], key=retry["key"])
    assert (ok(again)["version"], again.headers["Idempotent-Replayed"]) == (retry["version"], "true")
    for variant in ("spades", "black_maria", "dirty_lady", "hearts"):
        assert api.play(GAMES[f"running {variant}"], ann)["status"] == "finished"


@pytest.mark.parametrize("name", THEN["packed"])
def test_a_packed_value_reads_as_the_same_game(api, redis_server, logs, name):
    game, packed = GAMES[name], b64decode(THEN["packed"][name])
    assert unpack(packed) == logs[game["id"]]
    redis_server.client.set(keys.packed_log(game["id"]), packed)
    view = Client(api.http, OPERATOR_KEY).view(game)
    assert holds(view, {field: game[field] for field in ("status", "version", "scores", "winners", "seed")})


def test_a_stream_reads_as_the_same_game(api, redis_server, logs):
    game_id = GAMES[THEN["stream"]["game"]]["id"]
    for entry_id, fields in THEN["stream"]["entries"]:
        values = {name: b64decode(value) for name, value in fields.items()}
        redis_server.client.xadd(THEN["stream"]["key"], values, entry_id)
    assert api.store.games.entries(game_id) == logs[game_id]
