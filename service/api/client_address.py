"""Which address a request comes from."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any

_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")
_LONGEST = 64
_MOST_HOPS = 16
_PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_FORWARDED", "HTTP_X_REAL_IP")


def client_address(environ: Mapping[str, Any], proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest hop that is not a trusted proxy. For IPv6 it is the /64, since one home has all of that.

    Each proxy adds its own peer to the end of `X-Forwarded-For`, so what is further left may be made up.
    """
    address = _parsed(environ.get("REMOTE_ADDR", ""))
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").rsplit(",", _MOST_HOPS) if proxies else []
    while address and hops and any(address in network for network in proxies):
        if (earlier := _parsed(hops.pop().strip()[:_LONGEST])) is None:
            break
        address = earlier
    return _name(address)


def is_direct_and_private(environ: Mapping[str, Any]) -> bool:
    """Whether it comes from this machine or a private network, and no proxy says that it passed it on."""
    peer = _parsed(environ.get("REMOTE_ADDR", ""))
    return peer is not None and not peer.is_global and not any(name in environ for name in _PROXY_HEADERS)


@lru_cache(4096)
def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    form = _WITH_PORT.fullmatch(text)
    try:
        address = ip_address((form[1] or form[2] or "") if form else text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(4096)
def _name(address: IPv4Address | IPv6Address | None) -> str:
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")
