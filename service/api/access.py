"""Who may call an operation. `tests/service/api/who_may.py` has the outcome for every operation."""

from typing import Literal, assert_never

from domain.refusals import Refusal
from service.app.auth import Caller, Scope
from service.settings import Settings

Access = Literal["open", "signup", "anyone", "monitor", "token", "replays", "player", "operator"]
"""`open` reads no token. `signup` never needs one, and `anyone` only if `TRICKLOG_ANONYMOUS` is off. `token`
is for a player or the operator. `monitor` needs the operator's key or the reader's, if either is set. Neither
`open` nor `monitor` is counted as a request. The reader is the operator for a GET, and is refused anything
else but `replays`, which is otherwise as `token`."""

_READS = frozenset(("GET", "HEAD", "OPTIONS"))


def check_declared(operation_id: str, methods: set[str], access: Access, scope: Scope) -> None:
    """Raises `TypeError` for a write that a token which may only read could make."""
    if methods - _READS and scope == "read" and access not in ("signup", "operator"):
        raise TypeError(f"{operation_id} is not a GET, so its Operation must name the scope that it needs.")


def authorize(access: Access, scope: Scope, method: str, caller: Caller, settings: Settings) -> None:
    if caller.reader and method not in _READS and access != "replays":
        raise Refusal("forbidden", "The reader's key only reads, and asks for replays.")
    # The operator may still export and delete a banned player, by acting as them.
    if not (caller.operator and scope == "account"):
        caller.require_not_banned()
    match access:
        case "player":
            caller.require_player()
        case "token" | "replays" | "anyone":
            if not caller.operator and not (access == "anyone" and settings.anonymous):
                caller.require_player()
        case "operator":
            if not caller.viewer().operator:
                raise _not_operator(caller, "This needs the operator's key, with no Tricklog-Player header.")
        case "monitor":
            if (settings.operator_key or settings.reader_key) and not caller.operator:
                raise _not_operator(
                    caller,
                    "The metrics need the operator's key or the reader's: Authorization: Bearer <key>.",
                )
        case "open" | "signup":
            pass
        case _:
            assert_never(access)
    caller.require_scope(scope)


def _not_operator(caller: Caller, detail: str) -> Refusal:
    return Refusal("forbidden" if caller.player_id else "unauthenticated", detail)
