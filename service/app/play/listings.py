"""A player's games, the lobby and all running games: keeping their indexes up to date, and reading them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from domain.refusals import Refusal
from domain.seating.hosting import is_deserted
from domain.seating.rooms import room_of
from domain.state import Game
from domain.terms import STATUSES, Status
from domain.variants import VARIANTS
from domain.visibility.whose_turn import expected
from service.app.auth import refuse_if_banned
from service.settings import Settings
from service.store import keys
from service.store.backfill import Backfill
from service.store.errors import Unavailable
from service.store.games.indexes import (
    ALL_RUNNING,
    ENDED,
    RUNNING,
    created_at_in,
    entry_for,
    game_id_in,
    shelves,
)
from service.store.games.repository import skipping, unpacked_game
from service.store.games.snapshots import StoredGame
from service.store.store import Store

# An entry is written before its append, so one that is not true yet may be about to be.
_UNDER_WAY_MS = 3000
_NEVER_COMING_MS = 300_000


@dataclass(frozen=True)
class Page:
    games: list[StoredGame]
    next: str | None


class Listings:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store = store
        self._indexes = store.indexes
        self._most_games = settings.max_games if settings.rate_limits else None
        self._backfill = Backfill(store.client, "log", self._list_running)

    @contextmanager
    def changing(self, game_id: str, before: Game | None, after: Game) -> Iterator[None]:
        """Around an append that changes a game's members or status. May refuse with `too_many_games`."""
        entry, now = entry_for(game_id, after), self._store.clock.now()
        were = before.members if before else set()
        joined = after.members - were
        # Read first, so that only the entry as it stands now is withdrawn, never that of a later return.
        leaving = {
            player_id: self._indexes.running(player_id).get(entry, 0) for player_id in were - after.listed_for
        }
        for player_id in _newcomers(before, after):
            self._admit(player_id, entry, now, is_new=player_id in joined)
        self._indexes.enrol(joined, entry, now)
        moved = before is None or lobby_of(before) != lobby_of(after)
        if moved:
            self._indexes.add(lobby_of(after), entry)
        self._require_able(set(after.player_ids).difference(before.player_ids if before else ()))
        yield
        with suppress(Unavailable):  # Whoever reads a list next will finish this.
            self._indexes.enrol(joined, entry, now + 1)  # In case we were slow, and it was swept away.
            for player_id, written_at in leaving.items():
                self._indexes.withdraw(player_id, entry, written_at)
            if moved and before:
                self._indexes.remove(lobby_of(before), entry)
                if after.status == "waiting":
                    self._return_to_lobby(game_id)
            if after.ended:
                self._indexes.shelve(self._store.players.profiles(list(after.listed_for)), entry, after)

    def relist(self, stored: StoredGame) -> None:
        """Write every entry that a game should have."""
        game, entry = stored.game, entry_for(stored.id, stored.game)
        players = self._store.players.profiles(list(game.listed_for))
        if game.ended:
            self._indexes.shelve(players, entry, game)
        else:
            self._indexes.enrol(players, entry, self._store.clock.now())
            self._indexes.add(shared_lists(stored), entry)

    def unlist(self, games: Iterable[StoredGame]) -> None:
        """Take ended games off Redis's lists."""
        self._indexes.remove_all(
            (keys.games_of(member, shelf), _entry(stored))
            for stored in games
            for member in stored.game.members
            for shelf in (RUNNING, *shelves([stored.game.status], stored.game.created.variant))
        )

    def running(self, player_id: str) -> list[StoredGame]:
        return self._running(player_id)[0]

    def of_player(
        self,
        player_id: str,
        statuses: Collection[Status],
        variant: str | None,
        my_turn: bool,
        cursor: str | None,
        limit: int,
    ) -> Page:
        games = [
            stored
            for stored in self.running(player_id)
            if stored.game.status in statuses
            and variant in (None, stored.game.created.variant)
            and (cursor is None or _entry(stored) < cursor)
            and (not my_turn or player_id in expected(stored.game))
        ]
        if ended := [status for status in statuses if status in ENDED and not my_turn]:
            lists = [keys.games_of(player_id, shelf) for shelf in shelves(ended, variant)]
            games += self._read(
                lists, cursor, limit + 1, lambda game: variant in (None, game.created.variant) or None
            )
            # After Redis, which a game leaves only once it is in the archive. Redis's copy is the later.
            games = self._archived(player_id, ended, variant, cursor, limit + 1) + games
        return _page(games, limit)

    def lobby(self, status: Status, variant: str | None, cursor: str | None, limit: int) -> Page:
        def belongs(game: Game) -> bool | None:
            if game.status == status:
                return bool(lobby_of(game)) or None
            return None if STATUSES.index(game.status) < STATUSES.index(status) else False

        lists = [keys.lobby(status, name) for name in VARIANTS if variant in (None, name)]
        return _page(self._read(lists, cursor, limit + 1, belongs), limit)

    def all_running(
        self, statuses: Collection[Status], variant: str | None, cursor: str | None, limit: int
    ) -> Page:
        def belongs(game: Game) -> bool | None:
            return not game.ended and (
                (game.status in statuses and variant in (None, game.created.variant)) or None
            )

        self._backfill.require()
        return _page(self._read(ALL_RUNNING, cursor, limit + 1, belongs), limit)

    def count_running(self) -> int:
        self._backfill.require()
        return self._indexes.size(ALL_RUNNING)

    def _list_running(self, game_ids: Sequence[str]) -> None:
        running = [s for s in self._store.games.load_many(game_ids).values() if s and not s.game.ended]
        self._indexes.add_all((ALL_RUNNING[keys.partition_of(s.id)], _entry(s)) for s in running)

    def _return_to_lobby(self, game_id: str) -> None:
        """A waiting game can leave the lobby and come back, and a late removal must not undo that."""
        if stored := self._store.games.load(game_id, archived=False):
            self._indexes.add(lobby_of(stored.game), _entry(stored))

    def _archived(
        self,
        player_id: str,
        statuses: Collection[Status],
        variant: str | None,
        cursor: str | None,
        count: int,
    ) -> list[StoredGame]:
        games: list[StoredGame] = []
        before = (created_at_in(cursor), game_id_in(cursor)) if cursor else None
        while len(games) < count:
            rows = self._store.archive.games_of(player_id, statuses, variant, before, count)
            for created_at, game_id, packed in rows:
                before = created_at, game_id
                with skipping(game_id):
                    games += filter(_is_installed, [unpacked_game(game_id, packed)])
            if len(rows) < count:
                break
        return games

    def _require_able(self, player_ids: Collection[str]) -> None:
        """Last of all before they are seated, since their request may have waited its turn for seconds."""
        players, now = self._store.players.load(player_ids), self._store.clock.now()
        for player_id in player_ids:
            if player_id not in players:
                raise Refusal("unauthenticated", "This player has been deleted.")
            refuse_if_banned(players[player_id], now)

    def _admit(self, player_id: str, entry: str, now: int, is_new: bool) -> None:
        if self._most_games is None:
            return
        # Entering before counting lets a request, in any process, see the rivals that came before it.
        written_at, entries = self._indexes.enrol_last(player_id, entry, now)
        if entries <= self._most_games:
            return
        games, under_way = self._running(player_id)
        counted = {game_id for game_id, at in under_way.items() if at <= written_at}
        counted |= {stored.id for stored in games if player_id in _occupants(stored.game)}
        if len(counted | {game_id_in(entry)}) > self._most_games:
            if is_new:
                self._indexes.withdraw(player_id, entry, written_at)
            raise Refusal(
                "too_many_games",
                f"Player {player_id} is in {self._most_games} running games. Finish or leave one first.",
            )

    def _running(self, player_id: str) -> tuple[list[StoredGame], dict[str, int]]:
        """The player's running games, and since when they have been joining others, by id."""
        entries, now = self._indexes.running(player_id), self._store.clock.now()
        games, under_way = [], {}
        for entry, stored in self._load(list(entries)).items():
            if stored is None or player_id not in stored.game.listed_for:
                if now - entries[entry] < _UNDER_WAY_MS:
                    under_way[game_id_in(entry)] = entries[entry]
                elif now - entries[entry] > _NEVER_COMING_MS:
                    self._indexes.withdraw(player_id, entry, entries[entry])
            elif stored.game.ended:
                with suppress(Unavailable):  # A full store can still be read.
                    self._indexes.shelve([player_id], entry, stored.game)
            else:
                games.append(stored)
        return games, under_way

    def _read(
        self, lists: Sequence[str], cursor: str | None, count: int, belongs: Callable[[Game], bool | None]
    ) -> list[StoredGame]:
        """The newest games of these lists. `belongs` gives False for one that never will."""
        games: dict[str, StoredGame] = {}  # One that is moving between two lists may be on both.
        while len(games) < count:
            found = self._indexes.newest(lists, cursor, count)
            loaded = self._load([entry for entry, _ in found])
            for entry, key in found:
                cursor = entry
                if entry not in loaded:
                    continue
                if (stored := loaded[entry]) is None:
                    keep = (
                        None if self._store.clock.now() - created_at_in(entry) < _NEVER_COMING_MS else False
                    )
                elif keep := belongs(stored.game):
                    games[stored.id] = stored
                if stored and keys.kind_of(key).removeprefix("games:") in ENDED:
                    with suppress(Unavailable):  # Off a mixed shelf, so that it is passed over only once.
                        self._indexes.shelve([keys.id_in(key)], entry, stored.game)
                        keep = False
                if keep is False:
                    self._indexes.remove([key], entry)
            if len(found) < count:
                break
        return list(games.values())

    def _load(self, entries: Sequence[str]) -> dict[str, StoredGame | None]:
        """By entry, without those whose game cannot be read or is not installed."""
        loaded = self._store.games.load_many([game_id_in(entry) for entry in entries])
        games = {id_: stored for id_, stored in loaded.items() if stored is None or _is_installed(stored)}
        found = {entry: games[game_id_in(entry)] for entry in entries if game_id_in(entry) in games}
        # Of rivals to make the same game, the losers leave entries with the wrong time.
        return {entry: s if s and _entry(s) == entry else None for entry, s in found.items()}


def _entry(stored: StoredGame) -> str:
    return entry_for(stored.id, stored.game)


def _is_installed(stored: StoredGame) -> bool:
    return stored.game.created.variant in VARIANTS


def shared_lists(stored: StoredGame) -> list[str]:
    """Those that should hold this game, besides its players' own."""
    return [] if stored.game.ended else [*lobby_of(stored.game), ALL_RUNNING[keys.partition_of(stored.id)]]


def lobby_of(game: Game) -> list[str]:
    """The lobby's list that holds this game, if any."""
    has_room = any(seat.kind == "open" and not seat.reserved_for for seat in game.seats)
    only_by_matching = game.created.quick_match and (game.created.rated or room_of(game.created))
    joinable = game.status == "waiting" and has_room and not is_deserted(game) and not only_by_matching
    listed = game.created.visibility == "public" and (joinable or game.status == "playing")
    return [keys.lobby(game.status, game.created.variant)] if listed else []


def _newcomers(before: Game | None, after: Game) -> set[str]:
    """Whose limits are checked. A table that a feature seats whole must not fail for one player's."""
    if before is None and after.created.origin and after.status != "waiting":
        return set()
    return _occupants(after) - (_occupants(before) if before else set())


def _occupants(game: Game) -> set[str]:
    """Whose limits the game counts toward: those in a seat that they have not left, and its creator."""
    left = {seat.player_id for seat in game.seats if seat.gone}.union(game.removed)
    return {id_ for id_ in (game.created.creator_id, *game.player_ids) if id_ and id_ not in left}


def _page(games: list[StoredGame], limit: int) -> Page:
    # A game that ended while it was being listed may have been found twice.
    games = sorted({stored.id: stored for stored in games}.values(), key=_entry, reverse=True)
    return Page(games[:limit], _entry(games[limit - 1]) if len(games) > limit else None)
