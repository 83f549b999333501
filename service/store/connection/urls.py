"""Redis URLs: `scheme://[user:password@]host:port[/db][?options]`. Sentinel and Cluster take many hosts."""

import math
import os
import re
import ssl
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import parse_qs, unquote, urlsplit

import redis
from redis.connection import AbstractConnection, parse_url

from service.settings import SettingsError
from service.store.connection.pool import CONNECTION_OPTIONS

Address = tuple[str, int]
Kind = Literal["single", "sentinel", "cluster"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("redis", "rediss", "unix"), "single"),
    **dict.fromkeys(("redis+sentinel", "rediss+sentinel"), "sentinel"),
    **dict.fromkeys(("redis+cluster", "rediss+cluster"), "cluster"),
}
_FORMS = (
    "redis://host:6379, redis+sentinel://host:port,host:port/name or redis+cluster://host:port,host:port "
    "(each with rediss for TLS), or unix:///path"
)
_ENCODE = "If its password has any of / ? # @ [ ] %, write them as %2F %3F %23 %40 %5B %5D %25."

_TLS_FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_POSITIVE = ("socket_timeout", "socket_connect_timeout", "socket_read_size")
_USED = {
    *("db", "username", "password", "client_name", "host", "port", "path", "socket_keepalive", *_POSITIVE),
    *("ssl_cert_reqs", "ssl_check_hostname", "ssl_ca_data", "ssl_password", "ssl_ciphers", *_TLS_FILES),
    *("ssl_min_version", "ssl_include_verify_flags", "ssl_exclude_verify_flags"),
    *("ssl_validate_ocsp", "ssl_validate_ocsp_stapled", "ssl_ocsp_expected_cert"),
}
# A URL is often shared with other programs. Pooling, retrying and the form of replies are tricklog's own.
_IGNORED = {
    *("max_connections", "timeout", "retry_on_timeout", "retry_on_error", "health_check_interval"),
    *("protocol", "legacy_responses", "decode_responses", "encoding", "encoding_errors"),
    *("lib_name", "lib_version"),
}
_AN_OPTION = re.compile(rf"[?&](?:{'|'.join(_USED | _IGNORED)})=")


class _Wrong(Exception):
    """What is wrong with a URL, in words that hold none of its secrets."""


@dataclass(frozen=True)
class RedisUrl:
    kind: Kind
    place: str
    """The URL without its login and options, which is safe to print."""
    addresses: tuple[Address, ...]
    """Of the Sentinels, or of some of a cluster's nodes."""
    name: str
    """Of the primary that the Sentinels watch."""
    options: dict[str, Any] = field(repr=False)
    """For redis-py's connections, with their `connection_class`."""
    ignored: tuple[str, ...]

    def dial(self, address: Address | None = None, **overrides: Any) -> AbstractConnection:
        where = {"host": address[0], "port": address[1]} if address else {}
        options: dict[str, Any] = CONNECTION_OPTIONS | self.options | where | overrides
        if address and options.pop("path", None):  # Another server than the one at the URL's Unix socket.
            options["connection_class"] = redis.Connection
        connection: AbstractConnection = options.pop("connection_class")(**options)
        return connection


def read_url(setting: str, url: str | None) -> RedisUrl:
    try:
        return _read(url or "")
    except _Wrong as wrong:
        raise SettingsError(f"{setting} {wrong}") from None
    except (ValueError, TypeError, redis.RedisError):  # Their messages may hold the password.
        hint = f" {_ENCODE}" if "@" in (url or "") else ""
        raise SettingsError(f"{setting} is not a Redis URL. Expected {_FORMS}.{hint}") from None


def without_secrets(url: str) -> str:
    """Raises `SettingsError` for a URL that cannot be read, since any part of that could be its password."""
    return read_url("REDIS_URL", url).place


def _read(url: str) -> RedisUrl:
    scheme, _, rest = url.partition("://")
    if (kind := _KINDS.get(scheme := scheme.lower())) is None:
        raise _Wrong(f"is not a Redis URL. Expected {_FORMS}.")
    login, where, query = _split(rest, scheme, kind)
    given = {name: values[0] for name, values in parse_qs(query).items()}
    _check_names(given, scheme)
    used = "&".join(part for part in query.split("&") if unquote(part.partition("=")[0]) in _USED)
    addresses, name = _servers(where, scheme, kind)
    try:
        parse_url(f"redis://?{used}")  # type: ignore[no-untyped-call]
    except ValueError as error:
        named = re.search(r"'(\w+)'", str(error))
        raise _wrong_value(named[1] if named and named[1] in given else "an option") from None
    single = f"{scheme.partition('+')[0]}://{where if kind == 'single' else ''}?{used}"
    options = {"connection_class": redis.Connection} | parse_url(single)  # type: ignore[no-untyped-call]
    user, _, password = login.partition(":")
    options |= {name: unquote(text) for name, text in (("username", user), ("password", password)) if text}
    _check_values(options, kind)
    found = RedisUrl(
        kind, f"{scheme}://{where}", addresses, name, options, tuple(sorted(given.keys() & _IGNORED))
    )
    for host in (options.get("host", ""), *(host for host, _ in addresses)):
        host.encode("idna")  # As the socket will.
    found.dial()
    return found


def _split(rest: str, scheme: str, kind: Kind) -> tuple[str, str, str]:
    """The login, the hosts with the path, and the query."""
    if kind == "single":
        authority = re.split(r"[/?#]", rest, maxsplit=1)[0]
        login, at, _ = authority.rpartition("@")
        tail = rest[len(login + at) :]
        # An @ further on is in a socket's path or an option's value. Otherwise the login has been cut short.
        in_path = scheme == "unix" and tail.startswith("/")
        if "@" in _AN_OPTION.split(tail, maxsplit=1)[0] and not in_path:
            raise _Wrong(f"has a password that is not encoded. {_ENCODE}")
        tail = tail.partition("#")[0]
    else:
        login, _, tail = rest.rpartition("@")
        if _AN_OPTION.search(login) or "#" in tail:
            raise _Wrong(f"has an @ or # that is not encoded. {_ENCODE}")
    where, _, query = tail.partition("?")
    return login, where, query


def _servers(where: str, scheme: str, kind: Kind) -> tuple[tuple[Address, ...], str]:
    if kind == "single":
        # redis-py would pass over it, and use database 0.
        if scheme != "unix" and not re.fullmatch(r"\d*/*", unquote(where.partition("/")[2])):
            raise _Wrong("should end with a database's number, such as /1, or have no path for database 0.")
        return (), ""
    hosts, _, name = where.partition("/")
    name, sentinel = unquote(name.rstrip("/")), kind == "sentinel"
    parts = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    named = bool(name) if sentinel else name in ("", "0")
    if not named or any(not part.hostname or part.port == 0 for part in parts):
        raise _Wrong(
            f"should be {scheme}://[user:password@]host:port,host:port{'/name' if sentinel else ''}."
        )
    return tuple((str(part.hostname), part.port or (26379 if sentinel else 6379)) for part in parts), name


def _check_names(given: dict[str, str], scheme: str) -> None:
    for name in given:
        if name == "ssl" or (name in _USED and name.startswith("ssl_") and not scheme.startswith("rediss")):
            raise _Wrong(f"has the option {name}. For TLS, begin it with rediss, and leave out ssl=.")
        if name not in _USED | _IGNORED:
            # After a password in the query, it may be the rest of that password.
            sayable = re.fullmatch(r"\w{1,40}", name) and not any("password" in other for other in given)
            which = f"the option {name}, which" if sayable else "an option that"
            raise _Wrong(f"has {which} tricklog does not know. Take it out.")


def _check_values(options: dict[str, Any], kind: Kind) -> None:
    """These would otherwise fail only when a connection is made, and without saying why."""
    for name in _POSITIVE:
        if not 0 < options.get(name, 1) < math.inf:
            raise _wrong_value(name)
    if options.get("db", 0) < 0 or (kind == "cluster" and options.get("db")):
        raise _wrong_value("db")
    if options.get("ssl_min_version", ssl.TLSVersion.TLSv1_2) not in list(ssl.TLSVersion):
        raise _wrong_value("ssl_min_version")
    if "ssl_cert_reqs" in options:
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")  # As Celery has it.
        if options["ssl_cert_reqs"] not in ("none", "optional", "required"):
            raise _Wrong("has a wrong value for ssl_cert_reqs. Expected none, optional or required.")
    for name in _TLS_FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise _Wrong(f"has an {name} that is not there, or that this user cannot read.")


def _wrong_value(name: str) -> _Wrong:
    return _Wrong(f"has a wrong value for {name}.")
