"""Hints and undo."""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from domain.commands import TakeBack
from domain.decide import open_game
from domain.practice.aids import Hint, require_aids, require_turn, undone
from domain.refusals import Refusal
from domain.state import Game
from domain.visibility import Json, Viewer
from domain.visibility.moves import shown_hint
from service.app.play.games import CommandResult, Games, check_same_request, seat_of
from service.game_failures import GameFailed, guarded
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.store import Store
from service.time_slicing import paced

HINT_SECONDS = 10.0
_ASK_AGAIN_SECONDS = 1.0


class Aids:
    def __init__(self, store: Store, games: Games) -> None:
        self._store = store
        self._games = games

    def hint(self, stored: StoredGame, viewer: Viewer) -> Json:
        """Wait for a worker to say what it would do in the player's seat."""
        seat, hints = _learner(stored.game, viewer), self._store.hints
        require_turn(stored.game, seat)
        give_up = time.monotonic() + HINT_SECONDS
        with hints.answers(stored.id) as answers:
            while time.monotonic() < give_up and not self._store.pubsub.closed:
                answers.wait(_ASK_AGAIN_SECONDS)  # The first wake-up says that it is listening.
                stored = self._games.load_visible(stored.id, viewer)
                require_turn(stored.game, seat)
                commit, _, hint = answers.latest.partition(" ")
                if commit == stored.commit:
                    return dict(json.loads(hint))
                hints.ask(stored.id)
        raise Unavailable("The hint was not ready in time. Ask again.")

    def make_hint(self, game_id: str, choose: Callable[[Game, int], Hint]) -> None:
        """A worker's part. `choose` is given the game and the learner's seat."""
        message = ""
        if stored := self._store.games.load(game_id, archived=False):
            game = stored.game
            for seat in game.to_move:
                if game.seats[seat].kind == "human":
                    with suppress(GameFailed), guarded(game_id, game.created):
                        message = f"{stored.commit} {json.dumps(shown_hint(game, choose(game, seat)))}"
        self._store.hints.answer(game_id, message)

    def undo(
        self, stored: StoredGame, viewer: Viewer, idempotency_key: IdempotencyKey | None
    ) -> CommandResult:
        """The new game is made before the old one ends, so a failure between the two loses nothing."""
        games, seat, replayed = self._store.games, _learner(stored.game, viewer), False
        try:
            games.recall(stored.id, idempotency_key)
        except AlreadyDone as done:
            check_same_request(done.fingerprint, idempotency_key)
            stored, replayed = self._games.load_visible(stored.id, viewer), True
        if stored.game.ended and not replayed:
            raise Refusal("game_over", "The game is over. You can play on from any point of its replay.")
        log = games.entries(stored.id, 1, stored.game.version)
        created = undone(log, stored.id, seat)
        # Whoever undoes the same move works out the same id, so two taps make one game.
        new_id = keys.derived_id("undo", stored.id, str(len(created.repeats)))
        if replayed:
            self._games.load_visible(new_id, viewer)
            return CommandResult(new_id, games.game_at(new_id, open_game(created, 0, paced)[0].version), True)
        try:
            new = self._games.load_derived(new_id, stored) or self._games.begin(new_id, created)
        except Conflict:
            new = self._games.load_visible(new_id, viewer)
        with suppress(Refusal):  # It has ended meanwhile.
            self._games.execute(stored, viewer, lambda _: TakeBack(), idempotency_key)
        return CommandResult(new_id, self._games.confirmed(new).game)


def _learner(game: Game, viewer: Viewer) -> int:
    require_aids(game)
    return seat_of(game, viewer.player_id)
