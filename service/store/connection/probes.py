"""Proofs that the store and the queue can be used, which a PING is not. None of them writes anything."""

import re
from functools import cache
from typing import Any

import redis

from service.store import keys
from service.store.connection.client import RedisClient, checked
from service.store.connection.failures import NO_ANSWER, unavailable
from service.store.connection.scripts import Script, script_names, source_of
from service.store.errors import Unavailable

_PROBE = Script("connection/probe")

# Those that scripts send are read from the scripts. Nothing needs CONFIG or INFO.
_SENT_DIRECTLY = (
    *("DEL", "EXISTS", "GET", "HGET", "HGETALL", "HMGET", "HSETNX", "SET", "SREM", "TIME", "UNLINK"),
    *("XRANGE", "XREVRANGE", "ZADD", "ZCOUNT", "ZRANGE", "ZRANGEBYSCORE", "ZREM", "ZREVRANGEBYLEX", "ZSCORE"),
    *("HEXISTS", "HLEN", "HSCAN", "MGET", "WAIT", "ZUNIONSTORE"),
)
_SENT_BY_RQ = (
    *("BLPOP", "DEL", "EXEC", "EXISTS", "EXPIRE", "GET", "HGET", "HGETALL", "HINCRBY", "HINCRBYFLOAT"),
    *("HMGET", "HSET", "LLEN", "LRANGE", "LREM", "MULTI", "PERSIST", "RPUSH", "SADD", "SET", "SREM", "WATCH"),
    *("ZADD", "ZRANGEBYSCORE", "ZREM"),
)
# They fall in different slots, as the keys of one of RQ's transactions do.
_KEYS_OF_RQ = ("rq:queues", "rq:queue:tricklog.turns", "rq:workers", "rq:job:probe", "rq:worker:probe")


def check_writable(client: RedisClient) -> None:
    """Raises `Unavailable`, with the cause, unless some primary would take a move now."""
    failure = Unavailable(NO_ANSWER)
    for key in client.one_for_each_primary(keys.of_each_partition()):
        try:
            return check_primary(client, key)
        except Unavailable as error:
            failure = error
    raise failure


def check_primary(client: RedisClient, key: str) -> None:
    _refuse(client.run(_PROBE, [key], _store_commands()))
    client.replicas_to_wait_for(key)


def check_channels(client: RedisClient) -> None:
    """Raises `Unavailable` unless wake-ups can be sent and heard."""
    channels = [keys.channel("game", "probe"), keys.due("games", keys.SHARED)]
    connection: Any = client.node_for(client.first_answering(keys.of_each_partition())).dial()
    try:
        for channel in channels:
            for command in (("PUBLISH", channel, ""), ("SUBSCRIBE", channel), ("UNSUBSCRIBE", channel)):
                connection.send_command(*command)
                connection.read_response()
    except (redis.RedisError, OSError) as error:
        raise unavailable(error) from error
    finally:
        connection.disconnect()


def check_queue(queue: redis.Redis, fake: bool = False) -> None:
    """Raises `Unavailable`, with the cause, unless RQ could queue and run a job now. One round trip."""
    text = _PROBE.forms[fake][0]
    try:
        denied = queue.execute_command("EVAL", text, len(_KEYS_OF_RQ), *_KEYS_OF_RQ, *_SENT_BY_RQ)  # type: ignore[no-untyped-call]
    except (redis.RedisError, OSError) as error:
        raise unavailable(error) from error
    _refuse(denied)


@cache
def _store_commands() -> list[str]:
    scripted = re.findall(r"redis\.call\('(\w+)'", "".join(map(source_of, script_names())))
    return sorted({*scripted, *_SENT_DIRECTLY})


def _refuse(denied: list[bytes]) -> None:
    if denied:
        words = f"this user has no permissions to run {b', '.join(denied).decode().lower()}"
        checked(redis.exceptions.NoPermissionError(words, status_code="NOPERM"))
