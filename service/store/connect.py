"""From a URL to the store, or to the queue's Redis. Nothing is dialled until it is first used."""

from functools import partial
from typing import Any

import redis
from redis.connection import parse_url

from service.settings import Settings, SettingsError
from service.store.link import Link
from service.store.node import CONNECTION_OPTIONS, Node

_FORMS = "redis://host:6379, rediss://…, unix:///path, redis+sentinel://host:port/name or redis+cluster://host:port"


def store_link(settings: Settings) -> Link:
    options = _options("REDIS_URL", settings.redis_url)
    dial = partial(options.pop("connection_class", redis.Connection), **options)
    return Link(Node(dial), settings.min_replicas, settings.fake_store)


def queue_client(settings: Settings) -> redis.Redis:
    """A client with a pool of its own, since RQ changes the timeouts of the pool that it is given."""
    name = "TRICKLOG_QUEUE_URL" if settings.queue_url else "REDIS_URL"
    options = _options(name, settings.queue_url or settings.redis_url)
    return redis.Redis(connection_pool=redis.ConnectionPool(**options))


def _options(setting: str, url: str | None) -> dict[str, Any]:
    try:
        options: dict[str, Any] = CONNECTION_OPTIONS | parse_url(url or "")  # type: ignore[no-untyped-call]
        options.pop("decode_responses", None)
        redis.ConnectionPool(**options).make_connection()
    except (ValueError, TypeError, redis.RedisError):
        raise SettingsError(f"{setting} is not a Redis URL. Expected {_FORMS}.") from None
    return options
