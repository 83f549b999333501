"""One pass over the whole store. It is safe while serving, and changes no log and no player."""

from collections.abc import Callable

from service.admin.check.derived import Derived
from service.admin.check.findings import Findings
from service.admin.check.history import check_history, overrule
from service.admin.check.log_audit import fault_in
from service.admin.progress import Progress, unwatched
from service.app.services import Services
from service.store.admin.bulk import Bulk
from service.store.admin.repair import Repair
from service.store.admin.scan import GAME_KINDS, collect_keys
from service.store.damage import Unreadable, reading
from service.store.games.repository import folded


def check(services: Services, complain: Callable[[str], None], progress: Progress = unwatched) -> Findings:
    """`complain` is given one line for each thing that is wrong and cannot be put right."""
    found = Findings(complain)
    overrule(services, found)
    _Inspection(services, found).run(progress)
    check_history(services, found, progress)
    for feature in services.features:
        if feature.check:
            feature.check(services, found, progress)
    for variant in sorted(found.not_installed):
        found.fault(f"The game {variant}: it is not installed, so its tables could not be checked")
    found.rebuilt = +found.rebuilt
    return found


class _Inspection:
    def __init__(self, services: Services, found: Findings) -> None:
        self._client = services.store.client
        self._players, self._directory = services.store.players, services.store.directory
        self._replays = services.store.replays
        self._bulk = Bulk(services.store)
        self._repair = Repair(services.store)
        self._derived = Derived(services)
        self._found = found

    def run(self, progress: Progress) -> None:
        if self._bulk.restoring():
            self._found.fault("The store: a restore has not finished. Run it again with the same file")
        # Wrong entries for external ids go first, to make way for the right ones.
        for stage, noun, kinds, inspect in (
            ("External ids", "External id", ("external",), self._external),
            ("Players", "Player", ("player",), self._player),
            ("Deleted players", "The deleted players of external id", ("former",), self._former),
            ("Games", "Game", (*GAME_KINDS, "snapshot"), self._game),
            ("Replays", "Replay", ("replay",), self._replay),
            ("Lists", "List", ("games", "lobby"), self._list),
        ):
            with collect_keys(self._client, kinds, progress, ids=noun != "List") as found:
                for name in found.each(stage, progress):
                    with self._found.about(f"{noun} {name}"):
                        inspect(name)
        with self._found.about("The directory of players"):
            self._found.rebuilt["listings"] += self._directory.prune(self._players.existing)

    def _external(self, digest: str) -> None:
        self._found.rebuilt["external ids"] += self._repair.external(digest)

    def _player(self, player_id: str) -> None:
        self._found.players += 1
        if full := self._bulk.player(player_id):
            if full.external:
                self._found.rebuilt["external ids"] += self._repair.external(full.external, player_id)
            self._found.rebuilt["listings"] += self._directory.index([full.player])

    def _former(self, digest: str) -> None:
        self._bulk.former_players(digest)

    def _game(self, game_id: str) -> None:
        self._found.games += 1
        if not (entries := self._bulk.game(game_id)):
            if self._bulk.has_remains(game_id):
                raise Unreadable("its log is missing")
            return
        # A bad game keeps its snapshot, which may be all that is left of the truth.
        if fault := fault_in(entries):
            raise Unreadable(fault)
        stored, rebuilt = folded(game_id, entries), self._found.rebuilt
        rebuilt["snapshots"] += self._repair.snapshot(stored, entries)
        rebuilt["due entries"] += self._derived.schedule(stored)
        try:
            with reading():
                rebuilt["listings"] += self._derived.enlist(stored)
        except Unreadable:
            raise Unreadable("it cannot be listed, since a player or a list of its is damaged") from None

    def _replay(self, replay_id: str) -> None:
        if (replay := self._replays.load(replay_id)) and not replay.ended:
            self._found.rebuilt["due entries"] += self._repair.job("replays", replay_id)

    def _list(self, key: str) -> None:
        self._found.rebuilt["listings"] += sum(1 for _ in self._derived.prune(key))
