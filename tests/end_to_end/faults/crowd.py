"""Tables that play one game after another over HTTP and sockets, follow each, and note all they are told.

with Crowd([server.url], tables=8, seed=1) as crowd:
    crowd.play(100)
    assert crowd.finish().findings() == []
"""

import random
import threading
import time
from contextlib import closing, contextmanager, suppress
from operator import eq

from domain.variants import VARIANTS
from tests.end_to_end.faults.caller import Caller, Refused, Stalled
from tests.end_to_end.faults.gate import Gate
from tests.end_to_end.faults.ledger import Answered, Finding, Ledger, Told
from tests.support.api import a_legal_move

_MOST_HUMANS = 3
_RESENT = 0.05
"""The share of answered moves that are sent again, as if the answer had been lost on its way."""


class Crowd:
    def __init__(self, urls, tables, seed, deals=1):
        self.ledger, self.gate = Ledger(), Gate()
        self._urls, self._deals = urls, deals
        self._last_games, self._dismissed = threading.Event(), threading.Event()
        self._tables = [random.Random(f"{seed} table {number}") for number in range(tables)]
        self._hosts, self._playing, self._threads = [], [], []

    def __enter__(self):
        with closing(self._caller()) as caller:
            for rng in self._tables:
                players = [
                    caller.ask("POST", "/v1/players", body={"name": "Ann"}) for _ in range(_MOST_HUMANS)
                ]
                self._hosts.append(players[0]["token"])
                self._playing.append(self._start(self._keep_table, [p["token"] for p in players], rng))
        return self

    def __exit__(self, *_):
        self._dismissed.set()

    def play(self, moves):
        """Returns once this many more moves have been answered, and at least one at every table.

        So a game that one fault has stalled cannot be set going again by the next.
        """
        before, ledger = self._moves_by_table(), self.ledger
        while ledger.moves < sum(before) + moves or any(map(eq, self._moves_by_table(), before)):
            # This bounds the wait: a table that stands still says so, and ends.
            assert all(table.is_alive() for table in self._playing), ledger.mishaps[-10:]
            time.sleep(0.1)

    def finish(self):
        """Let the games in hand end, and complete the ledger with their logs."""
        self._last_games.set()
        for table in self._playing:
            table.join()
        with closing(self._caller()) as caller:
            for game in self.ledger.games:
                with self._noting():  # A failover may have taken back the end of a game.
                    self._play_out(caller, game, random.Random(game.id))
            for thread in self._threads:
                thread.join()
            for game in self.ledger.games:
                with self._noting():
                    caller.follow(game)
                    game.log = caller.ask("GET", f"/v1/games/{game.id}/log", game.token)
            for token in self._hosts:
                with self._noting():
                    self.ledger.listed += _games_of(caller, token)
        return self.ledger

    def _moves_by_table(self):
        games = list(self.ledger.games)
        return [sum(len(game.answered) for game in games if game.token == host) for host in self._hosts]

    def _keep_table(self, caller, tokens, rng):
        while not self._last_games.is_set():
            with self.gate.passing():
                plan, seats = self._plan(rng)
                game_id = caller.ask("POST", "/v1/games", tokens[0], plan, _key(rng))["id"]
                game = Told(game_id, tokens[0], dict(zip(seats, tokens, strict=False)))
                self.ledger.games.append(game)
                self._start(Caller.follow, game)
                with suppress(Refused):  # The game has gone. The ledger has the refusal.
                    self._play_out(caller, game, rng)

    def _play_out(self, caller, game, rng):
        view = caller.ask("GET", f"/v1/games/{game.id}", game.token)
        for _ in caller.attempts(f"{game.id} stood still", lambda: view["version"]):  # noqa: B023
            if view["status"] == "finished":
                return
            try:
                view = self._next_view(caller, game, view, rng)
            except Refused:
                view = caller.ask("GET", f"/v1/games/{game.id}", game.token)

    def _next_view(self, caller, game, view, rng):
        path = f"/v1/games/{game.id}"
        if view["status"] == "waiting":
            seat = next(seat["seat"] for seat in view["seats"] if seat["kind"] == "open")
            wish = {"seat": seat, "invite": view["invite"]}
            return caller.ask("POST", f"{path}/seats", game.seats[seat], wish, _key(rng))
        if view["legal"]:
            move = a_legal_move(view, rng)
            request = (game.id, game.seats[view["you"]], move, _key(rng))
            version = caller.move(*request)
            game.answered.append(Answered(view["you"], move, version))
            if rng.random() < _RESENT and caller.move(*request) != version:
                self.ledger.mishaps.append(Finding("doubled", f"{game.id}: one key got two answers"))
            return caller.ask("GET", path, game.seats[view["you"]])
        if ours := [seat for seat in view["to_move"] if seat in game.seats]:
            return caller.ask("GET", path, game.seats[ours[0]])
        return caller.ask("GET", f"{path}?after={view['version']}&wait=2", game.token)

    def _plan(self, rng):
        """A new game's body, and the humans' seats. Every game has a bot, so every game needs a worker."""
        variant = rng.choice(list(VARIANTS.values()))
        count = rng.choice(variant.players)
        humans = rng.sample(range(count), rng.randint(1, min(_MOST_HUMANS, count - 1)))
        seats = [{"kind": "bot", "level": rng.choice(("random", "normal"))} for _ in range(count)]
        for seat in humans:
            seats[seat] = {"kind": "me" if seat == humans[0] else "open"}
        plan = {"variant": variant.name, "seats": seats, "options": {"deals": self._deals}}
        return plan | {"bot_delay_ms": rng.choice((0, 0, 0, 20))}, humans

    def _caller(self):
        return Caller(self._urls, self.ledger, self._dismissed)

    def _start(self, task, *arguments):
        def run():
            with closing(self._caller()) as caller, self._noting():
                task(caller, *arguments)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self._threads.append(thread)
        return thread

    @contextmanager
    def _noting(self):
        try:
            yield
        except Refused:
            pass  # Its caller has noted it.
        except Stalled as stall:
            self.ledger.mishaps.append(Finding("stalled", str(stall)))
        except Exception as error:  # Or a thread could die and leave a clean ledger.
            self.ledger.mishaps.append(Finding("error", f"The client failed: {error!r}"))


def _games_of(caller, token):
    ids, cursor = [], ""
    while cursor is not None:
        page = caller.ask("GET", f"/v1/games?limit=200{cursor and '&cursor='}{cursor}", token)
        ids += [game["id"] for game in page["items"]]
        cursor = page["next"]
    return ids


def _key(rng):
    return f"{rng.getrandbits(64):x}"
