"""All the parts of the store, on one link."""

from service.store.agenda import Agenda
from service.store.clock import Clock
from service.store.figures import Figures
from service.store.games import GameStore
from service.store.indexes import Indexes
from service.store.link import Link
from service.store.memory import Memory
from service.store.outbox import Outbox
from service.store.players import PlayerStore
from service.store.replays import ReplayStore
from service.store.roster import Roster
from service.store.usage import Usage
from service.store.wakeups import Wakeups


class Store:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.clock = Clock(link)
        self.games = GameStore(link)
        self.players = PlayerStore(link)
        self.indexes = Indexes(link)
        self.replays = ReplayStore(link)
        self.outbox = Outbox(link)
        self.agenda = Agenda(link, self.clock)
        self.roster = Roster(link, self.clock)
        self.usage = Usage(link, self.clock)
        self.figures = Figures(link, self.clock)
        self.memory = Memory(link)
        self.wakeups = Wakeups(link)

    def close(self) -> None:
        self.wakeups.close()
        self.link.close()
