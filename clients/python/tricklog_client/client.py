"""Requests and streams that outlast a bad network."""

import json
import logging
import math
import random
import ssl
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from http.client import HTTPException, HTTPResponse
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from tricklog_client.errors import Refused, TricklogError, Unanswered

Json = dict[str, Any]
T = TypeVar("T")

log = logging.getLogger("tricklog_client")

# A long poll lasts for 30 seconds at most, and a stream says something every 15.
SILENT_SECONDS = 40


class Message(NamedTuple):
    """`kind` is `message` or `notice`; or, with no `data`, `connected` or `quiet`."""

    kind: str
    data: Json
    id: str | None = None


class Client:
    """One caller of one server. Threads may share it.

    `renew` gives a new token when the server refuses this one. `patience` is for how many seconds a call is
    tried again. With the operator's key as the token, `player_id` names a player to act as.
    """

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        renew: Callable[[], str] | None = None,
        patience: float = 60,
        player_id: str | None = None,
    ) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
            raise ValueError(f"Expected a URL that begins with http:// or https:// and a host, not {url!r}.")
        if not isinstance(token, str | None):
            raise TypeError(f"Expected the token as text, not a {type(token).__name__}.")
        self.url, self.token, self.patience = url.rstrip("/"), token, patience
        self._renew, self._renewing, self._player_id = renew, threading.RLock(), player_id
        # The usual opener follows redirects, which would take the token elsewhere and turn a POST into a GET.
        self._opener = OpenerDirector()
        for handler in (ProxyHandler(), HTTPHandler(), HTTPSHandler(context=ssl.create_default_context())):
            self._opener.add_handler(handler)

    def call(
        self,
        method: str,
        path: str,
        body: Json | bytes | None = None,
        *,
        key: str | None = None,
        patience: float | None = None,
        **query: object,
    ) -> Any:
        """The answer's JSON, or None if it is empty. Raises `Refused` or `Unanswered`.

        Every attempt of a POST has the same idempotency key, which is a new one unless `key` is given.
        """
        headers = {"Content-Type": "application/" + ("octet-stream" if isinstance(body, bytes) else "json")}
        if method.upper() == "POST":
            headers["Idempotency-Key"] = key or str(uuid.uuid4())
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        patience = self.patience if patience is None else patience
        return self._send(method.upper(), _target(path, query), data, headers, patience, _content)

    def get(self, path: str, **query: Any) -> Any:
        return self.call("GET", path, **query)

    def post(self, path: str, body: Json | bytes | None = None, **query: Any) -> Any:
        return self.call("POST", path, body, **query)

    def stream(self, path: str, last_event_id: str | None = None, **query: object) -> Iterator[Message]:
        """Each whole message once, until the server has no more. It reconnects for as long as that takes."""
        while True:
            headers = {"Last-Event-ID": last_event_id} if last_event_id else {}
            with self._send("GET", _target(path, query), None, headers, math.inf, lambda it: it) as answer:
                if answer.status == 204:
                    return
                if answer.headers.get_content_type() != "text/event-stream":
                    raise _foreign(answer)
                yield Message("connected", {})
                with suppress(OSError, HTTPException):
                    for message in _messages(answer):
                        last_event_id = message.id or last_event_id
                        yield message
            time.sleep(pause_after(1))

    def _send(
        self,
        method: str,
        target: str,
        data: bytes | None,
        headers: dict[str, str],
        patience: float,
        read: Callable[[HTTPResponse], T],
    ) -> T:
        deadline, failures, renewed = time.monotonic() + patience, 0, False
        while True:
            token, asked = self.token, 0.0
            caller = {
                "Authorization": token and f"Bearer {token.strip()}",
                "Tricklog-Player": self._player_id,
            }
            sent = headers | {name: value for name, value in caller.items() if value}
            request = Request(self.url + target, data, sent, method=method)
            try:
                answer: HTTPResponse = self._opener.open(request, timeout=SILENT_SECONDS)
                if answer.status < 300:
                    return read(answer)
                with answer:
                    is_problem = answer.headers.get_content_type() == "application/problem+json"
                    problem = Refused(json.loads(answer.read())) if is_problem else None
                if answer.status < 500 and answer.status != 429:
                    raise problem or _foreign(answer)
                cause, asked = f"{answer.status} ({problem or answer.reason})", _retry_after(answer)
            except Refused as refusal:
                try:
                    if refusal.status != 401 or renewed or not self._replace(token):
                        raise
                    renewed = True
                    continue
                except (OSError, Unanswered) as error:
                    cause = f"401, and its renewal {error!r}"
            except (OSError, HTTPException) as error:
                if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                    raise TricklogError(f"{self.url} cannot be trusted: {error}") from error
                cause = repr(error)
            failures, renewed = failures + 1, False
            pause = asked + pause_after(failures)
            told = f"{method} {request.full_url.partition('?')[0]} got {cause}"  # A query may hold an invite.
            if time.monotonic() + pause > deadline:
                unanswered = Unanswered(f"{told}, and was given up.")
                unanswered.key = headers.get("Idempotency-Key")
                raise unanswered
            log.warning("%s. Trying again in %.1f s.", told, pause)
            time.sleep(pause)

    def _replace(self, refused: str | None) -> bool:
        """Whether there is now another token to try. Threads that were refused together renew it once."""
        with self._renewing:
            if self.token == refused and (renew := self._renew):
                self._renew = None  # The callback may use this client, and be refused too.
                try:
                    self.token = renew()
                finally:
                    self._renew = renew
            return self.token != refused


def pause_after(failures: int) -> float:
    """It doubles up to about 6 seconds, and is partly random so that clients do not come back together."""
    return random.uniform(0.025, 0.075) * (1 << min(failures, 7))


def _target(path: str, query: dict[str, object]) -> str:
    if not path.startswith("/") or "?" in path:
        raise ValueError(f"Expected a path such as /v1/games, with its query as keywords, not {path!r}.")
    given = {name: _spelt(value) for name, value in query.items() if value is not None}
    return quote(path) + (f"?{urlencode(given)}" if given else "")


def _spelt(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_spelt, value))
    return json.dumps(value) if isinstance(value, bool) else str(value)


def _content(answer: HTTPResponse) -> Any:
    with answer:
        content = answer.read()
    if answer.status == 204:
        return None
    match answer.headers.get_content_type():
        case "application/json":
            return json.loads(content)
        case "text/plain":
            return content.decode()
    raise _foreign(answer)


def _messages(answer: HTTPResponse) -> Iterator[Message]:
    """A message counts only once its blank line has come."""
    fields: dict[str, str] = {}
    for line in answer:
        name, _, value = line.decode(errors="replace").partition(":")
        if not name:
            yield Message("quiet", {})
        elif name != "\n":
            fields[name] = value.strip()
        elif "data" in fields:
            yield Message(fields.get("event", "message"), json.loads(fields["data"]), fields.get("id"))
            fields = {}


def _retry_after(answer: HTTPResponse) -> float:
    value = answer.headers.get("Retry-After", "").strip()
    if date := parsedate_tz(value):
        return max(mktime_tz(date) - time.time(), 0)
    return int(value) if value.isdecimal() else 0


def _foreign(answer: HTTPResponse) -> TricklogError:
    what = answer.headers.get("Location") or answer.headers.get_content_type()
    return TricklogError(
        f"{answer.url.partition('?')[0]} answered {answer.status} with {what.partition('?')[0]}, "
        "which is not what tricklog would. Check the URL."
    )
