"""What a hint takes on an idle server, against the search in it. Run `python -m benchmarks.hints`."""

import json
from statistics import fmean

from benchmarks.rig import Connection, Rig, timed
from domain.visibility import knowledge
from workers import bots

SAMPLES = 150


def main():
    bots.warm_up()
    requests, hints, searches = [], [], []
    with Rig(workers=1) as rig:
        player_id, token = rig.player()
        game_id, connection = rig.spades([player_id], aids=True), Connection(rig.port)
        path = f"/v1/games/{game_id}"
        while len(hints) < SAMPLES:
            connection.request("GET", "/v1/games?my_turn=true&wait=30", token)
            move = json.loads(connection.request("POST", f"{path}/hint", token, {}))["move"]
            legal = json.loads(connection.request("GET", path, token))["legal"]
            if len(legal["cards"]) != 1:  # A forced card needs no search.
                requests.append(timed(connection.request, "GET", path, token))
                hints.append(timed(connection.request, "POST", f"{path}/hint", token, {}))
                known = knowledge(rig.services.store.games.load(game_id).game, 0)
                searches.append(timed(bots.choose, "strong", known, bots.seeded("hint", known)))
            connection.move(game_id, token, move)
    request, hint, search = (1000 * fmean(seconds) for seconds in (requests, hints, searches))
    print(f"Mean ms: a plain request {request:.1f}, a hint {hint:.1f}, a strong move's search {search:.1f}")
    print(f"A hint, less the request, is {(hint - request) / search:.2f} times the search")


if __name__ == "__main__":
    main()
