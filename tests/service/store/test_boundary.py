"""Only the store and the features' repositories send Redis commands, and only `keys` builds a key."""

import re

from tests.support.paths import DOCS, ROOT

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for package in ("domain", "service", "workers", "tricklog")
    for path in (ROOT / package).rglob("*.py")
}


def files_with(pattern):
    return {name for name, source in SOURCES.items() if re.search(pattern, source)}


def test_commands_are_sent_only_from_the_store():
    senders = files_with(r"client\.(call|gather|scatter|carry|run|run_all)\(|\bScript\(")
    others = {name for name in senders if not name.startswith("service/store/")}
    assert others == {
        "service/features/matchmaking/pools.py",
        "service/features/matchmaking/room_repository.py",
        "service/features/support/block_repository.py",
        "service/features/webhooks/outbox.py",
    }


def test_keys_are_named_in_one_module():
    assert files_with(r"""["']tl:|_in_partition""") == {"service/store/keys.py"}


def test_the_map_of_keys_lists_each_kind():
    kinds = set(re.findall(r'(?:\b(?:of|shared)\(|_in_partition\(.*, )f?"(\w+)', "".join(SOURCES.values())))
    listed = re.findall(
        r"^\| `(\w+)[:`]", (DOCS / "internals/redis-keys.md").read_text(encoding="utf-8"), re.M
    )
    assert set(listed) - {"tl"} == kinds
