"""Reading recorded results and their feed, and voiding one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from domain.competition.results import completed
from domain.evolve import fold
from domain.frozen import replace
from domain.logs import export_log
from domain.refusals import Refusal
from domain.variants import NotInstalled
from domain.visibility import Json, shown_result
from service.app.ended.recording import Recording
from service.app.ended.results import PAGE, Results, require_ended
from service.app.listener import Listener
from service.app.play.listings import Listings
from service.game_failures import GameFailed, guarded
from service.history.feed import FeedEntry
from service.history.history import History
from service.store import keys
from service.store.errors import Unavailable
from service.store.games.feed_positions import FeedPosition
from service.store.games.packing import unpack
from service.store.games.snapshots import StoredGame
from service.store.store import Store
from service.time_slicing import paced

EVENTS_A_PAGE = 10_000
"""A page of results with their logs ends once it has this many events."""
_LOGS_AT_ONCE = 16
_NEWEST = 20


class Feed(Results):
    def __init__(
        self,
        store: Store,
        listings: Listings,
        history: History,
        recording: Recording,
        listeners: Sequence[Listener],
    ) -> None:
        super().__init__(store, listings)
        self._history = history
        self._recording = recording
        self._listeners = listeners

    def of_game(self, stored: StoredGame) -> Json:
        require_ended(stored)
        try:
            if entries := self._history.entries_of([stored.id]):
                entry = entries[-1]
                if entry.result.quick_match is None and entry.commit_id == stored.commit:
                    with suppress(GameFailed):
                        entry = replace(entry, result=completed(entry.result, self._from_log(stored)))
                return self.shown([entry])[0]
        except Unavailable:
            # One that has been recorded may have been voided, which only the database knows.
            if not self._store.handover.is_waiting(stored.id):
                raise
        return super().of_game(stored)

    def of_player(self, player_id: str) -> Iterator[list[Json]]:
        # The feed also has the games that have been deleted, but not yet those that have only just ended.
        pending = [result for result in self._listed(player_id, None, _NEWEST)[0] if result["number"] is None]
        after, sent = 0, set[str]()  # A game that is voided meanwhile comes round again.
        while page := self.shown(self._history.page_of(player_id, after, PAGE, latest_only=True)):
            yield [result for result in page if result["game_id"] not in sent]
            after = page[-1]["number"]
            sent.update(result["game_id"] for result in page)
        yield [result for result in pending if result["game_id"] not in sent]

    def head(self) -> FeedPosition:
        """Redis has been told of it, so nobody is shown a number that could be used again unnoticed."""
        return self._recording.reconciliation.compare()

    def page(
        self,
        after: int,
        limit: int,
        epoch: str | None = None,
        with_logs: bool = False,
        player_id: str | None = None,
    ) -> Json:
        history, head = self._history, self.head()
        if epoch not in (None, head.epoch):
            raise Refusal(
                "history_changed",
                "That is not the feed's epoch, which a restore or failover changes. Read it from the start.",
            )
        if after > head.number:
            raise Refusal(
                "history_changed",
                f"The feed ends at {head.number}, short of {after}. Read it from the start.",
            )
        entries = (
            history.page_of(player_id, after, limit + 1) if player_id else history.page(after, limit + 1)
        )
        entries = [entry for entry in entries if entry.number <= head.number]
        items = list(self._with_logs(entries[:limit]) if with_logs else self.shown(entries[:limit]))
        following = items[-1]["number"] if len(items) < len(entries) else None
        return {"items": items, "next": following, "epoch": head.epoch}

    def void(self, game_id: str) -> Json:
        """A game whose log has been deleted can still be voided."""
        if entry := keys.is_id(game_id) and self._recording.void(game_id):
            return self.shown([entry])[0]
        if (stored := self._store.games.load(game_id, archived=False)) is None:
            raise Refusal("not_found", "There is no such game.")
        require_ended(stored)
        raise Unavailable("The game's result has not been recorded yet, so it cannot be voided.")

    def shown(self, entries: Sequence[FeedEntry]) -> list[Json]:
        """With their ratings."""
        changes = dict(pair for each in self._listeners for pair in each.rating_changes(entries).items())
        return [
            shown_result(entry.game_id, entry.result, entry.number, entry.voided, changes.get(entry.number))
            for entry in entries
        ]

    def _with_logs(self, entries: Sequence[FeedEntry]) -> Iterator[Json]:
        events = 0
        for start in range(0, len(entries), _LOGS_AT_ONCE):
            batch = entries[start : start + _LOGS_AT_ONCE]
            profiles = self._store.players.profiles(
                {s.player_id for e in batch for s in e.result.seats if s.player_id}
            )
            logs = self._history.logs_of(batch)
            for entry, shown, packed in zip(batch, self.shown(batch), logs, strict=True):
                seated = [seat.player_id for seat in entry.result.seats]
                names = {id_: profiles[id_].name for id_ in seated if id_ and id_ in profiles}
                log = _log_of(entry.game_id, names, packed) if packed else None
                yield shown | {"log": log}
                if (events := events + (len(log["events"]) if log else 0)) >= EVENTS_A_PAGE:
                    return


def _log_of(game_id: str, names: dict[str, str], packed: bytes) -> Json | None:
    """None if its game fails or is not installed."""
    entries = unpack(packed)
    with suppress(GameFailed, NotInstalled), guarded(game_id, fold(entries[:1]).created):
        return export_log(game_id, names, entries, paced)
    return None
