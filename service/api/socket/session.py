"""One socket's conversation: who is calling, and the answer to each message. It does no I/O of its own."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any, Protocol

from domain.parsing import timestamp
from domain.refusals import Refusal
from domain.visibility import Json
from service.api.access import authorize
from service.api.authentication import admit, count_request, nobody
from service.api.bodies import parse_json
from service.api.metrics import Metrics
from service.api.middleware import CALLER, CODE, RequestObserver
from service.api.operations import idempotency_key_for
from service.api.problems import FAILED, problem, problem_of
from service.api.schemas.loading import load
from service.api.schemas.requests import MoveSchema
from service.api.schemas.socket import SocketRequestSchema, read_id
from service.api.socket.follows import Follows
from service.app.auth import Caller
from service.app.play.queries import position_in, work_for_views
from service.app.services import Services
from service.app.streams.subscriptions import QUIET_SECONDS
from service.limits.definitions import HISTORY_EVENTS, MESSAGES, Limited
from service.store.connection.client import Along
from service.store.connection.signals import Signal
from service.store.errors import Unavailable

log = logging.getLogger(__name__)

HELLO_SECONDS = 10.0
RESTARTING, TRY_LATER = 1012, 1013
_OF_HTTP = 4000
"""Our own close codes are this much more than HTTP's status for the same cause."""
_REQUEST, _MOVE = SocketRequestSchema(), MoveSchema()


class Outlet(Protocol):
    def send(self, message: Json) -> None: ...

    def flush(self) -> None: ...


class Closing(Exception):
    """Its arguments are the close code and the reason."""


class _TokenFailed(Refusal):
    pass


class Session:
    """Call `tell_news` after each message, when `signal` is set, and when `seconds_to_wait` have passed."""

    def __init__(
        self, services: Services, about: Json, observer: RequestObserver, metrics: Metrics, outlet: Outlet
    ) -> None:
        """`about` is what the WSGI environment said of where the caller is."""
        self._services, self._about, self._observer, self._metrics = services, about, observer, metrics
        self._outlet, self._caller = outlet, nobody(services, about)
        self.signal = Signal()
        self._follows: Follows | None = None
        self._speak_by = monotonic() + HELLO_SECONDS
        self._second, self._frames = 0, 0

    @property
    def is_open(self) -> bool:
        """Whether the caller has been welcomed."""
        return self._follows is not None

    def seconds_to_wait(self) -> float:
        until = min(self._speak_by, self._follows.retry_at) if self._follows else self._speak_by
        return min(until - monotonic(), self._services.auth.seconds_left(self._caller))

    def count_frame(self) -> bool:
        """Whether it is within the limit. One who goes on to twice that is not waiting for any answer."""
        settings = self._services.settings
        if (second := int(monotonic())) != self._second:
            self._second, self._frames = second, 0
        self._frames += settings.rate_limits
        if self._frames > 2 * (most := settings.most(MESSAGES)):
            raise Closing(_OF_HTTP + 429, MESSAGES.reached(most, 1).detail)
        return self._frames <= most

    def receive(self, data: bytes) -> None:
        began, id_, kind, is_allowed = monotonic(), None, "", self.count_frame()
        try:
            try:
                document = parse_json(data)
                id_ = _id_in(document)
                request = load(_REQUEST, document)
                kind = request["type"]
            finally:  # A bad message is still counted. A first hello is, once it is known whose it is.
                if not is_allowed:
                    raise MESSAGES.reached(self._services.settings.most(MESSAGES), 1)
                if self.is_open or kind != "hello":
                    count_request(self._services, self._caller)
            if (kind == "hello") == self.is_open:
                raise Refusal("malformed_request", "The first message must be hello, and no other may be.")
            answer = {"status": 200} | (_HANDLERS[kind](self, request, document) or {})
        except Exception as error:
            answer = _refusal(error)
            self._report(kind, answer, began)
            self._say(_answer(id_, answer))
            if isinstance(error, _TokenFailed) or not self.is_open:
                raise _closing(error, answer) from None
        else:
            self._report(kind, answer, began)
            self._say({"type": "welcome", **self._welcome()} if kind == "hello" else _answer(id_, answer))

    def tell_news(self) -> None:
        if self._services.store.pubsub.closed:
            raise Closing(RESTARTING, "The server is restarting.")
        is_quiet = monotonic() >= self._speak_by
        if self._follows is None:
            if is_quiet:
                raise Closing(_OF_HTTP + 408, f"No hello came within {HELLO_SECONDS:g} seconds.")
            return
        try:
            self._require_unexpired()
            for messages in self._follows.news():
                for message in messages:
                    self._say(message)
                self._outlet.flush()
        except _TokenFailed as error:
            self._say(_answer(None, answer := _refusal(error)))
            raise _closing(error, answer) from None
        if monotonic() >= self._speak_by:
            self._say({"type": "ping"})

    def close(self, on_purpose: bool) -> None:
        """A player who was cut off stays present for a moment, in which they may be back."""
        if self._follows:
            self._follows.close(on_purpose)

    def _hello(self, request: Json, _document: Json) -> None:
        if token := request.get("token"):
            self._about["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        if player_id := request.get("player_id"):
            self._about["HTTP_TRICKLOG_PLAYER"] = player_id
        self._follows = Follows(self._services, self._identify(), self.signal, self._identify)

    def _follow(self, request: Json, _document: Json) -> Json:
        services, invite = self._services, request.get("invite", "").strip() or None
        game = services.store.games.read(request["game_id"])
        caller = self._identify(game)
        stored = services.games.visible(game.get(), caller.viewer(invite))
        after = position_in(request["last_event_id"]) if "last_event_id" in request else None
        who = caller.player_id or caller.address
        if after and who and (events := work_for_views(stored.game, after.seq)):
            services.rate_limiter.spend(HISTORY_EVENTS, who, events)
        table = self._following().add_table(stored, caller, invite, after)
        return {"view": table.view, "event_id": table.reached.event_id}

    def _unfollow(self, request: Json, _document: Json) -> None:
        self._following().drop_table(request["game_id"])

    def _follow_home(self, _request: Json, _document: Json) -> None:
        self._following().add_home(self._identify())

    def _unfollow_home(self, _request: Json, _document: Json) -> None:
        self._following().drop_home()

    def _move(self, request: Json, document: Json) -> Json:
        services, game_id, key = self._services, request["game_id"], None
        game = services.store.games.read(game_id)
        authorize("player", "play", "POST", caller := self._identify(game), services.settings)
        stored = services.games.visible(game.get(), viewer := caller.viewer())
        if "key" in request:
            path = f"/v1/games/{game_id}/moves"
            key = idempotency_key_for(caller, path, request["key"], _MOVE, document["move"], game_id)
        result = services.games.move(stored, viewer, **request["move"], idempotency_key=key)
        if not result.replayed:
            self._metrics.count_move()
        return {"version": result.game.version, "replayed": result.replayed}

    def _identify(self, along: Along = None) -> Caller:
        """The token is looked up for each request, as it is over HTTP."""
        try:
            caller = admit(self._services, self._about, not self.is_open, along)
            authorize("anyone", "read", "GET", caller, self._services.settings)
        except Refusal as refusal:
            if isinstance(refusal, Limited) and not self.is_open:
                raise
            raise _TokenFailed(refusal.code, refusal.detail) from None
        self._caller = self._about[CALLER] = caller
        return caller

    def _require_unexpired(self) -> None:
        try:
            self._services.auth.require_unexpired(self._caller)
        except Refusal as refusal:
            raise _TokenFailed(refusal.code, refusal.detail) from None

    def _following(self) -> Follows:
        assert self._follows
        return self._follows

    def _welcome(self) -> Json:
        return {"player_id": self._caller.player_id, "now": timestamp(self._services.store.clock.now())}

    def _say(self, message: Json) -> None:
        self._outlet.send(message)
        if self._follows:
            self._speak_by = monotonic() + QUIET_SECONDS

    def _report(self, kind: str, answer: Json, began: float) -> None:
        self._about[CODE] = answer["problem"]["code"] if "problem" in answer else None
        operation = f"socket{kind.title().replace('_', '') or 'Other'}"
        self._observer.answered(self._about, operation, str(answer["status"]), monotonic() - began)


_HANDLERS: dict[str, Callable[[Session, Json, Json], Json | None]] = {
    "hello": Session._hello,
    "follow": Session._follow,
    "unfollow": Session._unfollow,
    "follow_home": Session._follow_home,
    "unfollow_home": Session._unfollow_home,
    "move": Session._move,
    "ping": lambda *_: None,
}


def _answer(id_: object, fields: Json) -> Json:
    return {"type": "answer", "id": id_} | fields


def _id_in(document: Any) -> object:
    """So that even a message with other faults is answered under its id."""
    try:
        return read_id(document["id"])
    except (ValueError, LookupError, TypeError):
        return None


def _refusal(error: Exception) -> Json:
    if isinstance(error, Refusal):
        found, wait = problem_of(error), error.retry_after if isinstance(error, Limited) else 0
    elif isinstance(error, Unavailable):
        found, wait = problem("unavailable", str(error)), 1
    else:
        log.error("Failed to answer a message on a socket.", exc_info=error)
        found, wait = problem("internal_error", FAILED), 0
    return {"status": found["status"], "problem": found} | ({"retry_after": wait} if wait else {})


def _closing(error: Exception, answer: Json) -> Closing:
    status = answer["status"]
    if isinstance(error, _TokenFailed) and status != 429:
        status = 401
    code = TRY_LATER if status >= 500 else _OF_HTTP + (status if status in (401, 429) else 400)
    return Closing(code, answer["problem"]["detail"])
