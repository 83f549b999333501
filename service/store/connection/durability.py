"""Whether the Redis that we were given can be trusted to keep what it acknowledges."""

from dataclasses import dataclass, field

from service.store.connection.client import RedisClient, checked
from service.store.connection.failures import NO_ANSWER, code_of
from service.store.connection.pool import Pool
from service.store.connection.replies import info_fields, pairs
from service.store.errors import Unavailable

_ON_DISK = {"appendonly": "yes", "appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
_UNREAD = (
    "Redis does not allow CONFIG, so it may lose or evict data. "
    "Check that it has maxmemory-policy noeviction, and a replica or appendonly yes and appendfsync always."
)


@dataclass
class Durability:
    losses: list[str] = field(default_factory=list)
    """Settings with which it is seen that moves will be lost."""
    risks: list[str] = field(default_factory=list)
    """What cannot be seen, or may pass."""
    advice: list[str] = field(default_factory=list)
    """What should be changed, though no crash or failover loses a move by it alone."""
    replicated: bool = False
    """Whether a move is answered only once a replica has it."""

    @property
    def durable(self) -> bool:
        return not (self.losses or self.risks)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys([*self.losses, *self.risks, *self.advice]))


def durability(client: RedisClient) -> Durability:
    if client.fake:
        checked(client.nodes()[0].send([("PING",)])[0])
        return Durability(risks=["Nothing will be kept when this server stops."])
    # One dead node of a cluster must not make every web process unready.
    found, heard, failure = Durability(replicated=True), 0, Unavailable(NO_ANSWER)
    for node in client.answering() or client.nodes()[:1]:  # With none, one is asked for the cause.
        try:
            _examine(client, node, found)
            heard += 1
        except Unavailable as error:
            failure = error
    if not heard:
        raise failure
    if silent := max(len(client.nodes()) - heard, 0):
        found.risks.append(f"No answer from {silent} of the cluster's primaries. Their games are waiting.")
    return found


def _examine(client: RedisClient, node: Pool, found: Durability) -> None:
    questions = [
        ("PING",),
        ("CONFIG", "GET", "maxmemory-policy", *_ON_DISK),
        ("INFO", "memory", "replication"),
    ]
    pong, reply, info = node.send(questions)
    if code_of(pong) != "MISCONF":  # A Redis that cannot write to its disk can still be backed up.
        checked(pong)
    config = {
        name.decode(): value.decode() for name, value in pairs(reply if isinstance(reply, list) else [])
    }
    fields = info_fields(info)
    if fields.get("role") == "slave":
        found.risks.append("This Redis is a replica, so it refuses every move. Use its primary.")
        return
    known, confirming, _ = client.replicas(node).count()
    found.replicated &= confirming > 0
    if (policy := config.get("maxmemory-policy", fields.get("maxmemory_policy"))) not in (None, "noeviction"):
        found.losses.append(
            f"Redis has maxmemory-policy {policy}, so it deletes data when it is full. Set it to noeviction."
        )
    unsafe = [name for name, safe in _ON_DISK.items() if config.get(name, safe) != safe]
    if unsafe and not (known or client.min_replicas):
        has, needs = (" and ".join(f"{name} {of[name]}" for name in unsafe) for of in (config, _ON_DISK))
        found.losses.append(
            f"Redis has {has}, and no replica, so a crash loses moves. Give it {needs}, or a replica."
        )
    elif unsafe:
        found.advice.append(
            "Redis does not sync its disk, so after a crash it must not be started again as the primary: "
            "its replicas would copy what it has lost. Give it appendonly yes and appendfsync always."
        )
    if not config and not (policy and known):
        found.risks.append(_UNREAD)
    if confirming < client.min_replicas:
        found.risks.append(
            f"TRICKLOG_MIN_REPLICAS is {client.min_replicas}, but Redis has {confirming}, so moves get 503."
        )
    elif confirming < known:
        found.risks.append(f"Only {confirming} of Redis's {known} replicas confirm writes.")
