"""The floor of this stack for a watched move: bare Flask, one read, one script, and 1.5 KB to four streams.

It checks nothing, knows no rules, and reaches only the streams of its own process.
"""

import json
import os
from collections import defaultdict
from queue import SimpleQueue

import redis
from flask import Flask, Response, request

SEATS = 4

app = Flask(__name__)
# A plain pool raises when all its connections are in use, which would fail the floor before its CPU does.
store = redis.Redis.from_pool(redis.BlockingConnectionPool.from_url(os.environ["REDIS_URL"]))
append = store.register_script("""
    redis.call('XADD', KEYS[1], '*', 'type', ARGV[1])
    redis.call('SET', KEYS[2], ARGV[2])
""")
streams = defaultdict(list)


def message(seat, to_move):
    """As much of a view as a client needs to move, padded to the size of a real one."""
    view = {"you": seat, "legal": {"type": "play", "cards": ["2C"]} if to_move else None, "rest": "x" * 1400}
    return f"id: 1\ndata: {json.dumps({'view': view}, separators=(',', ':'))}\n\n".encode()


MESSAGES = {(seat, to_move): message(seat, to_move) for seat in range(SEATS) for to_move in (False, True)}


@app.post("/v1/games/<game_id>/moves")
def move(game_id):
    state = store.get(f"state:{game_id}") or b"0"
    turn = (int(state[:1]) + 1) % SEATS
    append([f"log:{game_id}", f"state:{game_id}"], [request.get_json(force=True)["type"], str(turn) * 1000])
    for seat, queue in enumerate(streams[game_id]):
        queue.put(MESSAGES[seat, seat == turn])
    return Response(MESSAGES[0, False], content_type="application/json")


@app.get("/v1/games/<game_id>/stream")
def stream(game_id):
    queue, seat = SimpleQueue(), len(streams[game_id])
    streams[game_id].append(queue)
    queue.put(MESSAGES[seat, seat == 0])
    return Response(iter(queue.get, None), mimetype="text/event-stream")
