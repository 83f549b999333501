"""From the settings to the store, or to the queue's Redis. Nothing is dialled until it is first used."""

from typing import assert_never

import redis

from service.settings import Settings, SettingsError
from service.store.connection.client import RedisClient
from service.store.connection.cluster import ClusterClient
from service.store.connection.pool import Pool
from service.store.connection.queue_pool import QueuePool
from service.store.connection.sentinel import SentinelClient
from service.store.connection.urls import RedisUrl, read_url

NEEDS_QUEUE = (
    "The job queue cannot be on a Redis Cluster. Set TRICKLOG_QUEUE_URL to a plain or Sentinel Redis."
)


def store_client(settings: Settings) -> RedisClient:
    url, size = read_url("REDIS_URL", settings.redis_url), settings.redis_connections
    match url.kind:
        case "single":
            return RedisClient(Pool(url.dial, size), settings.min_replicas, settings.fake_store, url)
        case "sentinel":
            return SentinelClient(url, settings.min_replicas, size)
        case "cluster":
            if not settings.queue_url:
                raise SettingsError(NEEDS_QUEUE)
            return ClusterClient(url, settings.min_replicas, size)
        case _:
            assert_never(url.kind)


def queue_client(settings: Settings) -> redis.Redis:
    """A client with a pool of its own, since RQ changes the timeouts of the pool that it is given."""
    url = queue_url(settings)
    if url.kind == "cluster":
        raise SettingsError(NEEDS_QUEUE)
    return redis.Redis.from_pool(QueuePool(url))


def queue_setting(settings: Settings) -> str:
    return "TRICKLOG_QUEUE_URL" if settings.queue_url else "REDIS_URL"


def queue_url(settings: Settings) -> RedisUrl:
    return read_url(queue_setting(settings), settings.queue_url or settings.redis_url)
