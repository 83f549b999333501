"""Taking a backup of a store that is in use."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

import msgspec

from domain.parsing import timestamp
from service.admin.backup.history import history_records
from service.admin.backup.parts import Saving, saved_keys
from service.admin.backup.records import (
    ArchivedRecord,
    BackupError,
    FormerPlayersRecord,
    GameRecord,
    Header,
    PlayerRecord,
    Record,
    RetryRecord,
)
from service.admin.backup.replacing import make_way
from service.admin.backup.writer import FORMAT, FORMAT_NAME, BackupWriter
from service.admin.overwriting import refuse_the_store
from service.admin.progress import Progress, unwatched
from service.app.services import Services
from service.store import keys
from service.store.admin.bulk import Bulk
from service.store.admin.scan import GAME_KINDS, KeySet, collect_keys
from service.store.damage import Unreadable, reading
from service.store.games.idempotency import AlreadyDone
from service.store.revision import REVISION

_BATCH = 500


@dataclass(frozen=True)
class Saved:
    path: Path
    games: int
    players: int
    left_out: int
    moved_aside: Path | None
    """Where the earlier backup is now, if it could not be told whose it was."""


def save(
    services: Services,
    path: Path,
    complain: Callable[[str], None],
    progress: Progress = unwatched,
    replace: bool = False,
    whole: bool = True,
) -> Saved:
    """If something is unreadable, `complain` is told, and the rest goes to `path`.incomplete:
    the backup that is at `path` may hold the last good copy. So does all of a store that is not `whole`."""
    store, bulk = services.store, Bulk(services.store)
    if bulk.restoring():
        raise BackupError(
            "A restore into this store has not finished. Run it again with the same file first."
        )
    refuse_the_store(path, services)
    about = timestamp(store.clock.now()), bulk.store_id(), store.handover.database_id(), *bulk.deletions()
    header = Header(f"{FORMAT_NAME}/{FORMAT}", *about, store.identities.noted_issuer(), REVISION)
    source, players = _Source(services, complain, progress), 0
    with BackupWriter(path, header) as writer:
        for record in source.records():
            writer.add(record)
            players += isinstance(record, PlayerRecord)
        writer.finish()
        target = writer.target
        if source.left_out or not whole:
            path = target = target.with_name(f"{target.name}.incomplete")
        # Only now, since the store may have lost something while it was being read.
        moved = None if replace else make_way(target, header, services, progress)
        writer.keep(target)
    return Saved(path, source.games, players, source.left_out, moved)


class _Source:
    def __init__(self, services: Services, complain: Callable[[str], None], progress: Progress) -> None:
        self._store, self._bulk, self._services = services.store, Bulk(services.store), services
        self._complain, self._progress = complain, progress
        self.games = self.left_out = 0

    def records(self) -> Iterator[Record]:
        """Games first, so that whatever a saved game refers to exists by the time that it is looked for.

        The database follows Redis, so a game that moves from the one to the other meanwhile is not missed.
        """
        with collect_keys(self._store.client, GAME_KINDS, self._progress) as games:
            for game_id in games.each("Games", self._progress):
                with self._about(f"Game {game_id}"):
                    if entries := self._bulk.game(game_id):
                        with reading():
                            records = self._store.handover.idempotency_records(game_id).get()
                            analysis = self._store.analyses.analysis(game_id) or b""
                        games.note(game_id, len(entries))
                        self.games += 1
                        yield GameRecord.of(game_id, entries, records, analysis)
            yield from self._archive(games)
            yield from self._players()
            yield from self._former_players()
            yield from self._retries(games)
            for saved in saved_keys(self._services.features):
                yield from saved.save(self._services, Saving(games.noted, self._about))

    def _archive(self, games: KeySet) -> Iterator[Record]:
        for record in history_records(self._services, self._progress, self._leave_out):
            if isinstance(record, ArchivedRecord):
                self.games += not (in_redis := games.noted(record.game_id))
                games.note(record.game_id, max(record.version, in_redis))
            yield record

    def _players(self) -> Iterator[PlayerRecord]:
        with collect_keys(self._store.client, ("player",), self._progress) as players:
            for player_id in players.each("Players", self._progress):
                with self._about(f"Player {player_id}"):
                    if full := self._bulk.player(player_id):
                        fields = asdict(full)
                        fields |= fields.pop("player")
                        fields |= fields.pop("profile")
                        with reading():  # So that no backup holds a line that a restore would refuse.
                            record = msgspec.convert(fields, PlayerRecord)
                        yield record

    def _former_players(self) -> Iterator[FormerPlayersRecord]:
        with collect_keys(self._store.client, ("former",), self._progress) as identities:
            for external in identities.each("Deleted players", self._progress):
                with self._about(f"The deleted players of external id {external}"):
                    yield FormerPlayersRecord(external, self._bulk.former_players(external))

    def _retries(self, games: KeySet) -> Iterator[RetryRecord]:
        """Only of moves that the backup holds: a client must not be told that a lost one was stored."""
        with collect_keys(self._store.client, ("retry",), self._progress, ids=False) as retries:
            names = retries.each("Retry records", self._progress)
            while batch := list(islice(names, _BATCH)):
                for key, record, expires_at in self._bulk.retries(batch):
                    with suppress(Unreadable), reading():
                        done = AlreadyDone(record)
                        if 0 < done.version <= games.noted(done.subject_id):
                            yield RetryRecord(keys.id_in(key), done.subject_id, record.decode(), expires_at)

    @contextmanager
    def _about(self, subject: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            self._leave_out(f"{subject}: {error}")

    def _leave_out(self, complaint: str) -> None:
        self.left_out += 1
        self._complain(complaint)
