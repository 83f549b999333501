import json

import pytest

from service.admin.check.inspection import check
from service.features.support.reports import Reports
from service.features.webhooks.outbox import Outbox
from service.history.sqlite import checkpoint
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import at_once, pages, pointers, shared
from tests.support.api import Client, ok, refused
from tests.support.specification import faults

HOOK = {"webhook_url": "http://receiver.test", "webhook_events": ("player.reported",)}


@pytest.fixture
def api(api_with):
    return api_with(**HOOK)


def report(player, game, seat=1, reason="stalling"):
    return player.post("/v1/reports", {"game_id": game["id"], "seat": seat, "reason": reason})


def reports(caller, **query):
    return [each for page in pages(caller, "/v1/reports", **query) for each in page]


def told(api):
    outbox = Outbox(api.store.client)
    return [json.loads(outbox.load(id_).body) for id_ in outbox.ids()]


def test_a_report_is_made_once_read_closed_and_opened_again(database_url, api, ann, ben, operator, reader):
    game = shared(ann, ben)
    made = ok(report(ann, game), 201)
    assert ok(report(ann, game, reason="name")) == made
    (shown,) = reports(reader, status="open")
    names = {"player_id": ben.id, "player_name": "Ben", "reporter_id": ann.id, "reporter_name": "Ann"}
    assert shown == made | names | {"status": "open", "closed_at": None}
    assert ok(reader.get("/v1/status"))["open_reports"] == 1

    path = f"/v1/reports/{made['id']}"
    closed = ok(operator.patch(path, {"status": "closed"}))
    api.wait(5)
    assert closed["closed_at"] and ok(operator.patch(path, {"status": "closed"})) == closed
    ok(report(ann, game))
    assert (reports(reader, status="open"), reports(reader, status="closed")) == ([], [closed])
    assert ok(operator.patch(path, {"status": "open"})) == ok(reader.get(path)) == shown
    refused(operator.get("/v1/reports/%00"), 404, "not_found")


def test_a_report_of_a_name_keeps_it_until_its_player_is_deleted(api, ann, operator):
    rude = api.sign_up("Zoë the Unspeakable")
    game = shared(ann, rude)
    for player, seat, reason in ((ann, 1, "name"), (ann, 2, "name"), (rude, 0, "other")):
        ok(report(player, game, seat, reason), 201)
    ok(rude.patch("/v1/players/me", {"name": "Nice"}))
    names = {each["seat"]: (each["reported_name"], each["player_name"]) for each in reports(operator)}
    assert names == {0: (None, "Ann"), 1: ("Zoë the Unspeakable", "Nice"), 2: (None, None)}
    checkpoint(file := api.services.history.database.file)
    assert b"Unspeakable" in file.read_bytes() and "Unspeakable" not in str(told(api))
    ok(rude.delete("/v1/players/me"), 204)
    checkpoint(file)
    assert b"Unspeakable" not in file.read_bytes()


def test_reports_are_paged_newest_first_and_by_player(database_url, api, ann, ben, operator):
    game = shared(ann, ben)
    ids = [(api.wait(1), ok(report(p, game, n), 201)["id"])[1] for p, n in ((ann, 1), (ben, 0), (ann, 2))]
    assert [each["id"] for each in reports(operator, limit=1)] == ids[::-1]
    assert [each["id"] for each in reports(operator, player_id=ann.id)] == [ids[1]]
    assert [each["player_id"] for each in reports(operator, reporter_id=ann.id)] == [None, ben.id]


def test_two_taps_at_once_make_one_report_and_one_webhook(api, ann, ben, operator):
    game = shared(ann, ben)
    first, second = (answer.json() for answer in at_once(*[lambda: report(ann, game)] * 2))
    assert first == second and len(reports(operator)) == 1
    (message,) = told(api)
    assert faults("Webhook", message) == [] and message["type"] == "player.reported"
    about = {"report_id": first["id"], "game_id": game["id"], "seat": 1, "reason": "stalling"}
    assert message["data"] == about | {"player_id": ben.id, "player_ids": [ben.id], "reporter_id": ann.id}


def test_a_webhook_that_could_not_be_stored_is_sent_by_a_worker(api, ann, ben, monkeypatch):
    def fail(*_):
        raise Unavailable("Redis is down.")

    game = shared(ann, ben)
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "put", fail)
        ok(report(ann, game), 201)
    assert told(api) == []
    api.services.of(Reports).keep_house(0)
    (webhook_id,) = Outbox(api.store.client).ids()
    api.store.client.call("DEL", keys.outbox(webhook_id))
    api.services.of(Reports).keep_house(0)
    assert told(api) == []


def test_only_somebody_at_the_table_reports_and_only_another_who_is_there(api, ann, ben, cat, operator):
    private, public = shared(ann, ben), ann.create(seats="me open open bot", visibility="public")
    refused(report(cat, private), 404, "not_found")
    refused(report(cat, public, 0), 403, "not_seated")
    for seat in (0, 1, 4, -1):
        assert pointers(report(ann, public, seat)) == ["/seat"]
    assert pointers(report(ann, private, reason="rude")) == ["/reason"]
    ok(ben.delete("/v1/players/me"), 204)
    assert pointers(report(ann, private)) == ["/seat"]
    assert reports(operator) == told(api) == []


def test_a_report_does_not_tell_who_waits_at_a_rated_match(ann, ben):
    game = [ok(player.post("/v1/matches", {"variant": "spades", "rated": True})) for player in (ann, ben)][-1]
    for seat in range(4):
        refused(report(ben, game, seat), 409, "game_not_started")


def test_a_player_exports_their_own_reports_and_never_learns_of_anothers(ann, ben, operator):
    made = ok(report(ann, shared(ann, ben)), 201)
    assert ok(ann.get("/v1/players/me/export"))["reports"] == [made]
    assert made["id"] not in ben.get("/v1/players/me/export").text
    for_ben = Client(operator.http, operator.token, headers={"Tricklog-Player": ben.id})
    assert ok(for_ben.get("/v1/players/me/export"))["reported"] == [made]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_report_goes_with_either_player(api, ann, ben, operator, redis_server, by_hand):
    game = shared(ann, ben)
    kept = [ok(report(player, game, seat), 201)["id"] for player, seat in ((ann, 1), (ben, 0), (ann, 2))][-1]
    if by_hand:
        redis_server.client.delete(keys.player(ben.id))
        check(api.services, pytest.fail)
    else:
        ok(ben.delete("/v1/players/me"), 204)
    assert [each["id"] for each in reports(operator)] == [kept]


@pytest.mark.redis_alone
def test_with_no_database_the_rest_of_support_works(ann, ben, operator):
    refused(report(ann, shared(ann, ben)), 409, "no_database")
    for path in ("/v1/reports", "/v1/activity", f"/v1/players/{ann.id}/companions"):
        refused(operator.get(path), 409, "no_database")
    status = ok(operator.get("/v1/status"))
    assert [status[name] for name in ("key", "database", "open_reports", "players")] == [
        "operator",
        "off",
        None,
        2,
    ]
    assert ok(ann.get("/v1/players/me/export"))["blocks"] == []
