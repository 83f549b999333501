"""Bots as other packages would bring them. Each runs in a process of its own, and writes in BOT_FOLDER."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def first(view, events):
    print("Thinking about", view["hand"])
    legal = view["legal"]
    match legal["type"]:
        case "bid":
            return {"type": "bid", "bid": legal["bids"][-1]}
        case "pass":
            return {"type": "pass", "cards": legal["cards"][: legal["count"]]}
    return {"type": "play", "card": legal["cards"][0]}


def diarist(view, events):
    with Path(os.environ["BOT_FOLDER"], f"{os.getpid()}.diary").open("a") as diary:
        print(json.dumps({"view": view, "events": events, "env": dict(os.environ)}), file=diary)
    return first(view, events)


diarist.variants = ["hearts", "a_game_that_is_not_here"]


def raises(view, events):
    raise KeyError(view["hand"])


def exits(view, events):
    sys.exit(view["hand"][0])


def cheats(view, events):
    return {"type": "play", "card": view["hand"][0]}


def mumbles(view, events):
    return view["hand"]


def hangs(view, events):
    child = subprocess.Popen(["sleep", "200"])
    Path(os.environ["BOT_FOLDER"], f"{os.getpid()}-{child.pid}.hanging").touch()
    time.sleep(200)
