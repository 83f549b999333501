"""The use cases, on one store. The API, the workers and the command line each work through one of these."""

from service.archive import Archive
from service.callers import Callers
from service.games import Games
from service.limits.allowances import Allowances
from service.limits.places import Places
from service.listings import Listings
from service.players import Players
from service.reading import Reading
from service.replays import Replays
from service.settings import Settings
from service.store.store import Store
from service.tables import Tables
from service.waiting import Waiting


class Backend:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.callers = Callers(store.players, settings.operator_key)
        self.allowances = Allowances(store.usage, settings)
        self.listings = Listings(store, settings)
        self.games = Games(store, settings, self.listings)
        self.players = Players(store, settings, self.games, self.listings)
        self.tables = Tables(store, self.games)
        self.reading = Reading(store, self.games)
        self.waiting = Waiting(store, self.callers, Places(store.usage, settings), settings)
        self.replays = Replays(store, settings, self.games)
        self.archive = Archive(store, settings, self.listings)
