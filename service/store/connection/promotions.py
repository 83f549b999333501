"""Behind one address, whether a missing replica has been promoted. The address may be slow to say so."""

from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from service.store.connection.pool import Pool
from service.store.connection.urls import RedisUrl
from service.store.errors import Unavailable

_ANSWER_SECONDS = 0.3
_SILENT_SECONDS = 3
"""A replica speaks to its primary every second."""


class Missing(NamedTuple):
    """What is known of the replicas that a primary lacks."""

    seconds: float
    addresses: set[str]
    """Each as `host:port`, as the primary saw it."""
    history: str | None
    """The primary's replication id, by which it is told from them if it was one of them."""


def replicas_in(info: dict[str, str]) -> set[str]:
    """The addresses of those that the primary hears from, by its INFO."""
    lines = (text for name, text in info.items() if name.removeprefix("slave").isdigit())
    found = (dict(field.partition("=")[::2] for field in line.split(",")) for line in lines)
    return {f"{r.get('ip')}:{r.get('port')}" for r in found if int(r.get("lag", 0)) < _SILENT_SECONDS}


def promoted(url: RedisUrl, missing: Missing) -> str | None:
    """The address of one that is now a primary. One that cannot be reached is taken to be down."""
    limits = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), _ANSWER_SECONDS)
    for address in sorted(missing.addresses):
        host, _, port = address.rpartition(":")
        with suppress(Unavailable), closing(Pool(partial(url.dial, (host, int(port)), **limits))) as replica:
            info = replica.info("replication")
            was_a_replica = info.get("master_replid2", "").strip("0")
            if info.get("role") == "master" and was_a_replica and info["master_replid"] != missing.history:
                return address
    return None
