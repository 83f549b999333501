"""Guarantees 1 and 5: the log is the truth, and a snapshot only keeps a move's cost from growing."""

import threading
from dataclasses import make_dataclass

import pytest

from domain.evolve import fold
from service.store import keys
from service.store.connection.pool import Pool
from service.store.errors import Conflict
from service.store.games.snapshots import read_snapshot, stamp_of, write_snapshot
from tests.service.store.changes import begun, move_after, played

MOVES_A_DEAL = 4 + 52
SPOILERS = {
    "deleted": lambda data: None,
    "of another release": lambda data: b"\0\0\0\0" + data[4:],
    "cut short": lambda data: data[:-9],
    "garbled": lambda data: data[:4] + b"\xc1" * 40,
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_snapshot_that_cannot_be_used_is_rebuilt_from_the_log(store, spoil):
    stored = played(store, begun(store), 6)
    snapshot = keys.snapshot(stored.id)
    for load in (store.games.load, lambda game_id: store.games.load_many([game_id])[game_id]):
        store.client.call("DEL", snapshot)
        if spoilt := spoil(write_snapshot(stored)):
            store.client.call("HSET", snapshot, "latest", spoilt, "odd_deal", spoilt)
        assert store.games.game_at(stored.id, 5) == fold(store.games.entries(stored.id, 1, 5))
        assert load(stored.id) == stored
        assert read_snapshot(store.client.call("HGET", snapshot, "latest")) == stored
    played(store, stored, 1)


def test_a_snapshot_that_is_behind_its_log_misleads_one_writer_and_is_dropped(store):
    old = begun(store)
    latest = played(store, old, 2)
    store.client.call("HSET", keys.snapshot(old.id), "commit", old.commit, "latest", write_snapshot(old))
    with pytest.raises(Conflict):
        store.games.append(move_after(store.games.load(old.id)))
    assert store.games.load(old.id) == latest


def test_a_slow_rebuild_does_not_overwrite_a_newer_snapshot(store, other, monkeypatch):
    old, run, newer = begun(store), store.client.run, []
    store.client.call("DEL", keys.snapshot(old.id))

    def run_late(*arguments):
        newer.append(played(other, old, 1))
        return run(*arguments)

    monkeypatch.setattr(store.client, "run", run_late)
    assert store.games.load(old.id) == old
    assert [other.games.load(old.id)] == newer


def test_every_past_version_is_its_log_folded_with_or_without_checkpoints(store):
    stored = played(store, begun(store), 2 * MOVES_A_DEAL + 5)
    entries = store.games.entries(stored.id)
    deals = [entry.seq for entry in entries if entry.event.type == "deal_started"]
    versions = {1, stored.game.version, *(seq + step for seq in deals for step in (-1, 0, 1))}
    for _ in range(2):
        for version in versions:
            assert store.games.game_at(stored.id, version) == fold(entries[:version])
        store.client.call("DEL", keys.snapshot(stored.id))


def test_a_move_and_its_retry_read_no_more_in_a_late_deal_than_in_an_early_one(store, monkeypatch):
    send, traffic, ours = Pool.send, [], threading.get_ident()

    def noting(node, commands):
        replies = send(node, commands)
        if threading.get_ident() == ours:  # The other threads watch the topology and the replicas.
            traffic.append(([command[0] for command in commands], len(repr(replies))))
        return replies

    def cost(game_id):
        with monkeypatch.context() as patch:
            patch.setattr(Pool, "send", noting)
            traffic.clear()
            stored = played(store, store.games.load(game_id), 1)
            store.games.game_at(game_id, stored.game.version - 1)
        return stored, [names for names, _ in traffic], sum(size for _, size in traffic)

    stored, early_commands, early_size = cost(played(store, begun(store), 2 * MOVES_A_DEAL + 5).id)
    _, late_commands, late_size = cost(played(store, stored, 4 * MOVES_A_DEAL - 1).id)
    assert late_commands == early_commands != []
    assert late_size < 1.1 * early_size


def test_a_packed_game_reads_as_before_and_takes_no_append(store, deployment):
    last_but_one = played(store, begun(store, deals=1), MOVES_A_DEAL - 1)
    stored = played(store, last_but_one, 1)
    entries = store.games.entries(stored.id)
    assert stored.game.ended
    store.games.pack(stored)
    with pytest.raises(Conflict):
        store.games.append(move_after(last_but_one))
    assert deployment.keys(f"*{stored.id}") == [keys.packed_log(stored.id)]
    assert store.games.entries(stored.id) == entries
    assert store.games.load_many([stored.id])[stored.id] == store.games.load(stored.id) == stored
    assert store.games.game_at(stored.id, 20) == fold(entries[:20])


def test_a_stamp_changes_with_the_fields_and_not_with_a_docstring():
    def stamp(docstring, *fields):
        return stamp_of(make_dataclass("State", fields, namespace={"__doc__": docstring}))

    first = stamp("A state.", ("turn", int))
    assert stamp("The very same state.", ("turn", int)) == first
    assert first not in (
        stamp("A state.", ("turn", str)),
        stamp("A state.", ("turn", int), ("description", str)),
    )
