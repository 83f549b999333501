"""Where keys fall in a cluster. Stored data depends on this, so it cannot change."""

from collections import Counter

import pytest
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from service.store import keys
from tests.service.store.changes import begun, id_in

GAME = "c5" + "0123456789abcdef012345"


def slot(key):
    return key_slot(key.encode())


@pytest.mark.slow
def test_redis_puts_partition_i_in_slot_256_i_plus_128(shared_cluster):
    slots = [shared_cluster.nodes[0].ask("CLUSTER", "KEYSLOT", keys.log(id_in(p))) for p in keys.PARTITIONS]
    assert slots == list(range(128, SLOTS, 256))


@pytest.mark.parametrize("nodes", [2, 3, 5, 12, 16, 64])
def test_nodes_with_equal_ranges_of_slots_differ_by_at_most_one_partition(nodes):
    shares = Counter(slot(keys.due("games", partition)) * nodes // SLOTS for partition in keys.PARTITIONS)
    assert len(shares) == nodes
    assert max(shares.values()) - min(shares.values()) <= 1


def test_all_that_one_script_writes_for_a_game_shares_its_slot():
    for partition in keys.PARTITIONS:
        game_id = id_in(partition)
        own = (keys.log, keys.snapshot, keys.packed_log, keys.outbox, keys.lock, keys.failures)
        names = [name(game_id) for name in own] + [keys.retry(game_id, keys.new_id())]
        names += [keys.due(kind, partition) for kind in ("games", "webhooks", "replays")]
        assert set(map(slot, names)) == {256 * partition + 128}


def test_ids_spread_evenly_over_the_partitions():
    assert set(Counter(keys.partition_of(f"{byte:02x}") for byte in range(256)).values()) == {4}
    for ids in ([keys.new_id() for _ in range(32_000)], [keys.derived_id(str(n)) for n in range(32_000)]):
        shares = Counter(map(keys.partition_of, ids))
        # 500 are expected, and 200 is nine standard deviations.
        assert all(300 < shares[partition] < 700 for partition in keys.PARTITIONS)


def test_a_games_keys_keep_their_names(store, deployment):
    begun(store, GAME)
    expected = [
        "tl:{7pj}:due:games",
        "tl:{7pj}:games:all",
        f"tl:{{7pj}}:log:{GAME}",
        f"tl:{{7pj}}:snapshot:{GAME}",
    ]
    assert sorted(set(deployment.keys()) - {keys.replicas(0)}) == expected


@pytest.mark.parametrize("text", ["", GAME[:-1], GAME + "0", GAME.upper(), GAME + "\n", "{" + GAME[1:]])
def test_only_an_id_may_become_part_of_a_key(text):
    assert keys.is_id(GAME)
    assert not keys.is_id(text)
