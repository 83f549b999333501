"""What the core tells features, and what it asks them. A feature overrides the methods that concern it."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from domain.commands import TakeSeat
from domain.competition.ratings import RatingChange
from domain.decide import Step
from domain.events import GameCreated
from domain.state import Game
from domain.visibility import Json, Viewer
from domain.visibility.webhooks import WebhookType
from service.history.feed import FeedEntry
from service.store.games.snapshots import StoredGame
from service.store.jobs.webhook import Webhook


class Listener:
    def starting(self) -> None:
        """Once the database is ready, before a server or a worker starts. No other command tells this."""

    def creating(self, created: GameCreated) -> AbstractContextManager[object]:
        """Around the making of a game that a caller has planned. Entering it may raise a `Refusal`."""
        return nullcontext()

    def check_seat(self, game_id: str, game: Game, command: TakeSeat, may_host: bool) -> None:
        """For one who asks for a seat by id, with the scope `host` or not. It may raise a `Refusal`."""

    def relist(self, stored: StoredGame) -> bool:
        """A restore and a check give it each game in Redis. Whether a list of the feature's lacked it."""
        return False

    def webhooks_of_steps(self, game_id: str, steps: Sequence[Step]) -> Sequence[Webhook]:
        """To be stored with the steps' events. Every move asks, so it must read nothing."""
        return ()

    def webhook_of_deletion(self, player_id: str) -> Webhook | None:
        return None

    def happened(self, id_: str, kind: WebhookType, data: Json) -> None:
        """A feature's own news for the operator. It may be told again, with the same id."""

    def blocks_of(self, player_ids: Collection[str]) -> Mapping[str, Collection[str]]:
        """Whom each of these players will not meet in casual play."""
        return {}

    def export_of(self, player_id: str, by_operator: bool) -> Json:
        """What a feature keeps about a player, as further fields of their export."""
        return {}

    def may_see(self, stored: StoredGame, viewer: Viewer) -> bool:
        """Whether they may read all of a game that would otherwise be closed to them, or held back."""
        return False

    def is_sealed(self, created: GameCreated) -> bool:
        """Whether a fork of this game has no invite, since others have yet to play its cards."""
        return False

    def recorded(self, ended: Sequence[StoredGame]) -> None:
        """These games have been put to the feed. It is told at least once of each."""

    def voided(self, entry: FeedEntry) -> None:
        pass

    def player_changed(self, player_id: str, deleted: bool) -> None:
        """Their ban has changed, or they are deleted. It is told at least once, and late after an outage."""

    def keep_house(self, now: int) -> bool:
        """Each minute, in one worker, if there is a database. Whether there is more to do at once."""
        return False

    def ratings_of(self, variant: str, player_ids: Collection[str]) -> Mapping[str, int]:
        """Of those who have one."""
        return {}

    def rating_changes(self, entries: Sequence[FeedEntry]) -> Mapping[int, Mapping[str, RatingChange]]:
        """By the entry's number, and then by player."""
        return {}
