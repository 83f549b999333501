"""The settings, read from the environment and checked once, at start-up."""

import base64
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import Literal, TypeVar
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from domain.parsing import one_of, quoted, whole_number
from domain.visibility.webhooks import WEBHOOK_TYPES, WebhookType
from service.limits.definitions import LIMITS, Limit

Value = TypeVar("Value")
Network = IPv4Network | IPv6Network
MIN_OPERATOR_KEY = 24
MIN_WEBHOOK_SECRET_BYTES = 24
_MOST = 1_000_000
_ROUTES = Path("/proc/net/route")


class SettingsError(Exception):
    """One line that says which setting is wrong and what it should be. It holds no secret."""


def _setting(default: Value, read: Callable[[str], Value], name: str = "", secret: bool = False) -> Value:
    """`read` raises ValueError. Unless it has a `name`, the variable is TRICKLOG_ and the field's name."""
    return field(default=default, repr=not secret, metadata={"read": read, "name": name})


def _number(default: int, least: int, most: int = _MOST) -> int:
    return _setting(default, lambda text: whole_number(text, least, most))


def _switch(default: bool, on: str = "on", off: str = "off", name: str = "") -> bool:
    return _setting(default, lambda text: one_of(text, (on, off)) == on, name)


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _key(text: str) -> str:
    if len(text) < MIN_OPERATOR_KEY or not (text.isascii() and text.isprintable()):
        raise ValueError(
            f"It is too short or not plain ASCII: it needs {MIN_OPERATOR_KEY} characters or more. "
            "Make one with: openssl rand -hex 32"
        )
    return text


def _issuer(text: str) -> str:
    if not is_secure_url(text):
        raise ValueError(
            "Expected your ID tokens' iss, such as https://accounts.google.com. "
            "Only an issuer on this machine may use http://."
        )
    return text


def _limits(text: str) -> dict[str, int]:
    items = [item.partition("=") for item in _words(re.sub(r"\s*=\s*", "=", text))]
    try:
        return {one_of(name, LIMITS): whole_number(most, 1, 10**12) for name, _, most in items}
    except ValueError as error:
        raise ValueError(f"It holds name=number items, such as games=100. {error}") from None


def _webhook_url(text: str) -> str:
    if not _host_in(text):
        raise ValueError("Expected a URL that begins with http:// or https://.")
    return text


def _webhook_secret(text: str) -> str:
    with suppress(ValueError):
        encoded = text.removeprefix("whsec_")
        decoded = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        if encoded != text and len(decoded) >= MIN_WEBHOOK_SECRET_BYTES:
            return text
    raise ValueError(
        f"Expected whsec_ and then {MIN_WEBHOOK_SECRET_BYTES} bytes or more in base64. "
        "Make one with: echo whsec_$(openssl rand -base64 32)"
    )


def _time_zone(text: str) -> str:
    # `localtime` is whatever each machine is set to.
    names = {name.lower(): name for name in available_timezones() - {"localtime"}}
    if (typed := text.lower().replace(" ", "_")) in names:
        return names[typed]
    raise ValueError(f"Expected an IANA time zone, such as Europe/London or UTC, not {quoted(text)}.")


def _origin(text: str) -> str:
    origin = text.lower().rstrip("/")
    if not re.fullmatch(r"\*|[^/]+://[^/*]+", origin):
        raise ValueError(f"Expected * or origins like https://example.com, not {quoted(text)}.")
    return origin


def _proxies(text: str) -> tuple[Network, ...]:
    words = _words(text.lower()) or ("127.0.0.1", "::1")
    return () if words == ("none",) else tuple(network for word in words for network in _networks(word))


def _networks(word: str) -> tuple[Network, ...]:
    """`gateway` is that of each of Linux's default routes, from which a container's host connects."""
    if word == "gateway":
        with suppress(OSError):
            routes = map(str.split, _ROUTES.read_text().splitlines()[1:])
            hops = (int(route[2], 16) for route in routes if route[7] == "00000000")  # Gateway, and mask.
            return tuple(ip_network(hop.to_bytes(4, sys.byteorder)) for hop in hops)
        return ()
    with suppress(ValueError):
        return (ip_network(word, strict=False),)
    raise ValueError(
        f"Expected gateway, addresses or ranges such as 10.0.0.0/8, or none by itself, not {quoted(word)}."
    )


@dataclass(frozen=True)
class Settings:
    redis_url: str | None = _setting(None, str, "REDIS_URL", secret=True)
    queue_url: str | None = _setting(None, str, secret=True)
    """None where the queue shares the store's Redis."""
    fake_store: bool = _setting(False, lambda text: text == "1")
    min_replicas: int = _number(0, least=0)
    accept_data_loss: bool = _switch(False)
    redis_connections: int = _number(48, least=1)
    database_url: str | None = _setting(None, str, secret=True)
    archive_after_seconds: int = _number(600, least=0)
    operator_key: str | None = _setting(None, _key, secret=True)
    reader_key: str | None = _setting(None, _key, secret=True)
    signup_open: bool = _switch(True, "open", "closed", "TRICKLOG_SIGNUP")
    anonymous: bool = _switch(True)
    oidc_issuer: str | None = _setting(None, _issuer)
    oidc_audiences: tuple[str, ...] = _setting((), _words, "TRICKLOG_OIDC_AUDIENCE")
    oidc_token_seconds: int = _number(86_400, least=0, most=10**8)
    """0 is for ever."""
    backend_issuer: str | None = _setting(None, _issuer)
    rate_limits: bool = _switch(True)
    limits: Mapping[str, int] = field(default_factory=dict, metadata={"read": _limits})
    """Those that differ from their defaults, by name."""
    max_games: int = _number(250, least=1)
    max_streams: int = _number(2000, least=1)
    slow_client_seconds: int = _number(30, least=1)
    keep_alive_seconds: int = _number(75, least=1)
    drain_seconds: int = _number(0, least=0)
    log_requests: Literal["errors", "all", "off"] = _setting(
        "errors", lambda text: one_of(text, ("errors", "all", "off"))
    )
    keep_days: int | None = _setting(None, lambda text: whole_number(text, 1, _MOST))
    time_zone: str = _setting("UTC", _time_zone)
    webhook_url: str | None = _setting(None, _webhook_url, secret=True)
    webhook_secret: str | None = _setting(
        None, lambda text: " ".join(map(_webhook_secret, _words(text))) or None, secret=True
    )
    """One or more, with spaces between."""
    webhook_events: tuple[WebhookType, ...] = _setting(
        tuple(each for each in WEBHOOK_TYPES if each != "turn.started"),
        lambda text: tuple(one_of(word, WEBHOOK_TYPES) for word in _words(text)) or Settings.webhook_events,
    )
    webhook_allow_http: bool = _switch(False)
    nudge_seconds: int = _number(30, least=0)
    cors_origins: tuple[str, ...] = _setting((), lambda text: tuple(map(_origin, _words(text))))
    trusted_proxies: tuple[Network, ...] = _setting(_proxies(""), _proxies)

    def most(self, limit: Limit) -> int:
        return self.limits.get(limit.name, limit.most)

    @classmethod
    def from_env(cls, environment: Mapping[str, str]) -> "Settings":
        """A setting that is blank counts as not set."""
        given = {}
        for name, declared in NAMES.items():
            try:
                if text := environment.get(name, "").strip():
                    given[declared.name] = declared.metadata["read"](text)
            except ValueError as error:
                raise SettingsError(f"{name}: {error}") from None
        settings = cls(**given)
        settings._check_together()
        return settings

    def _check_together(self) -> None:
        if not (self.signup_open or self.operator_key or self.oidc_issuer):
            raise SettingsError(
                "TRICKLOG_SIGNUP=closed needs TRICKLOG_OPERATOR_KEY or TRICKLOG_OIDC_ISSUER, "
                "or nobody could make a player."
            )
        if self.reader_key and self.reader_key == self.operator_key:
            raise SettingsError(
                "TRICKLOG_READER_KEY must differ from TRICKLOG_OPERATOR_KEY, or it could write."
            )
        if bool(self.oidc_issuer) != bool(self.oidc_audiences):
            raise SettingsError("TRICKLOG_OIDC_ISSUER and TRICKLOG_OIDC_AUDIENCE must be set together.")
        if bool(self.webhook_url) != bool(self.webhook_secret):
            raise SettingsError("TRICKLOG_WEBHOOK_URL and TRICKLOG_WEBHOOK_SECRET must be set together.")
        if self.webhook_url and not (self.webhook_allow_http or is_secure_url(self.webhook_url)):
            raise SettingsError(
                "TRICKLOG_WEBHOOK_URL: over http://, anyone on the way could read or swallow the messages. "
                "Use https://, or on a network that you trust, set TRICKLOG_WEBHOOK_ALLOW_HTTP=on."
            )


NAMES = {each.metadata.get("name") or f"TRICKLOG_{each.name.upper()}": each for each in fields(Settings)}
"""Each variable, and its field."""


def misspelt(environment: Mapping[str, str]) -> Iterator[str]:
    """A warning for each name that is close to a setting's. Others may be some other program's."""
    for name in sorted(environment.keys() - NAMES.keys()):
        if name.upper().startswith("TRICKLOG") and (meant := get_close_matches(name.upper(), NAMES, 1, 0.85)):
            yield f"{quoted(name)} is not a setting, and is ignored. Did you mean {meant[0]}?"


def is_secure_url(url: str) -> bool:
    """Nobody on the network can change what it gives: it is https, or http on this machine."""
    with suppress(ValueError):
        if host := _host_in(url):
            return urlsplit(url).scheme == "https" or host == "localhost" or ip_address(host).is_loopback
    return False


def _host_in(url: str) -> str | None:
    """None unless it is an http or https URL."""
    with suppress(ValueError):
        if (parts := urlsplit(url)).scheme in ("http", "https") and parts.port != 0:
            return parts.hostname
    return None
