"""What one socket has been told of a game, and what it is to be told next."""

from contextlib import ExitStack

from domain.state import Game
from domain.visibility import Json
from domain.visibility.views import changes
from service.app.auth import Caller
from service.app.play.live_game import Position, head_of
from service.app.play.queries import VIEWS_A_PAGE, Batch, Queries
from service.app.streams.subscriptions import Subscriptions
from service.store.connection.signals import Flag
from service.store.games.snapshots import StoredGame


class TableScreen(ExitStack):
    """It follows the game from `after`, or from now, until closed. `flag` is set when it may have news."""

    def __init__(
        self,
        subscriptions: Subscriptions,
        queries: Queries,
        stored: StoredGame,
        caller: Caller,
        invite: str | None,
        after: Position | None,
        flag: Flag,
    ) -> None:
        super().__init__()
        self._subscriptions, self._queries, self._invite, self._flag = subscriptions, queries, invite, flag
        self.game_id, self.reached = stored.id, after or head_of(stored)
        is_behind = bool(queries.events(stored, caller, self.reached, 1).events)  # It checks the history too.
        self._game = queries.game(stored, self.reached.seq)
        self.view = queries.view(stored.id, self._game, caller, past=is_behind)
        self.is_over = False
        """It has told all of a game that ended long enough ago."""
        try:
            self._follower, self._inbox, self._see = subscriptions.attend(self, stored, caller, flag)
            self._attend(stored.game)
        except BaseException:
            self.close()
            raise

    @property
    def has_ended(self) -> bool:
        return self._game.ended

    def news(self) -> list[Json]:
        """Raises a `Refusal` if the caller can follow no further. Any other failure loses nothing."""
        stored, (batch, view) = self._subscriptions.read_again(
            self.game_id, self._follower, self._invite, self.reached, self._read
        )
        messages, about = [], {"game_id": self.game_id}
        for position, event in batch.events:
            before, self.view = self.view, event.pop("view")
            told = {"event_id": position.event_id, "event": event, "changes": changes(before, self.view)}
            messages.append({"type": "event", **about, **told})
        if view and (changed := changes(self.view, view)):
            messages.append({"type": "view", **about, "changes": changed})
            self.view = view
        self.reached, self._game = batch.reached, batch.game or self._game
        if batch.more:
            self._flag.set()
            return messages
        self.is_over = not self._attend(stored.game)
        notices = self._inbox.take(stored.game.seats)
        return messages + [{"type": "notice", **about, "notice": notice} for notice in notices]

    def _read(self, stored: StoredGame, caller: Caller) -> tuple[Batch, Json | None]:
        """With no new event, a name or a deadline may have changed."""
        batch = self._queries.events(stored, caller, self.reached, VIEWS_A_PAGE, (), False, True, self._game)
        return batch, None if batch.events else self._queries.latest_view(stored, caller)

    def _attend(self, game: Game) -> bool:
        """To read an old game leaves nothing in Redis."""
        if is_recent := self._subscriptions.seconds_open(game, with_notices=True) > 0:
            self._see(game)
        return is_recent
