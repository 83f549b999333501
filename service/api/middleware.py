"""Around every request: its id, its metrics and its line in the log. Flask's hooks would cost far more."""

import logging
import re
from collections.abc import Iterable
from random import getrandbits
from time import monotonic
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api.client_address import client_address
from service.api.metrics import Metrics
from service.json_logging import request_id
from service.settings import Settings
from service.store import keys

log = logging.getLogger("service.requests")

# What the application leaves in the WSGI environment to be reported.
OPERATION, CALLER, CODE, WAITS = (f"tricklog.{name}" for name in ("operation", "caller", "code", "waits"))

ERROR_LINES_A_SECOND = 20

# Too short for a token, and with nothing that means anything in a header or a log.
_FIT_ID = re.compile(r"[A-Za-z0-9._:=/+-]{1,64}")
_METHODS = frozenset(("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"))
_LOGGED_FROM = {"all": "000", "errors": "400", "off": "999"}


def new_request_id() -> str:
    return getrandbits(64).to_bytes(8).hex()


class RequestObserver:
    def __init__(self, app: WSGIApplication, metrics: Metrics, settings: Settings) -> None:
        self._app = app
        self._metrics = metrics
        self._settings = settings
        self._logged_from = _LOGGED_FROM[settings.log_requests]
        self._second = self._lines = self._skipped = 0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = monotonic(), environ.get("HTTP_X_REQUEST_ID")
        id_ = given if given and _FIT_ID.fullmatch(given) else new_request_id()

        def start(status_line: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            self.answered(environ, environ.get(OPERATION, "other"), status_line[:3], monotonic() - began)
            return start_response(status_line, [*headers, ("X-Request-Id", id_)], exc_info)

        earlier = request_id.set(id_)
        try:
            return self._app(environ, start)
        finally:
            request_id.reset(earlier)

    def unparsed(self, peer: str, status: int, code: str) -> str:
        """Report a request that was refused before it reached the application. Returns its id."""
        id_, environ = new_request_id(), {"REQUEST_METHOD": "", "REMOTE_ADDR": peer, CODE: code}
        self._metrics.count_request("other", str(status), None)
        if str(status) >= self._logged_from:
            earlier = request_id.set(id_)
            self._log(environ, "other", str(status), 0)
            request_id.reset(earlier)
        return id_

    def answered(self, environ: WSGIEnvironment, operation: str, status: str, seconds: float) -> None:
        """Report a request, or a message on a socket."""
        self._metrics.count_request(operation, status, None if WAITS in environ else seconds)
        if status >= self._logged_from:
            self._log(environ, operation, status, seconds)

    def _log(self, environ: WSGIEnvironment, operation: str, status: str, seconds: float) -> None:
        """Never the URL, a header or a body, where secrets are."""
        if self._settings.log_requests != "all" and not self._has_room():
            return
        method, caller = environ["REQUEST_METHOD"], environ.get(CALLER)
        game_id = environ.get("PATH_INFO", "").removeprefix("/v1/games/").partition("/")[0]
        fields = {
            "method": method if method in _METHODS else "other",
            "operation": operation,
            "status": int(status),
            "code": environ.get(CODE),
            "ms": round(seconds * 1000, 1),
            "address": client_address(environ, self._settings.trusted_proxies),
            "player_id": caller and caller.player_id,
            # An invite looks like an id, and one sent in its place finds no game.
            "game_id": game_id if keys.is_id(game_id) and status not in ("401", "404") else None,
            "skipped": self._skipped or None,
        }
        self._skipped = 0
        level = logging.WARNING if status >= "500" else logging.INFO
        log.log(level, "Answered a request.", extra={"fields": fields})

    def _has_room(self) -> bool:
        """A flood of refusals, or an outage, must not fill the disk."""
        if (second := int(monotonic())) != self._second:
            self._second, self._lines = second, 0
        self._lines += 1
        self._skipped += self._lines > ERROR_LINES_A_SECOND
        return self._lines <= ERROR_LINES_A_SECOND
