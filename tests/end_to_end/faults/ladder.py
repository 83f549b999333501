"""A studio's backend that runs rated games among a few players, decides each at once and voids some."""

import random
import threading
from contextlib import suppress
from itertools import count

from tests.end_to_end.faults.caller import Caller, Refused, Stalled
from tests.end_to_end.faults.ledger import Finding
from tests.support.api import OPERATOR_KEY

_PLAYERS = 5
_PAUSE_SECONDS = 0.4
_VOID_EVERY = 3


class Ladder:
    def __init__(self, url, ledger, gate, seed):
        self._gate = gate
        self._ledger, self._rng = ledger, random.Random(f"{seed} ladder")
        self._last_game, self._dismissed = threading.Event(), threading.Event()
        self._caller = Caller([url], ledger, self._dismissed)
        self._thread = threading.Thread(target=self._run)
        self._player_ids = []

    def __enter__(self):
        self._player_ids = [self._ask("POST", "/v1/players", {"name": "Lou"})["id"] for _ in range(_PLAYERS)]
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._dismissed.set()
        self.finish()
        self._caller.close()

    def finish(self):
        self._last_game.set()
        self._thread.join()

    def compare_ratings(self):
        """Hold what the service says now against the changes that the feed's live reader was told."""
        for player_id in self._player_ids:
            changes = [
                (-1 if item["voided"] else 1, seat["rating_after"] - seat["rating_before"])
                for item in self._ledger.feed
                for seat in item["seats"]
                if seat["player_id"] == player_id
            ]
            games = sum(sign for sign, _ in changes)
            told = [(1500 + sum(sign * change for sign, change in changes), games)] if games else []
            items = self._ask("GET", f"/v1/players/{player_id}/stats")["items"]
            if (said := [(item["rating"], item["rated_games"]) for item in items]) != told:
                self._ledger.mishaps.append(Finding("feed", f"{player_id} has {said}, and was told {told}"))

    def _run(self):
        game_ids = []
        with suppress(Refused, Stalled):  # The ledger then lacks or has too many results, or has the refusal.
            for number in count(1):
                with self._gate.passing():
                    self._decide(number, game_ids)
                if self._last_game.wait(_PAUSE_SECONDS):
                    return

    def _decide(self, number, game_ids):
        seats = [{"kind": "human", "player_id": id_} for id_ in self._rng.sample(self._player_ids, 4)]
        plan = {"variant": "spades", "rated": True, "seats": seats}
        game_ids.append(game_id := self._ask("POST", "/v1/games", plan, f"ladder {number}")["id"])
        self._ledger.decided.append((game_id, False))
        self._ask("POST", f"/v1/games/{game_id}/end", {"winners": [self._rng.randrange(2)]}, "end")
        if number % _VOID_EVERY == 0:
            self._ledger.decided.append((game_ids[-2], True))
            self._ask("POST", f"/v1/games/{game_ids[-2]}/void")

    def _ask(self, method, path, body=None, key=None):
        return self._caller.ask(method, path, OPERATOR_KEY, body, key)
