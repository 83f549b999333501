"""The baseline for a move: a Flask route that reads a JSON body, makes one XADD and answers."""

import os

import redis
from flask import Flask, request

app = Flask(__name__)
store = redis.Redis.from_url(os.environ["REDIS_URL"])


@app.post("/v1/games/<game_id>/moves")
def move(game_id):
    entry_id = store.xadd(f"bare:{game_id}", {"type": request.get_json()["type"]})
    return {"id": entry_id.decode()}
