"""What one append holds, and how it is put to `append.lua`."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from domain.events import Event
from domain.state import Game
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.games import codec, idempotency, staging
from service.store.games.idempotency import IdempotencyKey
from service.store.games.indexes import entry_for
from service.store.games.snapshots import StoredGame, write_snapshot
from service.store.jobs.webhook import Webhook

# The state at the start of the last two deals. A recent version, which a retry asks for, is folded
# from one of these, so it costs no more late in a game than early.
CHECKPOINTS = ("even_deal", "odd_deal")


@dataclass(frozen=True)
class Change:
    """What one command does to a game, all of it stored or none."""

    game_id: str
    before: StoredGame | None
    game: Game
    events: Sequence[Event]
    due_at: int
    announce_due: bool = False
    turns: Sequence[str] = ()
    """The players to wake because it is now their turn."""
    webhooks: Sequence[Webhook] = ()
    idempotency_key: IdempotencyKey | None = None
    news_for: Collection[str] = ()
    """The players whose home screens are to read the game again."""


def append_call(
    client: RedisClient, change: Change, has_archive: bool
) -> tuple[StoredGame, list[str], Command]:
    """The game as it will be stored, and the script's keys and arguments. A long append is staged first."""
    game_id, before, game, key = change.game_id, change.before, change.game, change.idempotency_key
    commit = secrets.token_hex(4)
    stored = StoredGame(game_id, commit, game) if change.events or before is None else before
    partition, stream = keys.partition_of(game_id), keys.log(game_id)
    due, retry = keys.due("games", partition), keys.retry(game_id, key.id) if key else stream
    # It is looked for even with no archive, since another process may have been given one first.
    field = key.field if key and key.game_id == game_id else ""
    record = key and (
        key.compact_record(game.version, commit)
        if field and change.events and has_archive
        else key.record(game_id, game.version, commit)
    )
    ended_at = game.updated_at if game.ended else ""
    # While a slot moves, a script is refused if it names a key that does not exist, so it names few.
    names = [stream, keys.snapshot(game_id), due, retry, keys.retries(game_id) if field else stream]
    channels = [keys.channel("game", game_id), *[keys.channel("turn", player) for player in change.turns]]
    channels += [f"{keys.channel('home', player)}={game_id}" for player in change.news_for]
    if change.announce_due:
        channels.append(due)
    events = [codec.write_event(event, game.updated_at) for event in change.events]
    staged = len(events) > staging.BATCH
    if change.webhooks or ended_at or before is None or staged:
        outbox_due, results_due = keys.due("webhooks", partition), keys.due("results", partition)
        names += [keys.outbox(game_id), outbox_due, results_due, keys.just_archived(game_id)]
        names.append(keys.running_games(partition))
        sent_now = any(hook.not_before <= game.updated_at for hook in change.webhooks)
        channels += [outbox_due] * sent_now + [results_due] * bool(ended_at)
    if staged:
        names.append(staging.stage(client, game_id, before, commit, events))
    arguments = [
        *(game_id, before.game.version if before else 0, before.commit if before else "", commit),
        *(codec.FORMAT, write_snapshot(stored), _checkpoint(before, game)),
        *(change.due_at, " ".join(channels)),
        *(record or "", idempotency.KEPT_SECONDS, field),
        *(ended_at, int(has_archive), entry_for(game_id, game), len(change.webhooks)),
        *[part for hook in change.webhooks for part in (hook.id, hook.encode(), hook.not_before)],
        *([game.version] if staged else events),
    ]
    return stored, names, arguments


def _checkpoint(before: StoredGame | None, game: Game) -> str:
    """The checkpoint that this state is to be, if any; or `none` to drop them at the game's end."""
    if game.ended:
        return "none"
    earlier = before.game.deal if before else None
    if game.deal is None or (earlier and earlier.number == game.deal.number):
        return ""
    return CHECKPOINTS[game.deal.number % 2]
