"""The way to the webhook receiver: the proxy and the certificates that the environment names for it.

httpx would read the variables itself, but fails on any one that it cannot take, such as an IPv6 range in
NO_PROXY, even if it has no bearing on the receiver. Only what does bear on it is looked at here.
"""

import os
import ssl
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies

import httpx

from service.settings import SettingsError


def transport_to(receiver: str) -> httpx.AsyncHTTPTransport:
    """Raises SettingsError, which quotes no URL, if nothing could ever be sent."""
    try:
        url = httpx.URL(receiver)
        variable, address = _proxy_for(url)
    except (httpx.InvalidURL, UnicodeError):
        raise SettingsError("TRICKLOG_WEBHOOK_URL: this is not a valid URL.") from None
    proxy = _parse_proxy(variable, address) if address else None
    secure = url.scheme == "https" or (proxy and proxy.url.scheme == "https")
    trusted = _certificates() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.AsyncHTTPTransport(verify=trusted, proxy=proxy)
    except ImportError:
        raise SettingsError(
            f"{variable}: webhooks can use a SOCKS proxy only after `pip install socksio`. "
            "Install that, or add the receiver's host to NO_PROXY."
        ) from None


def _proxy_for(url: httpx.URL) -> tuple[str, str]:
    """The variable that applies and its value, or two empty strings."""
    host, proxies = url.host, getproxies()
    exceptions = proxies.get("no", "").lower().replace(",", " ").split()
    if not any(_covers(entry, url.scheme, host, url.port) for entry in exceptions):
        for scheme in (url.scheme, "all"):
            if address := proxies.get(scheme, "").strip():
                variable = f"{scheme}_proxy"
                return variable if variable in os.environ else variable.upper(), address
    return "", ""


def _covers(entry: str, scheme: str, host: str, port: int | None) -> bool:
    """Whether an entry of NO_PROXY names the receiver. One that makes no sense names nothing."""
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    try:
        named = urlsplit(entry if "://" in entry else f"all://{entry}")
        if named.port not in (None, port or (443 if scheme == "https" else 80)):
            return False
    except ValueError:
        return False
    if named.scheme not in ("all", scheme) or not named.hostname:
        return False
    name = named.hostname.removeprefix("*")
    return name in ("", host) or host.endswith(f".{name.removeprefix('.')}")


def _parse_proxy(variable: str, address: str) -> httpx.Proxy:
    with suppress(httpx.InvalidURL, ValueError):
        proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
        if proxy.url.host and (proxy.url.port is None or 0 < proxy.url.port < 2**16):
            return proxy
    raise SettingsError(
        f"{variable}: expected a proxy such as http://user:password@host:3128, with the password "
        "percent-encoded. Correct it, or add the webhook receiver's host to NO_PROXY."
    )


def _certificates() -> ssl.SSLContext:
    file, folders, key_log = map(os.environ.get, ("SSL_CERT_FILE", "SSL_CERT_DIR", "SSLKEYLOGFILE"))
    # OpenSSL would take it, and then trust nobody.
    if folders and not file and not any(map(os.path.isdir, folders.split(os.pathsep))):
        raise SettingsError("SSL_CERT_DIR: there is no such folder, so no webhook could be sent.")
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        if key_log and error.filename == key_log:
            raise SettingsError(f"SSLKEYLOGFILE: cannot write to it: {error.strerror}.") from None
        reason = "it holds none in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise SettingsError(f"SSL_CERT_FILE: cannot read certificates for webhooks: {reason}.") from None
