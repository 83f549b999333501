"""The one path by which a game changes, for a human, a bot or the clock: load, decide, append."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from domain.commands import Command, MakeMove
from domain.competition.challenges import BEFORE_THE_DEAL, is_given_up
from domain.decide import Step, open_game
from domain.events import GameCreated
from domain.moves import Move
from domain.refusals import Refusal
from domain.state import Game
from domain.timing.downtime import began
from domain.timing.schedule import DAY_MS, next_due
from domain.variants import VARIANTS, require_installed
from domain.visibility import Profile, Viewer, may_see
from domain.visibility.people import players_with_news, rematch_notices
from domain.visibility.whose_turn import newly_expected
from service.app.listener import Listener
from service.app.play.drafts import Draft, checked
from service.app.play.fan_out import FanOut
from service.app.play.listings import Listings
from service.game_failures import guarded
from service.store import keys
from service.store.connection.client import Along, Read
from service.store.errors import Conflict, Unavailable
from service.store.games.appending import Change
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.jobs.schedule import SWEEP_MS
from service.store.store import Store
from service.time_slicing import paced

PACK_AFTER_MS = DAY_MS
ATTEMPTS = 50
TOO_BUSY = "Too many requests are changing this game at once."


@dataclass(frozen=True)
class CommandResult:
    """A game as it stood just after a request. `replayed` if that was an earlier one with the same key."""

    game_id: str
    game: Game
    replayed: bool = False
    others: Read[dict[str, Profile]] | None = None
    """The other players' profiles, where they were read in the same round trip as the append."""


class Games:
    def __init__(
        self, store: Store, listings: Listings, fan_out: FanOut, listeners: Sequence[Listener]
    ) -> None:
        self._store = store
        self._listings = listings
        self._fan_out = fan_out
        self._listeners = listeners

    def load_visible(self, game_id: str, viewer: Viewer) -> StoredGame:
        return self.visible(self._store.games.load(game_id), viewer)

    def visible(self, stored: StoredGame | None, viewer: Viewer) -> StoredGame:
        """A game that may not be seen is refused just as one that does not exist."""
        if stored and (may_see(stored.game, viewer) or self._is_let_in(stored, viewer)):
            require_installed(stored.game.created.variant)
            return stored
        private = "" if viewer.operator else ", or it is private and needs its invite"
        raise Refusal("not_found", f"There is no such game{private}.")

    def readable(self, stored: StoredGame, viewer: Viewer) -> StoredGame:
        """A game that they may see, for its log. One whose cards others have yet to play is held back.

        That is so whichever features there are, and only a feature can say when it ends.
        """
        sealed = stored.game.created.sealed
        if viewer.operator or not (sealed or is_given_up(stored.game)) or self._is_let_in(stored, viewer):
            return stored
        if sealed:
            raise Refusal(
                "forbidden", "Other tables have the same cards. This opens when the last has ended."
            )
        return StoredGame(stored.id, "", self._store.games.game_at(stored.id, BEFORE_THE_DEAL))

    def load_derived(self, game_id: str, origin: StoredGame) -> StoredGame | None:
        """The game, in either store, whose id was worked out from an earlier game's.

        It would leave Redis after that one, so while that is there, play can go on without the database.
        """
        try:
            return self._store.games.load(game_id)
        except Unavailable:
            if not self._store.games.existing([origin.id]):
                raise
            return self._store.games.load(game_id, archived=False)

    def create_from(
        self, first: Callable[[], GameCreated], idempotency_key: IdempotencyKey | None = None
    ) -> CommandResult:
        """Store a new game under a fresh id. `first` is not asked if the idempotency key has been used."""
        # A retry must land in the same partition, to find the record that is written with the game.
        game_id = keys.new_id(near=idempotency_key.id if idempotency_key else None)
        try:
            self._store.games.recall(game_id, idempotency_key)
            try:
                return CommandResult(game_id, self.begin(game_id, first(), idempotency_key).game)
            except Refusal:  # Perhaps because of the game that the same request has just made.
                self._store.games.recall(game_id, idempotency_key)
                raise
        except AlreadyDone as done:
            return self.answer_again(done, idempotency_key)

    def move(
        self,
        stored: StoredGame,
        viewer: Viewer,
        move: Move,
        seen_version: int | None = None,
        idempotency_key: IdempotencyKey | None = None,
    ) -> CommandResult:
        def command(game: Game) -> MakeMove:
            return MakeMove(seat_of(game, viewer.player_id), move, "player", seen_version)

        return self.execute(stored, viewer, command, idempotency_key)

    def execute(
        self,
        stored: StoredGame,
        viewer: Viewer,
        command_for: Callable[[Game], Command],
        idempotency_key: IdempotencyKey | None = None,
    ) -> CommandResult:
        """Carry out a player's command in a game that they may see, again if another writer comes between."""
        try:
            for _ in range(ATTEMPTS):
                command = command_for(stored.game)
                others = self._fan_out.read_profiles(stored, viewer.player_id)
                try:
                    game = self.apply(stored, command, idempotency_key, along=others).game
                    invited = game.members - stored.game.members - {viewer.player_id}
                    return CommandResult(stored.id, game, others=None if invited else others)
                except Refusal:
                    # The append checks the key for free, so only a refusal needs to look it up.
                    self._store.games.recall(stored.id, idempotency_key)
                    raise
                except Conflict:
                    stored = self.load_visible(stored.id, viewer)
        except AlreadyDone as done:
            return self.answer_again(done, idempotency_key)
        raise Unavailable(TOO_BUSY)

    def begin(
        self, game_id: str, created: GameCreated, idempotency_key: IdempotencyKey | None = None
    ) -> StoredGame:
        """Raises `Conflict` if there is a game with this id."""
        self._store.memory.require_room("games", game_id)
        with guarded(game_id, created):
            opening = checked(Step(None, *open_game(created, self._store.clock.now(), paced)))
        return self._append(self._change(game_id, None, [opening], idempotency_key))

    def apply(
        self,
        stored: StoredGame,
        command: Command,
        idempotency_key: IdempotencyKey | None = None,
        along: Along = None,
    ) -> StoredGame:
        """Raises `Conflict` if the game has moved on."""
        draft = Draft(stored, self._store.clock.now())
        draft.decide(command)
        change = self._change(stored.id, stored, draft.steps, idempotency_key)
        return self._append(change, along) if change.events or idempotency_key else self.confirmed(stored)

    def confirmed(self, stored: StoredGame) -> StoredGame:
        """For a request that finds its work done, perhaps by an attempt that no replica confirmed."""
        self._store.client.confirm(keys.log(stored.id))
        return stored

    def store_all(self, drafts: Sequence[Draft]) -> dict[str, bool]:
        """Whether each was stored, or its game had moved on. One that the store cannot take is left out."""
        changes = [self._change(d.stored.id, d.stored, d.steps, None, d.held_until) for d in drafts]
        stored = self._store.games.append_all([change for change in changes if not _relists(change)])
        for change in filter(_relists, changes):
            with suppress(Unavailable):
                try:
                    self._append(change)
                    stored[change.game_id] = True
                except Conflict:
                    stored[change.game_id] = False
        return stored

    def answer_again(self, done: AlreadyDone, idempotency_key: IdempotencyKey | None) -> CommandResult:
        check_same_request(done.fingerprint, idempotency_key)
        stored = self._store.games.load(done.subject_id)
        if stored is None:  # A key can outlast TRICKLOG_KEEP_DAYS.
            raise Refusal("not_found", "The game that this request made has ended and been deleted.")
        game = stored.game
        if game.version != done.version:
            game = self._store.games.game_at(stored.id, done.version)
        return CommandResult(stored.id, game, replayed=True)

    def _is_let_in(self, stored: StoredGame, viewer: Viewer) -> bool:
        return any(listener.may_see(stored, viewer) for listener in self._listeners)

    def _change(
        self,
        game_id: str,
        stored: StoredGame | None,
        steps: Sequence[Step],
        idempotency_key: IdempotencyKey | None,
        held_until: int | None = None,
    ) -> Change:
        """Each step tells the outside what it would have told if it had been stored by itself."""
        game = steps[-1].after
        now, due = game.updated_at, held_until or due_at(game)
        webhooks = [hook for each in self._listeners for hook in each.webhooks_of_steps(game_id, steps)]
        events = [event for step in steps for event in step.events]
        turns = list({player_id for step in steps for player_id in newly_expected(*step)})
        news_for = set(turns).union(*(players_with_news(step.before, step.after) for step in steps))
        return Change(
            game_id, stored, game, events, due, is_soon(due, now), turns, webhooks, idempotency_key, news_for
        )

    def _append(self, change: Change, along: Along = None) -> StoredGame:
        if not _relists(change):
            return self._fan_out.append(change, along)
        before = change.before.game if change.before else None
        with self._listings.changing(change.game_id, before, change.game):
            stored = self._fan_out.append(change, along)
        if first_game_id := change.game.created.rematch_of:
            with suppress(Unavailable):
                for notice in rematch_notices(change.game_id, before, change.game, change.events):
                    self._store.notices.publish(first_game_id, notice)
        return stored


def _relists(change: Change) -> bool:
    before, game = change.before, change.game
    return before is None or before.game.status != game.status or before.game.seats is not game.seats


def new_secrets() -> tuple[str, str]:
    """A seed and an invite."""
    return secrets.token_hex(32), secrets.token_hex(12)


def due_at(game: Game) -> int:
    """When a worker should next look at the game."""
    due = next_due(game)
    if due is None:
        return game.updated_at + PACK_AFTER_MS
    if game.created.variant not in VARIANTS:  # Only its rules could tell.
        return game.updated_at
    # A wait that began after the latest event did so before the store's clock was set back.
    return game.updated_at if began(game, due) > game.updated_at else due.at


def is_soon(due: int, now: int) -> bool:
    """Whether a sweeper might not come upon it in time by itself."""
    return due < now + 1.5 * SWEEP_MS


def seat_of(game: Game, player_id: str | None) -> int:
    seat = game.seat_of(player_id)
    if seat is None:
        raise Refusal("not_seated", "You have no seat in this game.")
    return seat


def check_same_request(fingerprint: str, idempotency_key: IdempotencyKey | None) -> None:
    if idempotency_key is None or not idempotency_key.matches(fingerprint):
        raise Refusal(
            "idempotency_key_reused", "This Idempotency-Key was used with another body. Use a new key."
        )
