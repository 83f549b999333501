"""The opening of a WebSocket. Once this has been answered, the web server hands the connection over."""

import re
from functools import partial

from flask import Blueprint, Response, current_app, request
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHandshake
from websockets.http11 import Request
from websockets.server import ServerProtocol

from domain.refusals import Refusal
from service.api.middleware import OPERATION
from service.api.responses import no_content
from service.api.socket.frames import serve
from service.api.socket.session import Session

routes = Blueprint("socket", __name__)

_ABOUT_THE_CALLER = ("REQUEST_METHOD", "REMOTE_ADDR", "HTTP_X_FORWARDED_FOR")
_HANDSHAKE = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


# werkzeug sends a request that asks for an upgrade only to a rule that is marked so.
@routes.get("/v1/socket", websocket=True)
@routes.get("/v1/socket")
def open_socket() -> Response:
    app, environ = current_app, request.environ
    services, environ[OPERATION] = app.extensions["services"], "openSocket"
    _check_origin(services.settings.cors_origins)
    try:
        headers = Headers((name, request.headers[name]) for name in _HANDSHAKE if name in request.headers)
        asked = Request(request.path, headers, request.method, environ["SERVER_PROTOCOL"])
        accept, *_ = ServerProtocol().process_request(asked)
    except (InvalidHandshake, ValueError) as error:
        detail = f"This is no WebSocket handshake: {error}. A proxy must pass on Upgrade and Connection."
        raise Refusal("malformed_request", detail) from None
    about = {name: environ[name] for name in _ABOUT_THE_CALLER if name in environ}
    session = partial(Session, services, about, app.extensions["observer"], app.extensions["metrics"])
    environ["gunicorn.socket"].successor = partial(serve, session)
    response = no_content(101)
    response.headers.update({"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Accept": accept})
    return response


def _check_origin(listed: tuple[str, ...]) -> None:
    """Browsers do not apply CORS to a WebSocket. Other clients may send no origin."""
    origin, host = request.headers.get("Origin", "").lower(), request.headers.get("Host", "").lower()
    # A proxy may leave the port out of Host.
    is_own = re.fullmatch(rf"https?://{re.escape(host)}(:[0-9]+)?", origin)
    if origin and not (is_own or origin in listed or "*" in listed):
        raise Refusal("forbidden", "A page of this origin may not connect. List it in TRICKLOG_CORS_ORIGINS.")
