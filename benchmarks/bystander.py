"""The longest that a bystander waits during each long request. Run `python -m benchmarks.bystander`.

While one caller makes the long request, another reads a short game again and again from the same web process.
A wait is the CPU time that the process used between the bystander's asking and being answered.
"""

import http.client
import json
import random
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.rig import ENDLESS, Connection, Rig, cpu_seconds
from domain.logs import MAX_BYTES, export_log
from domain.logs.document import MAX_EVENTS
from service.store import keys
from tests.support.api import Api
from tests.support.tables import Table

ROUNDS = 3
TARGET_MS = 150


def uploads(log):
    """Bodies of nearly 8 MB, or as large as a limit on their shape allows."""
    room = MAX_BYTES - 2**16
    note = {"type": "x_note", "seat": 1, "at": "2026-01-31T09:05:00.000Z", "text": "Well played"}
    notes = [note] * ((room - len(json.dumps(log))) // (len(json.dumps(note)) + 2))

    def noted(value):
        return {"log": {"events": [log["events"][0], {"type": "x_note", "value": value}]}}

    return {
        "200 deals": {"log": log},
        "8 MB of events": {"log": log | {"events": log["events"] + notes}},
        "8 MB of short texts": noted(["abcde"] * 900_000),
        "8 MB in one text": noted("é\n" * (room // 8)),
        "290,000 lists": noted([[0]] * 290_000),
        "8 MB of fractions": noted([1.5e300] * 800_000),
        "7 MB of unknown fields": {f"f{number}": 1 for number in range(550_000)},
    }


def longest_log(log):
    """As many events as a log may have: after the first deal is dealt, a player keeps going and coming."""
    events = [{name: event[name] for name in event if name != "seq"} for event in log["events"]]
    away = [{"type": "seat_away", "seat": 0}, {"type": "seat_returned", "seat": 0}]
    return {"events": events[:3] + away * ((MAX_EVENTS - len(events)) // 2) + events[3:]}


def replayed(api, log, headers):
    """The path of the log's replay, once that is done."""
    replay = api.post("/v1/replays", {"log": log}, headers=headers).json()
    api.replay(replay)
    return f"/v1/replays/{replay['id']}"


def scene(rig, log, bodies):
    """A player's token, and the long requests that they can make: (method, path, body, how many at once)."""
    api, (player_id, token) = Api(rig.redis.url), rig.player()
    rig.callback(api.close)
    headers = {"Authorization": f"Bearer {token}"}
    with rig.filling():
        game, packed = (rig.spades([player_id], past_deals=199) for _ in range(2))
        api.request("DELETE", f"/v1/games/{packed}/seats/0", headers=headers).raise_for_status()
        api.store.games.pack(api.store.games.load(packed))
        replay, longest = (replayed(api, each, headers) for each in (log, longest_log(log)))
    late, game, packed = 13_000, f"/v1/games/{game}", f"/v1/games/{packed}"
    deals = [event["hands"] for event in log["events"] if event["type"] == "deal_started"]
    presets = {"variant": "spades", "options": ENDLESS, "setup": {"deals": deals[:190]}}
    lines = "\n".join(map(json.dumps, bodies["8 MB of events"]["log"]["events"])).encode()
    return token, {
        "log": ("GET", f"{game}/log", None, 1),
        "log, 8 at once": ("GET", f"{game}/log", None, 8),
        "log, packed": ("GET", f"{packed}/log", None, 1),
        "?at=": ("GET", f"{game}?at={late}", None, 1),
        "?at=, packed": ("GET", f"{packed}?at={late}", None, 1),
        "?type=": ("GET", f"{game}/events?type=deal_scored", None, 1),
        "result": ("GET", f"{packed}/result", None, 1),
        "last frames of a game": ("GET", f"{game}/frames?after={late}&limit=200", None, 1),
        "last frames of a replay": ("GET", f"{replay}/frames?after={late}&limit=200", None, 1),
        "fork of a game": ("POST", f"{game}/forks", {"at": late}, 1),
        "fork of a replay": ("POST", f"{replay}/forks", {"at": late}, 1),
        "last frames of 100,000 events": ("GET", f"{longest}/frames?after={MAX_EVENTS - 300}", None, 1),
        "fork of 100,000 events": ("POST", f"{longest}/forks", {"at": MAX_EVENTS - 300}, 1),
        "190 preset deals": ("POST", "/v1/games", presets, 1),
        "32,000 marks as a name": ("POST", "/v1/players", {"name": "a" + "\u0301\u0316" * 16_000}, 1),
        "64 KB of bad items": ("POST", "/v1/games", {"variant": "spades", "seats": [0] * 21_000}, 1),
        "10,000 bad cards": ("POST", "/v1/games", presets | {"setup": {"deals": [[[0] * 13] * 4] * 200}}, 1),
        "4,000 unknown fields": ("POST", "/v1/games", {f"f{number}": 1 for number in range(4000)}, 1),
        "file, 8 MB of JSON Lines": ("POST", "/v1/replays/files", lines, 1),
        "file, 8 MB of brackets": ("POST", "/v1/replays/files", b"[" * MAX_BYTES, 1),
        "file, 8 MB in one number": ("POST", "/v1/replays/files", b"9" * MAX_BYTES, 1),
    } | {f"upload, {name}": ("POST", "/v1/replays", body, 1) for name, body in bodies.items()}


def send(port, token, method, path, data):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request(
        method, path, data, {"Authorization": f"Bearer {token}", "Idempotency-Key": keys.new_id()}
    )
    response = connection.getresponse()
    response.read()
    connection.close()
    return response.status


def measure(log, bodies):
    """For each request: its status, the longest wait, the same with Redis's CPU, and all the web's CPU."""
    with Rig("--web", 1, TRICKLOG_RATE_LIMITS="off") as rig, ThreadPoolExecutor(8) as pool:
        token, requests = scene(rig, log, bodies)
        (other_id, other), bystander = rig.player(), Connection(rig.port)
        short, redis = f"/v1/games/{rig.spades([other_id])}", [rig.redis.client.info()["process_id"]]

        def used():
            return cpu_seconds(rig.web_pids) * 1000, cpu_seconds(redis) * 1000

        def one_round(method, path, data, at_once):
            sent = [pool.submit(send, rig.port, token, method, path, data) for _ in range(at_once)]
            waits = []
            while not (waits and all(future.done() for future in sent)):
                before = used()
                bystander.request("GET", short, other)
                waits.append([now - then for now, then in zip(used(), before, strict=True)])
            return sent[0].result(), max(web for web, _ in waits), max(map(sum, waits))

        def alone(method, path, data):
            before = used()[0]
            send(rig.port, token, method, path, data)
            return used()[0] - before

        found = {}
        for name, (method, path, body, at_once) in requests.items():
            data = json.dumps(body, ensure_ascii=False).encode() if isinstance(body, dict) else body
            whole = alone(method, path, data)
            statuses, web, both = zip(
                *(one_round(method, path, data, at_once) for _ in range(ROUNDS)), strict=True
            )
            found[name] = statuses[0], median(web), median(both), whole
        return found


def main():
    log = export_log("game", {}, Table("spades", options=ENDLESS).play_out(random.Random(1)).log)
    print(f"Milliseconds of CPU, the median of {ROUNDS} rounds. Target: a wait of at most {TARGET_MS}.")
    print(f"{'':<36}{'status':>8}{'wait':>8}{'with Redis':>12}{'request':>10}")
    for name, row in measure(log, uploads(log)).items():
        print("{:<36}{:>8}{:>8.0f}{:>12.0f}{:>10.0f}".format(name, *row))


if __name__ == "__main__":
    main()
