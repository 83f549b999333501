"""Whether the Redis that we were given can be trusted to keep what it acknowledges."""

from dataclasses import dataclass
from typing import Any

from service.store.link import Link, checked
from service.store.node import Node

OLDEST_REDIS = 7

_SAFE = {
    "appendonly": ("yes", "a crash loses every move since its last snapshot"),
    "appendfsync": ("always", "a crash can lose the latest moves"),
    "no-appendfsync-on-rewrite": ("no", "a crash during a rewrite can lose the latest moves"),
    "maxmemory-policy": ("noeviction", "it deletes games when its memory is full"),
}


@dataclass(frozen=True)
class Durability:
    warnings: list[str]

    @property
    def durable(self) -> bool:
        return not self.warnings


def durability(link: Link) -> Durability:
    if link.fake:
        checked(link.nodes()[0].send([("PING",)])[0])
        return Durability(["There is no real Redis, so nothing will be kept."])
    return Durability(list(dict.fromkeys(warning for node in link.nodes() for warning in _warnings(node))))


def info(node: Node, section: str) -> dict[str, str]:
    """A section of INFO; empty where that command is forbidden."""
    (reply,) = node.send([("INFO", section)])
    lines = reply.decode(errors="replace").splitlines() if isinstance(reply, bytes) else []
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _warnings(node: Node) -> list[str]:
    pong, reply = node.send([("PING",), ("CONFIG", "GET", *_SAFE)])
    checked(pong)
    if not isinstance(reply, list) or not reply:
        wanted = ", ".join(f"{name} {safe}" for name, (safe, _risk) in _SAFE.items())
        return [f"Redis does not allow CONFIG, so it may lose or evict data. Check that it has {wanted}."]
    words: list[Any] = [word.decode() for word in reply]
    config = dict(zip(words[::2], words[1::2], strict=True))
    return [
        f"Redis has {name} {config[name]}, so {risk}. Set it to {safe}."
        for name, (safe, risk) in _SAFE.items()
        if config.get(name, safe) != safe
    ]
