"""The store's revision is raised by whatever writes games, and stands for what may be stored."""

import re
from hashlib import sha256

import msgspec
import pytest

from domain.events import EVENT_TYPES, RULES_REVISION
from domain.variants import VARIANTS
from service.features import FEATURES
from service.settings import Settings, SettingsError
from service.store import keys
from service.store.games import codec
from service.store.revision import REVISION, refuse_newer
from tests.support.cluster import Cluster
from tests.support.paths import ROOT

FINGERPRINTS = {1: "5e488a64244a2f5c"}
"""That of a revision which has been released never changes."""

COPIES = [keys.revision(partition) for partition in keys.COPIED]


def what_may_be_stored():
    def without_docstrings(node):
        if isinstance(node, dict):
            return {name: without_docstrings(part) for name, part in node.items() if name != "description"}
        return node

    def values(option, players):
        most = option.maxima.get(players, option.maximum)
        return option.default_for(players), option.minimum, most, sorted(option.choices)

    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "service").rglob("*.py"))
    return {
        "events": {name: without_docstrings(msgspec.json.schema(kind)) for name, kind in EVENT_TYPES.items()},
        "rows": (codec.FORMAT, codec.FIELDS),
        "rules": RULES_REVISION,
        "tables": {
            f"{name} for {players}": {option.name: values(option, players) for option in variant.options}
            for name, variant in VARIANTS.items()
            for players in variant.players
        },
        "keys": sorted(set(re.findall(r'(?:\b(?:of|shared)\(|_in_partition\(.*, )f?"([\w:]+)', source))),
        "due": sorted([*keys.DUE_KINDS, *(job.name for feature in FEATURES for job in feature.jobs)]),
    }


def test_the_revision_stands_for_what_may_be_stored():
    found = sha256(msgspec.json.encode(what_may_be_stored(), order="sorted")).hexdigest()[:16]
    assert FINGERPRINTS.get(REVISION) == found, (
        f"An event, a variant, an option, a job or a kind of key has changed. If revision {REVISION} was "
        f"released, raise REVISION in service/store/revision.py. Then give it the fingerprint {found} here."
    )


@pytest.mark.parametrize("note", ["web", "worker", "restore"])
def test_whatever_writes_games_raises_every_copy_and_lowers_none(store, note):
    refuse_newer(store.client)
    store.client.gather([("SET", COPIES[0], REVISION - 1), ("SET", COPIES[-1], REVISION + 1)])
    store.uptime.note(note)
    assert list(map(int, store.client.values(COPIES))) == [REVISION] * (len(COPIES) - 1) + [REVISION + 1]
    with pytest.raises(SettingsError, match=f"at revision {REVISION + 1}, .* Upgrade"):
        refuse_newer(store.client)


def test_a_revision_that_is_no_number_is_refused_in_one_line(store):
    store.client.call("SET", COPIES[0], b"2\n\xff")
    with pytest.raises(SettingsError, match=r"at revision 2\\n\\xff, "):
        refuse_newer(store.client)


@pytest.mark.parametrize(("setting", "at_once"), [("maxmemory", True), ("min-replicas-to-write", False)])
def test_it_is_raised_on_a_full_redis_and_on_any_once_that_takes_writes(
    store, deployment, on_real_redis, setting, at_once
):
    deployment.on_each("CONFIG", "SET", setting, 9)
    try:
        store.revision.raise_to_ours()
        assert len(deployment.keys("*:revision")) == len(COPIES) * at_once
    finally:
        deployment.on_each("CONFIG", "SET", setting, 0)
    store.uptime.note("worker")
    assert len(deployment.keys("*:revision")) == len(COPIES)


@pytest.mark.slow
def test_a_cluster_with_a_node_down_is_raised_and_refused(connect):
    with Cluster() as cluster:
        store = connect(Settings(cluster.url, cluster.queue_url))
        cluster.holder(COPIES[0]).kill()
        refuse_newer(store.client)
        store.revision.raise_to_ours()
        assert int(store.client.call("GET", COPIES[-1])) == REVISION
        store.client.call("INCR", COPIES[-1])
        with pytest.raises(SettingsError, match="Upgrade"):
            refuse_newer(store.client)
