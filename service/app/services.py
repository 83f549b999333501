"""The use cases, on one store. The API, the workers and the command line each work through one of these."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar

from domain.refusals import Refusal
from service.app.accounts.players import Players
from service.app.accounts.sign_in import SignIn
from service.app.accounts.tokens import Tokens
from service.app.auth import Authenticator
from service.app.ended.analyses import Analyses
from service.app.ended.feed import Feed
from service.app.ended.recording import Recording
from service.app.ended.replays import Replays
from service.app.ended.results import Results
from service.app.ended.retention import Retention
from service.app.listener import Listener
from service.app.play.aids import Aids
from service.app.play.fan_out import FanOut
from service.app.play.games import Games
from service.app.play.listings import Listings
from service.app.play.queries import Queries
from service.app.seating.invitations import Invitations
from service.app.seating.rematches import Rematches
from service.app.seating.tables import Tables
from service.app.streams.notices import Notices
from service.app.streams.presence import Presence
from service.app.streams.subscriptions import Subscriptions
from service.feature import Feature
from service.history.history import History
from service.limits.concurrency_limiter import ConcurrencyLimiter
from service.limits.rate_limiter import RateLimiter
from service.settings import Settings
from service.store.store import Store

T = TypeVar("T")


class Services:
    """A server may have no database. Whatever then asks for a part that needs one is refused."""

    def __init__(
        self, store: Store, settings: Settings, features: Sequence[Feature], history: History | None
    ) -> None:
        self.store = store
        self.settings = settings
        self.has_database = history is not None
        self.listed_features = features
        self.features = [feature for feature in features if history or not feature.needs_database]
        self._history = history
        self._made: dict[object, Any] = {}
        listeners = self.listeners = list[Listener]()  # Filled last, since they are made of these parts.
        self.auth = Authenticator(store, settings)
        self.tokens = Tokens(store, settings)
        self.sign_in = SignIn(store, settings, self.tokens)
        self.rate_limiter = RateLimiter(store.usage, settings)
        self.listings = Listings(store, settings)
        fan_out = FanOut(store)
        self.games = Games(store, self.listings, fan_out, listeners)
        self.invitations = Invitations(store, settings, self.listings, self.rate_limiter, listeners)
        self.tables = Tables(store, self.games, self.listings, self.invitations, listeners)
        self.rematches = Rematches(store, self.games, self.invitations)
        self.players = Players(store, self.tables, listeners)
        self.aids = Aids(store, self.games)
        self.queries = Queries(store)
        self.presence = Presence(store)
        self.notices = Notices(store, settings, self.presence, fan_out.readers)
        slots = ConcurrencyLimiter(store.usage, settings)
        self.subscriptions = Subscriptions(
            store, self.auth, self.games, fan_out, slots, self.presence, self.notices, settings
        )
        self.analyses = Analyses(history.archive if history else store.analyses)
        self.replays = Replays(store, settings, self.games, self.analyses)
        self.retention = Retention(store, settings, self.listings)
        self.results = self.feed if history else Results(store, self.listings)
        listeners += [self.players, *(self.of(kind) for each in self.features for kind in each.listeners)]

    def of(self, kind: Callable[["Services"], T]) -> T:
        """A feature's use case, which is made when it is first asked for."""
        found: T = self._made.get(kind) or self._made.setdefault(kind, kind(self))
        return found

    def require_database(self) -> History:
        """It does not ask whether the database is up."""
        if self._history is None:
            raise Refusal(
                "no_database", "This needs a database, and this server has none. Set TRICKLOG_DATABASE_URL."
            )
        return self._history

    def database_status(self) -> Literal["ok", "down", "off"]:
        """Play goes on without it, so it never makes a process unready."""
        return "off" if not self.has_database else "ok" if self.recording.is_possible() else "down"

    @property
    def history(self) -> History:
        return self.require_database()

    @cached_property
    def recording(self) -> Recording:
        return Recording(self.store, self.settings, self.history, self.listings, self.listeners)

    @cached_property
    def feed(self) -> Feed:
        return Feed(self.store, self.listings, self.history, self.recording, self.listeners)

    def close(self) -> None:
        self.sign_in.close()
        self.store.close()
        if self._history:
            self._history.database.close()
