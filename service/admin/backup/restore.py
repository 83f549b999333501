"""Loading a backup into an empty Redis. Every step can be done again, so a broken-off restore can be too."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import asdict

from domain.visibility import Profile
from service.admin.backup.history import accept, restore_history
from service.admin.backup.parts import saved_keys
from service.admin.backup.reader import Backup
from service.admin.backup.records import (
    BackupError,
    FormerPlayersRecord,
    GameRecord,
    PlayerRecord,
    RetryRecord,
)
from service.admin.check.derived import Derived
from service.app.ended.retention import is_old
from service.app.services import Services
from service.store import keys
from service.store.admin.bulk import Bulk, FullPlayer
from service.store.damage import Unreadable, reading
from service.store.games.repository import folded
from service.store.players.records import Player, Token

_BATCH = 500


@dataclass
class Restored:
    games: int
    damaged: int = 0
    """Games that were damaged before they were saved."""
    later_results: int = 0
    """Those of the database that it was joined to."""


def restore(services: Services, backup: Backup, complain: Callable[[str], None]) -> Restored:
    """`complain` is told of each damaged game."""
    bulk, done = Bulk(services.store), Restored(backup.games)

    def damaged(game_id: str) -> None:
        done.damaged += 1
        complain(f"Game {game_id}: its log was already damaged when it was saved")

    _claim(services, bulk, backup)
    services.store.uptime.note("restore")  # Before a worker can see a game whose clock has long run out.
    # Players first, since a game is listed only for those who exist.
    for record in backup.records("Players"):
        if isinstance(record, PlayerRecord):
            tokens = [Token(**asdict(token)) for token in record.tokens]
            about = record.metadata, record.banned_until, record.ban_reason, record.created_at, record.note
            player = Player(record.id, Profile(record.name, record.bot), *about)
            bulk.put_player(FullPlayer(player, record.external, tokens))
        elif isinstance(record, FormerPlayersRecord):
            services.store.former_players.add(record.external, record.deleted_at)
    done.later_results = restore_history(services, backup, damaged)
    features_own = {saved.record: saved.restore for saved in saved_keys(services.features)}
    retries: list[tuple[str, str, int]] = []
    for record in backup.records("Games"):
        if isinstance(record, GameRecord):
            # Its recorded end stands, whether that came while the backup was being taken or since.
            recorded = services.store.archive.recorded([record.id])
            if not recorded and not _put_game(services, bulk, record):
                damaged(record.id)
        elif put := features_own.get(type(record)):
            put(services, record)
        elif isinstance(record, RetryRecord):
            retries.append((keys.retry(record.game_id, record.id), record.record, record.expires_at))
            if len(retries) == _BATCH:
                bulk.put_retries(retries)
                retries.clear()
    bulk.put_retries(retries)
    for feature in services.features:
        if feature.after_restore:
            feature.after_restore(services)
    services.store.uptime.note("restore")
    bulk.end_restoring()
    return done


def _claim(services: Services, bulk: Bulk, backup: Backup) -> None:
    checksum, header = backup.checksum, backup.header
    if bulk.restoring() not in (None, checksum):
        raise BackupError(
            "A restore of another backup into this store has not finished. "
            "Run that one again, or use an empty store."
        )
    if bulk.restoring() is None and not bulk.is_empty():
        raise BackupError("The store already holds players or games. Restore into an empty one.")
    accept(services, backup)
    bulk.begin_restoring(checksum)
    if bulk.restoring() != checksum:
        raise BackupError("A restore of another backup into this store has just begun.")
    services.store.identities.restore_issuer(header.first_issuer)
    if header.store:
        bulk.take_over(header.store, header.deleted_players, header.deleted_games_until)


def _put_game(services: Services, bulk: Bulk, record: GameRecord) -> bool:
    """False if its events do not add up to a game. They are stored all the same."""
    entries, stored = record.entries(), None
    with suppress(Unreadable), reading():
        stored = folded(record.id, entries)
    if stored is None:
        bulk.put_stream(record.id, entries, None)
        return False
    old = is_old(stored.game, services.store.clock.now())
    if not (bulk.put_packed(entries, stored) if old else bulk.put_stream(record.id, entries, stored)):
        # An earlier run stored it, and it may have gone on.
        stored = services.store.games.load(record.id, archived=False)
    bulk.put_keys(record.id, record.keys, len(entries))
    if record.analysis:
        services.store.analyses.keep_analysis(record.id, record.analysis)
    if stored:
        derived = Derived(services)
        derived.enlist(stored)
        derived.schedule(stored)
    return True
