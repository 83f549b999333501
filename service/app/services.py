"""The use cases, on one store. The API, the workers and the command line each work through one of these."""

from typing import TYPE_CHECKING

from service.app.accounts.players import Players
from service.app.accounts.sign_in import SignIn
from service.app.accounts.tokens import Tokens
from service.app.auth import Authenticator
from service.app.ended.analyses import Analyses
from service.app.ended.feed import Results
from service.app.ended.recording import Recording
from service.app.ended.replays import Replays
from service.app.ended.retention import Retention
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
from service.features.challenges.boards import Boards
from service.features.challenges.challenges import Challenges
from service.features.challenges.standings import Standings
from service.features.matchmaking.quick_matches import QuickMatches
from service.features.ratings.leaderboards import Leaderboards
from service.features.ratings.rated_games import RatedGames
from service.features.ratings.ratings import Ratings
from service.features.webhooks.messages import WebhookMessages
from service.limits.concurrency_limiter import ConcurrencyLimiter
from service.limits.rate_limiter import RateLimiter
from service.settings import Settings
from service.store.store import Store

if TYPE_CHECKING:
    from service.history.history import History


class Services:
    def __init__(self, store: Store, settings: Settings, history: "History | None" = None) -> None:
        self.store = store
        self.settings = settings
        self.history = history
        self.auth = Authenticator(store, settings)
        self.tokens = Tokens(store, settings)
        self.sign_in = SignIn(store, settings, self.tokens)
        self.rate_limiter = RateLimiter(store.usage, settings)
        self.ratings = Ratings(store, history)
        self.leaderboards = Leaderboards(store, history)
        self.listings = Listings(store, settings, history.archive if history else None)
        self.webhook_messages = WebhookMessages(store, settings, history)
        fan_out = FanOut(store)
        self.boards = Boards(store, history)
        self.games = Games(store, self.webhook_messages, self.listings, fan_out, self.boards)
        self.invitations = Invitations(store, settings, self.listings, self.rate_limiter)
        self.tables = Tables(store, self.games, self.listings, self.invitations, self.boards)
        self.rematches = Rematches(store, self.games, self.invitations)
        self.players = Players(store, self.webhook_messages, self.tables, self.listings, self.leaderboards)
        self.rated_games = RatedGames(store, self.games, self.tables, self.listings, self.ratings)
        self.aids = Aids(store, self.games)
        self.quick_matches = QuickMatches(store, self.games, self.invitations, self.ratings)
        self.queries = Queries(store)
        self.presence = Presence(store)
        self.notices = Notices(store, settings, self.presence, fan_out.readers)
        self.subscriptions = Subscriptions(
            store,
            self.auth,
            fan_out,
            ConcurrencyLimiter(store.usage, settings),
            self.presence,
            self.notices,
            settings,
        )
        self.analyses = Analyses(history.archive if history else store.analyses)
        self.replays = Replays(store, settings, self.games, self.analyses)
        self.retention = Retention(store, settings, self.listings)
        self.recording = (
            Recording(store, settings, history, self.listings, self.leaderboards) if history else None
        )
        self.results = Results(store, history, self.recording)
        self.challenges = Challenges(store, history, self.games, self.boards, self.rate_limiter)
        self.standings = Standings(store, history, self.recording, self.boards)

    def close(self) -> None:
        self.sign_in.close()
        self.store.close()
        if self.history:
            self.history.database.close()
