"""All the parts of the store, on one client."""

from collections.abc import Sequence

from service.store import keys
from service.store.clock import Clock
from service.store.connection.client import RedisClient
from service.store.connection.memory import Memory
from service.store.connection.pubsub import PubSub
from service.store.games.analyses import AnalysisRepository
from service.store.games.archive import NO_ARCHIVE, Archive
from service.store.games.feed_positions import FeedPositions
from service.store.games.handover import Handover
from service.store.games.indexes import Indexes
from service.store.games.repository import GameRepository
from service.store.games.voids import Voids
from service.store.jobs.fair_queues import FairQueues
from service.store.jobs.heartbeats import Heartbeats
from service.store.jobs.hints import HintRequests
from service.store.jobs.metrics import WorkerMetrics
from service.store.jobs.schedule import Schedule
from service.store.jobs.uptime import Uptime
from service.store.limits.usage import Usage
from service.store.people.notices import NoticePublisher
from service.store.people.presence import PresenceRepository
from service.store.players.directory import Directory
from service.store.players.former_players import FormerPlayers
from service.store.players.identities import Identities
from service.store.players.pending_changes import PendingChanges
from service.store.players.repository import PlayerRepository
from service.store.replays.repository import ReplayRepository
from service.store.revision import Revision


class Store:
    def __init__(self, client: RedisClient, archive: Archive = NO_ARCHIVE, jobs: Sequence[str] = ()) -> None:
        """`jobs` are the names of the features' own."""
        self.archive = archive
        self.client = client
        self.clock = Clock(client)
        self.games = GameRepository(client, archive)
        self.handover = Handover(client)
        self.voids = Voids(client, self.clock, archive)
        self.feed_positions = FeedPositions(client)
        self.analyses = AnalysisRepository(client)
        self.players = PlayerRepository(client)
        self.directory = Directory(client)
        self.pending_changes = PendingChanges(client)
        self.identities = Identities(client)
        self.former_players = FormerPlayers(client)
        self.indexes = Indexes(client)
        self.replays = ReplayRepository(client)
        self.schedule = Schedule(client, self.clock, (*keys.DUE_KINDS, *jobs))
        self.fair_queues = FairQueues(client)
        self.heartbeats = Heartbeats(client, self.clock)
        self.revision = Revision(client)
        self.uptime = Uptime(client, self.clock, self.revision)
        self.usage = Usage(client, self.clock)
        self.metrics = WorkerMetrics(client, self.clock, self.fair_queues, self.schedule.kinds)
        self.presence = PresenceRepository(client, self.clock)
        self.notices = NoticePublisher(client, self.clock)
        self.memory = Memory(client, self.handover.require_data if archive.exists else None)
        self.pubsub = PubSub(client)
        self.hints = HintRequests(client, self.clock, self.pubsub)

    def close(self) -> None:
        self.pubsub.close()
        self.client.close()
