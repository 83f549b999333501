"""What is checked of Redis at start-up, so that a wrong set-up stops the start with one line."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from service.settings import Settings, SettingsError
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.cluster import ClusterClient
from service.store.connection.connect import NEEDS_QUEUE, queue_client, queue_setting, queue_url, store_client
from service.store.connection.durability import Durability, durability
from service.store.connection.failures import code_of, words_of
from service.store.connection.probes import check_channels, check_primary, check_queue
from service.store.connection.urls import read_url
from service.store.errors import Unavailable
from service.store.revision import refuse_newer

ACL = (
    "~tl:* ~rq:* &tl:* +@read +@write +@scripting +@transaction +@pubsub +@connection -@dangerous "
    "+time +info +config|get"
)
CLUSTER_ACL = "+cluster|info +cluster|slots +cluster|nodes"
OLDEST_REDIS = 7
CONNECTIONS_OF_A_WORKER = 43
"""Its three lanes together, the queue's included, at most."""

_LOGIN = "Check the user and password in the URL, and write any of / ? # @ % in them as %2F %3F %23 %40 %25."
_ADVICE = {
    "NOPERM": f"Give its user these rules: {ACL}",
    "NOAUTH": _LOGIN,
    "WRONGPASS": _LOGIN,
    "READONLY": "Give the address of its primary.",
    "MISCONF": "Make room on its disk, or mend what its own log names.",
    "MAXCLIENTS": "Raise its maxclients.",
    "CROSSSLOT": NEEDS_QUEUE,
    "MOVED": "It is a cluster: begin the URL with redis+cluster:// or rediss+cluster://, "
    "and set TRICKLOG_QUEUE_URL to a plain or Sentinel Redis.",
}
# Where there is no code, or it does not say enough.
_ADVICE_BY_WORDS = {
    "the 'cluster|": f"Give its user these rules too: {CLUSTER_ACL}",
    "cluster support disabled": "It is not a cluster: begin the URL with redis:// or rediss://.",
    "unknown command 'SENTINEL'": "It is not a Sentinel: give the Sentinels' addresses, or use redis://.",
    "No such master": "End the URL with the name that the Sentinels monitor.",
    "CERTIFICATE_VERIFY_FAILED": "Give its authority's file with ?ssl_ca_certs=, or use ?ssl_cert_reqs=none.",
    "certificate required": "Give a client certificate with ?ssl_certfile= and &ssl_keyfile=.",
    "DB index is out of range": "End the URL with a lower number, or raise `databases` in Redis.",
    "Timeout connecting": "Check its address, and begin the URL with rediss only if it speaks TLS.",
    "reset by peer": "If it speaks TLS, begin the URL with rediss.",
    "closed by server": "If it speaks TLS, begin the URL with rediss.",
}


def check_store(settings: Settings, serving: bool = True, working: bool = True) -> Durability:
    """How safe the store is. Raises `SettingsError` if it cannot be used.

    Only `serving` needs writes, channels and safe settings, since a backup can be taken from a replica, or
    be a rescue. Only a server that is also `working` needs the queue.
    """
    with closing(store_client(settings)) as client, closing(queue_client(settings)) as queue:
        with _explained("REDIS_URL"):
            refuse_newer(client)
            found = durability(client)
            if not client.fake:
                _check_version(client)
                if not isinstance(client, ClusterClient):  # If Redis is one after all, it says MOVED.
                    client.gather([("EXISTS", key) for key in keys.of_each_partition()])
            found.advice += [*_ignored_options(settings), *_too_few_clients(client, settings)]
            if serving:
                for key in client.one_for_each_primary(keys.of_each_partition()):
                    with _passing():
                        check_primary(client, key)
                with _passing():  # Redis 8 takes no subscription while it is full.
                    check_channels(client)
        if serving and working:
            with _explained(queue_setting(settings)), _passing():
                check_queue(queue, client.fake)
    if serving and found.losses and not settings.accept_data_loss:
        losses = " ".join(dict.fromkeys(found.losses))
        raise SettingsError(f"{losses} To start all the same, set TRICKLOG_ACCEPT_DATA_LOSS=on.")
    return found


@contextmanager
def _explained(setting: str) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        cause = error.__cause__ or error
        words = words_of(cause).rstrip(".")
        by_words = (advice for sign, advice in _ADVICE_BY_WORDS.items() if sign in words)
        advice = next(by_words, _ADVICE.get(code_of(cause), ""))
        raise SettingsError(f"Cannot use the Redis at {setting}: {words}. {advice}".strip()) from None


@contextmanager
def _passing() -> Iterator[None]:
    """A store that is full, or short of replicas, is set up rightly. It serves reads until that passes."""
    try:
        yield
    except Unavailable as error:
        if error.__cause__ and code_of(error.__cause__) not in ("OOM", "NOREPLICAS"):
            raise


def _check_version(client: RedisClient) -> None:
    for version in _reported(client, "server", "redis_version"):
        if int(version.partition(".")[0]) < OLDEST_REDIS:
            raise SettingsError(f"REDIS_URL is Redis {version}, and tricklog needs {OLDEST_REDIS} or newer.")


def _ignored_options(settings: Settings) -> Iterator[str]:
    urls = {
        "REDIS_URL": read_url("REDIS_URL", settings.redis_url),
        queue_setting(settings): queue_url(settings),
    }
    for setting, url in urls.items():
        for name in url.ignored:
            instead = " Set TRICKLOG_REDIS_CONNECTIONS instead." if name == "max_connections" else ""
            yield f"The option {name} in {setting} is ignored.{instead}"


def _too_few_clients(client: RedisClient, settings: Settings) -> Iterator[str]:
    needed = settings.redis_connections + 2 + CONNECTIONS_OF_A_WORKER
    limits = list(map(int, _reported(client, "clients", "maxclients")))
    if limits and min(limits) < needed:
        yield (
            f"Redis has maxclients {min(limits)}, but one web process and one worker can use {needed} "
            "connections, so play may be slow. Raise maxclients, or lower TRICKLOG_REDIS_CONNECTIONS."
        )


def _reported(client: RedisClient, section: str, name: str) -> list[str]:
    """One field of INFO, from each primary that will say."""
    found = []
    for node in client.answering():
        with suppress(Unavailable, KeyError):
            found.append(node.info(section)[name])
    return found
