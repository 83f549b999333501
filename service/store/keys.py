"""The names of keys and channels: `tl:{tag}:kind:id`.

There are 64 partitions, each a Redis Cluster hash tag, and an id begins with its partition. So a game's
log, snapshot, retry records and due entry share a slot, and one script can write them all.
"""

import re
import secrets
from hashlib import sha256
from typing import Literal

# Tag i hashes to slot 256 i + 128, so the partitions spread evenly over any number of nodes.
# fmt: off
TAGS = (
    "ht4", "jwb", "if5", "kec", "hpt", "7pj", "akm", "zc3",
    "lx9", "frw", "mj8", "oin", "dua", "fv7", "mnx", "gd6",
    "he6", "box", "iw7", "c9q", "hav", "bk8", "azo", "cy9",
    "ub3", "fcu", "tp2", "gqt", "ddc", "fg5", "evb", "gu4",
    "jvr", "yw4", "cmk", "xe5", "jr2", "hqd", "aaqr", "ice",
    "fsg", "dp1", "gaf", "eb0", "wu7", "dtq", "vg6", "efp",
    "bnh", "yf6", "c8a", "xt7", "jc0", "qkn", "kq1", "irg",
    "fbe", "da3", "gpd", "es2", "wd5", "des", "o94", "ewr",
)
# fmt: on
PARTITIONS = range(len(TAGS))
SHARED = 0
"""The partition of the few keys that belong to no game or player."""
COPIED = PARTITIONS[::8]
"""Those with a copy of what every start reads, since a node of a cluster may be down."""

DUE_KINDS = ("games", "replays", "results", "archive", "hints")
"""Each job of a feature adds one."""
Topic = Literal["game", "notices", "hint", "turn", "home", "tokens", "replay", "results", "background"]

_PREFIXES = tuple(f"tl:{{{tag}}}:" for tag in TAGS)
_ID = re.compile(r"[0-9a-f]{24}")


def new_id(near: str | None = None) -> str:
    """A fresh unguessable id, in the partition of the id `near` if one is given."""
    fresh = secrets.token_hex(12)
    return fresh if near is None else near[:2] + fresh[2:]


def derived_id(*parts: str) -> str:
    """An id that follows from some text, and does not reveal it."""
    return sha256("\0".join(parts).encode()).hexdigest()[:24]


def is_id(text: str) -> bool:
    """Text from a caller becomes part of a key only if this holds."""
    return _ID.fullmatch(text) is not None


def partition_of(id_: str) -> int:
    return int(id_[:2], 16) % len(TAGS)


def _in_partition(partition: int, name: str) -> str:
    return _PREFIXES[partition] + name


def shared(name: str) -> str:
    return _in_partition(SHARED, name)


def of(kind: str, id_: str) -> str:
    return f"{_PREFIXES[partition_of(id_)]}{kind}:{id_}"


def log(game_id: str) -> str:
    return of("log", game_id)


def staged_log(game_id: str, commit: str) -> str:
    return of(f"staged:{commit}", game_id)


def packed_log(game_id: str) -> str:
    return of("packed", game_id)


def snapshot(game_id: str) -> str:
    return of("snapshot", game_id)


def retry(near: str, retry_id: str) -> str:
    return _in_partition(partition_of(near), f"retry:{retry_id}")


def retries(game_id: str) -> str:
    return of("retries", game_id)


def analysis(game_id: str) -> str:
    return of("analysis", game_id)


def just_archived(near: str) -> str:
    return _in_partition(partition_of(near), "archived")


def database(partition: int) -> str:
    """Each of `COPIED` has one."""
    return _in_partition(partition, "database")


def revision(partition: int) -> str:
    """Each of `COPIED` has one."""
    return _in_partition(partition, "revision")


def feed_position(partition: int) -> str:
    """Like `uptime`, each primary has one."""
    return _in_partition(partition, "feed")


def recording_times(near: str) -> str:
    return _in_partition(partition_of(near), "recorded")


def voids() -> str:
    return shared("voids")


def set_aside() -> str:
    return shared("unrecorded")


def database_failure() -> str:
    return shared("failures:database")


def store_id() -> str:
    return shared("store")


def deletions(near: str) -> str:
    return _in_partition(partition_of(near), "deletions")


def player(player_id: str) -> str:
    return of("player", player_id)


def directory(partition: int) -> tuple[str, str, str]:
    """Its players by when they signed up, by name, and by the end of their ban."""
    return (
        _in_partition(partition, "directory:time"),
        _in_partition(partition, "directory:name"),
        _in_partition(partition, "directory:ban"),
    )


def backfilled() -> str:
    return shared("backfilled")


def external(derived: str) -> str:
    return of("external", derived)


def first_issuer() -> str:
    return shared("issuer")


def former_players(external: str) -> str:
    return of("former", external)


def games_of(player_id: str, shelf: str) -> str:
    return of(f"games:{shelf}", player_id)


def running_games(partition: int) -> str:
    return _in_partition(partition, "games:all")


def replay(replay_id: str) -> str:
    return of("replay", replay_id)


def pending_replays(owner_id: str) -> str:
    return of("replays", owner_id)


def outbox(near: str) -> str:
    return _in_partition(partition_of(near), "outbox")


def due(kind: str, partition: int) -> str:
    """Also the channel that announces an entry which is due soon."""
    return _in_partition(partition, f"due:{kind}")


def fair_queue(name: str, partition: int) -> str:
    """Like `workers`, it moves on to a later partition while the shared one's node is down."""
    return _in_partition(partition, f"fair:{name}")


def fair_rounds(name: str, partition: int) -> str:
    return _in_partition(partition, f"rounds:{name}")


def lock(id_: str) -> str:
    return of("lock", id_)


def failures(id_: str) -> str:
    return of("failures", id_)


def paused(game_id: str) -> str:
    return of("paused", game_id)


def lobby(status: str, variant: str) -> str:
    return shared(f"lobby:{status}:{variant}")


def pending_changes() -> str:
    return shared("exclusions")


def workers(partition: int = SHARED) -> str:
    """It moves on to a later partition while the shared one's node is down."""
    return _in_partition(partition, "workers")


def uptime(partition: int) -> str:
    """Each primary has one, in the first of its partitions."""
    return _in_partition(partition, "uptime")


def replicas(partition: int) -> str:
    """Like `uptime`, each primary has one."""
    return _in_partition(partition, "replicas")


def web() -> str:
    return shared("web")


def present(game_id: str) -> str:
    return of("present", game_id)


def absent(game_id: str) -> str:
    return of("absent", game_id)


def presence_heartbeats(partition: int) -> str:
    """Like `workers`, it moves on to a later partition while the shared one's node is down."""
    return _in_partition(partition, "presence")


def usage(limit: str, who: str) -> str:
    """`who` is a player's id or an address."""
    return of(f"usage:{limit}", derived_id(who))


def metrics(kind: str) -> str:
    return shared(f"figures:{kind}")


def channel(topic: Topic, id_: str) -> str:
    """Where a change is announced. docs/internals/redis-keys.md lists the topics."""
    return f"tl:wake:{topic}:{id_}"


def feed_channel() -> str:
    return channel("results", "all")


def restoring() -> str:
    return shared("restoring")


def of_each_partition() -> list[str]:
    """Names that hold nothing, and serve to find each partition's node."""
    return list(_PREFIXES)


def pattern(kind: str) -> str:
    """What SCAN matches to find every key of a kind."""
    return f"tl:{{*}}:{kind}:*"


def id_in(key: str) -> str:
    return key.rpartition(":")[2]


def kind_of(key: str) -> str:
    """All between the tag and the id, such as `games:running`."""
    return key.split(":", 2)[2].rpartition(":")[0]
