"""Guarantees 2 and 6: one writer wins a version, and what it stored is there once, for every process."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from domain.evolve import fold
from service.settings import Settings
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games import repository
from service.store.games.idempotency import IdempotencyKey
from service.store.jobs.webhook import Webhook
from tests.service.store.changes import begun, due_at, move_after, once_available, opening, played
from tests.support.redis_server import SAFE, RedisServer


def test_each_event_is_one_entry_numbered_from_1_without_a_gap(store, other):
    stored = played(store, begun(store), 10)
    entries = other.games.entries(stored.id)
    assert [entry.seq for entry in entries] == list(range(1, stored.game.version + 1))
    assert store.client.call("XLEN", keys.log(stored.id)) == stored.game.version
    assert fold(entries) == stored.game
    assert other.games.load(stored.id) == stored


def test_the_events_of_one_append_share_a_commit_that_no_other_has(store):
    first = begun(store)
    second = played(store, first, 1)
    commits = [entry.commit for entry in store.games.entries(first.id)]
    assert commits == [first.commit] * first.game.version + [second.commit]
    assert first.commit != second.commit


def test_a_range_of_entries_is_read_across_pages_and_only_as_far_as_it_exists(store, monkeypatch):
    monkeypatch.setattr(repository, "_PAGE", 3)
    stored = played(store, begun(store), 7)
    for first, last, seqs in [(2, 7, range(2, 8)), (4, 4, [4]), (9, 500, range(9, 11)), (11, None, [])]:
        assert [entry.seq for entry in store.games.entries(stored.id, first, last)] == list(seqs)


def test_a_game_that_was_never_stored_is_nothing(store):
    known, unknown = begun(store), keys.new_id()
    assert store.games.load(unknown) is None
    assert store.games.load("{*}") is None
    assert store.games.entries(unknown) == []
    assert store.games.load_many([unknown, known.id]) == {unknown: None, known.id: known}


def test_an_id_takes_one_game(store):
    first = begun(store)
    with pytest.raises(Conflict):
        begun(store, first.id)
    assert store.games.load(first.id) == first


def test_an_append_behind_the_log_stores_nothing_at_all(store, deployment):
    stale = begun(store)
    latest, names = played(store, stale, 1), sorted(deployment.keys())
    hook = Webhook(keys.new_id(stale.id), "{}", 1, 1)
    with pytest.raises(Conflict):
        store.games.append(
            move_after(
                stale, due_at=5, webhooks=[hook], idempotency_key=IdempotencyKey(keys.new_id(), "body")
            )
        )
    assert store.games.load(stale.id) == latest
    assert len(store.games.entries(stale.id)) == latest.game.version
    assert due_at(store, stale.id) != 5
    assert sorted(deployment.keys()) == names


def test_an_append_ahead_of_the_log_leaves_no_gap(store):
    stored = begun(store)
    ahead = replace(stored, game=move_after(stored).game)
    with pytest.raises(Conflict):
        store.games.append(move_after(ahead))
    assert len(store.games.entries(stored.id)) == stored.game.version


def test_the_same_version_of_another_history_is_a_conflict(store):
    lost = begun(store)
    store.games.delete(lost.id)
    with pytest.raises(Conflict):
        store.games.append(move_after(lost))
    assert begun(store, lost.id).game.version == lost.game.version
    with pytest.raises(Conflict):
        store.games.append(move_after(lost))


def test_of_rivals_for_a_version_exactly_one_wins(store, other):
    def attempt(writer, change):
        try:
            return writer.games.append(change)
        except Conflict:
            return None

    stored = begun(store)
    with ThreadPoolExecutor(8) as pool:
        for _ in range(10):
            rivals = [move_after(stored, seed) for seed in range(8)]
            (stored,) = filter(None, pool.map(attempt, [store, other] * 4, rivals))
            assert other.games.load(stored.id) == stored
    assert fold(store.games.entries(stored.id)) == stored.game


@pytest.mark.parametrize("retry", [None, IdempotencyKey("0" * 24, "body")], ids=["no key", "a key"])
@pytest.mark.parametrize("between", [0, 2])
def test_a_resent_append_knows_its_own_first_write(store, other, monkeypatch, retry, between):
    before, send = begun(store), store.client.send

    def send_twice(key, commands):
        send(key, commands)
        played(other, other.games.load(before.id), between)
        return send(key, commands)

    monkeypatch.setattr(store.client, "send", send_twice)
    stored = store.games.append(move_after(before, idempotency_key=retry))
    entries = other.games.entries(before.id)
    assert len(entries) == before.game.version + 1 + between
    assert [entry.commit for entry in entries].count(stored.commit) == 1
    assert other.games.load(before.id).game == fold(entries)


def test_a_flushed_script_cache_costs_no_append(store, deployment):
    stored = begun(store)
    for _ in range(2):
        deployment.on_each("SCRIPT FLUSH")
        stored = played(store, stored, 1)
    assert len(store.games.entries(stored.id)) == opening().game.version + 2


def test_a_connection_that_died_while_idle_costs_no_append(store, deployment, on_real_redis):
    stored = begun(store)
    deployment.on_each("CLIENT KILL", "TYPE", "normal")
    assert played(store, stored, 1) == store.games.load(stored.id)


def test_an_append_outlives_kill_9_of_redis_with_its_due_entry(connect):
    with RedisServer(*SAFE) as server:
        store = connect(Settings(server.url))
        stored = store.games.append(move_after(played(store, begun(store), 20), due_at=5))
        server.kill()
        with pytest.raises(Unavailable):
            store.games.load(stored.id)
        server.start()
        assert once_available(lambda: store.games.load(stored.id)) == stored
        assert due_at(store, stored.id) == 5
        assert played(store, stored, 1).game == fold(store.games.entries(stored.id))
