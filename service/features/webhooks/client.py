"""One signed POST to the operator's receiver, as Standard Webhooks specifies."""

import os
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from ipaddress import ip_address, ip_network
from time import monotonic
from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import httpx
from standardwebhooks import Webhook as Signer

from service.settings import SettingsError

ANSWER_SECONDS = 20.0
CONNECT_SECONDS = 5.0
_BODY_SECONDS = 0.25


@dataclass(frozen=True)
class Failure:
    reason: str
    """It holds no part of the URL."""
    retry_after: float = 0
    """The seconds that the receiver asked to be left for, which may be any number."""
    gone: bool = False
    """The receiver says that it wants no more."""


class WebhookClient:
    """Any number of threads may share one.

    httpx's timeouts start afresh at each read, so it is the job's time limit that cuts a trickle short.
    """

    def __init__(self, url: str, secret: str) -> None:
        """`secret` may be several with spaces between. A message is signed with each.

        Raises SettingsError, which quotes no URL, if nothing could ever be sent.
        """
        try:
            self._url = httpx.URL(url)
            variable, proxy = _proxy_for(self._url)
        except (httpx.InvalidURL, UnicodeError):
            raise SettingsError("TRICKLOG_WEBHOOK_URL: this is not a valid URL.") from None
        self._signers = list(map(Signer, secret.split()))
        trusted = _certificates() if self._url.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        timeout = httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS)
        try:
            if proxy and not ((address := httpx.URL(proxy)).host and 0 <= (address.port or 0) < 2**16):
                raise ValueError
            # httpx would fail on any variable that it cannot read, such as an IPv6 range in NO_PROXY.
            self._client = httpx.Client(verify=trusted, proxy=proxy, timeout=timeout, trust_env=False)
        except (httpx.InvalidURL, ValueError, ImportError):
            raise SettingsError(
                f"{variable}: expected a proxy such as http://user:password@host:3128, with the password "
                "percent-encoded. SOCKS needs `pip install socksio`. Or add the webhook's host to NO_PROXY."
            ) from None

    def post(self, message_id: str, body: str) -> Failure | None:
        """None if the receiver took it."""
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "tricklog",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signer.sign(message_id, now, body) for signer in self._signers),
        }
        answer = None
        try:
            with self._client.stream("POST", self._url, content=body, headers=headers) as answer:
                # The status has said it all, but a connection is used again only once its answer is read.
                answer.request.extensions["timeout"]["read"] = _BODY_SECONDS
                until = monotonic() + _BODY_SECONDS
                for _ in answer.iter_raw():
                    if monotonic() > until:
                        break
        except Exception as error:  # Not only httpx's own, and any of them may quote the URL.
            if answer is None:
                return Failure(type(error).__name__)
        if answer.is_success:
            return None
        retry_after = _seconds_in(answer.headers.get("retry-after", ""))
        return Failure(f"status {answer.status_code}", retry_after, answer.status_code == httpx.codes.GONE)


def _seconds_in(retry_after: str) -> float:
    """It is a number of seconds or a date. Anything else counts as 0."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        when = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _proxy_for(url: httpx.URL) -> tuple[str, str | None]:
    """The variable that applies, and its proxy, if there is one."""
    host, proxies = url.host, getproxies()
    port = url.port or (443 if url.scheme == "https" else 80)
    exceptions = proxies.get("no", "").replace(",", " ").split()
    if not any(_covers(entry.removeprefix(f"{url.scheme}://"), host, port) for entry in exceptions):
        for scheme in (url.scheme, "all"):
            if address := proxies.get(scheme, "").strip():
                variable = f"{scheme}_proxy" if f"{scheme}_proxy" in os.environ else f"{scheme.upper()}_PROXY"
                return variable, address if "://" in address else f"http://{address}"
    return "", None


def _covers(entry: str, host: str, port: int) -> bool:
    """Whether an entry of NO_PROXY names this host. The standard library knows names, but not ranges."""
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    return bool(proxy_bypass_environment(f"{host}:{port}", {"no": re.sub(r"^\*\.|[][]", "", entry)}))


def _certificates() -> ssl.SSLContext:
    file, folders = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    # OpenSSL would take it, and then trust nobody.
    if folders and not file and not any(map(os.path.isdir, folders.split(os.pathsep))):
        raise SettingsError("SSL_CERT_DIR: there is no such folder, so no webhook could be sent.")
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        variable = "SSLKEYLOGFILE" if error.filename else "SSL_CERT_FILE"  # OpenSSL's errors name no file.
        reason = "it holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise SettingsError(f"{variable}: webhooks cannot use this file: {reason}.") from None
