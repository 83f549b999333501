"""Real answers of every shape, each with the name of the schema that `openapi.yaml` gives it."""

import json
import re

from domain.visibility.webhooks import WEBHOOK_TYPES
from service.features.webhooks.messages import WebhookMessages
from service.features.webhooks.outbox import Outbox
from tests.service.api.conformance import operation_for
from tests.service.api.play.test_aids import a_worker
from tests.service.api.scenes import ONE_DEAL, at, my_bid, replayed
from tests.service.features.tournaments import club
from tests.service.history.endings import win
from tests.support.api import OPERATOR_KEY, Api, Client, ok
from tests.support.specification import name_of, operations

BROKEN_LOG = {"events": [{"type": "game_created", "variant": "spades"}, {"type": "card_played"}]}


def record_answers(redis_url, database_url):
    """A list of (schema, body): answers, problems, the messages of streams, and webhooks."""
    webhooks = {"webhook_url": "http://receiver.test", "webhook_events": WEBHOOK_TYPES}
    api = Api(redis_url, database_url=database_url, operator_key=OPERATOR_KEY, **webhooks)
    found = []

    def record(response):
        if "json" in response.headers.get("Content-Type", ""):
            described = operations()[operation_for(response.request).id][2]["responses"]
            schema = described[str(response.status_code)].get("content", {}).get("application/json")
            found.append((name_of(schema["schema"]) if schema else "Problem", json.loads(response.read())))

    api.http.event_hooks["response"].append(record)
    try:
        found += _tour(api)
        messages, outbox = api.services.of(WebhookMessages), Outbox(api.store.client)
        stored = [outbox.load(id_) for id_ in outbox.ids()]
        found += [("Webhook", json.loads((messages.prepare(each) or each).body)) for each in stored]
    finally:
        api.close()
    return _one_of_each_shape(found)


def _tour(api):
    """Returns the messages of streams, which the hook does not see."""
    ann, ben, operator = api.sign_up("Zoë"), api.sign_up("Ben"), Client(api.http, OPERATOR_KEY)
    ok(ann.post("/v1/players/me/tokens", {"scope": "read", "expires_in_seconds": 60}), 201)
    ok(operator.patch(f"/v1/players/{ann.id}", {"metadata": {"avatar": "fox"}}))

    seats = [{"kind": "human", "player_id": ann.id}, *[{"kind": "bot"}] * 3]
    table = {
        "variant": "hearts",
        "seats": seats,
        "options": ONE_DEAL,
        "rated": True,
        "metadata": {"stake": "5"},
    }
    api.play(ok(operator.post("/v1/games", table), 201), ann)
    game = ann.create("spades", "me open random random", options=ONE_DEAL, turn_seconds=600)
    ben.join(game)
    api.play(game, ann, ben)
    ann.get(at(game, "/rematch"))
    rematch = ok(ann.post(at(game, "/rematch")))
    fork = ok(ann.post(at(game, "/forks"), {"at": 20}), 201)
    ok(ann.get(at(fork, "/events"), view="true"))
    ann.move(fork, {"type": "bid", "bid": 3})
    ann.move(fork, {"type": "play", "card": "1Z"})
    replayed(api, ann, {"log": BROKEN_LOG})
    replay = replayed(api, ann, {"game_id": game["id"], "analyse": True})
    aided = my_bid(ann, aids=True)
    with a_worker(api, aided):
        ok(ann.post(at(aided, "/hint")))
    api.play(ann.create("euchre", options=ONE_DEAL, setup={"dealer": 3}), ann)
    challenge = ok(ann.post("/v1/challenges", {"variant": "hearts", "boards": 1}), 201)
    api.play(ok(ann.post(f"/v1/challenges/{challenge['id']}/games")), ann)
    ok(operator.put("/v1/rooms/gold", {"variant": "hearts", "metadata": {"stake": "5"}}))
    ok(ann.delete(at(ok(ann.post("/v1/matches", {"room": "gold"})), "/seats/0")), 204)
    tournament = club.tournament_by(ann, duplicate=True)
    club.enter(ann, tournament, partner_id=ben.id)
    entrants = [ann, *club.entrants(api, tournament, 4)]
    club.start(ann, tournament)
    club.read(api, tournament, "/rounds/1")
    club.play_round(api, tournament, entrants)
    club.start(ann, tournament, round=2)
    ok(ann.post(club.of(tournament, "/rounds"), {"force": True}))
    club.catch_up(api, tournament)
    win(api, ann, 10)
    ok(ann.put(f"/v1/players/me/blocks/{ben.id}"), 204)
    for seat in (2, 1):
        report = ok(ann.post("/v1/reports", {"game_id": game["id"], "seat": seat, "reason": "other"}), 201)
    ok(operator.patch(f"/v1/reports/{report['id']}", {"status": "closed"}))
    ban = {"banned_until": "2999-01-01", "ban_reason": "Stalling", "note": "Twice"}
    ok(operator.patch(f"/v1/players/{entrants[-1].id}", ban))
    entrants[-1].get("/v1/players/me")

    ids = {"game_id": game["id"], "replay_id": replay["id"], "player_id": ann.id, "variant": "spades"}
    ids |= {"challenge_id": challenge["id"], "board": 1, "tournament_id": tournament["id"], "round": 1}
    ids["report_id"] = report["id"]
    for method, path, operation in operations().values():
        if method == "GET" and "application/json" in operation["responses"]["200"]["content"]:
            for caller in (ann, operator):
                caller.get(path.format(**ids), variant="spades", log="true", limit=2)
    ok(ann.get("/v1/leaderboards/spades", period="month"))
    ok(operator.get("/v1/players", external_id="nobody"))
    messages = _first_messages(api, ann, "/v1/players/me/stream", "HomeMessage")
    messages += _first_messages(api, ann, at(rematch, "/stream?notices=true"), "Event")
    ok(ben.delete("/v1/players/me"), 204)
    return messages


def _first_messages(api, caller, path, schema):
    with api.app.test_client().get(path, headers=caller.headers) as stream:
        text = ""
        for piece in stream.response:
            text += piece.decode()
            if '"ready"' in text or "event: notice" in text:
                break
    found = re.findall(r"^(event: notice\n)?data: (.*)", text, re.MULTILINE)
    return [("Notice" if notice else schema, json.loads(data)) for notice, data in found]


def _one_of_each_shape(answers):
    """Hundreds of views differ only in their numbers."""

    def shape(value):
        if isinstance(value, dict):
            return frozenset((name, item if name == "type" else shape(item)) for name, item in value.items())
        return frozenset(map(shape, value)) if isinstance(value, list) else type(value)

    return list({(schema, shape(body)): (schema, body) for schema, body in answers}.values())
