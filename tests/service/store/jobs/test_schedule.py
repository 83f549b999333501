"""Guarantee 4: what is due is written with the events, and stays until the work is done."""

from concurrent.futures import ThreadPoolExecutor

from service.features.webhooks.outbox import Outbox
from service.store import keys
from service.store.jobs import heartbeats
from service.store.jobs.schedule import LEASE_MS, LONGEST_BACK_OFF_MS
from service.store.jobs.webhook import Webhook
from tests.service.store.changes import FAR_OFF, begun, due_at, id_in, move_after

HOUR_MS = 3_600_000


def test_an_append_sets_when_its_game_is_due_and_posts_its_webhooks(store, other):
    stored = begun(store, id_in(7), due_at=FAR_OFF + 1)
    assert due_at(other, stored.id) == FAR_OFF + 1
    hooks = [Webhook(keys.new_id(stored.id), f'{{"n": [], "at": {2**60 + n}}}', 1, 10 + n) for n in range(2)]
    store.games.append(move_after(stored, due_at=5, webhooks=hooks))
    sets = [("games", 7), ("games", 40), ("webhooks", 7), ("replays", 7)]
    assert other.schedule.earliest(sets) == [5, None, 10, None]
    assert [Outbox(other.client).load(hook.id) for hook in hooks] == hooks


def test_one_sweep_sees_every_partition(store):
    for partition in keys.PARTITIONS:
        begun(store, id_in(partition), due_at=partition + 1)
    assert store.schedule.earliest([("games", p) for p in keys.PARTITIONS]) == list(range(1, 65))


def test_a_claim_takes_the_longest_overdue_and_only_puts_them_off_by_a_lease(store):
    third, first, second, _ = (begun(store, id_in(3), due_at=at).id for at in (30, 10, 20, FAR_OFF))
    before = store.clock.now()
    claim = store.schedule.claim("games", [3], limit=2)[3]
    assert (claim.ids, claim.next_at) == ([first, second], 30)
    assert before + LEASE_MS - 5 <= claim.until < before + HOUR_MS
    assert [due_at(store, id_) for id_ in (first, second, third)] == [claim.until, claim.until, 30]


def test_nothing_is_claimed_before_its_time(store):
    assert store.schedule.claim("games", [3], 10)[3].next_at is None
    begun(store, id_in(3), due_at=FAR_OFF)
    claim = store.schedule.claim("games", [3], 10)[3]
    assert (claim.ids, claim.next_at) == ([], FAR_OFF)


def test_rival_sweepers_never_claim_the_same_entry(store, other, monkeypatch):
    monkeypatch.setattr("service.store.jobs.schedule.LEASE_MS", HOUR_MS)
    ids = [begun(store, id_in(3), due_at=5).id for _ in range(20)]
    with ThreadPoolExecutor(8) as pool:
        claims = pool.map(lambda sweeper: sweeper.schedule.claim("games", [3], 3)[3].ids, [store, other] * 4)
        assert sorted(id_ for claimed in claims for id_ in claimed) == sorted(ids)


def test_a_slow_worker_can_neither_erase_nor_put_off_a_newer_turn(store):
    old = begun(store, id_in(3), due_at=5)
    claim = store.schedule.claim("games", [3], 1)[3]
    latest = store.games.append(move_after(old, due_at=7))
    store.games.reschedule(old.id, old.commit, None)
    store.games.reschedule(old.id, old.commit, FAR_OFF)
    store.games.reschedule(old.id, "", None)
    store.schedule.back_off("games", old.id, claim.until)
    assert due_at(store, old.id) == 7

    store.games.reschedule(old.id, latest.commit, FAR_OFF)
    assert due_at(store, old.id) == FAR_OFF
    store.games.reschedule(old.id, latest.commit, None)
    assert due_at(store, old.id) is None


def test_the_entry_of_a_game_that_is_gone_can_be_removed(store):
    stored = begun(store)
    store.games.delete(stored.id)
    store.games.reschedule(stored.id, "", None)
    assert due_at(store, stored.id) is None


def test_a_game_that_keeps_failing_waits_twice_as_long_each_time_up_to_a_bound(store):
    stored, waits = begun(store, id_in(3)), []
    for _ in range(8):
        store.games.reschedule(stored.id, stored.commit, 5)
        claim = store.schedule.claim("games", [3], 1)[3]
        store.schedule.back_off("games", stored.id, claim.until)
        waits.append(due_at(store, stored.id) - (claim.until - LEASE_MS))
    assert waits == [5000, 10_000, 20_000, 40_000, 80_000, 160_000, *[LONGEST_BACK_OFF_MS] * 2]


def test_a_long_job_has_one_holder_and_does_not_come_due_meanwhile(store, other):
    stored = begun(store, id_in(3), due_at=5)
    assert store.schedule.hold("games", stored.id, "first", HOUR_MS)
    assert not other.schedule.hold("games", stored.id, "second", HOUR_MS)
    assert not other.schedule.hold("games", stored.id, "second", 0)
    assert other.schedule.claim("games", [3], 1)[3].ids == []
    assert store.schedule.hold("games", stored.id, "first", 0)
    assert other.schedule.hold("games", stored.id, "second", HOUR_MS)


def test_every_worker_sees_the_same_workers_without_the_silent_or_the_departed(store, other, monkeypatch):
    now = store.clock.now()
    for clock in (store.clock, other.clock):
        monkeypatch.setattr(clock, "now", lambda: now)
    store.heartbeats.beat("silent")
    now += heartbeats.SILENT_MS - 1
    store.heartbeats.beat("b")
    assert other.heartbeats.beat("a") == store.heartbeats.beat("b") == ["a", "b", "silent"]
    now += 2
    assert other.heartbeats.count() == 2
    other.heartbeats.leave("a")
    assert store.heartbeats.beat("b") == ["b"]


def test_many_partitions_are_claimed_together_even_after_the_scripts_are_flushed(store):
    ids = {partition: [begun(store, id_in(partition), due_at=1).id] for partition in (2, 30, 60)}
    for node in store.client.nodes():
        node.send([("SCRIPT", "FLUSH")])
    claims = store.schedule.claim("games", [2, 3, 30, 60], 5)
    assert {partition: claim.ids for partition, claim in claims.items()} == ids | {3: []}
