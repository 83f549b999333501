"""Changes to append, made by the real rules."""

import random
from contextlib import suppress

from domain.commands import MakeMove
from domain.decide import decide
from domain.turns import legal
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games.appending import Change
from tests.support.serving import eventually
from tests.support.tables import Table, random_move

FAR_OFF = 4_000_000_000_000


def opening(game_id=None, deals=30, due_at=FAR_OFF, **more):
    table = Table(options={"deals": deals, "target": 2000})
    events = [recorded.event for recorded in table.log]
    return Change(game_id or keys.new_id(), None, table.game, events, due_at, **more)


def move_after(stored, seed=0, due_at=FAR_OFF, **more):
    game, seat = stored.game, stored.game.to_move[0]
    move = random_move(legal(game, seat), random.Random(f"{seed} {game.version}"))
    game, events = decide(game, MakeMove(seat, move), game.updated_at + 1000)
    return Change(stored.id, stored, game, events, due_at, **more)


def begun(store, *arguments, **more):
    return store.games.append(opening(*arguments, **more))


def played(store, stored, moves):
    for _ in range(moves):
        stored = store.games.append(move_after(stored))
    return stored


def id_in(partition):
    return keys.new_id(near=f"{partition:02x}")


def due_at(store, game_id):
    found = store.client.call("ZSCORE", keys.due("games", keys.partition_of(game_id)), game_id)
    return found and int(float(found))


def once_available(action):
    """What `action` gives as soon as the store takes it."""

    def attempt():
        with suppress(Unavailable):
            return [action()]

    return eventually(attempt, "the store to answer", 120)[0]


def played_once_available(store, stored):
    """One move. An attempt that no replica confirmed in time may have stored it all the same."""
    change = move_after(stored)

    def attempt():
        with suppress(Conflict):
            return store.games.append(change)
        store.client.confirm(keys.log(stored.id))
        found = store.games.load(stored.id)
        assert found.game == change.game
        return found

    return once_available(attempt)


def woken(watch):
    return eventually(lambda: watch.wait(1), "a wake-up")
