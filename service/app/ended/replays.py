"""Asking for a replay, and reading what came of it. A worker does the replaying."""

from collections.abc import Collection
from dataclasses import replace

from domain.events import Recorded
from domain.logs import UnreadableLog, log_from
from domain.refusals import Fault, Invalid, Refusal
from domain.visibility import Json, Profile, frames
from domain.visibility.events import is_all_readable
from service.app.auth import Caller
from service.app.ended.analyses import Analyses
from service.app.play.games import Games, check_same_request
from service.limits.definitions import Limited
from service.settings import Settings
from service.store import keys
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.replays.repository import Replay, ReplayRequest
from service.store.store import Store
from service.time_slicing import paced

MAX_PENDING = 5
MAX_NAMES = 1000
"""Of an upload's names, the rest are dropped."""

_OPERATOR, _READER = keys.derived_id("operator"), keys.derived_id("reader")
_NO_RESULT: Json = dict.fromkeys(("valid", "error", "shuffle_verified", "version")) | dict.fromkeys(
    ("scores", "bags", "winners", "analysis"), ()
)


class Replays:
    def __init__(self, store: Store, settings: Settings, games: Games, analyses: Analyses) -> None:
        self._analyses = analyses
        self._store = store
        self._games = games
        self._most_pending = MAX_PENDING if settings.rate_limits else None

    def of_game(
        self,
        caller: Caller,
        game_id: str,
        invite: str | None,
        analyse: bool,
        idempotency_key: IdempotencyKey | None,
    ) -> tuple[Replay, bool]:
        """The replay, and whether an earlier request with this key made it."""
        viewer = caller.viewer(invite)
        stored = self._games.readable(self._games.load_visible(game_id, viewer), viewer)
        replay = _new(ReplayRequest(_owner(caller), analyse, game_id, stored.game.version))
        if analyse and (kept := self._analyses.of(stored)):
            replay = replace(replay, status="done", progress=1.0, result=kept)
        return self._queue(replay, None, idempotency_key)

    def of_log(
        self, caller: Caller, document: object, analyse: bool, idempotency_key: IdempotencyKey | None
    ) -> tuple[Replay, bool]:
        try:
            log = log_from(document, paced)
        except UnreadableLog as error:
            raise (
                Refusal("too_large", error.detail)
                if error.too_large
                else Invalid(Fault("/log", error.detail))
            ) from None
        # Our own players' names are looked up when read, so that deleting a player leaves none behind.
        named = list(log.names)[:MAX_NAMES]
        ours = self._store.players.profiles(named)
        names = {player_id: log.names[player_id] for player_id in named if player_id not in ours}
        request = ReplayRequest(_owner(caller), analyse, log.game_id, names=names)
        return self._queue(_new(request), {"events": log.events}, idempotency_key)

    def load_own(self, replay_id: str, caller: Caller) -> Replay:
        """The operator and the reader see each other's."""
        owners = (_OPERATOR, _READER) if caller.viewer().operator else (caller.require_player(),)
        replay = self._store.replays.load(replay_id)
        if replay is None or replay.request.owner_id not in owners:
            raise Refusal("not_found", "You have no such replay. One is kept for 7 days.")
        return replay

    def events(self, replay: Replay, last: int | None = None) -> list[Recorded]:
        """The completed log, as far as it is right."""
        if replay.status != "done":
            raise Refusal("replay_not_done", f"This replay is {replay.status}. Wait for it with ?wait=30.")
        if events := self._store.replays.events(replay.id, last):
            return list(events)
        # One that was answered from a kept analysis has no log of its own.
        stored = self._store.games.load(replay.request.game_id or "") if replay.request.version else None
        if (
            stored is None
            or stored.game.version != replay.request.version
            or not is_all_readable(stored.game)
        ):
            return []
        return list(self._store.games.entries(stored.id, 1, last))

    def delete(self, replay_id: str, caller: Caller) -> None:
        replay = self.load_own(replay_id, caller)
        if caller.reader and replay.request.owner_id != _READER:
            raise Refusal("forbidden", "This replay is the operator's.")
        self._store.replays.delete(replay)

    def frames(self, replay: Replay, after: int, limit: int) -> tuple[list[Json], bool]:
        """The table after each event past `after`, and whether there are more."""
        log, request = self.events(replay, after + limit + 1), replay.request

        def profiles_of(player_ids: Collection[str]) -> dict[str, Profile]:
            theirs = {player_id: Profile(name) for player_id, name in request.names.items()}
            return theirs | self._store.players.profiles(player_ids)

        found = frames(log[: after + limit], after, request.game_id, profiles_of, paced)
        return found, len(log) > after + limit

    def _queue(
        self, replay: Replay, upload: object, idempotency_key: IdempotencyKey | None
    ) -> tuple[Replay, bool]:
        self._store.memory.require_room(
            "replays", replay.id, keys.retry(replay.id, idempotency_key.id) if idempotency_key else None
        )
        try:
            if self._store.replays.create(
                replay, upload, self._store.clock.now(), self._most_pending, idempotency_key
            ):
                return replay, False
        except AlreadyDone as done:
            check_same_request(done.fingerprint, idempotency_key)
            return replace(replay, id=done.subject_id), True
        raise Limited(f"You have {MAX_PENDING} replays pending. Wait for one of them to finish.", 2)


def _new(request: ReplayRequest) -> Replay:
    return Replay(keys.new_id(near=request.owner_id), request)


def shown_replay(replay: Replay) -> Json:
    return (
        {"id": replay.id, "status": replay.status, "progress": replay.progress} | _NO_RESULT | replay.result
    )


def _owner(caller: Caller) -> str:
    if caller.viewer().operator:
        return _READER if caller.reader else _OPERATOR
    return caller.require_player()
