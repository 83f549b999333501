"""Runs the bot of first_bot/high_card.py without installing it, in many games at once.

    python examples/bot.py http://127.0.0.1:8000 --games 20 --variant hearts
    python examples/bot.py http://127.0.0.1:8000 --games 5 --room gold
    TRICKLOG_TOKEN=... python examples/bot.py http://127.0.0.1:8000 --games 0 --stay
    tricklog arena hearts "exec:python examples/bot.py --arena" normal

On a server it needs `pip install ./clients/python`. With TRICKLOG_TOKEN set, it is that player, and also
plays the games that they are in or have a seat kept in. It can be stopped and started at any moment.
"""

import argparse
import json
import math
import os
import sys

from first_bot.high_card import Json, choose


def play_on_server(url: str, games: int, variant: str, deals: int, stay: bool, room: str | None) -> None:
    from tricklog_client import Client, TricklogError, run_bot  # Here, since the arena does not need it.

    try:
        client = Client(url, os.environ.get("TRICKLOG_TOKEN"), patience=math.inf)
        if not client.token:
            client.token = client.post("/v1/players", {"name": "Example bot", "bot": True})["token"]
        plan = {"variant": variant, "options": {"deals": deals}}
        made = []
        for _ in range(games):
            made.append(
                client.post("/v1/matches", {"room": room}) if room else client.post("/v1/games", plan)
            )
            if room:  # A player waits at only one of its tables at a time.
                run_bot(client, choose, until_idle=True)
        run_bot(client, choose, until_idle=not stay)
        for game in made:
            view = client.get(f"/v1/games/{game['id']}")
            won = view["seats"][view["you"]]["side"] in view["winners"]
            print(view["id"], "won" if won else "lost", view["scores"])
    except (TricklogError, ValueError) as error:
        sys.exit(str(error))


def play_in_arena() -> None:
    events: list[Json] = []
    for asked in map(json.loads, sys.stdin):
        # The arena sends only the events that are new, and each game's begin at 1.
        events = events[: asked["view"]["version"] - len(asked["events"])] + asked["events"]
        print(json.dumps(choose(asked["view"], events)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Play many games of tricklog at once.")
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("url", nargs="?")
    where.add_argument("--arena", action="store_true", help="answer `tricklog arena` in place of a server")
    parser.add_argument("--games", type=int, default=10, help="how many to start against the server's bots")
    parser.add_argument("--variant", default="spades")
    parser.add_argument("--deals", type=int, default=2, help="the most deals in each")
    parser.add_argument("--room", help="play them in this room, one after another, on its terms")
    parser.add_argument("--stay", action="store_true", help="wait for more games when these are over")
    given = parser.parse_args()
    if given.arena:
        play_in_arena()
    else:
        play_on_server(given.url, given.games, given.variant, given.deals, given.stay, given.room)
