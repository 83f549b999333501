"""Replays in Redis: one expiring hash each, in its owner's partition."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Literal

import msgspec

from domain.events import Recorded
from domain.visibility import Json
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import NewerFormat
from service.store.games import idempotency
from service.store.games.codec import Entry
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.packing import pack, unpack
from service.store.replays.progress import CURSOR, FOUND, Cursor, Part, part_field, read_part, write_part

FORMAT = 1
KEPT_SECONDS = 7 * 86400

_REQUEST, _UPDATE = Script("replays/request_replay"), Script("replays/update_replay")
_DELETE = Script("replays/delete_replay")


@dataclass(frozen=True)
class ReplayRequest:
    owner_id: str
    analyse: bool
    game_id: str | None
    version: int | None = None
    """For a stored game, where it stood when the replay was asked for. None for an uploaded log."""
    names: dict[str, str] = field(default_factory=dict)
    """An uploaded log's names for people who are not players here."""


@dataclass(frozen=True)
class Replay:
    id: str
    request: ReplayRequest
    status: Literal["queued", "running", "done", "failed"] = "queued"
    progress: float = 0.0
    attempts: int = 0
    result: Json = field(default_factory=dict)

    @property
    def ended(self) -> bool:
        return self.status in ("done", "failed")


class ReplayRepository:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def create(
        self,
        replay: Replay,
        upload: object,
        now: int,
        most: int | None,
        idempotency_key: IdempotencyKey | None,
    ) -> bool:
        """False if the owner has `most` pending already. Raises `AlreadyDone` for a used idempotency key."""
        key, due = keys.replay(replay.id), keys.due("replays", keys.partition_of(replay.id))
        names = [key, keys.pending_replays(replay.request.owner_id), due]
        names += [keys.retry(replay.id, idempotency_key.id)] if idempotency_key else []
        arguments: Command = [
            *(replay.id, now, KEPT_SECONDS, most or 0),
            *(idempotency_key.record(replay.id, 0, "-") if idempotency_key else "", idempotency.KEPT_SECONDS),
            *(replay.status, "v", FORMAT, "request", json.dumps(asdict(replay.request))),
            *("upload", deflated_json(upload), "progress", str(replay.progress)),
            *("result", json.dumps(replay.result)),
        ]
        reply = self._client.run(_REQUEST, names, arguments, replicate=True)
        if reply not in (b"stored", b"full"):
            raise AlreadyDone(reply)
        return bool(reply == b"stored")

    def load(self, replay_id: str) -> Replay | None:
        if not keys.is_id(replay_id):
            return None
        fields = ("v", "request", "status", "progress", "attempts", "result")
        found, request, status, progress, attempts, result = self._client.call(
            "HMGET", keys.replay(replay_id), *fields
        )
        if found is None:
            return None
        if int(found) > FORMAT:
            raise NewerFormat("replay", int(found))
        asked, outcome = ReplayRequest(**json.loads(request)), json.loads(result or "{}")
        return Replay(replay_id, asked, status.decode(), float(progress or 0), int(attempts or 0), outcome)

    def upload(self, replay_id: str) -> object:
        """The uploaded log; None once the replay has ended or been deleted."""
        data = self._client.call("HGET", keys.replay(replay_id), "upload")
        return data and json.loads(zlib.decompress(data))

    def events(self, replay_id: str, last: int | None = None) -> list[Entry]:
        packed = self._client.call("HGET", keys.replay(replay_id), "events")
        return unpack(packed, 1, last) if packed else []

    def start(self, replay: Replay) -> None:
        self._update(replay, "status", "running", "attempts", replay.attempts + 1)

    def report(self, replay: Replay, progress: float) -> bool:
        """False if the replay has ended or been deleted."""
        return self._update(replay, "progress", f"{progress:.3f}")

    def begin_analysis(
        self, replay: Replay, cursor: Cursor, parts: Sequence[Part], events: Sequence[Recorded]
    ) -> None:
        fields = [item for n, part in enumerate(parts) for item in (part_field(n), write_part(part))]
        self._update(replay, *_moved_to(cursor), "events", _packed(events), *fields)

    def cursor(self, replay_id: str) -> Cursor | None:
        data = self._client.call("HGET", keys.replay(replay_id), CURSOR)
        return msgspec.json.decode(data, type=Cursor) if data else None

    def part(self, replay_id: str, number: int) -> Part | None:
        return read_part(self._client.call("HGET", keys.replay(replay_id), part_field(number)))

    def advance(self, replay: Replay, cursor: Cursor, found: list[Json], progress: float) -> bool:
        """Keep one slice's judgements. False if the replay has ended or been deleted."""
        # With their number, so that a slice which is done again and finds nothing left replaces nothing.
        fields = (f"{FOUND}{cursor.seq}:{len(found)}", json.dumps(found), "progress", f"{progress:.3f}")
        return self._update(replay, *_moved_to(cursor), *fields)

    def found(self, replay_id: str) -> list[Json] | None:
        """The judgements of every slice, in order and once each; None if the replay has ended or gone."""
        flat = self._client.call("HGETALL", keys.replay(replay_id))
        slices = [value for name, value in pairs(flat) if name.decode().startswith(FOUND)]
        by_seq = {judgement["seq"]: judgement for data in slices for judgement in json.loads(data)}
        return [by_seq[seq] for seq in sorted(by_seq)] if slices else None

    def finish(self, replay: Replay, result: Json, events: Sequence[Recorded] | None = None) -> None:
        """Without `events`, those that the analysis began with stay."""
        log = () if events is None else ("events", _packed(events))
        self._update(replay, "status", "done", "progress", 1, "result", json.dumps(result), *log)

    def fail(self, replay: Replay, detail: str) -> None:
        result = {"error": {"seq": None, "code": "replay_failed", "detail": detail}}
        self._update(replay, "status", "failed", "result", json.dumps(result))

    def delete(self, replay: Replay) -> None:
        names = [*_keys(replay.id), keys.pending_replays(replay.request.owner_id)]
        self._client.run(_DELETE, names, [replay.id, keys.channel("replay", replay.id)], replicate=True)

    def dismiss(self, replay_id: str) -> None:
        """Drop the due entry of a replay that has ended or expired."""
        self._client.run(_UPDATE, _keys(replay_id), [replay_id, keys.channel("replay", replay_id)])

    def _update(self, replay: Replay, *fields: str | bytes | int) -> bool:
        names = [*_keys(replay.id), keys.pending_replays(replay.request.owner_id)]
        return bool(self._client.run(_UPDATE, names, [replay.id, keys.channel("replay", replay.id), *fields]))


def deflated_json(upload: object) -> bytes:
    return zlib.compress(json.dumps(upload).encode(), 1)


def _packed(events: Sequence[Recorded]) -> bytes:
    return pack([Entry(recorded.seq, recorded.at, recorded.event) for recorded in events])


def _moved_to(cursor: Cursor) -> tuple[str | bytes | int, ...]:
    """Only attempts that got nowhere count against a replay."""
    return CURSOR, msgspec.json.encode(cursor), "attempts", 0


def _keys(replay_id: str) -> list[str]:
    return [keys.replay(replay_id), keys.due("replays", keys.partition_of(replay_id))]
