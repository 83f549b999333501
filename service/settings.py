"""The settings, read from the environment and checked once, at start-up."""

import base64
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Literal, TypeVar
from urllib.parse import urlsplit

from domain.parsing import one_of, quoted, whole_number
from domain.visibility.webhooks import WEBHOOK_TYPES, WebhookType
from service.limits.definitions import LIMITS, Limit

Choice = TypeVar("Choice", bound=str)
MIN_OPERATOR_KEY = 24
MIN_WEBHOOK_SECRET_BYTES = 24
_ROUTES = Path("/proc/net/route")
NAMES = tuple(
    f"TRICKLOG_{name}"
    for name in (
        *("QUEUE_URL", "FAKE_STORE", "MIN_REPLICAS", "OPERATOR_KEY", "SIGNUP", "RATE_LIMITS", "LIMITS"),
        *("READER_KEY", "ANONYMOUS", "OIDC_ISSUER", "OIDC_AUDIENCE", "OIDC_TOKEN_SECONDS", "BACKEND_ISSUER"),
        *("MAX_GAMES", "MAX_STREAMS", "SLOW_CLIENT_SECONDS", "LOG_REQUESTS", "KEEP_DAYS"),
        *("WEBHOOK_URL", "WEBHOOK_SECRET", "WEBHOOK_EVENTS", "WEBHOOK_ALLOW_HTTP", "NUDGE_SECONDS"),
        *("CORS_ORIGINS", "TRUSTED_PROXIES"),
        *("DATABASE_URL", "ARCHIVE_AFTER_SECONDS", "REDIS_CONNECTIONS"),
        *("DRAIN_SECONDS", "KEEP_ALIVE_SECONDS", "ACCEPT_DATA_LOSS"),
    )
)


class SettingsError(Exception):
    """One line that says which setting is wrong and what it should be. It holds no secret."""


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = field(default=None, repr=False)
    queue_url: str | None = field(default=None, repr=False)
    """None where the queue shares the store's Redis."""
    fake_store: bool = False
    min_replicas: int = 0
    accept_data_loss: bool = False
    redis_connections: int = 48
    database_url: str | None = field(default=None, repr=False)
    archive_after_seconds: int = 600
    operator_key: str | None = field(default=None, repr=False)
    reader_key: str | None = field(default=None, repr=False)
    signup_open: bool = True
    anonymous: bool = True
    oidc_issuer: str | None = None
    oidc_audiences: tuple[str, ...] = ()
    oidc_token_seconds: int = 86_400
    """0 is for ever."""
    backend_issuer: str | None = None
    rate_limits: bool = True
    limits: Mapping[str, int] = field(default_factory=dict)
    """Those that differ from their defaults, by name."""
    max_games: int = 250
    max_streams: int = 2000
    slow_client_seconds: int = 30
    keep_alive_seconds: int = 75
    drain_seconds: int = 0
    log_requests: Literal["errors", "all", "off"] = "errors"
    keep_days: int | None = None
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secret: str | None = field(default=None, repr=False)
    """One or more, with spaces between."""
    webhook_events: tuple[WebhookType, ...] = tuple(t for t in WEBHOOK_TYPES if t != "turn.started")
    nudge_seconds: int = 30
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = (ip_network("127.0.0.1"), ip_network("::1"))

    def most(self, limit: Limit) -> int:
        return self.limits.get(limit.name, limit.most)

    @classmethod
    def from_env(cls, environment: Mapping[str, str]) -> "Settings":
        """A setting that is blank counts as not set."""
        env = {name: value.strip() for name, value in environment.items() if value.strip()}
        settings = cls(
            redis_url=env.get("REDIS_URL"),
            queue_url=env.get("TRICKLOG_QUEUE_URL"),
            fake_store=env.get("TRICKLOG_FAKE_STORE") == "1",
            min_replicas=_number(env, "TRICKLOG_MIN_REPLICAS", 0, cls.min_replicas),
            accept_data_loss=_choice(env, "TRICKLOG_ACCEPT_DATA_LOSS", "off", "on") == "on",
            redis_connections=_number(env, "TRICKLOG_REDIS_CONNECTIONS", 1, cls.redis_connections),
            database_url=env.get("TRICKLOG_DATABASE_URL"),
            archive_after_seconds=_number(
                env, "TRICKLOG_ARCHIVE_AFTER_SECONDS", 0, cls.archive_after_seconds
            ),
            operator_key=env.get("TRICKLOG_OPERATOR_KEY"),
            reader_key=env.get("TRICKLOG_READER_KEY"),
            anonymous=_choice(env, "TRICKLOG_ANONYMOUS", "on", "off") == "on",
            oidc_issuer=env.get("TRICKLOG_OIDC_ISSUER"),
            oidc_audiences=tuple(_words(env, "TRICKLOG_OIDC_AUDIENCE")),
            oidc_token_seconds=_number(env, "TRICKLOG_OIDC_TOKEN_SECONDS", 0, cls.oidc_token_seconds, 10**8),
            backend_issuer=env.get("TRICKLOG_BACKEND_ISSUER"),
            signup_open=_choice(env, "TRICKLOG_SIGNUP", "open", "closed") == "open",
            rate_limits=_choice(env, "TRICKLOG_RATE_LIMITS", "on", "off") == "on",
            limits=dict(map(_limit, _items(env, "TRICKLOG_LIMITS"))),
            max_games=_number(env, "TRICKLOG_MAX_GAMES", 1, cls.max_games),
            max_streams=_number(env, "TRICKLOG_MAX_STREAMS", 1, cls.max_streams),
            slow_client_seconds=_number(env, "TRICKLOG_SLOW_CLIENT_SECONDS", 1, cls.slow_client_seconds),
            keep_alive_seconds=_number(env, "TRICKLOG_KEEP_ALIVE_SECONDS", 1, cls.keep_alive_seconds),
            drain_seconds=_number(env, "TRICKLOG_DRAIN_SECONDS", 0, cls.drain_seconds),
            log_requests=_choice(env, "TRICKLOG_LOG_REQUESTS", "errors", "all", "off"),
            keep_days=_number(env, "TRICKLOG_KEEP_DAYS", 1, 0) or None,
            webhook_url=env.get("TRICKLOG_WEBHOOK_URL"),
            webhook_secret=" ".join(_words(env, "TRICKLOG_WEBHOOK_SECRET")) or None,
            webhook_events=_webhook_types(_words(env, "TRICKLOG_WEBHOOK_EVENTS")) or cls.webhook_events,
            nudge_seconds=_number(env, "TRICKLOG_NUDGE_SECONDS", 0, cls.nudge_seconds),
            cors_origins=tuple(map(_origin, _words(env, "TRICKLOG_CORS_ORIGINS"))),
            trusted_proxies=_proxies(_words(env, "TRICKLOG_TRUSTED_PROXIES")),
        )
        _check_keys(settings)
        _check_issuers(settings)
        allow_http = _choice(env, "TRICKLOG_WEBHOOK_ALLOW_HTTP", "off", "on") == "on"
        _check_webhook(settings.webhook_url, settings.webhook_secret, allow_http)
        return settings


def misspelt(environment: Mapping[str, str]) -> Iterator[str]:
    """A warning for each name that is close to a setting's. Others may be some other program's."""
    for name in sorted(environment.keys() - set(NAMES)):
        if name.upper().startswith("TRICKLOG") and (meant := get_close_matches(name.upper(), NAMES, 1, 0.85)):
            yield f"{quoted(name)} is not a setting, and is ignored. Did you mean {meant[0]}?"


@contextmanager
def _reading(prefix: str) -> Iterator[None]:
    """`prefix` names the setting, in front of what its reader expected."""
    try:
        yield
    except ValueError as error:
        raise SettingsError(f"{prefix} {error}") from None


def _number(env: Mapping[str, str], name: str, minimum: int, default: int, most: int = 1_000_000) -> int:
    with _reading(f"{name}:"):
        return whole_number(env[name], minimum, most) if name in env else default


def _choice(env: Mapping[str, str], name: str, default: Choice, *others: Choice) -> Choice:
    with _reading(f"{name}:"):
        return one_of(env.get(name, default), (default, *others))


def _words(env: Mapping[str, str], name: str) -> list[str]:
    return env.get(name, "").replace(",", " ").split()


def _items(env: Mapping[str, str], name: str) -> list[str]:
    return re.sub(r"\s*=\s*", "=", env.get(name, "")).replace(",", " ").split()


def _limit(item: str) -> tuple[str, int]:
    name, _, most = item.partition("=")
    with _reading("TRICKLOG_LIMITS holds name=number items, such as games=100."):
        return one_of(name, LIMITS), whole_number(most, 1, 10**12)


def _webhook_types(words: list[str]) -> tuple[WebhookType, ...]:
    with _reading("TRICKLOG_WEBHOOK_EVENTS:"):
        return tuple(one_of(word, WEBHOOK_TYPES) for word in words)


def _origin(text: str) -> str:
    origin = text.lower().rstrip("/")
    scheme, _, host = origin.partition("://")
    if origin != "*" and not (scheme and host and "/" not in host and "*" not in host):
        raise SettingsError(
            f"TRICKLOG_CORS_ORIGINS: expected * or origins like https://example.com, not {quoted(text)}."
        )
    return origin


def _proxies(words: list[str]) -> tuple[IPv4Network | IPv6Network, ...]:
    if [word.lower() for word in words] == ["none"]:
        return ()
    named = (_gateways() if word.lower() == "gateway" else [_network(word)] for word in words)
    return tuple(network for networks in named for network in networks) if words else Settings.trusted_proxies


def _gateways() -> list[IPv4Network | IPv6Network]:
    """Of Linux's default routes. In a container, that is where its host's connections come from."""
    with suppress(OSError):
        routes = map(str.split, _ROUTES.read_text().splitlines()[1:])
        hops = (int(route[2], 16) for route in routes if route[7] == "00000000")  # The gateway, and the mask.
        return [ip_network(hop.to_bytes(4, sys.byteorder)) for hop in hops]
    return []


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise SettingsError(
            "TRICKLOG_TRUSTED_PROXIES: expected gateway, addresses or ranges such as 10.0.0.0/8, "
            f"or none by itself, not {quoted(text)}."
        ) from None


def _check_keys(settings: Settings) -> None:
    if not (settings.signup_open or settings.operator_key or settings.oidc_issuer):
        raise SettingsError(
            "TRICKLOG_SIGNUP=closed needs TRICKLOG_OPERATOR_KEY or TRICKLOG_OIDC_ISSUER, "
            "or nobody could make a player."
        )
    for name, key in (("OPERATOR", settings.operator_key), ("READER", settings.reader_key)):
        if key is not None and (len(key) < MIN_OPERATOR_KEY or not (key.isascii() and key.isprintable())):
            raise SettingsError(
                f"TRICKLOG_{name}_KEY is too short or not plain ASCII: it needs {MIN_OPERATOR_KEY} "
                "characters or more. Make one with: openssl rand -hex 32"
            )
    if settings.reader_key and settings.reader_key == settings.operator_key:
        raise SettingsError("TRICKLOG_READER_KEY must differ from TRICKLOG_OPERATOR_KEY, or it could write.")


def is_secure_url(url: str) -> bool:
    """Nobody on the network can change what it gives: it is https, or http on this machine."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or parts.scheme not in ("http", "https"):
            return False
        return (
            parts.scheme == "https" or parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback
        )
    except ValueError:
        return False


def _check_issuers(settings: Settings) -> None:
    if bool(settings.oidc_issuer) != bool(settings.oidc_audiences):
        raise SettingsError("TRICKLOG_OIDC_ISSUER and TRICKLOG_OIDC_AUDIENCE must be set together.")
    for name, issuer in (("OIDC", settings.oidc_issuer), ("BACKEND", settings.backend_issuer)):
        if issuer and not is_secure_url(issuer):
            raise SettingsError(
                f"TRICKLOG_{name}_ISSUER: expected your ID tokens' iss, such as https://accounts.google.com. "
                "Only an issuer on this machine may use http://."
            )


def _check_webhook(url: str | None, secret: str | None, allow_http: bool) -> None:
    if url is None and secret is None:
        return
    if url is None or secret is None:
        raise SettingsError("TRICKLOG_WEBHOOK_URL and TRICKLOG_WEBHOOK_SECRET must be set together.")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise SettingsError("TRICKLOG_WEBHOOK_URL: expected a URL that begins with http:// or https://.")
    if not (allow_http or is_secure_url(url)):
        raise SettingsError(
            "TRICKLOG_WEBHOOK_URL: over http://, anyone on the way could read or swallow the messages. "
            "Use https://, or on a network that you trust, set TRICKLOG_WEBHOOK_ALLOW_HTTP=on."
        )
    for each in secret.split():
        _check_webhook_secret(each)


def _check_webhook_secret(secret: str) -> None:
    encoded = secret.removeprefix("whsec_")
    try:
        size = len(base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True))
    except ValueError:
        size = 0
    if encoded == secret or size < MIN_WEBHOOK_SECRET_BYTES:
        raise SettingsError(
            f"TRICKLOG_WEBHOOK_SECRET: expected whsec_ and then {MIN_WEBHOOK_SECRET_BYTES} bytes or more "
            "in base64. Make one with: echo whsec_$(openssl rand -base64 32)"
        )
